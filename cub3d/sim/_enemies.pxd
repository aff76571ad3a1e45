from cub3d.sim._state cimport Actor, State

cdef void move_enemies(State *state) noexcept nogil
cdef void wound(State *state, Actor *enemy, int damage) noexcept nogil
cdef void make_noise(State *state) noexcept nogil
cdef double radius_of(State *state, const Actor *enemy) noexcept nogil
