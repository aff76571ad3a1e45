"""The interface of `_walls.pyx`, which draws walls from any height of the eye, and explains bands.

To use a WallSampler, call `clear_wall_blocks` once. Then do this for each row, from the top down:

1. For each column in which a wall starts, call `set_column_wall` and `restart_band`.
2. Call `sample_walls`.
3. Write the pixels with `write_wall_blocks` and `write_run_ends`.
"""

from libc.stdint cimport int16_t, uint32_t

from cub3d.draw._blend cimport shade_addend
from cub3d.draw._textures cimport STRIPE, STRIPE_BITS
from cub3d.draw._view cimport BLOCK, MAX_BLOCKS, ViewState, WallBlock, WallSlice

cdef enum:
    NO_WALL_ROWS = 32767  # the `rows_per_texel` of a column with no wall; it is large so that it shortens no band
    FRACTION_BITS = 19  # the bits of fraction in a fixed-point texel row
    INDEX_SHIFT = FRACTION_BITS - STRIPE_BITS - 1  # `find_texels` in `_walls.pyx` explains this

# The rows for which one block's texels were last sampled.
cdef struct Band:
    WallBlock *block  # the block that the band belongs to
    int16_t last_row  # the last row for which the samples are valid
    int16_t written_row  # the last row that was written; the block is in the queue while this equals `last_row`
    int16_t length  # the number of rows in each of the block's bands, or 0 if it must be computed again

# The blocks across a strip, and a queue of those that must be sampled again. A block joins the queue when the last
# row of its band is written, so a block in which no wall shows costs nothing.
cdef struct WallSampler:
    WallBlock *blocks  # from left to right
    Py_ssize_t due_count  # the length of the queue
    Band bands[MAX_BLOCKS]  # one for each block
    Band *due[MAX_BLOCKS + 1]  # the queue; the spare entry lets an append be written without a branch

# Empty the blocks from `first` to just before `end`. None of them may be in the queue.
cdef void clear_wall_blocks(const ViewState *view, WallSampler *sampler, int first, int end) noexcept nogil

# Start a new band at row `y` for each block in the queue, and empty the queue.
cdef void sample_walls(const ViewState *view, WallSampler *sampler, int y) noexcept nogil

# Write to `line` the columns at both ends of a run of wall that do not fill a whole block. `scratch` is a spare
# line. It must be the same one for all the runs of a row, because two runs may share a block.
cdef void write_run_ends(
    WallSampler *sampler, int start, int end, int y, uint32_t *scratch, uint32_t *line
) noexcept nogil


cdef inline void set_column_wall(WallSampler *sampler, size_t x, const WallSlice *wall) noexcept nogil:
    """Make column `x` show this wall. `find_texels` in `_walls.pyx` explains `base` and `middle`."""
    cdef WallBlock *block = &sampler.blocks[x // BLOCK]
    cdef size_t lane = x % BLOCK
    cdef uint32_t height = wall.height, pixel = wall.pixel
    block.base[lane], block.step[lane] = 2 * wall.base + 1 - (0 if height & 1 else STRIPE), 2 * pixel
    block.bias[lane], block.height[lane] = wall.horizon_v, height
    block.middle[lane] = (height - 1 << FRACTION_BITS - 1) - 1
    block.rows_per_texel[lane] = <float>(1 << 30) / (<float><int>(pixel + 1) * <int>height)
    block.light_scale[lane], block.fog_add[lane] = wall.light_scale, shade_addend(wall.fog_add)


cdef inline void restart_band(WallSampler *sampler, size_t block_index) noexcept nogil:
    """End a block's band early, and put the block in the queue unless it is there already."""
    cdef Band *band = &sampler.bands[block_index]
    sampler.due[sampler.due_count] = band
    sampler.due_count += band.last_row != band.written_row
    band.last_row, band.length = band.written_row, 0


cdef inline void end_column_wall(WallSampler *sampler, size_t x) noexcept nogil:
    """Note that column `x` no longer shows a wall."""
    sampler.blocks[x // BLOCK].rows_per_texel[x % BLOCK] = NO_WALL_ROWS


cdef inline void write_wall_blocks(
    WallSampler *sampler, Py_ssize_t first, Py_ssize_t end, int y, uint32_t *pixels
) noexcept nogil:
    """Write row `y` of the blocks from `first` to just before `end`. The first of them goes to `pixels[0]`.

    A block may be written only once in a row, or it would join the queue twice.
    """
    cdef uint32_t[BLOCK] from_new, from_old
    cdef uint32_t has_switched
    cdef WallBlock *block = &sampler.blocks[first]
    cdef Band *band = &sampler.bands[first]
    cdef Band **due = &sampler.due[sampler.due_count]
    cdef Py_ssize_t _, j
    for _ in range(first, end):
        for j in range(BLOCK):
            has_switched = -<uint32_t>(<float>y >= block.switch_row[j])
            from_new[j], from_old[j] = block.new_texel[j] & has_switched, block.old_texel[j] & ~has_switched
        # This is a second loop so that every read comes before any write, which lets the compiler vectorise both.
        # It does the OR itself because GCC would compile a plain copy with vectors of half the width.
        for j in range(BLOCK):
            pixels[j] = from_new[j] | from_old[j]
        due[0], band.written_row = band, y
        due += band.last_row == y  # a branch here would often be mispredicted
        block, band, pixels = block + 1, band + 1, pixels + BLOCK
    sampler.due_count = due - &sampler.due[0]
