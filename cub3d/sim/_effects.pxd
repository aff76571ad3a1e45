from libc.stdint cimport uint8_t

from cub3d.sim._shots cimport Impact, Shot
from cub3d.sim._state cimport Actor, State

# `source` is the glyph of the enemy that throws it, or 0 for the player.
cdef void launch(State *state, uint8_t glyph, const Shot *shot, int damage, uint8_t source) noexcept nogil
cdef void add_spark(State *state, const Shot *shot, const Impact *impact) noexcept nogil
cdef void move_effects(State *state) noexcept nogil
cdef double speed_of(const State *state, const Actor *projectile) noexcept nogil
