"""Decide whether a cell stands in a doorway. The default reading and `--guess` both ask here.

A cell is set in a wall if it belongs to a short straight run of its own glyph, with a jamb at each end. It is
in a doorway if, besides, the cells before and behind it are passable:

    0 0 0 0
    1 D D 1     both cells of D are in a doorway
    0 0 0 0
"""

cimport cython
from libc.stdint cimport uint8_t

from cub3d.scene._cells import BLANK


@cython.final
cdef class DoorwayFinder:
    """Cells are named by their index in the flattened grid. `jambs` and `passable` hold the codes of glyphs."""

    cdef const uint8_t[::1] cells
    cdef Py_ssize_t width, widest
    cdef uint8_t outside  # the code of what lies beyond the grid
    cdef bint[256] is_jamb, is_passable

    def __cinit__(self, grid, bytes jambs not None, bytes passable not None, uint8_t widest):
        self.cells, self.width, self.widest = grid.reshape(-1), grid.shape[1], widest
        self.outside = BLANK
        for code in range(256):
            self.is_jamb[code], self.is_passable[code] = code in jambs, code in passable

    cdef inline uint8_t at(self, Py_ssize_t cell) noexcept:
        return self.cells[cell] if 0 <= cell < self.cells.shape[0] else self.outside

    cdef inline bint is_between_jambs(self, Py_ssize_t cell, Py_ssize_t step) noexcept:
        cdef Py_ssize_t before = cell - step, after = cell + step, length = 1
        while length < self.widest and self.at(before) == self.at(cell):
            before -= step
            length += 1
        while length < self.widest and self.at(after) == self.at(cell):
            after += step
            length += 1
        return self.is_jamb[self.at(before)] and self.is_jamb[self.at(after)] and not (
            self.at(before) == self.at(cell) or self.at(after) == self.at(cell)
        )

    cdef inline bint can_pass(self, Py_ssize_t cell, Py_ssize_t step) noexcept:
        return self.is_passable[self.at(cell - step)] and self.is_passable[self.at(cell + step)]

    cdef inline bint is_doorway_along(self, Py_ssize_t cell, Py_ssize_t along, Py_ssize_t through) noexcept:
        # A cell with its own glyph both before and behind it is part of a corridor that is paved with it.
        cdef bint is_paving = self.at(cell - through) == self.at(cell) == self.at(cell + through)
        return self.can_pass(cell, through) and not is_paving and self.is_between_jambs(cell, along)

    cpdef bint is_in_doorway(self, int cell):
        return self.is_doorway_along(cell, 1, self.width) or self.is_doorway_along(cell, self.width, 1)

    def is_in_dead_end(self, int cell):
        """Whether the cell is set in a wall that cannot be passed there, as a niche or a false door is."""
        return not self.is_in_doorway(cell) and (
            (self.is_between_jambs(cell, 1) and not self.can_pass(cell, self.width))
            or (self.is_between_jambs(cell, self.width) and not self.can_pass(cell, 1))
        )

    def only_in_doorways(self, bytes glyphs not None):
        """Return those of `glyphs` that have no cell outside a doorway."""
        cdef bint[256] is_candidate
        cdef Py_ssize_t cell, left = len(set(glyphs))
        for code in range(256):
            is_candidate[code] = code in glyphs
        for cell in range(self.cells.shape[0]):
            if is_candidate[self.cells[cell]] and not self.is_in_doorway(cell):
                is_candidate[self.cells[cell]] = False
                left -= 1
                if not left:
                    break
        return bytes([code for code in glyphs if is_candidate[code]])
