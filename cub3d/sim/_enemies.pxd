from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State

# Plays one tick of every enemy.
cdef void move_enemies(State *state) noexcept nogil
# Alerts the idle enemies that can hear the player's shot.
cdef void make_noise(State *state) noexcept nogil

# Adds an enemy that is already chasing the player. The pool has 16 slots beyond the enemies of the grid. Once
# those are taken, the oldest wreck gives up its slot. Returns NULL if there is no slot, if the glyph is not an
# enemy, or if the cell is not free.
cdef Actor *spawn_enemy(State *state, uint8_t glyph, int x, int y) noexcept nogil
