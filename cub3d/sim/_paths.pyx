"""The breadth-first search that finds paths to the player, and how far a shot is heard."""

from libc.math cimport fabs
from libc.string cimport memset

from cub3d.sim._state cimport PATH_WINDOW, ceiling_of, current_area, is_wall
from cub3d.sim._terrain cimport area_at, floor_tile
from cub3d.sim._tiles cimport STOPS_SHOTS, Area, is_automatic_lift

from cub3d.scene import body

cdef int[4] STEP_X = [1, -1, 0, 0]
cdef int[4] STEP_Y = [0, 0, 1, -1]
cdef double MAX_STEP = body.STEP + 1e-6, MIN_HEADROOM = body.STANDING_ROOM - 1e-6


cdef inline double opening_height(const Area *here, const Area *there) noexcept nogil:
    """Return the height of the opening between two neighbouring cells."""
    return min(ceiling_of(here), ceiling_of(there)) - max(here.z, there.z)


cdef inline bint can_step_between(const State *state, const Area *here, const Area *there) noexcept nogil:
    if state.mechanisms != NULL and floor_tile(state.terrain, there).hurt and not floor_tile(state.terrain, here).hurt:
        return False
    return fabs(here.z - there.z) <= MAX_STEP and opening_height(here, there) >= MIN_HEADROOM


cdef bint can_step(const State *state, int x, int y, int to_x, int to_y) noexcept nogil:
    if not state.terrain.areas:
        return True
    return can_step_between(state, current_area(state, x, y), current_area(state, to_x, to_y))


cdef uint8_t lift_between(const State *state, int x, int y, int to_x, int to_y) noexcept nogil:
    if not state.terrain.tile_table.has_lifts:
        return 0
    cdef Area here = current_area(state, x, y)[0], there = current_area(state, to_x, to_y)[0]
    cdef bint is_on_lift = is_automatic_lift(floor_tile(state.terrain, &here))
    if is_on_lift == is_automatic_lift(floor_tile(state.terrain, &there)):
        return 0
    cdef Area *lift = &here if is_on_lift else &there
    lift.z = (area_at(state.terrain, x, y) if is_on_lift else area_at(state.terrain, to_x, to_y)).z
    if can_step_between(state, &here, &there):
        return lift.glyph
    lift.z += floor_tile(state.terrain, lift).travel
    return lift.glyph if can_step_between(state, &here, &there) else 0


cdef inline bint connects(const State *state, SearchMode mode, int x, int y, int to_x, int to_y) noexcept nogil:
    """Whether the search may go from a cell to its neighbour. An enemy would walk in the opposite direction."""
    if mode == WALKING:
        if is_wall(state, to_x, to_y) and not enemy_can_open(state, to_x, to_y):
            return False
        return can_step(state, to_x, to_y, x, y) or lift_between(state, to_x, to_y, x, y)
    if tile_at(state.terrain, to_x, to_y).flags & STOPS_SHOTS and is_wall(state, to_x, to_y):
        return False
    return opening_height(current_area(state, x, y), current_area(state, to_x, to_y)) > 0


cdef void count_steps(const State *state, uint8_t *steps, int limit, SearchMode mode) noexcept nogil:
    cdef int queue[PATH_WINDOW * PATH_WINDOW]
    cdef int head = 0, tail = 1, here, there, side, x, y, to_x, to_y
    memset(steps, UNREACHABLE, state.window_side * state.window_side)
    queue[0] = window_index(state, state.window_x, state.window_y)
    steps[queue[0]] = 0
    while head < tail and steps[queue[head]] < limit:
        here = queue[head]
        head += 1
        x = state.window_x + here % state.window_side - state.window_side // 2
        y = state.window_y + here // state.window_side - state.window_side // 2
        for side in range(4):
            to_x, to_y = x + STEP_X[side], y + STEP_Y[side]
            there = window_index(state, to_x, to_y)
            if there and steps[there] == UNREACHABLE and connects(state, mode, x, y, to_x, to_y):
                steps[there] = steps[here] + 1
                queue[tail] = there
                tail += 1
