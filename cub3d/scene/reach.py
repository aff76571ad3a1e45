"""Warn of pickups, keys and exits that the player can never get to."""

from collections.abc import Collection

from cub3d._parse import Fill
from cub3d.scene.grid import Grid
from cub3d.scene.source import MAX_OF_A_CODE
from cub3d.scene.tiles import DOOR_OF_KEY, DOORS, PICKUPS, WALKABLE, Kind


def walk(grid: Grid, shut: set[Kind]) -> Fill:
    """Fill from the spawn, over all floor and through every door but the kinds that are `shut`."""
    return Fill(grid.cells, grid.codes((WALKABLE | DOORS) - shut), grid.spawns)


def shut_for_good(grid: Grid) -> set[Kind]:
    """A key is never spent, so taking each one that comes in reach covers every order."""
    shut = {*DOOR_OF_KEY.values(), Kind.EXIT}  # an exit ends the level, so nobody walks through one
    while True:
        fill = walk(grid, shut)
        unlocked = {door for key, door in DOOR_OF_KEY.items() if fill.reaches(grid.codes({key}))}
        if shut.isdisjoint(unlocked):
            return shut
        shut -= unlocked


def check_reach(grid: Grid) -> None:
    if grid.codes(PICKUPS):
        report_unreached(grid, set(), PICKUPS, "pickup-unreachable", "even with every door open")
    if grid.codes({*DOOR_OF_KEY, Kind.EXIT}):
        shut = shut_for_good(grid)
        for goals in set(DOOR_OF_KEY), {Kind.EXIT}:
            report_unreached(grid, shut - goals, goals, "goal-unreachable", "in any order of keys")


def report_unreached(grid: Grid, shut: set[Kind], kinds: Collection[Kind], code: str, condition: str) -> None:
    for cell in walk(grid, shut).unreached(grid.codes(kinds), MAX_OF_A_CODE + 1):
        cause = f"This {grid.kind_at(cell).word} tile cannot be reached, {condition}"
        grid.source.report(code, grid.offset_of(cell), cause, "Open a way to it, or move it.", "warning")
