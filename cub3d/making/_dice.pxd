"""SplitMix64, so that neighbouring seeds give unrelated levels. Any 64 bits are a seed."""

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t next_bits(uint64_t *dice) noexcept nogil:
    dice[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = (dice[0] ^ dice[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline int throw_dice(uint64_t *dice, uint32_t sides) noexcept nogil:
    """From 0 to just under `sides`."""
    return (next_bits(dice) >> 32) * sides >> 32
