"""Blending of RGBA pixels, written so that compilers vectorise it.

To shade a pixel is to keep a share of each channel, in 255ths, and add a veil. Shares of 0 and 255 are exact,
and no channel can overflow.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

cdef union Pixel:
    uint8_t channels[4]
    uint32_t packed

# A pixel's channels 16 bits apart, so that one product scales them all.
cdef union Spread:
    uint16_t channels[4]
    uint64_t packed


cdef inline uint32_t alpha_bits() noexcept nogil:
    cdef Pixel pixel
    pixel.packed = 0
    pixel.channels[3] = 255
    return pixel.packed


cdef inline uint32_t scale_pixel(uint32_t pixel, uint32_t light_scale) noexcept nogil:
    """One pixel, by one share, two channels at a time."""
    cdef uint32_t even = 0x00FF00FFU
    return ((pixel & even) * light_scale + even) >> 8 & even | ((pixel >> 8 & even) * light_scale + even) & ~even


cdef inline uint32_t blend_term(uint32_t colour, uint32_t light_scale) noexcept nogil:
    """What a colour adds to a pixel that keeps this share of its own."""
    return colour - scale_pixel(colour, light_scale)


cdef inline uint64_t spread(uint32_t pixel) noexcept nogil:
    cdef uint64_t halves = (pixel | <uint64_t>pixel << 16) & 0x0000FFFF0000FFFFULL
    return (halves | halves << 8) & 0x00FF00FF00FF00FFULL


cdef inline uint32_t gathered(uint64_t channels) noexcept nogil:
    """The reverse of `spread`."""
    cdef uint64_t halves = (channels | channels >> 8) & 0x0000FFFF0000FFFFULL
    return <uint32_t>(halves | halves >> 16)


cdef inline uint64_t over_256(uint64_t channels) noexcept nogil:
    return channels >> 8 & 0x00FF00FF00FF00FFULL


cdef inline uint64_t shade_addend(uint32_t added) noexcept nogil:
    """A veil as `shade` takes it: for each channel, its 256ths, and 255 to round up."""
    return spread(added) << 8 | 0x00FF00FF00FF00FFULL


cdef inline uint32_t in_each_channel(uint32_t light_scale) noexcept nogil:
    return light_scale * 0x01010101U


cdef inline void shade(uint32_t *line, const uint32_t *light_scales, const uint64_t *fog_adds, Py_ssize_t count) noexcept nogil:
    """A run of pixels, byte by byte. `keeps` holds a share in each channel, and `veils` are `widened`."""
    cdef uint8_t *channel = <uint8_t *>line
    cdef const uint8_t *light_scale = <const uint8_t *>light_scales
    cdef const uint16_t *add = <const uint16_t *>fog_adds
    cdef Py_ssize_t i
    for i in range(4 * count):
        channel[i] = <uint16_t>(channel[i] * light_scale[i] + add[i]) >> 8


cdef inline uint32_t choose(bint condition, uint32_t if_true, uint32_t if_false) noexcept nogil:
    """A conditional with no branch."""
    cdef uint32_t mask = -<uint32_t>condition
    return if_true & mask | if_false & ~mask
