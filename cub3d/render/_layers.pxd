from libc.stdint cimport uint8_t

from cub3d.render._atlas cimport Atlas
from cub3d.render._view cimport View

# Each writes every pixel of the view's strip. `frame` points at the frame's first pixel.
cdef void draw_depth(const View *view, Atlas atlas, float *frame) noexcept nogil
cdef void draw_labels(const View *view, Atlas atlas, uint8_t *frame) noexcept nogil
