"""Walls, floor, ceiling and sky, written in row order.

Two scanlines move outward from the horizon. A block of them is sampled again only where one of its columns
has crossed into another texel, and then both are copied out. So near walls cost little more than that copy.

Each loop here does one simple thing to a run of columns, which is the form that compilers vectorise.
"""

from libc.string cimport memcpy

from cub3d.render._atlas cimport BAND, Pair
from cub3d.render._blend cimport blend, choose, in_each_channel
from cub3d.render._flats cimport Sky, Sweep, aim_sky, draw_overhead, find_flat_texels, start_sweep
from cub3d.render._view cimport BLOCK, MAX_BLOCKS, Extents, blocks_in, rise_of

cdef enum:
    RUN = 256  # columns sampled in one go, so that the temporaries stay in the nearest cache

# What a block needs in a row, as flags.
cdef enum:
    WALLS = 1
    FLATS = 2


cdef void draw_colours(const View *strip, Atlas atlas, uint32_t *frame) noexcept nogil:
    cdef View view = strip[0]
    cdef int y
    cdef uint32_t rise
    cdef size_t length = view.count * sizeof(uint32_t)
    cdef Sky sky
    cdef Sweep sweep
    cdef uint32_t *above
    cdef uint32_t *below
    if atlas.has_sky:
        aim_sky(&view, atlas, &sky)
    for y in range(view.height // 2, view.height):
        rise = rise_of(&view, y)
        above = (view.top_half if view.top_half else frame) + <size_t>(view.height - 1 - y) * view.width + view.first
        below = frame + <size_t>y * view.width + view.first
        if not atlas.is_plain:
            start_sweep(&view, atlas, &atlas.flats, max(rise, 1U), &sweep)
        if view.top_half:
            view.upper, view.lower = above, below
            draw_whole_lines(&view, atlas, &sweep, rise)
        elif rise < view.extents.tallest + 2 or not atlas.is_plain:
            update_lines(&view, atlas, &sweep, rise)
        if atlas.has_own_overhead and rise:
            draw_overhead(&view, atlas, &sky, rise)
        if not view.top_half:
            memcpy(above, view.upper, length)
            memcpy(below, view.lower, length)
    if view.top_half:
        memcpy(frame, view.top_half, view.height // 2 * length)


cdef inline void draw_whole_lines(const View *view, Atlas atlas, const Sweep *sweep, uint32_t rise) noexcept nogil:
    """In a small frame little repeats from row to row, so its rows are drawn afresh, straight into place."""
    cdef Py_ssize_t start = 0, end = view.count // BLOCK
    while start < end and rise >= view.extents.high_cover[start]:
        start += 1
    while start < end and rise >= view.extents.high_cover[end - 1]:
        end -= 1
    draw_open_blocks(view, atlas, sweep, rise, 0, start)
    sample_blocks(view, atlas, sweep, rise, WALLS if atlas.is_plain else WALLS | FLATS, start, end)
    draw_open_blocks(view, atlas, sweep, rise, end, view.count // BLOCK)


cdef inline void draw_open_blocks(
    const View *view, Atlas atlas, const Sweep *sweep, uint32_t rise, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    cdef Pair plain = atlas.pairs[0]
    cdef Py_ssize_t x
    if atlas.is_plain:
        for x in range(start * BLOCK, end * BLOCK):
            view.upper[x], view.lower[x] = plain.texels[0], plain.texels[1]
    else:
        sample_blocks(view, atlas, sweep, rise, FLATS, start, end)


cdef inline uint32_t needs_of(const Extents *e, Py_ssize_t i, uint32_t rise, int shift, bint plain) noexcept nogil:
    """Nothing, if no column of the block can differ from the row before. So it is in most rows of a near wall."""
    cdef uint32_t before = e.low_bias[i] + (rise - 2) * e.low_step[i], now = e.high_bias[i] + rise * e.high_step[i]
    cdef bint is_open = rise >= e.low_cover[i]
    cdef bint differs = ((before ^ now) >> shift != 0) | is_open | (rise < 2)
    return (differs & (rise < e.high_cover[i] + 2 * plain)) * WALLS | (is_open & (not plain)) * FLATS


cdef void update_lines(const View *view, Atlas atlas, const Sweep *sweep, uint32_t rise) noexcept nogil:
    cdef uint32_t needs[MAX_BLOCKS]
    cdef uint32_t edges[MAX_BLOCKS + 1]
    cdef Py_ssize_t i, runs = 1, blocks = blocks_in(view.count)
    cdef int shift = atlas.fraction_bits
    cdef bint plain = atlas.is_plain
    for i in range(blocks):
        needs[i] = needs_of(view.extents, i, rise, shift, plain)
    # Listing the runs of like blocks first takes no branch, where testing each in turn would mispredict.
    edges[0] = 0
    for i in range(1, blocks):
        edges[runs] = i
        runs += needs[i] != needs[i - 1]
    edges[runs] = blocks
    for i in range(runs):
        if needs[edges[i]]:
            sample_blocks(view, atlas, sweep, rise, needs[edges[i]], edges[i], edges[i + 1])


cdef void sample_blocks(
    const View *view, Atlas atlas, const Sweep *sweep, uint32_t rise, int needs, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    while start < end:
        sample_run(view, atlas, sweep, rise, needs, start * BLOCK, min(end - start, RUN // BLOCK))
        start += RUN // BLOCK


cdef inline void sample_run(
    const View *view, Atlas atlas, const Sweep *sweep, uint32_t rise, int needs, Py_ssize_t start, size_t blocks
) noexcept nogil:
    cdef uint32_t index[RUN]
    cdef int shift = atlas.fraction_bits
    cdef Py_ssize_t i, count = blocks * BLOCK
    if needs & FLATS:
        find_flat_texels(sweep, start, count, index)
    if needs == WALLS | FLATS:
        for i in range(count):
            index[i] = wall_texel(view, start + i, rise, shift, index[i])
    elif needs == WALLS:
        for i in range(count):
            index[i] = wall_texel(view, start + i, rise, shift, 0)  # pair 0 is the plain ceiling and floor
    gather(atlas.pairs, index, count, view.upper + start, view.lower + start)
    if atlas.has_fog:
        add_fog(view, atlas, sweep, rise, needs, start, count)


cdef inline uint32_t wall_texel(
    const View *view, Py_ssize_t x, uint32_t rise, int shift, uint32_t beyond
) noexcept nogil:
    cdef uint32_t row = (view.bias[x] + rise * view.step[x]) >> shift
    return choose(rise < view.cover[x], view.base[x] + row * BAND, beyond)


cdef inline void gather(
    const Pair *pairs, const uint32_t *index, Py_ssize_t count, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef Pair[8] found
    cdef Py_ssize_t i, j
    for i in range(0, count, 8):
        for j in range(8):
            found[j].both = pairs[index[i + j]].both
        for j in range(8):
            upper[i + j] = found[j].texels[0]
        for j in range(8):
            lower[i + j] = found[j].texels[1]


cdef inline void add_fog(
    const View *view, Atlas atlas, const Sweep *sweep, uint32_t rise, int needs, Py_ssize_t start, Py_ssize_t count
) noexcept nogil:
    cdef uint32_t keeps[RUN]
    cdef uint32_t veils[RUN]
    cdef uint32_t flat_keep = in_each_channel(sweep.keep), flat_veil = sweep.veil
    cdef Py_ssize_t i
    if needs == FLATS:
        for i in range(count):
            keeps[i], veils[i] = flat_keep, flat_veil
    else:
        for i in range(count):
            keeps[i] = choose(rise < view.cover[start + i], view.keep[start + i], flat_keep)
            veils[i] = choose(rise < view.cover[start + i], view.veil[start + i], flat_veil)
    blend(view.lower + start, keeps, veils, count)
    if needs & WALLS or not atlas.has_own_overhead:
        blend(view.upper + start, keeps, veils, count)
