from cub3d.sim._state cimport Command, State

cdef void play_tick(State *state, const Command *command) noexcept nogil
# Puts back a pickup that was taken, and says whether the cell holds one.
cdef bint restock(State *state, int x, int y) noexcept nogil
# From a `cub3d.Command`. Raises TypeError or ValueError.
cdef Command command_of(command) except *
