"""Fog and light on the samples of a floor or a ceiling."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from cub3d.draw._blend cimport shade
from cub3d.draw._lightmap cimport Spot, spot_at
from cub3d.draw._shading cimport dimmed, light_at, unlit_keep
from cub3d.draw._sweep cimport ROOM, Samples, Sweep
from cub3d.draw._view cimport BLOCK, ViewState, blocks_in


cdef inline void ramp(uint64_t first, uint64_t change, Py_ssize_t count, uint64_t *light_scales) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        light_scales[i] = first
        first += change


cdef inline Spot spot_of(
    const ViewState *view, const Sweep *sweep, int start, const Samples *samples, Py_ssize_t i
) noexcept nogil:
    cdef uint64_t column = start + (samples.column[i] if sweep.grain else i)
    return spot_at(view.lightmap, sweep.x + column * sweep.dx, sweep.y + column * sweep.dy)


cdef inline void light_samples(
    const ViewState *view, const Sweep *sweep, int start, const Samples *samples, uint64_t *light_scales
) noexcept nogil:
    """Look the light up at knots, and run it evenly from each to the next. The last knot is the last sample."""
    cdef uint64_t knots[ROOM]
    cdef int bits = sweep.knot_bits
    cdef Py_ssize_t knot, last = samples.count - 1, whole = last >> bits, rest = last - (whole << bits)
    cdef uint64_t change
    cdef Spot spot = spot_of(view, sweep, start, samples, 0), ahead
    for knot in range(whole + 1):  # a spot takes a chain of reads, so the next is sought while this one is lit
        ahead = spot_of(view, sweep, start, samples, min(knot + 1 << bits, last))
        knots[knot], spot = dimmed(light_at(view, spot), sweep.clarity), ahead
    knots[whole + 1] = dimmed(light_at(view, spot), sweep.clarity)
    for knot in range(whole + 1):
        change = (knots[knot + 1] - knots[knot]) * (256U >> bits if knot < whole else 256U // <uint32_t>max(rest, 1))
        if bits > 2:  # a constant count is quicker, even where the next knot writes over some
            ramp(knots[knot] << 8, change, BLOCK, light_scales)
        else:
            ramp(knots[knot] << 8, change, 4, light_scales)
        light_scales += 1 << bits


cdef inline void shade_samples(
    const ViewState *view, const Sweep *sweep, int start, const Samples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef uint64_t lights[ROOM]  # each channel's share, in the upper of two bytes
    cdef uint32_t light_scales[BLOCK]
    cdef uint64_t fog_adds[BLOCK]
    cdef Py_ssize_t i, j
    for i in range(BLOCK):
        light_scales[i], fog_adds[i] = unlit_keep(sweep.clarity), sweep.fog_add
    if sweep.is_lit:
        light_samples(view, sweep, start, samples, lights)
    for i in range(blocks_in(samples.count)):
        if sweep.is_lit:
            for j in range(4 * BLOCK):
                (<uint8_t *>light_scales)[j] = (<uint16_t *>(lights + i * BLOCK))[j] >> 8
        if upper:
            shade(upper + i * BLOCK, light_scales, fog_adds, BLOCK)
        if lower:
            shade(lower + i * BLOCK, light_scales, fog_adds, BLOCK)
