import numpy as np
from numpy.typing import NDArray

from cub3d.sim._state import StateOwner

def mark_visible_cells(
    owner: StateOwner,
    seen: NDArray[np.uint8],
    depths: NDArray[np.float64],
    x: float,
    y: float,
    angle: float,
    eye: float,
    plane: float,
    reach: float,
) -> None: ...
