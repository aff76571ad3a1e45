"""The structs that `_flats.pyx` and `_flat_shading.pxd` share. The top of `_flats.pyx` explains their terms."""

from libc.stdint cimport int32_t, uint32_t, uint64_t

from cub3d.draw._textures cimport TexelPair
from cub3d.draw._view cimport BLOCK, MAX_SEGMENT

cdef enum:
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
    double subcells_per_pixel  # along the axis on which the row moves faster
    double columns_per_u, columns_per_v  # 1 / |du| and 1 / |dv|, as fixed-point numbers of columns

    # These are for light and fog.
    bint is_shaded  # whether the row takes light or fog
    bint is_lit  # whether it takes light
    uint32_t visibility  # how much of it shows through the fog, in 255ths
    uint64_t fog_add  # what the fog adds, from `shade_addend`
    uint64_t x, y, dx, dy  # like u, v, du and dv, but with the whole cells included, for finding the light
    int knot_bits  # light is looked up once in every 2**knot_bits samples

# The samples that are taken from one segment of a row.
cdef struct FlatSamples:
    uint32_t[SAMPLE_CAPACITY] index  # when sampling by pixel, where in the mip each sample is read
    uint32_t[SAMPLE_CAPACITY] upper, lower  # when sampling by subcell, the colours of the ceiling and the floor
    int32_t[SAMPLE_CAPACITY] column  # when sampling by subcell, each sample's first column within the segment
    Py_ssize_t count  # the number of samples
