"""The interface of `_flats.pyx`, which draws floors and ceilings."""

from libc.stdint cimport uint32_t

from cub3d.draw._flat_row cimport FlatRow
from cub3d.draw._view cimport ViewState

# Fill `row` for a floor or a ceiling, in the row of pixels that is `rise` half pixels from the horizon.
cdef void set_up_flat_row(const ViewState *view, int surface, uint32_t rise, FlatRow *row) noexcept nogil

# Draw the columns from `start` to just before `end`. The line `upper` gets the first texel of each pair, which is
# the ceiling's, and `lower` gets the second, which is the floor's. Either may be NULL.
# Up to four blocks after `end` may be overwritten, except when whole blocks of a small frame are drawn.
cdef void draw_flat(
    const ViewState *view, const FlatRow *row, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil
