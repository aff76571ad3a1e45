"""Walls, floor, ceiling and sky, written in row order.

Two scanlines move outward from the horizon. A block of them is sampled again only where one of its columns
has crossed into another texel, and then both are copied out. So near walls cost little more than that copy.
"""

from libc.math cimport INFINITY, M_PI, floor
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from cub3d.render._atlas cimport Image, Level, Pair, frame_offset, haze_at, level_for
from cub3d.render._blend cimport choose, mix
from cub3d.render._view cimport BLOCK, Block, Extent, Sample, blocks_in, rise_of

cdef double SKY_SLOPE = 0.5  # the top of a sky image is this far up for each cell ahead

# One row of the floor or the ceiling. Places are fractions of a cell in 32 bits, which wrap as cells do.
cdef struct Sweep:
    const uint32_t *texels
    uint32_t width, height
    uint32_t u, v, du, dv
    uint32_t haze, fog


cdef void draw_colours(const View *view, Atlas atlas, uint32_t *frame) noexcept nogil:
    cdef int y, i
    cdef uint32_t rise, tallest = 0
    cdef size_t length = view.count * sizeof(uint32_t)
    cdef const uint32_t *sky_row = NULL
    for i in range(blocks_in(view.count)):
        tallest = max(tallest, view.extents[i].high_cover)
    frame += view.first
    for y in range(view.height // 2, view.height):
        rise = rise_of(view, y)
        if rise < tallest + 2:
            update_walls(view, atlas, rise)
        if not atlas.is_plain and rise:
            sky_row = update_flats(view, atlas, rise, sky_row)
        memcpy(frame + <size_t>(view.height - 1 - y) * view.width, view.upper, length)
        memcpy(frame + <size_t>y * view.width, view.lower, length)


cdef inline bint has_changed(const Extent *extent, uint32_t rise, int shift) noexcept nogil:
    """Whether any column may differ from the row before. Most rows of a near wall do not."""
    cdef uint32_t before = extent.low_bias + (rise - 2) * extent.low_step
    cdef uint32_t now = extent.high_bias + rise * extent.high_step
    cdef bint crosses = (before ^ now) >> shift != 0
    return (crosses | (rise >= extent.low_cover) | (rise < 2)) & (rise < extent.high_cover + 2)


cdef void update_walls(const View *view, Atlas atlas, uint32_t rise) noexcept nogil:
    cdef int shift = atlas.fraction_bits
    cdef const Pair *pairs = atlas.pairs
    cdef uint32_t *changed = view.spare
    cdef Py_ssize_t i, count = 0, at
    # Listing the blocks first takes no branch, where testing each in turn would mispredict.
    for i in range(blocks_in(view.count)):
        changed[count] = i
        count += has_changed(&view.extents[i], rise, shift)
    for i in range(count):
        at = changed[i] * BLOCK
        sample_walls(&view.blocks[changed[i]], view.cover + at, pairs, rise, shift, view.upper + at, view.lower + at)
    if atlas.has_fog:
        for i in range(count):
            at = changed[i]
            fog_walls(view.upper + at * BLOCK, view.blocks[at].haze, atlas.fog_colour)
            fog_walls(view.lower + at * BLOCK, view.blocks[at].haze, atlas.fog_colour)


cdef inline void sample_walls(
    const Block *block, const uint32_t *cover, const Pair *pairs, uint32_t rise, int shift, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """A column whose wall has ended reads the first pair, which is the plain ceiling and floor."""
    cdef uint32_t index[BLOCK]
    cdef Pair found[BLOCK]
    cdef Py_ssize_t i
    for i in range(BLOCK):
        index[i] = block.base[i] + ((block.bias[i] + rise * block.step[i]) >> shift) * block.stride[i]
        index[i] = choose(rise < cover[i], index[i], 0)
    for i in range(BLOCK):
        found[i] = pairs[index[i]]
    for i in range(BLOCK):
        upper[i] = found[i].upper
    for i in range(BLOCK):
        lower[i] = found[i].lower


cdef inline void fog_walls(uint32_t *line, const uint32_t *haze, uint32_t fog) noexcept nogil:
    cdef uint32_t hazed[BLOCK]
    cdef Py_ssize_t i
    for i in range(BLOCK):
        hazed[i] = mix(line[i], fog, haze[i])
    memcpy(line, hazed, sizeof(hazed))


cdef inline uint32_t fraction(double cells) noexcept nogil:
    return <uint32_t><int64_t>((cells - floor(cells)) * 4294967296.0)


cdef Sweep start_sweep(const View *view, Atlas atlas, const Image *image, uint32_t rise) noexcept nogil:
    cdef double pixel = 1.0 / rise, depth = view.scale * pixel  # a pixel's width on the floor, and how far
    cdef double left = (0.5 - view.width / 2.0) * pixel
    cdef int side = max(image.levels[0].width, image.levels[0].height)
    cdef const Level *level = &image.levels[level_for(side * pixel * max(1.0, 1.5 * depth), image.widths)]
    cdef Sweep sweep
    sweep.texels = atlas.texels + level.offset + frame_offset(image, view.clock)
    sweep.width, sweep.height = level.width, level.height
    sweep.du, sweep.dv = fraction(-view.dir_y * pixel), fraction(view.dir_x * pixel)
    sweep.u = fraction(view.x + view.dir_x * depth - view.dir_y * left) + view.first * sweep.du
    sweep.v = fraction(view.y + view.dir_y * depth + view.dir_x * left) + view.first * sweep.dv
    sweep.haze, sweep.fog = haze_at(atlas, depth), atlas.fog_colour
    return sweep


cdef const uint32_t *update_flats(const View *view, Atlas atlas, uint32_t rise, const uint32_t *sky_row) noexcept nogil:
    """Put floor and ceiling into each run of blocks that walls leave open. Returns the sky's row of texels."""
    cdef Sweep ground = start_sweep(view, atlas, &atlas.floor, rise)
    cdef Sweep roof = start_sweep(view, atlas, &atlas.ceiling, rise)
    cdef int start = 0, end, blocks = blocks_in(view.count)
    cdef bint shares_places = (roof.width == ground.width) & (roof.height == ground.height)
    if atlas.has_sky:
        sky_row = update_sky(view, atlas, rise, sky_row)
    while start < blocks:
        end = start
        while end < blocks and rise >= view.extents[end].low_cover:
            end += 1
        if end > start:
            find_texels(&ground, start * BLOCK, end * BLOCK, view.spare)
            lay_flat(view, &ground, rise, start, end, view.lower)
            if atlas.has_sky:
                lay_sky(view, rise, start, end)
            else:
                if not shares_places:
                    find_texels(&roof, start * BLOCK, end * BLOCK, view.spare)
                lay_flat(view, &roof, rise, start, end, view.upper)
        start = end + 1
    return sky_row


cdef void find_texels(const Sweep *sweep, Py_ssize_t start, Py_ssize_t end, uint32_t *index) noexcept nogil:
    cdef uint32_t width = sweep.width, height = sweep.height, du = sweep.du, dv = sweep.dv
    cdef uint32_t u = sweep.u + start * du, v = sweep.v + start * dv
    cdef Py_ssize_t x
    for x in range(start, end):
        index[x] = ((v >> 16) * height >> 16) * width + ((u >> 16) * width >> 16)
        u += du
        v += dv


cdef void lay_flat(
    const View *view, const Sweep *row, uint32_t rise, Py_ssize_t start, Py_ssize_t end, uint32_t *line
) noexcept nogil:
    cdef Sweep sweep = row[0]
    cdef uint32_t colours[BLOCK]
    cdef const uint32_t *index
    cdef Py_ssize_t at, i
    for at in range(start, end):
        index = view.spare + at * BLOCK
        for i in range(BLOCK):
            colours[i] = sweep.texels[index[i]]
        if sweep.haze:
            for i in range(BLOCK):
                colours[i] = mix(colours[i], sweep.fog, sweep.haze)
        put_beside_walls(view, at, rise, colours, line + at * BLOCK)


cdef void lay_sky(const View *view, uint32_t rise, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(start, end):
        put_beside_walls(view, at, rise, view.sky + at * BLOCK, view.upper + at * BLOCK)


cdef inline void put_beside_walls(
    const View *view, Py_ssize_t at, uint32_t rise, const uint32_t *colours, uint32_t *line
) noexcept nogil:
    cdef uint32_t merged[BLOCK]
    cdef Py_ssize_t i
    if rise < view.extents[at].high_cover:
        for i in range(BLOCK):
            merged[i] = choose(rise < view.cover[at * BLOCK + i], line[i], colours[i])
        memcpy(line, merged, sizeof(merged))
    else:
        memcpy(line, colours, sizeof(merged))


cdef const uint32_t *update_sky(const View *view, Atlas atlas, uint32_t rise, const uint32_t *shown) noexcept nogil:
    """Fill `view.sky`, unless it shows the right row of texels already. The image wraps once, from the east."""
    cdef const Image *image = &atlas.ceiling
    cdef double density = min(image.levels[0].width / (2 * M_PI), image.levels[0].height / SKY_SLOPE)
    cdef const Level *level = &image.levels[level_for(density / view.scale, image.widths)]
    cdef int up = <int>min(rise / (2 * view.scale * SKY_SLOPE) * level.height, level.height - 1.0)
    cdef const uint32_t *row = atlas.texels + level.offset + frame_offset(image, view.clock)
    row += (level.height - 1 - up) * level.width
    cdef uint32_t heading = fraction(view.angle / (2 * M_PI))
    cdef Py_ssize_t x
    if row != shown:
        for x in range(view.count):
            view.sky[x] = row[<uint64_t><uint32_t>(heading + view.bearing[x]) * level.width >> 32]
    return row


cdef inline void draw_flat_values(
    const View *view, const Sample *walls, Sample flat, uint32_t rise, Sample *row
) noexcept nogil:
    cdef Py_ssize_t x
    cdef Sample wall
    cdef const uint32_t *cover = view.cover
    for x in range(<Py_ssize_t>view.count):
        wall = walls[x]
        row[x] = wall if rise < cover[x] else flat


cdef void draw_depth(const View *view, Atlas atlas, float *frame) noexcept nogil:
    cdef int y
    cdef uint32_t rise
    cdef float flat
    for y in range(view.height):
        rise = rise_of(view, y)
        flat = INFINITY if atlas.has_sky and y < view.height // 2 else view.scale / max(rise, 1U)
        draw_flat_values(view, view.depth, flat, rise, frame + <size_t>y * view.width + view.first)


cdef void draw_labels(const View *view, Atlas atlas, uint8_t *frame) noexcept nogil:
    cdef int y
    cdef uint8_t flat
    for y in range(view.height):
        flat = atlas.ceiling_label if y < view.height // 2 else atlas.floor_label
        draw_flat_values(view, view.label, flat, rise_of(view, y), frame + <size_t>y * view.width + view.first)
