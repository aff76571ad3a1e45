from cub3d.sim._state cimport Command, State

# Advances the world by 1/60 s. It does nothing once the player has won or died.
cdef void play_tick(State *state, const Command *command) noexcept nogil
# Puts back a pickup that was taken. Returns False if the cell never held one.
cdef bint restock(State *state, int x, int y) noexcept nogil
# Converts a `cub3d.Command`, or raises TypeError or ValueError.
cdef Command command_of(command) except *
