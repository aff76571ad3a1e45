"""Leave out the leaps that cannot matter. On a large map of ledges, trying them all takes most of the time.

Call the region with the most steps out of it the hub. In a level whose only flags are keys, a leap matters in
just two cases:

- It starts in a region with no sure path to the hub, so it may be the only way back.
- It lands in a region with no sure path from the hub, and that region holds a thing, may be a dead end, or
  leads on to another such region.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import MAX_PER_CODE
from cub3d.scene.proof._bdd import ALWAYS, Conditions
from cub3d.scene.proof._regions import LEAP_REACH
from cub3d.scene.proof._state_search import HARD, SURE, StateSearch
from cub3d.scene.proof.level import KEYS, LISTED, Edges, LevelMap, join_edges
from cub3d.scene.tiles import Kind

FEW_REGIONS = 1000  # With no more than this, it is quicker to try every leap.
MAX_ROUNDS = 6  # After this many, the remaining leaps are all tried at once.

Mask = NDArray[np.bool_]


def is_worth_pruning(level: LevelMap) -> bool:
    if level.regions.size <= FEW_REGIONS:
        return False
    has_only_keys = all(level.tiles[code].kind in KEYS for code in level.triggers)
    return has_only_keys and not level.codes({Kind.SWITCH}) and not level.floors["effects"].any()


def find_useful_moves(
    level: LevelMap, conditions: Conditions, find_moves: Callable[[Mask | None], Edges]
) -> Edges:
    """Return every step, and the leaps that matter.

    `find_moves` returns the moves from the cells of a mask or, given None, the steps from every cell.
    A mask of regions serves as a set of states here, since NEVER is 0 and ALWAYS is 1.
    """
    region_of, size = level.regions.of_cell, level.regions.size
    edges = find_moves(None)
    hub, has_thing = np.zeros(size, np.int32), np.zeros(size, np.bool_)
    hub[np.bincount(edges["source"], minlength=1).argmax()] = ALWAYS
    has_thing[region_of[level.cells_of(level.codes(LISTED))]] = True
    is_region = region_of >= 0
    is_one_way = StateSearch(conditions, edges, size).reach(hub, SURE, backward=True) != ALWAYS
    starts, is_tried = is_one_way.take(region_of), ~is_region
    for _ in range(MAX_ROUNDS):
        edges, is_tried = join_edges([edges, find_moves(starts)]), is_tried | starts
        search = StateSearch(conditions, edges, size)
        is_remote, is_one_way = (search.reach(hub, SURE, backward=way) != ALWAYS for way in (False, True))
        # More dead ends need not be sought if there is no exit, or if the hub leads to more than are shown.
        traps = (np.bincount(edges["source"], minlength=size) == 0) & ~is_remote & ~has_thing
        has_enough = traps.sum() > MAX_PER_CODE and not is_one_way[region_of[level.spawn]]
        wanted = has_thing if has_enough or not level.codes({Kind.EXIT}) else has_thing | is_one_way
        goals, within = (wanted & is_remote).astype(np.int32), is_remote.astype(np.int32)
        wanted = search.reach(goals, HARD, backward=True, is_guarded=False, within=within) == ALWAYS
        starts = widened(wanted.take(region_of) & is_region, level.width) & ~is_tried
        if not starts.any():
            return edges
    return join_edges([edges, find_moves(~is_tried)])


def widened(cells: Mask, width: int) -> Mask:
    """Add to a mask every cell from which a leap might land in it."""
    for step in [1] * LEAP_REACH + [width] * LEAP_REACH:
        wider = cells.copy()
        wider[step:] |= cells[:-step]
        wider[:-step] |= cells[step:]
        cells = wider
    return cells
