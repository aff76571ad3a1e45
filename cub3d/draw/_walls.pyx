"""Draw one row of the walls, from any height of the eye. `_mirrored_walls` is the faster special case.

Take a column whose wall is at a depth where one pixel covers `pixel_size` cells. The row that is `drop` half
pixels below the horizon shows that wall at the height

    z = eye height - drop * pixel_size / 2

The texture repeats in every cell of height, so the row reads texel row `floor(frac(anchor - z) * texture height)`.
The anchor is a height at which an edge of the image lies: 0 for a plain wall, and the floor's for a door or a lift.

A near wall's texels are several rows tall, and reading and shading them for every row would repeat work. So a
block of columns is sampled once for a band of rows. A band is no taller than the block's shortest texel, so within
it each column crosses at most one boundary between texels. The column shows `old_texel`, which was sampled for the
band before, until its `switch_row`, and `new_texel` from there on.

Each loop here does one simple thing to a whole block, because compilers vectorise loops of that form.
"""

from libc.stdint cimport int32_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from cub3d.draw._blend cimport shade
from cub3d.draw._textures cimport FloatBits, gather
from cub3d.draw._view cimport blocks_in

cdef enum:
    MAX_BAND_LENGTH = 64  # in rows
    STAGES = 3  # a block is sampled in three stages: find its texels, read them, and shade them


cdef void clear_wall_blocks(const ViewState *view, WallSampler *sampler, int first, int end) noexcept nogil:
    """A block is always sampled whole, so a column with no wall is pointed at a texel that is safe to read."""
    cdef uint32_t safe_texel = 2 * view.atlas.plain_pair + 1
    cdef WallBlock *block
    cdef Py_ssize_t i, j
    for i in range(first, end):
        block, sampler.bands[i] = &sampler.blocks[i], Band(&sampler.blocks[i], -1, -2, 0)
        for j in range(BLOCK):
            block.base[j], block.height[j], block.middle[j], block.rows_per_texel[j] = safe_texel, 0, 0, NO_WALL_ROWS


cdef inline int band_length(const WallBlock *block) noexcept nogil:
    """Return the height of the block's shortest texel, in whole rows from 1 to MAX_BAND_LENGTH."""
    cdef const int32_t *rows_per_texel = <const int32_t *>block.rows_per_texel  # see FloatBits
    cdef FloatBits shortest
    cdef Py_ssize_t j
    shortest.as_float = MAX_BAND_LENGTH
    cdef int32_t least = shortest.as_int
    for j in range(BLOCK):
        least = min(least, rows_per_texel[j])
    shortest.as_int = least
    return max(<int>shortest.as_float, 1)


cdef void sample_walls(const ViewState *view, WallSampler *sampler, int y) noexcept nogil:
    """The loop is a pipeline. Each stage works one block behind the stage before, so none waits for a result."""
    cdef Band **due = sampler.due
    cdef Py_ssize_t count = sampler.due_count
    cdef uint32_t index[2][BLOCK]
    cdef const uint32_t *texels = <const uint32_t *>view.atlas.pairs
    cdef int top_drop = 1 - view.horizon
    cdef bint is_shaded = view.atlas.is_shaded
    cdef WallBlock *block
    cdef Py_ssize_t i
    sampler.due_count = 0
    for i in range(count + STAGES - 1):
        if i < count:
            start_band(due[i], top_drop, y, index[i & 1])
        if 1 <= i <= count:
            gather(texels, index[i - 1 & 1], BLOCK, due[i - 1].block.new_texel)
        if i >= 2 and is_shaded:
            block = due[i - 2].block
            shade(block.new_texel, block.light_scale, block.fog_add, BLOCK)


cdef inline void start_band(Band *band, int top_drop, int y, uint32_t *index) noexcept nogil:
    """Start a band at row `y`, and fill `index` with the texels of its last row. `top_drop` is the drop of row 0."""
    cdef WallBlock *block = band.block
    if band.length == 1:
        # A far wall is sampled in every row. Its switch rows have all passed, so it always shows `new_texel`.
        band.last_row = y
        find_texels(block, top_drop + 2 * y, y, False, index)
        return
    if band.length:
        band.last_row = y + band.length - 1
    else:  # a wall that has just started has no old texel, so its first band is a single row
        band.last_row, band.length = y, band_length(block)
    find_texels(block, top_drop + 2 * band.last_row, band.last_row, True, index)
    memcpy(block.old_texel, block.new_texel, sizeof(block.new_texel))


cdef inline void find_texels(
    WallBlock *block, uint32_t drop, float y, bint sets_switch_rows, uint32_t *index
) noexcept nogil:
    """Fill `index` with the texel that each column shows in row `y`, whose drop is `drop`.

    The texture coordinate v is the distance below the texture's top, in 2**32nds of a cell, so that its overflow
    repeats the texture. It is `block.bias` at the horizon, and grows by `block.step` for each half pixel of drop.

    A wall's texels are stored in pairs, from its middle outward. For texel row r of a texture that is h tall, let
    d = r - (h - 1) / 2, which is its signed distance from the middle. A row of pairs holds 2 * STRIPE texels, so

        index = base + floor(2 * STRIPE * |d + a little|)

    That is `base + 2 * STRIPE * |d|` below the middle and one less above it, which selects the right texel of the pair
    without a branch. `block.middle` is (h - 1) / 2 less that little, and INDEX_SHIFT does the multiplication.
    """
    cdef uint32_t texel_row, fraction_mask = (1 << FRACTION_BITS) - 1
    cdef int32_t from_middle
    cdef FloatBits sixteen, sixteen_plus_fraction
    cdef Py_ssize_t j
    # The last bit of the float 16 is worth 2**-19, so ORing a fraction into it converts that fraction to a float.
    sixteen.as_float = 1 << 23 - FRACTION_BITS
    for j in range(BLOCK):
        texel_row = (block.bias[j] + drop * block.step[j] >> 32 - FRACTION_BITS) * block.height[j]
        from_middle = (texel_row & ~fraction_mask) - block.middle[j]
        index[j] = block.base[j] + (<uint32_t>abs(from_middle) >> INDEX_SHIFT)
        if sets_switch_rows:  # the fraction says how far above row `y` this texel began
            sixteen_plus_fraction.as_int = texel_row & fraction_mask | sixteen.as_int
            block.switch_row[j] = y - (sixteen_plus_fraction.as_float - sixteen.as_float) * block.rows_per_texel[j]


cdef void write_run_ends(
    WallSampler *sampler, int start, int end, int y, uint32_t *scratch, uint32_t *line
) noexcept nogil:
    cdef int head_end = min(blocks_in(start) * BLOCK, end)
    write_partial_block(sampler, start, head_end, y, scratch, line)
    write_partial_block(sampler, max(end & -BLOCK, head_end), end, y, scratch, line)


cdef inline void write_partial_block(
    WallSampler *sampler, int start, int end, int y, uint32_t *scratch, uint32_t *line
) noexcept nogil:
    """Write a whole block to `scratch`, unless an earlier run of this row did, and copy some of it to `line`."""
    cdef Py_ssize_t block_index = start // BLOCK
    if start == end:
        return
    if sampler.bands[block_index].written_row != y:
        write_wall_blocks(sampler, block_index, block_index + 1, y, scratch + block_index * BLOCK)
    memcpy(line + start, scratch + start, (end - start) * sizeof(uint32_t))
