"""The steps of guessing whose work grows with the grid. The cells lie inside a border of blanks."""

from libc.stdint cimport int32_t, uint8_t

import numpy as np

cdef enum:
    BLANK = 32
    FLOOR = 48
    WALL = 49
    OUTSIDE = 0


def count_cells(const uint8_t[:, ::1] cells not None, Py_ssize_t sample_size):
    """Return four arrays, each indexed by the code of a glyph. The glyphs 0 and 1 are not counted.

    They hold the number of its cells; how many of those touch a blank; its first `sample_size` cells; and,
    for each other code, whether that lies beside one of its cells that is a blank or touches one.
    """
    arrays = np.zeros(256, np.intp), np.zeros(256, np.intp), np.zeros((256, sample_size), np.intp)
    table = np.zeros((256, 256), np.uint8)
    cdef Py_ssize_t[::1] counts = arrays[0], at_blank = arrays[1]
    cdef Py_ssize_t[:, ::1] samples = arrays[2]
    cdef uint8_t[:, ::1] beside = table
    cdef Py_ssize_t x, y, width = cells.shape[1]
    cdef uint8_t code, west, east, north, south
    for y in range(1, cells.shape[0] - 1):
        for x in range(1, width - 1):
            code = cells[y, x]
            if code | 1 == WALL:  # 0 or 1, in one comparison
                continue
            if counts[code] < sample_size:
                samples[code, counts[code]] = y * width + x
            counts[code] += 1
            west, east, north, south = cells[y, x - 1], cells[y, x + 1], cells[y - 1, x], cells[y + 1, x]
            if (code == BLANK) | (west == BLANK) | (east == BLANK) | (north == BLANK) | (south == BLANK):
                at_blank[code] += 1
                beside[code, west] = beside[code, east] = beside[code, north] = beside[code, south] = True
    return *arrays, table.view(bool)


def fill_enclosed(uint8_t[::1] cells not None, Py_ssize_t width, bint even_in_walls):
    """Turn the blanks that have no path to the border into floor. Return the first of them, or -1.

    If they touch nothing but the glyph 1, they are only the hollows of thick walls, and are left as they are
    unless `even_in_walls` is true.
    """
    cdef Py_ssize_t size = cells.shape[0], waiting = 1, first = -1, cell, near
    cdef bint is_floor = even_in_walls
    if width < 1 or size == 0 or size >> 31 or cells[0] != BLANK:
        raise ValueError("the grid needs a border of blanks, and under 2**31 cells")
    cdef int32_t[::1] stack = np.empty(size, np.int32)
    stack[0], cells[0] = 0, OUTSIDE
    while waiting:  # a flood fill from the corner marks the blanks outside the map
        waiting -= 1
        cell = stack[waiting]
        for near in (cell - width, cell + width, cell - 1, cell + 1):
            if 0 <= near < size and cells[near] == BLANK:
                stack[waiting], cells[near] = near, OUTSIDE
                waiting += 1
    for cell in range(size):
        if cells[cell] == BLANK:
            first = cell if first < 0 else first
            for near in (cell - width, cell + width, cell - 1, cell + 1):
                is_floor |= 0 <= near < size and cells[near] != BLANK and cells[near] != WALL
    for cell in range(size):
        cells[cell] = BLANK if cells[cell] == OUTSIDE else FLOOR if is_floor and cells[cell] == BLANK else cells[cell]
    return first if is_floor else -1
