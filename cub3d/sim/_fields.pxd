from cub3d.sim._state cimport State

cdef bytes snapshot_of(const State *state)
# `state` must have been started on the snapshot's terrain. If this raises ValueError, it has changed nothing.
cdef int restore_state(State *state, data) except -1
