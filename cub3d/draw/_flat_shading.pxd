"""Apply light and fog to the samples of one row of a floor or a ceiling.

The whole row lies at one depth, so it has one amount of fog. Light varies along it, but slowly. So light is
looked up only at every 2**knot_bits-th sample, called a knot, and is interpolated linearly between the knots.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from cub3d.draw._blend cimport shade
from cub3d.draw._flat_row cimport SAMPLE_CAPACITY, FlatRow, FlatSamples
from cub3d.draw._lightmap cimport LightmapPoint, locate
from cub3d.draw._shading cimport lit_scale, total_light, unlit_scale
from cub3d.draw._view cimport BLOCK, ViewState, blocks_in


cdef inline void fill_ramp(uint64_t first, uint64_t step, Py_ssize_t count, uint64_t *values) noexcept nogil:
    """Set `values[i]` to `first + i * step`."""
    cdef Py_ssize_t i
    for i in range(count):
        values[i] = first
        first += step


cdef inline LightmapPoint locate_sample(
    const ViewState *view, const FlatRow *row, int start, const FlatSamples *samples, Py_ssize_t i
) noexcept nogil:
    """Find sample `i`, of the segment that begins at column `start`, in the lightmap."""
    cdef uint64_t column = start + (samples.column[i] if row.subcell_shift else i)
    return locate(view.lightmap, row.x + column * row.dx, row.y + column * row.dy)


cdef inline void interpolate_light(
    const ViewState *view, const FlatRow *row, int start, const FlatSamples *samples, uint64_t *scales
) noexcept nogil:
    """Fill `scales` with each sample's light scale, as a wide pixel whose channels have 8 bits of fraction.

    The last knot is the last sample itself, because a point beyond it might lie behind a wall.
    """
    cdef uint64_t knots[SAMPLE_CAPACITY]
    cdef int bits = row.knot_bits
    cdef Py_ssize_t knot, last = samples.count - 1, whole_intervals = last >> bits
    cdef uint32_t last_interval = max(last - (whole_intervals << bits), 1)
    cdef uint64_t step
    cdef LightmapPoint point = locate_sample(view, row, start, samples, 0), next_point
    for knot in range(whole_intervals + 1):
        # Locating a point waits on memory, so the next one is located while this one's light is computed.
        next_point = locate_sample(view, row, start, samples, min(knot + 1 << bits, last))
        knots[knot], point = lit_scale(total_light(view, point), row.visibility), next_point
    knots[whole_intervals + 1] = lit_scale(total_light(view, point), row.visibility)
    for knot in range(whole_intervals + 1):
        step = (knots[knot + 1] - knots[knot]) * (256U >> bits if knot < whole_intervals else 256U // last_interval)
        # A constant count is faster than the exact one. The next interval overwrites the values that are too many.
        if bits > 2:
            fill_ramp(knots[knot] << 8, step, BLOCK, scales)
        else:
            fill_ramp(knots[knot] << 8, step, 4, scales)
        scales += 1 << bits


cdef inline void shade_samples(
    const ViewState *view, const FlatRow *row, int start, const FlatSamples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Shade the samples' colours in place. They are in `upper` and `lower`, and either of those may be NULL."""
    cdef uint64_t wide_scales[SAMPLE_CAPACITY]
    cdef uint32_t light_scales[BLOCK]
    cdef uint64_t fog_adds[BLOCK]
    cdef Py_ssize_t i, j
    for i in range(BLOCK):
        light_scales[i], fog_adds[i] = unlit_scale(row.visibility), row.fog_add
    if row.is_lit:
        interpolate_light(view, row, start, samples, wide_scales)
    for i in range(blocks_in(samples.count)):
        if row.is_lit:
            for j in range(4 * BLOCK):  # drop each channel's fraction
                (<uint8_t *>light_scales)[j] = (<uint16_t *>(wide_scales + i * BLOCK))[j] >> 8
        if upper:
            shade(upper + i * BLOCK, light_scales, fog_adds, BLOCK)
        if lower:
            shade(lower + i * BLOCK, light_scales, fog_adds, BLOCK)
