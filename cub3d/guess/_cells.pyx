"""The work of guessing that grows with the grid. Cells lie inside a border of void, as in `_parse`."""

from libc.stdint cimport int32_t, uint8_t

import numpy as np

cdef enum:
    VOID = 32
    FLOOR = 48
    WALL = 49
    OUTSIDE = 0


def take_census(const uint8_t[:, ::1] cells not None, Py_ssize_t sample_size):
    """For each code but 0 and 1: its number of cells, how many of them touch void, its first cells, and
    which codes lie beside those of its cells that touch void or are void."""
    arrays = np.zeros(256, np.intp), np.zeros(256, np.intp), np.zeros((256, sample_size), np.intp)
    table = np.zeros((256, 256), np.uint8)
    cdef Py_ssize_t[::1] counts = arrays[0], at_void = arrays[1]
    cdef Py_ssize_t[:, ::1] samples = arrays[2]
    cdef uint8_t[:, ::1] beside = table
    cdef Py_ssize_t x, y, width = cells.shape[1]
    cdef uint8_t code, west, east, north, south
    for y in range(1, cells.shape[0] - 1):
        for x in range(1, width - 1):
            code = cells[y, x]
            if code | 1 == WALL:
                continue
            if counts[code] < sample_size:
                samples[code, counts[code]] = y * width + x
            counts[code] += 1
            west, east, north, south = cells[y, x - 1], cells[y, x + 1], cells[y - 1, x], cells[y + 1, x]
            if (code == VOID) | (west == VOID) | (east == VOID) | (north == VOID) | (south == VOID):
                at_void[code] += 1
                beside[code, west] = beside[code, east] = beside[code, north] = beside[code, south] = True
    return *arrays, table.view(bool)


def fill_enclosed(uint8_t[::1] cells not None, Py_ssize_t width):
    """Make floor of the void that has no way out to the border. Returns the first such cell, or -1."""
    cdef Py_ssize_t size = cells.shape[0], waiting = 1, first = -1, cell, near
    if width < 1 or size == 0 or size >> 31 or cells[0] != VOID:
        raise ValueError("the grid needs a border of void, and under 2**31 cells")
    cdef int32_t[::1] stack = np.empty(size, np.int32)
    stack[0], cells[0] = 0, OUTSIDE
    while waiting:
        waiting -= 1
        cell = stack[waiting]
        for near in (cell - width, cell + width, cell - 1, cell + 1):
            if 0 <= near < size and cells[near] == VOID:
                stack[waiting], cells[near] = near, OUTSIDE
                waiting += 1
    while first + 1 < size and cells[first + 1] != VOID:
        first += 1
    for cell in range(size):
        cells[cell] = VOID if cells[cell] == OUTSIDE else FLOOR if cells[cell] == VOID else cells[cell]
    return first + 1 if first + 1 < size else -1
