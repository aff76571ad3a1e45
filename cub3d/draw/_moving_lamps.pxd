from cub3d.draw._view cimport ViewState

# Fills the view's moving lamps.
cdef void gather_lamps(ViewState *view) noexcept nogil
