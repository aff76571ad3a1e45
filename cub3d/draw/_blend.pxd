"""Arithmetic on RGBA pixels, written so that compilers vectorise it.

Light, fog and alpha blending all come down to one formula, which is applied to each channel:

    result = (channel * scale + 255) // 256 + term

`scale` is a fraction in 255ths. Adding 255 before the division makes the scales 0 and 255 exact, and dividing
by 256 instead of 255 needs only a shift. `term` is what the fog, or an image laid on top, contributes. It comes
from `blend_term`, so it is never more than the scaling took away, and no channel can overflow.

A pixel is a `uint32_t` with one byte for each channel. A wide pixel is a `uint64_t` with 16 bits for each
channel. That leaves room for a product, so one multiplication scales all four channels.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from *:
    # This is C's `restrict`. It promises that a function reaches these pixels through no other pointer, without which
    # a compiler cannot vectorise a loop that writes them.
    ctypedef uint32_t *OwnPixels "uint32_t *__restrict"

cdef union Pixel:
    uint8_t channels[4]  # red, green, blue and alpha; red and blue swap places in a blue-first frame
    uint32_t packed  # the same four bytes as one number

cdef union WidePixel:
    uint16_t channels[4]  # in the same order as a Pixel's
    uint64_t packed  # the same four channels as one number


cdef inline uint32_t alpha_bits() noexcept nogil:
    """Return the mask of a pixel's alpha channel, whatever the processor's byte order."""
    cdef Pixel pixel
    pixel.packed = 0
    pixel.channels[3] = 255
    return pixel.packed


cdef inline uint32_t scale_pixel(uint32_t pixel, uint32_t scale) noexcept nogil:
    """Multiply all four channels by `scale` 255ths. Each of the two products handles every other channel."""
    cdef uint32_t even = 0x00FF00FFU
    return ((pixel & even) * scale + even) >> 8 & even | ((pixel >> 8 & even) * scale + even) & ~even


cdef inline uint32_t blend_term(uint32_t colour, uint32_t scale) noexcept nogil:
    """Return `colour * (255 - scale) / 255`, which is its part in a blend with a pixel scaled by `scale`."""
    return colour - scale_pixel(colour, scale)


cdef inline uint64_t widen(uint32_t pixel) noexcept nogil:
    """Convert a pixel to a wide pixel."""
    cdef uint64_t halves = (pixel | <uint64_t>pixel << 16) & 0x0000FFFF0000FFFFULL
    return (halves | halves << 8) & 0x00FF00FF00FF00FFULL


cdef inline uint32_t narrow(uint64_t wide) noexcept nogil:
    """Convert a wide pixel, whose channels must be at most 255, to a pixel."""
    cdef uint64_t halves = (wide | wide >> 8) & 0x0000FFFF0000FFFFULL
    return <uint32_t>(halves | halves >> 16)


cdef inline uint64_t divide_by_256(uint64_t wide) noexcept nogil:
    """Divide each channel of a wide pixel by 256, rounding down."""
    return wide >> 8 & 0x00FF00FF00FF00FFULL


cdef inline uint64_t shade_addend(uint32_t term) noexcept nogil:
    """Return `term * 256 + 255` for each channel, so that `shade` rounds and adds the term in one addition."""
    return widen(term) << 8 | 0x00FF00FF00FF00FFULL


cdef inline uint32_t in_each_channel(uint32_t value) noexcept nogil:
    """Return a pixel whose four channels all hold `value`."""
    return value * 0x01010101U


cdef inline void shade(
    OwnPixels pixels, const uint32_t *scales, const uint64_t *addends, Py_ssize_t count
) noexcept nogil:
    """Apply the formula at the top of this file to `count` pixels, in place.

    Each pixel has its own entry in `scales`, with a scale for each channel, and its own entry in `addends`, which
    comes from `shade_addend`.
    """
    cdef uint8_t *channel = <uint8_t *>pixels
    cdef const uint8_t *scale = <const uint8_t *>scales
    cdef const uint16_t *addend = <const uint16_t *>addends
    cdef Py_ssize_t i
    for i in range(4 * count):
        channel[i] = <uint16_t>(channel[i] * scale[i] + addend[i]) >> 8


cdef inline uint32_t choose(bint condition, uint32_t if_true, uint32_t if_false) noexcept nogil:
    """Return `if_true if condition else if_false` without a branch. `condition` must be 0 or 1."""
    cdef uint32_t mask = -<uint32_t>condition
    return if_true & mask | if_false & ~mask
