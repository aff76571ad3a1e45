"""Draw sprites, which are upright pictures that always face the eye.

All of a sprite is at one depth, so it appears as its image, scaled, in a rectangle of the frame. The pixel (x, y)
shows the texel

    column = (x + 0.5 - left) * texels_per_column
    row = (y + 0.5 - top) * texels_per_row

Each row of texels is stretched and shaded once, and is then copied to every row of pixels that it covers.

There is no depth buffer. Sprites are drawn from far to near, with the panes in their proper places between them.
What hides a sprite is known from the Openings of each column: it shows in the rows that were still open when the
column's ray reached the sprite's depth. A column with branches may have several ranges of such rows. The sprite is
then drawn once more for each.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t, uint64_t

from cub3d.draw._atlas cimport visibility_at
from cub3d.draw._blend cimport alpha_bits, choose, shade, shade_addend
from cub3d.draw._panes cimport draw_panes
from cub3d.draw._shading cimport fog_term, light_scale_at, locate_place, unlit_scale
from cub3d.draw._shadows cimport draw_shadow
from cub3d.draw._spans cimport ceiling_height
from cub3d.draw._sprite_list cimport Sprite, pixels_per_texel
from cub3d.draw._textures cimport Mip, OpaqueBox, Texture, mip_level, mip_offset
from cub3d.draw._view cimport (
    BLOCK, Column, Opening, blocks_in, first_branch_opening_near, first_pixel, floor_height, is_past_branch_openings,
    main_opening, opening_at, row_of,
)
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport Area

cdef double TINY = 10  # A sprite that is fewer pixels across than this could fall between the centres of pixels.

# Where a sprite falls in the frame.
cdef struct SpriteRect:
    const Mip *mip
    # The rows of that mip level. Each begins with the start and the end of its opaque part, and then has its texels.
    const uint32_t *texels
    double left, top, width, height  # the whole image, in pixels of the frame
    double texels_per_column, texels_per_row
    int start, end, first_row, end_row  # the columns of the strip and the rows that hold its opaque part

# The rows in which nothing hides a sprite.
cdef struct SpriteClip:
    int32_t *tops  # For each column of the strip, these give the first such row and the one after the last.
    int32_t *bottoms
    int all_top, all_bottom  # the rows for which that holds in all of the sprite's columns
    int any_top, any_bottom  # no column shows it outside these rows

# The rows between a floor and a ceiling, at the depth of a sprite.
cdef struct RoomRows:
    float floor, ceiling
    int top, bottom

# The light and the fog on a sprite, repeated for a block of pixels as `shade` takes them.
cdef struct SpriteShade:
    bint is_shaded
    uint32_t light_scales[BLOCK]
    uint64_t fog_adds[BLOCK]


cdef void draw_sprites_and_panes(const ViewState *view, PixelValue *frame) noexcept nogil:
    cdef int32_t *undrawn = <int32_t *>view.upper_flats
    cdef PixelValue *strip = frame + view.first_column
    cdef const Sprite *sprite
    cdef Py_ssize_t i
    if PixelValue is uint32_t:
        for i in range(view.sprites.count if view.atlas.is_lit else 0):
            sprite = <const Sprite *>view.sprites.items + i
            if not sprite.appearance.glows:
                draw_shadow(view, sprite, strip)
    for i in range(view.column_count if view.panes.count else 0):
        undrawn[i] = view.columns[i].farthest_pane
    for i in range(view.sprites.count):
        sprite = <const Sprite *>view.sprites.items + i
        if view.panes.count:
            draw_panes(view, undrawn, sprite.start, sprite.end, sprite.depth, strip)
        draw_sprite(view, sprite, strip)
    if view.panes.count:
        draw_panes(view, undrawn, 0, view.column_count, -INFINITY, strip)


cdef void draw_sprite(const ViewState *view, const Sprite *sprite, PixelValue *strip) noexcept nogil:
    cdef SpriteRect rect
    cdef SpriteShade shading
    cdef SpriteClip clip
    cdef int32_t *next_opening = <int32_t *>view.lower_flats
    cdef Py_ssize_t x
    project_sprite(view, sprite, &rect)
    find_texel_columns(view, &rect, view.upper)
    shading.is_shaded = PixelValue is uint32_t and view.atlas.is_shaded and not sprite.appearance.glows
    if shading.is_shaded:
        find_shade(view, sprite, &shading)
    clip.tops, clip.bottoms = <int32_t *>view.sky_line, <int32_t *>view.sky_columns
    clip_to_main_rays(view, sprite, &rect, &clip)
    draw_clipped(view, sprite, &rect, &clip, &shading, strip)
    if view.has_branch_openings:
        for x in range(rect.start, rect.end):
            next_opening[x] = first_branch_opening_near(view, x, sprite.depth)
        while clip_to_next_branches(view, sprite, &rect, next_opening, &clip):
            draw_clipped(view, sprite, &rect, &clip, &shading, strip)


cdef inline void project_sprite(const ViewState *view, const Sprite *sprite, SpriteRect *rect) noexcept nogil:
    cdef const Texture *texture = sprite.appearance.sprite
    cdef double scale = pixels_per_texel(view, sprite.appearance, sprite.depth)
    rect.width, rect.height = texture.mips[0].width * scale, texture.mips[0].height * scale
    rect.left = sprite.centre - rect.width / 2
    rect.top = (view.horizon + 2 * (view.z - sprite.z) * view.focal_length / sprite.depth) / 2 - rect.height
    rect.mip = &texture.mips[mip_level(1 / scale, texture.widths)]
    cdef size_t offset = mip_offset(texture, rect.mip, sprite.frame)
    cdef const OpaqueBox *box = <const OpaqueBox *>(<const uint32_t *>texture.memory + offset)
    rect.texels = <const uint32_t *>(box + 1)
    rect.texels_per_column, rect.texels_per_row = rect.mip.width / rect.width, rect.mip.height / rect.height
    # The opaque part gets a pixel to spare on each side, for rounding and for `draw_one_pixel`.
    cdef double left = rect.left - view.first_column
    rect.start = first_pixel(left + box.left / rect.texels_per_column - 1, sprite.start, sprite.end)
    rect.end = first_pixel(left + box.right / rect.texels_per_column + 1, sprite.start, sprite.end)
    rect.first_row = first_pixel(rect.top + max(box.top / rect.texels_per_row - 1, 0.0), 0, view.height)
    rect.end_row = first_pixel(rect.top + min(box.bottom / rect.texels_per_row + 1, rect.height), 0, view.height)


cdef inline void find_texel_columns(const ViewState *view, const SpriteRect *rect, uint32_t *columns) noexcept nogil:
    cdef double left = rect.left, texels_per_column = rect.texels_per_column
    cdef int x, first = view.first_column, last = rect.mip.width - 1, end = rect.end
    for x in range(rect.start, end):
        columns[x] = min(max(<int>((first + x + 0.5 - left) * texels_per_column), 0), last)


cdef inline void find_shade(const ViewState *view, const Sprite *sprite, SpriteShade *shading) noexcept nogil:
    cdef uint32_t visibility = visibility_at(view.atlas, sprite.depth)
    cdef uint32_t light_scale = unlit_scale(visibility), fog_add = fog_term(view, visibility)
    cdef Py_ssize_t i
    if view.atlas.is_lit:
        light_scale = light_scale_at(view, locate_place(view, sprite.x, sprite.y), visibility)
    for i in range(BLOCK):
        shading.light_scales[i], shading.fog_adds[i] = light_scale, shade_addend(fog_add)


# Clipping


cdef inline void clip_to_main_rays(
    const ViewState *view, const Sprite *sprite, const SpriteRect *rect, SpriteClip *clip
) noexcept nogil:
    cdef const float *wall_depths = view.depth
    cdef int32_t *tops = clip.tops
    cdef int32_t *bottoms = clip.bottoms
    cdef double depth = sprite.depth
    cdef const Area *area = &view.areas[view.area]
    cdef RoomRows room = room_rows(view, sprite, floor_height(view, area), ceiling_height(area))
    cdef const Opening *opening
    cdef Py_ssize_t x, start = rect.start, end = rect.end
    for x in range(start, end):  # This holds in a column whose ray has not yet left the eye's area.
        tops[x], bottoms[x] = room.top, room.bottom
    for x in range(start, end if view.openings.count else 0):
        opening = last_opening_before(view, x, depth)
        if opening:
            clip_to_opening(view, sprite, opening, &room, tops + x, bottoms + x)
    for x in range(start, end):
        bottoms[x] = choose(wall_depths[x] > depth, bottoms[x], 0)
    measure_clip(view, rect, clip)


cdef inline const Opening *last_opening_before(const ViewState *view, Py_ssize_t x, double depth) noexcept nogil:
    """The last opening that a column's main ray made before a depth, or NULL. This is a binary search."""
    cdef const Column *column = &view.columns[x]
    cdef Py_ssize_t low = 0, high = column.opening_count, middle
    if not (high and main_opening(view, column, 0).depth < depth):
        return NULL
    while high - low > 1:
        middle = (low + high) >> 1
        if main_opening(view, column, middle).depth < depth:
            low = middle
        else:
            high = middle
    return main_opening(view, column, low)


cdef inline bint clip_to_next_branches(
    const ViewState *view, const Sprite *sprite, const SpriteRect *rect, int32_t *next_opening, SpriteClip *clip
) noexcept nogil:
    """Clip each column to the next of its branches that reaches the sprite's depth. Returns whether any had one.

    `next_opening` holds, for each column, the index of the opening from which its search goes on.
    """
    cdef RoomRows room = RoomRows(-INFINITY, INFINITY, -1, -1)
    cdef const Opening *opening
    cdef bint found = False
    cdef Py_ssize_t x
    for x in range(rect.start, rect.end):
        clip.tops[x], clip.bottoms[x] = view.height, 0
        while not is_past_branch_openings(view, x, next_opening[x], sprite.depth):
            opening = opening_at(view, next_opening[x])
            next_opening[x] += 1
            if opening.top < opening.bottom and opening.depth < sprite.depth <= opening[1].depth:
                clip_to_opening(view, sprite, opening, &room, clip.tops + x, clip.bottoms + x)
                found = True
                break
    measure_clip(view, rect, clip)
    return found


cdef inline void clip_to_opening(
    const ViewState *view, const Sprite *sprite, const Opening *opening, RoomRows *room, int32_t *top, int32_t *bottom
) noexcept nogil:
    """`room` caches the rows of the last floor and ceiling, as the next column most often has the same ones."""
    if opening.floor != room.floor or opening.ceiling != room.ceiling or room.top < 0:
        room[0] = room_rows(view, sprite, opening.floor, opening.ceiling)
    top[0], bottom[0] = max(room.top, opening.top), min(room.bottom, opening.bottom)


cdef inline RoomRows room_rows(const ViewState *view, const Sprite *sprite, float floor, float ceiling) noexcept nogil:
    """A row that rounding leaves in doubt counts as inside, so that no sprite is cut by the floor that it stands on."""
    cdef double scale = view.focal_length / sprite.depth
    cdef int top = first_pixel(row_of(view, min(ceiling, sprite.ceiling), scale) - 1e-6, 0, view.height)
    return RoomRows(floor, ceiling, top, first_pixel(row_of(view, floor, scale) + 1e-6, 0, view.height))


cdef inline void measure_clip(const ViewState *view, const SpriteRect *rect, SpriteClip *clip) noexcept nogil:
    cdef const int32_t *tops = clip.tops
    cdef const int32_t *bottoms = clip.bottoms
    cdef int all_top = 0, all_bottom = view.height, any_top = view.height, any_bottom = 0
    cdef Py_ssize_t x
    for x in range(rect.start, rect.end):
        all_top, all_bottom = max(all_top, tops[x]), min(all_bottom, bottoms[x])
        any_top, any_bottom = min(any_top, tops[x]), max(any_bottom, bottoms[x])
    clip.all_top, clip.all_bottom, clip.any_top, clip.any_bottom = all_top, all_bottom, any_top, any_bottom


# Writing pixels


cdef inline void draw_clipped(
    const ViewState *view, const Sprite *sprite, const SpriteRect *rect, const SpriteClip *clip,
    const SpriteShade *shading, PixelValue *strip,
) noexcept nogil:
    cdef const uint32_t *columns = view.upper  # the texel column of each pixel column
    cdef uint32_t *line = view.lower  # a row of texels, stretched and shaded
    cdef const uint32_t *opaque_part
    cdef const uint32_t *texels
    cdef Py_ssize_t x, start = 0, end = 0
    cdef double left = rect.left - view.first_column, columns_per_texel = 1 / rect.texels_per_column
    cdef double top = rect.top, texels_per_row = rect.texels_per_row
    cdef int y, row, row_in_line = -1, rows = rect.mip.height, stride = rect.mip.width + 2
    for y in range(max(rect.first_row, clip.any_top), min(rect.end_row, clip.any_bottom)):
        row = min(<int>((y + 0.5 - top) * texels_per_row), rows - 1)
        opaque_part = rect.texels + row * stride
        if opaque_part[0] == opaque_part[1]:
            continue
        if row != row_in_line:
            row_in_line, texels = row, opaque_part + 2
            # These are rounded outward, as one clear texel too many does no harm.
            start = max(<Py_ssize_t>(left + opaque_part[0] * columns_per_texel), rect.start)
            end = min(<Py_ssize_t>(left + opaque_part[1] * columns_per_texel) + 1, rect.end)
            for x in range(start, end):
                line[x] = texels[columns[x]]
            for x in range(blocks_in(end - start) if shading.is_shaded else 0):
                shade(line + start + x * BLOCK, shading.light_scales, shading.fog_adds, BLOCK)
        write_line(view, sprite, clip, line, start, end, y, strip)
    if max(rect.width, rect.height) < TINY:
        draw_one_pixel(view, sprite, rect, clip, shading, strip)


cdef inline void write_line(
    const ViewState *view, const Sprite *sprite, const SpriteClip *clip, const uint32_t *line, Py_ssize_t start,
    Py_ssize_t end, int y, PixelValue *strip,
) noexcept nogil:
    """Write the opaque texels of a stretched line into row `y`, wherever nothing hides them."""
    cdef PixelValue *out = strip + <size_t>y * view.width
    cdef const int32_t *tops = clip.tops
    cdef const int32_t *bottoms = clip.bottoms
    cdef Py_ssize_t x
    cdef PixelValue value
    if PixelValue is float:
        value = sprite.depth
    else:
        value = sprite.label
    if PixelValue is uint32_t:
        if clip.all_top <= y < clip.all_bottom:
            for x in range(start, end):
                out[x] = choose(line[x] & alpha_bits() != 0, line[x], out[x])
        else:
            for x in range(start, end):
                out[x] = choose((line[x] & alpha_bits() != 0) & (tops[x] <= y) & (y < bottoms[x]), line[x], out[x])
    else:
        for x in range(start, end):
            if line[x] and tops[x] <= y < bottoms[x]:
                out[x] = value


cdef void draw_one_pixel(
    const ViewState *view, const Sprite *sprite, const SpriteRect *rect, const SpriteClip *clip,
    const SpriteShade *shading, PixelValue *strip,
) noexcept nogil:
    """Draw a texel from the middle of a tiny sprite's widest row, so that the sprite does not flicker out of sight."""
    cdef const uint32_t *opaque_part
    cdef const uint32_t *widest = rect.texels
    cdef int row, widest_row = 0
    for row in range(rect.mip.height):
        opaque_part = rect.texels + row * (rect.mip.width + 2)
        if opaque_part[1] - opaque_part[0] >= widest[1] - widest[0]:
            widest, widest_row = opaque_part, row
    cdef int middle = (widest[0] + widest[1]) // 2
    cdef int column = middle if widest[2 + middle] else widest[0]  # The middle itself may be clear.
    cdef int left = first_pixel(rect.left, -1, view.width + 1), top = first_pixel(rect.top, -1, view.height + 1)
    cdef int right = first_pixel(rect.left + rect.width, -1, view.width + 1)
    cdef int bottom = first_pixel(rect.top + rect.height, -1, view.height + 1)
    cdef int x = min(max(floor_to_int(rect.left + (column + 0.5) / rect.texels_per_column), left), right - 1)
    cdef int y = min(max(floor_to_int(rect.top + (widest_row + 0.5) / rect.texels_per_row), top), bottom - 1)
    x -= view.first_column
    if rect.start <= x < rect.end and 0 <= y < view.height:
        view.lower[x] = widest[2 + column]
        if shading.is_shaded:
            shade(view.lower + x, shading.light_scales, shading.fog_adds, 1)
        write_line(view, sprite, clip, view.lower, x, x + 1, y, strip)
