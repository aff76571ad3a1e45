from libc.stdint cimport int16_t, uint32_t

from cub3d.draw._blend cimport choose, shade_addend
from cub3d.draw._textures cimport BAND
from cub3d.draw._view cimport BLOCK, MAX_BLOCKS, WallBlock, ViewState, WallSlice

cdef enum:
    TALLEST_TEXEL = 32767  # rows

# The rows for which a block was last sampled.
cdef struct Band:
    WallBlock *block
    int16_t last
    int16_t shown  # the last row that the block has shown; it is due while the two are equal
    int16_t length  # 0 where a column has taken a new wall

# A row of blocks. Each falls due as it shows its band's last row, so one that is not shown costs nothing.
cdef struct WallSampler:
    WallBlock *blocks
    Py_ssize_t due_count
    Band bands[MAX_BLOCKS]
    Band *due[MAX_BLOCKS + 1]

# Takes the blocks from `first` to just before `end`, of which none may be due.
cdef void clear_wall_blocks(const ViewState *view, WallSampler *sampler, int first, int end) noexcept nogil
# Makes the blocks that are due ready to show row `y`. Rows must come in order.
cdef void sample_walls(const ViewState *view, WallSampler *sampler, int y) noexcept nogil
# Shows those columns of a run that make no whole block. `scratch` is a line, and the same for all runs of a row.
cdef void show_ends(WallSampler *sampler, int start, int end, int y, uint32_t *scratch, uint32_t *line) noexcept nogil


cdef inline void set_column_wall(WallSampler *sampler, size_t x, const WallSlice *wall) noexcept nogil:
    """Call `restart_band` too, before the block is next shown. For `base` and `middle`, see `find_texels`."""
    cdef WallBlock *block = &sampler.blocks[x // BLOCK]
    cdef size_t lane = x % BLOCK
    cdef uint32_t height = wall.height, pixel = wall.pixel
    block.base[lane], block.step[lane] = 2 * wall.base + 1 - (0 if height & 1 else BAND), 2 * pixel
    block.height[lane], block.middle[lane] = height, (height - 1) * 2 * BAND - 1
    block.rows_per_texel[lane] = <float>(1 << 30) / (<float><int>(pixel + 1) * <int>height)
    block.light_scale[lane], block.fog_add[lane] = wall.light_scale, shade_addend(wall.fog_add)


cdef inline void restart_band(WallSampler *sampler, size_t number) noexcept nogil:
    cdef Band *band = &sampler.bands[number]
    sampler.due[sampler.due_count] = band
    sampler.due_count += band.last != band.shown
    band.last, band.length = band.shown, 0


cdef inline void drop_wall(WallSampler *sampler, size_t x) noexcept nogil:
    sampler.blocks[x // BLOCK].rows_per_texel[x % BLOCK] = TALLEST_TEXEL  # so that it shortens no band


cdef inline void write_wall_blocks(WallSampler *sampler, Py_ssize_t first, Py_ssize_t end, int y, uint32_t *pixels) noexcept nogil:
    """The blocks from `first` to just before `end`, of which the first goes to `pixels`. Show each once in a row."""
    cdef uint32_t[BLOCK] new_texel, old_texel
    cdef uint32_t has_turned
    cdef WallBlock *block = &sampler.blocks[first]
    cdef Band *band = &sampler.bands[first]
    cdef Band **due = &sampler.due[sampler.due_count]
    cdef Py_ssize_t _, j
    for _ in range(first, end):
        for j in range(BLOCK):
            has_turned = -<uint32_t>(<float>y >= block.switch_row[j])
            new_texel[j], old_texel[j] = block.new_texel[j] & has_turned, block.old_texel[j] & ~has_turned
        for j in range(BLOCK):  # apart, so that all is read first; and no plain copy, which GCC would do in halves
            pixels[j] = new_texel[j] | old_texel[j]
        due[0], band.shown = band, y
        due += band.last == y  # with no branch, which would mispredict
        block, band, pixels = block + 1, band + 1, pixels + BLOCK
    sampler.due_count = due - &sampler.due[0]
