from typing import Any, final

from cub3d.envs.options import Lens

@final
class Film:
    @property
    def observation(self) -> Any: ...

@final
class Camera:
    def __new__(cls, lens: Lens) -> Camera: ...
