"""The pixels of a floor or a ceiling in one row.

A row is a straight sweep over the image. Where a texel is several pixels wide, the sweep steps from one texel
to the next, shades each once, and then stretches it. Otherwise it takes a sample for each pixel.
"""

from libc.math cimport fabs, floor
from libc.stdint cimport int32_t, uint8_t, uint16_t

from cub3d.draw._atlas cimport SIDES, clarity_at
from cub3d.draw._blend cimport shade, widened
from cub3d.draw._images cimport Image, Mip, exponent_of, flat_stride, gather, gather_pairs, mip_for, pairs_of
from cub3d.draw._shading cimport dimmed, fog_veil, light_at, unlit_keep
from cub3d.draw._view cimport BLOCK, MAX_PIECE, area_of, blocks_in, gap_to, is_ceiling

cdef enum:
    ROOM = MAX_PIECE + 5 * BLOCK  # for the samples of a piece, and what is written past their end
    PLACE_BITS = 40  # of a fixed-point column, which is enough to find each texel's first pixel exactly
    LIT_BITS = 6  # light varies from one part of a cell to the next, with this many bits to a side
    MAX_KNOT_BITS = 4

cdef double LEAST_STRETCH = 3.5, LEAST_UNSHADED_STRETCH = 6  # pixels a texel, from which stepping by texels repays
cdef double KNOT_SPACING = 0.3  # cells between the places where light is looked up, at most

cdef struct Samples:
    uint32_t[ROOM] index, upper, lower
    int32_t[ROOM] column  # in the piece, of samples that are stretched
    Py_ssize_t count


cdef inline uint32_t fraction(double cells) noexcept nogil:
    return <uint32_t><int64_t>((cells - floor(cells)) * 4294967296.0)


cdef void start_sweep(const View *view, int surface, uint32_t rise, Sweep *sweep) noexcept nogil:
    cdef int area = area_of(surface)
    cdef const Image *image = view.atlas.flats[area].ceiling if is_ceiling(surface) else view.atlas.flats[area].floor
    cdef double gap = gap_to(view, surface)
    cdef double pixel = 2 * gap / max(rise, 1U), depth = view.scale * pixel  # its width there, and how far
    cdef double left = (0.5 - view.width / 2.0) * pixel
    cdef int side = max(image.mips[0].width, image.mips[0].height)
    # A pixel is depth / gap times as long as it is wide. Filtering for a little less keeps the image crisp.
    cdef const Mip *mip = &image.mips[mip_for(side * pixel * max(1.0, depth * (0.75 / gap)), image.widths)]
    cdef double x = view.x + view.dir_x * depth - view.dir_y * left, y = view.y + view.dir_y * depth + view.dir_x * left
    sweep.pairs = pairs_of(image, mip, view.clock)
    sweep.width, sweep.height, sweep.stride = mip.width, mip.height, flat_stride(mip.width)
    sweep.du, sweep.dv = fraction(-view.dir_y * pixel), fraction(view.dir_x * pixel)
    sweep.u, sweep.v = fraction(x) + view.first * sweep.du, fraction(y) + view.first * sweep.dv
    sweep.is_shaded = view.atlas.is_shaded and (is_ceiling(surface) or not view.atlas.looks[SIDES + area].glows)
    sweep.is_lit = False
    if sweep.is_shaded:
        sweep.clarity = clarity_at(view.atlas, depth)
        sweep.veil, sweep.is_lit = widened(fog_veil(view, sweep.clarity)), view.atlas.is_lit and sweep.clarity > 0
        # A shade nearer the eye, so that a pixel on the foot of a wall is not taken to be inside it.
        sweep.x, sweep.y = x + (view.x - x) * 1e-4, y + (view.y - y) * 1e-4
        sweep.dx, sweep.dy = -view.dir_y * pixel * (1 - 1e-4), view.dir_x * pixel * (1 - 1e-4)
    choose_samples(view, pixel, sweep)


cdef inline void choose_samples(const View *view, double pixel, Sweep *sweep) noexcept nogil:
    cdef int bits = exponent_of(sweep.width)
    cdef bint is_even = sweep.width == sweep.height == 1U << bits
    sweep.shift = 32 - bits if is_even and bits else 0
    bits = max(bits, LIT_BITS if sweep.is_lit else 1)
    cdef double density = pixel * max(fabs(view.dir_x), fabs(view.dir_y)) * (1 << bits)
    cdef double least = LEAST_STRETCH if sweep.is_shaded else LEAST_UNSHADED_STRETCH
    sweep.grain = 32 - bits if is_even and not view.top_half and density * least <= 1 else 0
    if sweep.grain:
        sweep.stretch = 1 / density
        sweep.unit_u = (1LL << PLACE_BITS) / max(fabs(<double><int32_t>sweep.du), 1e-3)
        sweep.unit_v = (1LL << PLACE_BITS) / max(fabs(<double><int32_t>sweep.dv), 1e-3)
    if sweep.is_lit:
        bits = exponent_of(KNOT_SPACING * (1 << bits if sweep.grain else 1 / pixel))
        sweep.knot_bits = min(max(bits, 0), MAX_KNOT_BITS)


cdef void draw_flat(
    const View *view, const Sweep *sweep, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef Samples samples
    cdef uint32_t *firsts
    cdef uint32_t *seconds
    cdef int count, stop = view.piece
    cdef bint is_one = not (upper and lower)
    while start < end:
        while stop <= start:
            stop += view.piece
        count = min(end, stop) - start
        if sweep.grain:
            index_texels(sweep, start, count, is_one, &samples)
        else:
            index_pixels(sweep, start, count, is_one, &samples)
        firsts = NULL if not upper else &samples.upper[0] if sweep.grain else upper + start
        seconds = NULL if not lower else &samples.lower[0] if sweep.grain else lower + start
        if not lower:
            gather(&sweep.pairs.texels[0], samples.index, padded(samples.count), firsts)
        elif not upper:
            gather(&sweep.pairs.texels[1], samples.index, padded(samples.count), seconds)
        else:
            gather_pairs(sweep.pairs, samples.index, padded(samples.count), firsts, seconds)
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


cdef inline int64_t columns_for(uint32_t distance, double unit) noexcept nogil:
    return <int64_t>min(distance * unit, <double>(1LL << 60))


cdef inline int64_t first_crossing(uint32_t place, int32_t step, int grain, double unit) noexcept nogil:
    """The fixed-point column that is first past a line between texels."""
    cdef uint32_t into = place & (1U << grain) - 1
    return columns_for((1U << grain) - into if step > 0 else into + 1, unit) + (1LL << PLACE_BITS) - 256


cdef inline void index_texels(
    const Sweep *sweep, uint32_t start, Py_ssize_t count, bint doubled, Samples *samples
) noexcept nogil:
    """Merge the columns at which the sweep crosses a line of either axis."""
    cdef uint32_t du = sweep.du, dv = sweep.dv, u = sweep.u + start * du, v = sweep.v + start * dv
    cdef uint32_t stride = sweep.stride, shift = sweep.shift, column
    cdef int64_t next_u = first_crossing(u, du, sweep.grain, sweep.unit_u)
    cdef int64_t next_v = first_crossing(v, dv, sweep.grain, sweep.unit_v)
    cdef int64_t gap_u = columns_for(1U << sweep.grain, sweep.unit_u)
    cdef int64_t gap_v = columns_for(1U << sweep.grain, sweep.unit_v)
    cdef int64_t lead = next_u - next_v, place = 0, end = <int64_t>count << PLACE_BITS, back = -gap_v
    cdef int64_t crosses_u, passed
    cdef Py_ssize_t i = 0
    while place < end:  # with no branch inside, as the order of the crossings is hard to predict
        crosses_u, passed = lead >> 63, lead  # `lead` is how far the next crossing of u lies past that of v
        lead += gap_u if lead < 0 else back
        samples.column[i] = place >> PLACE_BITS
        i += 1
        place, next_v = next_v + (passed & crosses_u), next_v + (gap_v & ~crosses_u)
    samples.column[i], samples.count = count, i
    if not shift:  # one colour
        u = v = du = dv = 0
    for i in range(padded(samples.count)):
        column = samples.column[i]
        samples.index[i] = ((v + column * dv) >> shift) * stride + ((u + column * du) >> shift) << doubled


cdef inline void ramp(uint64_t first, uint64_t change, Py_ssize_t count, uint64_t *keeps) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        keeps[i] = first
        first += change


cdef inline void light_samples(
    const View *view, const Sweep *sweep, int start, const Samples *samples, uint64_t *keeps
) noexcept nogil:
    """Look the light up at knots, and run it evenly from each to the next. The last knot is the last sample."""
    cdef uint64_t knots[ROOM]
    cdef int bits = sweep.knot_bits
    cdef Py_ssize_t knot, i, last = samples.count - 1, whole = last >> bits, rest = last - (whole << bits)
    cdef double column
    cdef uint64_t change
    knots[0] = 0  # compilers cannot tell that the loop sets it
    for knot in range(whole + 2):
        i = min(knot << bits, last)
        column = view.first + start + (samples.column[i] if sweep.grain else i)
        knots[knot] = dimmed(light_at(view, sweep.x + column * sweep.dx, sweep.y + column * sweep.dy), sweep.clarity)
    for knot in range(whole + 1):
        change = (knots[knot + 1] - knots[knot]) * (256U >> bits if knot < whole else 256U // <uint32_t>max(rest, 1))
        if bits > 2:  # a constant count is quicker, even where the next knot writes over some
            ramp(knots[knot] << 8, change, BLOCK, keeps + (knot << bits))
        else:
            ramp(knots[knot] << 8, change, 4, keeps + (knot << bits))


cdef inline void shade_samples(
    const View *view, const Sweep *sweep, int start, const Samples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef uint64_t lights[ROOM]  # each channel's share, in the upper of two bytes
    cdef uint32_t keeps[BLOCK]
    cdef uint64_t veils[BLOCK]
    cdef Py_ssize_t i, j
    for i in range(BLOCK):
        keeps[i], veils[i] = unlit_keep(sweep.clarity), sweep.veil
    if sweep.is_lit:
        light_samples(view, sweep, start, samples, lights)
    for i in range(blocks_in(samples.count)):
        if sweep.is_lit:
            for j in range(4 * BLOCK):
                (<uint8_t *>keeps)[j] = (<uint16_t *>(lights + i * BLOCK))[j] >> 8
        if upper:
            shade(upper + i * BLOCK, keeps, veils, BLOCK)
        if lower:
            shade(lower + i * BLOCK, keeps, veils, BLOCK)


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
    if sweep.stretch < 7.9:
        stretch_evenly(samples, colours, 8, line)
    elif sweep.stretch < 15.9:
        stretch_evenly(samples, colours, 16, line)
    elif sweep.stretch < 31.9:
        stretch_evenly(samples, colours, 32, line)
    else:
        for i in range(samples.count):
            colour = colours[i]
            for x in range(samples.column[i], samples.column[i + 1], 32):
                for j in range(32):
                    line[x + j] = colour
