"""The runs of columns that show one surface in the current row. Few change from one row to the next."""

from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memset

from cub3d.draw._images cimport exponent_of
from cub3d.draw._view cimport MAX_BLOCKS, WALL

cdef struct Runs:
    uint16_t *surfaces  # by column, from -1 to one past the last
    uint16_t *starts  # the first column of each run, and then the count of columns
    Py_ssize_t count, columns
    uint32_t edges[MAX_BLOCKS]  # a bit for each column whose surface may not be that of the one before


cdef inline void start_runs(Runs *runs, uint16_t *surfaces, uint16_t *starts, Py_ssize_t columns) noexcept nogil:
    """Every column starts as wall. Each array has room for two more than the columns."""
    runs.surfaces, runs.starts, runs.count, runs.columns = surfaces + 1, starts, 1, columns
    starts[0], starts[1] = 0, columns
    memset(surfaces, WALL, (columns + 2) * sizeof(uint16_t))
    memset(runs.edges, 0, (columns // 32 + 1) * sizeof(uint32_t))


cdef inline void set_surface(Runs *runs, size_t x, int surface) noexcept nogil:
    """Call `list_runs` after the last of these."""
    runs.surfaces[x] = surface
    runs.edges[x // 32] |= 3U << x % 32


cdef inline void list_runs(Runs *runs) noexcept nogil:
    cdef const uint16_t *surfaces = runs.surfaces
    cdef uint16_t *starts = runs.starts
    cdef Py_ssize_t word, x, count = 1, columns = runs.columns
    cdef uint32_t bits, bit, true_edges, carried = 0
    cdef bint is_edge
    for word in range((columns + 31) // 32):
        bits, true_edges = runs.edges[word] | carried, 0
        carried = bits >> 31  # as the next column's bit did not fit in this word
        if not bits:
            continue
        while bits:
            bit = bits & -bits
            bits, x = bits ^ bit, 32 * word + exponent_of(bit)
            is_edge, starts[count] = (surfaces[x] != surfaces[x - 1]) & (0 < x) & (x < columns), x
            count, true_edges = count + is_edge, true_edges | bit * is_edge
        runs.edges[word] = true_edges
    starts[count], runs.count = columns, count
