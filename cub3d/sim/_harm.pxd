from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State

cdef void hurt_player(State *state, int damage, uint8_t source, double from_x, double from_y) noexcept nogil
cdef void wound(State *state, Actor *enemy, int damage) noexcept nogil
cdef void destroy(State *state, Actor *enemy) noexcept nogil
cdef void burst_barrel(State *state, int x, int y) noexcept nogil
cdef bint faces_player(const State *state, const Actor *enemy) noexcept nogil


cdef inline void enter(Actor *enemy, int phase) noexcept nogil:
    """Only an idle enemy keeps a heading, so any change of phase turns it to the player."""
    enemy.phase, enemy.timer, enemy.has_heading = phase, 0, False
