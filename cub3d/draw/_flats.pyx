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
from libc.stdint cimport int64_t, uint64_t

from cub3d.draw._atlas cimport AREA_SIDES, Atlas, visibility_at
from cub3d.draw._blend cimport shade_addend
from cub3d.draw._flat_row cimport FlatRun, Positions, sample_at
from cub3d.draw._flat_shading cimport shade_samples
from cub3d.draw._shading cimport fog_term
from cub3d.draw._subcells cimport SampleColumns, Stretch, move_to_subcells, stretch
from cub3d.draw._textures cimport GATHER_LAG, Mip, Texture, exponent_of, flat_stride, gather, mip_level, mip_pairs
from cub3d.draw._view cimport (
    BLOCK, FLOOR, TOP, appearance_of_top, area_of, blocks_in, height_from_eye, is_ceiling, is_exterior, kind_of,
)

cdef enum:
    MIN_LIT_SUBCELL_BITS = 6  # a lit cell has at least 2**6 subcells along each side
    MAX_KNOT_BITS = 5  # light is looked up at least once in every 2**5 samples

# Sampling by subcell is the faster way once a subcell is this many pixels wide.
cdef double MIN_SHADED_STRETCH = 3.5, MIN_UNSHADED_STRETCH = 6
cdef double MAX_PIXEL_SIZE = 100  # in cells; this keeps every position well within a fixed-point number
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
    cdef uint64_t fog_add
    cdef Py_ssize_t i
    cdef const Texture *texture = texture_of(view, surface)
    cdef double per_rise = 2.0 / max(rise, 1U)
    cdef double pixel_size = min(height_from_eye(view, surface) * per_rise, MAX_PIXEL_SIZE)
    cdef double depth = view.focal_length * pixel_size
    cdef int texels_per_cell = max(texture.mips[0].width, texture.mips[0].height)
    # On the flat, a pixel is depth / height times as long as it is wide. Choosing the mip for three quarters of
    # that length keeps the image sharp.
    cdef double elongation = max(1.0, 0.75 * view.focal_length * per_rise)
    cdef int level = mip_level(texels_per_cell * pixel_size * elongation, texture.widths)
    cdef const Mip *mip = &texture.mips[level]
    # (x, y) is the point that the frame's leftmost pixel shows.
    cdef double left = 0.5 - view.width / 2.0, dx = view.plane_x * pixel_size, dy = view.plane_y * pixel_size
    cdef double x = view.x + view.dir_x * depth + dx * left, y = view.y + view.dir_y * depth + dy * left
    row.pairs = mip_pairs(texture, mip, view.animation_frame)
    row.width, row.height, row.stride = mip.width, mip.height, flat_stride(mip.width)
    row.u, row.v, row.du, row.dv = fixed(x), fixed(y), fixed(dx), fixed(dy)
    row.is_shaded = atlas.is_shaded and not glows(view, surface)
    row.is_lit = False
    if row.is_shaded:
        row.visibility = visibility_at(atlas, depth)
        fog_add, row.is_lit = shade_addend(fog_term(view, row.visibility)), atlas.is_lit and row.visibility > 0
        for i in range(BLOCK):
            row.fog_adds[i] = fog_add
    cdef SampleColumns samples = choose_sampling(view, pixel_size, row)
    if row.is_lit and is_exterior(surface):
        # The lightmap has no height, so a room's lamps would shine on its roof. Far off the map, there is only ambient.
        row.half_columns = row.samples = Positions(fixed(-1e6), fixed(-1e6), 0, 0)
    elif row.is_lit:
        # Light is read slightly nearer the eye, so that a pixel at the foot of a wall is not taken to be inside it.
        x, y, dx, dy = x + (view.x - x) * 1e-4, y + (view.y - y) * 1e-4, dx * (1 - 1e-4), dy * (1 - 1e-4)
        row.half_columns = Positions(fixed(x), fixed(y), fixed(dx / 2), fixed(dy / 2))
        x, y, dx, dy = x + samples.first * dx, y + samples.first * dy, samples.spacing * dx, samples.spacing * dy
        row.samples = Positions(fixed(x), fixed(y), fixed(dx), fixed(dy))


cdef inline uint64_t fixed(double cells) noexcept nogil:
    """This is `to_fixed_point` without its clamping, which MAX_PIXEL_SIZE makes needless."""
    return <int64_t>(cells * 4294967296.0)


cdef inline SampleColumns choose_sampling(const ViewState *view, double pixel_size, FlatRow *row) noexcept nogil:
    """Decide whether the row is sampled by pixel or by subcell, and how often its light is looked up."""
    cdef int texel_bits = exponent_of(row.width)
    cdef bint is_power_of_two_square = row.width == row.height == 1U << texel_bits
    row.texel_shift = 32 - texel_bits if is_power_of_two_square and texel_bits else 0
    row.subcell_shift = 0
    cdef int subcell_bits = max(texel_bits, MIN_LIT_SUBCELL_BITS if row.is_lit else 1)
    cdef double subcells_per_pixel = pixel_size * max(fabs(view.dir_x), fabs(view.dir_y)) * (1 << subcell_bits)
    cdef double min_stretch = MIN_SHADED_STRETCH if row.is_shaded else MIN_UNSHADED_STRETCH
    if is_power_of_two_square and not view.is_small and subcells_per_pixel * min_stretch <= 1:
        row.knot_bits = min(subcell_bits + exponent_of(MAX_KNOT_SPACING), MAX_KNOT_BITS)
        return move_to_subcells(row, subcell_bits)
    row.knot_bits = min(max(-1 - exponent_of(pixel_size * (1 / MAX_KNOT_SPACING)), 0), MAX_KNOT_BITS)
    return SampleColumns(0, 1)


cdef void draw_flat(
    const ViewState *view, const FlatRow *row, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    cdef FlatRun run = FlatRun(view.first_column + start, view.first_column + end, 0, 0)
    run.first = sample_at(row, run.start)
    run.count = sample_at(row, run.end - 1) + 1 - run.first
    # Samples of pixels go straight into the lines. Samples of subcells are collected first, to be stretched.
    cdef uint32_t *upper_colours = NULL if not upper else view.upper_subcells if row.subcell_shift else upper + start
    cdef uint32_t *lower_colours = NULL if not lower else view.lower_subcells if row.subcell_shift else lower + start
    cdef Stretch lines[2]
    read_texels(row[0], run, view.texel_indices, upper_colours, lower_colours)
    if row.is_shaded:
        shade_samples(view, row, &run, upper_colours, lower_colours)
    if not row.subcell_shift:
        return
    lines[0] = Stretch(upper_colours, upper + start) if upper else Stretch(lower_colours, lower + start)
    if upper and lower:
        lines[1] = Stretch(lower_colours, lower + start)
        stretch(row, &run, lines, 2)
    else:
        stretch(row, &run, lines, 1)


cdef inline void find_texels(const FlatRow *row, uint32_t sample, uint32_t *index) noexcept nogil:
    """Find the pairs of a block of samples. Each is given as the number of texels before it in the mip."""
    cdef uint32_t width = row.width, height = row.height, stride = row.stride, shift = row.texel_shift
    cdef uint32_t du = row.du, dv = row.dv, first_u = row.u + sample * du, first_v = row.v + sample * dv, u, v
    cdef Py_ssize_t j
    for j in range(BLOCK):
        u, v = first_u + <uint32_t>j * du, first_v + <uint32_t>j * dv
        if shift:
            index[j] = 2 * ((v >> shift) * stride + (u >> shift))
        else:  # A mip of any other size needs multiplications.
            index[j] = 2 * (((v >> 16) * height >> 16) * stride + ((u >> 16) * width >> 16))


cdef inline void read_texels(
    FlatRow row, FlatRun run, uint32_t *index, uint32_t *upper, uint32_t *lower
) noexcept nogil:
    """Read a texel, or a pair of them, for each sample. Whole blocks are read, so that no loop has a slow remainder."""
    cdef Py_ssize_t i, behind, count = blocks_in(run.count)
    for i in range(count + GATHER_LAG):
        if i < count:
            find_texels(&row, run.first + i * BLOCK, index + i * BLOCK)
        behind = (i - GATHER_LAG) * BLOCK
        if behind >= 0 and upper:
            gather(&row.pairs.texels[0], index + behind, BLOCK, upper + behind)
        if behind >= 0 and lower:
            gather(&row.pairs.texels[1], index + behind, BLOCK, lower + behind)
