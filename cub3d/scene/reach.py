"""Warn of pickups, keys and exits that the player can never get to."""

from cub3d._parse import Fill
from cub3d.scene.grid import Grid
from cub3d.scene.source import MAX_OF_A_CODE
from cub3d.scene.tiles import DOOR_OF_KEY, DOORS, PICKUPS, WALKABLE, Kind

GOALS = frozenset({*DOOR_OF_KEY, Kind.EXIT})


def walk(grid: Grid, shut: set[Kind]) -> Fill:
    """Fill from the spawn, through every door but those that are `shut`."""
    return Fill(grid.cells, grid.codes((WALKABLE | DOORS) - shut), grid.spawns)


def walk_collecting_keys(grid: Grid) -> Fill:
    """A key is never spent, so taking each one that comes in reach covers every order."""
    shut = {*DOOR_OF_KEY.values(), Kind.EXIT}  # an exit ends the level, so nobody walks through one
    while True:
        fill = walk(grid, shut)
        unlocked = shut & {door for key, door in DOOR_OF_KEY.items() if fill.reaches(grid.codes({key}))}
        if not unlocked:
            return walk(grid, shut - {Kind.EXIT})
        shut -= unlocked


def check_reach(grid: Grid) -> None:
    if pickups := grid.codes(PICKUPS):
        report_unreached(grid, walk(grid, set()), pickups, "pickup-unreachable", "even with every door open")
    if goals := grid.codes(GOALS):
        report_unreached(grid, walk_collecting_keys(grid), goals, "goal-unreachable", "in any order of keys")


def report_unreached(grid: Grid, fill: Fill, codes: bytes, code: str, condition: str) -> None:
    for cell in fill.unreached(codes, MAX_OF_A_CODE + 1):
        kind = grid.kind_at(cell)
        cause = f"This {kind.word}{' pickup' * (kind in PICKUPS)} cannot be reached, {condition}"
        fix = "Open a way to it, or move it." + " A key must lie before its door." * (kind in GOALS)
        grid.source.report(code, grid.offset_of(cell), cause, fix, severity="warning")
