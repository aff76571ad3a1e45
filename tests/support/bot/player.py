"""The bot itself: what it does next."""

import math

from cub3d import Command, Label
from cub3d.scene.proof import prove
from cub3d.scene.proof.level import LevelMap
from cub3d.scene.tiles import ENEMIES, Kind
from tests.support.bot.fighter import Fighter
from tests.support.bot.goals import Goals
from tests.support.bot.mover import THINK_TICKS
from tests.support.bot.navigation import BotMap
from tests.support.walkthrough import StuckError

DETOUR_TICKS = 30  # ticks between its looks for a pickup
LOST_TICKS = 600  # It gives up after this long with no route.
DETOUR = 10  # how many steps the bot goes out of its way for a pickup
WEAPON_LABELS = Label.SCATTERGUN, Label.LAUNCHER, Label.REPEATER


class Bot(Fighter):
    """Fights what it sees, gathers what is near, and otherwise runs to its nearest goal."""

    def __init__(self, world, proof=None):
        level, proof = LevelMap.of_scene(world.scene), proof or prove(world.scene)
        moves = [(step.start, (step.x, step.y)) for step in proof.route if step.action == "move"]
        super().__init__(world, BotMap(world, level, [move for move in moves if math.dist(*move) > 1]))
        self.goals = Goals(world, level, proof)
        self.next_detour_tick = self.last_route_tick = 0

    def play(self):
        """Yield the next Command until the level ends. The caller steps the world with each."""
        while self.world.status == "playing":
            self.map.refresh()
            started = self.world.ticks
            for command in self.act(self.world.enemies):
                yield command
                if self.world.status != "playing":
                    return
                self.watch()
            if self.world.ticks == started:
                yield Command()

    def act(self, enemies):
        """Return the commands for the time until the bot next thinks."""
        can_stay = self.world.on_ground and not self.map.floors[self.supporting_cell()].hurt
        target, height = self.choose_target(enemies) if can_stay else (None, 0)
        if target:
            self.last_route_tick = self.world.ticks
            return self.fight(target, height, enemies)
        if can_stay and (cover := self.way_to_cover()):
            self.route, self.turn = [], 0.0
            return (self.edging_to(cover) for _ in range(THINK_TICKS))
        return self.travel(enemies)

    def find_detour(self, enemies):
        stats = self.world.stats
        worth = {
            Label.HEALTH: DETOUR * (stats.health <= 75) * (4 if stats.health <= 50 else 1),
            Label.AMMO: DETOUR * (stats.ammo <= 85) * (4 if stats.ammo <= 20 else 1),
            Label.ARMOR: DETOUR * (stats.armor <= 175),
            Label.SCORE: DETOUR // 3,
        }
        for label in WEAPON_LABELS:
            worth[label] = worth[Label.AMMO] if getattr(stats, label.name.lower()) else 4 * DETOUR
        return self.route_to_pickup(worth)

    def find_route(self, enemies):
        """Choose the nearest goal, and set the route to it. Return False if there is none."""
        here = self.supporting_cell()
        for goals in self.goals.choices(enemies):
            goal_at = {cell: goal for goal in goals for cell in self.goals.cells_of(goal, enemies)}
            route = self.map.route(here, lambda cell, _: cell in goal_at) if goal_at else None  # noqa: B023
            if route is not None:
                last = route[-1] if route else (here, here, here)
                self.route, self.goal = route, goal_at.get(last[2]) or goal_at[last[1]]
                return True
            for goal in (goal for goal in goals if goal.tile.kind in ENEMIES):
                quarry = [enemy for enemy in enemies if enemy.glyph == goal.tile.glyph]
                if (route := self.route_to_shoot(quarry)) is not None:
                    self.route, self.goal = route, goal
                    return True
        return False

    def travel(self, enemies):
        """Yield the commands that follow the route until the bot next thinks."""
        ticks = self.world.ticks
        if not self.world.on_ground:
            yield from self.follow_route() if self.route else [Command()]
            return
        is_on_route = self.is_on_route()
        if not is_on_route or (self.goal and ticks >= self.next_detour_tick):
            self.next_detour_tick, detour = ticks + DETOUR_TICKS, self.find_detour(enemies)
            if detour == []:
                self.tried_pickups.add(self.supporting_cell())
            if detour:
                self.route, self.goal = detour, None
            elif not is_on_route and not self.find_route(enemies):
                self.route = []
                if ticks - self.last_route_tick > LOST_TICKS:
                    wanted = ", ".join(map(str, next(self.goals.choices(enemies)))) or "an exit"
                    raise StuckError(f"no route to {wanted}")
                yield from [Command()] * DETOUR_TICKS
                return
        self.last_route_tick = ticks
        yield from self.follow_route() if self.route else self.arrive()

    def arrive(self):
        """Go to the middle of the goal's cell, and use the switch if that is the goal."""
        here = self.supporting_cell()
        yield from self.go_to_centre(here)
        if self.goal.tile.kind is Kind.SWITCH:
            yield from self.use(self.goal.places[here])
            if any(event.cue == "lever" for event in self.world.events):
                self.goals.note_use(self.goal)
                if self.goal.moves_lift and self.map.floors[here].kind is Kind.LIFT:
                    yield from self.wait_for_lifts()
        else:
            yield from [Command()] * THINK_TICKS
