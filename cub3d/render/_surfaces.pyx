"""Walls, floor, ceiling and sky, written in row order.

Two scanlines move outward from the horizon. A block of them is sampled again only where one of its columns
has crossed into another texel, and then both are copied out. So near walls cost little more than that copy.

Each loop here does one simple thing to a run of columns, which is the form that compilers vectorise.
"""

from libc.math cimport INFINITY, M_PI, floor
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from cub3d.render._atlas cimport BAND, Image, Level, Pair, clarity_at, flat_stride, frame_offset, level_for
from cub3d.render._blend cimport blend, choose, dim, in_each_channel, veil
from cub3d.render._view cimport BLOCK, MAX_BLOCKS, Extents, Sample, blocks_in, rise_of

cdef enum:
    RUN = 256  # columns sampled in one go, so that the temporaries stay in the nearest cache

# What a block needs in a row, as flags.
cdef enum:
    WALLS = 1
    FLATS = 2

cdef double SKY_SLOPE = 0.5  # the top of a sky image is this far up for each cell ahead

# One row of the floor or the ceiling. Places are fractions of a cell in 32 bits, which wrap as cells do.
cdef struct Sweep:
    uint32_t offset, width, height
    uint32_t u, v, du, dv
    uint32_t keep, veil  # its fog


cdef void draw_colours(const View *view, Atlas atlas, uint32_t *frame) noexcept nogil:
    cdef int y
    cdef uint32_t rise
    cdef size_t length = view.count * sizeof(uint32_t)
    cdef const Pair *sky_row = NULL
    frame += view.first
    cdef uint32_t *top = view.top_half if view.top_half else frame
    for y in range(view.height // 2, view.height):
        rise = rise_of(view, y)
        if rise < view.extents.tallest + 2 or not atlas.is_plain:
            update_lines(view, atlas, rise)
        if atlas.has_own_overhead and rise:
            if atlas.has_sky:
                sky_row = sample_sky(view, atlas, rise, sky_row)
            else:
                sample_ceiling(view, atlas, rise)
            put_overhead(view, rise)
        memcpy(top + <size_t>(view.height - 1 - y) * view.width, view.upper, length)
        memcpy(frame + <size_t>y * view.width, view.lower, length)
    if view.top_half:
        memcpy(frame, top, view.height // 2 * length)


cdef inline uint32_t needs_of(const Extents *e, Py_ssize_t i, uint32_t rise, int shift, bint plain) noexcept nogil:
    """Nothing, if no column of the block can differ from the row before. So it is in most rows of a near wall."""
    cdef uint32_t before = e.low_bias[i] + (rise - 2) * e.low_step[i], now = e.high_bias[i] + rise * e.high_step[i]
    cdef bint is_open = rise >= e.low_cover[i]
    cdef bint differs = ((before ^ now) >> shift != 0) | is_open | (rise < 2)
    return (differs & (rise < e.high_cover[i] + 2 * plain)) * WALLS | (is_open & (not plain)) * FLATS


cdef void update_lines(const View *view, Atlas atlas, uint32_t rise) noexcept nogil:
    cdef uint32_t needs[MAX_BLOCKS]
    cdef uint32_t edges[MAX_BLOCKS + 1]
    cdef Py_ssize_t i, start, end, runs = 1, blocks = blocks_in(view.count)
    cdef int shift = atlas.fraction_bits
    cdef bint plain = atlas.is_plain
    cdef Sweep sweep
    if not plain:
        start_sweep(view, atlas, &atlas.flats, max(rise, 1U), &sweep)
    for i in range(blocks):
        needs[i] = needs_of(view.extents, i, rise, shift, plain)
    # Listing the runs of like blocks first takes no branch, where testing each in turn would mispredict.
    edges[0] = 0
    for i in range(1, blocks):
        edges[runs] = i
        runs += needs[i] != needs[i - 1]
    edges[runs] = blocks
    for i in range(runs):
        start, end = edges[i] * BLOCK, edges[i + 1] * BLOCK
        while needs[edges[i]] and start < end:
            sample_run(view, atlas, &sweep, rise, needs[edges[i]], start, min(end - start, RUN) // BLOCK)
            start += RUN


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


cdef inline uint32_t wall_texel(const View *view, Py_ssize_t x, uint32_t rise, int shift, uint32_t beyond) noexcept nogil:
    cdef uint32_t row = (view.bias[x] + rise * view.step[x]) >> shift
    return choose(rise < view.cover[x], view.base[x] + row * BAND, beyond)


cdef inline void gather(
    const Pair *pairs, const uint32_t *index, Py_ssize_t count, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef Pair a, b, c, d
    cdef Py_ssize_t i
    for i in range(0, count, 4):
        a.both, b.both = pairs[index[i]].both, pairs[index[i + 1]].both
        c.both, d.both = pairs[index[i + 2]].both, pairs[index[i + 3]].both
        upper[i], upper[i + 1], upper[i + 2], upper[i + 3] = a.texels[0], b.texels[0], c.texels[0], d.texels[0]
        lower[i], lower[i + 1], lower[i + 2], lower[i + 3] = a.texels[1], b.texels[1], c.texels[1], d.texels[1]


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


cdef inline uint32_t fraction(double cells) noexcept nogil:
    return <uint32_t><int64_t>((cells - floor(cells)) * 4294967296.0)


cdef void start_sweep(const View *view, Atlas atlas, const Image *image, uint32_t rise, Sweep *sweep) noexcept nogil:
    cdef double pixel = 1.0 / rise, depth = view.scale * pixel  # a pixel's width on the floor, and how far
    cdef double left = (0.5 - view.width / 2.0) * pixel
    cdef int side = max(image.levels[0].width, image.levels[0].height)
    # A pixel is 2 * depth times as long as it is wide. Filtering for a little less keeps the floor crisp.
    cdef const Level *level = &image.levels[level_for(side * pixel * max(1.0, 1.5 * depth), image.widths)]
    sweep.offset = level.offset + frame_offset(image, view.clock)
    sweep.width, sweep.height = level.width, level.height
    sweep.du, sweep.dv = fraction(-view.dir_y * pixel), fraction(view.dir_x * pixel)
    sweep.u = fraction(view.x + view.dir_x * depth - view.dir_y * left) + view.first * sweep.du
    sweep.v = fraction(view.y + view.dir_y * depth + view.dir_x * left) + view.first * sweep.dv
    sweep.keep = clarity_at(atlas, depth)
    sweep.veil = veil(atlas.fog_colour, sweep.keep)


cdef inline void find_flat_texels(const Sweep *sweep, uint32_t start, Py_ssize_t count, uint32_t *index) noexcept nogil:
    cdef uint32_t width = sweep.width, height = sweep.height, stride = flat_stride(width), offset = sweep.offset
    cdef uint32_t du = sweep.du, dv = sweep.dv, u = sweep.u + start * du, v = sweep.v + start * dv
    cdef int shift = 32 - level_for(width, 32)
    cdef Py_ssize_t i
    if width == height and width > 1 and width & (width - 1) == 0:  # the usual size, where shifts will do
        for i in range(count):
            index[i] = offset + (v >> shift) * stride + (u >> shift)
            u, v = u + du, v + dv
    else:
        for i in range(count):
            index[i] = offset + ((v >> 16) * height >> 16) * stride + ((u >> 16) * width >> 16)
            u, v = u + du, v + dv


cdef void sample_ceiling(const View *view, Atlas atlas, uint32_t rise) noexcept nogil:
    """Fill `view.overhead` from a ceiling whose size differs from the floor's, so that they share no read."""
    cdef Sweep sweep
    cdef const Pair *pairs = atlas.pairs
    cdef uint32_t *line = view.overhead
    cdef Py_ssize_t x, count = view.count
    start_sweep(view, atlas, &atlas.overhead, rise, &sweep)
    find_flat_texels(&sweep, 0, count, line)
    for x in range(count):
        line[x] = pairs[line[x]].texels[0]
    if sweep.keep < 255:
        for x in range(count):
            line[x] = dim(line[x], sweep.keep) + sweep.veil


cdef const Pair *sample_sky(const View *view, Atlas atlas, uint32_t rise, const Pair *shown) noexcept nogil:
    """Fill `view.overhead`, unless it holds the right row of texels already. The image wraps once, from the east."""
    cdef const Image *image = &atlas.overhead
    cdef double density = min(image.levels[0].width / (2 * M_PI), image.levels[0].height / SKY_SLOPE)
    cdef const Level *level = &image.levels[level_for(density / view.scale, image.widths)]
    cdef int up = <int>min(rise / (2 * view.scale * SKY_SLOPE) * level.height, level.height - 1.0)
    cdef const Pair *row = atlas.pairs + level.offset + frame_offset(image, view.clock)
    row += (level.height - 1 - up) * flat_stride(level.width)
    cdef uint32_t heading = fraction(view.angle / (2 * M_PI))
    cdef uint64_t width = level.width
    cdef Py_ssize_t x
    if row != shown:
        for x in range(view.count):
            view.overhead[x] = row[<uint32_t>(heading + view.bearing[x]) * width >> 32].texels[0]
    return row


cdef void put_overhead(const View *view, uint32_t rise) noexcept nogil:
    cdef Py_ssize_t x, count = view.count
    for x in range(count):
        view.upper[x] = choose(rise < view.cover[x], view.upper[x], view.overhead[x])


cdef inline void write_row(
    const View *view, int y, const Sample *walls, Sample flat, Sample *frame
) noexcept nogil:
    cdef Sample *row = frame + <size_t>y * view.width + view.first
    cdef const uint32_t *cover = view.cover
    cdef uint32_t rise = rise_of(view, y)
    cdef Py_ssize_t x, count = view.count
    cdef Sample wall
    for x in range(count):
        wall = walls[x]
        row[x] = wall if rise < cover[x] else flat


cdef void draw_depth(const View *view, Atlas atlas, float *frame) noexcept nogil:
    cdef int y
    cdef float flat
    for y in range(view.height):
        flat = INFINITY if atlas.has_sky and y < view.height // 2 else view.scale / max(rise_of(view, y), 1U)
        write_row(view, y, view.depth, flat, frame)


cdef void draw_labels(const View *view, Atlas atlas, uint8_t *frame) noexcept nogil:
    cdef int y
    for y in range(view.height):
        write_row(view, y, view.label, atlas.ceiling_label if y < view.height // 2 else atlas.floor_label, frame)
