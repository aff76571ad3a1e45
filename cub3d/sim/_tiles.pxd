"""The table of `cub3d.scene.tiles`, laid out by glyph for compiled code."""

from libc.stdint cimport int64_t, uint8_t

# What a tile is and does.
cdef enum Flag:
    STOPS_FEET = 1
    STOPS_SIGHT = 2
    STOPS_SHOTS = 4
    SOLID = 8  # it fills its cell
    OUTSIDE = 16  # it is void
    SLAB = 32  # it stands across its cell: a door, a grate or glass
    DOOR = 64
    SECRET = 128
    STANDING = 256  # a sprite that stays in its cell
    PICKUP = 512
    TREASURE = 1024
    EXIT = 2048
    ENEMY = 4096
    LENDS_AREA = 8192  # it is floor
    BORROWS_AREA = 16384  # it takes the area of the nearest floor
    BARREL = 32768  # it stands until it is shot
    FACES = 65536  # an enemy that looks one way until it is roused
    PATROLS = 131072

# The places of the stats in `State.stats`, in the order of STATS.
cdef enum Stat:
    STAT_HEALTH, ARMOR, STAT_AMMO, STAT_SCORE, RED_KEY, STAT_BLUE_KEY, STAT_KILLS, TREASURES, SECRETS, HAS_SCATTERGUN, HAS_LAUNCHER, STAT_COUNT

cdef enum:
    NO_LOCK = -1
    MAX_ATTACKS = 4
    BOUNDLESS = 256  # the number of an area that no cell has, with neither a floor nor a ceiling

# The glyphs of effects, as in EFFECTS.
cdef enum:
    SPARK = 1, BURST, BOLT, SHELL

# What happened in a tick. EVENT_NAMES has their names; CUE_EXPLOSION is the death of an enemy.
cdef enum Cue:
    CUE_SHOT, CUE_PUNCH, CUE_DOOR, CUE_LOCKED, CUE_SECRET
    CUE_HEALTH, CUE_AMMO, CUE_ARMOR, CUE_SCORE, CUE_KEY, CUE_HURT, CUE_DEATH, CUE_EXIT
    CUE_ALERT, CUE_WINDUP, CUE_SLASH, CUE_ENEMY_SHOT, CUE_CANNON, CUE_HIT, CUE_EXPLOSION
    CUE_SCATTERGUN, CUE_LAUNCHER, CUE_WEAPON, CUE_SWITCH, CUE_BOLT, CUE_SPARK, CUE_BURST, CUE_STEP, CUE_JUMP, CUE_LAND

cdef struct PickupEffect:
    int stat, cue, ammo
    int64_t amount, most

# These three are described in `cub3d.scene.enemy_types`.
cdef enum AttackType:
    STRIKES = 1, THROWS_BOLTS, THROWS_SHELLS, STOMPS, BURSTS

cdef struct Attack:
    int type, cue, wind_up, damage, accuracy, fan, volleys
    double range

cdef struct EnemyType:
    int health, score, cooldown, flinch
    double radius, speed, stand_off, keep_off
    bint is_wary, is_boss
    Attack attacks[MAX_ATTACKS]
    int attack_count
    double range  # of its longest attack
    int effects  # places in the pool that it may need at once

cdef struct Tile:
    int flags
    int lock  # a Stat, or NO_LOCK
    int blast  # as it is destroyed
    uint8_t area
    uint8_t kind  # its place in Kind
    const PickupEffect *pickup_effect
    const EnemyType *enemy_type
    double size, radius  # of a target for shots
    double face  # counts with FACES

cdef struct Area:
    double z, top
    bint under_sky  # then `top` is the height of its walls, and no ceiling
    int roof  # the first area whose ceiling is alike, or that is under the sky too

cdef struct TileTable:
    Tile tiles[256]  # by glyph
    Area areas[BOUNDLESS + 1]  # as `cub3d.scene.areas` numbers them
    bint has_areas  # whether any but area 0 is in use
    bint has_enemies, has_barrels, has_effects

cdef int fill_tile_table(TileTable *tile_table, scene) except -1
