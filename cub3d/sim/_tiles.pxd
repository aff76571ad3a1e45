"""A scene's tiles and areas as C structs. A tile is looked up by its glyph, and an area by its number."""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint16_t

# The bits of `Tile.flags`. A snapshot's checksum covers them, so their values must not change.
cdef enum TileFlag:
    STOPS_FEET = 1
    STOPS_SIGHT = 2
    STOPS_SHOTS = 4
    SOLID = 8  # a wall or void, which fills its cell
    OUTSIDE = 16  # void
    SLAB = 32  # a door, a secret wall, a grate or glass, which stands across its cell
    DOOR = 64  # a slab that can slide open: a door, a secret wall, or a grate that is a target
    SECRET = 128
    STANDING = 256  # a sprite that never leaves its cell
    PICKUP = 512
    TREASURE = 1024
    EXIT = 2048
    ENEMY = 4096
    BARREL = 32768
    FACES = 65536  # an enemy that looks in one direction until it is alerted
    PATROLS = 131072
    SWITCH = 1 << 18
    LIFT = 1 << 19
    TELEPORT = 1 << 20
    PLATE = 1 << 21  # a floor that fires when the player steps on it
    FIRES = 1 << 22  # a tile that has targets or something to say
    SAYS = 1 << 23
    MOVES_LIFT = 1 << 24  # One of its targets is a lift.
    TARGETED = 1 << 25  # Some tile fires this one.

# The indices of `State.stats`. Python's names for the stats, STATS, are made from these.
cpdef enum Stat:
    STAT_HEALTH, STAT_ARMOR, STAT_AMMO, STAT_SCORE, STAT_RED_KEY, STAT_BLUE_KEY
    STAT_KILLS, STAT_TREASURE, STAT_SECRETS, STAT_SCATTERGUN, STAT_LAUNCHER, STAT_REPEATER
    STAT_COUNT

# What can happen in a tick. EVENT_NAMES is made from these. The environments' snapshots store the numbers, so
# add new ones at the end.
cpdef enum EventType:
    EVENT_SHOT, EVENT_PUNCH, EVENT_DOOR, EVENT_LOCKED, EVENT_SECRET
    EVENT_HEALTH, EVENT_AMMO, EVENT_ARMOR, EVENT_SCORE, EVENT_KEY, EVENT_HURT, EVENT_DEATH, EVENT_EXIT
    EVENT_ALERT, EVENT_WINDUP, EVENT_SLASH, EVENT_ENEMY_SHOT, EVENT_CANNON, EVENT_HIT, EVENT_ENEMY_DEATH
    EVENT_SCATTERGUN, EVENT_LAUNCHER, EVENT_WEAPON, EVENT_SWITCH, EVENT_BOLT, EVENT_SPARK, EVENT_BURST
    EVENT_STEP, EVENT_JUMP, EVENT_LAND
    EVENT_LEVER, EVENT_LIFT, EVENT_LIFT_STOP, EVENT_TELEPORT, EVENT_PLATE, EVENT_BURN, EVENT_UNSEAL, EVENT_MESSAGE
    EVENT_REPEATER

cdef enum:
    TICKS_PER_LIFT_CELL = 60  # A lift moves one cell a second.
    NO_LOCK = -1
    MAX_ATTACKS = 5  # of one type of enemy, with its counterattack
    BOUNDLESS = -1  # the number of an extra area that no cell has, with neither a floor nor a ceiling

# The glyphs of effects, as in `cub3d.scene.tiles.EFFECTS`.
cdef enum:
    SPARK = 1, BURST, BOLT, SHELL

cdef struct PickupEffect:
    int stat, event
    int ammo  # rounds that come with a weapon
    int64_t amount, limit

# The next three mirror the classes of the same names in `cub3d.scene.enemy_types`, which describes their fields.
cpdef enum AttackType:
    ATTACK_HITSCAN, ATTACK_BOLT, ATTACK_SHELL, ATTACK_STOMP, ATTACK_EXPLODE

cdef struct Attack:
    int type, event, wind_up, damage, accuracy, projectiles, volleys
    double range

cdef struct EnemyType:
    int health, score, cooldown, flinch_chance, charge_steps
    double radius, speed, approach_distance, retreat_distance
    bint dodges, is_boss
    Attack attacks[MAX_ATTACKS]  # the usual attacks, and then the counterattack
    int usual_count  # how many usual attacks there are, which is also the index of the counterattack
    double range  # the longest range of a usual attack
    int effect_slots  # how many slots of the effect pool one such enemy may need at once

cdef struct Tile:
    int flags
    int lock  # the Stat of the key that opens a door, or NO_LOCK
    int blast  # the damage of its explosion when it is destroyed, or 0
    int hurt  # the hundredths of a point of health that a floor takes each second
    const PickupEffect *pickup_effect  # These two are NULL unless the tile is a pickup, or an enemy.
    const EnemyType *enemy_type
    const uint8_t *targets  # the glyphs that it fires, followed by a 0
    double size, radius  # a sprite's height, and its radius as a target
    double face  # the heading that an enemy starts with, if it has the flag FACES
    uint8_t drop  # the glyph of the pickup that an enemy leaves, or 0
    int to_x, to_y  # the cell to which a teleport leads

    # Only lifts use these fields.
    double travel  # how far it moves from the height at which it starts, upward if positive
    int travel_ticks  # how long that takes; at least 1
    int area_count
    const uint16_t *areas  # the numbers of its areas, of which layers can make many

cdef struct Area:
    double z, top  # the heights of the floor and the ceiling
    double last_z  # the height of the floor a tick ago, for drawing a lift between ticks
    bint under_sky  # If so there is no ceiling, and `top` is the height of the walls.
    int roof  # the first area with the same ceiling; all areas under the sky count as having the same
    int same_floor  # the first area whose floor always looks the same and is at the same height
    uint8_t glyph  # the tile that gives it its images and, if that is a floor, its effects
    uint8_t images  # the number that `cub3d.scene.areas.number_areas` gives to that tile

cdef struct TileTable:
    Tile tiles[256]  # by glyph
    const Area *areas  # `Scene.areas`, with every lift where it starts; the area BOUNDLESS lies before them
    int area_count
    const uint8_t *lifts  # the glyphs of the lifts, followed by a 0
    bint has_areas  # whether the scene has any area but area 0
    bint has_enemies, has_barrels, has_effects, has_drops, has_lifts
    bint has_mechanisms  # whether any tile fires, hurts, or is a switch, a lift or a teleport
    PyObject *owner  # its TileTableOwner


@cython.final
cdef class TileTableOwner:
    cdef TileTable table
    cdef Area *area_memory
    cdef list pointed_to  # the objects into which the table points
    cdef readonly object tiles, areas  # those of the scene
    cdef readonly bint has_sky, has_layers

    cdef const uint8_t *hold(self, bytes data) except NULL
    cdef int add_tiles(self, scene) except -1
    cdef int add_mechanisms(self, scene) except -1
    cdef int add_areas(self, scene) except -1


cdef inline bint is_automatic_lift(const Tile *tile) noexcept nogil:
    """Whether a tile is a lift that nothing fires, and that therefore starts when it is stood on or used."""
    return tile.flags & (LIFT | TARGETED) == LIFT


# Returns the names of a `cpdef enum`'s members in order, in lower case, without the prefix or a final COUNT.
cdef tuple member_names(enum_class, str prefix)
