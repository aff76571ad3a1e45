"""Choose an action by trying each on a copy of the player, and seeing which ends nearest to the next waypoint."""

from libc.math cimport INFINITY, M_PI, atan2, fabs, remainder
from libc.stdint cimport uint8_t

from cub3d.envs._planner cimport PathCell, can_walk_to
from cub3d.sim._body cimport move_player
from cub3d.sim._maths cimport clamp, direction, length
from cub3d.sim._state cimport Actor, ceiling_of, current_area, fixture_at, is_clear, tile_of
from cub3d.sim._terrain cimport Fixture, tile_at
from cub3d.sim._tiles cimport DOOR, STOPS_SHOTS, Area
from cub3d.sim._use cimport USE_LIFT, USE_SWITCH, UseTarget, find_use_target

from cub3d.scene import body
from cub3d.sim import _body

cdef double STEP = body.STEP + 1e-6, LEDGE = body.LEDGE + 1e-6, STANDING_ROOM = body.STANDING_ROOM - 1e-6
cdef double TURN_PER_TICK = _body.TURN_PER_TICK
cdef double CELLS_PER_RADIAN = 0.6  # To turn by a radian takes about as long as to run this far.
cdef double FIRING_RANGE = 12
cdef double JUMPING_RANGE = 1.2  # from the centre of the higher cell


cdef Vector goal_of(const Route *route) noexcept nogil:
    return Vector(route.enemy.x, route.enemy.y) if route.enemy else centre_of(route.end)


cdef inline Vector centre_of(PathCell cell) noexcept nogil:
    return Vector(cell.x + 0.5, cell.y + 0.5)


cdef double bearing_of(const State *state, Vector point) noexcept nogil:
    return remainder(atan2(point.y - state.player.y, point.x - state.player.x) - state.player.angle, 2 * M_PI)


cdef inline double distance_to(const State *state, Vector point) noexcept nogil:
    return length(point.x - state.player.x, point.y - state.player.y)


cdef bint is_worth_using(const State *state, UseTarget target) noexcept nogil:
    cdef const uint8_t *fired = state.terrain.tile_table.tiles[target.glyph].targets
    cdef const Fixture *door
    if not target.glyph or state.player.was_using:
        return False
    if target.action == USE_SWITCH:
        while fired[0] and not state.mechanisms[fired[0]].motion:
            fired += 1
        return not fired[0]
    if target.action == USE_LIFT:
        return True
    door = fixture_at(state, target.x, target.y)
    return door.motion < 0 or door.motion == door.openness == 0


cdef bint should_use(const State *state) noexcept nogil:
    return is_worth_using(state, find_use_target(state))


cdef bint should_use_on_route(const State *state, const Route *route, bint can_jump) noexcept nogil:
    """Whether the player faces the route's switch from its last cell, its next door, or a lift that is too high."""
    cdef UseTarget target = find_use_target(state)
    cdef PathCell cell
    cdef int step
    if not is_worth_using(state, target):
        return False
    if target.action == USE_SWITCH:
        return not route.cell_count and target.x == route.end.x and target.y == route.end.y
    if target.action == USE_LIFT:
        cell = route.cells[0]
        return route.cell_count and current_area(state, cell.x, cell.y).glyph == target.glyph and (
            current_area(state, cell.x, cell.y).z - state.player.z > (LEDGE if can_jump else STEP)
        )
    for step in range(min(route.cell_count, 2)):
        cell = route.cells[step]
        if tile_at(state.terrain, cell.x, cell.y).flags & DOOR:
            return target.x == cell.x and target.y == cell.y
    return False


cdef bint has_clear_shot(const State *state, const Actor *enemy) noexcept nogil:
    cdef double east = enemy.x - state.player.x, south = enemy.y - state.player.y
    cdef double up = enemy.z + tile_of(state, enemy).size / 2 - state.player.eye
    return length(east, south) < FIRING_RANGE and is_clear(
        state, state.player.x, state.player.y, state.player.eye, east, south, up, STOPS_SHOTS
    )


cdef bint is_aiming_at(const State *state, const Actor *enemy) noexcept nogil:
    cdef Vector ahead = direction(state.player.angle)
    cdef double east = enemy.x - state.player.x, south = enemy.y - state.player.y
    cdef double aside = fabs(south * ahead.x - east * ahead.y)
    return east * ahead.x + south * ahead.y > 0 and aside < tile_of(state, enemy).radius


cdef bint faces_enemy(const State *state) noexcept nogil:
    cdef const Actor *enemy
    cdef Py_ssize_t i
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed and is_aiming_at(state, enemy) and has_clear_shot(state, enemy):
            return True
    return False


cdef Vector next_waypoint(const State *state, const Route *route) noexcept nogil:
    """The farthest of the route's next cells to which the player can walk in a straight line."""
    cdef int step = 0
    if not route.cell_count:
        return goal_of(route)
    while step + 1 < route.cell_count and can_walk_to(state, state.player.x, state.player.y, route.cells[step + 1]):
        step += 1
    return centre_of(route.cells[step])


cdef bint needs_crouch(const State *state, const Route *route) noexcept nogil:
    """Whether the opening from the player's cell to the next is too low to walk through upright."""
    cdef PathCell cell = route.cells[0] if route.cell_count else route.start
    cdef const Area *here = current_area(state, route.start.x, route.start.y)
    cdef const Area *there = current_area(state, cell.x, cell.y)
    return min(ceiling_of(here), ceiling_of(there)) - max(here.z, there.z) < STANDING_ROOM


cdef int find_action(const Command *actions, int count, bint use, bint fire) noexcept nogil:
    """The first action that uses or that fires, or -1."""
    cdef int i
    for i in range(count):
        if use and actions[i].use or fire and actions[i].fire:
            return i
    return -1


cdef int best_action(
    const State *state, const Route *route, const Command *actions, int count, int ticks
) noexcept nogil:
    cdef int use = find_action(actions, count, True, False), fire = find_action(actions, count, False, True), i, _
    cdef int best = 0
    cdef bint is_fighting = route.is_found and route.enemy and fire >= 0 and has_clear_shot(state, route.enemy)
    cdef bint must_jump = False, must_crouch = False, can_jump = False
    cdef Vector target = Vector(state.player.x, state.player.y)
    cdef const Area *area
    cdef double cost, least = INFINITY
    cdef State trial
    for i in range(count):
        can_jump |= actions[i].jump
    if is_fighting:
        if is_aiming_at(state, route.enemy):
            return fire
        target = goal_of(route)
    elif route.is_found:
        if use >= 0 and should_use_on_route(state, route, can_jump):
            return use
        target = next_waypoint(state, route)
        area = current_area(state, <int>target.x, <int>target.y)
        must_jump = STEP < area.z - state.player.z <= LEDGE and distance_to(state, target) < JUMPING_RANGE
        must_crouch = not must_jump and needs_crouch(state, route)
    for i in range(count):
        trial = state[0]  # Moving changes only the player and the events, which this copies.
        for _ in range(ticks):
            move_player(&trial, &actions[i])
        cost = 0 if is_fighting else distance_to(&trial, target)
        if route.is_found:
            cost += CELLS_PER_RADIAN * fabs(bearing_of(&trial, target))
        # These penalties rule an action out, unless all the others have as many.
        cost += 100 * (
            actions[i].use + actions[i].fire + (actions[i].look != 0) + (actions[i].forward < 0)
            + (actions[i].strafe != 0) + (is_fighting and actions[i].forward != 0)
            + (actions[i].forward > 0 and (actions[i].jump != must_jump or actions[i].crouch != must_crouch))
            + (route.is_found and actions[i].forward == actions[i].strafe == actions[i].turn == 0)
        )
        if cost < least:
            best, least = i, cost
    return best


cdef void best_motion(const State *state, const Route *route, int ticks, float *out) noexcept nogil:
    out[0] = out[1] = out[2] = 0
    if not route.is_found:
        return
    cdef bint is_fighting = route.enemy and has_clear_shot(state, route.enemy)
    cdef double bearing = bearing_of(state, goal_of(route) if is_fighting else next_waypoint(state, route))
    cdef double fastest_turn = CONTINUOUS_TURN * TURN_PER_TICK * ticks
    out[0] = not is_fighting and fabs(bearing) < 0.6
    out[2] = clamp(bearing / fastest_turn, -1, 1)
