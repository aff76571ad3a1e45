"""Draw grates, glass and see-through doors over what is behind them."""

from libc.stdint cimport int32_t

from cub3d.draw._view cimport PixelValue, ViewState

# Draw, from far to near, those panes of the columns from `start` to just before `end` that are deeper than `depth`.
# For each column, `undrawn` holds the index plus 1 of its farthest pane that has not been drawn, or 0 if none is
# left; it is brought up to date. `strip` points at the strip's first pixel.
cdef void draw_panes(
    const ViewState *view, int32_t *undrawn, int start, int end, double depth, PixelValue *strip
) noexcept nogil
