"""The flood that carries the way to the player, and the noise of a shot."""

from libc.math cimport fabs
from libc.string cimport memset

from cub3d.sim._state cimport ceiling_of, is_wall
from cub3d.sim._terrain cimport area_at
from cub3d.sim._tiles cimport STOPS_SHOTS, Area

from cub3d.scene import body

cdef int[4] STEP_X = [1, -1, 0, 0]
cdef int[4] STEP_Y = [0, 0, 1, -1]
cdef double STEP = body.STEP + 1e-6, ROOM = body.STANDING_ROOM - 1e-6


cdef inline double opening(const Area *here, const Area *there) noexcept nogil:
    return min(ceiling_of(here), ceiling_of(there)) - max(here.z, there.z)


cdef bint can_step(const State *state, int x, int y, int to_x, int to_y) noexcept nogil:
    """Whether heights let an enemy cross. It neither jumps, drops nor crouches, so the way back is open too."""
    if not state.terrain.areas:
        return True
    cdef const Area *here = area_at(state.terrain, x, y)
    cdef const Area *there = area_at(state.terrain, to_x, to_y)
    return fabs(here.z - there.z) <= STEP and opening(here, there) >= ROOM


cdef inline bint passes(const State *state, Traveller traveller, int x, int y, int to_x, int to_y) noexcept nogil:
    if traveller == FEET:
        if is_wall(state, to_x, to_y) and not opens_to_all(state, to_x, to_y):
            return False
        return can_step(state, x, y, to_x, to_y)
    if tile_at(state.terrain, to_x, to_y).flags & STOPS_SHOTS and is_wall(state, to_x, to_y):
        return False
    return opening(area_at(state.terrain, x, y), area_at(state.terrain, to_x, to_y)) > 0


cdef void flood(const State *state, uint8_t *steps, int limit, Traveller traveller) noexcept nogil:
    """Count the steps from the centre of the square, up to `limit`."""
    cdef int queue[NEAR * NEAR]
    cdef int head = 0, tail = 1, here, there, way, x, y
    memset(steps, FAR, NEAR * NEAR)
    queue[0] = near_index(state, state.flow_x, state.flow_y)
    steps[queue[0]] = 0
    while head < tail and steps[queue[head]] < limit:
        here = queue[head]
        head += 1
        x, y = state.flow_x + here % NEAR - NEAR // 2, state.flow_y + here // NEAR - NEAR // 2
        for way in range(4):
            there = near_index(state, x + STEP_X[way], y + STEP_Y[way])
            if there and steps[there] == FAR and passes(state, traveller, x, y, x + STEP_X[way], y + STEP_Y[way]):
                steps[there] = steps[here] + 1
                queue[tail] = there
                tail += 1
