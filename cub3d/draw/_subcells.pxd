"""Find the subcells that a row of a flat passes through, and stretch their colours over its pixels.

Measure u and v in subcells, and in the directions in which the row runs. The row then enters subcell (i, j) with
u + v at most i + j + 1, and leaves it with at least that sum, so it crosses the diagonal of every subcell on its way.
It is therefore in the next subcell each time that u + v reaches a whole number. Those points are evenly spaced, so
they can be sampled just as pixels are, with no walk.

Only the column at which each subcell begins needs a walk, which is a DDA like that of a ray through the map.
"""

from libc.stdint cimport int32_t, int64_t, uint32_t

from cub3d.draw._flat_row cimport COLUMN_BITS, FlatRow, FlatSamples
from cub3d.sim._maths cimport clamp

cdef enum:
    FAR_BITS = COLUMN_BITS + 16  # A fixed-point column is limited to this many bits, which is far beyond any segment.

# The fixed-point columns at which a row next crosses into another subcell on each axis, and those between crossings.
cdef struct Crossings:
    int64_t next_u, next_v, interval_u, interval_v


cdef inline uint32_t reversal(int32_t step) noexcept nogil:
    """Return all ones if a coordinate falls, and otherwise 0. An XOR with this makes it rise, or undoes that."""
    return -<uint32_t>(step < 0)


cdef inline uint32_t inside_subcell(const FlatRow *row, uint32_t coordinate, int32_t step) noexcept nogil:
    """Return how far a coordinate has come since it entered its subcell."""
    return (coordinate ^ reversal(step)) & (1U << row.subcell_shift) - 1


cdef inline uint32_t directed(uint32_t distance, int32_t step) noexcept nogil:
    """Negate a distance if a coordinate falls."""
    return (distance ^ reversal(step)) - reversal(step)


cdef inline uint32_t move_inside(const FlatRow *row, uint32_t coordinate, int32_t step, uint32_t inside) noexcept nogil:
    """Move a coordinate within its subcell to where `inside_subcell` would return `inside`."""
    cdef uint32_t mask = (1U << row.subcell_shift) - 1
    return coordinate & ~mask | (inside ^ reversal(step)) & mask


cdef inline int64_t columns_for(double distance, double columns_per_unit) noexcept nogil:
    """Return the fixed-point number of columns in which a texture coordinate moves by `distance`."""
    return <int64_t>clamp(distance * columns_per_unit, -(1LL << FAR_BITS), 1LL << FAR_BITS)


cdef inline void move_to_subcells(const FlatRow *row, FlatSamples *samples) noexcept nogil:
    """Replace the points of a segment's pixels with one point on the diagonal of each of its subcells."""
    cdef int shift = row.subcell_shift
    cdef int64_t side = 1LL << shift, steps = samples.width - 1
    cdef int64_t speed_u = directed(row.du, row.du), inside_u = inside_subcell(row, samples.u, row.du)
    cdef int64_t speed_v = directed(row.dv, row.dv), inside_v = inside_subcell(row, samples.v, row.dv)
    cdef double share_u = speed_u * row.columns_per_sum / (1LL << COLUMN_BITS)  # the part of u in a change of u + v
    cdef double to_diagonal = side - inside_u - inside_v
    cdef int64_t first_u = min(max(inside_u + <int64_t>(to_diagonal * share_u), 0), side - 1)
    cdef int64_t step_u = min(<int64_t>(side * share_u), side)
    samples.count = 1 + (inside_u + steps * speed_u >> shift) + (inside_v + steps * speed_v >> shift)
    # The parts of v are what those of u leave of a side, so that each step enters exactly one new subcell.
    samples.u, samples.du = move_inside(row, samples.u, row.du, first_u), directed(step_u, row.du)
    samples.v = move_inside(row, samples.v, row.dv, side - 1 - first_u)
    samples.dv = directed(side - step_u, row.dv)
    samples.column = columns_for(to_diagonal, row.columns_per_sum)
    samples.spacing = columns_for(side, row.columns_per_sum)


cdef inline int64_t first_crossing(
    const FlatRow *row, uint32_t coordinate, int32_t step, double columns_per_unit
) noexcept nogil:
    """Return the fixed-point column at which a texture coordinate first enters another subcell.

    Just under one column is added, so that dropping the fraction rounds up to the first pixel past the boundary.
    """
    cdef uint32_t distance = (1U << row.subcell_shift) - inside_subcell(row, coordinate, step)
    return columns_for(distance, columns_per_unit) + (1LL << COLUMN_BITS) - 256


cdef inline Crossings first_crossings(const FlatRow *row, uint32_t start) noexcept nogil:
    cdef uint32_t side = 1U << row.subcell_shift
    return Crossings(
        first_crossing(row, row.u + start * row.du, row.du, row.columns_per_u),
        first_crossing(row, row.v + start * row.dv, row.dv, row.columns_per_v),
        columns_for(side, row.columns_per_u), columns_for(side, row.columns_per_v),
    )


cdef inline Py_ssize_t next_column(Crossings *crossings) noexcept nogil:
    """Return the column at which the next subcell begins. This is a step of a DDA."""
    cdef int64_t column = min(crossings.next_u, crossings.next_v)
    if crossings.next_u < crossings.next_v:
        crossings.next_u += crossings.interval_u
    else:
        crossings.next_v += crossings.interval_v
    return column >> COLUMN_BITS


cdef inline void fill(uint32_t *pixels, uint32_t colour, int count) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(count):
        pixels[j] = colour


cdef inline void stretch_to_width(
    Crossings crossings, Py_ssize_t count, int width, const uint32_t *colours, uint32_t *line,
    const uint32_t *other_colours, uint32_t *other_line,
) noexcept nogil:
    """Write `width` pixels for each sample. Where that is too many, the next sample overwrites the excess."""
    cdef Py_ssize_t i, x = 0
    for i in range(count):
        fill(line + x, colours[i], width)
        if other_colours:
            fill(other_line + x, other_colours[i], width)
        x = next_column(&crossings)


cdef inline void stretch(
    const FlatRow *row, const FlatSamples *samples, const uint32_t *colours, uint32_t *line,
    const uint32_t *other_colours, uint32_t *other_line,
) noexcept nogil:
    """Fill each subcell's pixels with its colour, in one line or in two.

    A constant width lets the compiler write a sample with a few vector stores and no loop. So each branch uses
    the smallest of a few constants that covers the row's widest subcell.
    """
    cdef Crossings crossings = first_crossings(row, samples.start)
    cdef Py_ssize_t i, x, first = 0, end, count = samples.count
    cdef int64_t widest = min(crossings.interval_u, crossings.interval_v) + (1LL << COLUMN_BITS - 4) >> COLUMN_BITS
    if widest < 8:
        stretch_to_width(crossings, count, 8, colours, line, other_colours, other_line)
    elif widest < 12:
        stretch_to_width(crossings, count, 12, colours, line, other_colours, other_line)
    elif widest < 16:
        stretch_to_width(crossings, count, 16, colours, line, other_colours, other_line)
    elif widest < 24:
        stretch_to_width(crossings, count, 24, colours, line, other_colours, other_line)
    elif widest < 32:
        stretch_to_width(crossings, count, 32, colours, line, other_colours, other_line)
    else:
        for i in range(count):
            end = next_column(&crossings) if i + 1 < count else samples.width
            for x in range(first, end, 32):
                fill(line + x, colours[i], 32)
                if other_colours:
                    fill(other_line + x, other_colours[i], 32)
            first = end
