"""Blending of RGBA pixels, written so that compilers vectorise it.

To blend a colour in is to keep a share of each channel, in 255ths, and add what `veil` gives. Shares of 0
and 255 are exact, alpha stays 255, and no channel can overflow.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t


cdef inline uint32_t dim(uint32_t pixel, uint32_t keep) noexcept nogil:
    """One pixel, two channels at a time."""
    cdef uint32_t even = 0x00FF00FFU
    return ((pixel & even) * keep + even) >> 8 & even | ((pixel >> 8 & even) * keep + even) & ~even


cdef inline uint32_t veil(uint32_t colour, uint32_t keep) noexcept nogil:
    return colour - dim(colour, keep)


cdef inline uint32_t in_each_channel(uint32_t keep) noexcept nogil:
    return keep * 0x01010101U


cdef inline void blend(uint32_t *line, const uint32_t *keeps, const uint32_t *veils, Py_ssize_t count) noexcept nogil:
    """A run of pixels, byte by byte. `keeps` holds a share in each channel."""
    cdef uint8_t *channel = <uint8_t *>line
    cdef const uint8_t *keep = <const uint8_t *>keeps
    cdef const uint8_t *add = <const uint8_t *>veils
    cdef Py_ssize_t i
    for i in range(4 * count):
        channel[i] = <uint8_t>(<uint16_t>(channel[i] * keep[i] + 255) >> 8) + add[i]


cdef inline uint32_t choose(bint condition, uint32_t if_true, uint32_t if_false) noexcept nogil:
    """A conditional with no branch."""
    cdef uint32_t mask = -<uint32_t>condition
    return if_true & mask | if_false & ~mask
