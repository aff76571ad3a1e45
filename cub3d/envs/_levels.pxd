"""Lay out a task's level as a grid of glyphs. The same task, size and rng give the same level everywhere."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

cpdef enum Goal:
    ROOM, MAZE, KEY_DOOR, MEMORY, GATHER, DEFEND, SCENE

# The tiles that `styles.py` declares.
cpdef enum Glyph:
    FLOOR = 48  # 0
    WALL = 49  # 1
    SPAWN = 78  # N
    EXIT = 88  # X
    BLUE_EXIT = 89  # Y
    RED_KEY = 75  # K
    BLUE_KEY = 76  # L
    RED_DOOR = 68  # D
    RED_WALL = 80  # P
    BLUE_WALL = 81  # Q
    KIT = 42  # *
    RUSHER = 85  # U
    SHOOTER = 86  # V
    WARM_LAMP = 71  # G
    COLD_LAMP = 72  # H
    WHITE_LAMP = 73  # I

cdef struct Level:
    uint8_t *cells  # room for size x size
    int width, height
    int x, y  # the player's cell
    double angle
    uint64_t rng

# `size` is in the task's range; see `tasks.py`.
cdef void lay_out(Level *level, Goal goal, int size) noexcept nogil
# Gives the plain walls the glyphs of one family, most of them one of its first two.
cdef void assign_wall_textures(Level *level, const uint8_t *family, int count) noexcept nogil
# Returns the ambient light, as a pixel.
cdef uint32_t place_lamps(Level *level) noexcept nogil
