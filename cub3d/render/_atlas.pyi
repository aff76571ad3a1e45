from typing import final

from cub3d.scene.model import Scene

@final
class Atlas:
    def __new__(cls, scene: Scene, blue_first: bool) -> Atlas: ...
    @property
    def is_light(self) -> bool: ...
