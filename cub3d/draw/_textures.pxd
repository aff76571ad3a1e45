"""The layout of textures in memory, and the functions that read it.

Every texture is a mipmap: a chain of copies of an image, called mips, each half the size of the one before. A
far surface reads a small mip, and so it does not shimmer. There are three layouts.

Walls
    A wall seen at a slant shrinks sideways only, so it has a mip for each combination of width and height.
    When the eye is half a cell high, two rows of pixels at equal distances above and below the horizon show
    texels at equal distances above and below the wall's middle. Those two texels are stored together as a
    `TexelPair`, so that one read serves both rows. A mip is cut into vertical stripes that are STRIPE columns
    wide. A stripe holds its rows of pairs one after another, from the wall's middle outward. So pair k of a
    column is at `column_offset(mip, column) + k * STRIPE`.

Flats (floors, ceilings and skies)
    The ceiling mirrors the floor in the same way, so a pair holds a texel of the ceiling and then one of the
    floor. An image that has no partner fills both halves. Pair (x, y) is at `y * flat_stride(width) + x`.

Sprites
    A mip starts with an `OpaqueBox`. Each row then holds the first column that is opaque, the column after the
    last that is opaque, and its texels. A transparent texel is 0.
"""

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

cdef enum:
    STRIPE_BITS = 3
    STRIPE = 1 << STRIPE_BITS  # eight pairs fill one cache line
    # A loop that finds the indices of one block gathers the texels of the block this many before it. The processor
    # can then do both at once, as neither waits for the other.
    GATHER_LAG = 2

cdef union TexelPair:
    uint32_t texels[2]  # the texel that shows above the horizon, then the one that shows below it
    uint64_t both  # the two as one number, for reading them together

cdef struct Mip:
    uint32_t offset  # where the mip starts within an animation frame: in pairs, or in 32-bit words for a sprite
    int32_t width, height  # in texels

# The smallest rectangle of a sprite's mip that holds all its opaque texels.
cdef struct OpaqueBox:
    uint32_t left, right, top, bottom  # `right` and `bottom` lie just outside it

cdef struct Texture:
    const void *memory  # the animation frames, one after another; each holds all the mips
    const Mip *mips  # largest first; a wall's mip for two levels is `mips[height_level * widths + width_level]`
    int widths  # the number of mip levels; for a wall, the number of levels of width
    int heights  # for a wall, the number of levels of height; otherwise 1
    int frames  # the number of animation frames
    uint32_t frame_size  # the size of one animation frame, in the same unit as `Mip.offset`

# A float and its IEEE 754 bits. Positive floats are ordered as their bits are, and compilers vectorise
# comparisons of integers more readily than those of floats.
cdef union FloatBits:
    float as_float
    int32_t as_int


@cython.final
cdef class TextureOwner:
    cdef Texture texture
    cdef object memory, mip_table  # the arrays that `texture` points into
    cdef readonly size_t address, size  # where `memory` starts, and its length in bytes


cdef inline int exponent_of(float value) noexcept nogil:
    """Return floor(log2(value)) for a positive value."""
    cdef FloatBits bits
    bits.as_float = value
    return (bits.as_int >> 23) - 127


cdef inline float clamp_float(float value, float low, float high) noexcept nogil:
    """Clamp to a range that is not negative, by the bits of the floats."""
    cdef FloatBits bits, least, most
    bits.as_float, least.as_float, most.as_float = value, low, high
    bits.as_int = min(max(bits.as_int, least.as_int), most.as_int)
    return bits.as_float


cdef inline int mip_level(float texels_per_pixel, int levels) noexcept nogil:
    """Return the level whose texels are nearest in size to a pixel, which is round(log2(texels_per_pixel)).

    Multiplying by the square root of 2 adds a half to the logarithm, which turns its floor into rounding.
    """
    return min(max(exponent_of(texels_per_pixel * <float>1.4142135), 0), levels - 1)


cdef inline uint32_t stripe_rows(uint32_t height) noexcept nogil:
    """Return the number of rows of pairs in each stripe of a wall's mip.

    It is padded to an odd number. With a power of two, the same row of every stripe would compete for one set
    of the processor's cache.
    """
    return (height + 1) // 2 | 1


cdef inline uint32_t flat_stride(uint32_t width) noexcept nogil:
    """Return the number of pairs in a row of a flat's mip. Wide rows are padded to an odd number of cache lines."""
    return ((width + STRIPE - 1) // STRIPE | 1) * STRIPE if width > STRIPE else width


cdef inline uint32_t column_offset(const Mip *mip, uint32_t column) noexcept nogil:
    """Return where a column's middle pair lies within a wall's mip."""
    return column // STRIPE * STRIPE * stripe_rows(mip.height) + column % STRIPE


cdef inline size_t mip_offset(const Texture *texture, const Mip *mip, size_t frame) noexcept nogil:
    """Return where a mip starts in `texture.memory`. The animation loops, so `frame` may be any number."""
    return mip.offset + (frame % texture.frames * texture.frame_size if texture.frames > 1 else 0)


cdef inline const TexelPair *mip_pairs(const Texture *texture, const Mip *mip, size_t frame) noexcept nogil:
    """Return the first pair of a wall's or a flat's mip."""
    return <const TexelPair *>texture.memory + mip_offset(texture, mip, frame)


cdef inline void gather_pairs(
    const TexelPair *pairs, const uint32_t *index, Py_ssize_t count, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Set `upper[i]` and `lower[i]` to the two texels of `pairs[index[i]]`. `count` must be a multiple of 16.

    Reading 16 pairs before writing any lets the compiler separate their halves with vector instructions.
    """
    cdef uint64_t[16] found
    cdef TexelPair probe
    cdef Py_ssize_t i, j
    probe.texels[0], probe.texels[1] = 0, 32
    cdef int upper_shift = <uint32_t>probe.both  # 0 on a little-endian processor, and 32 on a big-endian one
    for i in range(0, count, 16):
        for j in range(16):
            found[j] = pairs[index[i + j]].both
        for j in range(16):
            upper[i + j] = <uint32_t>(found[j] >> upper_shift)
        for j in range(16):
            lower[i + j] = <uint32_t>(found[j] >> 32 - upper_shift)


cdef inline void gather(const uint32_t *texels, const uint32_t *index, Py_ssize_t count, uint32_t *line) noexcept nogil:
    """Set `line[i]` to `texels[index[i]]`. `count` must be a multiple of 8."""
    cdef uint32_t[8] found
    cdef Py_ssize_t i, j
    for i in range(0, count, 8):
        for j in range(8):
            found[j] = texels[index[i + j]]
        for j in range(8):
            line[i + j] = found[j]
