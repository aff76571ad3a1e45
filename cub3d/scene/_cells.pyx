"""Loops over all the cells of a grid: counting glyphs, finding each thing's floor, and numbering areas.

A grid holds one byte a cell inside a border of blanks, so that every cell of the map has four neighbours.
A cell is named by its index in the flattened grid, and a set of glyphs by the bytes of their codes.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

import numpy as np

# The role of a cell in `find_nearest_floors`. A BARRIER is a wall or void. Only the search itself uses QUEUED.
cdef enum:
    BARRIER, NEEDS_FLOOR, HAS_FLOOR, HAS_SUNKEN_FLOOR, QUEUED


cdef const uint8_t[::1] flattened(grid):
    """Return the cells as one row, after checking the border that keeps every loop over them in bounds."""
    cdef const uint8_t[:, ::1] rows = grid
    cdef Py_ssize_t at, height = rows.shape[0], width = rows.shape[1]
    cdef bint is_valid = height and width and not (height * width) >> 31
    for at in range(width if is_valid else 0):
        is_valid &= rows[0, at] == BLANK and rows[height - 1, at] == BLANK
    for at in range(height if is_valid else 0):
        is_valid &= rows[at, 0] == BLANK and rows[at, width - 1] == BLANK
    if not is_valid:
        raise ValueError("the grid needs a border of blanks, and under 2**31 cells")
    return grid.reshape(-1)


cdef void tabulate(uint8_t *table, bytes glyphs, uint8_t member, uint8_t other) noexcept:
    """Fill a table of 256 codes with `member` for `glyphs` and `other` for the rest. A blank is never a member."""
    cdef uint8_t code
    memset(table, other, 256)
    for code in glyphs:
        table[code] = member
    table[<int>BLANK] = other


def count_glyphs(const uint8_t[::1] cells not None):
    """Return the number of cells that hold each code in use."""
    # With four tallies, the processor need not finish one addition before the next in a run of one glyph.
    tallies = np.zeros((4, 256), np.intp)
    cdef Py_ssize_t[:, ::1] counts = tallies
    cdef Py_ssize_t cell
    for cell in range(cells.shape[0]):
        counts[cell & 3, cells[cell]] += 1
    return {code: count for code, count in enumerate(tallies.sum(axis=0).tolist()) if count}


cdef inline bint has_floor(uint8_t role) noexcept nogil:
    return role == HAS_FLOOR or role == HAS_SUNKEN_FLOOR


cdef inline Py_ssize_t best_neighbour(
    const uint8_t *roles, const uint8_t *floors, const Py_ssize_t *steps, Py_ssize_t cell
) noexcept nogil:
    """Return the neighbour whose floor this cell should take, or 0 if no neighbour has a floor yet.

    The floor that most neighbours have wins. In a tie, a sunken floor loses, and then the order of `steps` decides.
    """
    cdef Py_ssize_t neighbour, best = 0
    cdef int side, other, score, best_score = 0
    for side in range(4):
        neighbour = cell + steps[side]
        if not has_floor(roles[neighbour]):
            continue
        score = roles[neighbour] == HAS_FLOOR
        for other in range(side, 4):
            score += 2 * (has_floor(roles[cell + steps[other]]) and floors[cell + steps[other]] == floors[neighbour])
        if score > best_score:
            best, best_score = neighbour, score
    return best


cdef bint find_nearest_floors(
    const uint8_t *cells, Py_ssize_t stride, Py_ssize_t count, const uint8_t *role_of_code, uint8_t *floors
) noexcept nogil:
    """Write to `floors`, for each cell, the code of the floor that is fewest steps away, going round walls.

    This is a breadth-first search from all floor cells at once, one ring at a time. A cell that no floor reaches
    gets the code of `0`. Return False if memory runs out.
    """
    cdef Py_ssize_t[4] steps = [-stride, -1, 1, stride]  # north, west, east, south
    cdef Py_ssize_t cell, i, side, start = 0, end = 0, queued = 0, waiting = 0
    cdef uint8_t *roles = <uint8_t *>malloc(count)
    for cell in range(count if roles else 0):
        roles[cell] = role_of_code[cells[cell]]
        floors[cell] = cells[cell] if has_floor(roles[cell]) else <uint8_t>c"0"
        waiting += roles[cell] == NEEDS_FLOOR
    cdef int32_t *queue = <int32_t *>malloc((waiting + 1) * sizeof(int32_t))
    cdef bint has_memory = roles != NULL and queue != NULL
    for cell in range(count if has_memory else 0):
        if roles[cell] == NEEDS_FLOOR and best_neighbour(roles, floors, steps, cell):
            roles[cell], queue[queued] = QUEUED, cell
            queued += 1
    while end < queued:
        start, end = end, queued
        # The whole ring chooses before any of it counts as having a floor, so the order within it does not matter.
        for i in range(start, end):
            floors[queue[i]] = floors[best_neighbour(roles, floors, steps, queue[i])]
        for i in range(start, end):
            roles[queue[i]] = HAS_SUNKEN_FLOOR if role_of_code[floors[queue[i]]] == HAS_SUNKEN_FLOOR else HAS_FLOOR
            for side in range(4):
                cell = queue[i] + steps[side]
                if roles[cell] == NEEDS_FLOOR:
                    roles[cell], queue[queued] = QUEUED, cell
                    queued += 1
    free(roles)
    free(queue)
    return has_memory


def inherit_areas(grid, dict floor_heights not None, bytes walls not None, bytes heirs not None):
    """Return a copy of the grid in which each of `heirs` has the code of its nearest floor.

    `floor_heights` gives the height of each kind of floor, by its code.
    """
    cdef const uint8_t[::1] cells = flattened(grid)
    areas = np.empty(grid.shape, np.uint8)
    cdef uint8_t[::1] codes = areas.reshape(-1)
    cdef uint8_t[256] roles, inherits
    cdef uint8_t code
    cdef Py_ssize_t cell
    tabulate(inherits, heirs, True, False)
    tabulate(roles, walls, BARRIER, NEEDS_FLOOR)
    for code, z in floor_heights.items():
        roles[code] = HAS_SUNKEN_FLOOR if z < 0 else HAS_FLOOR
    roles[<int>BLANK] = BARRIER
    if not find_nearest_floors(&cells[0], grid.shape[1], cells.shape[0], roles, &codes[0]):
        raise MemoryError
    for cell in range(cells.shape[0]):
        codes[cell] = codes[cell] if inherits[cells[cell]] else cells[cell]
    return areas


def number_cells(const uint8_t[::1] codes not None, bytes stand_ins not None, z_steps, top_steps, int limit):
    """Give a number to each different combination of a code and the steps of the two layers of heights.

    A code counts as the one that `stand_ins` has at its index. Either layer may be None. Return each cell's
    number, and the first cell of each number. Stop early once there are over `limit` numbers.
    """
    cdef const uint8_t[::1] z = z_steps, top = top_steps
    cdef bint has_z = z_steps is not None, has_top = top_steps is not None
    cdef Py_ssize_t cell, key, count = codes.shape[0]
    if len(stand_ins) != 256 or limit >= 65535 or has_z and z.shape[0] != count or has_top and top.shape[0] != count:
        raise ValueError("the table, the limit or a layer has the wrong size")
    cdef const uint8_t *stand_in = stand_ins
    cdef uint16_t[::1] known = np.zeros(256 << 6 * (has_z + has_top), np.uint16)  # 1 more than each key's number
    numbers = np.zeros(count, np.uint16)
    cdef uint16_t[::1] out = numbers
    cdef list first_cells = []
    for cell in range(count):
        key = z[cell] & 63 if has_z else 0
        key = key << 6 | top[cell] & 63 if has_top else key
        key = key << 8 | stand_in[codes[cell]]
        if not known[key]:
            first_cells.append(cell)
            if len(first_cells) > limit:
                break
            known[key] = len(first_cells)
        out[cell] = known[key] - 1
    return numbers, first_cells
