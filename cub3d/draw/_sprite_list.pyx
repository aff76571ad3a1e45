"""Find the sprites that are in view, and sort them from far to near.

With `offset` as the vector from the eye to a sprite, the sprite's depth and the column of its middle are

    depth = offset . dir
    centre = width / 2 + focal_length * (offset . plane) / depth

A sprite is listed if it is ahead of the eye, and some column that it covers is not hidden by a nearer wall.
"""

from libc.math cimport INFINITY, cos, fabs, sin
from libc.stdlib cimport qsort

from cub3d.draw._atlas cimport ALTERNATES, FIRST_GLYPH
from cub3d.draw._view cimport first_pixel, floor_at, interpolate, is_sealed, reserve, row_of
from cub3d.sim._state cimport Actor
from cub3d.sim._terrain cimport Terrain, area_at, fixture_from, floor_to_int, glyph_at, has_sky
from cub3d.sim._tiles cimport STANDING, Area

cdef double MIN_DEPTH = 0.2  # A sprite that is nearer has the eye inside it, and is not drawn.
cdef double MIN_EFFECT_DEPTH = 0.7  # A bolt or a burst that is nearer would flash over the whole frame.

# An enemy's image may have two frames of walking for each way that it can face, other than toward the eye.
cdef enum:
    FACING_AWAY = 8
    FACING_LEFT = 10
    FACING_RIGHT = 12
    FRAMES_WITH_ALL_SIDES = 14


cdef double highest_sprite(const ViewState *view) noexcept nogil:
    cdef double highest = view.state.terrain.highest_fixture, size
    cdef const Actor *actor
    cdef Py_ssize_t i
    for i in range(view.state.actor_count):
        actor = &view.state.actors[i]
        size = max(view.atlas.appearances[actor.glyph].size, view.atlas.appearances[actor.drop].size)
        highest = max(highest, max(actor.z, actor.last_z) + size)
    return highest


cdef void gather_sprites(ViewState *view) noexcept nogil:
    view.sprites.count = 0
    gather_fixtures(view)
    gather_actors(view)
    if view.sprites.count > 1:
        qsort(view.sprites.items, view.sprites.count, sizeof(Sprite), farthest_first)


cdef int farthest_first(const void *first, const void *second) noexcept nogil:
    cdef const Sprite *a = <const Sprite *>first
    cdef const Sprite *b = <const Sprite *>second
    if a.depth != b.depth:
        return -1 if a.depth > b.depth else 1
    return -1 if a.order < b.order else 1


cdef void gather_fixtures(ViewState *view) noexcept nogil:
    """Look only in the box around what the rays reached, so that the rest of the map costs nothing."""
    cdef const Terrain *terrain = view.state.terrain
    cdef int reach = view.atlas.sprite_reach
    if not (terrain.fixture_count and reach):
        return
    cdef int x, y, west = floor_to_int(view.west) - reach, east = floor_to_int(view.east) + reach
    cdef Py_ssize_t fixture
    cdef int glyph
    cdef Sprite *sprite
    for y in range(max(floor_to_int(view.north) - reach, 0), min(floor_to_int(view.south) + reach + 1, terrain.height)):
        for fixture in range(fixture_from(terrain, west, y), fixture_from(terrain, east + 1, y)):
            x = terrain.fixture_x[fixture]
            glyph = glyph_at(terrain, x, y)
            if terrain.tile_table.tiles[glyph].flags & STANDING and not view.state.fixtures[fixture].is_taken:
                glyph += ALTERNATES if is_sealed(view, glyph) else 0
                sprite = add_if_visible(view, glyph, x + 0.5, y + 0.5, floor_at(view, x, y))
                if sprite:  # Adding the cell's place keeps neighbouring torches from flickering in step.
                    sprite.frame = view.animation_frame + x + y


cdef void gather_actors(ViewState *view) noexcept nogil:
    cdef Py_ssize_t i
    cdef const Actor *actor
    cdef Sprite *sprite
    cdef double x, y, z
    for i in range(view.state.actor_count):
        actor = &view.state.actors[i]
        x, y = interpolate(view, actor.x, actor.last_x), interpolate(view, actor.y, actor.last_y)
        z = interpolate(view, actor.z, actor.last_z)
        sprite = add_if_visible(view, actor.glyph, x, y, z)
        if sprite:
            sprite.frame = frame_of(view, actor, sprite.appearance)
            if actor.destroyed:
                sprite.label = view.atlas.wreck_label
        sprite = add_if_visible(view, actor.drop, x, y, z) if actor.drop else NULL  # It is drawn over the wreck.
        if sprite:
            sprite.frame = view.animation_frame + i


cdef int frame_of(const ViewState *view, const Actor *actor, const Appearance *appearance) noexcept nogil:
    """The frame that shows an actor from the eye's side. Only the two walking frames have other sides."""
    if not (actor.has_heading and actor.frame < 2 and appearance.sprite.frames >= FRAMES_WITH_ALL_SIDES):
        return actor.frame
    cdef double east = actor.x - view.x, south = actor.y - view.y, c = cos(actor.heading), s = sin(actor.heading)
    cdef double away = east * c + south * s, rightward = east * s - south * c
    if fabs(away) >= fabs(rightward):
        return actor.frame + (FACING_AWAY if away > 0 else 0)
    return actor.frame + (FACING_RIGHT if rightward > 0 else FACING_LEFT)


cdef inline Sprite *add_if_visible(ViewState *view, int glyph, double x, double y, double z) noexcept nogil:
    """Add a sprite to the list and return it, for the caller to set its frame. Return NULL if it cannot show."""
    cdef const Appearance *appearance = &view.atlas.appearances[glyph]
    cdef double depth = (x - view.x) * view.dir_x + (y - view.y) * view.dir_y
    cdef double right = (x - view.x) * view.plane_x + (y - view.y) * view.plane_y
    if not (depth >= (MIN_EFFECT_DEPTH if glyph < FIRST_GLYPH else MIN_DEPTH) and appearance.sprite):
        return NULL
    if depth > view.reach:  # It is lost in the fog.
        return NULL
    if not (fabs(right) - appearance.size / 2) * view.focal_length < depth * view.width / 2:
        return NULL
    cdef double centre = view.width / 2.0 + right / depth * view.focal_length
    cdef double half_width = appearance.sprite.mips[0].width * pixels_per_texel(view, appearance, depth) / 2
    cdef int first = view.first_column, last = first + view.column_count
    cdef int start = first_pixel(centre - half_width, first, last) - first
    cdef int end = first_pixel(centre + half_width, first, last) - first
    cdef int top = view.height
    if view.has_branch_openings:
        top = first_pixel(row_of(view, z + appearance.size, view.focal_length / depth), 0, view.height)
    while start < end and is_hidden(view, start, depth, top):
        start += 1
    while start < end and is_hidden(view, end - 1, depth, top):
        end -= 1
    if not (start < end and reserve(view, &view.sprites, 1, sizeof(Sprite))):
        return NULL
    cdef Sprite *sprite = <Sprite *>view.sprites.items + view.sprites.count
    cdef double ceiling = roof_above(view.state.terrain, x, y, z + appearance.size / 2 if glyph < FIRST_GLYPH else z)
    sprite[0] = Sprite(appearance, x, y, z, ceiling, depth, centre, start, end, view.sprites.count, 0, appearance.label)
    view.sprites.count += 1
    return sprite


cdef inline bint is_hidden(const ViewState *view, int x, double depth, int top) noexcept nogil:
    """Whether a sprite whose first row is `top` lies behind a column's wall, and shows in none of its branches."""
    if view.depth[x] > depth:
        return False
    return not view.has_branch_openings or view.columns[x].branch_bottom <= top or view.columns[x].branch_depth <= depth


cdef inline double roof_above(const Terrain *terrain, double x, double y, double z) noexcept nogil:
    """The height of the roof above a point, or infinity if there is none. Only a scene with a sky has roofs."""
    if not has_sky(terrain):
        return INFINITY
    cdef const Area *area = area_at(terrain, floor_to_int(x), floor_to_int(y))
    return INFINITY if area.under_sky or z > area.top else area.top
