"""Draw grates, glass and see-through doors over what is behind them.

A pane is sampled as a wall is (see `_patches.pyx`), and is then blended with the frame by its texel's alpha:

    pixel = texel * alpha + pixel * (1 - alpha)

Blending depends on order, so each column's panes are drawn from far to near. The work goes in passes. A pass takes
the farthest remaining pane of many neighbouring columns, and draws those together, patch by patch.

In the depth and label layers nothing is blended. A pane takes the pixels in which its alpha is at least a half,
and the lowest bit of each texel's alpha says which those are.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from cub3d.draw._blend cimport OwnPixels, Pixel, alpha_bits, choose, in_each_channel
from cub3d.draw._patches cimport (
    PATCH_HEIGHT, PatchRows, clear_wall_block, patch_rows, patch_top, sample_patch, set_column_wall, wall_mask,
)
from cub3d.draw._view cimport BLOCK, Pane, WallBlock, WallSlice, blocks_in, wall_at

cdef enum:
    PASS_BLOCKS = 32  # A pass is at most this many blocks wide.

# The panes of one block of columns in a pass: at most one for each column.
cdef struct PaneBlock:
    WallBlock walls
    const WallSlice *slices[BLOCK]
    Py_ssize_t x  # its first column
    int top, bottom  # No column shows its pane outside these rows.
    bint is_crisp  # whether none of its panes needs blending


cdef void draw_panes(
    const ViewState *view, int32_t *undrawn, int start, int end, double depth, PixelValue *strip
) noexcept nogil:
    cdef PaneBlock blocks[PASS_BLOCKS]
    cdef Py_ssize_t i, count
    cdef int stop
    while start < end:
        stop, count = min(end, (start & -BLOCK) + PASS_BLOCKS * BLOCK), 0
        while start < stop and not undrawn[start]:
            start += 1
        for i in range(start // BLOCK, blocks_in(stop) if start < stop else 0):
            count += fill_block(view, undrawn, max(start, i * BLOCK), min(stop, (i + 1) * BLOCK), depth, &blocks[count])
        if count:
            draw_pass(view, blocks, count, strip)
        else:
            start = stop


cdef inline const Pane *farthest_undrawn(const ViewState *view, const int32_t *undrawn, Py_ssize_t x) noexcept nogil:
    return <const Pane *>view.panes.items + undrawn[x] - 1


cdef bint fill_block(
    const ViewState *view, int32_t *undrawn, size_t start, size_t end, double depth, PaneBlock *block
) noexcept nogil:
    """Choose the panes for one block of a pass, and return whether there are any.

    Only columns with the most panes left take part, and the others wait. That brings all the columns of the nearest
    pane into the same pass. It is the tallest, and so the dearest to draw.
    """
    cdef int32_t ranks[BLOCK]
    cdef const Pane *pane
    cdef const WallSlice *wall
    cdef size_t x
    cdef int32_t rank = 0
    cdef int top = view.height, bottom = 0
    cdef bint is_crisp = True
    for x in range(start, end):
        ranks[x - start] = 0
        if undrawn[x] and farthest_undrawn(view, undrawn, x).depth > depth:
            ranks[x - start] = farthest_undrawn(view, undrawn, x).rank
        rank = max(rank, ranks[x - start])
    if not rank:
        return False
    clear_wall_block(view, &block.walls)
    for x in range(start, end):
        if ranks[x - start] < rank:
            continue
        pane = farthest_undrawn(view, undrawn, x)
        undrawn[x], wall = pane.nearer, wall_at(view, pane.wall)
        top, bottom, is_crisp = min(top, wall.top), max(bottom, wall.bottom), is_crisp & wall.is_crisp
        block.slices[x % BLOCK] = wall
        set_column_wall(&block.walls, x % BLOCK, wall)
    block.x, block.top, block.bottom, block.is_crisp = start - start % BLOCK, top, bottom, is_crisp
    return True


cdef void draw_pass(const ViewState *view, const PaneBlock *blocks, Py_ssize_t count, PixelValue *strip) noexcept nogil:
    cdef Py_ssize_t i
    cdef int y, top = view.height, bottom = 0
    for i in range(count):
        top, bottom = min(top, blocks[i].top), max(bottom, blocks[i].bottom)
    y = patch_top(view, top)
    while y < bottom:
        for i in range(count):
            if blocks[i].top < y + PATCH_HEIGHT and y < blocks[i].bottom:
                draw_patch(view, &blocks[i], patch_rows(&blocks[i].walls, y, y + PATCH_HEIGHT), strip + blocks[i].x)
        y += PATCH_HEIGHT


cdef inline void draw_patch(
    const ViewState *view, const PaneBlock *block, PatchRows rows, PixelValue *out
) noexcept nogil:
    """`out` points at the block's place in the frame's first row."""
    cdef uint32_t aside[PATCH_HEIGHT][BLOCK]
    cdef uint32_t *texels
    cdef Py_ssize_t j, y, width = view.width, count = min(view.column_count - block.x, BLOCK)
    cdef Pixel texel
    if rows.any_top >= rows.any_bottom:
        return
    sample_patch(view, &block.walls, PatchRows(rows.any_top, rows.any_bottom, 0, 0), <uint32_t *>out, aside)
    out += rows.any_top * width
    for y in range(rows.any_top, rows.any_bottom):
        texels = aside[y - rows.any_top]
        if not rows.all_top <= y < rows.all_bottom:  # Columns that show no pane here get a clear texel.
            for j in range(BLOCK):
                texels[j] &= wall_mask(&block.walls, j, y)
        if PixelValue is uint32_t:
            if count < BLOCK:
                blend_texels(texels, count, out)
            elif block.is_crisp:
                copy_opaque_texels(texels, out)
            else:
                blend_texels(texels, BLOCK, out)  # A constant count lets the compiler vectorise.
        else:
            for j in range(count):
                texel.packed = texels[j]
                if texel.channels[3] & 1:
                    if PixelValue is float:
                        out[j] = block.slices[j].depth
                    else:
                        out[j] = block.slices[j].label
        out += width


cdef inline void copy_opaque_texels(const uint32_t *texels, OwnPixels out) noexcept nogil:
    """A quicker `blend_texels`, for a block in which each texel is either opaque or clear."""
    cdef Py_ssize_t j
    for j in range(BLOCK):
        out[j] = choose(texels[j] & alpha_bits() == 0, out[j], texels[j])


cdef inline void blend_texels(const uint32_t *texels, Py_ssize_t count, OwnPixels out) noexcept nogil:
    """Blend up to BLOCK texels over the frame, a byte at a time. The result is opaque."""
    cdef uint32_t[BLOCK] colours, alphas
    cdef uint8_t *channel = <uint8_t *>out
    cdef Py_ssize_t j
    cdef uint8_t alpha
    for j in range(count):
        alphas[j] = in_each_channel((texels[j] & alpha_bits()) // (alpha_bits() // 255))
        colours[j] = texels[j] | alpha_bits()
    for j in range(4 * count):
        alpha = (<uint8_t *>alphas)[j]
        channel[j] = <uint16_t>((<uint8_t *>colours)[j] * alpha + channel[j] * <uint8_t>(255 - alpha) + 255) >> 8
