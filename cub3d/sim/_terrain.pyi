from typing import final

from cub3d.scene.model import Scene

@final
class TerrainOwner:
    def __new__(cls, scene: Scene) -> TerrainOwner: ...
