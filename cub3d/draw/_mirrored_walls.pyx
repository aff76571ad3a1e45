"""Draw the walls of a mirrored view, in which the eye is half way up walls that are all one cell tall.

Each column then has one wall, centred on the horizon. The two rows that are `rise` half pixels above and below the
horizon show texels at the same distance from the texture's middle. Those are stored as a pair (see
`_textures.pxd`), so one read serves both rows. With the column's values from its WallBlock,

    the wall shows if    rise < cover
    the pair's index is  base + STRIPE * ((bias + rise * step) >> fraction_bits)

`step` is the number of texels in half a pixel. `bias` is half a texel if the texture's height is odd, because the
horizon then cuts through its middle row. Both are fixed-point numbers.

A near wall repeats the same texels for many rows. If enough of the frame is like that, the two lines are kept from
row to row, and a block is sampled again only in the row in which one of its columns may enter another texel.
Otherwise each block is drawn straight into the frame for a few rows at a time, so that its values are read only once
for those rows, and its texels are read in the order of memory.
"""

from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from cub3d.draw._blend cimport choose, shade
from cub3d.draw._prefetch cimport prefetch
from cub3d.draw._textures cimport STRIPE, TexelPair, gather_pairs
from cub3d.draw._view cimport BLOCK, WallBlock, blocks_in

cdef float MIN_REPEATED = 0.35  # keeping the lines is worth the extra copy if this fraction of wall rows repeats


cdef inline void find_min_and_max(const uint32_t *values, uint32_t *minimum, uint32_t *maximum) noexcept nogil:
    cdef uint32_t low = values[0], high = low
    cdef Py_ssize_t j
    for j in range(BLOCK):
        low, high = min(low, values[j]), max(high, values[j])
    minimum[0], maximum[0] = low, high


cdef void start_walls(const ViewState *view, MirroredWalls *walls) noexcept nogil:
    cdef WallBlock *block = &view.blocks[(view.column_count - 1) // BLOCK]
    cdef BlockBounds *bounds
    cdef Py_ssize_t i, last = (view.column_count - 1) % BLOCK, block_count = blocks_in(view.column_count)
    for i in range(last + 1, BLOCK):  # fill up the last block with copies of the strip's last column
        block.base[i] = block.base[last]
        block.step[i], block.bias[i], block.cover[i] = block.step[last], block.bias[last], block.cover[last]
    walls.tallest = 0
    for i in range(block_count):
        block, bounds = &view.blocks[i], &walls.bounds[i]
        if not view.is_small:  # a small frame never keeps its lines, so it does not need these
            find_min_and_max(block.bias, &bounds.min_bias, &bounds.max_bias)
            find_min_and_max(block.step, &bounds.min_step, &bounds.max_step)
        find_min_and_max(block.cover, &bounds.min_cover, &bounds.max_cover)
        walls.tallest = max(walls.tallest, bounds.max_cover)
    walls.keeps_lines = not view.is_small and enough_rows_repeat(view, walls)
    if walls.keeps_lines:
        memset(walls.first_due, -1, sizeof(walls.first_due))
        for i in range(block_count):
            schedule(walls, i, view.first_drop)


cdef inline bint enough_rows_repeat(const ViewState *view, const MirroredWalls *walls) noexcept nogil:
    """Estimate whether at least MIN_REPEATED of the blocks' rows will be the same as the row before.

    A block's chance of changing in a row is taken to be the texels that it advances in one row, plus the spread
    between its columns half way up the wall.
    """
    cdef float rows = 0, repeated = 0, change, unit = 1.0 / (1U << view.atlas.fraction_bits)
    cdef const BlockBounds *bounds
    cdef Py_ssize_t i
    for i in range(blocks_in(view.column_count)):
        bounds = &walls.bounds[i]
        change = (2.0 * bounds.max_step + 0.5 * bounds.max_cover * (bounds.max_step - bounds.min_step)) * unit
        rows, repeated = rows + bounds.max_cover, repeated + bounds.max_cover * max(1 - change, <float>0)
    return repeated > MIN_REPEATED * rows


# Sampling a block


cdef inline void find_pairs(
    const ViewState *view, const WallBlock *block, uint32_t min_cover, uint32_t rise, int count,
    uint32_t (*index)[BLOCK],
) noexcept nogil:
    """Fill `count` rows of `index` with the pairs that the columns show from this rise outward.

    A column whose wall has ended gets `plain_pair`. `count` must be a constant, or the loops do not vectorise.
    """
    cdef uint32_t plain_pair = view.atlas.plain_pair, base, position, step
    cdef int fraction_bits = view.atlas.fraction_bits
    cdef Py_ssize_t row, j
    for j in range(BLOCK):
        base, position, step = block.base[j], block.bias[j] + rise * block.step[j], block.step[j] + block.step[j]
        for row in range(count):
            index[row][j] = base + (position >> fraction_bits) * STRIPE
            position += step
    for row in range(count if rise + 2 * (count - 1) >= min_cover else 0):
        for j in range(BLOCK):
            index[row][j] = choose(rise < block.cover[j], index[row][j], plain_pair)
        rise += 2


cdef inline void shade_block(const WallBlock *block, uint32_t *upper, uint32_t *lower) noexcept nogil:
    shade(upper, block.light_scale, block.fog_add, BLOCK)
    shade(lower, block.light_scale, block.fog_add, BLOCK)


# Keeping the lines


cdef inline void schedule(MirroredWalls *walls, Py_ssize_t block, uint32_t rise) noexcept nogil:
    walls.next_due[block], walls.first_due[rise // 2 % MAX_WAIT] = walls.first_due[rise // 2 % MAX_WAIT], block


cdef inline uint32_t rows_to_wait(const BlockBounds *bounds, uint32_t rise, int fraction_bits) noexcept nogil:
    """Return after how many rows a block may next change.

    That is when its fastest column leaves the texel row that its slowest one is in, or when one of its walls ends.
    """
    cdef uint32_t end_of_texel = bounds.min_bias + rise * bounds.min_step | (1U << fraction_bits) - 1
    cdef int32_t room = end_of_texel - (bounds.max_bias + rise * bounds.max_step)
    cdef int32_t rises = min(room // <int32_t>(bounds.max_step + 1), <int32_t>(bounds.min_cover - rise - 1))
    return min(max(rises, 0) // 2 + 1, MAX_WAIT - 1)


cdef void update_wall_lines(const ViewState *view, MirroredWalls *walls, uint32_t rise) noexcept nogil:
    cdef uint32_t index[ROW_BATCH][BLOCK]
    cdef Py_ssize_t due[ROW_BATCH]
    cdef uint32_t waits[ROW_BATCH]
    cdef const TexelPair *pairs = view.atlas.pairs
    cdef const WallBlock *blocks = view.blocks
    cdef const BlockBounds *bounds
    cdef uint32_t *upper = view.upper
    cdef uint32_t *lower = view.lower
    cdef int fraction_bits = view.atlas.fraction_bits
    cdef Py_ssize_t i, count, block = walls.first_due[rise // 2 % MAX_WAIT]
    walls.first_due[rise // 2 % MAX_WAIT] = -1
    while block >= 0:  # Each step is done for a few blocks before the next step, so that none waits for a result.
        count = 0
        while block >= 0 and count < ROW_BATCH:
            due[count], bounds, block = block, &walls.bounds[block], walls.next_due[block]
            find_pairs(view, &blocks[due[count]], bounds.min_cover, rise, 1, &index[count])
            waits[count] = rows_to_wait(bounds, rise, fraction_bits)
            count += 1
        for i in range(count):
            gather_pairs(pairs, index[i], BLOCK, upper + due[i] * BLOCK, lower + due[i] * BLOCK)
            if rise < walls.bounds[due[i]].max_cover:  # By now, the slow division in `rows_to_wait` has finished.
                schedule(walls, due[i], rise + 2 * waits[i])
        for i in range(count if view.atlas.is_shaded else 0):
            shade_block(&blocks[due[i]], upper + due[i] * BLOCK, lower + due[i] * BLOCK)


# Drawing straight into the frame


cdef void draw_wall_rows(
    const ViewState *view, const MirroredWalls *walls, uint32_t rise, const RowPair *rows, int count
) noexcept nogil:
    """A last block that would overrun the strip is drawn aside, and its columns are then copied."""
    cdef uint32_t aside[2][ROW_BATCH][BLOCK]
    cdef RowPair rows_aside[ROW_BATCH]
    cdef Py_ssize_t row, whole_blocks = view.column_count // BLOCK
    cdef size_t rest = view.column_count % BLOCK * sizeof(uint32_t)
    draw_blocks(view, walls, 0, whole_blocks, rise, rows, count)
    if rest:
        for row in range(count):
            rows_aside[row].upper, rows_aside[row].lower = aside[0][row], aside[1][row]
        draw_blocks(view, walls, whole_blocks, whole_blocks + 1, rise, rows_aside, count)
        for row in range(count):
            memcpy(rows[row].upper + whole_blocks * BLOCK, aside[0][row], rest)
            memcpy(rows[row].lower + whole_blocks * BLOCK, aside[1][row], rest)


cdef void draw_blocks(
    const ViewState *view, const MirroredWalls *walls, Py_ssize_t first, Py_ssize_t end, uint32_t rise,
    const RowPair *rows, int count,
) noexcept nogil:
    """Draw the blocks from `first` to just before `end`, at the start of `rows`.

    A large texture is read in more places at once than the processor's own prefetcher can follow, so this asks for
    the texels that the block's next rows will need.
    """
    cdef uint32_t index[ROW_BATCH][BLOCK]
    cdef const TexelPair *pairs = view.atlas.pairs
    cdef Py_ssize_t i = first, j, row, x
    while i < end:
        x = (i - first) * BLOCK
        if rise >= walls.bounds[i].max_cover:
            while i < end and rise >= walls.bounds[i].max_cover:
                i += 1
            for row in range(count if view.atlas.has_plain_flats else 0):
                fill_blocks(pairs[view.atlas.plain_pair].texels[0], rows[row].upper, x // BLOCK, i - first)
                fill_blocks(pairs[view.atlas.plain_pair].texels[1], rows[row].lower, x // BLOCK, i - first)
            continue
        find_pairs(view, &view.blocks[i], walls.bounds[i].min_cover, rise, ROW_BATCH, index)
        for row in range(count):
            for j in range(0 if view.is_small else 4):  # four columns, spread evenly across the block
                prefetch(pairs + index[row][j * (BLOCK - 1) // 3] + ROW_BATCH * STRIPE)
            gather_pairs(pairs, index[row], BLOCK, rows[row].upper + x, rows[row].lower + x)
        for row in range(count if view.atlas.is_shaded else 0):
            shade_block(&view.blocks[i], rows[row].upper + x, rows[row].lower + x)
        i += 1


cdef inline void fill_blocks(uint32_t colour, uint32_t *row, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    cdef uint32_t *pixels = row + first * BLOCK
    cdef Py_ssize_t j
    while pixels < row + end * BLOCK:
        for j in range(BLOCK):
            pixels[j] = colour
        pixels += BLOCK
