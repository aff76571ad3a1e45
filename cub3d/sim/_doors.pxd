from cub3d.sim._state cimport State
from cub3d.sim._terrain cimport Fixture

# Returns the door that `use_door` would act on, even if it is locked, or NULL.
cdef Fixture *door_ahead(const State *state) noexcept nogil
# Opens or closes the door that the player is facing, if it is within reach and not locked.
cdef void use_door(State *state) noexcept nogil
# Starts to open the door in this cell, whatever its lock.
cdef void open_door(State *state, int x, int y) noexcept nogil
# Advances every moving door by one tick.
cdef void move_doors(State *state) noexcept nogil
# Whether the player overlaps this cell, or a living enemy is walking from or to it.
cdef bint is_occupied(const State *state, int x, int y) noexcept nogil
