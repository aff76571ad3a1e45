from libc.stdint cimport int64_t, uint32_t, uint64_t

from cub3d.draw._images cimport Pair
from cub3d.draw._view cimport View

# A floor or a ceiling along one row. Places are fractions of a cell in 32 bits, which wrap as cells do.
cdef struct Sweep:
    const Pair *pairs
    uint32_t width, height, stride
    uint32_t u, v, du, dv  # at the strip's first column, and for each column
    int shift  # from a place to its texel, where the image is square and a power of two; or else 0
    int grain  # from a place to the part of a cell that is shaded as one, where these are stretched; or else 0
    double stretch  # the most pixels that such a part spans
    double unit_u, unit_v  # the fixed-point columns that one step of a place spans
    double x, y, dx, dy  # as u, v, du and dv, in cells on the map
    uint32_t clarity
    uint64_t veil
    bint is_shaded, is_lit
    int knot_bits  # light is looked up once in 2 to the power of this many samples

cdef void start_sweep(const View *view, int surface, uint32_t rise, Sweep *sweep) noexcept nogil
# Draws the columns from `start` to just before `end` into the view's lines, and spoils up to two blocks more.
# `upper` takes the first texel of each pair and `lower` the second; either may be NULL.
cdef void draw_flat(
    const View *view, const Sweep *sweep, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil
