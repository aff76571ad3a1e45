import enum
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from cub3d.render._atlas import Atlas
from cub3d.sim._state import StateOwner

MAX_SIDE: int
GRAIN: int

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
        atlas: Atlas,
        layer: int,
        poses: NDArray[np.float64] | None,
        lag: float,
        out: NDArray[Any],
    ) -> None: ...
