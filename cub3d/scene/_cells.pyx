"""What the cells of a grid are to their neighbours: doorways, and whose heights a cell has.

A grid holds one byte a cell inside a border of blanks, so that every cell of the map has four neighbours.
A cell is named by its index in the flattened grid, and a set of glyphs by the bytes of their codes.
"""

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

import numpy as np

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
        if stage[cell + steps[way]] == HAS_FLOOR:
            return cell + steps[way]
    return 0


cdef bint find_nearest_floors(
    const uint8_t *cells, Py_ssize_t stride, Py_ssize_t count, const uint8_t *parts, uint8_t *nearest
) noexcept nogil:
    """Give each cell the code of the floor that is fewest steps away, round walls, or else that of `0`.

    By code, `parts` has HAS_FLOOR for floor, BARRIER for walls and blanks, and NEEDS_FLOOR for all else.
    False where memory runs out.
    """
    cdef Py_ssize_t[4] steps = [-stride, -1, 1, stride]  # in the order that breaks ties
    cdef Py_ssize_t cell, i, way, start = 0, end = 0, queued = 0, waiting = 0
    cdef uint8_t *stage = <uint8_t *>malloc(count)
    for cell in range(count if stage else 0):
        stage[cell] = parts[cells[cell]]
        nearest[cell] = cells[cell] if stage[cell] == HAS_FLOOR else <uint8_t>c"0"
        waiting += stage[cell] == NEEDS_FLOOR
    cdef int32_t *queue = <int32_t *>malloc((waiting + 1) * sizeof(int32_t))
    cdef bint has_room = stage != NULL and queue != NULL
    for cell in range(count if has_room else 0):
        if stage[cell] == NEEDS_FLOOR and settled_neighbour(stage, steps, cell):
            stage[cell], queue[queued] = NEXT, cell
            queued += 1
    while end < queued:
        start, end = end, queued
        for i in range(start, end):
            nearest[queue[i]] = nearest[settled_neighbour(stage, steps, queue[i])]
        for i in range(start, end):
            stage[queue[i]] = HAS_FLOOR
            for way in range(4):
                cell = queue[i] + steps[way]
                if stage[cell] == NEEDS_FLOOR:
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
    tabulate(parts, floors, HAS_FLOOR, NEEDS_FLOOR)
    for code in walls + b" ":
        parts[code] = BARRIER
    if not find_nearest_floors(&cells[0], grid.shape[1], cells.shape[0], parts, &codes[0]):
        raise MemoryError
    for cell in range(cells.shape[0]):
        codes[cell] = codes[cell] if borrows[cells[cell]] else cells[cell]
    return areas
