from cub3d.draw._images cimport Mip, Pair
from cub3d.draw._view cimport View

# What `View.sky_line` and `View.sky_columns` hold. Zero it before each frame.
cdef struct Sky:
    const Mip *mip
    const Pair *row
    unsigned int clarity, colour

# Fills `view.sky_line` for a row at this drop, unless it holds the right pixels already.
cdef void update_sky(const View *view, Sky *sky, int drop) noexcept nogil
