"""Find the states of a level that the player can get into, and those from which the level can be won."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cub3d.scene.proof._bdd import ALWAYS, NEVER
from cub3d.scene.proof._state_search import DOUBTFUL, FATAL, HARD, SURE, StateSearch
from cub3d.scene.proof.graph import SHORTEST_STAY, Graph, States
from cub3d.scene.proof.level import Cells, Edges, LevelMap
from cub3d.scene.tiles import Kind

FULL_HEALTH = 100


class Search:
    """The searches of one level, each made when it is first needed. Any of them may raise TooComplexError.

    A fault is reported only if even the DOUBTFUL edges do not avoid it, and a solution uses only SURE ones.
    """

    def __init__(self, level: LevelMap) -> None:
        self.level, self.graph = level, Graph(level)
        self.flags, self.conditions, self.edges = self.graph.flags, self.graph.conditions, self.graph.edges
        self.exits = level.cells_of(level.codes({Kind.EXIT}))
        self._start = int(self.graph.region_of[level.spawn])
        self._search = StateSearch(self.conditions, self.edges, self.graph.size)
        self.hurts = np.zeros(self.graph.size, np.bool_)  # by node
        if any(tile.hurt for tile in level.tiles.values()):
            self._grade_crossings()

    def _grade_crossings(self) -> None:
        """Mark an edge as FATAL if every path through it, from safety to safety, costs full health."""
        level, edges = self.level, self.edges
        rates = np.array([level.floor_of(area).hurt for area in level.areas])
        rates = np.resize(rates[level.area_grid.reshape(-1)[level.regions.first_cells]], self.graph.size)
        self.hurts = rates > 0
        rates[self.graph.nodes_at(level.cells_of(level.codes({Kind.EXIT, Kind.HEALTH})))] = rates[
            self._start
        ] = 0
        there, back = (
            self._search.least_costs(rates * SHORTEST_STAY, FULL_HEALTH, way) for way in (False, True)
        )
        is_move = edges["source"] != edges["target"]
        edges["grade"][is_move & (there[edges["source"]] + back[edges["target"]] >= FULL_HEALTH)] = FATAL

    def _reach(self, grade: int) -> States:
        starts = np.full(self.graph.size, NEVER, np.int32)
        is_set = map(self.conditions.is_set, reversed(range(self.conditions.flag_count)))
        starts[self._start] = self.conditions.opposite(self.conditions.any_of(*is_set))
        return self._search.reach(starts, grade)

    @cached_property
    def reached(self) -> States:
        """Every state that the player might get into."""
        return self._reach(DOUBTFUL)

    def _has_state_in(self, states: States, cells: Cells) -> NDArray[np.bool_]:
        nodes, standing = self.graph.nodes_at(cells), self.graph.nodes_at(cells, standing=True)
        has_state: NDArray[np.bool_] = (states[nodes] != NEVER) | (states[standing] != NEVER)
        return has_state

    def is_reached(self, cells: Cells) -> NDArray[np.bool_]:
        return self._has_state_in(self.reached, cells)

    def find_unreached(self, kinds: Collection[Kind]) -> Cells:
        """Return the cells of these kinds that the player can never get to."""
        if NEVER not in self.reached[: self.level.regions.size]:
            return self.exits[:0]
        cells = self.level.cells_of(self.level.codes(kinds))
        return cells[~self.is_reached(cells)]

    def flags_at(self, cells: Cells) -> int:
        """Return the combinations of flags with which the player can be in one of these cells."""
        nodes = np.concatenate([self.graph.nodes_at(cells), self.graph.nodes_at(cells, standing=True)])
        return self.conditions.any_of(*set(self.reached[nodes].tolist()))

    @cached_property
    def flags_ever(self) -> int:
        """Every combination of flags that play can bring about."""
        return self.conditions.any_of(*np.unique(self.reached).tolist())

    def is_connected(self, cells: Cells) -> NDArray[np.bool_]:
        """Return whether each cell could be reached if no door, lift or harmful floor were in the way."""
        starts = self.graph.states_at(np.array([self.level.spawn]))
        return self._has_state_in(self._search.reach(starts, FATAL, is_guarded=False), cells)

    def find_barriers(self, cells: Cells) -> Edges:
        """Return the edges that the player gets to but can never take, and that lead on to these cells."""
        is_unreached = self.reached == NEVER
        within = np.where(is_unreached, ALWAYS, NEVER).astype(np.int32)
        leads = self._search.reach(
            self.graph.states_at(cells), FATAL, backward=True, is_guarded=False, within=within
        )
        sources, targets = self.edges["source"], self.edges["target"]
        return self.edges.compress(~is_unreached[sources] & (is_unreached & (leads != NEVER))[targets])

    @cached_property
    def _won(self) -> States:
        """The states in which the player stands in an open exit."""
        won = np.full(self.graph.size, NEVER, np.int32)
        for code in self.level.codes({Kind.EXIT}):
            won = np.maximum(won, self.graph.states_at(self.level.cells_of([code]), self.flags.opens(code)))
        return won

    @cached_property
    def winning(self) -> States:
        """The states from which the player might still win."""
        return self._search.reach(self._won, DOUBTFUL, backward=True, within=self.reached)

    @property
    def might_be_won(self) -> bool:
        return self.conditions.holds(self.winning[self._start], ())

    def find_dead_ends(self, limit: int) -> list[tuple[np.void, int]]:
        """Return edges that lose the level for good, each with the states that it leads to.

        A player on a floor that hurts is not stuck, as dying there starts the level again.
        """
        if np.array_equal(self.winning, self.reached):
            return []
        reached = self._reach(HARD) if (self.edges["grade"] == DOUBTFUL).any() else self.reached
        found = self._search.find_losing_edges(reached, self.winning, self.hurts, HARD, limit)
        return [(self.edges[index], lost) for index, lost in found]

    def find_path(self, grade: int = SURE) -> Edges | None:
        """Return the edges of one path to an open exit, which goes over few cells that hurt."""
        path = self._search.find_path(self._start, self._won, grade, self.reached, self.hurts)
        return None if path is None else self.edges[path]
