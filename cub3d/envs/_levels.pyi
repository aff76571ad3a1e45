import enum

class Goal(enum.IntEnum):
    ROOM = 0
    MAZE = 1
    KEY_DOOR = 2
    MEMORY = 3
    GATHER = 4
    DEFEND = 5
    SCENE = 6

class Glyph(enum.IntEnum):
    FLOOR = 48
    WALL = 49
    SPAWN = 78
    EXIT = 88
    BLUE_EXIT = 89
    RED_KEY = 75
    BLUE_KEY = 76
    RED_DOOR = 68
    RED_WALL = 80
    BLUE_WALL = 81
    KIT = 42
    RUSHER = 85
    SHOOTER = 86
    WARM_LAMP = 71
    COLD_LAMP = 72
    WHITE_LAMP = 73
