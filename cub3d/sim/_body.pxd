from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Command, Player, State
from cub3d.sim._tiles cimport Area

# What the player means for a lift that is about to rise.
cdef enum Ride:
    RIDE_CLEAR  # It may rise.
    RIDE_WAIT  # It must wait while the player is moved out from under a ceiling.
    RIDE_BLOCKED  # It would crush the player.

# Turns and moves the player for one tick.
cdef void move_player(State *state, const Command *command) noexcept nogil
# Stands the player on the floor at this position.
cdef void place_player(State *state, double x, double y, double angle) noexcept nogil
cdef double player_height(const Player *player) noexcept nogil
# Returns the height of the eye of a player who is placed in this area.
cdef double resting_eye(const Area *area) noexcept nogil
# Sets the pitch, clamped to MAX_PITCH.
cdef void tilt_view(State *state, double pitch) noexcept nogil
# Carries the player up with a lift that is about to rise by this much, if the player is on it and there is room.
cdef Ride raise_player(State *state, uint8_t lift, double rise) noexcept nogil
# Keeps a standing player on a floor that has just moved by at most this much.
cdef void follow_floor(State *state, double distance) noexcept nogil


cdef inline bint is_within_reach(const Player *player, double z) noexcept nogil:
    """Whether the player is low enough to touch what lies at this height. A jump from it is not too high."""
    return player.z - z <= 0.6
