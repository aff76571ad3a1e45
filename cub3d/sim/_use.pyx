"""Find what the player faces within reach, and use it."""

from cub3d.sim._dda cimport HIT_AREA_EDGE, HIT_SLAB, HIT_WALL, Hit, Ray, Walk, find_next_hit, start_walk, trace
from cub3d.sim._doors cimport close_door, is_occupied, open_door
from cub3d.sim._lifts cimport is_parked, send_lift
from cub3d.sim._maths cimport Vector, direction
from cub3d.sim._state cimport StateOwner, ceiling_of, current_area, emit, fixture_at, ray_from
from cub3d.sim._terrain cimport Fixture, area_at, floor_tile, floor_to_int, glyph_at, lowest_floor, tile_at
from cub3d.sim._tiles cimport (
    DOOR, EVENT_LEVER, EVENT_LOCKED, MOVES_LIFT, NO_LOCK, SLAB, SWITCH, TARGETED, Area, Tile,
    is_automatic_lift, member_names,
)
from cub3d.sim._triggers cimport fire

USE_ACTIONS = member_names(UseAction, "USE_")

cdef double USE_REACH = 1.5
cdef double USE_HEIGHT = 0.7  # The bottom of a door or a switch that can be used is at most this far above the feet.
cdef double SWITCH_HEIGHT = 1  # A switch reaches this far above the floor in front of it.
cdef UseTarget NOTHING = UseTarget(USE_NOTHING, 0, 0, 0)


cdef UseTarget find_use_target(const State *state) noexcept nogil:
    """A door or a switch comes before a lift, even if the lift is nearer."""
    cdef Vector ahead = direction(state.player.angle)
    cdef Ray ray = ray_from(state, state.player.x, state.player.y, ahead.x, ahead.y, USE_REACH)
    cdef UseTarget target = NOTHING
    cdef Hit hit
    ray.slabs_fill_cells = True
    trace(&ray, state.player.eye, 0, SLAB, &hit)
    if 0 <= hit.distance <= USE_REACH:
        if hit.kind == HIT_SLAB and tile_at(state.terrain, hit.x, hit.y).flags & DOOR:
            target = door_target(state, hit.x, hit.y)
        elif hit.kind == HIT_WALL and tile_at(state.terrain, hit.x, hit.y).flags & SWITCH:
            target = switch_target(state, &hit)
    return target if target.glyph or not state.terrain.tile_table.has_lifts else lift_target(state, &ray)


cdef UseTarget door_target(const State *state, int x, int y) noexcept nogil:
    cdef const Area *area = current_area(state, x, y)
    cdef const Tile *tile = tile_at(state.terrain, x, y)
    cdef const Fixture *door = fixture_at(state, x, y)
    cdef UseAction action
    if not area.z - USE_HEIGHT <= state.player.z < area.top or tile.flags & TARGETED and door.was_opened:
        return NOTHING
    if tile.flags & TARGETED or tile.lock != NO_LOCK and not state.stats[tile.lock]:
        action = USE_LOCKED
    elif door.motion < 0 or door.openness == 0:
        action = USE_OPEN
    else:
        action = USE_NOTHING if is_occupied(state, x, y) else USE_CLOSE
    return UseTarget(action, glyph_at(state.terrain, x, y), x, y)


cdef bint is_switch_ready(const State *state, uint8_t glyph) noexcept nogil:
    return not state.mechanisms[glyph].is_on or state.terrain.tile_table.tiles[glyph].flags & MOVES_LIFT != 0


cdef UseTarget switch_target(const State *state, const Hit *hit) noexcept nogil:
    cdef uint8_t glyph = glyph_at(state.terrain, hit.x, hit.y)
    if -USE_HEIGHT <= state.player.z - state.areas[hit.area].z < SWITCH_HEIGHT and is_switch_ready(state, glyph):
        return UseTarget(USE_SWITCH, glyph, hit.x, hit.y)
    return NOTHING


cdef inline bint can_start(const State *state, const Area *area) noexcept nogil:
    return is_automatic_lift(floor_tile(state.terrain, area)) and is_parked(state, area.glyph)


cdef UseTarget lift_target(const State *state, const Ray *ray) noexcept nogil:
    """Find a parked automatic lift ahead, or else underfoot.

    Its floor may be far above or below, as long as its shaft opens toward the player.
    """
    cdef const Area *near
    cdef const Area *far
    cdef Walk walk
    cdef Hit hit
    start_walk(ray, &walk)
    while True:
        find_next_hit(ray, &walk, &hit)
        if hit.kind != HIT_AREA_EDGE:
            break
        near, far = &state.areas[hit.area], &state.areas[hit.beyond]
        if can_start(state, far) and state.player.z < ceiling_of(far):
            if lowest_floor(state.terrain, area_at(state.terrain, hit.x, hit.y)) < ceiling_of(near):
                return UseTarget(USE_LIFT, far.glyph, hit.x, hit.y)
        if not far.z <= state.player.eye <= ceiling_of(far):
            break
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    near = current_area(state, x, y)
    return UseTarget(USE_LIFT, near.glyph, x, y) if can_start(state, near) else NOTHING


cdef void use_ahead(State *state) noexcept nogil:
    cdef UseTarget target = find_use_target(state)
    cdef double x = target.x + 0.5, y = target.y + 0.5
    if target.glyph:
        state.touched = target.glyph
    if target.action == USE_OPEN:
        open_door(state, target.x, target.y)
    elif target.action == USE_CLOSE:
        close_door(state, target.x, target.y)
    elif target.action == USE_LOCKED:
        emit(state, EVENT_LOCKED, target.glyph, x, y)
    elif target.action == USE_LIFT:
        send_lift(state, target.glyph)
    elif target.action == USE_SWITCH:
        emit(state, EVENT_LEVER, target.glyph, x, y)
        fire(state, target.glyph, x, y)


def use_target(StateOwner owner not None):
    """Return the action, the glyph and the cell of what `use` would act on now."""
    cdef UseTarget target = find_use_target(&owner.state)
    return <int>target.action, target.glyph, target.x, target.y
