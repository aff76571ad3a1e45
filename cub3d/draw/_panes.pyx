"""Grates, glass and see-through doors: walls that are laid over what is behind them by their alpha."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from cub3d.draw._blend cimport Pixel, alpha_bits, choose, in_each_channel
from cub3d.draw._view cimport BLOCK, MAX_BLOCKS, Pane, Wall, blocks_in, wall_at
from cub3d.draw._walls cimport NEVER, Band, clear_walls, sample_walls, show_walls, take_wall

cdef enum:
    BATCH = 32  # blocks that are drawn together

# One pane at most for each column of a few blocks.
cdef struct Layer:
    int32_t[BATCH * BLOCK] top, bottom
    const Wall *walls[BATCH * BLOCK]
    int32_t[BATCH] highest, lowest  # row of each block
    int first, count  # blocks


cdef void draw_panes(
    const View *view, int32_t *undrawn, int start, int end, double depth, Sample *strip
) noexcept nogil:
    cdef Layer layer
    cdef Band bands[MAX_BLOCKS]
    cdef int stop
    while start < end:
        if not undrawn[start]:
            start += 1
            continue
        layer.first = start // BLOCK
        layer.count = min(blocks_in(end) - layer.first, BATCH)
        stop = min(end, (layer.first + layer.count) * BLOCK)
        while take_layer(view, undrawn, start, stop, depth, &layer, bands):
            draw_layer(view, &layer, bands, strip)
        start = stop


cdef bint take_layer(
    const View *view, int32_t *undrawn, int start, int end, double depth, Layer *layer, Band *bands
) noexcept nogil:
    """Returns whether there is any pane to take."""
    cdef const Pane *pane
    cdef Py_ssize_t x, i, block
    cdef bint found = False
    for block in range(layer.count):
        layer.highest[block], layer.lowest[block] = view.height, 0
    for x in range(start, end):
        if not undrawn[x] or view.depth[x] <= depth:
            continue
        pane = <const Pane *>view.panes.items + undrawn[x] - 1
        if wall_at(view, pane.wall).depth <= depth:
            continue
        block = x // BLOCK - layer.first
        if not layer.lowest[block]:
            clear_walls(view, view.pane_blocks, bands, layer.first + block, layer.first + block + 1)
            for i in range(block * BLOCK, (block + 1) * BLOCK):
                layer.top[i] = layer.bottom[i] = 0
        i, undrawn[x], found = x - layer.first * BLOCK, pane.nearer, True
        layer.top[i], layer.bottom[i] = pane.top, pane.bottom
        layer.walls[i] = wall_at(view, pane.wall)
        layer.highest[block] = min(layer.highest[block], pane.top)
        layer.lowest[block] = max(layer.lowest[block], pane.bottom)
        take_wall(view.pane_blocks, bands, x, layer.walls[i])
    return found


cdef void draw_layer(const View *view, const Layer *layer, Band *bands, Sample *strip) noexcept nogil:
    cdef uint32_t texels[BLOCK]
    cdef Band *band
    cdef Py_ssize_t i, x, first = layer.count, end = 0
    cdef int y, top = view.height, bottom = 0
    for i in range(layer.count):
        if layer.lowest[i]:
            top, bottom, first, end = min(top, layer.highest[i]), max(bottom, layer.lowest[i]), min(first, i), i + 1
        bands[layer.first + i].last = layer.highest[i] - 1 if layer.lowest[i] else NEVER
    for y in range(top, bottom):
        sample_walls(view, view.pane_blocks, bands, layer.first + first, layer.first + end, y)
        for i in range(first, end):
            if not layer.highest[i] <= y < layer.lowest[i]:
                continue
            band, x = &bands[layer.first + i], (layer.first + i) * BLOCK
            show_walls(&view.pane_blocks[layer.first + i], band, y, texels)
            if x + BLOCK <= view.count:  # a constant count lets the compiler vectorise
                lay_over(layer, x, BLOCK, y, texels, strip + <size_t>y * view.width + x)
            else:
                lay_over(layer, x, view.count - x, y, texels, strip + <size_t>y * view.width + x)
            if y + 1 == layer.lowest[i]:
                band.last = NEVER


cdef inline void lay_over(
    const Layer *layer, Py_ssize_t x, Py_ssize_t count, int y, const uint32_t *texels, Sample *out
) noexcept nogil:
    cdef uint32_t[BLOCK] colours, shares, mixed
    cdef Py_ssize_t j, i = x - layer.first * BLOCK
    cdef Pixel texel
    cdef uint8_t share
    if Sample is uint32_t:
        for j in range(count):
            shares[j] = choose((layer.top[i + j] <= y) & (y < layer.bottom[i + j]), texels[j] & alpha_bits(), 0)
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
            if layer.top[i + j] <= y < layer.bottom[i + j] and texel.channels[3] & 1:
                if Sample is float:
                    out[j] = layer.walls[i + j].depth
                else:
                    out[j] = layer.walls[i + j].label
