"""The interface of `_mirrored_walls.pyx`, which draws the walls of a mirrored view two rows at a time."""

from libc.stdint cimport int16_t, uint32_t

from cub3d.draw._view cimport MAX_BLOCKS, ViewState

cdef enum:
    ROW_BATCH = 8  # `draw_wall_rows` draws up to this many pairs of rows at once
    MAX_WAIT = 64  # a block of the kept lines is sampled again after fewer rows than this

# The least and the greatest values of a WallBlock's columns, by which the whole block is judged at once.
cdef struct BlockBounds:
    uint32_t min_bias, max_bias, min_step, max_step, min_cover, max_cover

cdef struct MirroredWalls:
    uint32_t tallest  # the greatest cover in the whole strip
    bint keeps_lines  # whether to use `update_wall_lines`, instead of drawing each row straight into the frame
    # The blocks that are due to be sampled in a row form a linked list, which ends with -1.
    int16_t first_due[MAX_WAIT]  # by `rise // 2 % MAX_WAIT`
    int16_t next_due[MAX_BLOCKS]  # by block
    BlockBounds bounds[MAX_BLOCKS]

# Where the two rows at one rise are drawn.
cdef struct RowPair:
    uint32_t *upper
    uint32_t *lower

# Fill `walls` from the view's blocks. Call this once for a frame, before the two functions below.
cdef void start_walls(const ViewState *view, MirroredWalls *walls) noexcept nogil

# Draw the walls of `count` pairs of rows from this rise outward. If the atlas has plain flats, their colours
# fill the columns in which no wall shows. Otherwise the caller must draw over those columns.
cdef void draw_wall_rows(
    const ViewState *view, const MirroredWalls *walls, uint32_t rise, const RowPair *rows, int count
) noexcept nogil

# Do the same for one pair of rows, in `view.upper` and `view.lower`. Call this for every rise in turn, because only
# the blocks that may have changed since the last one are drawn.
cdef void update_wall_lines(const ViewState *view, MirroredWalls *walls, uint32_t rise) noexcept nogil
