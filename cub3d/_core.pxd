"""The renderer's interface for other compiled modules.

Call `cast_view` once for a frame. After that, any of the three layers can be drawn from the same rays.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._atlas cimport Atlas
from cub3d.draw._lightmap cimport Lightmap
from cub3d.draw._view cimport ViewState
from cub3d.sim._state cimport State

# Where a frame is seen from. Any numbers are safe, as they are clamped to what can be drawn.
cdef struct CameraPose:
    double x, y  # in cells
    double angle  # the heading, in radians from the east toward the south
    double z  # the height of the eye
    double pitch  # in radians above the level
    double lag  # from 0 to 1: moving things are drawn as they stood this fraction of a tick ago


@cython.final
cdef class Strip:
    cdef ViewState view
    cdef list memory  # the numpy arrays that hold the view's scratch memory
    cdef bint busy  # whether a thread is drawing with it

    cdef void *allocate(self, size_t size) except NULL
    cdef void *allocate_columns(self, size_t size) except NULL


# Cast the rays of a view, and find its sprites. `atlas` must have been made for the scene whose TileTable the
# state's terrain uses. Any lightmap is safe with any terrain. Colour may be drawn afterward only `for_colour`, and
# depth and labels only `for_values`.
cdef void cast_view(
    ViewState *view, const State *state, const Atlas *atlas, const Lightmap *lightmap, const CameraPose *camera,
    bint for_colour, bint for_values,
) noexcept nogil
# Each of these draws the view's strip into a whole frame, and returns False if memory ran out.
cdef bint draw_colour(ViewState *view, uint32_t *frame) noexcept nogil
cdef bint draw_depth(ViewState *view, float *frame) noexcept nogil
cdef bint draw_labels(ViewState *view, uint8_t *frame) noexcept nogil


cdef inline CameraPose player_camera(const State *state) noexcept nogil:
    return CameraPose(state.player.x, state.player.y, state.player.angle, state.player.eye, state.player.pitch, 0)
