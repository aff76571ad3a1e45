from libc.stdint cimport uint32_t

from cub3d.draw._sweep cimport Sweep
from cub3d.draw._view cimport ViewState

cdef void start_sweep(const ViewState *view, int surface, uint32_t rise, Sweep *sweep) noexcept nogil
# Draws the columns from `start` to just before `end` into the view's lines, and spoils up to two blocks more;
# in a small frame, whole blocks spoil nothing.
# `upper` takes the first texel of each pair and `lower` the second; either may be NULL.
cdef void draw_flat(
    const ViewState *view, const Sweep *sweep, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil
