"""Draw grates, glass and see-through doors over what is behind them.

A pane is sampled as a wall is (see `_walls.pyx`), and is then blended with the frame by its texel's alpha:

    pixel = texel * alpha + pixel * (1 - alpha)

Blending depends on order, so each column's panes are drawn from far to near. To write along rows all the same,
the work goes in passes. A pass takes the farthest remaining pane of many neighbouring columns, and draws those
together, row by row.

In the depth and label layers nothing is blended. A pane takes the pixels in which its alpha is at least a half,
and the lowest bit of each texel's alpha says which those are.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from cub3d.draw._blend cimport Pixel, alpha_bits, choose, in_each_channel
from cub3d.draw._prefetch cimport prefetch
from cub3d.draw._view cimport BLOCK, Pane, WallSlice, blocks_in, wall_at
from cub3d.draw._walls cimport (
    WallSampler, clear_wall_blocks, restart_band, sample_walls, set_column_wall, write_wall_blocks,
)

cdef enum:
    PASS_BLOCKS = 32  # A pass is at most this many blocks wide.
    PREFETCH_ROWS = 2  # The frame has left the nearest caches by now, so it is read this many rows ahead.

# The panes of one pass: at most one for each column of a few blocks.
cdef struct PanePass:
    int first_block, block_count  # its place in the strip
    # These are by column. A column with no pane has no rows.
    int32_t[PASS_BLOCKS * BLOCK] top, bottom
    const WallSlice *walls[PASS_BLOCKS * BLOCK]
    # These are by block.
    int32_t[PASS_BLOCKS] any_top, any_bottom  # the rows in which any of its columns shows a pane
    int32_t[PASS_BLOCKS] all_top, all_bottom  # the rows in which all of them do
    bint is_crisp[PASS_BLOCKS]  # whether none of its panes needs blending
    WallSampler sampler


cdef void draw_panes(
    const ViewState *view, int32_t *undrawn, int start, int end, double depth, PixelValue *strip
) noexcept nogil:
    cdef PanePass panes
    cdef int stop
    panes.sampler.blocks = view.pane_blocks
    while start < end:
        if not undrawn[start]:
            start += 1
            continue
        panes.first_block = start // BLOCK
        panes.block_count = min(blocks_in(end) - panes.first_block, PASS_BLOCKS)
        stop = min(end, (panes.first_block + panes.block_count) * BLOCK)
        while fill_pass(view, undrawn, start, stop, depth, &panes):
            draw_pass(view, &panes, strip)
        start = stop


cdef bint fill_pass(
    const ViewState *view, int32_t *undrawn, int start, int end, double depth, PanePass *panes
) noexcept nogil:
    """Choose the panes for the next pass, and return whether there are any."""
    cdef Py_ssize_t block, x
    cdef bint found = False
    panes.sampler.due_count = 0
    for block in range(panes.block_count):
        x = (panes.first_block + block) * BLOCK
        found |= fill_block(view, undrawn, max(start, x), min(end, x + BLOCK), depth, panes, block)
    return found


cdef inline const Pane *farthest_undrawn(const ViewState *view, const int32_t *undrawn, Py_ssize_t x) noexcept nogil:
    return <const Pane *>view.panes.items + undrawn[x] - 1


cdef inline bint fill_block(
    const ViewState *view, int32_t *undrawn, Py_ssize_t start, Py_ssize_t end, double depth, PanePass *panes,
    Py_ssize_t block,
) noexcept nogil:
    """Choose the panes for one block of a pass, and return whether there are any.

    Only columns with the most panes left take part, and the others wait. That brings all the columns of the nearest
    pane into the same pass. It is the tallest, and so the dearest to draw.
    """
    cdef int32_t ranks[BLOCK]
    cdef const Pane *pane
    cdef Py_ssize_t x, i
    cdef int32_t rank = 0
    panes.any_top[block], panes.any_bottom[block], panes.is_crisp[block] = view.height, 0, True
    for x in range(start, end):
        ranks[x - start] = 0
        if undrawn[x] and farthest_undrawn(view, undrawn, x).depth > depth:
            ranks[x - start] = farthest_undrawn(view, undrawn, x).rank
        rank = max(rank, ranks[x - start])
    if not rank:
        return False
    clear_wall_blocks(view, &panes.sampler, panes.first_block + block, panes.first_block + block + 1)
    for i in range(block * BLOCK, (block + 1) * BLOCK):
        panes.top[i] = panes.bottom[i] = 0
    for x in range(start, end):
        if ranks[x - start] < rank:
            continue
        pane, i = farthest_undrawn(view, undrawn, x), x - panes.first_block * BLOCK
        undrawn[x] = pane.nearer
        panes.top[i], panes.bottom[i] = pane.top, pane.bottom
        panes.walls[i] = wall_at(view, pane.wall)
        panes.any_top[block] = min(panes.any_top[block], pane.top)
        panes.any_bottom[block] = max(panes.any_bottom[block], pane.bottom)
        panes.is_crisp[block] &= panes.walls[i].is_crisp
        set_column_wall(&panes.sampler, x, panes.walls[i])
    return True


cdef inline void find_rows_of_all_columns(PanePass *panes, Py_ssize_t block) noexcept nogil:
    cdef int32_t top = 0, bottom = panes.any_bottom[block]
    cdef Py_ssize_t j
    for j in range(BLOCK):
        top, bottom = max(top, panes.top[block * BLOCK + j]), min(bottom, panes.bottom[block * BLOCK + j])
    panes.all_top[block], panes.all_bottom[block] = top, bottom


cdef void draw_pass(const ViewState *view, PanePass *panes, PixelValue *strip) noexcept nogil:
    """Go down the rows. In each, draw every run of neighbouring blocks that show a pane there."""
    cdef Py_ssize_t i, run, first = panes.block_count, end = 0
    cdef int y, top = view.height, bottom = 0, last_top = 0
    for i in range(panes.block_count):
        if panes.any_bottom[i]:
            first, end = min(first, i), i + 1
            top, bottom = min(top, panes.any_top[i]), max(bottom, panes.any_bottom[i])
            last_top = max(last_top, panes.any_top[i])
            find_rows_of_all_columns(panes, i)
    for y in range(top, bottom):
        for i in range(first, end if y <= last_top else 0):
            if panes.any_top[i] == y:
                restart_band(&panes.sampler, panes.first_block + i)
        sample_walls(view, &panes.sampler, y)
        i = first
        while i < end:
            run = i
            while i < end and panes.any_top[i] <= y < panes.any_bottom[i]:
                i += 1
            if i > run:
                draw_blocks(view, panes, run, i, y, strip + <size_t>y * view.width + panes.first_block * BLOCK)
            i += 1


cdef inline void draw_blocks(
    const ViewState *view, PanePass *panes, Py_ssize_t first, Py_ssize_t end, int y, PixelValue *out
) noexcept nogil:
    """Draw row `y` of the blocks from `first` to just before `end`. `out` points at the pass's first column."""
    cdef uint32_t texels[PASS_BLOCKS * BLOCK]
    cdef Py_ssize_t i, x, stop = min(end * BLOCK, view.column_count - panes.first_block * BLOCK)
    cdef bint is_crisp = True
    cdef Pixel texel
    write_wall_blocks(&panes.sampler, panes.first_block + first, panes.first_block + end, y, texels + first * BLOCK)
    for i in range(first, end):
        prefetch(out + PREFETCH_ROWS * view.width + i * BLOCK)
        is_crisp &= panes.is_crisp[i]
        if not panes.all_top[i] <= y < panes.all_bottom[i]:  # Columns that show no pane here get a clear texel.
            for x in range(i * BLOCK, (i + 1) * BLOCK):
                texels[x] = choose((panes.top[x] <= y) & (y < panes.bottom[x]), texels[x], 0)
    if PixelValue is uint32_t:
        if is_crisp:
            for i in range(first, stop // BLOCK):
                copy_opaque_texels(texels + i * BLOCK, out + i * BLOCK)
        else:
            for i in range(first, stop // BLOCK):  # A constant count lets the compiler vectorise.
                blend_texels(texels + i * BLOCK, BLOCK, out + i * BLOCK)
        if stop % BLOCK:
            blend_texels(texels + (stop & -BLOCK), stop % BLOCK, out + (stop & -BLOCK))
    else:
        for x in range(first * BLOCK, stop):
            texel.packed = texels[x]
            if texel.channels[3] & 1:
                if PixelValue is float:
                    out[x] = panes.walls[x].depth
                else:
                    out[x] = panes.walls[x].label


cdef inline void copy_opaque_texels(const uint32_t *texels, uint32_t *out) noexcept nogil:
    """A quicker `blend_texels`, for a block in which each texel is either opaque or clear."""
    cdef uint32_t[BLOCK] from_texel, from_frame
    cdef uint32_t is_clear
    cdef Py_ssize_t j
    for j in range(BLOCK):
        is_clear = -<uint32_t>(texels[j] & alpha_bits() == 0)
        from_texel[j], from_frame[j] = texels[j] & ~is_clear, out[j] & is_clear
    for j in range(BLOCK):
        out[j] = from_texel[j] | from_frame[j]


cdef inline void blend_texels(const uint32_t *texels, Py_ssize_t count, uint32_t *out) noexcept nogil:
    """Blend up to BLOCK texels over the frame, a byte at a time. The result is opaque."""
    cdef uint32_t[BLOCK] colours, alphas, mixed
    cdef Py_ssize_t j
    cdef uint8_t alpha
    for j in range(count):
        alphas[j] = in_each_channel((texels[j] & alpha_bits()) // (alpha_bits() // 255))
        colours[j], mixed[j] = texels[j] | alpha_bits(), out[j]
    for j in range(4 * count):
        alpha = (<uint8_t *>alphas)[j]
        (<uint8_t *>mixed)[j] = <uint16_t>(
            (<uint8_t *>colours)[j] * alpha + (<uint8_t *>mixed)[j] * <uint8_t>(255 - alpha) + 255
        ) >> 8
    for j in range(count):
        out[j] = mixed[j]
