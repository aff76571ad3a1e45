"""Draw an episode as an observation."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

from cub3d._core cimport CameraPose, cast_view, draw_colour, draw_depth, draw_labels, player_camera
from cub3d.draw._view cimport ViewState
from cub3d.envs._expert cimport bearing_of, goal_of
from cub3d.envs._pixels cimport cap_depth, to_grey, to_planes, to_rgb
from cub3d.envs._top_view cimport draw_from_above
from cub3d.sim._maths cimport Vector, length

import numpy as np

cdef object empty = np.empty, BYTE = np.dtype(np.uint8), FLOAT = np.dtype(np.float32)


cdef void *address_of(array) except NULL:
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE)
    cdef void *address = buffer.buf
    PyBuffer_Release(&buffer)
    return address


@cython.final
cdef class ObservationBuffers:
    """New arrays for the observations of some worlds."""


cdef inline void *add_array(ObservationBuffers buffers, str key, tuple shape, dtype) except NULL:
    array = buffers.arrays[key] = empty(shape, dtype)
    return address_of(array)


@cython.final
cdef class Camera:
    """It holds scratch memory, so it serves one thread."""

    def __cinit__(self, options):
        self.options, self.width, self.height = options, options.width, options.height
        self.strip = Strip(self.width, self.height, options.plane, 0, self.width)
        self.plane_shape, self.pixel_count = (self.height, self.width), self.width * self.height
        self.has_depth, self.has_labels, self.max_depth = options.depth, options.labels, options.max_depth
        self.has_top_view, self.has_goal = options.top_view, options.goal
        self.convert_top_view = to_grey if options.grey else to_planes if options.channels_first else to_rgb
        self.top_view_shape, self.top_view_size = options.image_shape, np.prod(options.image_shape)
        if options.grey and options.has_overlay:  # A task draws in colour, so the image turns grey only after that.
            self.convert_image, self.image_shape = to_rgb, (*self.plane_shape, 3)
        else:
            self.convert_image, self.image_shape = self.convert_top_view, self.top_view_shape
        self.image_size = np.prod(self.image_shape)
        self.rgba = <uint32_t *>self.strip.allocate(self.pixel_count * sizeof(uint32_t))

    cdef ObservationBuffers new_buffers(self, tuple leading_shape):
        cdef ObservationBuffers buffers = ObservationBuffers.__new__(ObservationBuffers)
        buffers.arrays = {}
        buffers.images = <uint8_t *>add_array(buffers, "image", leading_shape + self.image_shape, BYTE)
        if self.has_depth:
            buffers.depths = <float *>add_array(buffers, "depth", leading_shape + self.plane_shape, FLOAT)
        if self.has_labels:
            buffers.labels = <uint8_t *>add_array(buffers, "labels", leading_shape + self.plane_shape, BYTE)
        if self.has_top_view:
            buffers.top_views = <uint8_t *>add_array(buffers, "top_view", leading_shape + self.top_view_shape, BYTE)
        if self.has_goal:
            buffers.goals = <float *>add_array(buffers, "goal", (*leading_shape, 2), FLOAT)
        return buffers

    cdef bint draw(self, const Episode *episode, ObservationBuffers buffers, Py_ssize_t row) noexcept nogil:
        cdef ViewState *view = &self.strip.view
        cdef CameraPose pose = player_camera(&episode.state)
        cdef const uint8_t *rgba = <const uint8_t *>self.rgba
        cdef Py_ssize_t first = row * self.pixel_count
        cdef bint for_values = buffers.depths != NULL or buffers.labels != NULL
        cast_view(view, &episode.state, episode.level.atlas, episode.level.lightmap, &pose, True, for_values)
        cdef bint is_drawn = draw_colour(view, self.rgba)
        self.convert_image(rgba, buffers.images + row * self.image_size, self.pixel_count)
        if buffers.depths:
            is_drawn &= draw_depth(view, buffers.depths + first)
            cap_depth(buffers.depths + first, self.max_depth, self.pixel_count)
        if buffers.labels:
            is_drawn &= draw_labels(view, buffers.labels + first)
        if buffers.top_views:
            draw_from_above(&episode.state, episode.level.map_colours, self.rgba, self.width, self.height)
            self.convert_top_view(rgba, buffers.top_views + row * self.top_view_size, self.pixel_count)
        if buffers.goals:
            write_goal(episode, buffers.goals + 2 * row)
        return is_drawn


cdef inline void write_goal(const Episode *episode, float *out) noexcept nogil:
    """The distance in a straight line, and the bearing. Both are 0 if there is no goal within reach."""
    cdef Vector goal
    out[0] = out[1] = 0
    if episode.route.is_found:
        goal = goal_of(&episode.route)
        out[0] = length(goal.x - episode.state.player.x, goal.y - episode.state.player.y)
        out[1] = bearing_of(&episode.state, goal)
