"""Draw the walls of a mirrored view, in which the eye is half way up walls that are all one cell tall.

Each column then has one wall, centred on the horizon. The two rows that are `rise` half pixels above and below the
horizon show texels at the same distance from the texture's middle. Those are stored as a pair (see
`_textures.pxd`), so one read serves both rows. With the column's values from its WallBlock,

    the wall shows if    rise < cover
    the pair's index is  base + STRIPE * ((bias + rise * step) >> fraction_bits)

`step` is the number of texels in half a pixel. `bias` is half a texel if the texture's height is odd, because the
horizon then cuts through its middle row. Both are fixed-point numbers.

A near wall repeats the same texels for many rows. If enough of the frame is like that, the two lines are kept from
row to row, and a block is sampled again only when one of its columns may have entered another texel.
"""

from libc.stdint cimport uint16_t

from cub3d.draw._blend cimport choose, shade
from cub3d.draw._prefetch cimport prefetch
from cub3d.draw._textures cimport STRIPE, TexelPair, gather_pairs
from cub3d.draw._view cimport BLOCK, WallBlock, blocks_in

cdef enum:
    # How many rows of texels ahead to prefetch. A large texture is read in more places at once than the
    # processor's own prefetcher can follow.
    PREFETCH_ROWS = 2
    BATCH = 16  # this many blocks are sampled together, which keeps their indices in the L1 cache

cdef float MIN_REPEATED = 0.35  # keeping the lines is worth the extra copy if this fraction of wall rows repeats


cdef inline void find_min_and_max(const uint32_t *values, uint32_t *minimum, uint32_t *maximum) noexcept nogil:
    cdef uint32_t low = values[0], high = low
    cdef Py_ssize_t j
    for j in range(BLOCK):
        low, high = min(low, values[j]), max(high, values[j])
    minimum[0], maximum[0] = low, high


cdef void measure_blocks(const ViewState *view, BlockBounds *bounds) noexcept nogil:
    cdef WallBlock *block = &view.blocks[(view.column_count - 1) // BLOCK]
    cdef Py_ssize_t i, last = (view.column_count - 1) % BLOCK
    for i in range(last + 1, BLOCK):  # fill up the last block with copies of the strip's last column
        block.base[i] = block.base[last]
        block.step[i], block.bias[i], block.cover[i] = block.step[last], block.bias[last], block.cover[last]
    bounds.tallest = 0
    for i in range(blocks_in(view.column_count)):
        block = &view.blocks[i]
        if not view.top_half:  # a small frame never reuses its lines, so it does not need these
            find_min_and_max(block.bias, &bounds.min_bias[i], &bounds.max_bias[i])
            find_min_and_max(block.step, &bounds.min_step[i], &bounds.max_step[i])
        find_min_and_max(block.cover, &bounds.min_cover[i], &bounds.max_cover[i])
        bounds.tallest = max(bounds.tallest, bounds.max_cover[i])
    # A strip that ends inside a block must use the lines, because a whole block would overrun its row of the frame.
    bounds.reuses_lines = not view.top_half and (view.column_count % BLOCK or enough_rows_repeat(view, bounds))


cdef inline bint enough_rows_repeat(const ViewState *view, const BlockBounds *bounds) noexcept nogil:
    """Estimate whether at least MIN_REPEATED of the blocks' rows will be the same as the row before.

    A block's chance of changing in a row is taken to be the texels that it advances in one row, plus the spread
    between its columns half way up the wall.
    """
    cdef float rows = 0, repeated = 0, change, unit = 1.0 / (1U << view.atlas.fraction_bits)
    cdef uint32_t cover
    cdef Py_ssize_t i
    for i in range(blocks_in(view.column_count)):
        cover = bounds.max_cover[i]
        change = (2.0 * bounds.max_step[i] + 0.5 * cover * (bounds.max_step[i] - bounds.min_step[i])) * unit
        rows, repeated = rows + cover, repeated + cover * max(1 - change, <float>0)
    return repeated > MIN_REPEATED * rows


cdef inline bint may_change(const BlockBounds *bounds, Py_ssize_t i, uint32_t rise, int fraction_bits) noexcept nogil:
    """Return whether any column of block `i` can differ from the row before.

    It can if the block's lowest texel row before and its highest one now are not the same, or if one of its walls
    has ended. Once they have all ended, nothing changes any more.
    """
    cdef uint32_t before = bounds.min_bias[i] + (rise - 2) * bounds.min_step[i]
    cdef uint32_t now = bounds.max_bias[i] + rise * bounds.max_step[i]
    return (((before ^ now) >> fraction_bits != 0) | (rise >= bounds.min_cover[i])) & (rise < bounds.max_cover[i] + 2)


cdef void update_wall_lines(const ViewState *view, const BlockBounds *bounds, uint32_t rise) noexcept nogil:
    cdef uint32_t changes[MAX_BLOCKS]
    cdef uint16_t due[MAX_BLOCKS + 1]
    cdef Py_ssize_t i, due_count = 0, block_count = blocks_in(view.column_count)
    cdef int fraction_bits = view.atlas.fraction_bits
    if rise >= bounds.tallest + 2:
        return
    for i in range(block_count):
        changes[i] = may_change(bounds, i, rise, fraction_bits)
    for i in range(block_count):  # list the blocks that change without a branch, which would often be mispredicted
        due[due_count] = i
        due_count += changes[i]
    sample_blocks(view, bounds, due, due_count, rise, view.upper, view.lower, True)


cdef void draw_wall_lines(
    const ViewState *view, const BlockBounds *bounds, uint32_t rise, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef uint16_t due[MAX_BLOCKS + 1]
    cdef TexelPair plain = view.atlas.pairs[view.atlas.plain_pair]
    cdef bint has_plain_flats = view.atlas.has_plain_flats
    cdef Py_ssize_t i, j, due_count = 0
    for i in range(blocks_in(view.column_count)):
        if rise < bounds.max_cover[i]:
            due[due_count] = i
            due_count += 1
        elif has_plain_flats:
            for j in range(BLOCK):
                upper[i * BLOCK + j] = plain.texels[0]
            for j in range(BLOCK):
                lower[i * BLOCK + j] = plain.texels[1]
    sample_blocks(view, bounds, due, due_count, rise, upper, lower, not view.is_small)


cdef inline void sample_blocks(
    const ViewState *view, const BlockBounds *bounds, const uint16_t *due, Py_ssize_t count, uint32_t rise,
    uint32_t *upper, uint32_t *lower, bint prefetches,
) noexcept nogil:
    """Read and shade the texels of the `count` blocks whose numbers are listed in `due`."""
    cdef uint32_t index[BATCH][BLOCK]
    cdef uint32_t plain_pair = view.atlas.plain_pair, rise_ahead = rise + 2 * PREFETCH_ROWS
    cdef const TexelPair *pairs = view.atlas.pairs
    cdef const WallBlock *blocks = view.blocks
    cdef int fraction_bits = view.atlas.fraction_bits
    cdef Py_ssize_t i, j, batch
    while count:
        batch = min(count, BATCH)
        for i in range(batch):
            find_pairs(&blocks[due[i]], bounds.min_cover[due[i]], rise, fraction_bits, plain_pair, index[i])
        for i in range(batch):
            for j in range(4 if prefetches else 0):  # four columns, spread evenly across the block
                prefetch(pairs + pair_at(&blocks[due[i]], j * (BLOCK - 1) // 3, rise_ahead, fraction_bits))
            gather_pairs(pairs, index[i], BLOCK, upper + due[i] * BLOCK, lower + due[i] * BLOCK)
        for i in range(batch if view.atlas.is_shaded else 0):
            shade(upper + due[i] * BLOCK, blocks[due[i]].light_scale, blocks[due[i]].fog_add, BLOCK)
            shade(lower + due[i] * BLOCK, blocks[due[i]].light_scale, blocks[due[i]].fog_add, BLOCK)
        due, count = due + batch, count - batch


cdef inline uint32_t pair_at(const WallBlock *block, Py_ssize_t lane, uint32_t rise, int fraction_bits) noexcept nogil:
    return block.base[lane] + (block.bias[lane] + rise * block.step[lane] >> fraction_bits) * STRIPE


cdef inline void find_pairs(
    const WallBlock *block, uint32_t min_cover, uint32_t rise, int fraction_bits, uint32_t plain_pair, uint32_t *index
) noexcept nogil:
    """Fill `index` with the pair that each column shows at this rise, or with `plain_pair` if its wall has ended."""
    cdef Py_ssize_t j
    for j in range(BLOCK):
        index[j] = pair_at(block, j, rise, fraction_bits)
    if rise >= min_cover:
        for j in range(BLOCK):
            index[j] = choose(rise < block.cover[j], index[j], plain_pair)
