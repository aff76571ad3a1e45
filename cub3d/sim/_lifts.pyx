"""Move lifts, and carry the player. An enemy, a wreck or a thing follows its floor by itself.

A lift has a goal, which is one of its two ends. Whenever it comes to rest at the other end, it waits and then sets
off again. That one rule makes an automatic lift return, and makes a lift that had to back off try again.
"""

from libc.math cimport copysign

from cub3d.sim._body cimport RIDE_BLOCKED, RIDE_CLEAR, Ride, follow_floor, raise_player
from cub3d.sim._state cimport LIFT_WAIT, Actor, Mechanism, ceiling_of, current_area
from cub3d.sim._tags cimport emit_at_nearest
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport EVENT_LIFT, EVENT_LIFT_STOP, TICKS_PER_LIFT_CELL, Area, Tile, is_automatic_lift

from cub3d.scene import body

cdef double ENEMY_ROOM = body.STANDING_ROOM - 1e-6


cdef inline const Tile *tile_of_lift(const State *state, uint8_t glyph) noexcept nogil:
    return &state.terrain.tile_table.tiles[glyph]


cdef inline int goal_of(const State *state, uint8_t glyph) noexcept nogil:
    """Return the position at which a lift is to come to rest."""
    return tile_of_lift(state, glyph).travel_ticks if state.mechanisms[glyph].is_on else 0


cdef inline double offset_at(const Tile *tile, int position) noexcept nogil:
    """Return how far a lift at this position is above the height at which it starts."""
    if position >= tile.travel_ticks:
        return tile.travel
    return copysign(position / <double>TICKS_PER_LIFT_CELL, tile.travel)


cdef void place_lift(State *state, uint8_t glyph) noexcept nogil:
    cdef const Tile *tile = tile_of_lift(state, glyph)
    cdef const Area *at_rest = state.terrain.tile_table.areas
    cdef double offset = offset_at(tile, state.mechanisms[glyph].position)
    cdef double last_offset = offset_at(tile, state.mechanisms[glyph].last_position)
    cdef int i, area
    for i in range(tile.area_count):
        area = tile.areas[i]
        state.areas[area].z, state.areas[area].last_z = at_rest[area].z + offset, at_rest[area].z + last_offset


cdef void send_lift(State *state, uint8_t glyph) noexcept nogil:
    state.mechanisms[glyph].is_on = not state.mechanisms[glyph].is_on
    set_off(state, glyph)


cdef void set_off(State *state, uint8_t glyph) noexcept nogil:
    """Start a lift toward its goal, unless it is there."""
    cdef Mechanism *lift = &state.mechanisms[glyph]
    cdef int goal = goal_of(state, glyph)
    lift.motion, lift.wait = (goal > lift.position) - (goal < lift.position), 0
    if lift.motion:
        state.lifts_are_active = True
        emit_at_nearest(state, EVENT_LIFT, glyph)


cdef void move_lifts(State *state) noexcept nogil:
    cdef const uint8_t *glyph = state.terrain.tile_table.lifts
    cdef Mechanism *lift
    cdef bint was_moving
    state.lifts_are_active = False
    while glyph[0]:
        lift = &state.mechanisms[glyph[0]]
        was_moving, lift.last_position = lift.last_position != lift.position, lift.position
        if lift.motion:
            advance_lift(state, glyph[0])
        elif lift.wait:
            lift.wait -= 1
            if not lift.wait:
                set_off(state, glyph[0])
        if was_moving or lift.last_position != lift.position:
            place_lift(state, glyph[0])
            state.paths_are_valid = False
        state.lifts_are_active |= lift.motion != 0 or lift.wait != 0 or lift.last_position != lift.position
        glyph += 1
    follow_floor(state, 1.0 / TICKS_PER_LIFT_CELL)


cdef void advance_lift(State *state, uint8_t glyph) noexcept nogil:
    """Move a lift by one tick. If it would crush someone, it turns back instead."""
    cdef const Tile *tile = tile_of_lift(state, glyph)
    cdef Mechanism *lift = &state.mechanisms[glyph]
    cdef int position = min(max(lift.position + lift.motion, 0), tile.travel_ticks)
    cdef double rise = offset_at(tile, position) - offset_at(tile, lift.position)
    cdef Ride ride = RIDE_CLEAR
    if rise > 0:
        ride = RIDE_BLOCKED if would_crush_enemy(state, glyph, rise) else raise_player(state, glyph, rise)
    if ride == RIDE_BLOCKED:
        lift.motion *= -1
        lift.is_on &= not is_automatic_lift(tile)
    elif ride == RIDE_CLEAR:
        lift.position = position
        if position == (tile.travel_ticks if lift.motion > 0 else 0):
            stop_lift(state, glyph)


cdef void stop_lift(State *state, uint8_t glyph) noexcept nogil:
    """An automatic lift that brings the player back also waits, which gives the player time to step off."""
    cdef Mechanism *lift = &state.mechanisms[glyph]
    cdef bint has_rider = False
    if is_automatic_lift(tile_of_lift(state, glyph)):
        lift.is_on = False
        has_rider = current_area(state, floor_to_int(state.player.x), floor_to_int(state.player.y)).glyph == glyph
    lift.motion, lift.wait = 0, LIFT_WAIT if has_rider or lift.position != goal_of(state, glyph) else 0
    emit_at_nearest(state, EVENT_LIFT_STOP, glyph)


cdef inline bint is_too_low(const Area *area, double rise) noexcept nogil:
    return ceiling_of(area) - (area.z + rise) < ENEMY_ROOM


cdef bint would_crush_enemy(const State *state, uint8_t glyph, double rise) noexcept nogil:
    """The enemies are looked at only if some cell of the lift is near its ceiling, which is rare."""
    cdef const Tile *tile = tile_of_lift(state, glyph)
    cdef const Actor *enemy
    cdef const Area *area
    cdef Py_ssize_t i
    for i in range(tile.area_count):
        if is_too_low(&state.areas[tile.areas[i]], rise):
            break
    else:
        return False
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        area = current_area(state, floor_to_int(enemy.x), floor_to_int(enemy.y))
        if not enemy.destroyed and area.glyph == glyph and is_too_low(area, rise):
            return True
    return False
