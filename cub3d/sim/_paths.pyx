"""The flood that carries the way to the player, and the noise of a shot."""

from libc.string cimport memset

from cub3d.sim._state cimport is_wall
from cub3d.sim._terrain cimport floor_to_int

cdef int[4] STEP_X = [1, -1, 0, 0]
cdef int[4] STEP_Y = [0, 0, 1, -1]


cdef void flood(State *state, uint8_t *steps, int limit, bint through_doors) noexcept nogil:
    """Count the steps from the centre of the square, up to `limit`."""
    cdef int queue[NEAR * NEAR]
    cdef int head = 0, tail = 1, here, there, way, x, y
    memset(steps, FAR, NEAR * NEAR)
    queue[0] = near_index(state, state.flow_x, state.flow_y)
    steps[queue[0]] = 0
    while head < tail and steps[queue[head]] < limit:
        here = queue[head]
        head += 1
        for way in range(4):
            x = state.flow_x + here % NEAR - NEAR // 2 + STEP_X[way]
            y = state.flow_y + here // NEAR - NEAR // 2 + STEP_Y[way]
            there = near_index(state, x, y)
            if there and steps[there] == FAR:
                if not is_wall(state, x, y) or through_doors and opens_to_all(state, x, y):
                    steps[there] = steps[here] + 1
                    queue[tail] = there
                    tail += 1


cdef void refresh_flow(State *state) noexcept nogil:
    """Centre the square on the player, and flood it again if anything that shapes it has changed."""
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    if not (state.flow_is_fresh and x == state.flow_x and y == state.flow_y):
        state.flow_x, state.flow_y, state.flow_is_fresh = x, y, True
        flood(state, state.flow, FAR - 1, True)
