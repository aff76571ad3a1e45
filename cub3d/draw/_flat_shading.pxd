"""Apply light and fog to the samples of one row of a floor or a ceiling.

The whole row lies at one depth, so it has one amount of fog. Light varies along it, but slowly. So light is
looked up only at every 2**knot_bits-th sample, called a knot, and is interpolated linearly between the knots.

The first and the last sample of each segment (see `ViewState.segment_width`) are knots too. A strip may begin or end
there, and then its knots are still those that a wider strip would have.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from cub3d.draw._blend cimport shade
from cub3d.draw._flat_row cimport FlatRow, FlatRun, Positions, sample_at
from cub3d.draw._lightmap cimport Lightmap, baked_light, locate
from cub3d.draw._shading cimport add_moving_light, has_moving_light, lit_scale, unlit_scale
from cub3d.draw._view cimport BLOCK, Knot, ViewState, blocks_in


cdef inline void fill_ramp(uint64_t first, uint64_t step, Py_ssize_t count, uint64_t *values) noexcept nogil:
    """Set `values[i]` to `first + i * step`. Compilers unroll two short loops more readily than one long one."""
    cdef Py_ssize_t i, j
    for i in range(0, count, 4):
        for j in range(4):
            values[i + j] = first
            first += step


cdef inline void move_knot(Knot *knot, Positions positions, Py_ssize_t i) noexcept nogil:
    knot.point.x, knot.point.y = positions.x + i * positions.dx, positions.y + i * positions.dy


cdef inline Py_ssize_t place_knots(const ViewState *view, const FlatRow *row, const FlatRun *run) noexcept nogil:
    """Fill `view.knots` with the samples and the positions of a run's knots, and return how many there are.

    A sample at an end of the run may lie behind a wall or past a step, so its knot is moved to between the two
    columns at that end. That is left out at the edge between two segments, where another strip may show the sample.
    """
    cdef Knot *knot = view.knots
    cdef Positions samples = row.samples
    cdef uint32_t segment_width = view.segment_width
    cdef Py_ssize_t spacing = 1 << row.knot_bits, edge = run.start - <uint32_t>run.start % segment_width
    cdef Py_ssize_t sample = run.first, first, last
    cdef bint moves_first = edge != run.start or edge == 0
    moves_first &= sample_at(row, min(edge + segment_width, run.end) - 1) > sample
    while True:
        edge += segment_width
        first, last = sample, sample_at(row, min(edge, run.end) - 1)
        while sample < last:
            knot.sample = sample - run.first
            move_knot(knot, samples, sample)
            knot, sample = knot + 1, sample + spacing
        knot.sample = last - run.first
        move_knot(knot, samples, last)
        if edge >= run.end:
            break
        sample = sample_at(row, edge)
        knot += sample != last  # A subcell that lies in two segments needs only one knot.
    if moves_first:
        move_knot(view.knots, row.half_columns, 2 * run.start + 1)
    if (edge != run.end or edge == view.width) and last > first:
        move_knot(knot, row.half_columns, 2 * (run.end - 1) - 1)
    return knot + 1 - view.knots


cdef inline void light_knots(const ViewState *view, Knot *knots, Py_ssize_t count) noexcept nogil:
    cdef Lightmap lightmap = view.lightmap[0]  # The compiler can keep a copy in registers.
    cdef Py_ssize_t i
    for i in range(count):  # Locating a point waits on memory, so it has a loop of its own.
        knots[i].point = locate(&lightmap, knots[i].point.x, knots[i].point.y)
    for i in range(count):
        knots[i].light = baked_light(knots[i].point)
    for i in range(count if has_moving_light(view) else 0):
        knots[i].light = add_moving_light(view, knots[i].point.x, knots[i].point.y, knots[i].light)


cdef inline void interpolate_light(const ViewState *view, const FlatRow *row, const FlatRun *run) noexcept nogil:
    """Fill `view.light_scales` with each sample's, as a wide pixel whose channels have 8 bits of fraction."""
    cdef Knot *knots = view.knots
    cdef uint64_t *scales = view.light_scales
    cdef int bits = row.knot_bits
    cdef Py_ssize_t i, count = place_knots(view, row, run)
    cdef uint32_t visibility = row.visibility
    cdef uint64_t step, scale, next_scale
    light_knots(view, knots, count)
    next_scale = lit_scale(knots[0].light, visibility)
    for i in range(count - 1):
        scale, next_scale = next_scale, lit_scale(knots[i + 1].light, visibility)
        step = (next_scale - scale) * (256U // <uint32_t>(knots[i + 1].sample - knots[i].sample))
        # A constant count is faster than the exact one. The next interval overwrites the values that are too many.
        if bits > 4:
            fill_ramp(scale << 8, step, 2 * BLOCK, scales + knots[i].sample)
        elif bits > 2:
            fill_ramp(scale << 8, step, BLOCK, scales + knots[i].sample)
        else:
            fill_ramp(scale << 8, step, 4, scales + knots[i].sample)
    scales[run.count - 1] = next_scale << 8


cdef inline void shade_samples(
    const ViewState *view, const FlatRow *row, const FlatRun *run, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Shade the samples' colours in place. They are in `upper` and `lower`, and either of those may be NULL."""
    cdef const uint64_t *wide_scales = view.light_scales
    cdef uint32_t light_scales[BLOCK]
    cdef Py_ssize_t i, j
    cdef bint is_lit = row.is_lit
    for i in range(BLOCK):
        light_scales[i] = unlit_scale(row.visibility)
    if is_lit:
        interpolate_light(view, row, run)
    for i in range(blocks_in(run.count)):
        if is_lit:
            for j in range(4 * BLOCK):  # drop each channel's fraction
                (<uint8_t *>light_scales)[j] = (<uint16_t *>(wide_scales + i * BLOCK))[j] >> 8
        if upper:
            shade(upper + i * BLOCK, light_scales, row.fog_adds, BLOCK)
        if lower:
            shade(lower + i * BLOCK, light_scales, row.fog_adds, BLOCK)
