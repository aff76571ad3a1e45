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
    Close to the eye, one texel is many pixels wide. The flat is then divided into a grid of subcells. Each subcell
    that the line passes through is read and shaded once, and its colour is stretched over its pixels. A subcell is
    one texel, or part of one where the texels are too large for light to look smooth. `_subcells.pxd` has the
    geometry.
"""

from libc.math cimport fabs
from libc.stdint cimport int32_t

from cub3d.draw._atlas cimport AREA_SIDES, Atlas, visibility_at
from cub3d.draw._blend cimport shade_addend
from cub3d.draw._flat_row cimport COLUMN_BITS, SAMPLE_CAPACITY, FlatSamples
from cub3d.draw._flat_shading cimport shade_samples
from cub3d.draw._lightmap cimport to_fixed_point
from cub3d.draw._shading cimport fog_term
from cub3d.draw._subcells cimport move_to_subcells, stretch
from cub3d.draw._textures cimport Mip, Texture, exponent_of, flat_stride, gather, gather_pairs, mip_level, mip_pairs
from cub3d.draw._view cimport (
    BLOCK, FLOOR, TOP, appearance_of_top, area_of, cell_fraction, height_from_eye, is_ceiling, is_exterior, kind_of,
)

cdef enum:
    MIN_LIT_SUBCELL_BITS = 6  # a lit cell has at least 2**6 subcells along each side
    MAX_KNOT_BITS = 5  # light is looked up at least once in every 2**5 samples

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
    cdef double per_rise = 2.0 / max(rise, 1U), pixel_size = height * per_rise, depth = view.focal_length * pixel_size
    cdef int texels_per_cell = max(texture.mips[0].width, texture.mips[0].height)
    # On the flat, a pixel is depth / height times as long as it is wide. Choosing the mip for three quarters of
    # that length keeps the image sharp.
    cdef double elongation = max(1.0, 0.75 * view.focal_length * per_rise)
    cdef int level = mip_level(texels_per_cell * pixel_size * elongation, texture.widths)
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
        reciprocal = (1LL << COLUMN_BITS) / (du * dv * (du + dv))  # division is slow, so one serves for all three
        row.columns_per_u, row.columns_per_v = reciprocal * dv * (du + dv), reciprocal * du * (du + dv)
        row.subcell_shift, row.columns_per_sum = 32 - subcell_bits, reciprocal * du * dv
    if row.is_lit:
        samples_per_cell = 1 << subcell_bits if row.subcell_shift else 1 / pixel_size
        row.knot_bits = min(max(exponent_of(MAX_KNOT_SPACING * samples_per_cell), 0), MAX_KNOT_BITS)


cdef void draw_flat(
    const ViewState *view, const FlatRow *row, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Work one segment at a time, so that the picture does not depend on how the frame was split into strips."""
    cdef FlatSamples samples
    cdef uint32_t[SAMPLE_CAPACITY] upper_subcells, lower_subcells
    cdef uint32_t *upper_colours
    cdef uint32_t *lower_colours
    cdef uint32_t *line
    cdef int segment_end = view.segment_width
    while start < end:
        while segment_end <= start:
            segment_end += view.segment_width
        samples = place_samples(row, start, min(end, segment_end) - start)
        # Samples of pixels go straight into the lines. Samples of subcells are collected first, to be stretched.
        upper_colours = NULL if not upper else &upper_subcells[0] if row.subcell_shift else upper + start
        lower_colours = NULL if not lower else &lower_subcells[0] if row.subcell_shift else lower + start
        read_texels(row, &samples, upper_colours, lower_colours)
        if row.is_shaded:
            shade_samples(view, row, &samples, upper_colours, lower_colours)
        if row.subcell_shift and upper and lower:
            stretch(row, &samples, upper_subcells, upper + start, lower_subcells, lower + start)
        elif row.subcell_shift:
            line = upper if upper else lower
            stretch(row, &samples, upper_colours if upper else lower_colours, line + start, NULL, NULL)
        start += samples.width


cdef inline FlatSamples place_samples(const FlatRow *row, uint32_t start, int width) noexcept nogil:
    """Choose the points at which `width` pixels from column `start` are sampled."""
    cdef uint32_t u = row.u + start * row.du, v = row.v + start * row.dv
    cdef FlatSamples samples = FlatSamples(start, width, width, u, v, row.du, row.dv, 0, 1LL << COLUMN_BITS)
    if row.subcell_shift:
        move_to_subcells(row, &samples)
    return samples


cdef inline void find_texels(
    const FlatRow *row, const FlatSamples *samples, Py_ssize_t count, uint32_t unit, uint32_t *index
) noexcept nogil:
    """Fill `index` with the place of each point in the mip, where a pair counts as `unit`."""
    cdef uint32_t width = row.width, height = row.height, stride = row.stride, shift = row.texel_shift
    cdef uint32_t u = samples.u, v = samples.v, du = samples.du, dv = samples.dv
    cdef Py_ssize_t i
    for i in range(count if shift else 0):
        index[i] = ((v >> shift) * stride + (u >> shift)) * unit
        u, v = u + du, v + dv
    for i in range(0 if shift else count):  # a mip of any other size needs multiplications
        index[i] = (((v >> 16) * height >> 16) * stride + ((u >> 16) * width >> 16)) * unit
        u, v = u + du, v + dv


cdef inline void read_texels(
    const FlatRow *row, const FlatSamples *samples, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Read a texel, or a pair of them, at each point. Whole blocks are read, so that no loop has a slow remainder."""
    cdef uint32_t index[SAMPLE_CAPACITY]
    cdef Py_ssize_t count = (samples.count + BLOCK - 1) & -BLOCK
    if upper and lower:
        find_texels(row, samples, count, 1, index)
        gather_pairs(row.pairs, index, count, upper, lower)
    else:
        find_texels(row, samples, count, 2, index)
        gather(&row.pairs.texels[not upper], index, count, upper if upper else lower)
