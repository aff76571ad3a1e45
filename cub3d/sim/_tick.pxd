from cub3d.sim._state cimport Command, State

# Advances the world by 1/60 s. It does nothing once the player has won or died.
cdef void play_tick(State *state, const Command *command) noexcept nogil
# Converts a `cub3d.Command`, or raises TypeError or ValueError.
cdef Command command_of(command) except *
