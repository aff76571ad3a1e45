cimport cython
from libc.stdint cimport uint8_t, uint32_t

from cub3d._core cimport Strip
from cub3d.envs._episode cimport Episode, Setup

ctypedef void (*Convert)(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil


@cython.final
cdef class Film:
    cdef readonly object observation
    cdef uint8_t *images
    cdef float *depths  # or NULL
    cdef uint8_t *labels  # or NULL
    cdef Py_ssize_t count
    cdef object lens


@cython.final
cdef class Camera:
    cdef object lens
    cdef tuple image_shape, plane_shape
    cdef bint has_depth, has_labels
    cdef Py_ssize_t pixels, channels
    cdef float farthest
    cdef Convert convert
    cdef Strip strip
    cdef uint32_t *rgba

    cdef Film new_film(self, Py_ssize_t count, bint stacked)
    # Onto a place in a film of the same lens. Returns False where memory ran out.
    cdef bint shoot(self, const Episode *episode, const Setup *setup, Film film, Py_ssize_t place) noexcept nogil


# Of a new, contiguous array that the caller keeps alive.
cdef void *address_of(array) except NULL
