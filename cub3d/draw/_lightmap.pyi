from typing import final

from cub3d.draw._atlas import AtlasOwner
from cub3d.sim._state import StateOwner

@final
class LightmapOwner:
    def __new__(cls, world: StateOwner, atlas: AtlasOwner) -> LightmapOwner: ...
    def at(self, x: float, y: float) -> tuple[int, int, int]: ...
