from libc.stdint cimport uint8_t

from cub3d.sim._maths cimport Vector3
from cub3d.sim._state cimport Actor, State

# `source` is the glyph of what caused the damage, which came from the direction of (from_x, from_y).
cdef void hurt_player(State *state, int damage, uint8_t source, double from_x, double from_y) noexcept nogil
# `point` is where the shot struck the enemy, or the centre of the burst that hurt it.
cdef void hurt_enemy(State *state, Actor *enemy, int damage, Vector3 point) noexcept nogil
cdef void kill_enemy(State *state, Actor *enemy) noexcept nogil
# The barrel stays as it is if the effect pool is full.
cdef void burst_barrel(State *state, int x, int y) noexcept nogil
# Whether the player is in the enemy's field of view. Only an idle enemy with a heading has a blind side.
cdef bint faces_player(const State *state, const Actor *enemy) noexcept nogil
