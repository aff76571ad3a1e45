from cub3d.sim._state cimport Command, Player, State
from cub3d.sim._tiles cimport Area

# Turns and moves the player for one tick.
cdef void move_player(State *state, const Command *command) noexcept nogil
# Stands the player on the floor at this position.
cdef void place_player(State *state, double x, double y, double angle) noexcept nogil
cdef double player_height(const Player *player) noexcept nogil
# Returns the height of the eye of a player who is placed in this area.
cdef double resting_eye(const Area *area) noexcept nogil
# Sets the pitch, clamped to MAX_PITCH.
cdef void tilt_view(State *state, double pitch) noexcept nogil
