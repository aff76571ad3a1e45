"""The part of a world that changes. The tick writes it, and the renderer only reads it.

Its arrays never move or shrink between `start_state` and `free_state`, as another thread may be drawing them.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._maths cimport wrap_angle  # no-cython-lint
from cub3d.sim._terrain cimport Fixture, Terrain, TerrainOwner, fixture_from, tile_at
from cub3d.sim._tiles cimport DOOR, STAT_COUNT, STOPS_FEET, STOPS_SIGHT, Area

cdef enum:
    TICKS_A_SECOND = 60
    DOOR_PASSABLE = 54
    MAX_CUES = 32
    NEAR = 64  # enemies think within a square of this side around the player

cdef enum:
    PLAYING, WON, DEAD

cdef struct PlacedCue:
    int cue
    double x, y

cdef struct Place:
    int32_t x, y

# The fields of `cub3d.Command`. Its numbers are finite.
cdef struct Command:
    double forward, strafe, turn
    bint use, fire, run
    double look
    bint jump, crouch

cdef struct Player:
    double x, y, angle
    double z, eye  # the heights of the feet and of the eye
    double pitch
    double rise  # cells a tick
    bint on_ground, crouched
    int flash  # ticks for which the last shot still lights the room
    int reload  # ticks until the weapon is ready
    bint punching, was_using

cdef struct Actor:
    # What the renderer reads.
    double x, y, z
    double last_x, last_y, last_z  # a tick ago, for drawing between ticks
    double heading  # counts where `has_heading`; any other actor faces the eye
    uint8_t glyph  # 0 for a free place in the pool
    uint8_t frame
    bint has_heading, destroyed

    double aim_x, aim_y  # where the player stood as the wind-up began
    int from_x, from_y, to_x, to_y  # the two cells that it holds against other enemies
    int damage, state, timer, cooldown

cdef struct State:
    const Terrain *terrain
    int64_t stats[<int>STAT_COUNT]
    Player player
    int status
    int64_t ticks
    uint64_t random

    Fixture *fixtures
    Place *moving  # each door in motion
    Py_ssize_t moving_count

    Actor *actors
    Py_ssize_t actor_count

    PlacedCue cues[MAX_CUES]
    int cue_count

    # Steps to the player from the cells around (flow_x, flow_y). It follows from the rest, so it is not saved.
    uint8_t flow[NEAR * NEAR]
    int flow_x, flow_y
    bint flow_is_fresh

# `state` is zeroed or was started before. Returns False where memory ran out.
cdef bint start_state(State *state, const Terrain *terrain, uint64_t seed) noexcept nogil
cdef void free_state(State *state) noexcept nogil


@cython.final
cdef class StateOwner:
    cdef State state
    cdef TerrainOwner terrain
    cdef readonly object scene


cdef inline double player_radius() noexcept nogil:
    """From the centre of the collision box to its sides. A .pxd cannot hold a real constant."""
    return 0.2


cdef inline double eye_height() noexcept nogil:
    """Above the feet of a player who stands."""
    return 0.5


cdef inline double ceiling_of(const Area *area) noexcept nogil:
    """The sky is no ceiling."""
    return 1e9 if area.under_sky else area.top


cdef inline bint is_wall(const State *state, int x, int y) noexcept nogil:
    """Whether this cell stops movement now."""
    cdef int flags = tile_at(state.terrain, x, y).flags
    if flags & DOOR:
        return state.fixtures[fixture_from(state.terrain, x, y)].openness < DOOR_PASSABLE
    return flags & STOPS_FEET != 0


cdef inline Ray ray_from(const State *state, double x, double y, double dx, double dy, double reach) noexcept nogil:
    return Ray(state.terrain, state.fixtures, x, y, dx, dy, reach, 0, False)


cdef inline bint sees_eye(const State *state, double x, double y, double z) noexcept nogil:
    """Whether nothing hides the player's eye from this point."""
    cdef Ray ray = ray_from(state, x, y, state.player.x - x, state.player.y - y, 1)
    cdef Hit hit
    trace(&ray, z, state.player.eye - z, STOPS_SIGHT, &hit)
    return hit.distance >= 1


cdef inline void emit(State *state, int cue, double x, double y) noexcept nogil:
    if state.cue_count < MAX_CUES:
        state.cues[state.cue_count] = PlacedCue(cue, x, y)
        state.cue_count += 1


cdef inline int roll(State *state, int low, int high) noexcept nogil:
    """A whole number from `low` to `high`, by Knuth's 64-bit linear congruence."""
    state.random = state.random * 6364136223846793005ULL + 1442695040888963407ULL
    return low + <int>((state.random >> 33) % (high - low + 1))
