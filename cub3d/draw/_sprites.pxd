from cub3d.draw._view cimport Sample, View

# Draws the view's sprites and panes over its strip, far to near. `frame` points at the frame's first pixel.
cdef void draw_sprites_and_panes(const View *view, Sample *frame) noexcept nogil
