from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State

cdef void move_enemies(State *state) noexcept nogil
cdef void make_noise(State *state) noexcept nogil
cdef const Actor *find_boss(const State *state) noexcept nogil

# Adds an enemy that is already chasing. The pool has 16 places beyond the grid's enemies; once those are taken,
# the oldest wreck gives up its own. NULL where there is no place, the glyph is no enemy, or the cell is not free.
cdef Actor *spawn_enemy(State *state, uint8_t glyph, int x, int y) noexcept nogil
