"""Draw the spans of wall, patch by patch.

Walls are quickest to sample down a block of columns (see `_patches.pyx`), and a block's pixels in one row are just
one line of the processor's cache. So the frame is drawn PATCH_HEIGHT rows at a time, and those from left to right.

Each column of a block holds one wall at a time. The spans are put into the blocks in the order of the rows in which
they start. When a column needs the place of a wall that has not been drawn yet, its block is first drawn down to
that row. Where only some of a block's columns show a wall, the others keep what is in the frame.
"""

from libc.stdint cimport int16_t

from cub3d.draw._blend cimport OwnPixels
from cub3d.draw._patches cimport (
    PATCH_HEIGHT, PatchRows, clear_wall_block, patch_rows, patch_top, sample_patch, set_column_wall, wall_mask,
)
from cub3d.draw._prefetch cimport prefetch
from cub3d.draw._view cimport BLOCK, Span, WallBlock, blocks_in, wall_at

cdef enum:
    # The edge between two walls is mostly slanted, so the other columns of a block soon need their places too. A
    # block that is drawn early therefore also finishes the walls that end within this many rows.
    MAX_OVERLAP = 12


cdef void draw_walls(const ViewState *view, uint32_t *strip) noexcept nogil:
    cdef Py_ssize_t i, block_count = blocks_in(view.column_count)
    cdef int y, top, bottom = 0
    for i in range(block_count):
        clear_wall_block(view, &view.blocks[i])
    while bottom < view.height:
        top, bottom = bottom, min(patch_top(view, bottom) + PATCH_HEIGHT, view.height)
        for y in range(top, bottom):
            start_walls(view, y, top, bottom, strip)
        for i in range(block_count):
            draw_patch(view, i, top, bottom, strip)


cdef inline void start_walls(const ViewState *view, int y, int top, int bottom, uint32_t *strip) noexcept nogil:
    """Put the walls that start in row `y` into their blocks. The current patches run from `top` to `bottom`."""
    cdef const Span *spans = <const Span *>view.sorted_spans.items
    cdef WallBlock *block
    cdef Py_ssize_t i
    cdef size_t x
    for i in range(view.bucket_starts[2 * y + 1], view.bucket_starts[2 * y + 2]):
        prefetch(wall_at(view, spans[min(i + 8, view.spans.count - 1)].shown))
        x = spans[i].x
        block = &view.blocks[x // BLOCK]
        if block.top[x % BLOCK] < block.bottom[x % BLOCK]:
            draw_patch(view, x // BLOCK, top, last_bottom(block, y, min(y + MAX_OVERLAP, bottom)), strip)
        set_column_wall(block, x % BLOCK, wall_at(view, spans[i].shown))


cdef inline int last_bottom(const WallBlock *block, int16_t low, int16_t high) noexcept nogil:
    """Return the greatest `bottom` of a block's columns that is from `low` to `high`, or `low` if none is."""
    cdef Py_ssize_t j
    for j in range(BLOCK):
        low = max(low, <int16_t>(block.bottom[j] & -<int16_t>(block.bottom[j] <= high)))
    return low


cdef void draw_patch(const ViewState *view, Py_ssize_t index, int top, int16_t bottom, uint32_t *strip) noexcept nogil:
    """Draw what is left of one block's walls in the rows from `top` to just before `bottom`."""
    cdef WallBlock *block = &view.blocks[index]
    cdef PatchRows rows = patch_rows(block, top, bottom)
    cdef uint32_t aside[PATCH_HEIGHT][BLOCK]
    cdef uint32_t *out = strip + index * BLOCK
    cdef Py_ssize_t j, y, count = view.column_count - index * BLOCK
    if rows.any_top >= rows.any_bottom:
        return
    for y in range(rows.any_top, rows.all_top):
        prefetch(out + y * view.width)
    for y in range(rows.all_bottom, rows.any_bottom):
        prefetch(out + y * view.width)
    sample_patch(view, block, rows, out, aside)
    if count >= BLOCK:  # A constant count lets the compiler vectorise.
        merge_rows(view, block, BLOCK, rows.any_top, rows.all_top, aside, out)
        merge_rows(view, block, BLOCK, rows.all_bottom, rows.any_bottom, &aside[rows.all_bottom - rows.any_top], out)
    else:
        merge_rows(view, block, count, rows.any_top, rows.any_bottom, aside, out)
    for j in range(BLOCK):
        block.top[j] = max(block.top[j], bottom)


cdef inline void merge_rows(
    const ViewState *view, const WallBlock *block, Py_ssize_t count, int top, int bottom,
    const uint32_t (*aside)[BLOCK], OwnPixels out,
) noexcept nogil:
    """Copy rows from `aside` to the frame, in those of the block's first `count` columns that show their wall there."""
    cdef uint32_t mask
    cdef Py_ssize_t j, y, width = view.width
    for y in range(top, bottom):
        for j in range(count):
            mask = wall_mask(block, j, y)
            out[y * width + j] = aside[y - top][j] & mask | out[y * width + j] & ~mask
