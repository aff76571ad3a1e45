from cub3d.sim._state cimport State

# The fields of `cub3d.Command`. Its numbers are finite.
cdef struct Command:
    double forward, strafe, turn
    bint use, fire, run

cdef void play_tick(State *state, const Command *command) noexcept nogil
