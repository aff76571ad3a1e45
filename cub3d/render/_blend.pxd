"""Mixing of packed RGBA pixels, written so that compilers vectorise it."""

from libc.stdint cimport uint32_t


cdef inline uint32_t mix(uint32_t under, uint32_t over, uint32_t weight) noexcept nogil:
    """`weight` 256ths of `over`, on two channels at a time."""
    cdef uint32_t even = 0x00FF00FFU, low = under & even, high = under >> 8 & even
    low = (low << 8) + ((over & even) - low) * weight
    high = (high << 8) + ((over >> 8 & even) - high) * weight
    return low >> 8 & even | high & ~even


cdef inline uint32_t choose(bint condition, uint32_t if_true, uint32_t if_false) noexcept nogil:
    """A conditional with no branch."""
    cdef uint32_t mask = -<uint32_t>condition
    return if_true & mask | if_false & ~mask
