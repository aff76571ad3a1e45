from cub3d.sim._state cimport State

cdef bytes snapshot_of(const State *state)
# `state` was started on the same terrain. Raises ValueError, and then has changed nothing.
cdef int restore_state(State *state, data) except -1
