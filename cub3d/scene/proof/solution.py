"""Turn a path through the graph into steps that a person can follow, and count the health that they cost."""

from typing import Literal, NamedTuple

import numpy as np

from cub3d.scene.body import LEDGE, STEP
from cub3d.scene.proof._regions import TELEPORTS
from cub3d.scene.proof._state_search import NONE
from cub3d.scene.proof.graph import RUN_SPEED
from cub3d.scene.proof.level import Edges, LevelMap
from cub3d.scene.proof.search import FULL_HEALTH, Search
from cub3d.scene.tiles import DOORS, ENEMIES, Kind

# Seconds that are allowed for what the player does on a floor that hurts.
JUMP_TIME = DOOR_TIME = 0.6
FALL_TIME = 0.1  # for each cell of a drop
USE_TIME, FIGHT_TIME, LIFT_WAIT = 0.1, 5.0, 3.5

Action = Literal["move", "teleport", "use", "touch", "kill", "exit"]


class Step(NamedTuple):
    """One step of a solution: the player goes to the cell `start`, and acts on the cell x, y or moves to it.

    Nothing but plain ground, low ledges, barrels and unlocked doors lies between one step and the `start` of
    the next. `text` is empty for a move that needs no mention.
    """

    text: str
    x: int
    y: int
    action: Action
    start: tuple[int, int]


class Solution(NamedTuple):
    route: list[Step]
    fatal_cell: int | None  # the cell at which the player's health runs out, if it does


def solve(search: Search, path: Edges) -> Solution:
    """Describe a path. The player takes the health in the regions on the way, where it is needed."""
    level, region_of = search.level, search.graph.region_of
    costs = [cost_of(search, edge) for edge in path]
    supplies: dict[int, list[int]] = {}
    if sum(costs) >= FULL_HEALTH:
        for cell in level.cells_of(set(level.codes({Kind.HEALTH})).difference(level.triggers)).tolist():
            supplies.setdefault(int(region_of[cell]), []).append(cell)
    route, health, to_come, fatal_cell, here = [], float(FULL_HEALTH), sum(costs), None, level.spawn
    for edge, cost in zip(path, costs, strict=True):
        cells = supplies.get(int(edge["source"]), [])
        while cells and health <= min(to_come, FULL_HEALTH - 1):
            effect = level.tile_at(cell := cells.pop()).pickup_effect
            health = min(health + (effect.amount if effect else 0), FULL_HEALTH)
            route.append(step_at(level, "Take the health", "touch", cell, cell))
        health, to_come = health - cost, to_come - cost
        if health < 1 and fatal_cell is None:
            fatal_cell = int(edge["start"])
        route.append(describe(search, edge))
        here = int(edge["end" if edge["flag"] == NONE else "start"])
    exit_cell = search.exits[region_of[search.exits] == region_of[here]][0]
    return Solution([*route, step_at(level, "Walk into the exit", "exit", exit_cell, exit_cell)], fatal_cell)


def step_at(level: LevelMap, text: str, action: Action, start: int, end: int) -> Step:
    return Step(text, *level.xy_of(end), action, level.xy_of(start))


def is_teleport(search: Search, edge: np.void) -> bool:
    floors = search.level.region_floors
    return bool(edge["source"] < len(floors) and floors["effects"][edge["source"]] & TELEPORTS)


def describe(search: Search, edge: np.void) -> Step:
    level, start, end = search.level, int(edge["start"]), int(edge["end"])
    if edge["flag"] != NONE:
        code = search.flags.all[edge["flag"]].code
        name, tile = level.name_of(code) + effect_of(level, code), level.tiles[code]
        if tile.kind is Kind.SWITCH:
            return step_at(level, f"Use {name}", "use", start, end)
        if tile.kind in ENEMIES:
            return step_at(level, f"Kill {name}", "kill", start, end)
        verb = "Step on" if tile.kind is Kind.FLOOR else "Take"
        return step_at(level, f"{verb} {name}", "touch", start, end)
    if is_teleport(search, edge):
        return step_at(
            level, f"Take {level.name_of(level.area_at(start).code)} to here", "teleport", start, end
        )
    before, after = level.floor_at(start), level.floor_at(end)
    if after.kind is Kind.LIFT and after is not before:
        text = f"Get on {level.name_of(level.area_at(end).code)}"
    elif after.hurt and not before.hurt:
        text = "Run over the floor that hurts"
    elif abs(end - start) not in (0, 1, level.width):
        text = "Leap to here"
    elif level.cells[end] in level.openers:
        text = f"Go through {level.name_of(int(level.cells[end]))}"
    elif before.kind is not Kind.LIFT and level.area_at(start).z - level.area_at(end).z > LEDGE:
        text = "Drop down"
    else:
        text = ""
    return step_at(level, text, "move", start, end)


def effect_of(level: LevelMap, code: int) -> str:
    """Return words such as ", which opens the door 'G'", or nothing for a tile with no such target."""
    targets = [target for target in level.tiles[code].targets if level.tiles[target].kind not in ENEMIES]
    verbs = ("moves" if level.tiles[target].kind is Kind.LIFT else "opens" for target in targets)
    effects = dict.fromkeys(
        f"{verb} {level.name_of(target)}" for verb, target in zip(verbs, targets, strict=True)
    )
    return f", which {' and '.join(effects)}" if effects else ""


def cost_of(search: Search, edge: np.void) -> float:
    """Return the most health that a player who does not dawdle loses on the cell where an edge starts."""
    if not search.hurts[edge["source"]]:
        return 0.0
    level, start, end = search.level, int(edge["start"]), int(edge["end"])
    if edge["flag"] != NONE:
        code = search.flags.all[edge["flag"]].code
        seconds = FIGHT_TIME if level.tiles[code].kind in ENEMIES else USE_TIME
        seconds += max((abs(level.tiles[lift].travel) for lift in level.lifts_moved_by(code)), default=0)
    else:
        rise = level.area_at(end).z - level.area_at(start).z
        is_walk = end - start in level.sides and abs(rise) <= STEP
        seconds = 1 / RUN_SPEED + (0 if is_walk else JUMP_TIME + FALL_TIME * max(-rise, 0))
        seconds += DOOR_TIME * 2 * (level.tile_at(end).kind in DOORS | ENEMIES | {Kind.BARREL})
        if level.floor_at(start) is not level.floor_at(end):
            travels = [abs(level.floor_at(cell).travel) for cell in (start, end)]
            seconds += sum(2 * travel + LIFT_WAIT for travel in travels if travel)
    return level.floor_at(start).hurt * seconds
