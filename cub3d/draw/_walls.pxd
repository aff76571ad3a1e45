from libc.stdint cimport int32_t, uint16_t, uint32_t

from cub3d.draw._blend cimport widened
from cub3d.draw._view cimport MAX_BLOCKS, Block, View, Wall

cdef enum:
    TEXEL_BITS = 19  # of a fixed-point texel row

# Where each block stands in its band of rows, by drops.
cdef struct Bands:
    int32_t[MAX_BLOCKS] last  # of the band; the block is sampled again after it
    int32_t[MAX_BLOCKS] length  # 0 where a column has taken a new wall

# Puts a row of the listed blocks into `line`. Rows must come in order, from the first after `take_wall`.
cdef void draw_walls(
    const View *view, Block *blocks, Bands *bands, const uint16_t *listed, Py_ssize_t count, int drop, uint32_t *line
) noexcept nogil
cdef void clear_walls(const View *view, Block *blocks, Bands *bands, int start, int end) noexcept nogil


cdef inline void take_wall(Block *blocks, Bands *bands, size_t x, const Wall *wall) noexcept nogil:
    cdef Block *block = &blocks[x >> 4]
    cdef size_t lane = x & 15
    block.pairs[lane] = wall.pairs
    block.step[lane], block.height[lane] = 2 * wall.pixel, wall.height
    block.bias[lane] = (wall.height & 1) << TEXEL_BITS - 1
    block.rows_a_texel[lane] = <float>(1 << 30) / (<float>(wall.pixel + 1) * wall.height)
    block.keep[lane], block.veil[lane] = wall.keep, widened(wall.veil)
    bands.last[x >> 4], bands.length[x >> 4] = -(1 << 30), 0
