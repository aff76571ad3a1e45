"""A scene's images, packed for drawing.

Each image is kept at falling sizes, its levels, so that far surfaces do not shimmer. A wall has a level for
each pair of width and height, because one seen at a slant shrinks only sideways.

A wall is centred on the horizon, so the rows above and below it are the same number of texels from its
middle. Wall levels are folded on that middle, and one read gives the texels of both rows. The floor and
the ceiling mirror each other in the same way, and are paired too.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from cub3d.sim._dda cimport JAMB

cdef enum:
    BAND = 8  # a wall level is cut into upright bands this wide, which is one cache line

cdef union Pair:
    uint32_t texels[2]  # above the horizon, and below
    uint64_t both

cdef struct Level:
    uint32_t offset  # of its first texel, in frame 0
    int32_t width, height

cdef struct Image:
    const Level *levels  # of a wall: `widths` levels for each of `heights`; of any other: `widths` in all
    int widths, heights, frames
    uint32_t frame_size

cdef union Bits:
    float real
    int32_t whole


@cython.final
cdef class Atlas:
    cdef const Pair *pairs  # the first holds the plain ceiling and floor colours
    cdef const uint32_t *texels  # of the sprites; a row begins with the start and the end of its opaque part
    cdef int fraction_bits  # of a wall's fixed-point texel row
    cdef Image faces[<int>JAMB + 1][4]  # by glyph and side
    cdef Image sprites[256]  # by glyph
    cdef Image flats, overhead  # the second is a sky, or a ceiling that cannot be paired with the floor
    cdef uint8_t labels[<int>JAMB + 1]
    cdef uint8_t floor_label, ceiling_label
    cdef bint has_sky, has_fog, has_own_overhead
    cdef bint is_plain  # whether `flats` is one pair of colours, with no fog
    cdef readonly bint is_light  # whether a frame costs little more than filling it
    cdef uint32_t fog_colour, zenith  # the second is the sky above its image's top edge
    cdef double fog_rate  # in 255ths a cell
    cdef list memory


cdef inline int level_for(float texels_a_pixel, int levels) noexcept nogil:
    """The level whose texels are nearest in size to a pixel: the logarithm, rounded, from the exponent."""
    cdef Bits bits
    bits.real = texels_a_pixel * <float>1.4142135
    return min(max((bits.whole >> 23) - 127, 0), levels - 1)


cdef inline uint32_t band_rows(uint32_t height) noexcept nogil:
    """An odd number, here and in `flat_stride`, keeps neighbours off the same cache sets."""
    return (height + 1) // 2 | 1


cdef inline uint32_t flat_stride(uint32_t width) noexcept nogil:
    return ((width + BAND - 1) // BAND | 1) * BAND if width > BAND else width


cdef inline uint32_t column_offset(const Level *level, uint32_t column) noexcept nogil:
    return level.offset + column // BAND * BAND * band_rows(level.height) + column % BAND


cdef inline uint32_t frame_offset(const Image *image, size_t frame) noexcept nogil:
    return frame % image.frames * image.frame_size if image.frames > 1 else 0


cdef inline uint32_t clarity_at(Atlas atlas, double depth) noexcept nogil:
    """How much of a surface shows through the fog, in 255ths."""
    return 255 - <uint32_t>min(depth * atlas.fog_rate + 0.5, 255.0)
