from typing import final

from cub3d.scene.model import Scene

STATS: tuple[str, ...]
BOOLEAN_STATS: frozenset[str]
EVENT_NAMES: tuple[str, ...]

@final
class CompiledKind: ...

@final
class TileTableOwner:
    def __new__(cls, scene: Scene) -> TileTableOwner: ...
