from cub3d.sim._state cimport State
from cub3d.sim._tiles cimport Tile

# Does what the floor under the player does in one tick: it may hurt, fire, start to move, or teleport the player.
# Returns whether it teleported the player. The scene must have mechanisms.
cdef bint touch_floor(State *state) noexcept nogil
# Whether there is room for the player in the cell to which a teleport leads.
cdef bint can_arrive(const State *state, const Tile *teleport) noexcept nogil
