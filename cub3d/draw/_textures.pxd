"""An image, packed for drawing.

Each is kept at falling sizes, its mips, so that far surfaces do not shimmer. A wall has a mip for each pair
of width and height, because one seen at a slant shrinks only sideways.

From an eye half a cell high, the rows above and below the horizon are the same number of texels from a wall's
middle. So a wall's mips are folded on that middle, and one read gives the texels of both rows. The floor and
the ceiling mirror each other in the same way, and are paired too.
"""

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

cdef enum:
    BAND_BITS = 3
    BAND = 1 << BAND_BITS  # a wall's mip is cut into upright bands this wide, which is one cache line

cdef union TexelPair:
    uint32_t texels[2]  # above the horizon, and below
    uint64_t both

cdef struct Mip:
    uint32_t offset  # of its first pair or texel, in frame 0
    int32_t width, height

# The texels of a sprite's mip that hold all that is opaque.
cdef struct OpaqueBox:
    uint32_t left, right, top, bottom

cdef struct Texture:
    const void *memory  # pairs; or a sprite's Box and rows, each after the start and the end of its opaque part
    const Mip *mips  # of a wall: `widths` mips for each of `heights`; of any other: `widths` in all
    int widths, heights, frames
    uint32_t frame_size

cdef union FloatBits:
    float as_float
    int32_t as_int


@cython.final
cdef class TextureOwner:
    cdef Texture image
    cdef object memory, table
    cdef readonly size_t address, size


cdef inline int exponent_of(float value) noexcept nogil:
    cdef FloatBits bits
    bits.as_float = value
    return (bits.as_int >> 23) - 127


cdef inline int mip_level(float texels_a_pixel, int mips) noexcept nogil:
    """The mip whose texels are nearest in size to a pixel: the logarithm, rounded."""
    return min(max(exponent_of(texels_a_pixel * <float>1.4142135), 0), mips - 1)


cdef inline uint32_t band_rows(uint32_t height) noexcept nogil:
    """An odd number, here and in `flat_stride`, keeps neighbours off the same cache sets."""
    return (height + 1) // 2 | 1


cdef inline uint32_t flat_stride(uint32_t width) noexcept nogil:
    return ((width + BAND - 1) // BAND | 1) * BAND if width > BAND else width


cdef inline uint32_t column_offset(const Mip *mip, uint32_t column) noexcept nogil:
    return column // BAND * BAND * band_rows(mip.height) + column % BAND


cdef inline size_t mip_offset(const Texture *image, const Mip *mip, size_t frame) noexcept nogil:
    return mip.offset + (frame % image.frames * image.frame_size if image.frames > 1 else 0)


cdef inline const TexelPair *mip_pairs(const Texture *image, const Mip *mip, size_t frame) noexcept nogil:
    return <const TexelPair *>image.memory + mip_offset(image, mip, frame)


cdef inline void gather_pairs(
    const TexelPair *pairs, const uint32_t *index, Py_ssize_t count, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """`count` is a multiple of 16. Loading that many before any store lets the compiler part them as vectors."""
    cdef uint64_t[16] found
    cdef TexelPair probe
    cdef Py_ssize_t i, j
    probe.texels[0], probe.texels[1] = 0, 32
    cdef int first = <uint32_t>probe.both  # the shift to a pair's first texel, which depends on the order of bytes
    for i in range(0, count, 16):
        for j in range(16):
            found[j] = pairs[index[i + j]].both
        for j in range(16):
            upper[i + j] = <uint32_t>(found[j] >> first)
        for j in range(16):
            lower[i + j] = <uint32_t>(found[j] >> 32 - first)


cdef inline void gather(const uint32_t *texels, const uint32_t *index, Py_ssize_t count, uint32_t *line) noexcept nogil:
    """`count` is a multiple of 8."""
    cdef uint32_t[8] found
    cdef Py_ssize_t i, j
    for i in range(0, count, 8):
        for j in range(8):
            found[j] = texels[index[i + j]]
        for j in range(8):
            line[i + j] = found[j]
