from libc.stdint cimport uint32_t

from cub3d.draw._textures cimport Mip
from cub3d.draw._view cimport ViewState

# What `ViewState.sky_line` and `ViewState.sky_columns` hold. Zero it before each frame.
cdef struct Sky:
    const Mip *mip
    const uint32_t *row
    uint32_t colour

# Returns the line that holds these columns of a row: the view's `sky_line` or, for a hazy or blended row,
# `spare`, in which up to a block more is spoilt.
cdef const uint32_t *draw_sky(const ViewState *view, Sky *sky, int drop, int start, int end, uint32_t *spare) noexcept nogil
