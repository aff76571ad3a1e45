"""Draw episodes into the arrays of an observation."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from cub3d._core cimport Strip
from cub3d.envs._episode cimport Episode

# Converts the renderer's RGBA pixels to the layout of an observation.
ctypedef void (*Convert)(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil


@cython.final
cdef class ObservationBuffers:
    cdef dict arrays  # by the observation's keys
    cdef uint8_t *images
    # Each of these is NULL if it was not asked for.
    cdef float *depths
    cdef uint8_t *labels
    cdef uint8_t *top_views
    cdef float *goals


@cython.final
cdef class Camera:
    cdef object options
    cdef tuple image_shape, plane_shape, top_view_shape
    cdef bint has_depth, has_labels, has_top_view, has_goal
    cdef int width, height
    cdef Py_ssize_t pixel_count, image_size, top_view_size
    cdef float max_depth
    cdef Convert convert_image, convert_top_view
    cdef Strip strip
    cdef uint32_t *rgba

    # New arrays, whose shapes start with `leading_shape`.
    cdef ObservationBuffers new_buffers(self, tuple leading_shape)
    # Draw into a row of buffers that a camera with the same options made. If those ask for the goal, the episode's
    # route must be up to date. Returns False if memory ran out.
    cdef bint draw(self, const Episode *episode, ObservationBuffers buffers, Py_ssize_t row) noexcept nogil


# The address of a new, contiguous array, which the caller keeps alive.
cdef void *address_of(array) except NULL
