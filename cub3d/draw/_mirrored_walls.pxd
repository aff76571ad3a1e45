from libc.stdint cimport uint32_t

from cub3d.draw._view cimport MAX_BLOCKS, ViewState

# The least and the most of each block's columns. The spare room keeps the arrays off the same cache sets.
cdef struct Extents:
    uint32_t[MAX_BLOCKS + 16] low_bias, high_bias, low_step, high_step, high_cover, low_cover
    uint32_t tallest  # the greatest cover of all
    bint keeps_lines  # for `update_lines`; or else `draw_lines` is quicker, straight into the frame

cdef void measure_blocks(const ViewState *view, Extents *extents) noexcept nogil
# Brings two lines from the rise before to this one. Beside the walls, a plain atlas's colours show.
cdef void update_lines(const ViewState *view, const Extents *extents, uint32_t rise) noexcept nogil
# The same, for lines that hold nothing yet.
cdef void draw_lines(
    const ViewState *view, const Extents *extents, uint32_t rise, uint32_t *upper, uint32_t *lower
) noexcept nogil
# Writes whole blocks: from `walls` where each column's wall reaches this rise, and else from `flats`.
cdef void merge_lines(
    const ViewState *view, uint32_t rise, const uint32_t *walls, const uint32_t *flats, uint32_t *row
) noexcept nogil
