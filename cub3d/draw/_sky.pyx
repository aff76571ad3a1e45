"""The pixels of the sky in one row. Its image wraps once around the eye, from the east toward the south."""

from libc.math cimport M_PI
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from cub3d.draw._blend cimport scale_pixel, shade, shade_addend
from cub3d.draw._textures cimport Texture, flat_stride, gather, mip_level, mip_pairs
from cub3d.draw._shading cimport fog_veil, unlit_keep
from cub3d.draw._view cimport BLOCK, blocks_in

cdef double SKY_SLOPE = 0.5  # the top of a sky image is this far up for each cell ahead
cdef double BLENDED = 2.5  # heights of a sky image, above which its rows blend into each other
cdef double TALLEST = 4  # cells above the eye that haze allows for, so that one far tower does not take the sky


cdef inline const Mip *mip_of(const ViewState *view, const Texture *image) noexcept nogil:
    cdef double density = min(image.mips[0].width / (2 * M_PI), image.mips[0].height / SKY_SLOPE)
    return &image.mips[mip_level(density / view.focal_length, image.widths)]


cdef inline uint32_t clarity_of(const ViewState *view, double slope) noexcept nogil:
    """The sky fades into the fog wherever a wall that is lost in it could stand."""
    if not view.atlas.fog_rate:
        return 255
    cdef double lost = min(max(view.atlas.skyline - view.z, 0.5), TALLEST) * view.atlas.fog_rate / 255
    cdef double haze = lost / slope if slope > lost else 1
    return 255 - <uint32_t>(255 * haze * haze)


cdef const uint32_t *draw_sky(const ViewState *view, Sky *sky, int drop, int start, int end, uint32_t *spare) noexcept nogil:
    cdef uint32_t clarity = clarity_of(view, -drop / (2 * view.focal_length))
    cdef double height = -drop / (2 * view.focal_length * SKY_SLOPE)
    cdef uint32_t light_scales[BLOCK]
    cdef uint64_t fog_adds[BLOCK]
    cdef Py_ssize_t x
    if view.atlas.sky_above and height > BLENDED:
        blend_rows(view, sky, height, start, end, spare)
    else:
        update_line(view, sky, height)
        if clarity == 255:
            return view.sky_line
        memcpy(spare + start, view.sky_line + start, (end - start) * sizeof(uint32_t))
    for x in range(BLOCK):
        light_scales[x], fog_adds[x] = unlit_keep(clarity), shade_addend(fog_veil(view, clarity))
    for x in range(blocks_in(end - start) if clarity < 255 else 0):
        shade(spare + start + x * BLOCK, light_scales, fog_adds, BLOCK)
    return spare


cdef inline const uint32_t *row_of_texels(const ViewState *view, Sky *sky, const Texture *image, int y) noexcept nogil:
    """The nearest that the image has. It makes `view.sky_columns` fit it."""
    cdef const Mip *mip = mip_of(view, image)
    if mip != sky.mip:
        aim_columns(view, mip.width)
        sky.mip = mip
    y = min(max(y, 0), mip.height - 1)
    return &(mip_pairs(image, mip, view.animation_frame) + y * flat_stride(mip.width)).texels[0]


cdef inline void update_line(const ViewState *view, Sky *sky, double height) noexcept nogil:
    """Fill `view.sky_line`, unless it holds the right texels already. `height` is 1 at the top of the sky's image."""
    cdef const Texture *image = view.atlas.sky if height < 1 else view.atlas.sky_above
    cdef const uint32_t *row = NULL
    cdef uint32_t colour = view.atlas.zenith if height > 0 else view.atlas.nadir
    cdef uint32_t *line = view.sky_line
    cdef Py_ssize_t x, count = view.column_count
    cdef int rows
    if image and height >= 0:
        rows = mip_of(view, image).height
        row = row_of_texels(view, sky, image, rows - 1 - <int>(height * rows) if height < 1 else <int>(rows / height))
    if row == sky.row and colour == sky.colour:
        return
    sky.row = row
    sky.colour = colour
    if row:
        gather(row, view.sky_columns, blocks_in(count) * BLOCK, line)
    else:
        for x in range(count):
            line[x] = colour


cdef void blend_rows(const ViewState *view, Sky *sky, double height, int start, int end, uint32_t *line) noexcept nogil:
    """Near the zenith a row of texels is so tall that it would show as a band."""
    cdef const Texture *image = view.atlas.sky_above
    cdef double centres = max(mip_of(view, image).height / height - 0.5, 0.0)  # of rows, that lie above
    cdef uint32_t share = <uint32_t>((centres - <int>centres) * 255 + 0.5)
    cdef uint32_t *lower = view.sky_line
    cdef Py_ssize_t x, count = blocks_in(end - start) * BLOCK
    gather(row_of_texels(view, sky, image, <int>centres), view.sky_columns + start, count, line + start)
    gather(row_of_texels(view, sky, image, <int>centres + 1), view.sky_columns + start, count, lower + start)
    sky.row = NULL  # the sky's own line is spoilt
    sky.colour = 0
    for x in range(start, end):
        line[x] = scale_pixel(line[x], 255 - share) + scale_pixel(lower[x], share)


cdef void aim_columns(const ViewState *view, uint64_t width) noexcept nogil:
    cdef uint32_t heading = <uint32_t><int64_t>(view.angle / (2 * M_PI) * 4294967296.0)
    cdef Py_ssize_t x
    for x in range((blocks_in(view.column_count) + 1) * BLOCK):  # in texels, of which a pair has two
        view.sky_columns[x] = 2 * (<uint32_t>(heading + view.bearing[x]) * width >> 32)
