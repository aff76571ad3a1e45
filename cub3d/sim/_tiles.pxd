"""The tables of `cub3d.scene.tiles` and `cub3d.scene.enemy_types` as C structs, which are looked up by glyph."""

from libc.stdint cimport int64_t, uint8_t

# The bits of `Tile.flags`. A snapshot's checksum covers them, so their values must not change.
cdef enum TileFlag:
    STOPS_FEET = 1
    STOPS_SIGHT = 2
    STOPS_SHOTS = 4
    SOLID = 8  # a wall or void, which fills its cell
    OUTSIDE = 16  # void
    SLAB = 32  # a door, a secret wall, a grate or glass, which stands across its cell
    DOOR = 64
    SECRET = 128
    STANDING = 256  # a sprite that never leaves its cell
    PICKUP = 512
    TREASURE = 1024
    EXIT = 2048
    ENEMY = 4096
    LENDS_AREA = 8192  # floor, whose heights and images nearby tiles can inherit
    BORROWS_AREA = 16384  # a tile that inherits the heights and images of the nearest floor
    BARREL = 32768
    FACES = 65536  # an enemy that looks in one direction until it is alerted
    PATROLS = 131072

# The indices of `State.stats`. Python's names for the stats, STATS, are made from these.
cpdef enum Stat:
    STAT_HEALTH, STAT_ARMOR, STAT_AMMO, STAT_SCORE, STAT_RED_KEY, STAT_BLUE_KEY
    STAT_KILLS, STAT_TREASURE, STAT_SECRETS, STAT_SCATTERGUN, STAT_LAUNCHER
    STAT_COUNT

# What can happen in a tick. EVENT_NAMES is made from these. The environments' snapshots store the numbers, so
# add new ones at the end.
cpdef enum EventType:
    EVENT_SHOT, EVENT_PUNCH, EVENT_DOOR, EVENT_LOCKED, EVENT_SECRET
    EVENT_HEALTH, EVENT_AMMO, EVENT_ARMOR, EVENT_SCORE, EVENT_KEY, EVENT_HURT, EVENT_DEATH, EVENT_EXIT
    EVENT_ALERT, EVENT_WINDUP, EVENT_SLASH, EVENT_ENEMY_SHOT, EVENT_CANNON, EVENT_HIT, EVENT_ENEMY_DEATH
    EVENT_SCATTERGUN, EVENT_LAUNCHER, EVENT_WEAPON, EVENT_SWITCH, EVENT_BOLT, EVENT_SPARK, EVENT_BURST
    EVENT_STEP, EVENT_JUMP, EVENT_LAND

cdef enum:
    NO_LOCK = -1
    MAX_ATTACKS = 5  # of one type of enemy, with its counterattack
    BOUNDLESS = 256  # the number of an extra area that no cell has, with neither a floor nor a ceiling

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
    uint8_t area
    uint8_t kind  # its index in `cub3d.scene.tiles.Kind`
    const PickupEffect *pickup_effect
    const EnemyType *enemy_type
    double size, radius  # a sprite's height, and its radius as a target
    double face  # the heading that an enemy starts with, if it has the flag FACES

cdef struct Area:
    double z, top  # the heights of the floor and the ceiling
    bint under_sky  # If so there is no ceiling, and `top` is the height of the walls.
    int roof  # the first area with the same ceiling; all areas under the sky count as having the same

cdef struct TileTable:
    Tile tiles[256]  # by glyph
    Area areas[BOUNDLESS + 1]  # numbered by `cub3d.scene.areas`
    bint has_areas  # whether the scene uses any area but area 0
    bint has_enemies, has_barrels, has_effects

cdef int fill_tile_table(TileTable *tile_table, scene) except -1

# Returns the names of a `cpdef enum`'s members in order, in lower case, without the prefix or a final COUNT.
cdef tuple member_names(enum_class, str prefix)
