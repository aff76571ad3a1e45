"""Carve a maze into a caller's cells. It allocates nothing, and a seed gives the same maze everywhere."""

from libc.stdint cimport uint8_t, uint64_t

cdef enum:
    CELLS_FOR_A_ROOM = 150  # the usual densities
    CELLS_FOR_A_LOOP = 80

# Fills `height` rows of `width` cells, which start `stride` bytes apart, with the glyphs 1 and 0. Both sides
# must be 3 or more. The edge is wall, all floor is connected, and every inner cell with an odd x and an odd y
# is floor. With no rooms, no loops and odd sides, there is one way between any two cells.
cdef void carve_maze(
    uint8_t *cells, int width, int height, Py_ssize_t stride, uint64_t seed, int rooms, int loops
) noexcept nogil
