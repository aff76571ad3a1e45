"""Draw one row of a flat, which is any level surface such as a floor or a ceiling. This is floor casting.

Take a flat that lies h cells below or above the eye, and a row of pixels `rise` half pixels from the horizon. By
similar triangles, every pixel of the row shows the flat at the same depth, and covers the same width of it:

    depth      = 2 * h * focal_length / rise
    pixel_size = depth / focal_length

So the row traces a straight line across the flat, and the texture coordinates (u, v) change by a constant
(du, dv) from each column to the next. They are 32-bit fractions of a cell, and their overflow repeats the
texture in every cell.

A row is sampled in one of two ways:

By pixel
    Each pixel reads and shades its own texel.

By subcell
    Close to the eye, one texel is many pixels wide. The line is then walked through a grid of subcells, as the
    DDA walks a ray through the map. Each subcell is read and shaded once, and its colour is stretched over its
    pixels. A subcell is one texel, or part of one where the texels are too large for light to look smooth.
"""

from libc.math cimport fabs
from libc.stdint cimport int32_t, int64_t

from cub3d.draw._atlas cimport AREA_SIDES, Atlas, visibility_at
from cub3d.draw._blend cimport shade_addend
from cub3d.draw._flat_row cimport FlatSamples
from cub3d.draw._flat_shading cimport shade_samples
from cub3d.draw._lightmap cimport to_fixed_point
from cub3d.draw._shading cimport fog_term
from cub3d.draw._textures cimport (
    Mip, TexelPair, Texture, exponent_of, flat_stride, gather, gather_pairs, mip_level, mip_pairs,
)
from cub3d.draw._view cimport (
    BLOCK, FLOOR, TOP, appearance_of_top, area_of, cell_fraction, height_from_eye, is_ceiling, is_exterior, kind_of,
)

cdef enum:
    COLUMN_BITS = 40  # the bits of fraction in a fixed-point column, enough to find each subcell's first pixel exactly
    MIN_LIT_SUBCELL_BITS = 6  # a lit cell has at least 2**6 subcells along each side
    MAX_KNOT_BITS = 4  # light is looked up at least once in every 2**4 samples

# Sampling by subcell is the faster way once a subcell is this many pixels wide.
cdef double MIN_SHADED_STRETCH = 3.5, MIN_UNSHADED_STRETCH = 6
cdef double MAX_KNOT_SPACING = 0.3  # the greatest distance in cells between two look-ups of light


cdef inline const Texture *texture_of(const ViewState *view, int surface) noexcept nogil:
    if kind_of(surface) == TOP:
        return appearance_of_top(view, surface).top
    cdef int images = area_of(view, surface).images
    return view.atlas.flats[images].ceiling if is_ceiling(surface) else view.atlas.flats[images].floor


cdef inline bint glows(const ViewState *view, int surface) noexcept nogil:
    """Return whether a surface is drawn without light or fog. Only a floor or the top of a wall can be."""
    if kind_of(surface) == TOP:
        return appearance_of_top(view, surface).glows
    return kind_of(surface) == FLOOR and view.atlas.appearances[AREA_SIDES + area_of(view, surface).images].glows


cdef void set_up_flat_row(const ViewState *view, int surface, uint32_t rise, FlatRow *row) noexcept nogil:
    cdef const Atlas *atlas = view.atlas
    cdef const Texture *texture = texture_of(view, surface)
    cdef double height = height_from_eye(view, surface)
    cdef double pixel_size = 2 * height / max(rise, 1U), depth = view.focal_length * pixel_size
    cdef int texels_per_cell = max(texture.mips[0].width, texture.mips[0].height)
    # On the flat, a pixel is depth / height times as long as it is wide. Choosing the mip for three quarters of
    # that length keeps the image sharp.
    cdef int level = mip_level(texels_per_cell * pixel_size * max(1.0, depth * (0.75 / height)), texture.widths)
    cdef const Mip *mip = &texture.mips[level]
    # (x, y) is the point that the frame's leftmost pixel shows.
    cdef double left = (0.5 - view.width / 2.0) * pixel_size
    cdef double x = view.x + view.dir_x * depth - view.dir_y * left, y = view.y + view.dir_y * depth + view.dir_x * left
    row.pairs = mip_pairs(texture, mip, view.animation_frame)
    row.width, row.height, row.stride = mip.width, mip.height, flat_stride(mip.width)
    row.du, row.dv = cell_fraction(-view.dir_y * pixel_size), cell_fraction(view.dir_x * pixel_size)
    row.u, row.v = cell_fraction(x) + view.first_column * row.du, cell_fraction(y) + view.first_column * row.dv
    row.is_shaded = atlas.is_shaded and not glows(view, surface)
    row.is_lit = False
    if row.is_shaded:
        row.visibility = visibility_at(atlas, depth)
        row.fog_add, row.is_lit = shade_addend(fog_term(view, row.visibility)), atlas.is_lit and row.visibility > 0
    if row.is_lit and is_exterior(surface):
        # The lightmap has no height, so a room's lamps would shine on its roof. Far off the map, there is only ambient.
        row.x = row.y = to_fixed_point(-1e6)
        row.dx = row.dy = 0
    elif row.is_lit:
        # Light is read slightly nearer the eye, so that a pixel at the foot of a wall is not taken to be inside it.
        row.dx = to_fixed_point(-view.dir_y * pixel_size * (1 - 1e-4))
        row.dy = to_fixed_point(view.dir_x * pixel_size * (1 - 1e-4))
        row.x = to_fixed_point(x + (view.x - x) * 1e-4) + view.first_column * row.dx
        row.y = to_fixed_point(y + (view.y - y) * 1e-4) + view.first_column * row.dy
    choose_sampling(view, pixel_size, row)


cdef inline void choose_sampling(const ViewState *view, double pixel_size, FlatRow *row) noexcept nogil:
    """Decide whether the row is sampled by pixel or by subcell, and how often its light is looked up."""
    cdef int texel_bits = exponent_of(row.width)
    cdef bint is_power_of_two_square = row.width == row.height == 1U << texel_bits
    row.texel_shift = 32 - texel_bits if is_power_of_two_square and texel_bits else 0
    row.subcell_shift = 0
    if view.is_small and not row.is_lit:
        return
    cdef int subcell_bits = max(texel_bits, MIN_LIT_SUBCELL_BITS if row.is_lit else 1)
    cdef double subcells_per_pixel = pixel_size * max(fabs(view.dir_x), fabs(view.dir_y)) * (1 << subcell_bits)
    cdef double min_stretch = MIN_SHADED_STRETCH if row.is_shaded else MIN_UNSHADED_STRETCH
    cdef double du, dv, reciprocal, samples_per_cell
    if is_power_of_two_square and not view.is_small and subcells_per_pixel * min_stretch <= 1:
        du, dv = max(fabs(<double><int32_t>row.du), 1e-3), max(fabs(<double><int32_t>row.dv), 1e-3)
        reciprocal = (1LL << COLUMN_BITS) / (du * dv)  # division is slow, so one serves for both 1 / du and 1 / dv
        row.columns_per_u, row.columns_per_v = reciprocal * dv, reciprocal * du
        row.subcell_shift, row.subcells_per_pixel = 32 - subcell_bits, subcells_per_pixel
    if row.is_lit:
        samples_per_cell = 1 << subcell_bits if row.subcell_shift else 1 / pixel_size
        row.knot_bits = min(max(exponent_of(MAX_KNOT_SPACING * samples_per_cell), 0), MAX_KNOT_BITS)


cdef void draw_flat(
    const ViewState *view, const FlatRow *row, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Work one segment at a time, so that the picture does not depend on how the frame was split into strips."""
    cdef FlatSamples samples
    cdef uint32_t *upper_colours
    cdef uint32_t *lower_colours
    cdef int count, segment_end = view.segment_width
    while start < end:
        while segment_end <= start:
            segment_end += view.segment_width
        count = min(end, segment_end) - start
        # Samples of pixels go straight into the lines. Samples of subcells are collected first, to be stretched.
        upper_colours = NULL if not upper else &samples.upper[0] if row.subcell_shift else upper + start
        lower_colours = NULL if not lower else &samples.lower[0] if row.subcell_shift else lower + start
        if row.subcell_shift:
            sample_subcells(row, start, count, &samples, upper_colours, lower_colours)
        else:
            sample_pixels(row, start, count, &samples, upper_colours, lower_colours)
        if row.is_shaded:
            shade_samples(view, row, start, &samples, upper_colours, lower_colours)
        if row.subcell_shift and upper:
            stretch(row, &samples, upper_colours, upper + start)
        if row.subcell_shift and lower:
            stretch(row, &samples, lower_colours, lower + start)
        start += count


cdef inline Py_ssize_t round_up_to_block(Py_ssize_t count) noexcept nogil:
    """A loop over whole blocks is vectorised with no slow scalar loop for the remainder."""
    return (count + BLOCK - 1) & -BLOCK


cdef inline void index_pixels(
    const FlatRow *row, uint32_t start, Py_ssize_t count, bint in_texels, FlatSamples *samples
) noexcept nogil:
    """Fill `samples.index`. An index counts pairs, or single texels if `in_texels` is true, which doubles it."""
    cdef uint32_t width = row.width, height = row.height, stride = row.stride, shift = row.texel_shift
    cdef uint32_t du = row.du, dv = row.dv, u = row.u + start * du, v = row.v + start * dv
    cdef Py_ssize_t i
    samples.count = count
    if shift and not in_texels:
        for i in range(round_up_to_block(count)):
            samples.index[i] = (v >> shift) * stride + (u >> shift)
            u, v = u + du, v + dv
    elif shift:
        for i in range(round_up_to_block(count)):
            samples.index[i] = 2 * ((v >> shift) * stride + (u >> shift))
            u, v = u + du, v + dv
    else:  # a mip of any other size needs multiplications
        for i in range(round_up_to_block(count)):
            samples.index[i] = ((v >> 16) * height >> 16) * stride + ((u >> 16) * width >> 16) << in_texels
            u, v = u + du, v + dv


cdef inline void sample_pixels(
    const FlatRow *row, uint32_t start, Py_ssize_t count, FlatSamples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Read a texel, or a pair of them, for each of `count` pixels from column `start`."""
    index_pixels(row, start, count, not (upper and lower), samples)
    if upper and lower:
        gather_pairs(row.pairs, samples.index, round_up_to_block(count), upper, lower)
    else:
        gather(&row.pairs.texels[not upper], samples.index, round_up_to_block(count), upper if upper else lower)


cdef inline int64_t columns_for(uint32_t distance, double columns_per_unit) noexcept nogil:
    """Return the fixed-point number of columns in which a texture coordinate moves by `distance`."""
    return <int64_t>min(distance * columns_per_unit, <double>(1LL << 60))


cdef inline int64_t first_crossing(
    uint32_t coordinate, int32_t step, int subcell_shift, double columns_per_unit
) noexcept nogil:
    """Return the fixed-point column at which a texture coordinate first enters another subcell.

    Just under one column is added, so that dropping the fraction rounds up to the first pixel past the boundary.
    """
    cdef uint32_t inside = coordinate & (1U << subcell_shift) - 1
    cdef uint32_t distance = (1U << subcell_shift) - inside if step > 0 else inside + 1
    return columns_for(distance, columns_per_unit) + (1LL << COLUMN_BITS) - 256


cdef inline void sample_subcells(
    const FlatRow *row, uint32_t start, Py_ssize_t count, FlatSamples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Take one sample for each subcell that `count` pixels from column `start` pass through.

    This is a DDA. `next_u` and `next_v` are the columns at which the line next crosses a boundary on each axis,
    and each step goes to the nearer of the two.
    """
    cdef uint32_t du = row.du, dv = row.dv, u = row.u + start * du, v = row.v + start * dv
    cdef uint32_t side = 1U << row.subcell_shift, shift = row.texel_shift
    cdef int64_t next_u = first_crossing(u, du, row.subcell_shift, row.columns_per_u)
    cdef int64_t next_v = first_crossing(v, dv, row.subcell_shift, row.columns_per_v)
    cdef int64_t interval_u = columns_for(side, row.columns_per_u), interval_v = columns_for(side, row.columns_per_v)
    cdef int64_t column = 0, end = <int64_t>count << COLUMN_BITS
    cdef uint32_t step_u = side if <int32_t>du > 0 else -side, step_v = side if <int32_t>dv > 0 else -side
    # For a floor alone, the pairs are offset by one texel, so that `texels[0]` is always what `colours` needs.
    cdef const TexelPair *pairs = <const TexelPair *>&row.pairs.texels[not upper]
    cdef uint32_t *colours = upper if upper else lower
    cdef bint needs_both = upper != NULL and lower != NULL
    cdef size_t stride = row.stride
    cdef Py_ssize_t i = 0
    if not shift:  # the mip is a single texel
        u = v = step_u = step_v = 0
    cdef const TexelPair *texel_row = pairs + (v >> shift) * stride
    cdef size_t texel_x = u >> shift
    while column < end:
        samples.column[i], colours[i] = column >> COLUMN_BITS, texel_row[texel_x].texels[0]
        if needs_both:
            lower[i] = texel_row[texel_x].texels[1]
        i += 1
        if next_u < next_v:
            column, next_u, u = next_u, next_u + interval_u, u + step_u
            texel_x = u >> shift
        else:
            column, next_v, v = next_v, next_v + interval_v, v + step_v
            texel_row = pairs + (v >> shift) * stride
    samples.column[i], samples.count = count, i


cdef inline void stretch_to_width(
    const FlatSamples *samples, const uint32_t *colours, int width, uint32_t *line
) noexcept nogil:
    """Write `width` pixels for each sample. Where that is too many, the next sample overwrites the excess."""
    cdef Py_ssize_t i, j
    cdef uint32_t *out
    cdef uint32_t colour
    for i in range(samples.count):
        out, colour = line + samples.column[i], colours[i]
        for j in range(width):
            out[j] = colour


cdef inline void stretch(
    const FlatRow *row, const FlatSamples *samples, const uint32_t *colours, uint32_t *line
) noexcept nogil:
    """Fill each subcell's pixels with its colour.

    A constant width lets the compiler write a sample with a few vector stores and no loop. So each branch uses
    the smallest of a few constants that covers the row's widest subcell.
    """
    cdef Py_ssize_t i, j, x
    cdef uint32_t colour
    if row.subcells_per_pixel > 1 / 7.9:
        stretch_to_width(samples, colours, 8, line)
    elif row.subcells_per_pixel > 1 / 11.9:
        stretch_to_width(samples, colours, 12, line)
    elif row.subcells_per_pixel > 1 / 15.9:
        stretch_to_width(samples, colours, 16, line)
    elif row.subcells_per_pixel > 1 / 23.9:
        stretch_to_width(samples, colours, 24, line)
    elif row.subcells_per_pixel > 1 / 31.9:
        stretch_to_width(samples, colours, 32, line)
    else:
        for i in range(samples.count):
            colour = colours[i]
            for x in range(samples.column[i], samples.column[i + 1], 32):
                for j in range(32):
                    line[x + j] = colour
