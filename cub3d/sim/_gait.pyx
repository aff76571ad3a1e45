"""Choose an enemy's next cell, and walk to it."""

from libc.math cimport M_PI, fabs

from cub3d.sim._doors cimport open_door
from cub3d.sim._maths cimport Vector, direction
from cub3d.sim._paths cimport FAR, FEET, can_step, flood, near_index, opens_to_all
from cub3d.sim._state cimport is_wall, random_int, tile_of

cdef double CONTACT = 0.75  # no enemy moves closer to the player
cdef double LINE_OF_FIRE = 0.6  # cells to each side of the player's aim
cdef double NEVER = 1e30

cdef int[4] QUARTER_X = [1, 0, -1, 0]
cdef int[4] QUARTER_Y = [0, 1, 0, -1]


cdef int steps_to_player(State *state, int x, int y) noexcept nogil:
    """The flood is made only when somebody asks, after something that shapes it has changed."""
    if not state.flow_is_fresh:
        flood(state, state.flow, FAR - 1, FEET)
        state.flow_is_fresh = True
    return state.flow[near_index(state, x, y)]


cdef inline bint is_in_line(const State *state, Vector aim, double x, double y) noexcept nogil:
    x, y = x - state.player.x, y - state.player.y
    return x * aim.x + y * aim.y > 0 and fabs(y * aim.x - x * aim.y) < LINE_OF_FIRE


cdef bint is_under_fire(const State *state, double x, double y) noexcept nogil:
    return is_in_line(state, direction(state.player.angle), x, y)


cdef inline bint is_free(const State *state, const uint8_t *held, int x, int y, int dx, int dy) noexcept nogil:
    cdef int there = near_index(state, x + dx, y + dy)
    return there and not held[there] and not is_wall(state, x + dx, y + dy) and can_step(state, x, y, x + dx, y + dy)


cdef bint can_enter(const State *state, const uint8_t *held, int x, int y, int dx, int dy) noexcept nogil:
    """A diagonal needs both ways round its corner."""
    if not (dx and dy):
        return is_free(state, held, x, y, dx, dy)
    return (
        is_free(state, held, x, y, dx, 0) and is_free(state, held, x + dx, y, 0, dy)
        and is_free(state, held, x, y, 0, dy) and is_free(state, held, x, y + dy, dx, 0)
    )


cdef double cost_of(State *state, const Actor *enemy, Goal goal, int dx, int dy, bint exposed) noexcept nogil:
    """Of a step, which must bring the goal nearer."""
    cdef int x = enemy.from_x + dx, y = enemy.from_y + dy, steps
    if goal == APPROACH:
        steps = steps_to_player(state, x, y)
        return 2 * steps + 3 * exposed if steps < steps_to_player(state, enemy.from_x, enemy.from_y) else NEVER
    cdef double gain = distance_to_player(state, x + 0.5, y + 0.5) - distance_to_player(state, enemy.x, enemy.y)
    if goal == CLOSE_IN:
        return gain if gain < -0.1 else NEVER
    if goal == RETREAT:
        return -gain if gain > 0.05 else NEVER
    return NEVER if exposed or fabs(gain) > 0.75 else fabs(gain) + random_int(state, 0, 20) / 100.0


cdef void choose_cell(State *state, Actor *enemy, uint8_t *held, Goal goal) noexcept nogil:
    """Claim the best free neighbour, or open the door that is best."""
    cdef int x = enemy.from_x, y = enemy.from_y, dx, dy, best_x = x, best_y = y
    cdef double cost, best = NEVER
    cdef bint shuns = tile_of(state, enemy).enemy_type.is_wary and state.player.reload > 0, opens
    cdef Vector aim = direction(state.player.angle) if shuns else Vector(0, 0)
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            if not (dx or dy) or held[near_index(state, x + dx, y + dy)]:
                continue
            cost = cost_of(state, enemy, goal, dx, dy, is_in_line(state, aim, x + dx + 0.5, y + dy + 0.5))
            if cost >= best:
                continue
            opens = goal == APPROACH and not (dx and dy) and opens_to_all(state, x + dx, y + dy)
            if can_step(state, x, y, x + dx, y + dy) if opens else can_enter(state, held, x, y, dx, dy):
                best, best_x, best_y = cost, x + dx, y + dy
    if best == NEVER:
        return
    if is_wall(state, best_x, best_y):
        open_door(state, best_x, best_y)
    else:
        claim(state, enemy, held, best_x, best_y)


cdef inline void claim(const State *state, Actor *enemy, uint8_t *held, int x, int y) noexcept nogil:
    enemy.to_x, enemy.to_y = x, y
    held[near_index(state, x, y)] = True


cdef void advance(State *state, Actor *enemy, double speed) noexcept nogil:
    cdef double x = enemy.to_x + 0.5, y = enemy.to_y + 0.5, left = length(x - enemy.x, y - enemy.y)
    if left > speed:
        x, y = enemy.x + (x - enemy.x) * speed / left, enemy.y + (y - enemy.y) * speed / left
    cdef bint shares_floor = fabs(state.player.z - enemy.z) < 1
    if shares_floor and distance_to_player(state, x, y) < min(CONTACT, distance_to_player(state, enemy.x, enemy.y)):
        return
    enemy.x, enemy.y = x, y
    if left <= speed:
        enemy.from_x, enemy.from_y = enemy.to_x, enemy.to_y


cdef void patrol(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    """Walk on at half speed. Where the way ends, follow a bend, or else turn back."""
    cdef int quarter = <int>(enemy.heading * (2 / M_PI) + 0.5) & 3, way
    cdef bint is_open[4]
    if is_at_rest(enemy):
        for way in range(4):
            is_open[way] = is_free(state, held, enemy.from_x, enemy.from_y, QUARTER_X[way], QUARTER_Y[way])
        if not is_open[quarter]:
            quarter += 2 if is_open[(quarter + 1) & 3] == is_open[(quarter + 3) & 3] else (
                1 if is_open[(quarter + 1) & 3] else 3
            )
            quarter &= 3
        if not is_open[quarter]:
            return
        enemy.heading = quarter * (M_PI / 2)
        claim(state, enemy, held, enemy.from_x + QUARTER_X[quarter], enemy.from_y + QUARTER_Y[quarter])
    advance(state, enemy, tile_of(state, enemy).enemy_type.speed / 2)
