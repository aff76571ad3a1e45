"""Run the parser's `flood_fill` on a grid, and answer questions about what it reached.

Grids, cells and sets of glyphs are as `_cells.pyx` describes them.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from cub3d._parse cimport BACK_WEST, BLOCKED, ORIGIN, UNREACHED, VOID, find_leaks, flood_fill, touches
from cub3d.scene._cells cimport BLANK, flattened, tabulate

import numpy as np


@cython.final
cdef class FloodFill:
    """The cells that can be walked to from `origins` over the glyphs in `passable`, whatever their heights."""

    cdef const uint8_t[::1] cells
    cdef uint8_t[::1] marks
    cdef Py_ssize_t width

    def __cinit__(self, grid, bytes passable not None, origins):
        cdef const uint8_t[::1] cells = flattened(grid)
        cdef uint8_t[::1] marks = np.empty(cells.shape[0], np.uint8)
        cdef uint8_t[256] mark_of_code
        cdef Py_ssize_t cell
        self.cells, self.marks, self.width = cells, marks, grid.shape[1]
        tabulate(mark_of_code, passable, UNREACHED, BLOCKED)
        mark_of_code[<int>BLANK] = VOID
        for cell in range(cells.shape[0]):
            marks[cell] = mark_of_code[cells[cell]]
        starts = []
        for cell in origins:
            if not (0 <= cell < marks.shape[0] and marks[cell] == UNREACHED):
                raise ValueError("the fill must start on floor")
            starts.append(cell)
        flood_fill(&marks[0], self.width, starts)

    def reached(self):
        """Return whether the fill got to each cell, as one flat array."""
        return np.asarray(self.marks) > <int>UNREACHED

    def find_leaks(self, Py_ssize_t limit):
        """Return two lists of floor cells with void beside them: those unreached, and those reached."""
        return find_leaks(&self.marks[0], self.width, self.marks.shape[0], limit)

    def find(self, bytes glyphs not None, bint reached, Py_ssize_t limit):
        """Return the first `limit` cells that hold one of `glyphs` and that the fill did, or did not, reach."""
        cdef uint8_t[256] wanted
        tabulate(wanted, glyphs, True, False)
        cdef Py_ssize_t cell
        cdef list found = []
        for cell in range(self.cells.shape[0] if glyphs else 0):
            if wanted[self.cells[cell]] and (self.marks[cell] > UNREACHED) == reached:
                found.append(cell)
                if len(found) >= limit:
                    break
        return found

    def beside_unreached(self, bytes glyphs not None):
        """Return those of `glyphs` that stand somewhere next to floor that the fill did not reach."""
        cdef uint8_t[256] wanted, found
        cdef Py_ssize_t cell
        tabulate(wanted, glyphs, True, False)
        memset(found, False, 256)
        for cell in range(self.cells.shape[0]):
            if wanted[self.cells[cell]] and touches(&self.marks[0], self.width, cell, UNREACHED):
                found[self.cells[cell]] = True
        return bytes([code for code in glyphs if found[code]])

    def path_back(self, size_t cell, Py_ssize_t limit):
        """Return the first `limit` cells of a path from `cell` to the origin. It is empty for an unreached cell."""
        cdef Py_ssize_t[4] steps = [-1, 1, -self.width, self.width]  # in the order of the marks, from BACK_WEST
        path = np.empty(min(limit, self.marks.shape[0]), np.int32)
        cdef int32_t[::1] cells = path
        cdef Py_ssize_t length = 0
        while length < cells.shape[0] and cell < <size_t>self.marks.shape[0] and self.marks[cell] > UNREACHED:
            cells[length] = cell
            length += 1
            if self.marks[cell] == ORIGIN:
                break
            cell += steps[self.marks[cell] - BACK_WEST]
        return path[:length]
