"""The part of a world that changes. The tick writes it, and the renderer only reads it.

Its arrays never move or shrink between `start_state` and `free_state`, as another thread may be drawing them.
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t

from cub3d.sim._dda cimport Hit, Ray, trace
from cub3d.sim._terrain cimport Fixture, Terrain, TerrainOwner, area_number, cell_index, fixture_from, tile_at
from cub3d.sim._tiles cimport DOOR, STANDING, STAT_COUNT, STOPS_FEET, TARGETED, Area, Tile

cdef enum:
    TICKS_PER_SECOND = 60
    FLASH_TICKS = 4  # how long a muzzle flash lights the room
    DOOR_PASSABLE = 54  # the openness, out of DOOR_OPEN, from which a door can be walked through
    MAX_EVENTS = 64  # in one tick
    MAX_STAT = 1_000_000_000  # Every stat stays between 0 and this.
    MAX_TIMER = 1 << 20  # An actor's timer stops here.
    LIFT_WAIT = 180  # the ticks for which a lift waits before it goes back
    PATH_WINDOW = 64  # the largest side of the square of cells around the player in which enemies find paths

# Python's names for the members of the next three are made from these, and saves store those names.
cpdef enum Status:
    PLAYING, WON, DEAD

cpdef enum Difficulty:
    EASY, NORMAL, HARD

# The states of an enemy's state machine.
cpdef enum Phase:
    IDLE  # It has not noticed the player, and stands or patrols.
    NOTICE  # It has just noticed the player, and has yet to react.
    CHASE
    WIND_UP  # It glows before an attack.
    ATTACK
    FLINCH  # A hit has interrupted it.
    START  # It is startled, which is the very short flinch of an enemy that dodges.
    DYING, COLLAPSE, WRECK  # the three stages of its death
    PHASE_COUNT

# Something that happened in a tick.
cdef struct TickEvent:
    int type  # an EventType
    uint8_t glyph  # of the tile concerned, or 0 for the player
    double x, y

cdef struct GridCell:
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
    double velocity_z  # cells per tick, upward
    double stride  # cells walked since the last footstep
    bint on_ground, crouched
    int weapon  # the WeaponType in hand
    int flash  # ticks for which the last shot still lights the room
    int reload  # ticks until the weapon is ready again
    int attack_ticks  # the value that `reload` had as the last attack began
    bint punching  # whether the last attack was a punch
    bint was_using  # whether the last tick's command had `use`
    uint8_t arrival_pad  # the glyph of the teleport on which the player arrived, until the player leaves it; or 0
    bint is_burning  # whether the player has touched a floor that hurts, and is still over such floor
    int burn_carry  # the harm that has not yet made a whole point of health; see `_floors.pyx` for its unit
    int burn_timer  # ticks until the next EVENT_BURN may come

# The state of all the cells of one glyph, which act together.
cdef struct Mechanism:
    # It is true for a switch that shows its second frame, a plate or a pickup that has fired, an exit that has been
    # fired, and a lift whose goal is its `to=`.
    bint is_on

    # Only lifts use these fields.
    int position, last_position  # now and a tick ago, in ticks of travel from where it starts
    int wait  # ticks until it sets off for its goal
    int8_t motion  # the change in position each tick: -1, 0 or 1

# An enemy or an effect. An effect is a projectile, a spark, or a burst, which is an explosion.
cdef struct Actor:
    # The renderer reads these fields.
    double x, y, z
    double last_x, last_y, last_z  # the position a tick ago, for drawing between ticks
    double heading  # It counts only with `has_heading`. Any other actor faces the camera.
    uint8_t glyph  # 0 in a free slot of the pool
    uint8_t frame
    uint8_t drop  # the glyph of the pickup that lies where this enemy fell, or 0
    bint has_heading, destroyed

    int timer  # ticks since an enemy entered its phase, or since an effect began
    int damage  # the damage that an enemy has taken, or that an effect does

    # Only enemies use these fields.
    double aim_x, aim_y  # where the player stood as the wind-up began
    double hit_x, hit_y, hit_z  # where the last shot struck it, or the centre of the last burst that hurt it
    int from_x, from_y, to_x, to_y  # the cells that it is walking between, which no other enemy may enter
    int phase
    int attack  # the index of its current or last attack
    int cooldown  # ticks until it may attack again
    int dodge_ticks  # ticks for which it goes on dodging
    bint flinch_immune  # Hits cannot interrupt it until it has attacked.
    bint was_hit  # It is set and cleared within one tick, so it is not saved.

    # Only effects use these fields.
    double dx, dy, slope  # a projectile's horizontal unit direction, and how far it climbs per cell
    uint8_t source  # the glyph of the enemy or barrel that made it, or 0 for the player
    bint spares_enemies

cdef struct State:
    const Terrain *terrain
    int64_t stats[<int>STAT_COUNT]
    Player player
    int status, difficulty
    int64_t ticks
    uint64_t random  # the state of the random number generator

    Fixture *fixtures  # A standing sprite that `is_taken`, such as an exploded barrel, is gone from play.
    GridCell *moving_doors
    Py_ssize_t moving_door_count

    # The areas by number, with each lift where it is now. This is the world's own copy if the scene has lifts, and
    # otherwise the terrain's table, which all worlds share and nothing writes.
    Area *areas
    Area *area_memory  # the allocation of that copy, or NULL
    Mechanism *mechanisms  # by glyph; NULL unless the tile table `has_mechanisms`
    bint lifts_are_active  # whether any lift moves, waits, or moved in the last tick

    # There is one pool of `actor_count` slots. Enemies fill it from the start, and effects from `effects` on.
    Actor *actors
    Actor *effects
    Py_ssize_t actor_count, enemy_count, effect_count

    TickEvent events[MAX_EVENTS]
    int event_count
    # The glyph of the pickup or exit that the player took in this tick, of the switch or lift that the player
    # used, or of the door that the player tried, even if it was locked. Otherwise it is 0.
    # Like the events, it is not saved.
    uint8_t touched

    # The number of steps to the player from each cell of the path window, which is centred on (window_x, window_y).
    # It is computed from the rest of the state, so it is not saved.
    uint8_t *path_steps
    int window_x, window_y
    int window_side  # On a small map it is only what covers the map from any cell, which saves memory.
    bint paths_are_valid  # Clear it after changing which cells can be walked through.

# Starts a new game at NORMAL difficulty. `state` must be zeroed, or have been started before.
# Returns False if memory ran out.
cdef bint start_state(State *state, const Terrain *terrain, uint64_t seed) noexcept nogil
cdef void free_state(State *state) noexcept nogil
# Makes a slot of the pool an idle enemy in the middle of a cell.
cdef void init_enemy(const State *state, Actor *enemy, uint8_t glyph, int x, int y) noexcept nogil


@cython.final
cdef class StateOwner:
    cdef State state
    cdef TerrainOwner terrain
    cdef readonly object scene


cdef inline double player_radius() noexcept nogil:
    """Half the width of the player's collision box. It is a function because a .pxd has only integer constants."""
    return 0.2


cdef inline double ceiling_of(const Area *area) noexcept nogil:
    """Return the height of an area's ceiling, which is far out of reach under the sky."""
    return 1e9 if area.under_sky else area.top


cdef inline const Area *current_area(const State *state, int x, int y) noexcept nogil:
    """Return a cell's area, with its floor at the height that it has now."""
    return &state.areas[area_number(state.terrain, cell_index(state.terrain, x, y))]


cdef inline Fixture *fixture_at(const State *state, int x, int y) noexcept nogil:
    """Return the state of what is in a cell, whose tile must have the flag SLAB or STANDING."""
    return &state.fixtures[fixture_from(state.terrain, x, y)]


cdef inline bint is_wall(const State *state, int x, int y) noexcept nogil:
    """Whether this cell stops movement now, at any height."""
    cdef int flags = tile_at(state.terrain, x, y).flags
    if flags & DOOR:
        return fixture_at(state, x, y).openness < DOOR_PASSABLE
    return flags & STOPS_FEET != 0 and not (flags & STANDING and fixture_at(state, x, y).is_taken)


cdef inline const Tile *tile_of(const State *state, const Actor *actor) noexcept nogil:
    return &state.terrain.tile_table.tiles[actor.glyph]


cdef inline const Actor *find_boss(const State *state) noexcept nogil:
    """Return a living boss, and an alerted one if there is any. Return NULL if no boss lives."""
    cdef const Actor *boss = NULL
    cdef Py_ssize_t i
    for i in range(state.enemy_count):
        if not state.actors[i].destroyed and tile_of(state, &state.actors[i]).enemy_type.is_boss:
            boss = &state.actors[i]
            if boss.phase != IDLE:
                break
    return boss


cdef inline bint awaits_trigger(const State *state, uint8_t exit_glyph) noexcept nogil:
    """Whether an exit is a target that has not been fired. That seals it, and so does any living boss."""
    return state.terrain.tile_table.tiles[exit_glyph].flags & TARGETED and not state.mechanisms[exit_glyph].is_on


cdef inline double contact_distance(const State *state, const Actor *enemy) noexcept nogil:
    """Return the horizontal distance between the centres of the player and an enemy when they touch."""
    return min(tile_of(state, enemy).radius + 0.3, 1.0)


cdef inline bint is_on_map(const State *state, double x, double y) noexcept nogil:
    return 0 <= x < state.terrain.width and 0 <= y < state.terrain.height


cdef inline Ray ray_from(const State *state, double x, double y, double dx, double dy, double reach) noexcept nogil:
    return Ray(state.terrain, state.areas, state.fixtures, x, y, dx, dy, reach, 0, False)


cdef inline bint is_clear(
    const State *state, double x, double y, double z, double dx, double dy, double dz, int stopped_by
) noexcept nogil:
    """Whether the line from (x, y, z) to (x + dx, y + dy, z + dz) is free of walls, floors and ceilings.

    Doors, grates and glass block it only if they have one of the flags in `stopped_by`.
    """
    cdef Ray ray = ray_from(state, x, y, dx, dy, 1)
    cdef Hit hit
    trace(&ray, z, dz, stopped_by, &hit)
    return hit.distance >= 1


cdef inline void emit(State *state, int event_type, uint8_t glyph, double x, double y) noexcept nogil:
    """Record an event of this tick. If the list is full, the event replaces the last one.

    An event that repeats the one before, as when several pellets hit one enemy, is recorded only once.
    """
    cdef const TickEvent *last = &state.events[max(state.event_count - 1, 0)]
    if not (state.event_count and last.type == event_type and last.x == x and last.y == y):
        state.event_count = min(state.event_count + 1, MAX_EVENTS)
        state.events[state.event_count - 1] = TickEvent(event_type, glyph, x, y)


cdef inline void add_to_stat(State *state, int stat, int64_t amount) noexcept nogil:
    """Change a stat, and keep it within the range that a save may hold."""
    state.stats[stat] = min(max(state.stats[stat] + amount, 0), <int64_t>MAX_STAT)


cdef inline int random_int(State *state, int low, int high) noexcept nogil:
    """Return a number from `low` to `high` inclusive, from Knuth's 64-bit linear congruential generator."""
    state.random = state.random * 6364136223846793005ULL + 1442695040888963407ULL
    return low + <int>((state.random >> 33) % (high - low + 1))


cdef inline int by_difficulty(const State *state, int value, int easy, int hard) noexcept nogil:
    """Scale a value for the world's difficulty. `easy` and `hard` are percentages."""
    return value * (easy if state.difficulty == EASY else hard if state.difficulty == HARD else 100) // 100
