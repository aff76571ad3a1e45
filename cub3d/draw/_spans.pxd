from cub3d.draw._view cimport ViewState

# Fills the view's spans, walls, openings and panes.
cdef void cast_rays(ViewState *view) noexcept nogil
