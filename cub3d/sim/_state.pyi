from typing import Any, Literal, final

from cub3d.scene.model import Scene
from cub3d.sim._terrain import TerrainOwner

STAT_LIMIT: int
PHASES: tuple[str, ...]
STATUSES: tuple[Literal["playing"], Literal["won"], Literal["dead"]]
DIFFICULTIES: tuple[str, ...]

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
    scattergun: bool
    launcher: bool
    repeater: bool

@final
class StateOwner:
    def __new__(cls, scene: Scene, seed: int, difficulty: int) -> StateOwner: ...
    @property
    def stats(self) -> Stats: ...
    @property
    def status(self) -> int: ...
    @property
    def difficulty(self) -> int: ...
    @property
    def ticks(self) -> int: ...
    @property
    def pose(self) -> tuple[float, float, float]: ...
    @property
    def player(self) -> dict[str, Any]: ...
    def totals(self) -> tuple[int, int, int]: ...

def terrain_of(scene: Scene) -> TerrainOwner: ...
