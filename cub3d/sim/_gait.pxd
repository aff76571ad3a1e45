"""How an enemy walks: from the centre of one cell to the centre of the next, holding both meanwhile.

So it never meets a wall or another enemy, and needs no collision test against them. `held` marks the cells
that enemies hold, by `near_index`.
"""

from libc.stdint cimport uint8_t

from cub3d.sim._maths cimport length
from cub3d.sim._state cimport Actor, State

cdef enum Goal:
    APPROACH  # by the shortest way
    CLOSE_IN  # as the crow flies, where there is no way
    RETREAT
    SIDESTEP

cdef int steps_to_player(State *state, int x, int y) noexcept nogil
cdef bint is_under_fire(const State *state, double x, double y) noexcept nogil
cdef void choose_cell(State *state, Actor *enemy, uint8_t *held, Goal goal) noexcept nogil
cdef void advance(State *state, Actor *enemy, double speed) noexcept nogil
cdef void patrol(State *state, Actor *enemy, uint8_t *held) noexcept nogil


cdef inline bint is_at_rest(const Actor *enemy) noexcept nogil:
    return enemy.from_x == enemy.to_x and enemy.from_y == enemy.to_y


cdef inline double distance_to_player(const State *state, double x, double y) noexcept nogil:
    return length(state.player.x - x, state.player.y - y)
