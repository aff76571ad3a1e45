from cub3d.draw._view cimport PixelValue, ViewState

# Writes every pixel of the view's strip. `frame` points at the frame's first pixel.
cdef void draw_rows(ViewState *view, PixelValue *frame) noexcept nogil
