"""Reduce a map to a directed graph, on which `search.py` plays the level.

A region is a set of connected cells among which the player can move freely in both directions. An edge is a step,
a drop or a leap from one region into another, and has a guard: a condition of `_bdd.pyx`, such as "holds the
red key". Region n is node n of the graph. A teleport or a lift that is a target also has the node n + size. That
one stands for a player who has just arrived on the teleport and is not sent on, or who rides the lift as it moves.

Grids, cells and sets of glyphs are as `_cells.pyx` describes them.
"""

cimport cython
from cpython cimport array
from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from cub3d.scene.proof._bdd cimport ALWAYS, NEVER, Conditions
from cub3d.scene._cells cimport BLANK, flattened
from cub3d.scene.proof._state_search cimport HARD, NONE, SURE, Edge

import numpy as np

from cub3d.scene import body
from cub3d.scene.proof._bdd import TooComplexError
from cub3d.scene.proof._state_search import EDGE

cpdef enum:
    MAX_GAP = 4  # cells
    LEAP_REACH = MAX_GAP + 1  # A leap lands at most this many cells from its start, along each axis.

cdef enum:
    LEAP_SPAN = 2 * LEAP_REACH + 3
    BLOCK_SIDE = 32  # Edges are looked for in square blocks of this many cells to a side.
    RECENT_EDGES = 1024

# What a floor does, as bits.
cpdef enum:
    HURTS = 1  # Each such cell is a region of its own, so that a path shows how much health it costs.
    TRIGGERS = 2
    TELEPORTS = 4
    LIFTS_RIDER = 8  # a lift that is no target, so the player can call it to any height of its travel
    LIFTS_WHEN_FIRED = 16

cdef double EPSILON = 1e-6  # It allows for rounding.
cdef double HEADROOM = body.CROUCHING_ROOM - EPSILON, LEDGE = body.LEDGE + EPSILON
# The best running jump, fitted to the simulation. It lands up to JUMP_HEIGHT above its start across a gap of up to
# LEVEL_GAP cells. Beyond that, the highest landing falls by DROP_RATE times the extra width squared.
cdef double PEAK = 0.56, LEVEL_GAP = 1.36, DROP_RATE = 0.56
cdef double[MAX_GAP * MAX_GAP + 1] HIGHEST_LANDING  # by the square of the gap
for squared in range(MAX_GAP * MAX_GAP + 1):
    HIGHEST_LANDING[squared] = PEAK - DROP_RATE * max(sqrt(squared) - LEVEL_GAP, 0) ** 2
# Any player lands this high after a straight leap across no cell, one cell or two.
cdef double[3] SURE_LANDING = [LEDGE, body.STEP + EPSILON, EPSILON]
JUMP_HEIGHT, MIN_HEADROOM = PEAK, HEADROOM

# One row for each of the scene's areas.
cdef packed struct Floor:
    double z, to, ceiling  # `to` is a lift's other height, and otherwise equals `z`.
    int32_t effects
    int32_t code  # the code of its tile if it has effects, and otherwise 0
    int32_t to_leave  # the condition on which the player can leave it
    int32_t at_z, at_to  # the conditions on which a lift that is a target is at each of its heights

FLOOR = np.dtype(
    [(name, np.float64) for name in ("z", "to", "ceiling")]
    + [(name, np.int32) for name in ("effects", "code", "to_leave", "at_z", "at_to")]
)

# The heights that a floor can have. They differ only for a lift in motion.
cdef struct Heights:
    double low, high

# A step or a leap that is being tried, as far as it has got.
cdef struct Flight:
    int x, y  # the offset from its start
    int gap  # the square of the gap that it has crossed
    Heights floor
    double ceiling
    int32_t guard
    bint is_sure  # whether any player could leap this far


@cython.final
cdef class Regions:
    """The regions of a grid.

    groups: the sets of glyphs that the player can enter. A region never spans two of them.
    areas: a grid that gives each cell a row of `floors`, which is an array of FLOOR.
    limit: the most regions, and the most edges, that are allowed.
    """

    cdef readonly Py_ssize_t size  # the number of regions
    cdef readonly object of_cell  # an array of each cell's region, or NONE
    cdef readonly object first_cells  # an array of the first cell of each region
    cdef const uint8_t[::1] cells
    cdef const uint16_t[::1] areas
    cdef const Floor[::1] floors
    cdef int32_t[::1] regions
    cdef Py_ssize_t width, limit
    cdef uint8_t[256] groups  # by code; 0 for a cell that cannot be entered

    def __cinit__(self, grid, groups, areas, floors, int limit):
        cdef uint8_t code, number
        self.cells, self.width, self.limit = flattened(grid), grid.shape[1], limit
        self.areas, self.floors = areas.reshape(-1), floors
        if self.areas.shape[0] != self.cells.shape[0] or areas.max() >= len(floors):
            raise ValueError("the areas are of another grid")
        for number, glyphs in enumerate(groups, 1):
            for code in glyphs:
                self.groups[code] = number
        self.groups[<int>BLANK] = 0
        self.regions = self.of_cell = np.empty(self.cells.shape[0], np.int32)
        self.label_cells()

    cdef inline bint is_two_way(self, Py_ssize_t cell, Py_ssize_t neighbour) noexcept:
        """Return whether two floors act alike, and any player can move between them in both directions."""
        cdef const Floor *one = &self.floors[self.areas[cell]]
        cdef const Floor *other = &self.floors[self.areas[neighbour]]
        if one == other:
            return not one.effects & HURTS and one.ceiling - min(one.z, one.to) >= HEADROOM
        return (
            not (one.effects or other.effects)
            and abs(one.z - other.z) <= LEDGE
            and min(one.ceiling, other.ceiling) - max(one.z, other.z) >= HEADROOM
        )

    cdef int label_cells(self) except -1:
        """Label the connected components in two passes, with a union-find.

        In the first pass, each cell points to an earlier cell of its region, and the region's first cell points
        to itself. The second pass goes in the same order, so the cell pointed to already has its number.
        """
        cdef int32_t *labels = &self.regions[0]
        cdef const uint8_t *cells = &self.cells[0]
        cdef Py_ssize_t width = self.width
        cdef int32_t cell, count = self.cells.shape[0], root = NONE, above
        cdef uint8_t group, last_group = 0
        for cell in range(count):
            group = self.groups[cells[cell]]
            if not (group and group == last_group and self.is_two_way(cell, cell - 1)):
                root = cell if group else <int32_t>NONE
            labels[cell], last_group = root, group
            if group and group == self.groups[cells[cell - width]] and self.is_two_way(cell, cell - width):
                above = root_of(labels, cell - width)
                labels[max(root, above)] = min(root, above)
                root = min(root, above)
        cdef array.array first_cells = array.array("i")
        for cell in range(count):
            if labels[cell] == cell:
                if self.size == self.limit:
                    raise TooComplexError(f"it has over {self.limit:,} ledges, locked doors and cells that hurt")
                first_cells.append(cell)
                labels[cell] = self.size
                self.size += 1
            else:
                # Cell 0 is in the border, and has the label NONE. Reading it saves a branch that is hard to predict.
                labels[cell] = labels[max(labels[cell], 0)]
        self.first_cells = np.array(first_cells, np.int32)
        return 0

    cdef bint holds_two_regions(self, Py_ssize_t left, Py_ssize_t top, Py_ssize_t side) noexcept:
        """Return whether a square, which may reach past the grid's edges, has cells of more than one region."""
        cdef Py_ssize_t x, y
        cdef const int32_t *row
        cdef int32_t highest = NONE
        cdef uint32_t lowest = <uint32_t>NONE  # As an unsigned number, NONE is above every region.
        for y in range(max(top, 0), min(top + side, self.cells.shape[0] // self.width)):
            row = &self.regions[y * self.width]
            for x in range(max(left, 0), min(left + side, self.width)):
                highest, lowest = max(highest, row[x]), min(lowest, <uint32_t>row[x])
        return <uint32_t>highest != lowest


cdef inline int32_t root_of(int32_t *parents, int32_t cell) noexcept nogil:
    """Return the first cell of this cell's region so far, and halve the path to it for the next time."""
    while parents[cell] != cell:
        parents[cell] = parents[parents[cell]]
        cell = parents[cell]
    return cell


def find_moves(
    Regions regions not None, Conditions conditions not None, to_enter, to_leave, bytes in_the_way not None,
    bint leaps=False, const uint8_t[::1] starts=None,
):
    """Return an array of EDGE, with the moves between the regions.

    to_enter, to_leave: by code, the conditions on which the player can enter a cell or leap over it, and leave it.
    in_the_way: the glyphs, such as doors, that spoil a leap unless they are dealt with first.
    leaps: whether to find leaps as well as steps.
    starts: a mask of the cells to move from, if not all.
    """
    if starts is not None and starts.shape[0] != regions.cells.shape[0]:
        raise ValueError("the mask is of another grid")
    cdef MoveFinder finder = MoveFinder(regions, conditions, to_enter, to_leave, in_the_way)
    finder.leaps = leaps
    cdef int width = regions.width, height = regions.cells.shape[0] // width, top, left, x, y
    for top in range(0, height, BLOCK_SIDE):
        for left in range(0, width, BLOCK_SIDE):
            if regions.holds_two_regions(left - LEAP_REACH, top - LEAP_REACH, BLOCK_SIDE + 2 * LEAP_REACH):
                for y in range(top, min(top + BLOCK_SIDE, height)):
                    for x in range(left, min(left + BLOCK_SIDE, width)):
                        if finder.regions[y * width + x] != NONE and (starts is None or starts[y * width + x]):
                            finder.move_from(y * width + x)
    return np.frombuffer(finder.edges, EDGE)


@cython.final
@cython.internal
cdef class MoveFinder:
    """Tries every step and leap from a cell."""

    cdef Conditions conditions
    cdef const uint8_t *cells
    cdef const uint16_t *areas
    cdef const Floor *floors
    cdef const int32_t *regions
    cdef Py_ssize_t width, size, limit, edge_count
    cdef int32_t[256] to_enter, to_leave
    cdef bint[256] is_in_the_way
    cdef bint leaps
    cdef array.array edges
    cdef Edge[RECENT_EDGES] recent  # a hash table of edges, which catches nearly all repeats
    # The move that is being tried.
    cdef int32_t start, source, attempt
    cdef const Floor *start_floor
    cdef Heights feet
    # For each offset from the start: the last attempt that got there, and its guard.
    cdef int32_t[LEAP_SPAN * LEAP_SPAN] visits, visit_guards

    def __cinit__(self, Regions regions, Conditions conditions, to_enter, to_leave, bytes in_the_way):
        self.conditions, self.edges = conditions, array.array("i")
        self.cells, self.areas, self.floors = &regions.cells[0], &regions.areas[0], &regions.floors[0]
        self.regions, self.width = &regions.regions[0], regions.width
        self.size, self.limit = regions.size, regions.limit
        cdef Py_ssize_t at
        for at in range(256):
            self.to_enter[at] = self.to_leave[at] = ALWAYS
        cdef uint8_t code
        for code in in_the_way:
            self.is_in_the_way[code] = True
        for code, condition in to_enter.items():
            self.to_enter[code] = conditions.checked(condition)
        for code, condition in to_leave.items():
            self.to_leave[code] = conditions.checked(condition)
        for at in range(regions.floors.shape[0]):
            conditions.checked(self.floors[at].to_leave)
            conditions.checked(self.floors[at].at_z)
            conditions.checked(self.floors[at].at_to)

    cdef inline int32_t both(self, int32_t one, int32_t other) except -1:
        if other == ALWAYS:
            return one
        self.conditions.spend(1)
        return self.conditions.select(one, other, NEVER)

    cdef int move_from(self, int32_t cell) except -1:
        cdef const Floor *floor = &self.floors[self.areas[cell]]
        cdef int32_t region = self.regions[cell], guard = self.both(self.to_leave[self.cells[cell]], floor.to_leave)
        self.start, self.start_floor = cell, floor
        if floor.effects & LIFTS_WHEN_FIRED:
            self.take_off(region, Heights(floor.z, floor.z), self.both(guard, floor.at_z))
            self.take_off(region, Heights(floor.to, floor.to), self.both(guard, floor.at_to))
        if floor.effects & (LIFTS_WHEN_FIRED | TELEPORTS):
            region += self.size
        return self.take_off(region, travel_of(floor), guard)

    cdef inline int take_off(self, int32_t node, Heights feet, int32_t guard) except -1:
        cdef double ceiling = self.start_floor.ceiling
        feet.high = min(feet.high, max(feet.low, ceiling - HEADROOM - EPSILON))  # A lift stops before it crushes.
        self.source, self.feet = node, feet
        self.attempt += 1
        cdef Flight flight = Flight(0, 0, 0, feet, ceiling, guard, feet.low == feet.high and self.clears(ceiling))
        self.move_on(&flight)
        if not self.leaps:
            return 0
        cdef int x, y
        for x in range(-1, 2, 2):
            for y in range(-1, 2, 2):
                if self.acts_on_touch(self.start + x) and self.acts_on_touch(self.start + y * self.width):
                    # The player may slip between two such cells where their corners meet.
                    flight.is_sure = False
                    self.move_into(&flight, x, y, False)
        return 0

    cdef inline bint acts_on_touch(self, Py_ssize_t cell) noexcept:
        """Return whether entering a cell does something that the player cannot decline."""
        cdef int effects = self.floors[self.areas[cell]].effects
        return self.to_leave[self.cells[cell]] != ALWAYS or effects & (TRIGGERS | TELEPORTS)

    cdef inline bint clears(self, double ceiling) noexcept:
        """Return whether a ceiling is high enough for a whole jump."""
        return ceiling >= self.feet.high + PEAK + HEADROOM

    cdef int move_on(self, const Flight *flight) except -1:
        """Move one cell further. A leap may turn back, as round the end of a wall, but only to land."""
        self.move_into(flight, flight.x, flight.y - 1, flight.y <= 0)
        self.move_into(flight, flight.x - 1, flight.y, flight.x <= 0)
        self.move_into(flight, flight.x + 1, flight.y, flight.x >= 0)
        self.move_into(flight, flight.x, flight.y + 1, flight.y >= 0)
        return 0

    cdef inline int move_into(self, const Flight *last, int x, int y, bint is_onward) except -1:
        """Try the cell at the offset x, y from the start, at each height that its floor can have."""
        cdef Py_ssize_t cell = self.start + y * self.width + x
        cdef int offset = (y + LEAP_REACH + 1) * LEAP_SPAN + x + LEAP_REACH + 1
        if not self.leaps and self.regions[cell] == self.regions[self.start]:
            return 0
        if self.regions[cell] == NONE or self.visits[offset] == self.attempt and self.visit_guards[offset] == ALWAYS:
            return 0
        cdef const Floor *floor = &self.floors[self.areas[cell]]
        cdef int across = max(x, -x, 1) - 1, down = max(y, -y, 1) - 1
        cdef int gap = max(across * across + down * down, last.gap)
        if gap > MAX_GAP * MAX_GAP or min(floor.z, floor.to) - self.feet.high > HIGHEST_LANDING[gap]:
            return 0
        cdef int32_t guard = self.both(last.guard, self.to_enter[self.cells[cell]])
        cdef bint is_sure = last.is_sure and is_onward and not (x and y or self.is_in_the_way[self.cells[cell]])
        cdef Flight flight = Flight(x, y, gap, travel_of(floor), floor.ceiling, guard, is_sure)
        if floor.effects & LIFTS_WHEN_FIRED:
            flight.floor, flight.guard = Heights(floor.z, floor.z), self.both(guard, floor.at_z)
            self.arrive(last, flight, cell, offset, is_onward)
            flight.floor, flight.guard = Heights(floor.to, floor.to), self.both(guard, floor.at_to)
        return self.arrive(last, flight, cell, offset, is_onward)

    cdef inline int arrive(
        self, const Flight *last, Flight flight, int32_t cell, int offset, bint is_onward
    ) except -1:
        """Land on a cell if a jump can. Also fly on, if its floor is lower or hurts."""
        cdef double rise = flight.floor.low - self.feet.high
        cdef double opening = min(last.ceiling, flight.ceiling) - max(last.floor.low, flight.floor.low)
        if rise > HIGHEST_LANDING[flight.gap] or opening < HEADROOM:
            return 0
        if self.visits[offset] == self.attempt and self.visit_guards[offset] == flight.guard:
            return 0
        cdef const Floor *floor = &self.floors[self.areas[cell]]
        cdef int crossed = max(flight.x, -flight.x) + max(flight.y, -flight.y) - 1  # cells between start and end
        flight.is_sure &= self.clears(flight.ceiling) and flight.floor.low == flight.floor.high
        cdef bint is_sure = flight.is_sure and crossed <= 2 and rise <= SURE_LANDING[crossed]
        if crossed == 0 and is_onward:
            # To step from one moving lift to another, the player must time them.
            is_sure = rise <= LEDGE and (
                floor.code == self.start_floor.code or not floor.effects & self.start_floor.effects & LIFTS_RIDER
            )
        cdef int grade = SURE if is_sure else HARD
        if self.regions[cell] != self.regions[self.start]:
            self.add_edge(Edge(self.source, self.regions[cell], self.start, cell, flight.guard, NONE, grade))
        if not (is_onward and self.leaps):
            return 0
        self.visits[offset], self.visit_guards[offset] = self.attempt, flight.guard
        flight.is_sure &= rise <= EPSILON and not self.acts_on_touch(cell)
        # A leap that starts on a floor that hurts is not free, and one over two such cells may land short.
        flight.is_sure &= not (floor.effects & HURTS and (self.start_floor.effects & HURTS or crossed and rise >= 0))
        # A jump that starts on a floor that hurts goes on hurting, so it is no use to leap over more of it.
        if rise < 0 or floor.effects & HURTS & ~self.start_floor.effects and not self.acts_on_touch(cell):
            self.move_on(&flight)
        return 0

    cdef inline int add_edge(self, Edge edge) except -1:
        cdef uint32_t slot = <uint32_t>edge.source * 37 + <uint32_t>edge.target + <uint32_t>edge.guard * 257
        cdef Edge *seen = &self.recent[slot % RECENT_EDGES]
        if seen.source == edge.source and seen.target == edge.target and seen.guard == edge.guard:
            if seen.grade <= edge.grade:
                return 0
        if self.edge_count == self.limit:
            raise TooComplexError(f"it has over {self.limit:,} steps, drops and leaps")
        seen[0] = edge
        self.edge_count += 1
        return array.extend_buffer(self.edges, <char *>&edge, sizeof(Edge) // sizeof(int32_t))


cdef inline Heights travel_of(const Floor *floor) noexcept:
    return Heights(min(floor.z, floor.to), max(floor.z, floor.to))
