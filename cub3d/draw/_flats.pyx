"""The pixels of a floor or a ceiling in one row.

A row is a straight sweep over the image. Where a texel is several pixels wide, the sweep steps from one texel
to the next, shades each once, and then stretches it. Otherwise it takes a sample for each pixel.
"""

from libc.math cimport fabs, floor
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from cub3d.draw._atlas cimport SIDES, clarity_at
from cub3d.draw._blend cimport shade, widened
from cub3d.draw._images cimport Image, Mip, Pair, exponent_of, flat_stride, mip_for, pairs_of
from cub3d.draw._light cimport gathered, over_256
from cub3d.draw._shading cimport dimmed, fog_veil, light_at, unlit_keep
from cub3d.draw._view cimport BLOCK, FIRST_FLAT, PIECE, blocks_in
from cub3d.sim._tiles cimport Area

cdef enum:
    ROOM = PIECE + 2 * BLOCK  # for a piece, and what is written past its end
    PLACE_BITS = 40  # of a fixed-point column, which is enough to find each texel's first pixel exactly
    LIT_BITS = 6  # light varies from one part of a cell to the next, with this many bits to a side

cdef double LEAST_STRETCH = 3.5  # pixels a texel, from which stepping by texels repays
cdef double KNOT_SPACING = 0.2  # cells between the places where light is looked up, at most

# Places are fractions of a cell in 32 bits, which wrap as cells do.
cdef struct Sweep:
    const Pair *pairs
    uint32_t width, height, stride
    uint32_t u, v, du, dv  # at the strip's first column, and for each column
    int shift  # from a place to its texel, where the image is square and a power of two; or else 0
    int grain  # from a place to the part of a cell that is shaded as one, where these are stretched; or else 0
    double stretch  # the most pixels that such a part spans
    double x, y, dx, dy  # as u, v, du and dv, in cells on the map
    uint32_t clarity
    bint is_shaded, is_lit
    int knot_gap  # in samples

cdef struct Samples:
    uint32_t[ROOM] upper, lower
    int32_t[ROOM] column  # in the piece
    Py_ssize_t count


cdef inline uint32_t fraction(double cells) noexcept nogil:
    return <uint32_t><int64_t>((cells - floor(cells)) * 4294967296.0)


cdef inline double clearance_of(const View *view, int surface) noexcept nogil:
    """How far it is above or below the eye."""
    cdef const Area *area = &view.state.terrain.legend.areas[(surface - FIRST_FLAT) // 2]
    return max(fabs(view.z - (area.top if (surface - FIRST_FLAT) & 1 else area.z)), 1e-4)


cdef double flat_depth(const View *view, int surface, uint32_t rise) noexcept nogil:
    return 2 * clearance_of(view, surface) * view.scale / max(rise, 1U)


cdef inline void start_sweep(const View *view, int surface, uint32_t rise, Sweep *sweep) noexcept nogil:
    cdef int area = (surface - FIRST_FLAT) // 2
    cdef bint is_ceiling = (surface - FIRST_FLAT) & 1
    cdef const Image *image = view.atlas.flats[area].ceiling if is_ceiling else view.atlas.flats[area].floor
    cdef double clearance = clearance_of(view, surface)
    cdef double pixel = 2 * clearance / max(rise, 1U), depth = view.scale * pixel  # its width there, and how far
    cdef double left = (0.5 - view.width / 2.0) * pixel
    cdef int side = max(image.mips[0].width, image.mips[0].height)
    # A pixel is depth / clearance times as long as it is wide. Filtering for a little less keeps it crisp.
    cdef const Mip *mip = &image.mips[mip_for(side * pixel * max(1.0, 0.75 * depth / clearance), image.widths)]
    cdef double x = view.x + view.dir_x * depth - view.dir_y * left, y = view.y + view.dir_y * depth + view.dir_x * left
    sweep.pairs = pairs_of(image, mip, view.clock)
    sweep.width, sweep.height, sweep.stride = mip.width, mip.height, flat_stride(mip.width)
    sweep.du, sweep.dv = fraction(-view.dir_y * pixel), fraction(view.dir_x * pixel)
    sweep.u, sweep.v = fraction(x) + view.first * sweep.du, fraction(y) + view.first * sweep.dv

    sweep.is_shaded = view.atlas.is_shaded and (is_ceiling or not view.atlas.looks[SIDES + area].glows)
    sweep.clarity = clarity_at(view.atlas, depth)
    sweep.is_lit = sweep.is_shaded and view.atlas.is_lit and sweep.clarity > 0
    # A shade nearer the eye, so that a pixel on the foot of a wall is not taken to be inside it.
    sweep.x, sweep.y = x + (view.x - x) * 1e-4, y + (view.y - y) * 1e-4
    sweep.dx, sweep.dy = -view.dir_y * pixel * (1 - 1e-4), view.dir_x * pixel * (1 - 1e-4)

    cdef int bits = exponent_of(mip.width)
    cdef bint is_even = mip.width == mip.height == 1 << bits
    sweep.shift = 32 - bits if is_even and bits else 0
    bits = max(bits, LIT_BITS if sweep.is_lit else 1)
    sweep.stretch = 1 / (pixel * max(fabs(view.dir_x), fabs(view.dir_y)) * (1 << bits))
    sweep.grain = 32 - bits if is_even and sweep.stretch >= LEAST_STRETCH else 0
    sweep.knot_gap = <int>min(max(KNOT_SPACING * (1.3 * (1 << bits) if sweep.grain else 1 / pixel), 1.0), 64.0)


cdef void draw_flat(
    const View *view, int surface, uint32_t rise, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef Sweep sweep
    cdef Samples samples
    cdef int count
    start_sweep(view, surface, rise, &sweep)
    while start < end:
        count = min(end, (start // PIECE + 1) * PIECE) - start
        if sweep.grain:
            sample_texels(&sweep, start, count, &samples)
        else:
            sample_pixels(&sweep, start, count, &samples, upper != NULL, lower != NULL)
        if sweep.is_shaded:
            shade_samples(view, &sweep, start, &samples, upper != NULL, lower != NULL)
        if upper:
            put_samples(&sweep, &samples, samples.upper, count, upper + start)
        if lower:
            put_samples(&sweep, &samples, samples.lower, count, lower + start)
        start += count


cdef inline Py_ssize_t in_blocks(Py_ssize_t count) noexcept nogil:
    """Loops over whole blocks need no slow ending."""
    return (count + BLOCK - 1) & -BLOCK


cdef inline void sample_pixels(
    const Sweep *sweep, uint32_t start, Py_ssize_t count, Samples *samples, bint wants_upper, bint wants_lower
) noexcept nogil:
    cdef uint32_t index[ROOM]
    cdef uint32_t width = sweep.width, height = sweep.height, stride = sweep.stride, shift = sweep.shift
    cdef uint32_t du = sweep.du, dv = sweep.dv, u = sweep.u + start * du, v = sweep.v + start * dv
    cdef const Pair *pairs = sweep.pairs
    cdef uint32_t *half = &samples.lower[0] if wants_lower else &samples.upper[0]
    cdef const uint32_t *texels = &pairs.texels[wants_lower]
    cdef Pair[8] found
    cdef Py_ssize_t i, j
    samples.count = count
    if shift:
        for i in range(in_blocks(count)):
            index[i] = (v >> shift) * stride + (u >> shift)
            u, v = u + du, v + dv
    else:
        for i in range(in_blocks(count)):
            index[i] = ((v >> 16) * height >> 16) * stride + ((u >> 16) * width >> 16)
            u, v = u + du, v + dv
    if wants_upper and wants_lower:
        for i in range(0, count, 8):
            for j in range(8):
                found[j].both = pairs[index[i + j]].both
            for j in range(8):
                samples.upper[i + j] = found[j].texels[0]
            for j in range(8):
                samples.lower[i + j] = found[j].texels[1]
    else:
        for i in range(0, count, 8):
            for j in range(8):
                found[j].texels[0] = texels[2 * <size_t>index[i + j]]
            for j in range(8):
                half[i + j] = found[j].texels[0]


cdef inline void find_crossings(uint32_t place, int32_t step, int grain, int64_t *first, int64_t *gap) noexcept nogil:
    """The fixed-point column that is first past a line between texels, and how far apart the next ones are."""
    cdef uint32_t into = place & (1U << grain) - 1
    cdef double never = 1LL << 60, unit = (1LL << PLACE_BITS) / max(fabs(<double>step), 1e-3)
    first[0] = <int64_t>min(((1U << grain) - into if step > 0 else into + 1) * unit, never) + (1LL << PLACE_BITS) - 256
    gap[0] = <int64_t>min((1U << grain) * unit, never)


cdef inline void sample_texels(const Sweep *sweep, uint32_t start, Py_ssize_t count, Samples *samples) noexcept nogil:
    cdef uint32_t du = sweep.du, dv = sweep.dv, u = sweep.u + start * du, v = sweep.v + start * dv
    cdef uint64_t stride = sweep.stride, shift = sweep.shift or 32
    cdef const Pair *pairs = sweep.pairs
    cdef int64_t next_u, next_v, gap_u, gap_v, crosses_u
    cdef Py_ssize_t x = 0, i = 0
    cdef const Pair *pair
    find_crossings(u, du, sweep.grain, &next_u, &gap_u)
    find_crossings(v, dv, sweep.grain, &next_v, &gap_v)
    while x < count:
        pair = pairs + (<uint64_t>(v + <uint32_t>x * dv) >> shift) * stride + (<uint64_t>(u + <uint32_t>x * du) >> shift)
        samples.column[i], samples.upper[i], samples.lower[i] = x, pair.texels[0], pair.texels[1]
        i += 1
        x, crosses_u = min(next_u, next_v) >> PLACE_BITS, (next_u - next_v) >> 63
        next_u, next_v = next_u + (gap_u & crosses_u), next_v + (gap_v & ~crosses_u)
    samples.column[i], samples.count = count, i


cdef inline uint64_t keep_at(
    const View *view, const Sweep *sweep, int start, const Samples *samples, Py_ssize_t i
) noexcept nogil:
    cdef double column = view.first + start + (samples.column[i] if sweep.grain else i)
    return dimmed(light_at(view, sweep.x + column * sweep.dx, sweep.y + column * sweep.dy), sweep.clarity)


cdef inline void light_samples(
    const View *view, const Sweep *sweep, int start, const Samples *samples, uint32_t *keeps
) noexcept nogil:
    """Look the light up at knots, and run it evenly from each to the next."""
    cdef Py_ssize_t knot = 0, gap, i, last = samples.count - 1
    cdef uint64_t here = keep_at(view, sweep, start, samples, 0), there, channels, change
    while knot < last:
        gap = min(sweep.knot_gap, last - knot)
        there = keep_at(view, sweep, start, samples, knot + gap)
        channels, change = here << 8, (there - here) * (256U // <uint32_t>gap)
        for i in range(knot, knot + gap):
            keeps[i] = gathered(over_256(channels))
            channels += change
        knot, here = knot + gap, there
    keeps[last] = gathered(here)


cdef inline void shade_samples(
    const View *view, const Sweep *sweep, int start, Samples *samples, bint wants_upper, bint wants_lower
) noexcept nogil:
    cdef uint32_t keeps[ROOM]
    cdef uint64_t veils[BLOCK]
    cdef uint64_t veil = widened(fog_veil(view, sweep.clarity))
    cdef Py_ssize_t i, pitch = BLOCK * sweep.is_lit
    for i in range(BLOCK):
        keeps[i], veils[i] = unlit_keep(sweep.clarity), veil
    if sweep.is_lit:
        light_samples(view, sweep, start, samples, keeps)
    for i in range(blocks_in(samples.count) if wants_upper else 0):
        shade(samples.upper + i * BLOCK, keeps + i * pitch, veils, BLOCK)
    for i in range(blocks_in(samples.count) if wants_lower else 0):
        shade(samples.lower + i * BLOCK, keeps + i * pitch, veils, BLOCK)


cdef inline void stretch_evenly(const Samples *samples, const uint32_t *colours, int width, uint32_t *line) noexcept nogil:
    """Each sample takes `width` pixels, and the next is written over those that are too many."""
    cdef Py_ssize_t i, j
    cdef uint32_t *out
    cdef uint32_t colour
    for i in range(samples.count):
        out, colour = line + samples.column[i], colours[i]
        for j in range(width):
            out[j] = colour


cdef inline void put_samples(
    const Sweep *sweep, const Samples *samples, const uint32_t *colours, Py_ssize_t count, uint32_t *out
) noexcept nogil:
    cdef uint32_t line[ROOM]
    cdef Py_ssize_t i, j, x
    if not sweep.grain:
        memcpy(out, colours, count * sizeof(uint32_t))
        return
    # A constant width lets the compiler write each sample with a few wide stores.
    if sweep.stretch < 7.9:
        stretch_evenly(samples, colours, 8, line)
    elif sweep.stretch < 15.9:
        stretch_evenly(samples, colours, 16, line)
    else:
        for i in range(samples.count):
            for x in range(samples.column[i], samples.column[i + 1], 16):
                for j in range(16):
                    line[x + j] = colours[i]
    memcpy(out, line, count * sizeof(uint32_t))
