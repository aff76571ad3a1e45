"""Find what stands or moves in view: the sprites to draw, and the lamps that are not in the lightmap."""

from libc.math cimport cos, fabs, sin
from libc.stdlib cimport qsort

from cub3d.draw._atlas cimport Lamp
from cub3d.draw._view cimport MAX_LAMPS, MovingLamp, first_pixel, reserve
from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._state cimport Actor, State, ray_from
from cub3d.sim._terrain cimport Terrain, area_at, fixture_from, floor_to_int, glyph_at
from cub3d.sim._tiles cimport ENEMY, PICKUP, STANDING, STOPS_SIGHT

cdef double NEAREST = 0.2  # a sprite that the eye is inside is not drawn
cdef Lamp FLASH  # of a shot, in any order of channels
FLASH.colour, FLASH.reach = [150, 150, 150], 7

cdef enum:
    FULL_FLASH = 4  # ticks
    LAMP_RANGE = 16  # cells, within which a pickup sheds its light

# The frames of an enemy that is not seen from the front, two for each.
cdef enum:
    BACK = 8
    LEFTWARD = 10
    RIGHTWARD = 12
    ALL_SIDES = 14


cdef void gather_sprites(View *view) noexcept nogil:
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


cdef void gather_fixtures(View *view) noexcept nogil:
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
            if terrain.legend.tiles[glyph].flags & STANDING and not view.state.fixtures[fixture].is_taken:
                sprite = consider(view, &view.atlas.looks[glyph], x + 0.5, y + 0.5)
                if sprite:
                    sprite.z, sprite.frame = area_at(terrain, x, y).z, view.clock + x + y


cdef inline double between(const View *view, double now, double last) noexcept nogil:
    return now + (last - now) * view.lag


cdef void gather_actors(View *view) noexcept nogil:
    cdef Py_ssize_t i
    cdef const Actor *actor
    cdef Sprite *sprite
    for i in range(view.state.actor_count):
        actor = &view.state.actors[i]
        sprite = consider(
            view, &view.atlas.looks[actor.glyph], between(view, actor.x, actor.last_x),
            between(view, actor.y, actor.last_y),
        )
        if sprite:
            sprite.z, sprite.frame = between(view, actor.z, actor.last_z), frame_of(view, actor, sprite.look)
            if actor.destroyed:
                sprite.label = view.atlas.wreck_label


cdef int frame_of(const View *view, const Actor *actor, const Look *look) noexcept nogil:
    if not (actor.has_heading and actor.frame < 2 and look.sprite.frames >= ALL_SIDES):
        return actor.frame
    cdef double east = actor.x - view.x, south = actor.y - view.y, c = cos(actor.heading), s = sin(actor.heading)
    cdef double away = east * c + south * s, rightward = east * s - south * c
    if fabs(away) >= fabs(rightward):
        return actor.frame + (BACK if away > 0 else 0)
    return actor.frame + (RIGHTWARD if rightward > 0 else LEFTWARD)


cdef inline Sprite *consider(View *view, const Look *look, double x, double y) noexcept nogil:
    """Add a sprite if some column shows it, for the caller to finish."""
    cdef double depth = (x - view.x) * view.dir_x + (y - view.y) * view.dir_y
    cdef double aside = (y - view.y) * view.dir_x - (x - view.x) * view.dir_y
    if not (depth >= NEAREST and (fabs(aside) - look.size / 2) * view.scale < depth * view.width / 2 and look.sprite):
        return NULL
    cdef double centre = view.width / 2.0 + aside / depth * view.scale
    cdef double half = look.sprite.mips[0].width * pixels_a_texel(view, look, depth) / 2
    cdef int start = first_pixel(centre - half, view.first, view.first + view.count) - view.first
    cdef int end = first_pixel(centre + half, view.first, view.first + view.count) - view.first
    while start < end and view.depth[start] <= depth:
        start += 1
    while start < end and view.depth[end - 1] <= depth:
        end -= 1
    if not (start < end and reserve(view, &view.sprites, 1, sizeof(Sprite))):
        return NULL
    cdef Sprite *sprite = <Sprite *>view.sprites.items + view.sprites.count
    sprite[0] = Sprite(look, x, y, 0, depth, centre, start, end, view.sprites.count, 0, look.label)
    view.sprites.count += 1
    return sprite


cdef void gather_lamps(View *view) noexcept nogil:
    cdef const State *state = view.state
    cdef const Terrain *terrain = state.terrain
    cdef const Actor *actor
    cdef Py_ssize_t i
    cdef int x, y, here = floor_to_int(view.x), row = floor_to_int(view.y)
    view.lamp_count = 0
    if not view.atlas.is_lit:
        return
    if state.player.flash > 0:
        add_lamp(view, &FLASH, state.player.x, state.player.y, state.player.eye, state.player.flash / <float>FULL_FLASH)
    for i in range(state.actor_count):
        actor = &state.actors[i]
        if not (actor.destroyed and terrain.legend.tiles[actor.glyph].flags & ENEMY):
            add_lamp(
                view, &view.atlas.looks[actor.glyph].lamp, between(view, actor.x, actor.last_x),
                between(view, actor.y, actor.last_y), actor.z + view.atlas.looks[actor.glyph].size / 2, 1,
            )
    for y in range(max(row - LAMP_RANGE, 0), min(row + LAMP_RANGE + 1, terrain.height)):
        for i in range(fixture_from(terrain, here - LAMP_RANGE, y), fixture_from(terrain, here + LAMP_RANGE + 1, y)):
            x = terrain.fixture_x[i]
            if terrain.legend.tiles[glyph_at(terrain, x, y)].flags & PICKUP and not state.fixtures[i].is_taken:
                add_lamp(
                    view, &view.atlas.looks[glyph_at(terrain, x, y)].lamp, x + 0.5, y + 0.5,
                    area_at(terrain, x, y).z + 0.5, 1,
                )


cdef inline double remoteness(const View *view, double x, double y) noexcept nogil:
    return (x - view.x) * (x - view.x) + (y - view.y) * (y - view.y)


cdef inline void add_lamp(View *view, const Lamp *lamp, double x, double y, double z, float strength) noexcept nogil:
    """The nearest few that the eye can see are kept. They cast no shadows, so any other would shine through walls."""
    if lamp.reach == 0 or not remoteness(view, x, y) < 1e12:
        return
    cdef int i, place = view.lamp_count
    if place == MAX_LAMPS:
        place = 0
        for i in range(MAX_LAMPS):
            if remoteness(view, view.lamps[i].x, view.lamps[i].y) > remoteness(
                view, view.lamps[place].x, view.lamps[place].y
            ):
                place = i
        if remoteness(view, x, y) >= remoteness(view, view.lamps[place].x, view.lamps[place].y):
            return
    cdef Ray ray = ray_from(view.state, view.x, view.y, x - view.x, y - view.y, 1)
    cdef Hit hit
    trace(&ray, view.z, z - view.z, STOPS_SIGHT, &hit)
    if hit.distance >= 0.98:
        view.lamps[place] = MovingLamp(lamp, x, y, min(strength, 1))
        view.lamp_count = max(view.lamp_count, place + 1)
