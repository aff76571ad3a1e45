"""What the cells of a grid are to their neighbours: the flood fill, doorways, and whose heights a cell has.

A grid holds one byte a cell inside a border of blanks, so that every cell of the map has four neighbours.
A cell is named by its index in the flattened grid, and a set of glyphs by the bytes of their codes.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

import numpy as np

# What the flood fill leaves in a cell. In one that it reaches, that is the way back to where it began.
cdef enum:
    OUTSIDE, BLOCKED, UNREACHED, BACK_WEST, BACK_EAST, BACK_NORTH, BACK_SOUTH, ORIGIN


cdef const uint8_t[::1] flattened(grid):
    cdef const uint8_t[:, ::1] rows = grid
    cdef Py_ssize_t at, height = rows.shape[0], width = rows.shape[1]
    cdef bint is_sound = height and width and not (height * width) >> 31
    for at in range(width if is_sound else 0):
        is_sound &= rows[0, at] == BLANK and rows[height - 1, at] == BLANK
    for at in range(height if is_sound else 0):
        is_sound &= rows[at, 0] == BLANK and rows[at, width - 1] == BLANK
    if not is_sound:
        raise ValueError("the grid needs a border of blanks, and under 2**31 cells")
    return grid.reshape(-1)


cdef void tabulate(uint8_t *table, bytes glyphs, uint8_t member, uint8_t other) noexcept:
    """Fill a table by code. A blank is in no set, which keeps every walk off the border."""
    cdef uint8_t code
    memset(table, other, 256)
    for code in glyphs:
        table[code] = member
    table[<int>BLANK] = other


@cython.final
cdef class Queue:
    """Cells, first in and first out."""

    cdef int32_t[::1] cells
    cdef Py_ssize_t head, tail

    def __cinit__(self):
        self.cells = np.empty(256, np.int32)

    cdef inline int push(self, Py_ssize_t cell) except -1:
        if self.tail == self.cells.shape[0]:
            self.make_room()
        self.cells[self.tail] = cell
        self.tail += 1
        return 0

    cdef inline Py_ssize_t pop(self) noexcept:
        self.head += 1
        return self.cells[self.head - 1]

    cdef int make_room(self) except -1:
        waiting = np.asarray(self.cells)[self.head:]
        self.cells = np.concatenate([waiting, np.empty(len(waiting) + 65536, np.int32)])
        self.head, self.tail = 0, len(waiting)
        return 0


cdef inline bint is_framed(
    const uint8_t *cell, Py_ssize_t through, Py_ssize_t along, const uint8_t *is_open
) noexcept nogil:
    """Whether it has floor before and behind it and, alone or with one twin, spans from wall to wall."""
    cdef const uint8_t *first = cell - along
    cdef const uint8_t *last = cell + along
    if first[0] == cell[0] and is_open[first[-through]] and is_open[first[through]]:
        first -= along
    elif last[0] == cell[0] and is_open[last[-through]] and is_open[last[through]]:
        last += along
    return (
        is_open[cell[-through]] and is_open[cell[through]]
        and not (is_open[first[0]] or first[0] == BLANK or first[0] == cell[0])
        and not (is_open[last[0]] or last[0] == BLANK or last[0] == cell[0])
    )


def count_doorways(grid, bytes passable not None, bytes glyphs not None, bint only_all=False):
    """For each of `glyphs`, how many of its cells stand in a doorway. With `only_all`, of those whose cells all do."""
    cdef const uint8_t[::1] cells = flattened(grid)
    cdef uint8_t[256] is_open, wanted
    cdef Py_ssize_t[256] counts
    cdef Py_ssize_t cell, width = grid.shape[1], left = len(set(glyphs))
    tabulate(is_open, passable, True, False)
    tabulate(wanted, glyphs, True, False)
    memset(counts, 0, sizeof(counts))
    for cell in range(cells.shape[0]):
        if not wanted[cells[cell]]:
            continue
        if is_framed(&cells[cell], 1, width, is_open) or is_framed(&cells[cell], width, 1, is_open):
            counts[cells[cell]] += 1
        elif only_all:
            wanted[cells[cell]] = False
            left -= 1
            if not left:
                break
    return {code: counts[code] for code in glyphs if wanted[code]}


cdef inline Py_ssize_t settled_neighbour(const uint8_t *stage, const Py_ssize_t *steps, Py_ssize_t cell) noexcept nogil:
    """0 where there is none."""
    cdef int way
    for way in range(4):
        if stage[cell + steps[way]] == SETTLED:
            return cell + steps[way]
    return 0


cdef bint find_nearest_floors(
    const uint8_t *cells, Py_ssize_t stride, Py_ssize_t count, const uint8_t *parts, uint8_t *nearest
) noexcept nogil:
    """Give each cell the code of the floor that is fewest steps away, round walls, or else that of `0`.

    By code, `parts` has SETTLED for floor, APART for walls and blanks, and WAITING for all else.
    False where memory runs out.
    """
    cdef Py_ssize_t[4] steps = [-stride, -1, 1, stride]  # in the order that breaks ties
    cdef Py_ssize_t cell, i, way, start = 0, end = 0, queued = 0, waiting = 0
    cdef uint8_t *stage = <uint8_t *>malloc(count)
    for cell in range(count if stage else 0):
        stage[cell] = parts[cells[cell]]
        nearest[cell] = cells[cell] if stage[cell] == SETTLED else <uint8_t>c"0"
        waiting += stage[cell] == WAITING
    cdef int32_t *queue = <int32_t *>malloc((waiting + 1) * sizeof(int32_t))
    cdef bint has_room = stage != NULL and queue != NULL
    for cell in range(count if has_room else 0):
        if stage[cell] == WAITING and settled_neighbour(stage, steps, cell):
            stage[cell], queue[queued] = NEXT, cell
            queued += 1
    while end < queued:
        start, end = end, queued
        for i in range(start, end):
            nearest[queue[i]] = nearest[settled_neighbour(stage, steps, queue[i])]
        for i in range(start, end):
            stage[queue[i]] = SETTLED
            for way in range(4):
                cell = queue[i] + steps[way]
                if stage[cell] == WAITING:
                    stage[cell], queue[queued] = NEXT, cell
                    queued += 1
    free(stage)
    free(queue)
    return has_room


def inherit_areas(grid, bytes floors not None, bytes walls not None, bytes borrowers not None):
    """A copy of the grid in which each of `borrowers` has the code of the nearest of `floors`."""
    cdef const uint8_t[::1] cells = flattened(grid)
    areas = np.empty(grid.shape, np.uint8)
    cdef uint8_t[::1] codes = areas.reshape(-1)
    cdef uint8_t[256] parts, borrows
    cdef uint8_t code
    cdef Py_ssize_t cell
    tabulate(borrows, borrowers, True, False)
    tabulate(parts, floors, SETTLED, WAITING)
    for code in walls + b" ":
        parts[code] = APART
    if not find_nearest_floors(&cells[0], grid.shape[1], cells.shape[0], parts, &codes[0]):
        raise MemoryError
    for cell in range(cells.shape[0]):
        codes[cell] = codes[cell] if borrows[cells[cell]] else cells[cell]
    return areas


@cython.final
cdef class Relief:
    """The heights of a grid, and what a walker can do about them."""

    cdef const uint8_t[::1] areas
    cdef double[256] floors, tops
    cdef const double[::1] rises
    cdef double room

    def __cinit__(self, areas, dict heights not None, double room, rises):
        """`heights` has the floor and the top for codes in `areas`. The walker fits through a gap of `room`.

        `rises[n]` is how high above its start a jump lands, across a gap whose width squared is n.
        """
        cdef uint8_t code
        self.areas, self.room, self.rises = flattened(areas), room, np.array(rises, np.float64)
        for code, (floor, top) in heights.items():
            self.floors[code], self.tops[code] = floor, top

    cdef inline double floor_of(self, Py_ssize_t cell) noexcept:
        return self.floors[self.areas[cell]]

    cdef inline bint has_room(self, Py_ssize_t cell, Py_ssize_t neighbour) noexcept:
        cdef double top = min(self.tops[self.areas[cell]], self.tops[self.areas[neighbour]])
        return top - max(self.floor_of(cell), self.floor_of(neighbour)) >= self.room


@cython.final
cdef class Fill:
    """The cells that can be walked to from `origins` over the glyphs in `passable`.

    With a `relief`, only as its heights allow, and no way back is kept.
    """

    cdef const uint8_t[::1] cells
    cdef uint8_t[::1] marks
    cdef Queue seeds  # cells from which to spread along their rows
    cdef Py_ssize_t width

    def __cinit__(self, grid, bytes passable not None, origins, Relief relief=None):
        self.cells, self.width, self.seeds = flattened(grid), grid.shape[1], Queue()
        cdef uint8_t[::1] marks = np.empty(grid.size, np.uint8)
        cdef const uint8_t[::1] cells = self.cells
        cdef uint8_t[256] first_marks
        cdef Py_ssize_t cell
        tabulate(first_marks, passable, UNREACHED, BLOCKED)
        first_marks[<int>BLANK] = OUTSIDE
        for cell in range(cells.shape[0]):
            marks[cell] = first_marks[cells[cell]]
        self.marks = marks
        for cell in origins:
            if not (0 <= cell < marks.shape[0] and marks[cell] == UNREACHED):
                raise ValueError("the fill must start on floor")
            self.sow(cell, ORIGIN)
        if relief is None:
            self.flood_fill()
        elif relief.areas.shape[0] != cells.shape[0]:
            raise ValueError("the relief is of another grid")
        else:
            while self.seeds.head < self.seeds.tail:
                cell = self.seeds.pop()
                self.climb(relief, cell, relief.floor_of(cell), 0, 0)

    cdef inline int sow(self, Py_ssize_t cell, uint8_t mark) except -1:
        self.marks[cell] = mark
        return self.seeds.push(cell)

    cdef int flood_fill(self) except -1:
        """Row by row, which reads memory in order. The queue keeps the ways back short."""
        cdef Py_ssize_t seed
        cdef bint above, below
        while self.seeds.head < self.seeds.tail:
            seed = self.seeds.pop()
            above = self.look_across(seed - self.width, BACK_SOUTH, False)
            below = self.look_across(seed + self.width, BACK_NORTH, False)
            self.spread(seed, -1, BACK_EAST, above, below)
            self.spread(seed, 1, BACK_WEST, above, below)
        return 0

    cdef inline int spread(self, Py_ssize_t cell, int step, uint8_t mark, bint above, bint below) except -1:
        while self.marks[cell + step] == UNREACHED:
            cell += step
            self.marks[cell] = mark
            above = self.look_across(cell - self.width, BACK_SOUTH, above)
            below = self.look_across(cell + self.width, BACK_NORTH, below)
        return 0

    cdef inline bint look_across(self, Py_ssize_t cell, uint8_t mark, bint in_sown_run) except -1:
        """Sow the first cell of each run of floor in a neighbouring row. Returns whether this is floor."""
        cdef bint is_floor = self.marks[cell] == UNREACHED
        if is_floor and not in_sown_run:
            self.sow(cell, mark)
        return is_floor

    cdef int climb(self, Relief relief, Py_ssize_t cell, double feet, int x, int y) except -1:
        """Go on, never turning back, from a cell that lies at x, y from where the walker stood at `feet`."""
        if y <= 0:
            self.enter(relief, cell, cell - self.width, feet, x, y - 1)
        if x <= 0:
            self.enter(relief, cell, cell - 1, feet, x - 1, y)
        if x >= 0:
            self.enter(relief, cell, cell + 1, feet, x + 1, y)
        if y >= 0:
            self.enter(relief, cell, cell + self.width, feet, x, y + 1)
        return 0

    cdef inline int enter(self, Relief relief, Py_ssize_t cell, Py_ssize_t target, double feet, int x, int y) except -1:
        """Sow a cell that a step, a jump or a drop leads to, and fly on over one that is lower."""
        cdef int across = max(x, -x, 1) - 1, down = max(y, -y, 1) - 1, gap = across * across + down * down
        if self.marks[target] < UNREACHED or gap >= relief.rises.shape[0]:
            return 0
        if relief.floor_of(target) - feet <= relief.rises[gap] and relief.has_room(cell, target):
            if self.marks[target] == UNREACHED:
                self.sow(target, ORIGIN)
            if relief.floor_of(target) < feet:
                self.climb(relief, target, feet, x, y)
        return 0

    def absorb(self, Fill other not None):
        """Count as reached all that another fill of the same grid reached."""
        cdef Py_ssize_t cell
        if &other.cells[0] != &self.cells[0] or other.cells.shape[0] != self.cells.shape[0]:
            raise ValueError("the fill is of another grid")
        for cell in range(self.marks.shape[0]):
            if other.marks[cell] > UNREACHED:
                self.marks[cell] = ORIGIN

    def find(self, bytes glyphs not None, bint reached, Py_ssize_t limit):
        """The first cells that hold one of `glyphs`, among those that the fill reached or those that it did not."""
        cdef uint8_t[256] wanted
        tabulate(wanted, glyphs, True, False)
        cdef Py_ssize_t cell
        cdef list found = []
        for cell in range(self.cells.shape[0]):
            if wanted[self.cells[cell]] and (self.marks[cell] > UNREACHED) == reached:
                found.append(cell)
                if len(found) >= limit:
                    break
        return found

    def beside_unreached(self, bytes glyphs not None):
        """Those of `glyphs` that stand somewhere next to floor that the fill did not reach."""
        cdef uint8_t[256] wanted, found
        cdef Py_ssize_t cell
        tabulate(wanted, glyphs, True, False)
        memset(found, False, 256)
        for cell in range(self.cells.shape[0]):
            if wanted[self.cells[cell]] and self.touches(cell, UNREACHED):
                found[self.cells[cell]] = True
        return bytes([code for code in glyphs if found[code]])

    cdef inline bint touches(self, Py_ssize_t cell, uint8_t mark) noexcept:
        return (
            self.marks[cell - 1] == mark
            or self.marks[cell + 1] == mark
            or self.marks[cell - self.width] == mark
            or self.marks[cell + self.width] == mark
        )

    cdef inline bint leaks(self, Py_ssize_t cell, bint reached) noexcept:
        cdef uint8_t mark = self.marks[cell]
        return mark >= UNREACHED and self.touches(cell, OUTSIDE) and (mark > UNREACHED) == reached

    def find_leaks(self, Py_ssize_t limit):
        """Floor beside void, as two lists: reached and unreached. A run of such cells counts once."""
        cdef Py_ssize_t cell, above
        cdef bint reached
        cdef list inside = [], outside = [], found
        for cell in range(self.cells.shape[0]):
            reached = self.marks[cell] > UNREACHED
            above = cell - self.width
            if self.leaks(cell, reached) and not (
                self.leaks(cell - 1, reached)
                or self.leaks(above - 1, reached)
                or self.leaks(above, reached)
                or self.leaks(above + 1, reached)
            ):
                found = inside if reached else outside
                if len(found) < limit:
                    found.append(cell)
        return inside, outside

    def way_back(self, size_t cell, Py_ssize_t limit):
        """Up to `limit` cells of a walk from `cell` to the origin."""
        cdef Py_ssize_t[4] steps = [-1, 1, -self.width, self.width]
        way = np.empty(min(limit, self.marks.shape[0]), np.int32)
        cdef int32_t[::1] cells = way
        cdef Py_ssize_t length = 0
        while length < cells.shape[0] and cell < <size_t>self.marks.shape[0] and self.marks[cell] > UNREACHED:
            cells[length] = cell
            length += 1
            if self.marks[cell] == ORIGIN:
                break
            cell += steps[self.marks[cell] - BACK_WEST]
        return way[:length]
