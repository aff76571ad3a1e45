from libc.stdint cimport int32_t

from cub3d.draw._view cimport PixelValue, ViewState

# Draws, far to near, the panes of these columns that lie beyond `depth`, unless a wall is nearer than that.
# `undrawn` holds each column's farthest pane that is not drawn yet, or 0. `strip` is the strip's first pixel.
cdef void draw_panes(const ViewState *view, int32_t *undrawn, int start, int end, double depth, PixelValue *strip) noexcept nogil
