"""The runs of columns that show one surface in the current row. Few change from one row to the next."""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from cub3d.draw._textures cimport exponent_of
from cub3d.draw._view cimport BLOCK, MAX_BLOCKS, WALL

cdef struct Runs:
    uint16_t *surfaces  # by column, from -1 to one past the last
    uint16_t *starts  # the first column of each run, and then the count of columns
    Py_ssize_t count, columns
    uint64_t edges[(MAX_BLOCKS * BLOCK >> 6) + 1]  # a bit for each column whose surface is not that of the one before


cdef inline void start_runs(Runs *runs, uint16_t *surfaces, uint16_t *starts, Py_ssize_t columns) noexcept nogil:
    """Every column starts as wall. Each array has room for two more than the columns."""
    runs.surfaces, runs.starts, runs.count, runs.columns = surfaces + 1, starts, 1, columns
    starts[0], starts[1] = 0, columns
    memset(surfaces, WALL, (columns + 2) * sizeof(uint16_t))
    memset(runs.edges, 0, (columns // 64 + 1) * sizeof(uint64_t))


cdef inline void set_surface(Runs *runs, size_t x, uint16_t surface) noexcept nogil:
    """Call `list_runs` after the last of these."""
    cdef uint16_t *three = runs.surfaces + x - 1
    cdef uint16_t before = three[0], old = three[1], after = three[2]
    three[1] = surface
    runs.edges[x // 64] ^= <uint64_t>((before == old) != (before == surface)) << x % 64
    runs.edges[(x + 1) // 64] ^= <uint64_t>((after == old) != (after == surface)) << (x + 1) % 64


cdef inline void list_runs(Runs *runs) noexcept nogil:
    cdef uint16_t *starts = runs.starts
    cdef Py_ssize_t word, x, count = 1, columns = runs.columns
    cdef uint64_t bits
    for word in range((columns + 63) // 64):
        bits = runs.edges[word]
        while bits:
            x = 64 * word + exponent_of(bits & -bits)
            starts[count], bits = x, bits & bits - 1
            count += 0 < x < columns
    starts[count], runs.count = columns, count
