from libc.stdint cimport uint8_t

cpdef enum:
    BLANK = 32  # the code of a void cell

# The role of a cell in `find_nearest_floors`. A BARRIER is a wall or void. Only the search itself uses QUEUED.
cdef enum:
    BARRIER, NEEDS_FLOOR, HAS_FLOOR, HAS_SUNKEN_FLOOR, QUEUED

cdef const uint8_t[::1] flattened(grid)
cdef void tabulate(uint8_t *table, bytes glyphs, uint8_t member, uint8_t other) noexcept
cdef bint find_nearest_floors(
    const uint8_t *cells, Py_ssize_t stride, Py_ssize_t count, const uint8_t *role_of_code, uint8_t *floors
) noexcept nogil


cdef inline uint8_t role_of_floor(double z) noexcept nogil:
    return HAS_SUNKEN_FLOOR if z < 0 else HAS_FLOOR
