from libc.stdint cimport uint8_t

cdef void to_rgb(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil
cdef void to_planes(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil
cdef void to_grey(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil
cdef void cap_depth(float *depth, float farthest, Py_ssize_t count) noexcept nogil
