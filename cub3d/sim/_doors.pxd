from libc.stdint cimport uint8_t

from cub3d.sim._state cimport State

# Starts to open the door in this cell, whatever its lock.
cdef void open_door(State *state, int x, int y) noexcept nogil
cdef void close_door(State *state, int x, int y) noexcept nogil
# Starts to open every door of a glyph that is a target.
cdef void open_all(State *state, uint8_t glyph) noexcept nogil
# Advances every moving door by one tick.
cdef void move_doors(State *state) noexcept nogil
# Whether the player overlaps this cell, or a living enemy is walking from or to it.
cdef bint is_occupied(const State *state, int x, int y) noexcept nogil
