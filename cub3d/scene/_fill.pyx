"""The flood fill: where a walker gets to, where that leaks into the void, and the way back.

Grids, cells and sets of glyphs are as in `_cells`.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from cub3d.scene._cells cimport BLANK, flattened, tabulate

import numpy as np

# What the flood fill leaves in a cell. In one that it reaches, that is the way back to where it began.
cdef enum:
    OUTSIDE, BLOCKED, UNREACHED, BACK_WEST, BACK_EAST, BACK_NORTH, BACK_SOUTH, ORIGIN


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
cdef class FloodFill:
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

    def absorb(self, FloodFill other not None):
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
