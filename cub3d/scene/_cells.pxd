from libc.stdint cimport uint8_t

cpdef enum:
    BLANK = 32  # the code of a void cell

# A glyph's part in handing on areas.
cdef enum:
    BARRIER, NEEDS_FLOOR, HAS_FLOOR, NEXT

cdef const uint8_t[::1] flattened(grid)
cdef void tabulate(uint8_t *table, bytes glyphs, uint8_t member, uint8_t other) noexcept
cdef bint find_nearest_floors(
    const uint8_t *cells, Py_ssize_t stride, Py_ssize_t count, const uint8_t *parts, uint8_t *nearest
) noexcept nogil
