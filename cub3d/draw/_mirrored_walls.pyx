"""The pixels of walls in a folded view, where each column has one wall and one read serves two rows.

A block is sampled again only where one of its columns has crossed into another texel. So near walls cost little
more than copying their lines out. Where few rows repeat, every block is sampled straight into the frame.
"""

from libc.stdint cimport uint16_t

from cub3d.draw._blend cimport choose, shade
from cub3d.draw._textures cimport BAND, TexelPair, gather_pairs
from cub3d.draw._view cimport BLOCK, WallBlock, blocks_in

cdef extern from *:
    """
    #ifndef __GNUC__
    #define __builtin_prefetch(address, write, locality)
    #endif
    """
    void prefetch "__builtin_prefetch"(const void *address, int write, int locality) nogil

cdef enum:
    AHEAD = 2  # rows of texels; a large image is read in more streams than a processor follows by itself
    BATCH = 16  # blocks sampled in one go, so that the temporaries stay in the nearest cache

cdef float LEAST_REPEATED = 0.35  # of the rows of walls


cdef inline void measure(const uint32_t *values, uint32_t *lowest, uint32_t *highest) noexcept nogil:
    cdef uint32_t low = values[0], high = low
    cdef Py_ssize_t j
    for j in range(BLOCK):
        low, high = min(low, values[j]), max(high, values[j])
    lowest[0], highest[0] = low, high


cdef void measure_blocks(const ViewState *view, Extents *extents) noexcept nogil:
    cdef WallBlock *block = &view.blocks[(view.column_count - 1) // BLOCK]
    cdef Py_ssize_t i, last = (view.column_count - 1) % BLOCK
    for i in range(last + 1, BLOCK):  # the columns past the strip's end repeat its last
        block.base[i] = block.base[last]
        block.step[i], block.bias[i], block.cover[i] = block.step[last], block.bias[last], block.cover[last]
    extents.tallest = 0
    for i in range(blocks_in(view.column_count)):
        block = &view.blocks[i]
        if not view.top_half:  # a small frame never asks which rows repeat
            measure(block.bias, &extents.low_bias[i], &extents.high_bias[i])
            measure(block.step, &extents.low_step[i], &extents.high_step[i])
        measure(block.cover, &extents.low_cover[i], &extents.high_cover[i])
        extents.tallest = max(extents.tallest, extents.high_cover[i])
    extents.keeps_lines = not view.top_half and (view.column_count % BLOCK or rows_repeat(view, extents))


cdef inline bint rows_repeat(const ViewState *view, const Extents *e) noexcept nogil:
    """Whether enough of the walls' blocks will be as in the row before to repay copying every row from lines."""
    cdef float rows = 0, repeated = 0, texels, unit = 1.0 / (1U << view.atlas.fraction_bits)
    cdef Py_ssize_t i
    for i in range(blocks_in(view.column_count)):
        texels = (2.0 * e.high_step[i] + 0.5 * e.high_cover[i] * (e.high_step[i] - e.low_step[i])) * unit
        rows, repeated = rows + e.high_cover[i], repeated + e.high_cover[i] * max(1 - texels, <float>0)
    return repeated > LEAST_REPEATED * rows


cdef inline bint may_differ(const Extents *e, Py_ssize_t i, uint32_t rise, int shift) noexcept nogil:
    """Whether any column of the block can differ from the row before. In most rows of a near wall, none can."""
    cdef uint32_t before = e.low_bias[i] + (rise - 2) * e.low_step[i], now = e.high_bias[i] + rise * e.high_step[i]
    return (((before ^ now) >> shift != 0) | (rise >= e.low_cover[i])) & (rise < e.high_cover[i] + 2)


cdef void update_lines(const ViewState *view, const Extents *extents, uint32_t rise) noexcept nogil:
    cdef uint32_t differs[MAX_BLOCKS]
    cdef uint16_t due[MAX_BLOCKS + 1]
    cdef Py_ssize_t i, total = 0, blocks = blocks_in(view.column_count)
    cdef int shift = view.atlas.fraction_bits
    if rise >= extents.tallest + 2:
        return
    for i in range(blocks):
        differs[i] = may_differ(extents, i, rise, shift)
    for i in range(blocks):  # with no branch, where testing each in turn would mispredict
        due[total] = i
        total += differs[i]
    sample_pairs(view, extents, due, total, rise, view.upper, view.lower, True)


cdef void draw_lines(
    const ViewState *view, const Extents *extents, uint32_t rise, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef uint16_t due[MAX_BLOCKS + 1]
    cdef TexelPair plain = view.atlas.pairs[view.atlas.plain]
    cdef bint shows_plain = view.atlas.is_plain
    cdef Py_ssize_t i, j, total = 0
    for i in range(blocks_in(view.column_count)):
        if rise < extents.high_cover[i]:
            due[total] = i
            total += 1
        elif shows_plain:
            for j in range(BLOCK):
                upper[i * BLOCK + j] = plain.texels[0]
            for j in range(BLOCK):
                lower[i * BLOCK + j] = plain.texels[1]
    sample_pairs(view, extents, due, total, rise, upper, lower, not view.is_small)


cdef void merge_lines(
    const ViewState *view, uint32_t rise, const uint32_t *walls, const uint32_t *flats, uint32_t *row
) noexcept nogil:
    cdef uint32_t[BLOCK] of_walls, of_flats
    cdef uint32_t is_wall
    cdef const WallBlock *block = view.blocks
    cdef Py_ssize_t _, j
    for _ in range(blocks_in(view.column_count)):
        for j in range(BLOCK):
            is_wall = -<uint32_t>(rise < block.cover[j])
            of_walls[j], of_flats[j] = walls[j] & is_wall, flats[j] & ~is_wall
        for j in range(BLOCK):
            row[j] = of_walls[j] | of_flats[j]
        block, walls, flats, row = block + 1, walls + BLOCK, flats + BLOCK, row + BLOCK


cdef inline void sample_pairs(
    const ViewState *view, const Extents *extents, const uint16_t *due, Py_ssize_t count, uint32_t rise,
    uint32_t *upper, uint32_t *lower, bint looks_ahead,
) noexcept nogil:
    cdef uint32_t index[BATCH][BLOCK]
    cdef uint32_t plain = view.atlas.plain
    cdef const TexelPair *pairs = view.atlas.pairs
    cdef const WallBlock *blocks = view.blocks
    cdef int shift = view.atlas.fraction_bits
    cdef Py_ssize_t i, j, batch
    while count:
        batch = min(count, BATCH)
        for i in range(batch):
            find_pairs(&blocks[due[i]], extents.low_cover[due[i]], rise, shift, plain, index[i])
        for i in range(batch):
            for j in range(4 if looks_ahead else 0):  # from the first column to the last
                prefetch(pairs + index[i][j * (BLOCK - 1) // 3] + AHEAD * BAND, 0, 3)
            gather_pairs(pairs, index[i], BLOCK, upper + due[i] * BLOCK, lower + due[i] * BLOCK)
        for i in range(batch if view.atlas.is_shaded else 0):
            shade(upper + due[i] * BLOCK, blocks[due[i]].light_scale, blocks[due[i]].fog_add, BLOCK)
            shade(lower + due[i] * BLOCK, blocks[due[i]].light_scale, blocks[due[i]].fog_add, BLOCK)
        due, count = due + batch, count - batch


cdef inline void find_pairs(
    const WallBlock *block, uint32_t low_cover, uint32_t rise, int shift, uint32_t beyond, uint32_t *index
) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(BLOCK):
        index[j] = block.base[j] + (block.bias[j] + rise * block.step[j] >> shift) * BAND
    if rise >= low_cover:
        for j in range(BLOCK):
            index[j] = choose(rise < block.cover[j], index[j], beyond)
