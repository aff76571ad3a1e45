"""A frame for compiled callers: `cast_view` casts the rays once, and then any of the three layers can be drawn."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._atlas cimport Atlas
from cub3d.draw._lightmap cimport Lightmap
from cub3d.draw._view cimport ViewState
from cub3d.sim._state cimport State

cdef struct CameraPose:
    double x, y, angle, z, pitch  # any numbers are safe
    double lag  # from 0 to 1: moving things are drawn as they stood this part of a tick ago


@cython.final
cdef class Strip:
    cdef ViewState view
    cdef list memory
    cdef bint busy

    cdef void *allocate(self, size_t size) except NULL
    cdef void *by_column(self, size_t size) except NULL


# `atlas` was made for the scene whose tile_table the state's terrain has. Any lightmap is safe with any terrain.
# Unless it is `for_colour`, only depth and labels may be drawn after it.
cdef void cast_view(
    ViewState *view, const State *state, const Atlas *atlas, const Lightmap *lightmap, const CameraPose *eye, bint for_colour
) noexcept nogil
# Each draws the view's strip of a whole frame, and returns False where memory ran out.
cdef bint draw_colour(ViewState *view, uint32_t *frame) noexcept nogil
cdef bint draw_depth(ViewState *view, float *frame) noexcept nogil
cdef bint draw_labels(ViewState *view, uint8_t *frame) noexcept nogil


cdef inline CameraPose player_camera(const State *state) noexcept nogil:
    return CameraPose(state.player.x, state.player.y, state.player.angle, state.player.eye, state.player.pitch, 0)
