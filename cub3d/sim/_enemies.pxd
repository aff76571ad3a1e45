from cub3d.sim._state cimport Enemy, State

cdef void move_enemies(State state) noexcept
cdef void wound(State state, Enemy *enemy, int damage) noexcept
cdef void make_noise(State state) noexcept
cdef double radius_of(State state, const Enemy *enemy) noexcept
