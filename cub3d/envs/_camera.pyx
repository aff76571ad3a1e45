"""Draw an episode as an observation."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

from cub3d._core cimport CameraPose, draw_colour, draw_depth, draw_labels, player_camera, cast_view
from cub3d.draw._lightmap cimport Lightmap
from cub3d.draw._view cimport ViewState
from cub3d.envs._episode cimport Style
from cub3d.envs._pixels cimport cap_depth, to_grey, to_planes, to_rgb

import numpy as np

cdef object empty = np.empty, BYTE = np.dtype(np.uint8), FLOAT = np.dtype(np.float32)


cdef void *address_of(array) except NULL:
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE)
    cdef void *address = buffer.buf
    PyBuffer_Release(&buffer)
    return address


@cython.final
cdef class Film:
    """New arrays for the observations of some worlds."""


@cython.final
cdef class Camera:
    """It holds scratch memory, so it serves one thread."""

    def __cinit__(self, lens):
        cdef int width = lens.width, height = lens.height
        self.lens, self.strip = lens, Strip(width, height, lens.plane, 0, width)
        self.image_shape, self.plane_shape = lens.image_shape, (height, width)
        self.has_depth, self.has_labels, self.farthest = lens.depth, lens.labels, lens.farthest
        self.pixels, self.channels = width * height, 1 if lens.grey else 3
        self.convert = to_grey if lens.grey else to_planes if lens.channels_first else to_rgb
        self.rgba = <uint32_t *>self.strip.allocate(self.pixels * sizeof(uint32_t))

    cdef Film new_film(self, Py_ssize_t count, bint stacked):
        cdef Film film = Film.__new__(Film)
        cdef tuple outer = (count,) if stacked else ()
        film.count, film.lens = count, self.lens
        film.observation = empty(outer + self.image_shape, BYTE)
        film.images = <uint8_t *>address_of(film.observation)
        if self.has_depth or self.has_labels:
            film.observation = {"image": film.observation}
        if self.has_depth:
            film.observation["depth"] = empty(outer + self.plane_shape, FLOAT)
            film.depths = <float *>address_of(film.observation["depth"])
        if self.has_labels:
            film.observation["labels"] = empty(outer + self.plane_shape, BYTE)
            film.labels = <uint8_t *>address_of(film.observation["labels"])
        return film

    cdef bint shoot(self, const Episode *episode, const Setup *setup, Film film, Py_ssize_t place) noexcept nogil:
        cdef const Style *style = &setup.styles[episode.style]
        cdef ViewState *view = &self.strip.view
        cdef CameraPose eye = player_camera(&episode.state)
        cdef Py_ssize_t first = place * self.pixels
        cdef const Lightmap *lightmap = &episode.lightmap if setup.varies_light else style.lightmap
        cast_view(view, &episode.state, style.atlas, lightmap, &eye, True)
        cdef bint is_whole = draw_colour(view, self.rgba)
        self.convert(<const uint8_t *>self.rgba, film.images + first * self.channels, self.pixels)
        if film.depths:
            is_whole &= draw_depth(view, film.depths + first)
            cap_depth(film.depths + first, self.farthest, self.pixels)
        if film.labels:
            is_whole &= draw_labels(view, film.labels + first)
        return is_whole
