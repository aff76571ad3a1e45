"""The pixels of a floor or a ceiling in one row.

A row is a straight sweep over the image. Where a texel is several pixels wide, the sweep steps from one texel
to the next, shades each once, and then stretches it. Otherwise it takes a sample for each pixel.
"""

from libc.math cimport fabs, floor
from libc.stdint cimport int32_t, int64_t

from cub3d.draw._atlas cimport AREA_SIDES, visibility_at
from cub3d.draw._blend cimport shade_addend
from cub3d.draw._flat_shading cimport shade_samples
from cub3d.draw._textures cimport Texture, Mip, TexelPair, exponent_of, flat_stride, gather, gather_pairs, mip_level, mip_pairs
from cub3d.draw._lightmap cimport fixed
from cub3d.draw._shading cimport fog_veil
from cub3d.draw._sweep cimport Samples
from cub3d.draw._view cimport BLOCK, area_of, height_from_eye, is_ceiling

cdef enum:
    PLACE_BITS = 40  # of a fixed-point column, which is enough to find each texel's first pixel exactly
    LIT_BITS = 6  # light varies from one part of a cell to the next, with this many bits to a side
    MAX_KNOT_BITS = 4

cdef double LEAST_STRETCH = 3.5, LEAST_UNSHADED_STRETCH = 6  # pixels a texel, from which stepping by texels repays
cdef double KNOT_SPACING = 0.3  # cells between the places where light is looked up, at most


cdef inline uint32_t fraction(double cells) noexcept nogil:
    return <uint32_t><int64_t>((cells - floor(cells)) * 4294967296.0)


cdef void start_sweep(const ViewState *view, int surface, uint32_t rise, Sweep *sweep) noexcept nogil:
    cdef int area = area_of(surface)
    cdef const Texture *image = view.atlas.flats[area].ceiling if is_ceiling(surface) else view.atlas.flats[area].floor
    cdef double gap = height_from_eye(view, surface)
    cdef double pixel = 2 * gap / max(rise, 1U), depth = view.focal_length * pixel  # its width there, and how far
    cdef double left = (0.5 - view.width / 2.0) * pixel
    cdef int side = max(image.mips[0].width, image.mips[0].height)
    # A pixel is depth / gap times as long as it is wide. Filtering for a little less keeps the image crisp.
    cdef const Mip *mip = &image.mips[mip_level(side * pixel * max(1.0, depth * (0.75 / gap)), image.widths)]
    cdef double x = view.x + view.dir_x * depth - view.dir_y * left, y = view.y + view.dir_y * depth + view.dir_x * left
    sweep.pairs = mip_pairs(image, mip, view.animation_frame)
    sweep.width, sweep.height, sweep.stride = mip.width, mip.height, flat_stride(mip.width)
    sweep.du, sweep.dv = fraction(-view.dir_y * pixel), fraction(view.dir_x * pixel)
    sweep.u, sweep.v = fraction(x) + view.first_column * sweep.du, fraction(y) + view.first_column * sweep.dv
    sweep.is_shaded = view.atlas.is_shaded and (is_ceiling(surface) or not view.atlas.appearances[AREA_SIDES + area].glows)
    sweep.is_lit = False
    if sweep.is_shaded:
        sweep.clarity = visibility_at(view.atlas, depth)
        sweep.fog_add, sweep.is_lit = shade_addend(fog_veil(view, sweep.clarity)), view.atlas.is_lit and sweep.clarity > 0
    if sweep.is_lit:  # a shade nearer the eye, so that a pixel on the foot of a wall is not taken to be inside it
        sweep.dx, sweep.dy = fixed(-view.dir_y * pixel * (1 - 1e-4)), fixed(view.dir_x * pixel * (1 - 1e-4))
        sweep.x = fixed(x + (view.x - x) * 1e-4) + view.first_column * sweep.dx
        sweep.y = fixed(y + (view.y - y) * 1e-4) + view.first_column * sweep.dy
    choose_samples(view, pixel, sweep)


cdef inline void choose_samples(const ViewState *view, double pixel, Sweep *sweep) noexcept nogil:
    cdef int bits = exponent_of(sweep.width)
    cdef bint is_even = sweep.width == sweep.height == 1U << bits
    sweep.shift = 32 - bits if is_even and bits else 0
    sweep.grain = 0
    if view.is_small and not sweep.is_lit:
        return
    bits = max(bits, LIT_BITS if sweep.is_lit else 1)
    cdef double density = pixel * max(fabs(view.dir_x), fabs(view.dir_y)) * (1 << bits)
    cdef double least = LEAST_STRETCH if sweep.is_shaded else LEAST_UNSHADED_STRETCH, du, dv, unit
    sweep.grain = 32 - bits if is_even and not view.is_small and density * least <= 1 else 0
    if sweep.grain:
        du, dv = max(fabs(<double><int32_t>sweep.du), 1e-3), max(fabs(<double><int32_t>sweep.dv), 1e-3)
        unit = (1LL << PLACE_BITS) / (du * dv)  # one slow division for both
        sweep.unit_u, sweep.unit_v, sweep.density = unit * dv, unit * du, density
    if sweep.is_lit:
        bits = exponent_of(KNOT_SPACING * (1 << bits if sweep.grain else 1 / pixel))
        sweep.knot_bits = min(max(bits, 0), MAX_KNOT_BITS)


cdef void draw_flat(
    const ViewState *view, const Sweep *sweep, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef Samples samples
    cdef uint32_t *firsts
    cdef uint32_t *seconds
    cdef int count, stop = view.segment_width
    while start < end:
        while stop <= start:
            stop += view.segment_width
        count = min(end, stop) - start
        firsts = NULL if not upper else &samples.upper[0] if sweep.grain else upper + start
        seconds = NULL if not lower else &samples.lower[0] if sweep.grain else lower + start
        if sweep.grain:
            sample_texels(sweep, start, count, &samples, firsts, seconds)
        else:
            sample_pixels(sweep, start, count, &samples, firsts, seconds)
        if sweep.is_shaded:
            shade_samples(view, sweep, start, &samples, firsts, seconds)
        if sweep.grain and upper:
            stretch(sweep, &samples, firsts, upper + start)
        if sweep.grain and lower:
            stretch(sweep, &samples, seconds, lower + start)
        start += count


cdef inline Py_ssize_t padded(Py_ssize_t count) noexcept nogil:
    """Loops over whole vectors need no slow ending."""
    return (count + BLOCK - 1) & -BLOCK


cdef inline void index_pixels(
    const Sweep *sweep, uint32_t start, Py_ssize_t count, bint doubled, Samples *samples
) noexcept nogil:
    """An index counts pairs or, if it is `doubled`, texels."""
    cdef uint32_t width = sweep.width, height = sweep.height, stride = sweep.stride, shift = sweep.shift
    cdef uint32_t du = sweep.du, dv = sweep.dv, u = sweep.u + start * du, v = sweep.v + start * dv
    cdef Py_ssize_t i
    samples.count = count
    if shift and not doubled:
        for i in range(padded(count)):
            samples.index[i] = (v >> shift) * stride + (u >> shift)
            u, v = u + du, v + dv
    elif shift:
        for i in range(padded(count)):
            samples.index[i] = 2 * ((v >> shift) * stride + (u >> shift))
            u, v = u + du, v + dv
    else:
        for i in range(padded(count)):
            samples.index[i] = ((v >> 16) * height >> 16) * stride + ((u >> 16) * width >> 16) << doubled
            u, v = u + du, v + dv


cdef inline void sample_pixels(
    const Sweep *sweep, uint32_t start, Py_ssize_t count, Samples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    index_pixels(sweep, start, count, not (upper and lower), samples)
    if upper and lower:
        gather_pairs(sweep.pairs, samples.index, padded(count), upper, lower)
    else:
        gather(&sweep.pairs.texels[not upper], samples.index, padded(count), upper if upper else lower)


cdef inline int64_t columns_for(uint32_t distance, double unit) noexcept nogil:
    return <int64_t>min(distance * unit, <double>(1LL << 60))


cdef inline int64_t first_crossing(uint32_t place, int32_t step, int grain, double unit) noexcept nogil:
    """The fixed-point column that is first past a line between texels."""
    cdef uint32_t into = place & (1U << grain) - 1
    return columns_for((1U << grain) - into if step > 0 else into + 1, unit) + (1LL << PLACE_BITS) - 256


cdef inline void sample_texels(
    const Sweep *sweep, uint32_t start, Py_ssize_t count, Samples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """One sample for each part of a cell, by merging the columns at which the sweep crosses a line of either axis."""
    cdef uint32_t du = sweep.du, dv = sweep.dv, u = sweep.u + start * du, v = sweep.v + start * dv
    cdef uint32_t side = 1U << sweep.grain, shift = sweep.shift
    cdef int64_t next_u = first_crossing(u, du, sweep.grain, sweep.unit_u)
    cdef int64_t next_v = first_crossing(v, dv, sweep.grain, sweep.unit_v)
    cdef int64_t gap_u = columns_for(side, sweep.unit_u), gap_v = columns_for(side, sweep.unit_v)
    cdef int64_t place = 0, end = <int64_t>count << PLACE_BITS
    cdef uint32_t step_u = side if <int32_t>du > 0 else -side, step_v = side if <int32_t>dv > 0 else -side
    cdef const TexelPair *pairs = <const TexelPair *>&sweep.pairs.texels[not upper]  # so that the first is for `line`
    cdef uint32_t *line = upper if upper else lower
    cdef bint is_pair = upper != NULL and lower != NULL
    cdef size_t stride = sweep.stride
    cdef Py_ssize_t i = 0
    if not shift:  # one colour
        u = v = step_u = step_v = 0
    cdef const TexelPair *row = pairs + (v >> shift) * stride
    cdef size_t across = u >> shift
    while place < end:
        samples.column[i], line[i] = place >> PLACE_BITS, row[across].texels[0]
        if is_pair:
            lower[i] = row[across].texels[1]
        i += 1
        if next_u < next_v:
            place, next_u, u = next_u, next_u + gap_u, u + step_u
            across = u >> shift
        else:
            place, next_v, v = next_v, next_v + gap_v, v + step_v
            row = pairs + (v >> shift) * stride
    samples.column[i], samples.count = count, i


cdef inline void stretch_evenly(
    const Samples *samples, const uint32_t *colours, int width, uint32_t *line
) noexcept nogil:
    """Each sample takes `width` pixels, and the next is written over those that are too many."""
    cdef Py_ssize_t i, j
    cdef uint32_t *out
    cdef uint32_t colour
    for i in range(samples.count):
        out, colour = line + samples.column[i], colours[i]
        for j in range(width):
            out[j] = colour


cdef inline void stretch(
    const Sweep *sweep, const Samples *samples, const uint32_t *colours, uint32_t *line
) noexcept nogil:
    """A constant width lets the compiler write each sample with a few wide stores."""
    cdef Py_ssize_t i, j, x
    cdef uint32_t colour
    if sweep.density > 1 / 7.9:
        stretch_evenly(samples, colours, 8, line)
    elif sweep.density > 1 / 11.9:
        stretch_evenly(samples, colours, 12, line)
    elif sweep.density > 1 / 15.9:
        stretch_evenly(samples, colours, 16, line)
    elif sweep.density > 1 / 23.9:
        stretch_evenly(samples, colours, 24, line)
    elif sweep.density > 1 / 31.9:
        stretch_evenly(samples, colours, 32, line)
    else:
        for i in range(samples.count):
            colour = colours[i]
            for x in range(samples.column[i], samples.column[i + 1], 32):
                for j in range(32):
                    line[x + j] = colour
