from libc.stdint cimport int16_t, uint16_t, uint32_t

from cub3d.draw._blend cimport choose, widened
from cub3d.draw._view cimport BLOCK, Block, View, Wall

cdef enum:
    TEXEL_BITS = 19  # of a fixed-point texel row
    NEVER = 32767  # a row

# The rows for which a block was last sampled.
cdef struct Band:
    int16_t last  # NEVER where no column shows a wall
    int16_t length  # 0 where a column has taken a new wall
    uint16_t lanes  # a bit for each column that shows one

# Each of these takes the blocks from `first` to just before `end`.
cdef void clear_walls(const View *view, Block *blocks, Band *bands, int first, int end) noexcept nogil
# Makes them ready to show row `y`. Rows must come in order.
cdef void sample_walls(const View *view, Block *blocks, Band *bands, int first, int end, int y) noexcept nogil


cdef inline void take_wall(Block *blocks, Band *bands, size_t x, const Wall *wall) noexcept nogil:
    cdef Block *block = &blocks[x // BLOCK]
    cdef size_t lane = x % BLOCK
    block.base[lane], block.step[lane], block.height[lane] = 2 * wall.base + 1, 2 * wall.pixel, wall.height
    block.bias[lane] = (wall.height & 1) << TEXEL_BITS - 1
    block.rows_a_texel[lane] = <float>(1 << 30) / (<float><int>(wall.pixel + 1) * wall.height)
    block.keep[lane], block.veil[lane] = wall.keep, widened(wall.veil)
    bands[x // BLOCK] = Band(-1, 0, bands[x // BLOCK].lanes | 1 << lane)


cdef inline void drop_wall(Block *blocks, Band *bands, size_t x) noexcept nogil:
    cdef Band *band = &bands[x // BLOCK]
    blocks[x // BLOCK].rows_a_texel[x % BLOCK] = NEVER  # so that it shortens no band
    band.lanes &= ~(1 << x % BLOCK)
    if not band.lanes:
        band.last = NEVER


cdef inline void show_walls(const Block *block, const Band *band, int y, uint32_t *pixels) noexcept nogil:
    cdef float rows_left = band.last - y
    cdef uint32_t shown[BLOCK]
    cdef Py_ssize_t j
    for j in range(BLOCK):
        shown[j] = choose(block.lead[j] >= rows_left, block.newer[j], block.older[j])
    for j in range(BLOCK):
        pixels[j] = shown[j]
