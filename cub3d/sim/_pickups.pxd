from cub3d.sim._state cimport State

# Takes the pickup, or uses the exit, in the player's cell. The player was in (last_x, last_y) a tick ago.
cdef void touch_cell(State *state, int last_x, int last_y) noexcept nogil
# Takes the pickups that enemies have dropped where the player is.
cdef void touch_drops(State *state) noexcept nogil
