from libc.stdint cimport uint8_t

from cub3d.sim._shots cimport Impact, Shot
from cub3d.sim._state cimport Actor, State

# Adds a BOLT or a SHELL. `source` is the glyph of the enemy that throws it, or 0 for the player.
cdef void launch(State *state, uint8_t glyph, const Shot *shot, int damage, uint8_t source) noexcept nogil
# Shows a spark where a bullet hit something.
cdef void add_spark(State *state, const Shot *shot, const Impact *impact) noexcept nogil
# Advances every effect by one tick, and removes those that have ended.
cdef void move_effects(State *state) noexcept nogil
# Returns a projectile's horizontal speed in cells per tick.
cdef double projectile_speed(const State *state, const Actor *projectile) noexcept nogil
