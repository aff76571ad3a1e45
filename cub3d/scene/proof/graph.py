"""List all that the player can do in a level, as the edges of a graph.

`_regions.pyx` finds the steps, drops and leaps. This module adds teleports, and the actions that change
flags.
"""

from collections import defaultdict
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cub3d.scene.proof import level as limits
from cub3d.scene.proof._bdd import ALWAYS, NEVER, TooComplexError
from cub3d.scene.proof._regions import JUMP_HEIGHT, LIFTS_WHEN_FIRED, TELEPORTS, find_moves
from cub3d.scene.proof._state_search import DOUBTFUL, EDGE, NONE, SURE, StateSearch
from cub3d.scene.proof.flags import Flags
from cub3d.scene.proof.leaps import find_useful_moves, is_worth_pruning
from cub3d.scene.proof.level import KEYS, Cells, Edges, LevelMap, join_edges
from cub3d.scene.proof.places import find_approaches, places_to_shoot, places_to_use
from cub3d.scene.tiles import DOORS, ENEMIES, PICKUPS, Kind

RUN_SPEED = 4  # cells a second; a lift moves one
SHORTEST_STAY = 2**-0.5 / RUN_SPEED  # seconds on each cell of a path, for a player who runs it as a diagonal
PYTHON_STEP = 200  # Looking at one cell in Python counts as this many steps toward MAX_STEPS.

States = NDArray[np.int32]  # a condition for each node


class Graph:
    """The nodes and the edges of a level. Building it may raise TooComplexError."""

    def __init__(self, level: LevelMap) -> None:
        self.level, self.flags = level, Flags(level)
        self.conditions, self.region_of = self.flags.conditions, level.regions.of_cell
        self._regions = level.regions.size
        has_second_nodes = (level.floors["effects"] & (TELEPORTS | LIFTS_WHEN_FIRED)).any()
        self.size = self._regions * (2 if has_second_nodes else 1)
        self._to_leave = self._conditions_to_leave()
        self._parts = [self._find_moves()]
        self._count = len(self._parts[0])
        for code in level.lift_enemies:
            self._add_moves_past(code)
        if has_second_nodes:
            self._add_teleports_and_waits()
        for code, numbers in self.flags.numbers.items():
            self._add_actions(code, numbers)
        self.edges = join_edges(self._parts) if len(self._parts) > 1 else self._parts[0]
        del self._parts

    def nodes_at(self, cells: Cells, *, standing: bool = False) -> Cells:
        """Return the nodes of these cells.

        A teleport has two: one for stepping onto it, which sends the player on, and one for `standing` on it.
        """
        regions = self.region_of[cells]
        if not standing or self.size == self._regions:
            return regions
        is_teleport = self.level.floors_at(cells)["effects"] & TELEPORTS
        return np.where(is_teleport, regions + self._regions, regions)

    def states_at(self, cells: Cells, condition: int = ALWAYS) -> States:
        """Return the states in which the player is in one of these cells, and the condition is met."""
        states = np.full(self.size, NEVER, np.int32)
        states[self.nodes_at(cells)] = states[self.nodes_at(cells, standing=True)] = condition
        return states

    def _conditions_to_leave(self) -> dict[int, int]:
        """Return, by code, the condition on which the player can walk on from a cell.

        A pickup must have been taken, and an exit must be sealed, since an open one ends the level.
        """
        level, flags = self.level, self.flags
        taken = {code: flags.has_fired(code) for code in level.codes(PICKUPS | KEYS) if code in flags.numbers}
        return taken | {
            code: self.conditions.opposite(flags.opens(code)) for code in level.codes({Kind.EXIT})
        }

    def _find_moves(self) -> Edges:
        level, flags, floors = self.level, self.flags, self.level.floors
        for code in flags.numbers:
            if level.tiles[code].kind is Kind.FLOOR:
                floors["to_leave"][floors["code"] == code] = flags.has_fired(code)
        for lift in level.fired_lifts:
            has_moved, rows = flags.has_moved(lift), floors["code"] == lift
            floors["at_z"][rows], floors["at_to"][rows] = self.conditions.opposite(has_moved), has_moved
        to_enter = {code: flags.opens(code) for code in level.openers}
        in_the_way = level.codes(DOORS | ENEMIES | {Kind.BARREL})
        find = partial(find_moves, level.regions, self.conditions, to_enter, self._to_leave, in_the_way)
        if is_worth_pruning(level):
            return find_useful_moves(level, self.conditions, lambda starts: find(starts is not None, starts))
        return find(leaps=True)

    def _add(self, *fields: ArrayLike) -> None:
        """Add edges. Each of the fields of EDGE is given as one value for all of them, or as an array."""
        edges = np.empty(np.broadcast(*fields).size, EDGE)
        self._count += len(edges)
        if self._count > limits.MAX_EDGES:
            raise TooComplexError(f"it has over {limits.MAX_EDGES:,} steps, drops, leaps and shots")
        for name, values in zip(EDGE.names or (), fields, strict=True):
            edges[name] = values
        self._parts.append(edges)

    def _add_moves_past(self, enemy: int) -> None:
        """Make the moves out of an enemy's cell DOUBTFUL until it is dead and its drop has been taken."""
        moves, flags, drop = self._parts[0], self.flags, self.level.tiles[enemy].drop
        is_taken = flags.has_fired(drop) if drop in flags.numbers else ALWAYS
        for number in flags.numbers[enemy]:
            is_past = moves["source"] == self.nodes_at(np.array([flags.all[number].cell]), standing=True)
            edges, is_clear = moves[is_past], self.conditions.all_of(self.conditions.is_set(number), is_taken)
            guards = [self.conditions.all_of(guard, is_clear) for guard in edges["guard"].tolist()]
            self._add(
                *(edges[name] for name in ("source", "target", "start", "end")), guards, NONE, edges["grade"]
            )
            moves["grade"][is_past] = DOUBTFUL

    def _add_teleports_and_waits(self) -> None:
        level = self.level
        for code, tile in level.tiles.items():
            if tile.destination and (cells := level.cells_of_floor(code)).size:
                cells = cells[level.floors_at(cells)["effects"] & TELEPORTS != 0]
                end = np.array([level.cell_at(*tile.destination)])
                guards = [self._to_leave.get(thing, ALWAYS) for thing in level.cells[cells].tolist()]
                self._add(
                    self.nodes_at(cells), self.nodes_at(end, standing=True), cells, end, guards, NONE, SURE
                )
        for lift in level.fired_lifts:
            regions = self.nodes_at(cells := level.cells_of_floor(lift))
            # A player who rides the moving lift can wait until it stops.
            self._add(regions + self._regions, regions, cells, cells, ALWAYS, NONE, SURE)

    def _add_actions(self, code: int, numbers: range) -> None:
        level, conditions = self.level, self.conditions
        kind, first = level.tiles[code].kind, numbers[0]
        for number in numbers:
            guard = conditions.opposite(conditions.is_set(number))
            if self.flags.all[number].toggles:
                guard = ALWAYS if number == first else conditions.is_set(first)
            if kind in ENEMIES:
                self._add_kills(number, guard)
            elif kind is Kind.SWITCH:
                for grade, starts, ends in places_to_use(level, code):
                    self._add_action(self.nodes_at(starts, standing=True), starts, ends, guard, number, grade)
            else:
                cells = level.cells_of_floor(code) if kind is Kind.FLOOR else level.cells_of([code])
                nodes = np.concatenate([self.nodes_at(cells), self.nodes_at(cells, standing=True)])
                self._add_action(nodes, np.tile(cells, 2), np.tile(cells, 2), guard, number, SURE)
                self._add_drops(code, number, guard)

    def _add_action(
        self, nodes: Cells, starts: Cells, ends: Cells, guard: int, flag: int, grade: int
    ) -> None:
        """Add an action that the player can take at each of these nodes."""
        chosen = list(dict(zip(nodes.tolist(), range(len(nodes)), strict=True)).values())
        if chosen:
            self._add(nodes[chosen], nodes[chosen], starts[chosen], ends[chosen], guard, flag, grade)
        for lift in self.level.lifts_moved_by(self.flags.all[flag].code):
            self._add_rides(lift, starts, guard, flag)

    def _add_drops(self, pickup: int, number: int, guard: int) -> None:
        """Add the taking of a dropped pickup. It is assumed to lie in the region where its enemy starts."""
        for enemies, (code, cell, _) in enumerate(self.flags.all):
            if self.level.tiles[code].drop == pickup:
                cells = np.array([cell])
                is_lying = self.conditions.all_of(guard, self.conditions.is_set(enemies))
                self._add_action(self.nodes_at(cells, standing=True), cells, cells, is_lying, number, SURE)

    def _add_kills(self, number: int, is_alive: int) -> None:
        """Add the kills of a group: SURE from its own region or along a clear line, DOUBTFUL from afar."""
        level, enemy = self.level, self.flags.all[number].cell
        starts = np.array([enemy, *places_to_shoot(level, enemy)])
        nodes = self.nodes_at(starts, standing=True)
        self._add_action(nodes, starts, np.full_like(starts, enemy), is_alive, number, SURE)
        zone_of, starts = level.zones.of_cell, level.regions.first_cells
        goal = np.full(level.zones.size, NEVER, np.int32)
        goal[zone_of[enemy]] = is_alive
        guards = self._shots.reach(goal, DOUBTFUL, backward=True)[zone_of[starts]]
        starts, guards = starts[guards != NEVER], guards[guards != NEVER]
        nodes = self.nodes_at(starts, standing=True)
        self._add(nodes, nodes, starts, enemy, guards, number, DOUBTFUL)

    @cached_property
    def _shots(self) -> StateSearch:
        """The graph of the zones, through which a shot passes wherever the doors are open."""
        level = self.level
        doors = {code: self.flags.opens(code) for code in level.openers if level.tiles[code].kind in DOORS}
        edges = find_moves(level.zones, self.conditions, doors, {}, b"")
        return StateSearch(self.conditions, edges, level.zones.size)

    def _add_rides(self, lift: int, starts: Cells, guard: int, flag: int) -> None:
        """Add DOUBTFUL edges for firing a lift and then getting onto it while it moves."""
        level, conditions = self.level, self.conditions
        travel, has_moved = level.tiles[lift].travel, self.flags.has_moved(lift)
        is_low = conditions.opposite(has_moved) if travel > 0 else has_moved
        rising, falling = (conditions.all_of(guard, it) for it in (is_low, conditions.opposite(is_low)))
        starts_at = defaultdict(list)
        for node, start in zip(self.nodes_at(starts, standing=True).tolist(), starts.tolist(), strict=True):
            starts_at[node].append(start)
        found = {}
        for node, cells in starts_at.items():
            paths = find_approaches(level, cells, lift)
            conditions.spend(PYTHON_STEP * len(paths))
            for start, last, end, steps in (path for path in paths if level.area_at(path.end).code == lift):
                low = level.area_at(end).z + min(travel, 0)
                within_reach = level.area_at(last).z + JUMP_HEIGHT - low  # of the lift's travel, from below
                seconds = (steps - 2) * SHORTEST_STAY  # The first step and the last may be very short.
                rider = int(self.region_of[end]) + self._regions
                if not steps or seconds <= min(within_reach, abs(travel)):
                    found[node, rider, rising] = start, end
                if not steps or seconds <= abs(travel) <= within_reach:
                    found[node, rider, falling] = start, end
        for (node, rider, condition), (start, end) in found.items():
            self._add(node, rider, start, end, condition, flag, DOUBTFUL)
