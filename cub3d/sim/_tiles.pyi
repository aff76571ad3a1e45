import enum

STATS: tuple[str, ...]
SWITCHES: frozenset[str]
CUES: tuple[str, ...]

class Cue(enum.IntEnum):
    CUE_SHOT = 0
    CUE_PUNCH = 1
    CUE_DOOR = 2
    CUE_LOCKED = 3
    CUE_SECRET = 4
    CUE_HEALTH = 5
    CUE_AMMO = 6
    CUE_ARMOR = 7
    CUE_SCORE = 8
    CUE_KEY = 9
    CUE_HURT = 10
    CUE_DEATH = 11
    CUE_EXIT = 12
    CUE_ALERT = 13
    CUE_WINDUP = 14
    CUE_SLASH = 15
    CUE_ENEMY_SHOT = 16
    CUE_CANNON = 17
    CUE_HIT = 18
    CUE_EXPLOSION = 19
