"""Track the runs of the current row. A run is a stretch of neighbouring columns that show the same surface.

Only a few columns change their surface from one row to the next. So instead of comparing every column with its
neighbour in every row, a bit set records where runs begin, and each change updates two of its bits.
"""

from libc.stdint cimport int32_t, uint16_t, uint64_t
from libc.string cimport memset

from cub3d.draw._textures cimport exponent_of
from cub3d.draw._view cimport BLOCK, MAX_BLOCKS, WALL

cdef struct Runs:
    int32_t *surfaces  # the surface that each column shows; the entries at -1 and at `column_count` exist too
    uint16_t *starts  # the first column of each run, followed by `column_count`
    Py_ssize_t count  # the number of runs
    Py_ssize_t column_count  # the width of the strip
    uint64_t edges[(MAX_BLOCKS * BLOCK >> 6) + 1]  # bit x is set if columns x - 1 and x show different surfaces


cdef inline void start_runs(Runs *runs, int32_t *surfaces, uint16_t *starts, Py_ssize_t column_count) noexcept nogil:
    """Start with a single run of wall. Each of the two arrays must have room for `column_count + 2` entries."""
    runs.surfaces, runs.starts, runs.count, runs.column_count = surfaces + 1, starts, 1, column_count
    starts[0], starts[1] = 0, column_count
    memset(surfaces, WALL, (column_count + 2) * sizeof(int32_t))
    memset(runs.edges, 0, (column_count // 64 + 1) * sizeof(uint64_t))


cdef inline void set_surface(Runs *runs, size_t x, int32_t surface) noexcept nogil:
    """Change the surface of column `x`. Call `list_runs` after the last change in a row."""
    cdef int32_t *here = runs.surfaces + x
    cdef uint64_t starts_run = (here - 1)[0] != surface, ends_run = here[1] != surface
    cdef uint64_t *edges = &runs.edges[x // 64]
    here[0] = surface
    edges[0] = edges[0] & ~(3ULL << x % 64) | (starts_run | ends_run << 1) << x % 64
    if x % 64 == 63:
        edges[1] = edges[1] & ~1ULL | ends_run


cdef inline void list_runs(Runs *runs) noexcept nogil:
    """Rebuild `starts` and `count` from the bits that are set in `edges`."""
    cdef uint16_t *starts = runs.starts
    cdef Py_ssize_t word, x, count = 1, column_count = runs.column_count
    cdef uint64_t bits
    for word in range((column_count + 63) // 64):
        bits = runs.edges[word]
        while bits:
            x = 64 * word + exponent_of(bits & -bits)  # the lowest bit that is set
            starts[count], bits = x, bits & bits - 1
            count += 0 < x < column_count
    starts[count], runs.count = column_count, count
