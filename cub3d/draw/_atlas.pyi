from typing import final

from cub3d.scene.model import Scene

@final
class AtlasOwner:
    def __new__(cls, scene: Scene, blue_first: bool) -> AtlasOwner: ...
    @property
    def is_cheap(self) -> bool: ...
