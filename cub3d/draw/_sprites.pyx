"""Sprites: upright pictures that face the eye, cut by what each column shows before them."""

from libc.stdint cimport int32_t, uint32_t, uint64_t

from cub3d.draw._blend cimport alpha_bits, choose, shade, shade_addend
from cub3d.draw._crowd cimport Sprite, pixels_a_texel
from cub3d.draw._textures cimport OpaqueBox, Texture, Mip, mip_level, mip_offset
from cub3d.draw._panes cimport draw_panes
from cub3d.draw._shading cimport shade_at
from cub3d.draw._shadows cimport draw_shadow
from cub3d.draw._view cimport BLOCK, Opening, blocks_in, first_pixel, opening_at, row_of
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport Area

cdef double SPECK = 10  # pixels; a sprite smaller than this could fall between them

# Where a sprite falls in the frame.
cdef struct Placing:
    const Mip *mip
    const uint32_t *texels
    double left, top, wide, tall
    double across, down  # texels a pixel
    int start, end, first_row, end_row  # of the strip, around what is opaque
    int32_t *tops  # with `bottoms`, by column: the rows in which nothing is nearer
    int32_t *bottoms
    int clear_top, clear_bottom  # the rows for which that holds in every column

# The light and the fog on a sprite, as `shade` takes them.
cdef struct Ink:
    bint is_shaded
    uint32_t light_scales[BLOCK]
    uint64_t fog_adds[BLOCK]


cdef void draw_sprites_and_panes(const ViewState *view, PixelValue *frame) noexcept nogil:
    cdef int32_t *undrawn = <int32_t *>view.upper_flats
    cdef const Sprite *sprite
    cdef Py_ssize_t i
    if PixelValue is uint32_t:
        for i in range(view.sprites.count if view.atlas.is_lit else 0):
            sprite = <const Sprite *>view.sprites.items + i
            if not sprite.appearance.glows:
                draw_shadow(view, sprite, frame + view.first_column)
    for i in range(view.column_count if view.panes.count else 0):
        undrawn[i] = view.columns[i].farthest_pane
    for i in range(view.sprites.count):
        sprite = <const Sprite *>view.sprites.items + i
        if view.panes.count:
            draw_panes(view, undrawn, sprite.start, sprite.end, sprite.depth, frame + view.first_column)
        draw_sprite(view, sprite, frame + view.first_column)
    if view.panes.count:
        draw_panes(view, undrawn, 0, view.column_count, 0, frame + view.first_column)


cdef inline void find_columns(const ViewState *view, const Placing *at, uint32_t *columns) noexcept nogil:
    cdef double edge = at.left, density = at.across
    cdef int x, first = view.first_column, last = at.mip.width - 1, end = at.end
    for x in range(at.start, end):
        columns[x] = min(max(<int>((first + x + 0.5 - edge) * density), 0), last)


cdef inline void find_clear_rows(const ViewState *view, const Sprite *sprite, Placing *at) noexcept nogil:
    cdef const float *walls = view.depth
    cdef int32_t *tops = at.tops
    cdef int32_t *bottoms = at.bottoms
    cdef double depth = sprite.depth
    cdef int clear_top = 0, clear_bottom = view.height
    cdef Opening opening, room = room_of(view, view.area, view.area, depth)
    cdef Py_ssize_t x, start = at.start, end = at.end
    for x in range(start, end):
        tops[x], bottoms[x] = room.top, room.bottom
    for x in range(start, end if view.openings.count else 0):
        opening = opening_at(view, x, depth)
        if opening.area != room.area or opening.roof != room.roof:
            room = room_of(view, opening.area, opening.roof, depth)
        tops[x], bottoms[x] = max(room.top, opening.top), min(room.bottom, opening.bottom)
    for x in range(start, end):
        bottoms[x] = choose(walls[x] > depth, bottoms[x], 0)
        clear_top, clear_bottom = max(clear_top, tops[x]), min(clear_bottom, bottoms[x])
    at.clear_top, at.clear_bottom = clear_top, clear_bottom


cdef inline Opening room_of(const ViewState *view, int area, int roof, double depth) noexcept nogil:
    """The rows between a ceiling and a floor at a depth. One that rounding leaves in doubt is inside."""
    cdef const Area *above = &view.areas[roof]
    cdef double scale = view.focal_length / depth
    cdef int top = 0 if above.under_sky else first_pixel(row_of(view, above.top, scale) - 1e-6, 0, view.height)
    cdef int bottom = first_pixel(row_of(view, view.areas[area].z, scale) + 1e-6, 0, view.height)
    return Opening(depth, top, bottom, area, roof)


cdef inline void place(const ViewState *view, const Sprite *sprite, Placing *at) noexcept nogil:
    cdef const Texture *image = sprite.appearance.sprite
    cdef double size = pixels_a_texel(view, sprite.appearance, sprite.depth)
    at.wide, at.tall = image.mips[0].width * size, image.mips[0].height * size
    at.left = sprite.centre - at.wide / 2
    at.top = (view.horizon + 2 * (view.z - sprite.z) * view.focal_length / sprite.depth) / 2 - at.tall
    at.mip = &image.mips[mip_level(1 / size, image.widths)]
    cdef const OpaqueBox *box = <const OpaqueBox *>(<const uint32_t *>image.memory + mip_offset(image, at.mip, sprite.frame))
    at.texels = <const uint32_t *>(box + 1)
    at.across, at.down = at.mip.width / at.wide, at.mip.height / at.tall
    # With a pixel to spare, for rounding and for `draw_heart`.
    cdef double left = at.left - view.first_column
    at.start = first_pixel(left + box.left / at.across - 1, sprite.start, sprite.end)
    at.end = first_pixel(left + box.right / at.across + 1, sprite.start, sprite.end)
    at.first_row = first_pixel(at.top + max(box.top / at.down - 1, 0.0), 0, view.height)
    at.end_row = first_pixel(at.top + min(box.bottom / at.down + 1, at.tall), 0, view.height)


cdef void draw_sprite(const ViewState *view, const Sprite *sprite, PixelValue *strip) noexcept nogil:
    """Stretch each row of texels once, then stamp it on all the rows of pixels that it covers."""
    cdef Placing at
    place(view, sprite, &at)
    # The rows are drawn, so their lines are free.
    at.tops, at.bottoms = <int32_t *>view.sky_line, <int32_t *>view.sky_columns
    cdef uint32_t *columns = view.upper
    cdef uint32_t *line = view.lower
    cdef const uint32_t *span
    cdef const uint32_t *texels
    cdef Py_ssize_t x, start = 0, end = 0
    cdef int y, row, stretched = -1
    cdef double left = at.left - view.first_column, stretch = 1 / at.across
    cdef Ink ink
    find_clear_rows(view, sprite, &at)
    ink.is_shaded = PixelValue is uint32_t and view.atlas.is_shaded and not sprite.appearance.glows
    if ink.is_shaded:
        mix_ink(view, sprite, &ink)
    find_columns(view, &at, columns)
    cdef double down = at.down, edge = at.top
    cdef int rows = at.mip.height, pitch = at.mip.width + 2
    for y in range(at.first_row, at.end_row):
        row = min(<int>((y + 0.5 - edge) * down), rows - 1)
        span = at.texels + row * pitch
        if span[0] == span[1]:
            continue
        if row != stretched:
            stretched, texels = row, span + 2
            # Rounded outward, as a clear texel too many does no harm.
            start = max(<Py_ssize_t>(left + span[0] * stretch), at.start)
            end = min(<Py_ssize_t>(left + span[1] * stretch) + 1, at.end)
            for x in range(start, end):
                line[x] = texels[columns[x]]
            for x in range(blocks_in(end - start) if ink.is_shaded else 0):
                shade(line + start + x * BLOCK, ink.light_scales, ink.fog_adds, BLOCK)
        stamp(view, sprite, &at, line, start, end, y, strip)
    if max(at.wide, at.tall) < SPECK:
        draw_heart(view, sprite, &at, &ink, strip)


cdef inline void mix_ink(const ViewState *view, const Sprite *sprite, Ink *ink) noexcept nogil:
    cdef uint32_t light_scale, fog_add
    cdef Py_ssize_t i
    shade_at(view, sprite.x, sprite.y, sprite.depth, 256, &light_scale, &fog_add)
    for i in range(BLOCK):
        ink.light_scales[i], ink.fog_adds[i] = light_scale, shade_addend(fog_add)


cdef inline void stamp(
    const ViewState *view, const Sprite *sprite, const Placing *at, const uint32_t *line, Py_ssize_t start, Py_ssize_t end,
    int y, PixelValue *strip,
) noexcept nogil:
    cdef PixelValue *out = strip + <size_t>y * view.width
    cdef const int32_t *tops = at.tops
    cdef const int32_t *bottoms = at.bottoms
    cdef Py_ssize_t x
    cdef PixelValue value
    if PixelValue is float:
        value = sprite.depth
    else:
        value = sprite.label
    if PixelValue is uint32_t:
        if at.clear_top <= y < at.clear_bottom:
            for x in range(start, end):
                out[x] = choose(line[x] & alpha_bits() != 0, line[x], out[x])
        else:
            for x in range(start, end):
                out[x] = choose((line[x] & alpha_bits() != 0) & (tops[x] <= y) & (y < bottoms[x]), line[x], out[x])
    else:
        for x in range(start, end):
            if line[x] and tops[x] <= y < bottoms[x]:
                out[x] = value


cdef void draw_heart(
    const ViewState *view, const Sprite *sprite, const Placing *at, const Ink *ink, PixelValue *strip
) noexcept nogil:
    """The pixel that holds a texel of the widest row, so that a speck never falls between the pixels."""
    cdef const uint32_t *span
    cdef const uint32_t *widest = at.texels
    cdef int row, widest_row = 0
    for row in range(at.mip.height):
        span = at.texels + row * (at.mip.width + 2)
        if span[1] - span[0] >= widest[1] - widest[0]:
            widest, widest_row = span, row
    cdef int column = (widest[0] + widest[1]) // 2 if widest[2 + (widest[0] + widest[1]) // 2] else widest[0]
    cdef int left = first_pixel(at.left, -1, view.width + 1), right = first_pixel(at.left + at.wide, -1, view.width + 1)
    cdef int top = first_pixel(at.top, -1, view.height + 1), bottom = first_pixel(at.top + at.tall, -1, view.height + 1)
    cdef int x = min(max(floor_to_int(at.left + (column + 0.5) / at.across), left), right - 1) - view.first_column
    cdef int y = min(max(floor_to_int(at.top + (widest_row + 0.5) / at.down), top), bottom - 1)
    if at.start <= x < at.end and 0 <= y < view.height:
        view.lower[x] = widest[2 + column]
        if ink.is_shaded:
            shade(view.lower + x, ink.light_scales, ink.fog_adds, 1)
        stamp(view, sprite, at, view.lower, x, x + 1, y, strip)
