from cub3d.sim._state cimport Command, Player, State
from cub3d.sim._tiles cimport Area

cdef void move_player(State *state, const Command *command) noexcept nogil
cdef void place_player(State *state, double x, double y, double angle) noexcept nogil
cdef double player_height(const Player *player) noexcept nogil
cdef double resting_eye(const Area *area) noexcept nogil
cdef void tilt_view(State *state, double pitch) noexcept nogil
