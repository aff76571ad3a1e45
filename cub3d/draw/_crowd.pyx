"""Find the sprites in view, and put them in order."""

from libc.math cimport cos, fabs, sin
from libc.stdlib cimport qsort

from cub3d.draw._atlas cimport FIRST_GLYPH
from cub3d.draw._view cimport interpolate, first_pixel, reserve
from cub3d.sim._state cimport Actor
from cub3d.sim._terrain cimport Terrain, area_at, fixture_from, floor_to_int, glyph_at
from cub3d.sim._tiles cimport STANDING

cdef double NEAREST = 0.2  # a sprite that the eye is inside is not drawn
cdef double NEAREST_EFFECT = 0.7  # nearer, a bolt or a burst would flash over the whole frame

# The frames of an enemy that is not seen from the front, two for each.
cdef enum:
    BACK = 8
    LEFTWARD = 10
    RIGHTWARD = 12
    ALL_SIDES = 14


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
    """Look only in the box around what the rays saw, so that the rest of the map costs nothing."""
    cdef const Terrain *terrain = view.state.terrain
    cdef int reach = view.atlas.sprite_reach
    if not (terrain.fixture_count and reach):
        return
    cdef int x, y, west = floor_to_int(view.west) - reach, east = floor_to_int(view.east) + reach
    cdef Py_ssize_t fixture
    cdef uint8_t glyph
    cdef Sprite *sprite
    for y in range(max(floor_to_int(view.north) - reach, 0), min(floor_to_int(view.south) + reach + 1, terrain.height)):
        for fixture in range(fixture_from(terrain, west, y), fixture_from(terrain, east + 1, y)):
            x = terrain.fixture_x[fixture]
            glyph = glyph_at(terrain, x, y)
            if terrain.tile_table.tiles[glyph].flags & STANDING and not view.state.fixtures[fixture].is_taken:
                sprite = consider(view, &view.atlas.appearances[glyph], x + 0.5, y + 0.5, NEAREST)
                if sprite:
                    sprite.z, sprite.frame = area_at(terrain, x, y).z, view.animation_frame + x + y


cdef void gather_actors(ViewState *view) noexcept nogil:
    cdef Py_ssize_t i
    cdef const Actor *actor
    cdef Sprite *sprite
    for i in range(view.state.actor_count):
        actor = &view.state.actors[i]
        sprite = consider(
            view, &view.atlas.appearances[actor.glyph], interpolate(view, actor.x, actor.last_x),
            interpolate(view, actor.y, actor.last_y), NEAREST_EFFECT if actor.glyph < FIRST_GLYPH else NEAREST,
        )
        if sprite:
            sprite.z, sprite.frame = interpolate(view, actor.z, actor.last_z), frame_of(view, actor, sprite.appearance)
            if actor.destroyed:
                sprite.label = view.atlas.wreck_label


cdef int frame_of(const ViewState *view, const Actor *actor, const Appearance *appearance) noexcept nogil:
    if not (actor.has_heading and actor.frame < 2 and appearance.sprite.frames >= ALL_SIDES):
        return actor.frame
    cdef double east = actor.x - view.x, south = actor.y - view.y, c = cos(actor.heading), s = sin(actor.heading)
    cdef double away = east * c + south * s, rightward = east * s - south * c
    if fabs(away) >= fabs(rightward):
        return actor.frame + (BACK if away > 0 else 0)
    return actor.frame + (RIGHTWARD if rightward > 0 else LEFTWARD)


cdef inline Sprite *consider(ViewState *view, const Appearance *appearance, double x, double y, double nearest) noexcept nogil:
    """Add a sprite if some column shows it, for the caller to finish."""
    cdef double depth = (x - view.x) * view.dir_x + (y - view.y) * view.dir_y
    cdef double aside = (y - view.y) * view.dir_x - (x - view.x) * view.dir_y
    if not (depth >= nearest and (fabs(aside) - appearance.size / 2) * view.focal_length < depth * view.width / 2 and appearance.sprite):
        return NULL
    cdef double centre = view.width / 2.0 + aside / depth * view.focal_length
    cdef double half = appearance.sprite.mips[0].width * pixels_a_texel(view, appearance, depth) / 2
    cdef int start = first_pixel(centre - half, view.first_column, view.first_column + view.column_count) - view.first_column
    cdef int end = first_pixel(centre + half, view.first_column, view.first_column + view.column_count) - view.first_column
    while start < end and view.depth[start] <= depth:
        start += 1
    while start < end and view.depth[end - 1] <= depth:
        end -= 1
    if not (start < end and reserve(view, &view.sprites, 1, sizeof(Sprite))):
        return NULL
    cdef Sprite *sprite = <Sprite *>view.sprites.items + view.sprites.count
    sprite[0] = Sprite(appearance, x, y, 0, depth, centre, start, end, view.sprites.count, 0, appearance.label)
    view.sprites.count += 1
    return sprite
