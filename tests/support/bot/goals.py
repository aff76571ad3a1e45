"""What the bot must do to win a level. The proof of the level says what, and the bot finds its own way."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from cub3d.scene.model import Tile
from cub3d.scene.proof.places import places_to_use
from cub3d.scene.tiles import DOOR_OF_KEY, ENEMIES, Kind
from tests.support.bot.navigation import cell_of


class Goal(NamedTuple):
    """A tile to use, kill, take or walk into. `places` maps each cell to go to onto the cell to face."""

    tile: Tile
    moves_lift: bool
    places: dict[tuple[int, int], tuple[int, int]]

    def __str__(self):
        return f"the {self.tile.kind.word} {self.tile.glyph!r}"


class Goals:
    def __init__(self, world, level, proof):
        self.world, self.level = world, level
        self.uses = Counter()  # how often each switch has been used
        self.by_code = {code: self.goal_for(code) for code in (*level.triggers, *level.codes({Kind.EXIT}))}
        self.planned = [goal for step in proof.route for goal in self.goals_of(step)]

    def goal_for(self, code):
        level, tile = self.level, self.level.tiles[code]
        if tile.kind is Kind.SWITCH:
            _, starts, ends = min(places_to_use(level, code), key=lambda it: (not len(it[1]), it[0]))
        elif tile.kind is Kind.FLOOR:
            starts = ends = np.flatnonzero(level.floors["code"][level.area_grid] == code)
        else:
            starts = ends = level.cells_of([code])
        places = dict(zip(map(level.xy_of, starts), map(level.xy_of, ends), strict=True))
        return Goal(tile, bool(level.lifts_moved_by(code)), places)

    def goals_of(self, step):
        scene = self.world.scene
        code = int(scene.grid[step.y, step.x])
        if step.action == "use" and self.by_code[code].moves_lift:
            return [self.by_code[code]._replace(places={step.start: (step.x, step.y)})]
        if step.action in ("use", "kill", "exit"):
            return [self.by_code[code]]
        if step.action == "touch":
            codes = code, scene.tiles[code].drop, scene.area_at(step.x, step.y).code
            goals = [self.by_code[it] for it in codes if it in self.by_code]
            return [goal for goal in goals if goal.tile.kind not in {*ENEMIES, Kind.EXIT}]
        return []

    def is_done(self, goal, enemies):
        tile = goal.tile
        if tile.kind in ENEMIES:
            return all(enemy.glyph != tile.glyph for enemy in enemies)
        if tile.kind in DOOR_OF_KEY and not tile.fires:
            return getattr(self.world.stats, tile.pickup_effect.stat)
        if tile.kind is Kind.EXIT or (tile.kind is Kind.SWITCH and goal.moves_lift):
            return False
        return self.world.is_on(tile.glyph)

    def note_use(self, goal):
        self.uses[goal.tile.glyph] += 1
        if self.planned and self.planned[0] is goal:
            del self.planned[0]

    def cells_of(self, goal, enemies):
        """Return the cells in which the goal can be met now."""
        glyph = goal.tile.glyph
        if goal.tile.kind in ENEMIES:
            return [cell_of(enemy[1:]) for enemy in enemies if enemy.glyph == glyph]
        if self.world.is_sealed(glyph):
            return []
        return [*goal.places, *(cell_of(drop[1:3]) for drop in self.world.drops if drop.glyph == glyph)]

    def choices(self, enemies):
        """Yield lists of goals, the best first. The bot takes the nearest goal of the first list that it can.

        The proof's order matters only where a lift is moved. The later lists are for a bot that has strayed
        from the proof, as by a fall, or that does not know a secret which the proof uses.
        """
        self.planned = [goal for goal in self.planned if not self.is_done(goal, enemies)]
        yield list(takewhile(lambda goal: not goal.moves_lift, self.planned)) or self.planned[:1]
        left = [goal for goal in self.by_code.values() if not self.is_done(goal, enemies)]
        levers = [goal for goal in left if goal.moves_lift and goal.tile.kind is Kind.SWITCH]
        yield [goal for goal in left if goal not in levers]
        for count in sorted({self.uses[goal.tile.glyph] for goal in levers}):
            yield [goal for goal in levers if self.uses[goal.tile.glyph] == count]
