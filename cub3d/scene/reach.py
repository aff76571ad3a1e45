"""Warn of pickups, keys, exits and enemies that the player can never get to."""

import math
from collections.abc import Collection, Mapping

from cub3d.scene._cells import Fill, Relief, inherit_areas
from cub3d.scene.grid import Grid
from cub3d.scene.model import Area, Tile
from cub3d.scene.palette import Palette
from cub3d.scene.source import MAX_OF_A_CODE
from cub3d.scene.tiles import DOOR_OF_KEY, DOORS, ENEMIES, PICKUPS, WALKABLE, Form, Kind, Stops

# What no player can better, so that no warning is a false one.
RISE = 0.75  # a floor this much higher is out of a jump's reach
ROOM = 0.4 - 1e-6  # crouched; the rest allows for rounding
LEAP = 2  # lower cells that a running jump clears

OPENED = WALKABLE | DOORS
SHOT_THROUGH = DOORS | {kind for kind in Kind if Stops.SHOTS not in kind.stops}
WALLS = frozenset(kind for kind in Kind if kind.form is Form.BLOCK)


def relief_of(grid: Grid, tiles: Mapping[int, Tile], has_sky: bool) -> Relief | None:
    """None where heights stop nobody."""
    areas = {ord("0"): Area()} | {code: tile.area for code, tile in tiles.items() if tile.area}
    heights = {code: (a.z, math.inf if has_sky and not a.ceiling else a.top) for code, a in areas.items()}
    floors, tops = zip(*heights.values(), strict=True)
    if max(floors) - min(floors) < RISE and min(tops) - max(floors) >= ROOM:
        return None
    lenders = bytes(code for code in grid.codes({Kind.FLOOR}) if tiles[code].area)
    borrowers = bytes(code for code, tile in tiles.items() if not tile.area)
    return Relief(inherit_areas(grid.cells, lenders, grid.codes(WALLS), borrowers), heights, RISE, ROOM, LEAP)


def walk_with_keys(grid: Grid, relief: Relief | None, passable: frozenset[Kind], origins: list[int]) -> Fill:
    """All that some order of keys leads to. A drop may have no way back, so each walk starts at its key."""
    fill = Fill(grid.cells, grid.codes(passable), origins, relief)
    wanted = {door: grid.codes({key}) for key, door in DOOR_OF_KEY.items() if door not in passable}
    limit = grid.cells.size if relief else 1
    taken = {door: cells for door, key in wanted.items() if key and (cells := fill.find(key, True, limit))}
    if taken and not relief:
        return walk_with_keys(grid, None, passable.union(taken), origins)
    for door, cells in taken.items():
        fill.absorb(walk_with_keys(grid, relief, passable | {door}, cells))
    return fill


def check_reach(grid: Grid, tiles: Mapping[int, Tile], palette: Palette) -> None:
    if grid.codes({*PICKUPS, *DOOR_OF_KEY, Kind.EXIT}):
        check_goals(grid, relief_of(grid, tiles, "SKY" in palette.images))
    if grid.codes(ENEMIES):
        # One on a tower or behind a grate is out of reach by design, and can still be shot.
        fill = Fill(grid.cells, grid.codes(SHOT_THROUGH), grid.spawns)
        report_unreached(grid, fill, ENEMIES, "enemy-unreachable", "or shot, even with every door open")
    if palette.next and not grid.codes({Kind.EXIT}):
        named = palette.header.files["NEXT"]
        place = named.offset if grid.source is palette.source else None
        fix = "Add 'TILE X exit' and put an X in the grid, or delete NEXT."
        grid.source.warn("exit-missing", place, "NEXT names a level, but no exit leads to it", fix)


def check_goals(grid: Grid, relief: Relief | None) -> None:
    if grid.codes(PICKUPS):
        fill = Fill(grid.cells, grid.codes(OPENED), grid.spawns, relief)
        report_unreached(grid, fill, PICKUPS, "pickup-unreachable", "even with every door open", relief)
    unlocked = OPENED.difference(DOOR_OF_KEY.values())
    # An exit ends the level, so nobody walks through one to a key.
    for goals, passable in (set(DOOR_OF_KEY), unlocked - {Kind.EXIT}), ({Kind.EXIT}, unlocked):
        if grid.codes(goals):
            fill = walk_with_keys(grid, relief, passable, grid.spawns)
            report_unreached(grid, fill, goals, "goal-unreachable", "in any order of keys", relief)


def report_unreached(
    grid: Grid, fill: Fill, kinds: Collection[Kind], code: str, condition: str, relief: Relief | None = None
) -> None:
    fix = "Open a way to it, or move it."
    if relief:
        fix += " A jump climbs 0.5, a crouch needs 0.4 of room, and a deeper drop has no way back."
    for cell in fill.find(grid.codes(kinds), False, MAX_OF_A_CODE + 1):
        cause = f"This {grid.kind_at(cell).word} tile cannot be reached {condition}"
        grid.source.warn(code, grid.offset_of(cell), cause, fix)
