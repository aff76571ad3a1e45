import enum
from typing import final

import numpy as np
from numpy.typing import NDArray

from cub3d.scene.tiles import Kind

class KindCode(enum.IntEnum):
    VOID = 0
    WALL = 1
    DOOR = 2
    RED_DOOR = 3
    BLUE_DOOR = 4
    SECRET = 5
    OBSTACLE = 6
    DECOR = 7
    EXIT = 8
    HEALTH = 9
    AMMO = 10
    ARMOR = 11
    SCORE = 12
    RED_KEY = 13
    BLUE_KEY = 14
    RUSHER = 15
    SHOOTER = 16
    HEAVY = 17
    FLOOR = 18

@final
class Terrain:
    def __new__(cls, grid: NDArray[np.uint8], kinds: dict[int, Kind]) -> Terrain: ...
