"""Lay out a built-in task's level as a grid of glyphs. The same size and seed give the same level everywhere."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef enum:
    MAX_SIZE = 255
    LAMP_KINDS = 3

# The glyphs that layouts and rules use. `tasks/generated.py` declares their tiles.
cdef enum Glyph:
    FLOOR = 48  # 0
    WALL = 49  # 1
    SPAWN = 78  # N
    EXIT = 88  # X
    RED_KEY = 75  # K
    RED_DOOR = 68  # D
    HEALTH_KIT = 42  # *
    RUSHER = 85  # U
    SHOOTER = 86  # V

cdef struct Grid:
    uint8_t *cells  # row by row
    int width, height
    int x, y  # the player's cell
    double offset_x, offset_y, angle  # the player's place within that cell, and heading
    uint64_t rng  # the state of the random number generator


cdef class Layout:
    cdef readonly int size

    # `grid.cells` must have room for size x size cells, and `grid.rng` must be seeded.
    cdef void lay_out(self, Grid *grid) noexcept nogil
    # Add to an empty room whatever makes this layout different from the others.
    cdef void furnish(self, Grid *grid) noexcept nogil


# Replace each plain wall by one of `count` glyphs. Most walls get the same one, which is the first or the second.
cdef void assign_wall_textures(Grid *grid, const uint8_t *glyphs, int count) noexcept nogil
# Stand lamps of LAMP_KINDS glyphs on some plain floor, and return a random ambient light as a pixel.
cdef uint32_t place_lamps(Grid *grid, const uint8_t *glyphs) noexcept nogil
