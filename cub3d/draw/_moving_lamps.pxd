"""The interface of `_moving_lamps.pyx`, which finds the lamps that are not in the lightmap."""

from cub3d.draw._view cimport ViewState

# Fill `view.lamps` and `view.lamp_count` for this frame. The eye must have been placed.
cdef void gather_lamps(ViewState *view) noexcept nogil
