from cub3d.draw._view cimport PixelValue, ViewState

# Draws the view's sprites and panes over its strip, far to near. `frame` points at the frame's first pixel.
cdef void draw_sprites_and_panes(const ViewState *view, PixelValue *frame) noexcept nogil
