"""Choose the moving lamps of a frame: the muzzle flash, actors, pickups, sealed exits, and lamps on lifts.

These lamps move or disappear, so they cannot be baked. `_shading.pxd` adds them while the frame
is drawn. They cast no shadows, which would cost too much, so a lamp in another room would shine through the wall.
To prevent that, only the lamps that the eye can see are used, and of those only the nearest MAX_LAMPS. A lamp
that goes behind a corner fades out gradually.
"""

from cub3d.draw._atlas cimport Appearance, Lamp
from cub3d.draw._lightmap cimport is_moving_lamp
from cub3d.draw._view cimport MAX_LAMPS, MovingLamp, floor_at, interpolate, is_sealed
from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._maths cimport length
from cub3d.sim._state cimport FLASH_TICKS, Actor, Player, State, ray_from
from cub3d.sim._terrain cimport Terrain, fixture_from, floor_to_int, glyph_at
from cub3d.sim._tiles cimport ENEMY, STOPS_SIGHT

cdef Lamp MUZZLE_FLASH  # it is white, so it suits either order of channels
MUZZLE_FLASH.colour, MUZZLE_FLASH.reach = [150, 150, 150], 7

cdef enum:
    FIXTURE_RANGE = 16  # a fixture gives light only within this many cells of the eye, along each axis
    BISECTIONS = 5  # the steps of the search for a corner's edge, which give 32 levels of fading

cdef double FADE_DISTANCE = 1.5  # a lamp has faded out when it is this many cells behind a corner


cdef void gather_lamps(ViewState *view) noexcept nogil:
    cdef const State *state = view.state
    cdef const Terrain *terrain = state.terrain
    cdef const Player *player = &state.player
    cdef const Actor *actor
    cdef const Appearance *appearance
    cdef bint is_dead
    cdef Py_ssize_t i
    cdef int x, y, glyph, eye_x = floor_to_int(view.x), eye_y = floor_to_int(view.y)
    cdef int west = eye_x - FIXTURE_RANGE, east = eye_x + FIXTURE_RANGE + 1
    view.lamp_count = 0
    if not view.atlas.is_lit:
        return
    if player.flash > 0:
        offer_lamp(view, &MUZZLE_FLASH, player.x, player.y, player.eye, player.flash / <float>FLASH_TICKS)
    for i in range(state.actor_count):
        actor = &state.actors[i]
        is_dead = actor.destroyed and terrain.tile_table.tiles[actor.glyph].flags & ENEMY
        appearance = &view.atlas.appearances[actor.drop if is_dead else actor.glyph]
        offer_lamp(
            view, &appearance.lamp, interpolate(view, actor.x, actor.last_x),
            interpolate(view, actor.y, actor.last_y), actor.z + appearance.size / 2, 1,
        )
    for y in range(max(eye_y - FIXTURE_RANGE, 0), min(eye_y + FIXTURE_RANGE + 1, terrain.height)):
        for i in range(fixture_from(terrain, west, y), fixture_from(terrain, east, y)):
            x = terrain.fixture_x[i]
            glyph = glyph_at(terrain, x, y)
            appearance = &view.atlas.appearances[glyph]
            if appearance.lamp.reach and is_moving_lamp(terrain, view.atlas, x, y):
                if not (state.fixtures[i].is_taken or is_sealed(view, glyph)):
                    offer_lamp(view, &appearance.lamp, x + 0.5, y + 0.5, floor_at(view, x, y) + 0.5, 1)


cdef inline double distance_squared(const ViewState *view, double x, double y) noexcept nogil:
    """Return the square of the distance from the eye to a point, on the floor plan."""
    return (x - view.x) * (x - view.x) + (y - view.y) * (y - view.y)


cdef inline void offer_lamp(
    ViewState *view, const Lamp *lamp, double x, double y, double z, float strength
) noexcept nogil:
    """Add a lamp to the view if the eye can see it. Once the list is full, it may replace a farther one."""
    if lamp.reach == 0 or not distance_squared(view, x, y) < 1e12:  # the second test also rejects NaN
        return
    cdef int i, slot = view.lamp_count
    cdef double distance, farthest = -1
    if slot == MAX_LAMPS:
        for i in range(MAX_LAMPS):
            distance = distance_squared(view, view.lamps[i].x, view.lamps[i].y)
            if distance > farthest:
                slot, farthest = i, distance
        if distance_squared(view, x, y) >= farthest:
            return
    strength = min(strength, 1) * corner_fade(view, x, y, z)
    if strength > 0:
        view.lamps[slot] = MovingLamp(lamp, x, y, strength)
        view.lamp_count = max(view.lamp_count, slot + 1)


cdef double clear_fraction(
    const ViewState *view, double x, double y, double z, double dx, double dy, double dz
) noexcept nogil:
    """Return the fraction of the line from (x, y, z) along (dx, dy, dz) that lies before anything opaque."""
    cdef Ray ray = ray_from(view.state, x, y, dx, dy, 1)
    cdef Hit hit
    trace(&ray, z, dz, STOPS_SIGHT, &hit)
    return min(hit.distance, 1.0)


cdef inline double clear_from_eye(const ViewState *view, double x, double y, double z) noexcept nogil:
    """Return the same fraction for the line from the eye to a point. It is 1 if the point can be seen."""
    return clear_fraction(view, view.x, view.y, view.z, x - view.x, y - view.y, z - view.z)


cdef double corner_fade(const ViewState *view, double x, double y, double z) noexcept nogil:
    """Return 1 for a lamp in plain sight, falling to 0 as the lamp goes behind a corner.

    For a hidden lamp, take a line from it to each side, at right angles to the line of sight. The line is
    FADE_DISTANCE long, or ends at a wall. If its far end can be seen, bisection finds where it comes into view,
    and the result is the fraction of the line that is visible.
    """
    if clear_from_eye(view, x, y, z) >= 0.98:  # not quite 1, because an explosion may lie on the wall that it hit
        return 1
    cdef double sideways = FADE_DISTANCE / max(length(x - view.x, y - view.y), 1e-9), best = 0
    cdef double dx, dy, free_length, seen, hidden, middle
    cdef int side, _
    for side in range(-1, 2, 2):
        dx, dy = side * sideways * (view.y - y), side * sideways * (x - view.x)
        free_length = 0.99 * clear_fraction(view, x, y, z, dx, dy, 0)
        dx, dy, hidden, seen = dx * free_length, dy * free_length, 0, 1
        if clear_from_eye(view, x + dx, y + dy, z) != 1:
            continue
        for _ in range(BISECTIONS):
            middle = (hidden + seen) / 2
            if clear_from_eye(view, x + dx * middle, y + dy * middle, z) == 1:
                seen = middle
            else:
                hidden = middle
        best = max(best, 1 - seen)
    return best
