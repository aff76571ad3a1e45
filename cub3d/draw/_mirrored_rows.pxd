"""The interface of `_mirrored_rows.pyx`, which draws the rows of a mirrored view."""

from cub3d.draw._view cimport PixelValue, ViewState

# Do the work of `draw_rows` for a view in which `is_mirrored` is true.
cdef void draw_mirrored_rows(ViewState *view, PixelValue *frame) noexcept nogil
