"""Build a Terrain from a scene's grid."""

cimport cython

import numpy as np

from cub3d._parse import VOID as VOID_GLYPH, count_glyphs


@cython.final
cdef class Terrain:
    def __cinit__(self, grid, dict kinds not None):
        """`kinds` gives the Kind of each glyph code in `grid`; any other code is void."""
        if grid.ndim != 2 or not 0 < grid.size < 1 << 28:
            raise ValueError("a grid has two axes and 1 to 2**28 cells")
        self.height, self.width = grid.shape
        self.stride = self.width + 2
        cells = np.pad(np.ascontiguousarray(grid), 1, constant_values=VOID_GLYPH).reshape(-1)
        self.cells = cells
        cdef uint8_t glyph
        for glyph, kind in kinds.items():
            self.kinds[glyph] = KindCode[kind.name]
        self.kinds[<uint8_t>VOID_GLYPH] = VOID
        for glyph, count in count_glyphs(cells).items():
            self.census[self.kinds[glyph]] += count
        self.clearance = np.zeros(len(cells), np.uint8)
        self.measure_clearance()
        self.list_fixtures()

    cdef Py_ssize_t count(self, int first, int last) noexcept nogil:
        """How many cells hold a kind from `first` to `last`."""
        cdef Py_ssize_t total = 0
        cdef int kind
        for kind in range(first, last + 1):
            total += self.census[kind]
        return total

    cdef void measure_clearance(self) noexcept:
        """Two sweeps, each of which carries distances down or up and along the rows."""
        cdef uint8_t[::1] clearance = self.clearance
        cdef Py_ssize_t cell, stride = self.stride, first = stride + 1, last = clearance.shape[0] - stride - 2
        cdef int nearest = 0, row
        for cell in range(first, last + 1):
            row = min(clearance[cell - stride - 1], clearance[cell - stride], clearance[cell - stride + 1], 254)
            nearest = min(nearest, row) + 1 if self.kinds[self.cells[cell]] > SECRET else 0
            clearance[cell] = nearest
        nearest = 0
        for cell in range(last, first - 1, -1):
            row = min(clearance[cell + stride - 1], clearance[cell + stride], clearance[cell + stride + 1])
            nearest = min(nearest + 1, min(row + 1, clearance[cell]))
            clearance[cell] = nearest

    cdef list_fixtures(self):
        cdef Py_ssize_t cell, count = 0, enemies = 0
        cdef int x, y, kind
        self.row_fixtures = np.zeros(self.height + 1, np.int32)
        self.fixture_x = np.zeros(self.count(DOOR, BLUE_KEY), np.int32)
        self.slides = np.zeros(self.count(DOOR, BLUE_KEY), np.uint8)
        self.enemy_cells = np.zeros(self.count(RUSHER, HEAVY), np.int32)
        for y in range(self.height):
            for x in range(self.width):
                cell = (y + 1) * self.stride + x + 1
                kind = self.kinds[self.cells[cell]]
                if is_door(kind):
                    self.slides[count] = self.choose_slide(cell)
                if is_door(kind) or is_sprite(kind):
                    self.fixture_x[count] = x
                    count += 1
                elif is_enemy(kind):
                    self.enemy_cells[enemies] = cell
                    enemies += 1
            self.row_fixtures[y + 1] = count

    cdef int firmness(self, Py_ssize_t cell) noexcept:
        cdef int kind = self.kinds[self.cells[cell]]
        return 3 if kind == WALL else 2 if kind == VOID else is_door(kind)

    cdef Slide choose_slide(self, Py_ssize_t cell) noexcept:
        """Span the firmer pair of neighbours and slide toward the firmer one, so that twin doors part."""
        cdef int west = self.firmness(cell - 1), east = self.firmness(cell + 1)
        cdef int north = self.firmness(cell - self.stride), south = self.firmness(cell + self.stride)
        if 2 * min(west, east) + max(west, east) >= 2 * min(north, south) + max(north, south):
            return SLIDE_WEST if west >= east else SLIDE_EAST
        return SLIDE_NORTH if north >= south else SLIDE_SOUTH
