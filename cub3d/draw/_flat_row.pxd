"""The structs that `_flats.pyx` and `_flat_shading.pxd` share. The top of `_flats.pyx` explains their terms."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from cub3d.draw._textures cimport TexelPair
from cub3d.draw._view cimport BLOCK, MAX_SEGMENT

cdef enum:
    COLUMN_BITS = 40  # the bits of fraction in a fixed-point column, enough to find each subcell's first pixel exactly
    SAMPLE_CAPACITY = MAX_SEGMENT + 5 * BLOCK  # a segment's samples, and room for loops to run past their end

# The line that one row of pixels traces across a floor or a ceiling.
cdef struct FlatRow:
    const TexelPair *pairs  # the mip that the row reads
    uint32_t width, height  # the size of that mip, in texels
    uint32_t stride  # the number of pairs from one of its rows to the next
    uint32_t u, v  # the texture coordinates at the strip's first column, in 2**32nds of a cell
    uint32_t du, dv  # how much they change from one column to the next
    int texel_shift  # `u >> texel_shift` is a texel's column if the mip is square and a power of two; otherwise 0

    # These are for sampling by subcell.
    int subcell_shift  # `u >> subcell_shift` is a subcell's column; 0 if the row is sampled by pixel
    double columns_per_u, columns_per_v  # 1 / |du| and 1 / |dv|, as fixed-point numbers of columns
    double columns_per_sum  # the same for 1 / (|du| + |dv|)

    # These are for light and fog.
    bint is_shaded  # whether the row takes light or fog
    bint is_lit  # whether it takes light
    uint32_t visibility  # how much of it shows through the fog, in 255ths
    uint64_t fog_add  # what the fog adds, from `shade_addend`
    uint64_t x, y, dx, dy  # like u, v, du and dv, but with the whole cells included, for finding the light
    int knot_bits  # light is looked up once in every 2**knot_bits samples

# The points at which one segment of a row is sampled. They are evenly spaced.
cdef struct FlatSamples:
    int start, width  # the segment's first column, and its number of columns
    Py_ssize_t count  # the number of points
    uint32_t u, v, du, dv  # the texture coordinates of the first, and the step to the next
    int64_t column, spacing  # the same as fixed-point columns within the segment
