from libc.stdint cimport uint32_t

from cub3d.render._atlas cimport Atlas
from cub3d.render._view cimport View

# Writes every pixel of the strip. `frame` points at the frame's first pixel.
cdef void draw_colours(const View *strip, Atlas atlas, uint32_t *frame) noexcept nogil
