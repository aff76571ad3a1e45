"""Find the lamps that are not in the lightmap: those that shots, actors and pickups carry."""

from cub3d.draw._atlas cimport Lamp
from cub3d.draw._view cimport MAX_LAMPS, MovingLamp, interpolate
from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._maths cimport length
from cub3d.sim._state cimport FLASH_TICKS, Actor, Player, State, ray_from
from cub3d.sim._terrain cimport Terrain, area_at, fixture_from, floor_to_int, glyph_at
from cub3d.sim._tiles cimport ENEMY, PICKUP, STOPS_SIGHT

cdef Lamp FLASH  # of a shot, in any order of channels
FLASH.colour, FLASH.reach = [150, 150, 150], 7

cdef enum:
    LAMP_RANGE = 16  # cells, within which a pickup sheds its light
    SPILL_BITS = 5  # of the share with which a hidden lamp shines

cdef double SPILL = 1.5  # cells behind a corner, at which a lamp has faded out


cdef void gather_lamps(ViewState *view) noexcept nogil:
    cdef const State *state = view.state
    cdef const Terrain *terrain = state.terrain
    cdef const Player *player = &state.player
    cdef const Actor *actor
    cdef Py_ssize_t i
    cdef int x, y, here = floor_to_int(view.x), row = floor_to_int(view.y)
    view.lamp_count = 0
    if not view.atlas.is_lit:
        return
    if player.flash > 0:
        add_lamp(view, &FLASH, player.x, player.y, player.eye, player.flash / <float>FLASH_TICKS)
    for i in range(state.actor_count):
        actor = &state.actors[i]
        if not (actor.destroyed and terrain.tile_table.tiles[actor.glyph].flags & ENEMY):
            add_lamp(
                view, &view.atlas.appearances[actor.glyph].lamp, interpolate(view, actor.x, actor.last_x),
                interpolate(view, actor.y, actor.last_y), actor.z + view.atlas.appearances[actor.glyph].size / 2, 1,
            )
    for y in range(max(row - LAMP_RANGE, 0), min(row + LAMP_RANGE + 1, terrain.height)):
        for i in range(fixture_from(terrain, here - LAMP_RANGE, y), fixture_from(terrain, here + LAMP_RANGE + 1, y)):
            x = terrain.fixture_x[i]
            if terrain.tile_table.tiles[glyph_at(terrain, x, y)].flags & PICKUP and not state.fixtures[i].is_taken:
                add_lamp(
                    view, &view.atlas.appearances[glyph_at(terrain, x, y)].lamp, x + 0.5, y + 0.5,
                    area_at(terrain, x, y).z + 0.5, 1,
                )


cdef inline double remoteness(const ViewState *view, double x, double y) noexcept nogil:
    return (x - view.x) * (x - view.x) + (y - view.y) * (y - view.y)


cdef inline void add_lamp(ViewState *view, const Lamp *lamp, double x, double y, double z, float strength) noexcept nogil:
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
    strength = min(strength, 1) * share_in_sight(view, x, y, z)
    if strength > 0:
        view.lamps[place] = MovingLamp(lamp, x, y, strength)
        view.lamp_count = max(view.lamp_count, place + 1)


cdef double clear_part(const ViewState *view, double x, double y, double z, double dx, double dy, double dz) noexcept nogil:
    """How much of a line is before anything that stops sight."""
    cdef Ray ray = ray_from(view.state, x, y, dx, dy, 1)
    cdef Hit hit
    trace(&ray, z, dz, STOPS_SIGHT, &hit)
    return min(hit.distance, 1.0)


cdef inline double sight_of(const ViewState *view, double x, double y, double z) noexcept nogil:
    return clear_part(view, view.x, view.y, view.z, x - view.x, y - view.y, z - view.z)


cdef double share_in_sight(const ViewState *view, double x, double y, double z) noexcept nogil:
    """A lamp fades as it goes round a corner, by how far to its side the eye must look to see past that."""
    if sight_of(view, x, y, z) >= 0.98:  # a burst may lie on the wall that it struck
        return 1
    cdef double sideways = SPILL / max(length(x - view.x, y - view.y), 1e-9), share = 0, dx, dy, room, seen, hidden
    cdef int side, _
    for side in range(-1, 2, 2):
        dx, dy = side * sideways * (view.y - y), side * sideways * (x - view.x)
        room = 0.99 * clear_part(view, x, y, z, dx, dy, 0)
        dx, dy, hidden, seen = dx * room, dy * room, 0, 1
        for _ in range(SPILL_BITS if sight_of(view, x + dx, y + dy, z) == 1 else 0):
            if sight_of(view, x + dx * (hidden + seen) / 2, y + dy * (hidden + seen) / 2, z) == 1:
                seen = (hidden + seen) / 2
            else:
                hidden = (hidden + seen) / 2
        share = max(share, 1 - seen)
    return share
