from cub3d.sim._state cimport State

cdef void use_door(State *state) noexcept nogil
cdef void open_door(State *state, int x, int y) noexcept nogil
cdef void move_doors(State *state) noexcept nogil
cdef bint is_occupied(const State *state, int x, int y) noexcept nogil
