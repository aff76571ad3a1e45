"""The interface of `_sky.pyx`, which draws the sky."""

from libc.stdint cimport uint32_t

from cub3d.draw._textures cimport Mip
from cub3d.draw._view cimport ViewState

# A record of what the view's two sky lines hold, so that they are refilled only when they must change.
# Zero it before each frame.
cdef struct SkyCache:
    const Mip *mip  # the mip for whose width `view.sky_columns` was computed
    const uint32_t *texel_row  # the row of texels that `view.sky_line` shows, or NULL if it shows one colour
    uint32_t colour  # that one colour

# Draw the columns from `start` to just before `end` of the row at `drop`, and return the line that holds them.
# That is `view.sky_line`, unless the row is fogged or interpolated. Then it is `spare`, in which up to one block
# after `end` may be overwritten.
cdef const uint32_t *draw_sky(
    const ViewState *view, SkyCache *cache, int drop, int start, int end, uint32_t *spare
) noexcept nogil
