"""Choose an enemy's next cell, and walk to it."""

from libc.math cimport INFINITY, M_PI, fabs

from cub3d.sim._doors cimport is_occupied, open_door
from cub3d.sim._lifts cimport is_parked, send_lift
from cub3d.sim._maths cimport Vector, direction, length
from cub3d.sim._paths cimport UNREACHABLE, WALKING, can_step, count_steps, enemy_can_open, lift_between, window_index
from cub3d.sim._senses cimport distance_to_player
from cub3d.sim._state cimport contact_distance, current_area, is_wall, random_int, tile_of
from cub3d.sim._terrain cimport floor_tile
from cub3d.sim._tiles cimport LIFT

cdef double PERSONAL_SPACE = 0.75  # Even the thinnest enemy walks no closer than this to the player.
cdef double LINE_OF_FIRE = 0.6  # cells to each side of the player's aim
cdef double MAX_STRIDE = 0.125  # A faster enemy takes several strides in a tick, so that it cannot pass the player.

# The step to the next cell for each heading, in quarter turns from east.
cdef int[4] QUARTER_X = [1, 0, -1, 0]
cdef int[4] QUARTER_Y = [0, 1, 0, -1]


cdef int steps_to_player(State *state, int x, int y) noexcept nogil:
    """The search runs only on demand, and only if the player's cell, a door, a lift or a barrel has changed."""
    if not state.paths_are_valid:
        count_steps(state, state.path_steps, UNREACHABLE - 1, WALKING)
        state.paths_are_valid = True
    return state.path_steps[window_index(state, x, y)]


cdef inline bint is_in_line(const State *state, Vector aim, double x, double y) noexcept nogil:
    x, y = x - state.player.x, y - state.player.y
    return x * aim.x + y * aim.y > 0 and fabs(y * aim.x - x * aim.y) < LINE_OF_FIRE


cdef bint is_under_fire(const State *state, double x, double y) noexcept nogil:
    return is_in_line(state, direction(state.player.angle), x, y)


cdef inline bint is_walkable(const State *state, int x, int y, int dx, int dy) noexcept nogil:
    """Whether the terrain allows a straight step from (x, y) by (dx, dy)."""
    return not is_wall(state, x + dx, y + dy) and can_step(state, x, y, x + dx, y + dy)


cdef bint is_cornered(const State *state, const Actor *enemy) noexcept nogil:
    cdef int dy = fabs(state.player.x - enemy.x) > fabs(state.player.y - enemy.y), dx = 1 - dy
    return not (
        is_walkable(state, enemy.to_x, enemy.to_y, dx, dy) or is_walkable(state, enemy.to_x, enemy.to_y, -dx, -dy)
    )


cdef inline bint is_free(
    const State *state, const Actor *enemy, const uint8_t *reserved, int x, int y, int dx, int dy
) noexcept nogil:
    """Whether an enemy may take a straight step from (x, y) by (dx, dy).

    Beyond the path window only a wounded enemy moves. `reserved` does not reach there, so it asks the other enemies.
    """
    cdef int there = window_index(state, x + dx, y + dy)
    if there:
        return not reserved[there] and is_walkable(state, x, y, dx, dy)
    return enemy.damage > 0 and is_walkable(state, x, y, dx, dy) and not is_occupied(state, x + dx, y + dy)


cdef inline bint lift_is_out_of_step(const State *state, int x, int y, int to_x, int to_y) noexcept nogil:
    """Whether one of two cells is a lift, which is now too high or too low for a step to the other."""
    if not state.terrain.tile_table.has_lifts:
        return False
    cdef int flags = floor_tile(state.terrain, current_area(state, x, y)).flags
    flags |= floor_tile(state.terrain, current_area(state, to_x, to_y)).flags
    return flags & LIFT and not can_step(state, x, y, to_x, to_y)


cdef bint can_enter(const State *state, const Actor *enemy, const uint8_t *reserved, int dx, int dy) noexcept nogil:
    """Whether an enemy may step to a neighbouring cell. For a diagonal, both routes round the corner must be free."""
    cdef int x = enemy.from_x, y = enemy.from_y
    if not (dx and dy):
        return is_free(state, enemy, reserved, x, y, dx, dy)
    return (
        is_free(state, enemy, reserved, x, y, dx, 0) and is_free(state, enemy, reserved, x + dx, y, 0, dy)
        and is_free(state, enemy, reserved, x, y, 0, dy) and is_free(state, enemy, reserved, x, y + dy, dx, 0)
        and not lift_is_out_of_step(state, x, y, x + dx, y + dy)
    )


cdef double step_cost(State *state, const Actor *enemy, StepGoal goal, int x, int y, bint exposed) noexcept nogil:
    """Rate a step to the cell (x, y). Lower is better, and a step that does not serve the goal costs INFINITY."""
    cdef int steps
    cdef double gain
    if goal == FOLLOW_PATH:
        steps = steps_to_player(state, x, y)
        return 2 * steps + 3 * exposed if steps < steps_to_player(state, enemy.from_x, enemy.from_y) else INFINITY
    if goal == TAKE_COVER:
        gain = length(x + 0.5 - enemy.hit_x, y + 0.5 - enemy.hit_y)
        gain -= length(enemy.x - enemy.hit_x, enemy.y - enemy.hit_y)
    else:
        gain = distance_to_player(state, x + 0.5, y + 0.5) - distance_to_player(state, enemy.x, enemy.y)
    if goal == CLOSE_IN:
        return gain if gain < -0.1 else INFINITY
    if goal == SIDESTEP:
        return INFINITY if exposed or fabs(gain) > 0.75 else fabs(gain) + random_int(state, 0, 20) / 100.0
    return -gain if gain > 0.05 else INFINITY


cdef void choose_cell(State *state, Actor *enemy, uint8_t *reserved, StepGoal goal) noexcept nogil:
    cdef int x = enemy.from_x, y = enemy.from_y, dx, dy, there, best_x = x, best_y = y
    cdef double cost, best = INFINITY
    cdef bint avoids_fire = tile_of(state, enemy).enemy_type.dodges and state.player.reload > 0, may_wait, is_open
    cdef uint8_t lift, best_lift = 0
    if not tile_of(state, enemy).enemy_type.speed:
        return
    cdef Vector aim = direction(state.player.angle) if avoids_fire else Vector(0, 0)
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            there = window_index(state, x + dx, y + dy)
            if not (dx or dy) or (reserved[there] != 0 if there else enemy.damage == 0):
                continue
            cost = step_cost(state, enemy, goal, x + dx, y + dy, is_in_line(state, aim, x + dx + 0.5, y + dy + 0.5))
            if cost >= best:
                continue
            may_wait = goal == FOLLOW_PATH and not (dx and dy)  # for a door or a lift
            if may_wait and enemy_can_open(state, x + dx, y + dy):
                is_open = can_step(state, x, y, x + dx, y + dy)
            else:
                is_open = can_enter(state, enemy, reserved, dx, dy)
            lift = lift_between(state, x, y, x + dx, y + dy) if may_wait and not is_open else 0
            if is_open or lift:
                best, best_x, best_y, best_lift = cost, x + dx, y + dy, lift
    if best == INFINITY:
        return
    if best_lift:
        if is_parked(state, best_lift) and not state.mechanisms[best_lift].wait:
            send_lift(state, best_lift)
    elif is_wall(state, best_x, best_y):
        open_door(state, best_x, best_y)
    else:
        reserve(state, enemy, reserved, best_x, best_y)


cdef inline void reserve(const State *state, Actor *enemy, uint8_t *reserved, int x, int y) noexcept nogil:
    enemy.to_x, enemy.to_y = x, y
    reserved[window_index(state, x, y)] = True


cdef inline bint bumps_player(const State *state, const Actor *enemy, double x, double y) noexcept nogil:
    """Whether a move to (x, y) would take an enemy too close to the player, or closer still."""
    cdef double distance = distance_to_player(state, x, y)
    if distance >= max(PERSONAL_SPACE, contact_distance(state, enemy)):
        return False
    cdef bint is_level = -1 < state.player.z - enemy.z < tile_of(state, enemy).size + 0.25
    return is_level and distance < distance_to_player(state, enemy.x, enemy.y)


cdef void advance(State *state, Actor *enemy, double speed) noexcept nogil:
    """An enemy that has yet to cross over to or from a lift turns back if the lift has moved on."""
    if lift_is_out_of_step(state, enemy.from_x, enemy.from_y, enemy.to_x, enemy.to_y):
        if distance_to_cell(enemy, enemy.from_x, enemy.from_y) < distance_to_cell(enemy, enemy.to_x, enemy.to_y):
            turn_round(enemy)
    while speed > MAX_STRIDE:
        take_stride(state, enemy, MAX_STRIDE)
        speed -= MAX_STRIDE
    take_stride(state, enemy, speed)


cdef inline double distance_to_cell(const Actor *enemy, int x, int y) noexcept nogil:
    return length(x + 0.5 - enemy.x, y + 0.5 - enemy.y)


cdef inline void take_stride(State *state, Actor *enemy, double speed) noexcept nogil:
    cdef double x = enemy.to_x + 0.5, y = enemy.to_y + 0.5, left = length(x - enemy.x, y - enemy.y)
    if left > speed:
        x, y = enemy.x + (x - enemy.x) * speed / left, enemy.y + (y - enemy.y) * speed / left
    if bumps_player(state, enemy, x, y):
        return
    enemy.x, enemy.y = x, y
    if left <= speed:
        enemy.from_x, enemy.from_y = enemy.to_x, enemy.to_y


cdef void patrol(State *state, Actor *enemy, uint8_t *reserved) noexcept nogil:
    cdef int ahead = <int>(enemy.heading * (2 / M_PI) + 0.5) & 3, right = (ahead + 1) & 3, left = (ahead + 3) & 3, side
    cdef bint is_open[4]
    if not tile_of(state, enemy).enemy_type.speed:
        return
    if is_at_rest(enemy):
        for side in range(4):
            is_open[side] = is_free(
                state, enemy, reserved, enemy.from_x, enemy.from_y, QUARTER_X[side], QUARTER_Y[side]
            )
        if not is_open[ahead]:
            if is_open[right] == is_open[left]:
                ahead = (ahead + 2) & 3
            else:
                ahead = right if is_open[right] else left
        if not is_open[ahead]:
            return
        enemy.heading = ahead * (M_PI / 2)
        reserve(state, enemy, reserved, enemy.from_x + QUARTER_X[ahead], enemy.from_y + QUARTER_Y[ahead])
    advance(state, enemy, tile_of(state, enemy).enemy_type.speed / 2)
