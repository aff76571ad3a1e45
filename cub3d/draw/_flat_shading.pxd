"""Apply light and fog to the samples of one row of a floor or a ceiling.

The whole row lies at one depth, so it has one amount of fog. Light varies along it, but slowly. So light is
looked up only at every 2**knot_bits-th sample, called a knot, and is interpolated linearly between the knots.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from cub3d.draw._blend cimport shade
from cub3d.draw._flat_row cimport COLUMN_BITS, SAMPLE_CAPACITY, FlatRow, FlatSamples
from cub3d.draw._lightmap cimport Lightmap, LightmapPoint, baked_light, locate
from cub3d.draw._shading cimport add_moving_light, has_moving_light, lit_scale, unlit_scale
from cub3d.draw._view cimport BLOCK, ViewState, blocks_in


cdef inline void fill_ramp(uint64_t first, uint64_t step, Py_ssize_t count, uint64_t *values) noexcept nogil:
    """Set `values[i]` to `first + i * step`."""
    cdef Py_ssize_t i
    for i in range(count):
        values[i] = first
        first += step


cdef inline void find_knots(
    const ViewState *view, const FlatRow *row, const FlatSamples *samples, Py_ssize_t count, uint64_t *knots
) noexcept nogil:
    """Fill `knots` with the light at each. All lie within the segment, as a point beyond it might be behind a wall."""
    cdef Lightmap lightmap = view.lightmap[0]  # The compiler can keep a copy in registers.
    cdef uint64_t dx = row.dx, dy = row.dy, x = row.x + samples.start * dx, y = row.y + samples.start * dy, column
    cdef int64_t place = samples.column, spacing = samples.spacing << row.knot_bits, last = samples.width - 1
    cdef LightmapPoint points[SAMPLE_CAPACITY]
    cdef Py_ssize_t i
    for i in range(count):  # Locating a point waits on memory, so it has a loop of its own.
        column = min(max(place >> COLUMN_BITS, 0), last)
        points[i] = locate(&lightmap, x + column * dx, y + column * dy)
        place += spacing
    for i in range(count):
        knots[i] = baked_light(points[i])
    for i in range(count if has_moving_light(view) else 0):
        knots[i] = add_moving_light(view, points[i].x, points[i].y, knots[i])


cdef inline void interpolate_light(
    const ViewState *view, const FlatRow *row, const FlatSamples *samples, uint64_t *scales
) noexcept nogil:
    """Fill `scales` with each sample's light scale, as a wide pixel whose channels have 8 bits of fraction.

    The last knot is at the last sample, so the last interval is shorter than the others.
    """
    cdef uint64_t knots[SAMPLE_CAPACITY]
    cdef int bits = row.knot_bits
    cdef Py_ssize_t knot, last = samples.count - 1, whole_intervals = last >> bits
    cdef uint32_t last_interval = max(last - (whole_intervals << bits), 1), visibility = row.visibility
    cdef uint64_t step, scale, next_scale
    find_knots(view, row, samples, whole_intervals + 2, knots)
    next_scale = lit_scale(knots[0], visibility)
    for knot in range(whole_intervals + 1):
        scale, next_scale = next_scale, lit_scale(knots[knot + 1], visibility)
        step = (next_scale - scale) * (256U >> bits if knot < whole_intervals else 256U // last_interval)
        # A constant count is faster than the exact one. The next interval overwrites the values that are too many.
        if bits > 4:
            fill_ramp(scale << 8, step, 2 * BLOCK, scales)
        elif bits > 2:
            fill_ramp(scale << 8, step, BLOCK, scales)
        else:
            fill_ramp(scale << 8, step, 4, scales)
        scales += 1 << bits


cdef inline void shade_samples(
    const ViewState *view, const FlatRow *row, const FlatSamples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Shade the samples' colours in place. They are in `upper` and `lower`, and either of those may be NULL."""
    cdef uint64_t wide_scales[SAMPLE_CAPACITY]
    cdef uint32_t light_scales[BLOCK]
    cdef uint64_t fog_adds[BLOCK]
    cdef Py_ssize_t i, j
    for i in range(BLOCK):
        light_scales[i], fog_adds[i] = unlit_scale(row.visibility), row.fog_add
    if row.is_lit:
        interpolate_light(view, row, samples, wide_scales)
    for i in range(blocks_in(samples.count)):
        if row.is_lit:
            for j in range(4 * BLOCK):  # drop each channel's fraction
                (<uint8_t *>light_scales)[j] = (<uint16_t *>(wide_scales + i * BLOCK))[j] >> 8
        if upper:
            shade(upper + i * BLOCK, light_scales, fog_adds, BLOCK)
        if lower:
            shade(lower + i * BLOCK, light_scales, fog_adds, BLOCK)
