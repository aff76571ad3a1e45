"""Draw one row of the sky.

The sky's image wraps once around the eye, starting in the east and going toward the south. So a column's compass
direction selects a column of the image. A row of pixels is placed by its elevation:

    slope     = -drop / (2 * focal_length)    how far the row looks up for each cell ahead
    elevation = slope / SKY_SLOPE

The sky's image runs from its bottom row at elevation 0, which is the horizon, to its top row at 1. A second image,
`sky_above`, may continue it. That one is read at 1 / elevation of its height from the top, so its top row is
approached at the zenith. Where there is no image, the sky is one colour.

Neighbouring rows of pixels often show the same row of texels, so the last row that was read is kept.
"""

from libc.math cimport M_PI
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from cub3d.draw._blend cimport scale_pixel, shade, shade_addend
from cub3d.draw._fog cimport fog_slope
from cub3d.draw._shading cimport fog_term, unlit_scale
from cub3d.draw._textures cimport Texture, flat_stride, gather, mip_level, mip_pairs
from cub3d.draw._view cimport BLOCK, blocks_in

cdef double SKY_SLOPE = 0.5  # the slope at which the top of the sky's image is seen
cdef double INTERPOLATED_ELEVATION = 2.5  # above this, the rows of `sky_above` are interpolated


cdef const uint32_t *draw_sky(
    const ViewState *view, SkyCache *cache, int drop, int start, int end, uint32_t *spare
) noexcept nogil:
    cdef uint32_t visibility = sky_visibility(view, -drop / (2 * view.focal_length))
    cdef double elevation = -drop / (2 * view.focal_length * SKY_SLOPE)
    cdef uint32_t light_scales[BLOCK]
    cdef uint64_t fog_adds[BLOCK]
    cdef Py_ssize_t i
    if not visibility:
        set_sky_line(view, cache, NULL, view.atlas.fog_colour)
        return view.sky_line
    if view.atlas.sky_above and elevation > INTERPOLATED_ELEVATION:
        interpolate_rows(view, cache, elevation, start, end, spare)
    else:
        update_sky_line(view, cache, elevation)
        if visibility == 255:
            return view.sky_line
        memcpy(spare + start, view.sky_line + start, (end - start) * sizeof(uint32_t))
    if visibility < 255:
        for i in range(BLOCK):
            light_scales[i], fog_adds[i] = unlit_scale(visibility), shade_addend(fog_term(view, visibility))
        for i in range(blocks_in(end - start)):
            shade(spare + start + i * BLOCK, light_scales, fog_adds, BLOCK)
    return spare


cdef inline uint32_t sky_visibility(const ViewState *view, double slope) noexcept nogil:
    """Return how much of the sky shows through the fog at this slope, in 255ths.

    The sky is all fog up to `fog_slope`. Above that, the fog thins out as (fog_slope / slope)².
    """
    if not view.atlas.fog_rate:
        return 255
    cdef double ratio = fog_slope(view) / slope if slope > fog_slope(view) else 1
    return 255 - <uint32_t>(255 * ratio * ratio)


cdef inline const Mip *sky_mip(const ViewState *view, const Texture *texture) noexcept nogil:
    """Choose a mip by the axis that has fewer texels per radian, so that neither axis is blurred."""
    cdef double texels_per_radian = min(texture.mips[0].width / (2 * M_PI), texture.mips[0].height / SKY_SLOPE)
    return &texture.mips[mip_level(texels_per_radian / view.focal_length, texture.widths)]


cdef inline const uint32_t *select_texel_row(
    const ViewState *view, SkyCache *cache, const Texture *texture, int y
) noexcept nogil:
    """Return row `y` of a sky's mip, or the nearest row that it has, and make `view.sky_columns` fit that mip."""
    cdef const Mip *mip = sky_mip(view, texture)
    if mip != cache.mip:
        find_sky_columns(view, mip.width)
        cache.mip = mip
    y = min(max(y, 0), mip.height - 1)
    return &(mip_pairs(texture, mip, view.animation_frame) + y * flat_stride(mip.width)).texels[0]


cdef inline void update_sky_line(const ViewState *view, SkyCache *cache, double elevation) noexcept nogil:
    """Fill `view.sky_line` with the sky at this elevation."""
    cdef const Texture *texture = view.atlas.sky if elevation < 1 else view.atlas.sky_above
    cdef const uint32_t *texel_row = NULL
    cdef uint32_t colour = view.atlas.zenith if elevation > 0 else view.atlas.nadir
    cdef int rows, y
    if texture and elevation >= 0:
        rows = sky_mip(view, texture).height
        y = rows - 1 - <int>(elevation * rows) if elevation < 1 else <int>(rows / elevation)
        texel_row = select_texel_row(view, cache, texture, y)
    set_sky_line(view, cache, texel_row, colour)


cdef inline void set_sky_line(
    const ViewState *view, SkyCache *cache, const uint32_t *texel_row, uint32_t colour
) noexcept nogil:
    """Fill `view.sky_line` from a row of texels or, if that is NULL, with a colour, unless it holds that already."""
    cdef uint32_t *line = view.sky_line
    cdef Py_ssize_t x, count = view.column_count
    if texel_row == cache.texel_row and colour == cache.colour:
        return
    cache.texel_row = texel_row
    cache.colour = colour
    if texel_row:
        gather(texel_row, view.sky_columns, blocks_in(count) * BLOCK, line)
    else:
        for x in range(count):
            line[x] = colour


cdef void interpolate_rows(
    const ViewState *view, SkyCache *cache, double elevation, int start, int end, uint32_t *line
) noexcept nogil:
    """Blend the two nearest rows of `sky_above`. Near the zenith, a single row would show as a tall stripe."""
    cdef const Texture *texture = view.atlas.sky_above
    cdef double y = max(sky_mip(view, texture).height / elevation - 0.5, 0.0)  # whole at the centre of each row
    cdef uint32_t weight = <uint32_t>((y - <int>y) * 255 + 0.5)
    cdef uint32_t *next_line = view.sky_line
    cdef Py_ssize_t x, count = blocks_in(end - start) * BLOCK
    gather(select_texel_row(view, cache, texture, <int>y), view.sky_columns + start, count, line + start)
    gather(select_texel_row(view, cache, texture, <int>y + 1), view.sky_columns + start, count, next_line + start)
    cache.texel_row = NULL  # `view.sky_line` has been overwritten
    cache.colour = 0
    for x in range(start, end):
        line[x] = scale_pixel(line[x], 255 - weight) + scale_pixel(next_line[x], weight)


cdef void find_sky_columns(const ViewState *view, uint64_t width) noexcept nogil:
    """Fill `view.sky_columns` with the texel that each column shows, in a row that is `width` pairs long."""
    cdef uint32_t heading = <uint32_t><int64_t>(view.angle / (2 * M_PI) * 4294967296.0)  # in 2**32nds of a turn
    cdef Py_ssize_t x
    for x in range((blocks_in(view.column_count) + 1) * BLOCK):
        view.sky_columns[x] = 2 * (<uint32_t>(heading + view.bearing[x]) * width >> 32)
