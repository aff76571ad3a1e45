"""Search the states of a level, to learn where the player can get to and from where the level can be won.

A state is a region of the map, from `_regions.pyx`, together with the flags that the player has gained.
A flag is one bit of a number, and stands for a key. Entering a region can set a flag, and a link between
regions can need flags. The search walks the graph once for each combination of flags that can arise.

The model errs in the player's favour: it assumes perfect jumps, and it ignores health and ammunition.
"""

import functools
import math
import operator
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.scene._regions import RegionGraph
from cub3d.scene.body import CROUCHING_ROOM
from cub3d.scene.grid import Grid
from cub3d.scene.tiles import DOOR_OF_KEY, DOORS, WALKABLE, Kind

# The best running jump, fitted to the simulation. It lands up to JUMP_HEIGHT above its start across a gap of
# up to LEVEL_GAP cells. Beyond that, the highest landing falls by DROP_RATE times the extra width squared.
JUMP_HEIGHT, LEVEL_GAP, DROP_RATE = 0.56, 1.36, 0.56
MAX_GAP = 4
LANDING_HEIGHTS = [
    JUMP_HEIGHT - DROP_RATE * max(math.sqrt(gap_squared) - LEVEL_GAP, 0) ** 2
    for gap_squared in range(MAX_GAP**2 + 1)
]
MIN_HEADROOM = CROUCHING_ROOM - 1e-6  # The margin allows for rounding.
MAX_LINKS = 2_000_000  # and as many regions

PASSABLE = WALKABLE | DOORS | {Kind.BARREL}  # The player can open a door, and shoot a barrel away.
KEY_FLAGS = {key: 1 << bit for bit, key in enumerate(DOOR_OF_KEY)}
DOOR_FLAGS = {DOOR_OF_KEY[key]: flag for key, flag in KEY_FLAGS.items()}
ALL_FLAGS = sum(KEY_FLAGS.values())
# These kinds form regions of their own, because entering one needs a flag, sets one or ends the level.
OWN_REGIONS = (*KEY_FLAGS, *DOOR_FLAGS, Kind.EXIT)

Regions = NDArray[np.bool_]  # a set of regions, as a boolean for each
States = dict[int, Regions]  # for each combination of flags, a set of regions


class HeightMap(NamedTuple):
    """`areas` gives each cell of the grid a code, and `heights` the floor and the ceiling for each code."""

    areas: NDArray[np.uint8]
    heights: dict[int, tuple[float, float]]


class DeadEnd(NamedTuple):
    """A place from which a player can no longer win."""

    cell: int  # where the player arrives
    lacks: int  # flags with which a player could win from there; 0 if none would help


class LevelSearch:
    """The searches of one level. Building it raises `TooComplexError` past MAX_LINKS."""

    def __init__(self, grid: Grid, height_map: HeightMap) -> None:
        self._grid = grid
        groups = [grid.codes(PASSABLE.difference(OWN_REGIONS)), *(grid.codes({kind}) for kind in OWN_REGIONS)]
        needs = {code: flag for door, flag in DOOR_FLAGS.items() for code in grid.codes({door})}
        self._graph = RegionGraph(
            grid.cells, groups, needs, *height_map, MIN_HEADROOM, LANDING_HEIGHTS, MAX_LINKS
        )
        self._nowhere = np.zeros(self._graph.size, np.bool_)
        self._start = self._graph.region_of(grid.spawns[0])
        self._exits = self._regions_of(Kind.EXIT)
        self._triggers = {flag: self._regions_of(key) for key, flag in KEY_FLAGS.items() if grid.codes({key})}

    def explore(self, flags: int = 0, *, stop_at_exits: bool) -> States:
        """Return every state that a player who starts with `flags` can get into."""
        entrances = {flags: self._nowhere.copy()}
        entrances[flags][self._start] = True
        reached: States = {}
        while entrances:
            # Flags are only ever gained, so no later step can add an entrance to the smallest combination.
            flags = min(entrances)
            stops = self._stops(flags, self._exits if stop_at_exits else self._nowhere)
            reached[flags] = self._graph.follow_links(entrances.pop(flags), flags, stops)
            for flag, regions in self._triggers.items():
                if not flags & flag and (entered := reached[flags] & regions).any():
                    entrances[flags | flag] = entrances.get(flags | flag, self._nowhere) | entered
        return reached

    def find_unreached(self, kinds: Collection[Kind], reached: States, limit: int) -> list[int]:
        """Return the first cells of these kinds that are in none of the states."""
        regions = functools.reduce(operator.or_, reached.values())
        return [] if regions.all() else self._graph.find_outside(self._grid.codes(kinds), regions, limit)

    def find_winning(self, reached: States, exits_open: Callable[[int], bool]) -> States:
        """Return the states from which an open exit can be reached, by searching back from the exits."""
        winning: States = {}
        for flags in sorted(reached, reverse=True):
            goals = self._exits if exits_open(flags) else self._nowhere
            for flag, regions in self._triggers.items():
                if not flags & flag and flags | flag in winning:
                    goals = goals | regions & winning[flags | flag]
            stops = self._stops(flags, self._nowhere)
            winning[flags] = self._graph.follow_links(goals, flags, stops, backward=True) & reached[flags]
        return winning

    def can_win(self, winning: States) -> bool:
        return bool(winning[0][self._start])

    def find_dead_ends(self, reached: States, winning: States, limit: int) -> list[DeadEnd]:
        """Return places where one move takes a player who could still win to a state in which they cannot."""
        found: dict[int, DeadEnd] = {}
        # A region is listed once, with the most flags that still leave the player stuck in it.
        for flags in sorted(reached, reverse=True):
            sources = winning[flags] & ~self._stops(flags, self._exits)
            landings = self._graph.find_landings(sources, flags, reached[flags] & ~winning[flags], limit)
            for region, cell in landings.items():
                better = (more for more in sorted(winning) if more & flags == flags and winning[more][region])
                found.setdefault(region, DeadEnd(cell, next(better, flags) & ~flags))
        return sorted(found.values())[:limit]

    def _regions_of(self, kind: Kind) -> Regions:
        is_of_kind = bytearray(256)
        for code in self._grid.codes({kind}):
            is_of_kind[code] = True
        return np.frombuffer(self._graph.codes.translate(is_of_kind), np.bool_)

    def _stops(self, flags: int, others: Regions) -> Regions:
        """Add to `others` the regions that set a new flag: from there, the search goes on with that flag."""
        for flag, regions in self._triggers.items():
            if not flags & flag:
                others = others | regions
        return others
