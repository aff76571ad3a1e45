from libc.stdint cimport uint8_t

cpdef enum:
    BLANK = 32  # the code of a void cell

cdef const uint8_t[::1] flattened(grid)
cdef void tabulate(uint8_t *table, bytes glyphs, uint8_t member, uint8_t other) noexcept
