"""What sampling and shading a row of a floor or a ceiling share."""

from libc.stdint cimport int32_t, uint32_t, uint64_t

from cub3d.draw._textures cimport TexelPair
from cub3d.draw._view cimport BLOCK, MAX_SEGMENT

cdef enum:
    ROOM = MAX_SEGMENT + 5 * BLOCK  # for the samples of a piece, and what is written past their end

# A floor or a ceiling along one row. Places are fractions of a cell in 32 bits, which wrap as cells do.
cdef struct Sweep:
    const TexelPair *pairs
    uint32_t width, height, stride
    uint32_t u, v, du, dv  # at the strip's first column, and for each column
    int shift  # from a place to its texel, where the image is square and a power of two; or else 0
    int grain  # from a place to the part of a cell that is shaded as one, where these are stretched; or else 0
    double density  # such parts a pixel, along the axis that has more
    double unit_u, unit_v  # the fixed-point columns that one step of a place spans
    uint64_t x, y, dx, dy  # as u, v, du and dv, with the whole cells
    uint32_t clarity
    uint64_t fog_add
    bint is_shaded, is_lit
    int knot_bits  # light is looked up once in 2 to the power of this many samples

cdef struct Samples:
    uint32_t[ROOM] index, upper, lower
    int32_t[ROOM] column  # in the piece, of samples that are stretched
    Py_ssize_t count
