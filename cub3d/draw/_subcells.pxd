"""Find the subcells that a row of a flat passes through, and stretch their colours over its pixels.

Measure u and v in subcells, and in the directions in which the row runs. The row then enters subcell (i, j) with
u + v at most i + j + 1, and leaves it with at least that sum, so it crosses the diagonal of every subcell on its way.
It is therefore in the next subcell each time that u + v reaches a whole number. Those points are evenly spaced, so
they can be sampled just as pixels are, with no walk.

Only the column at which each subcell begins needs a walk. Between two crossings along its major axis, the row makes
at most one along its minor axis, as in Bresenham's line algorithm.
"""

from libc.stdint cimport int32_t, int64_t, uint32_t

from cub3d.draw._flat_row cimport COLUMN_BITS, Axis, FlatRow, FlatRun, crossings_before

cdef enum:
    FAR_BITS = COLUMN_BITS + 16  # A fixed-point column is limited to this many bits, which is far beyond any frame.

# Where a row's samples lie among its columns.
cdef struct SampleColumns:
    double first, spacing  # the column of sample 0, and the number of columns from one sample to the next

# The colours of a run's samples, and the pixels that they are stretched over.
cdef struct Stretch:
    const uint32_t *colours
    uint32_t *pixels


cdef inline uint32_t reversal(int32_t step) noexcept nogil:
    """Return all ones if a coordinate falls, and otherwise 0. An XOR with this makes it rise, or undoes that."""
    return -<uint32_t>(step < 0)


cdef inline uint32_t directed(uint32_t distance, int32_t step) noexcept nogil:
    """Negate a distance if a coordinate falls."""
    return (distance ^ reversal(step)) - reversal(step)


cdef inline uint32_t move_inside(uint32_t coordinate, int32_t step, uint32_t side, uint32_t inside) noexcept nogil:
    """Move a coordinate within its subcell, so that it has come the distance `inside` since it entered."""
    return coordinate & -side | (inside ^ reversal(step)) & side - 1


cdef inline int64_t fixed_columns(double columns) noexcept nogil:
    return <int64_t>min(columns * (1LL << COLUMN_BITS), <double>(1LL << FAR_BITS))


cdef inline double speed_of(int32_t step) noexcept nogil:
    """Return the size of a step, or nearly 0 in place of 0, so that one can divide by it."""
    return directed(step, step) + 1e-9


cdef inline Axis axis_of(uint32_t coordinate, int32_t step, uint32_t side, double per_speed) noexcept nogil:
    """Just under one column is added to a crossing, so that dropping the fraction gives the first pixel past it."""
    cdef uint32_t inside = (coordinate ^ reversal(step)) & side - 1
    cdef int64_t first_crossing = fixed_columns((side - inside) * per_speed) + (1LL << COLUMN_BITS) - 256
    return Axis(inside, directed(step, step), first_crossing, fixed_columns(side * per_speed))


cdef inline SampleColumns move_to_subcells(FlatRow *row, int subcell_bits) noexcept nogil:
    """Replace a row's samples of pixels with one on the diagonal of each of its subcells."""
    cdef uint32_t side = 1U << 32 - subcell_bits
    cdef double speed_u = speed_of(row.du), speed_v = speed_of(row.dv), per_sum = 1 / (speed_u + speed_v)
    cdef Axis along_u = axis_of(row.u, row.du, side, 1 / speed_u), along_v = axis_of(row.v, row.dv, side, 1 / speed_v)
    cdef double share_u = speed_u * per_sum  # the part of u in a change of u + v
    cdef double to_diagonal = side - along_u.inside - along_v.inside
    cdef int64_t first_u = min(max(along_u.inside + <int64_t>(to_diagonal * share_u), 0), side - 1)
    cdef int64_t step_u = min(<int64_t>(side * share_u), side)
    row.subcell_shift = 32 - subcell_bits
    row.major, row.minor = along_u if speed_u > speed_v else along_v, along_v if speed_u > speed_v else along_u
    # The parts of v are what those of u leave of a side, so that each step enters exactly one new subcell.
    row.u, row.v = move_inside(row.u, row.du, side, first_u), move_inside(row.v, row.dv, side, side - 1 - first_u)
    row.du, row.dv = directed(step_u, row.du), directed(side - step_u, row.dv)
    return SampleColumns(to_diagonal * per_sum, side * per_sum)


cdef inline int64_t next_crossing(const FlatRow *row, const Axis *axis, Py_ssize_t column) noexcept nogil:
    """Return how many fixed-point columns after this column the row next enters another subcell along an axis."""
    return axis.first_crossing + crossings_before(row, axis, column) * axis.interval - (<int64_t>column << COLUMN_BITS)


cdef inline void fill(uint32_t *pixels, uint32_t colour, int count) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(count):
        pixels[j] = colour


cdef inline void fill_subcell(Stretch *lines, int line_count, int64_t start, int64_t end, int width) noexcept nogil:
    """Write the next colour of each line, from the fixed-point column `start` on.

    It takes `width` pixels or, if that is 0, enough to reach `end`. The next colour overwrites any excess.
    """
    cdef Py_ssize_t i, x
    for i in range(line_count):
        if width:
            fill(lines[i].pixels + (start >> COLUMN_BITS), lines[i].colours[0], width)
        else:
            for x in range(start >> COLUMN_BITS, end >> COLUMN_BITS, 32):
                fill(lines[i].pixels + x, lines[i].colours[0], 32)
        lines[i].colours += 1


cdef inline void stretch_to_width(
    const FlatRow *row, const FlatRun *run, int width, Stretch *lines, int line_count
) noexcept nogil:
    cdef int64_t major = next_crossing(row, &row.major, run.start), major_interval = row.major.interval
    cdef int64_t minor = next_crossing(row, &row.minor, run.start), minor_interval = row.minor.interval
    cdef int64_t start = 0, end = <int64_t>(run.end - run.start) << COLUMN_BITS
    cdef const uint32_t *end_of_colours = lines[0].colours + run.count
    while lines[0].colours < end_of_colours:
        fill_subcell(lines, line_count, start, min(major, minor, end), width)
        if minor < major:
            fill_subcell(lines, line_count, minor, min(major, end), width)
            minor += minor_interval
        start, major = major, major + major_interval


cdef inline void stretch(const FlatRow *row, const FlatRun *run, Stretch *lines, int line_count) noexcept nogil:
    """Fill each subcell's pixels with its colour, in one line or in two. This uses up their colours.

    A constant width lets the compiler write a sample with a few vector stores and no loop. So each branch uses
    the smallest of a few constants that covers the row's widest subcell.
    """
    cdef int64_t widest = row.major.interval + (1LL << COLUMN_BITS - 4) >> COLUMN_BITS
    if widest < 8:
        stretch_to_width(row, run, 8, lines, line_count)
    elif widest < 12:
        stretch_to_width(row, run, 12, lines, line_count)
    elif widest < 16:
        stretch_to_width(row, run, 16, lines, line_count)
    elif widest < 24:
        stretch_to_width(row, run, 24, lines, line_count)
    elif widest < 32:
        stretch_to_width(row, run, 32, lines, line_count)
    else:
        stretch_to_width(row, run, 0, lines, line_count)
