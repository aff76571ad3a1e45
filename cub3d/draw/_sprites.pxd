"""Draw sprites, which are upright pictures that always face the eye."""

from cub3d.draw._view cimport PixelValue, ViewState

# Draw the view's shadows, and then its sprites and panes from far to near. `frame` points at the frame's first pixel.
cdef void draw_sprites_and_panes(const ViewState *view, PixelValue *frame) noexcept nogil
