"""The part of a world that changes. The tick writes it, and the renderer only reads it.

Its arrays never move or shrink between `start_state` and `free_state`, as another thread may be drawing them.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._terrain cimport Fixture, Terrain, TerrainOwner, fixture_from, tile_at
from cub3d.sim._tiles cimport BARREL, DOOR, STAT_COUNT, STOPS_FEET, Area, Tile

cdef enum:
    TICKS_PER_SECOND = 60
    FLASH_TICKS = 4  # for which a shot lights the room
    DOOR_PASSABLE = 54
    MAX_CUES = 64
    NEAR = 64  # enemies find their way within a square of this side around the player

cdef enum:
    PLAYING, WON, DEAD

cdef enum:
    EASY, NORMAL, HARD

# What an enemy is doing. PHASES has their names.
cdef enum:
    IDLE, NOTICE, CHASE, WIND_UP, ATTACK, FLINCH, START, DYING, COLLAPSE, WRECK, PHASE_COUNT

cdef struct PlacedCue:
    int type
    uint8_t glyph  # of the tile concerned, or 0
    double x, y

cdef struct Place:
    int32_t x, y

# The fields of `cub3d.Command`. Its numbers are finite.
cdef struct Command:
    double forward, strafe, turn
    bint use, fire, run
    double look
    bint jump, crouch
    int weapon

cdef struct Player:
    double x, y, angle
    double z, eye  # the heights of the feet and of the eye
    double pitch
    double rise  # cells a tick
    double stride  # cells walked since the last footstep
    bint on_ground, crouched
    int weapon  # the one in hand, counted from 0
    int flash  # ticks for which the last shot still lights the room
    int reload, attack_ticks  # until the weapon is ready, and in all
    bint punching, was_using

cdef struct Actor:
    # What the renderer reads.
    double x, y, z
    double last_x, last_y, last_z  # a tick ago, for drawing between ticks
    double heading  # counts where `has_heading`; any other actor faces the eye
    uint8_t glyph  # 0 for a free place in the pool
    uint8_t frame
    bint has_heading, destroyed

    int timer  # ticks in this phase, or since an effect began
    int damage  # that an enemy has taken, or that an effect does

    # An enemy's.
    double aim_x, aim_y  # where the player stood as the wind-up began
    int from_x, from_y, to_x, to_y  # the two cells that it holds against other enemies
    int phase, attack, cooldown
    int dash  # ticks for which it still dodges
    bint is_steeled  # it has flinched, and will not again until it has attacked

    # An effect's.
    double dx, dy, slope  # a projectile's direction on the plan, and its climb for each cell
    uint8_t source  # the glyph of what made it, or 0 for the player
    bint spares_enemies

cdef struct State:
    const Terrain *terrain
    int64_t stats[<int>STAT_COUNT]
    Player player
    int status, difficulty
    int64_t ticks
    uint64_t random

    Fixture *fixtures  # a barrel that has burst `is_taken`
    Place *moving  # each door in motion
    Py_ssize_t moving_count

    # One pool of a fixed size. Enemies fill it from the start, and effects from `effects` on.
    Actor *actors
    Actor *effects
    Py_ssize_t actor_count, enemy_count, effect_count

    PlacedCue events[MAX_CUES]
    int event_count

    # Steps to the player from the cells around (flow_x, flow_y). It follows from the rest, so it is not saved.
    uint8_t *flow
    int flow_x, flow_y
    bint flow_is_fresh

# `state` is zeroed or was started before. It starts at NORMAL. Returns False where memory ran out.
cdef bint start_state(State *state, const Terrain *terrain, uint64_t seed) noexcept nogil
cdef void free_state(State *state) noexcept nogil
cdef void post_enemy(const Terrain *terrain, Actor *enemy, uint8_t glyph, int x, int y) noexcept nogil


@cython.final
cdef class StateOwner:
    cdef State state
    cdef TerrainOwner terrain
    cdef readonly object scene


cdef inline double player_radius() noexcept nogil:
    """From the centre of the collision box to its sides. A .pxd cannot hold a real constant."""
    return 0.2


cdef inline double ceiling_of(const Area *area) noexcept nogil:
    """The sky is no ceiling."""
    return 1e9 if area.under_sky else area.top


cdef inline Fixture *fixture_at(const State *state, int x, int y) noexcept nogil:
    """The cell must hold a slab or a standing sprite."""
    return &state.fixtures[fixture_from(state.terrain, x, y)]


cdef inline bint is_wall(const State *state, int x, int y) noexcept nogil:
    """Whether this cell stops movement now, at any height."""
    cdef int flags = tile_at(state.terrain, x, y).flags
    if flags & DOOR:
        return fixture_at(state, x, y).openness < DOOR_PASSABLE
    return flags & STOPS_FEET != 0 and not (flags & BARREL and fixture_at(state, x, y).is_taken)


cdef inline const Tile *tile_of(const State *state, const Actor *actor) noexcept nogil:
    return &state.terrain.tile_table.tiles[actor.glyph]


cdef inline bint is_on_map(const State *state, double x, double y) noexcept nogil:
    return 0 <= x < state.terrain.width and 0 <= y < state.terrain.height


cdef inline Ray ray_from(const State *state, double x, double y, double dx, double dy, double reach) noexcept nogil:
    return Ray(state.terrain, state.fixtures, x, y, dx, dy, reach, 0, False)


cdef inline bint is_clear(
    const State *state, double x, double y, double z, double dx, double dy, double dz, int stopped_by
) noexcept nogil:
    """Whether nothing lies between a point and another, which is (dx, dy, dz) from it."""
    cdef Ray ray = ray_from(state, x, y, dx, dy, 1)
    cdef Hit hit
    trace(&ray, z, dz, stopped_by, &hit)
    return hit.distance >= 1


cdef inline void emit(State *state, int cue, uint8_t glyph, double x, double y) noexcept nogil:
    """A repeat, as from one blast of pellets, counts once. In a full list, the latest takes the last place."""
    cdef const PlacedCue *last = &state.events[max(state.event_count - 1, 0)]
    if not (state.event_count and last.type == cue and last.x == x and last.y == y):
        state.event_count = min(state.event_count + 1, MAX_CUES)
        state.events[state.event_count - 1] = PlacedCue(cue, glyph, x, y)


cdef inline int random_int(State *state, int low, int high) noexcept nogil:
    """A whole number from `low` to `high`, by Knuth's 64-bit linear congruence."""
    state.random = state.random * 6364136223846793005ULL + 1442695040888963407ULL
    return low + <int>((state.random >> 33) % (high - low + 1))


cdef inline int by_difficulty(const State *state, int value, int easy, int hard) noexcept nogil:
    """`easy` and `hard` are hundredths of the value."""
    return value * (easy if state.difficulty == EASY else hard if state.difficulty == HARD else 100) // 100
