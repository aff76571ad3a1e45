"""Which texels of the floor, the ceiling and the sky a row shows."""

from libc.math cimport M_PI, floor
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from cub3d.render._atlas cimport clarity_at, flat_stride, frame_offset, level_for
from cub3d.render._blend cimport choose, dim, veil

cdef double SKY_SLOPE = 0.5  # the top of a sky image is this far up for each cell ahead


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


cdef void find_flat_texels(const Sweep *sweep, uint32_t start, Py_ssize_t count, uint32_t *index) noexcept nogil:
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
    cdef uint32_t *line = view.overhead
    cdef Py_ssize_t x, count = view.count
    start_sweep(view, atlas, &atlas.overhead, rise, &sweep)
    find_flat_texels(&sweep, 0, count, line)
    gather_upper(view, atlas.pairs, line)
    if sweep.keep < 255:
        for x in range(count):
            line[x] = dim(line[x], sweep.keep) + sweep.veil


cdef void aim_sky(const View *view, Atlas atlas, Sky *sky) noexcept nogil:
    """The image wraps once around the eye, from the east toward the south."""
    cdef const Image *image = &atlas.overhead
    cdef double density = min(image.levels[0].width / (2 * M_PI), image.levels[0].height / SKY_SLOPE)
    sky.level = image.levels[level_for(density / view.scale, image.widths)]
    sky.texels, sky.row = atlas.pairs + sky.level.offset + frame_offset(image, view.clock), sky.level.height
    cdef uint32_t heading = fraction(view.angle / (2 * M_PI))
    cdef uint64_t width = sky.level.width
    cdef Py_ssize_t x
    for x in range(view.count):
        view.sky_column[x] = <uint32_t>(heading + view.bearing[x]) * width >> 32


cdef void sample_sky(const View *view, Atlas atlas, Sky *sky, uint32_t rise) noexcept nogil:
    """Fill `view.overhead`, unless it holds the right row of texels already."""
    cdef int height = sky.level.height
    cdef int row = height - 1 - <int>min(rise / (2 * view.scale * SKY_SLOPE) * height, <double>height)
    cdef Py_ssize_t x
    if row == sky.row:
        return
    sky.row = row
    if row < 0:
        for x in range(view.count):
            view.overhead[x] = atlas.zenith
    else:
        gather_upper(view, sky.texels + row * flat_stride(sky.level.width), view.sky_column)


cdef inline void gather_upper(const View *view, const Pair *pairs, const uint32_t *index) noexcept nogil:
    cdef Py_ssize_t x, count = view.count
    for x in range(count):
        view.overhead[x] = pairs[index[x]].texels[0]


cdef void draw_overhead(const View *view, Atlas atlas, Sky *sky, uint32_t rise) noexcept nogil:
    """Put a sky, or a ceiling that has an image of its own, into the upper line beside the walls."""
    cdef Py_ssize_t x, count = view.count
    if atlas.has_sky:
        sample_sky(view, atlas, sky, rise)
    else:
        sample_ceiling(view, atlas, rise)
    if rise >= view.extents.tallest:
        memcpy(view.upper, view.overhead, count * sizeof(uint32_t))
    else:
        for x in range(count):
            view.upper[x] = choose(rise < view.cover[x], view.upper[x], view.overhead[x])
