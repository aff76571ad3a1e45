from cub3d.draw._view cimport Sample, View

# Writes every pixel of the view's strip. `frame` points at the frame's first pixel.
cdef void draw_rows(View *view, Sample *frame) noexcept nogil
