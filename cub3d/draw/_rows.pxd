"""The interface of `_rows.pyx`, which draws the walls, floors, ceilings and sky of a frame."""

from cub3d.draw._view cimport PixelValue, ViewState

# Write every pixel of the view's strip, as a colour, a depth or a label. The rays must have been cast.
# `frame` points at the first pixel of the whole frame, not that of the strip.
cdef void draw_rows(ViewState *view, PixelValue *frame) noexcept nogil
