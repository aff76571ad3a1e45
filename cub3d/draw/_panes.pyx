"""Grates, glass and see-through doors: walls that are laid over what is behind them by their alpha."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from cub3d.draw._blend cimport Pixel, alpha_bits, choose, in_each_channel
from cub3d.draw._view cimport BLOCK, Pane, Wall, blocks_in, wall_at
from cub3d.draw._walls cimport Sampler, clear_walls, restart_band, sample_walls, show_walls, take_wall

cdef enum:
    BATCH = 32  # blocks that are drawn together

# One pane at most for each column of a few blocks.
cdef struct Sheet:
    int32_t[BATCH * BLOCK] top, bottom
    const Wall *walls[BATCH * BLOCK]
    int32_t[BATCH] highest, lowest  # row of each block
    int first, count  # blocks
    Sampler sampler


cdef void draw_panes(
    const View *view, int32_t *undrawn, int start, int end, double depth, Sample *strip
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


cdef bint take_sheet(const View *view, int32_t *undrawn, int start, int end, double depth, Sheet *sheet) noexcept nogil:
    """Returns whether there is any pane to take."""
    cdef const Pane *pane
    cdef Py_ssize_t x, i, block
    cdef bint found = False
    sheet.sampler.due_count = 0
    for block in range(sheet.count):
        sheet.highest[block], sheet.lowest[block] = view.height, 0
    for x in range(start, end):
        if not undrawn[x] or view.depth[x] <= depth:
            continue
        pane = <const Pane *>view.panes.items + undrawn[x] - 1
        if wall_at(view, pane.wall).depth <= depth:
            continue
        block = x // BLOCK - sheet.first
        if not sheet.lowest[block]:
            clear_walls(view, &sheet.sampler, sheet.first + block, sheet.first + block + 1)
            for i in range(block * BLOCK, (block + 1) * BLOCK):
                sheet.top[i] = sheet.bottom[i] = 0
        i, undrawn[x], found = x - sheet.first * BLOCK, pane.nearer, True
        sheet.top[i], sheet.bottom[i] = pane.top, pane.bottom
        sheet.walls[i] = wall_at(view, pane.wall)
        sheet.highest[block] = min(sheet.highest[block], pane.top)
        sheet.lowest[block] = max(sheet.lowest[block], pane.bottom)
        take_wall(&sheet.sampler, x, sheet.walls[i])
    return found


cdef void draw_sheet(const View *view, Sheet *sheet, Sample *strip) noexcept nogil:
    cdef uint32_t texels[BLOCK]
    cdef Py_ssize_t i, x, first = sheet.count, end = 0
    cdef int y, top = view.height, bottom = 0, last_top = 0
    for i in range(sheet.count):
        if sheet.lowest[i]:
            top, bottom, first, end = min(top, sheet.highest[i]), max(bottom, sheet.lowest[i]), min(first, i), i + 1
            last_top = max(last_top, sheet.highest[i])
    for y in range(top, bottom):
        for i in range(first, end if y <= last_top else 0):
            if sheet.highest[i] == y:
                restart_band(&sheet.sampler, sheet.first + i)
        sample_walls(view, &sheet.sampler, y)
        for i in range(first, end):
            if not sheet.highest[i] <= y < sheet.lowest[i]:
                continue
            x = (sheet.first + i) * BLOCK
            show_walls(&sheet.sampler, sheet.first + i, sheet.first + i + 1, y, texels)
            if x + BLOCK <= view.count:  # a constant count lets the compiler vectorise
                lay_over(sheet, x, BLOCK, y, texels, strip + <size_t>y * view.width + x)
            else:
                lay_over(sheet, x, view.count - x, y, texels, strip + <size_t>y * view.width + x)


cdef inline void lay_over(
    const Sheet *sheet, Py_ssize_t x, Py_ssize_t count, int y, const uint32_t *texels, Sample *out
) noexcept nogil:
    cdef uint32_t[BLOCK] colours, shares, mixed
    cdef Py_ssize_t j, i = x - sheet.first * BLOCK
    cdef Pixel texel
    cdef uint8_t share
    if Sample is uint32_t:
        for j in range(count):
            shares[j] = choose((sheet.top[i + j] <= y) & (y < sheet.bottom[i + j]), texels[j] & alpha_bits(), 0)
            shares[j] = in_each_channel(shares[j] // (alpha_bits() // 255))
            colours[j], mixed[j] = texels[j] | alpha_bits(), out[j]
        for j in range(4 * count):
            share = (<uint8_t *>shares)[j]
            (<uint8_t *>mixed)[j] = <uint16_t>(
                (<uint8_t *>colours)[j] * share + (<uint8_t *>mixed)[j] * <uint8_t>(255 - share) + 255
            ) >> 8
        for j in range(count):
            out[j] = mixed[j]
    else:
        for j in range(count):
            texel.packed = texels[j]
            if sheet.top[i + j] <= y < sheet.bottom[i + j] and texel.channels[3] & 1:
                if Sample is float:
                    out[j] = sheet.walls[i + j].depth
                else:
                    out[j] = sheet.walls[i + j].label
