"""Warn of what the player can never get to, of a level that cannot be won, and of places with no way out."""

import functools
import math
from collections.abc import Collection, Mapping

from cub3d._parse import MAX_PER_CODE
from cub3d.scene._fill import FloodFill
from cub3d.scene._regions import TooComplexError
from cub3d.scene.areas import area_codes
from cub3d.scene.body import CROUCHING_ROOM, LEDGE
from cub3d.scene.grid import Grid
from cub3d.scene.level_search import (
    ALL_FLAGS,
    DOOR_FLAGS,
    JUMP_HEIGHT,
    KEY_FLAGS,
    MAX_LINKS,
    MIN_HEADROOM,
    PASSABLE,
    HeightMap,
    LevelSearch,
    States,
)
from cub3d.scene.model import Tile, TileArea
from cub3d.scene.tiles import BOSSES, DOORS, ENEMIES, PICKUPS, Kind, Stops

LIMIT = MAX_PER_CODE + 1  # One more than is shown, so that the last warning can say that there are more.
GOALS = PICKUPS | {*KEY_FLAGS, Kind.EXIT}
LETS_SHOTS_PASS = DOORS | {kind for kind in Kind if Stops.SHOTS not in kind.stops}
OPEN_A_PATH = "Open a path to it, or move it."
HEIGHT_RULES = (
    f"A jump climbs {LEDGE}, a deeper drop is one way, and a crouch needs {CROUCHING_ROOM} of room."
)


def check_reachability(grid: Grid, tiles: Mapping[int, Tile], has_sky: bool) -> None:
    """Add this module's warnings to a scene that has no errors."""
    height_map = height_map_of(grid, tiles, has_sky)
    # An enemy on a tower or behind a grate is out of reach by design, and can still be shot.
    sealed_in = find_out_of_shot(grid, ENEMIES, ALL_FLAGS)
    warn_of(grid, sealed_in, "enemy-unreachable", "reached or shot, even with every door open", OPEN_A_PATH)
    if (height_map and not check_spawn(grid, height_map)) or not grid.codes(GOALS):
        return
    if not height_map and not grid.codes(DOOR_FLAGS):
        check_open_ground(grid)
        return
    try:
        search = LevelSearch(grid, height_map or HeightMap(grid.cells, dict.fromkeys(tiles, (0.0, 1.0))))
    except TooComplexError:
        cause = f"The map has over {MAX_LINKS:,} ledges, keys and locked doors, so its paths were not checked"
        grid.source.warn("search-unfinished", None, cause, "Make the map smaller, or test it by playing.")
    else:
        check_states(grid, search, has_ledges=height_map is not None)


def height_map_of(grid: Grid, tiles: Mapping[int, Tile], has_sky: bool) -> HeightMap | None:
    """Return the heights of the cells, or None if no floor or ceiling can ever be in the player's way."""
    areas = {ord("0"): TileArea()} | {code: tile.area for code, tile in tiles.items() if tile.area}
    heights = {
        code: (area.z, math.inf if has_sky and not area.ceiling else area.top) for code, area in areas.items()
    }
    floors, ceilings = zip(*heights.values(), strict=True)
    if max(floors) - min(floors) <= JUMP_HEIGHT and min(ceilings) - max(floors) >= MIN_HEADROOM:
        return None
    return HeightMap(area_codes(grid, tiles), heights)


def check_spawn(grid: Grid, height_map: HeightMap) -> bool:
    """Return whether the player has the headroom to move at the spawn, and warn if not."""
    floor, ceiling = height_map.heights[int(height_map.areas.flat[grid.spawns[0]])]
    if ceiling - floor >= MIN_HEADROOM:
        return True
    cause = f"The player starts with only {ceiling - floor:g} of headroom, and cannot move"
    fix = f"A crouch needs {CROUCHING_ROOM}. Raise top= on the floor around the player, or move the player."
    grid.source.warn("spawn-cramped", grid.offset_of(grid.spawns[0]), cause, fix)
    return False


def check_open_ground(grid: Grid) -> None:
    """Check a map with no ledge and no locked door.

    Every step there can be taken back, so the level has one state and no dead end, and a flood fill finds the
    same as `check_states` would, in less time and memory.
    """
    fill = FloodFill(grid.cells, grid.codes(PASSABLE), grid.spawns)
    pickups, keys, exits = (
        fill.find(grid.codes(kinds), False, LIMIT) for kinds in (PICKUPS, KEY_FLAGS, {Kind.EXIT})
    )
    if grid.codes(KEY_FLAGS) and exits_end_the_walk(grid):
        short_of_exits = FloodFill(grid.cells, grid.codes(PASSABLE - {Kind.EXIT}), grid.spawns)
        keys = short_of_exits.find(grid.codes(KEY_FLAGS), False, LIMIT)
    warn_of_unreached(grid, pickups, keys + exits, OPEN_A_PATH)
    if grid.codes({Kind.EXIT}):
        warn_of_bosses(grid, find_out_of_shot(grid, BOSSES, ALL_FLAGS))


def check_states(grid: Grid, search: LevelSearch, has_ledges: bool) -> None:
    """Check a map on which it matters where the player has been, and with which keys."""
    reached = search.explore(stop_at_exits=exits_end_the_walk(grid))

    def find_unreached(kinds: Collection[Kind], flags: int) -> list[int]:
        """Excuse what is only behind an exit, or behind a door that `flags` open."""
        if not search.find_unreached(kinds, reached, 1):
            return []
        return search.find_unreached(kinds, search.explore(flags, stop_at_exits=False), LIMIT)

    fix = f"{OPEN_A_PATH} {HEIGHT_RULES}" if has_ledges else OPEN_A_PATH
    goals = search.find_unreached(KEY_FLAGS, reached, LIMIT) + find_unreached({Kind.EXIT}, 0)
    warn_of_unreached(grid, find_unreached(PICKUPS, ALL_FLAGS), goals, fix)
    # Only a drop or a boss can keep the player from winning at an exit that can be reached.
    if grid.codes({Kind.EXIT}) and (has_ledges or grid.codes(BOSSES)):
        check_winning(grid, search, reached)


def check_winning(grid: Grid, search: LevelSearch, reached: States) -> None:
    """Warn of the bosses that make the level impossible to win or, if it can be won, of its dead ends."""
    bosses_left = functools.cache(lambda flags: find_out_of_shot(grid, BOSSES, flags))
    winning = search.find_winning(reached, exits_open=lambda flags: not bosses_left(flags))
    if not search.can_win(winning):
        # A boss is to blame if it survives every state from which an exit could otherwise be reached.
        # If there is no such state, the warnings about the exits have already said what is wrong.
        with_open_exits = search.find_winning(reached, exits_open=lambda flags: True)
        usable = [flags for flags, regions in with_open_exits.items() if regions.any()]
        warn_of_bosses(grid, bosses_left(max(usable)) if usable else [])
        return
    for cell, lacks in search.find_dead_ends(reached, winning, LIMIT):
        keys = " and the ".join(key.word for key, flag in KEY_FLAGS.items() if lacks & flag)
        without = f" without the {keys}" if keys else ""
        cause = f"A player who gets here{without} can no longer finish the level"
        grid.source.warn("dead-end", grid.offset_of(cell), cause, f"Add steps that lead out. {HEIGHT_RULES}")


def exits_end_the_walk(grid: Grid) -> bool:
    """An open exit ends the level, so nobody walks through it. One that a boss seals is like any floor."""
    return bool(grid.codes({Kind.EXIT})) and not grid.codes(BOSSES)


def find_out_of_shot(grid: Grid, kinds: Collection[Kind], flags: int) -> list[int]:
    """Return the enemies of these kinds that no shot can get to, if the player has these flags."""
    if not (enemies := grid.codes(kinds)):
        return []
    locked = [door for door, flag in DOOR_FLAGS.items() if not flags & flag]
    fill = FloodFill(grid.cells, grid.codes(LETS_SHOTS_PASS.difference(locked)), grid.spawns)
    return fill.find(enemies, False, LIMIT)


def warn_of_unreached(grid: Grid, pickups: list[int], goals: list[int], fix: str) -> None:
    warn_of(grid, pickups, "pickup-unreachable", "reached, even with every door open", fix)
    warn_of(grid, goals, "goal-unreachable", "reached, in any order of keys", fix)


def warn_of_bosses(grid: Grid, bosses: list[int]) -> None:
    how = "reached or shot, and the exits stay sealed while it lives, so the level cannot be won"
    warn_of(grid, bosses, "exit-sealed", how, "Open a path to it, or add the key of the door before it.")


def warn_of(grid: Grid, cells: list[int], code: str, how: str, fix: str) -> None:
    for cell in cells:
        cause = f"This {grid.kind_at(cell).word} tile cannot be {how}"
        grid.source.warn(code, grid.offset_of(cell), cause, fix)
