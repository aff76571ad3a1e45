"""The structs that the kernels of flats share. The top of `_flats.pyx` explains their terms.

A row's samples are numbered from the left edge of the frame, and not of the strip, so that the picture does not
depend on the number of threads.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from cub3d.draw._textures cimport TexelPair
from cub3d.draw._view cimport BLOCK

cdef enum:
    COLUMN_BITS = 40  # the bits of fraction in a fixed-point column, enough to find each subcell's first pixel exactly

# How a row crosses the subcells along one axis of the flat. Distances are in the direction in which the row runs.
cdef struct Axis:
    int64_t inside  # how far the frame's first column is into its subcell, in 2**32nds of a cell
    int64_t speed  # how much further each column is
    int64_t first_crossing  # the fixed-point column at which the row first enters another subcell
    int64_t interval  # the fixed-point number of columns from one such crossing to the next

# Evenly spaced positions on the map, in cells with 32 bits of fraction.
cdef struct Positions:
    uint64_t x, y  # the first
    uint64_t dx, dy  # the step to the next

# The line that one row of pixels traces across a floor or a ceiling.
cdef struct FlatRow:
    const TexelPair *pairs  # the mip that the row reads
    uint32_t width, height  # the size of that mip, in texels
    uint32_t stride  # the number of pairs from one of its rows to the next
    uint32_t u, v  # the texture coordinates of sample 0, in 2**32nds of a cell
    uint32_t du, dv  # how much they change from one sample to the next
    int texel_shift  # `u >> texel_shift` is a texel's column if the mip is square and a power of two; otherwise 0

    # These are for sampling by subcell.
    int subcell_shift  # `u >> subcell_shift` is a subcell's column; 0 if the row is sampled by pixel
    Axis major, minor  # the axis along which it runs faster, and the other one

    # These are for light and fog.
    bint is_shaded  # whether the row takes light or fog
    bint is_lit  # whether it takes light
    uint32_t visibility  # how much of it shows through the fog, in 255ths
    uint64_t fog_adds[BLOCK]  # what the fog adds, from `shade_addend`, repeated as `shade` takes it
    Positions half_columns, samples  # where light is looked up at each half of a column, and at each sample
    int knot_bits  # light is looked up at least once in every 2**knot_bits samples

# Some neighbouring columns of a row, and the samples that they show.
cdef struct FlatRun:
    Py_ssize_t start, end  # the first of the columns and the one after the last, counted from the frame's left edge
    Py_ssize_t first, count  # the number of the first sample, and how many there are


cdef inline int64_t crossings_before(const FlatRow *row, const Axis *axis, Py_ssize_t column) noexcept nogil:
    """Return how often the row has entered another subcell along an axis by the time that it reaches a column."""
    return axis.inside + column * axis.speed >> row.subcell_shift


cdef inline Py_ssize_t sample_at(const FlatRow *row, Py_ssize_t column) noexcept nogil:
    """Return the number of the sample that a column shows."""
    if not row.subcell_shift:
        return column
    return crossings_before(row, &row.major, column) + crossings_before(row, &row.minor, column)
