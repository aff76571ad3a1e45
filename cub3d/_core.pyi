import enum
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from cub3d.draw._atlas import AtlasOwner
from cub3d.draw._lightmap import LightmapOwner
from cub3d.sim._state import StateOwner

MAX_FRAME_SIDE: int

def strip_alignment(width: int) -> int: ...

class Layer(enum.IntEnum):
    COLOUR = 0
    DEPTH = 1
    LABEL = 2

@final
class Strip:
    def __new__(cls, width: int, height: int, plane: float, first: int, end: int) -> Strip: ...
    def draw(
        self,
        owner: StateOwner,
        atlas: AtlasOwner,
        light: LightmapOwner,
        layer: int,
        moment: tuple[float, float, float] | None,
        poses: NDArray[np.float64] | None,
        out: NDArray[Any],
    ) -> None: ...
