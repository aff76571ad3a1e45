"""The part of a world that changes. `_tick` and `_enemies` write it, and the renderer only reads it."""

cimport cython
from libc.math cimport M_PI, fmod
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t

from cub3d.sim._terrain cimport OBSTACLE, Terrain, fixture_from, is_door, kind_at

cdef enum:
    TICKS_A_SECOND = 60
    DOOR_OPEN = 60  # a door's progress runs from 0 to this
    DOOR_PASSABLE = 54
    MAX_CUES = 32
    NEAR = 64  # enemies think within a square of this side around the player

cdef enum:
    PLAYING, WON, DEAD

# What happened in a tick, for sound and feedback.
cpdef enum Cue:
    CUE_SHOT, CUE_PUNCH, CUE_DOOR, CUE_LOCKED, CUE_SECRET
    CUE_HEALTH, CUE_AMMO, CUE_ARMOR, CUE_SCORE, CUE_KEY, CUE_HURT, CUE_DEATH, CUE_EXIT
    CUE_ALERT, CUE_WINDUP, CUE_SLASH, CUE_ENEMY_SHOT, CUE_CANNON, CUE_HIT, CUE_EXPLOSION

cdef struct PlacedCue:
    int cue
    double x, y

cdef struct Player:
    double x, y, angle
    int reload  # ticks until the weapon is ready
    bint punching, was_using

cdef struct Enemy:
    double x, y
    double last_x, last_y  # a tick ago, for drawing between ticks
    double aim_x, aim_y  # where the player stood as the wind-up began
    int from_x, from_y, to_x, to_y  # the two cells that it holds against other enemies
    int damage, state, timer, cooldown
    uint8_t glyph, frame
    bint destroyed


@cython.final
cdef class Stats:
    cdef public int health, armor, ammo
    cdef public int64_t score
    cdef public bint red_key, blue_key
    cdef public int kills, treasure, secrets


@cython.final
cdef class State:
    cdef Terrain terrain
    cdef readonly Stats stats
    cdef Player player
    cdef readonly int status
    cdef readonly int64_t ticks
    cdef uint64_t random

    cdef uint8_t[::1] progress  # by fixture: how far a door is open, or whether a pickup is taken
    cdef int8_t[::1] motion  # by fixture: a door's change in progress each tick
    cdef uint8_t[::1] visited  # by fixture: whether a door has ever been opened
    cdef int32_t[:, ::1] moving  # x and y of each door in motion
    cdef Py_ssize_t moving_count

    cdef object enemy_memory
    cdef Enemy *enemies
    cdef Py_ssize_t enemy_count

    cdef PlacedCue cues[MAX_CUES]
    cdef int cue_count

    # Steps to the player from the cells around (flow_x, flow_y). It follows from the rest, so it is not saved.
    cdef uint8_t flow[NEAR * NEAR]
    cdef int flow_x, flow_y
    cdef bint flow_is_fresh

    cdef list fixture_arrays(self)


cdef inline double player_radius() noexcept nogil:
    """From the centre of the collision box to its sides. A .pxd cannot hold a real constant."""
    return 0.2


cdef inline bint is_wall(State state, int x, int y) noexcept nogil:
    """Whether this cell stops movement now."""
    cdef int kind = kind_at(state.terrain, x, y)
    if is_door(kind):
        return state.progress[fixture_from(state.terrain, x, y)] < DOOR_PASSABLE
    return kind <= OBSTACLE


cdef inline void emit(State state, int cue, double x, double y) noexcept nogil:
    if state.cue_count < MAX_CUES:
        state.cues[state.cue_count] = PlacedCue(cue, x, y)
        state.cue_count += 1


cdef inline int roll(State state, int low, int high) noexcept nogil:
    """A whole number from `low` to `high`, by Knuth's 64-bit linear congruence."""
    state.random = state.random * 6364136223846793005ULL + 1442695040888963407ULL
    return low + <int>((state.random >> 33) % (high - low + 1))


cdef inline double wrap_angle(double angle) noexcept nogil:
    """The same heading in [0, 2 pi)."""
    angle = fmod(angle, 2 * M_PI)
    if angle < 0:
        angle += 2 * M_PI
    return angle if angle < 2 * M_PI else 0
