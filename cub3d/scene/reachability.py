"""Warn of pickups, keys, exits and enemies that the player can never get to."""

import math
from collections.abc import Collection, Mapping

from cub3d.scene._fill import FloodFill, Relief
from cub3d.scene.areas import area_codes
from cub3d.scene.body import CROUCHING_ROOM, LEDGE
from cub3d.scene.grid import Grid
from cub3d.scene.loaded_header import LoadedHeader
from cub3d.scene.model import Area, Tile
from cub3d.scene.source import MAX_PER_CODE
from cub3d.scene.tiles import DOOR_OF_KEY, DOORS, ENEMIES, PICKUPS, WALKABLE, Kind, Stops

# The arc of the best running jump: its height, the gap that it spans before it sinks, and how fast it sinks.
JUMP_HEIGHT, SPAN, SAG = 0.56, 1.36, 0.56
MAX_GAP = 4
LEAPS = [JUMP_HEIGHT - SAG * max(math.sqrt(squared) - SPAN, 0) ** 2 for squared in range(MAX_GAP**2 + 1)]
MIN_HEADROOM = CROUCHING_ROOM - 1e-6  # allows for rounding

OPENED = WALKABLE | DOORS | {Kind.BARREL}
UNLOCKED = OPENED.difference(DOOR_OF_KEY.values())
SHOT_THROUGH = DOORS | {kind for kind in Kind if Stops.SHOTS not in kind.stops}
OPEN_A_WAY = "Open a way to it, or move it."


def reliefs_of(grid: Grid, tiles: Mapping[int, Tile], has_sky: bool) -> list[Relief]:
    """For one who only climbs, which is quick to follow, and for one who leaps too. None on easy ground."""
    areas = {ord("0"): Area()} | {code: tile.area for code, tile in tiles.items() if tile.area}
    heights = {code: (a.z, math.inf if has_sky and not a.ceiling else a.top) for code, a in areas.items()}
    floors, tops = zip(*heights.values(), strict=True)
    if max(floors) - min(floors) <= JUMP_HEIGHT and min(tops) - max(floors) >= MIN_HEADROOM:
        return []
    codes = area_codes(grid, tiles)
    return [Relief(codes, heights, MIN_HEADROOM, rises) for rises in (LEAPS[:1], LEAPS)]


def walk_with_keys(
    grid: Grid, goals: bytes, passable: frozenset[Kind], origins: list[int], relief: Relief | None
) -> FloodFill:
    """Every goal that some order of keys leads to. A drop may be one way, so each walk starts at its key."""
    fill = FloodFill(grid.cells, grid.codes(passable), origins, relief)
    locked = {door: key for key, door in DOOR_OF_KEY.items() if door not in passable and grid.codes({door})}
    limit = grid.cells.size if relief else 1
    taken = {
        door: cells for door, key in locked.items() if (cells := fill.find(grid.codes({key}), True, limit))
    }
    for door, cells in taken.items():
        if not fill.find(goals, False, 1):
            break
        if not relief:
            return walk_with_keys(grid, goals, passable.union(taken), origins, None)
        fill.absorb(walk_with_keys(grid, goals, passable | {door}, cells, relief))
    return fill


def find_unreached(
    grid: Grid, reliefs: list[Relief], kinds: Collection[Kind], passable: frozenset[Kind]
) -> list[int]:
    goals = grid.codes(kinds)

    def missed(relief: Relief | None) -> list[int]:
        return walk_with_keys(grid, goals, passable, grid.spawns, relief).find(goals, False, MAX_PER_CODE + 1)

    if not (goals and reliefs):
        return missed(None) if goals else []
    climbing, leaping = reliefs
    cells = missed(climbing)
    # No leap gets to what is out of reach even on flat ground.
    return missed(leaping) if cells and cells != missed(None) else cells


def report_unreached(grid: Grid, cells: list[int], code: str, how: str, fix: str) -> None:
    for cell in cells:
        grid.source.warn(
            code, grid.offset_of(cell), f"This {grid.kind_at(cell).word} tile cannot be {how}", fix
        )


def check_reach(grid: Grid, tiles: Mapping[int, Tile], palette: LoadedHeader) -> None:
    if grid.codes({*PICKUPS, *DOOR_OF_KEY, Kind.EXIT}):
        check_goals(grid, reliefs_of(grid, tiles, "SKY" in palette.images))
    # An enemy on a tower or behind a grate is out of reach by design, and can still be shot.
    sealed = find_unreached(grid, [], ENEMIES, SHOT_THROUGH)
    report_unreached(
        grid, sealed, "enemy-unreachable", "reached or shot, even with every door open", OPEN_A_WAY
    )
    if palette.next and not grid.codes({Kind.EXIT}):
        place = palette.header.files["NEXT"].offset if grid.source is palette.source else None
        fix = "Add 'TILE X exit' and put an X in the grid, or delete NEXT."
        grid.source.warn("exit-missing", place, "NEXT names a level, but no exit leads to it", fix)


def check_goals(grid: Grid, reliefs: list[Relief]) -> None:
    fix = OPEN_A_WAY
    if reliefs:
        fix += (
            f" A jump climbs {LEDGE}, a deeper drop is one way, and a crouch needs {CROUCHING_ROOM} of room."
        )
    pickups = find_unreached(grid, reliefs, PICKUPS, OPENED)
    report_unreached(grid, pickups, "pickup-unreachable", "reached, even with every door open", fix)
    # An exit ends the level, so nobody walks through one to a key.
    goals = find_unreached(grid, reliefs, DOOR_OF_KEY, UNLOCKED - {Kind.EXIT})
    goals += find_unreached(grid, reliefs, {Kind.EXIT}, UNLOCKED)
    report_unreached(grid, goals, "goal-unreachable", "reached, in any order of keys", fix)
