import enum
from typing import Any, final

from cub3d.sim._terrain import Terrain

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

@final
class Stats:
    health: int
    armor: int
    ammo: int
    score: int
    red_key: bool
    blue_key: bool
    kills: int
    treasure: int
    secrets: int

@final
class State:
    def __new__(cls, terrain: Terrain, seed: int) -> State: ...
    @property
    def stats(self) -> Stats: ...
    @property
    def status(self) -> int: ...
    @property
    def ticks(self) -> int: ...
    @property
    def pose(self) -> tuple[float, float, float]: ...
    @property
    def weapon(self) -> tuple[int, bool]: ...
    def place(self, x: float, y: float, angle: float) -> None: ...
    def totals(self) -> tuple[int, int, int]: ...
    def last_cues(self) -> list[tuple[int, float, float]]: ...
    def living_enemies(self) -> list[tuple[int, float, float]]: ...
    def save(self) -> dict[str, Any]: ...
    def restore(self, saved: dict[str, Any]) -> None: ...
