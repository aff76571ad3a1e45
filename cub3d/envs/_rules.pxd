"""Rules that act at every tick, and so cannot wait for a task's `reward`, which is called once a step."""

from cub3d.sim._state cimport Command, State


# Rules keep nothing of their own. All that they need is in the world's state, and so in its snapshots.
cdef class TickRules:
    cdef void start(self, State *state) noexcept nogil
    # Play one tick, and return its reward.
    cdef double play(self, State *state, const Command *command) noexcept nogil
    cdef bint has_succeeded(self, const State *state, bint is_out_of_time) noexcept nogil
