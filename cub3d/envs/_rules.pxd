from cub3d.envs._levels cimport Goal
from cub3d.sim._state cimport Command, State

# The rules keep nothing of their own: all that they need is in the state, and so in its snapshots.
cdef void begin_task(State *state, Goal goal) noexcept nogil
# Plays one tick, and returns its reward.
cdef double play_task(State *state, Goal goal, const Command *command) noexcept nogil
cdef bint has_succeeded(const State *state, Goal goal, bint out_of_time) noexcept nogil
