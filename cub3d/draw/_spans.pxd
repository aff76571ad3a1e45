from cub3d.draw._view cimport View

# Fills the view's spans, walls, openings and panes.
cdef void cast_rays(View *view) noexcept nogil
