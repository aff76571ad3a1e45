"""The interface of `_mirrored_walls.pyx`, which draws the walls of a mirrored view two rows at a time."""

from libc.stdint cimport uint32_t

from cub3d.draw._view cimport MAX_BLOCKS, ViewState

cdef enum:
    PADDED_BLOCKS = MAX_BLOCKS + 16  # the padding keeps the arrays below from competing for the same cache sets

# For each block, the least and the greatest values of its columns, by which a whole block is judged at once.
cdef struct BlockBounds:
    uint32_t[PADDED_BLOCKS] min_bias, max_bias  # of `WallBlock.bias`
    uint32_t[PADDED_BLOCKS] min_step, max_step  # of `WallBlock.step`
    uint32_t[PADDED_BLOCKS] max_cover, min_cover  # of `WallBlock.cover`
    uint32_t tallest  # the greatest cover in the whole strip
    bint reuses_lines  # whether to use `update_wall_lines`, instead of drawing each row straight into the frame

# Fill `bounds` from the view's blocks. Call this once for a frame, before the two functions below.
cdef void measure_blocks(const ViewState *view, BlockBounds *bounds) noexcept nogil

# Draw the walls of the two rows at this rise into `upper` and `lower`, in whole blocks. If the atlas has plain flats,
# their colours fill the columns in which no wall shows. Otherwise the caller must draw over those columns.
cdef void draw_wall_lines(
    const ViewState *view, const BlockBounds *bounds, uint32_t rise, uint32_t *upper, uint32_t *lower
) noexcept nogil

# Do the same for `view.upper` and `view.lower`, which must hold the rows at `rise - 2`. Only the blocks that may
# have changed are drawn.
cdef void update_wall_lines(const ViewState *view, const BlockBounds *bounds, uint32_t rise) noexcept nogil
