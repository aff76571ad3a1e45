from cub3d.draw._view cimport View

# Fills the view's moving lamps.
cdef void gather_lamps(View *view) noexcept nogil
