"""SplitMix64, so that neighbouring seeds give unrelated levels. Any 64 bits are a seed."""

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t next_bits(uint64_t *rng) noexcept nogil:
    rng[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = (rng[0] ^ rng[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline int random_below(uint64_t *rng, uint32_t sides) noexcept nogil:
    """From 0 to just under `sides`."""
    return (next_bits(rng) >> 32) * sides >> 32
