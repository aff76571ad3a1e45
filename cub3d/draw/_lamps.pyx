"""Find the lamps that are not in the lightmap: those that shots, actors and pickups carry."""

from cub3d.draw._atlas cimport Lamp
from cub3d.draw._view cimport MAX_LAMPS, MovingLamp, as_of_frame
from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._state cimport FLASH_TICKS, Actor, Player, State, ray_from
from cub3d.sim._terrain cimport Terrain, area_at, fixture_from, floor_to_int, glyph_at
from cub3d.sim._tiles cimport ENEMY, PICKUP, STOPS_SIGHT

cdef Lamp FLASH  # of a shot, in any order of channels
FLASH.colour, FLASH.reach = [150, 150, 150], 7

cdef enum:
    LAMP_RANGE = 16  # cells, within which a pickup sheds its light


cdef void gather_lamps(View *view) noexcept nogil:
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
        if not (actor.destroyed and terrain.legend.tiles[actor.glyph].flags & ENEMY):
            add_lamp(
                view, &view.atlas.looks[actor.glyph].lamp, as_of_frame(view, actor.x, actor.last_x),
                as_of_frame(view, actor.y, actor.last_y), actor.z + view.atlas.looks[actor.glyph].size / 2, 1,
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
