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

# The places of the stats in `State.stats`, in the order of STATS.
cdef enum Stat:
    HEALTH, ARMOR, AMMO, SCORE, RED_KEY, BLUE_KEY, KILLS, TREASURES, SECRETS, STAT_COUNT

cdef enum:
    NO_LOCK = -1

# What happened in a tick, for sound and feedback.
cpdef enum Cue:
    CUE_SHOT, CUE_PUNCH, CUE_DOOR, CUE_LOCKED, CUE_SECRET
    CUE_HEALTH, CUE_AMMO, CUE_ARMOR, CUE_SCORE, CUE_KEY, CUE_HURT, CUE_DEATH, CUE_EXIT
    CUE_ALERT, CUE_WINDUP, CUE_SLASH, CUE_ENEMY_SHOT, CUE_CANNON, CUE_HIT, CUE_EXPLOSION

cdef struct Gift:
    int stat, cue
    int64_t amount, most

cdef struct Breed:
    int health
    double radius, speed, range, stand_off
    int wind_up, cooldown, damage, accuracy, flinch, cue

cdef struct Tile:
    int flags
    int lock  # a Stat, or NO_LOCK
    uint8_t area
    Gift gift
    Breed breed

cdef struct Area:
    double z, top
    bint under_sky  # then `top` is the height of its walls, and no ceiling

cdef struct Legend:
    Tile tiles[256]  # by glyph
    Area areas[256]  # as `cub3d.scene.areas` numbers them
    bint has_areas  # whether any but area 0 is in use

cdef int fill_legend(Legend *legend, scene) except -1
