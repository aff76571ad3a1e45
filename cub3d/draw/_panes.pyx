"""Grates, glass and see-through doors: walls that are laid over what is behind them by their alpha."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from cub3d.draw._blend cimport Pixel, alpha_bits, choose, in_each_channel
from cub3d.draw._view cimport BLOCK, Pane, WallSlice, blocks_in, wall_at
from cub3d.draw._walls cimport WallSampler, clear_wall_blocks, restart_band, sample_walls, write_wall_blocks, set_column_wall

cdef enum:
    BATCH = 32  # blocks that are drawn together

# One pane at most for each column of a few blocks.
cdef struct Sheet:
    int32_t[BATCH * BLOCK] top, bottom
    const WallSlice *walls[BATCH * BLOCK]
    int32_t[BATCH] highest, lowest  # row of each block
    int32_t[BATCH] full_top, full_bottom  # the rows in which all its columns show
    bint is_crisp[BATCH]  # whether all its panes are
    int first, count  # blocks
    WallSampler sampler


cdef void draw_panes(
    const ViewState *view, int32_t *undrawn, int start, int end, double depth, PixelValue *strip
) noexcept nogil:
    cdef Sheet sheet
    cdef int stop
    sheet.sampler.blocks = view.pane_blocks
    while start < end:
        if not undrawn[start]:
            start += 1
            continue
        sheet.first = start // BLOCK
        sheet.count = min(blocks_in(end) - sheet.first, BATCH)
        stop = min(end, (sheet.first + sheet.count) * BLOCK)
        while take_sheet(view, undrawn, start, stop, depth, &sheet):
            draw_sheet(view, &sheet, strip)
        start = stop


cdef bint take_sheet(const ViewState *view, int32_t *undrawn, int start, int end, double depth, Sheet *sheet) noexcept nogil:
    """Returns whether there is any pane to take."""
    cdef Py_ssize_t block, x
    cdef bint found = False
    sheet.sampler.due_count = 0
    for block in range(sheet.count):
        x = (sheet.first + block) * BLOCK
        found |= take_block(view, undrawn, max(start, x), min(end, x + BLOCK), depth, sheet, block)
    return found


cdef inline const Pane *pane_at(const ViewState *view, int32_t number) noexcept nogil:
    return <const Pane *>view.panes.items + number - 1


cdef inline bint take_block(
    const ViewState *view, int32_t *undrawn, Py_ssize_t start, Py_ssize_t end, double depth, Sheet *sheet, Py_ssize_t block
) noexcept nogil:
    """Only those of the highest rank, so that the columns of a near pane, which is tall, are drawn together."""
    cdef int32_t ranks[BLOCK]
    cdef const Pane *pane
    cdef Py_ssize_t x, i
    cdef int32_t rank = 0
    sheet.highest[block], sheet.lowest[block], sheet.is_crisp[block] = view.height, 0, True
    for x in range(start, end):
        ranks[x - start] = 0
        if undrawn[x] and view.depth[x] > depth and wall_at(view, pane_at(view, undrawn[x]).wall).depth > depth:
            ranks[x - start] = pane_at(view, undrawn[x]).rank
        rank = max(rank, ranks[x - start])
    if not rank:
        return False
    clear_wall_blocks(view, &sheet.sampler, sheet.first + block, sheet.first + block + 1)
    for i in range(block * BLOCK, (block + 1) * BLOCK):
        sheet.top[i] = sheet.bottom[i] = 0
    for x in range(start, end):
        if ranks[x - start] < rank:
            continue
        pane, i = pane_at(view, undrawn[x]), x - sheet.first * BLOCK
        undrawn[x] = undrawn[x] - 1 if rank > 1 else 0
        sheet.top[i], sheet.bottom[i] = pane.top, pane.bottom
        sheet.walls[i] = wall_at(view, pane.wall)
        sheet.highest[block] = min(sheet.highest[block], pane.top)
        sheet.lowest[block] = max(sheet.lowest[block], pane.bottom)
        sheet.is_crisp[block] &= sheet.walls[i].is_crisp
        set_column_wall(&sheet.sampler, x, sheet.walls[i])
    return True


cdef inline void find_full_rows(Sheet *sheet, Py_ssize_t block) noexcept nogil:
    cdef int32_t top = 0, bottom = sheet.lowest[block]
    cdef Py_ssize_t j
    for j in range(BLOCK):
        top, bottom = max(top, sheet.top[block * BLOCK + j]), min(bottom, sheet.bottom[block * BLOCK + j])
    sheet.full_top[block], sheet.full_bottom[block] = top, bottom


cdef void draw_sheet(const ViewState *view, Sheet *sheet, PixelValue *strip) noexcept nogil:
    cdef Py_ssize_t i, run, first = sheet.count, end = 0
    cdef int y, top = view.height, bottom = 0, last_top = 0
    for i in range(sheet.count):
        if sheet.lowest[i]:
            top, bottom, first, end = min(top, sheet.highest[i]), max(bottom, sheet.lowest[i]), min(first, i), i + 1
            last_top = max(last_top, sheet.highest[i])
            find_full_rows(sheet, i)
    for y in range(top, bottom):
        for i in range(first, end if y <= last_top else 0):
            if sheet.highest[i] == y:
                restart_band(&sheet.sampler, sheet.first + i)
        sample_walls(view, &sheet.sampler, y)
        i = first
        while i < end:
            run = i
            while i < end and sheet.highest[i] <= y < sheet.lowest[i]:
                i += 1
            if i > run:
                draw_blocks(view, sheet, run, i, y, strip + <size_t>y * view.width + sheet.first * BLOCK)
            i += 1


cdef inline void draw_blocks(
    const ViewState *view, Sheet *sheet, Py_ssize_t first, Py_ssize_t end, int y, PixelValue *out
) noexcept nogil:
    """Some of the sheet's blocks in one row. `out` is the place of the sheet's first column."""
    cdef uint32_t texels[BATCH * BLOCK]
    cdef Py_ssize_t i, x, stop = min(end * BLOCK, view.column_count - sheet.first * BLOCK)
    cdef bint is_crisp = True
    cdef Pixel texel
    write_wall_blocks(&sheet.sampler, sheet.first + first, sheet.first + end, y, texels + first * BLOCK)
    for i in range(first, end):
        is_crisp &= sheet.is_crisp[i]
        if not sheet.full_top[i] <= y < sheet.full_bottom[i]:
            for x in range(i * BLOCK, (i + 1) * BLOCK):
                texels[x] = choose((sheet.top[x] <= y) & (y < sheet.bottom[x]), texels[x], 0)
    if PixelValue is uint32_t:
        if is_crisp:
            for i in range(first, stop // BLOCK):
                cut_in(texels + i * BLOCK, out + i * BLOCK)
        else:
            for i in range(first, stop // BLOCK):  # a constant count lets the compiler vectorise
                lay_over(texels + i * BLOCK, BLOCK, out + i * BLOCK)
        if stop % BLOCK:
            lay_over(texels + (stop & -BLOCK), stop % BLOCK, out + (stop & -BLOCK))
    else:
        for x in range(first * BLOCK, stop):
            texel.packed = texels[x]
            if texel.channels[3] & 1:
                if PixelValue is float:
                    out[x] = sheet.walls[x].depth
                else:
                    out[x] = sheet.walls[x].label


cdef inline void cut_in(const uint32_t *texels, uint32_t *out) noexcept nogil:
    """What `lay_over` comes to for a block in which each texel is solid or clear."""
    cdef uint32_t[BLOCK] laid, kept
    cdef uint32_t is_clear
    cdef Py_ssize_t j
    for j in range(BLOCK):
        is_clear = -<uint32_t>(texels[j] & alpha_bits() == 0)
        laid[j], kept[j] = texels[j] & ~is_clear, out[j] & is_clear
    for j in range(BLOCK):
        out[j] = laid[j] | kept[j]


cdef inline void lay_over(const uint32_t *texels, Py_ssize_t count, uint32_t *out) noexcept nogil:
    cdef uint32_t[BLOCK] colours, shares, mixed
    cdef Py_ssize_t j
    cdef uint8_t share
    for j in range(count):
        shares[j] = in_each_channel((texels[j] & alpha_bits()) // (alpha_bits() // 255))
        colours[j], mixed[j] = texels[j] | alpha_bits(), out[j]
    for j in range(4 * count):
        share = (<uint8_t *>shares)[j]
        (<uint8_t *>mixed)[j] = <uint16_t>(
            (<uint8_t *>colours)[j] * share + (<uint8_t *>mixed)[j] * <uint8_t>(255 - share) + 255
        ) >> 8
    for j in range(count):
        out[j] = mixed[j]
