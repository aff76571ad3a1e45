"""The interface of `_walls.pyx`, which draws the walls of a view that is not mirrored."""

from libc.stdint cimport uint32_t

from cub3d.draw._view cimport ViewState

# Draw every span of wall, and no other pixel. `strip` points at the strip's first pixel.
cdef void draw_walls(const ViewState *view, uint32_t *strip) noexcept nogil
