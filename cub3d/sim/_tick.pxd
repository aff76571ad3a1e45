from cub3d.sim._state cimport Command, State


cdef void play_tick(State *state, const Command *command) noexcept nogil
