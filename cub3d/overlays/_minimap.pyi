import numpy as np
from numpy.typing import NDArray

from cub3d.sim._state import StateOwner

def draw_minimap(
    owner: StateOwner,
    out: NDArray[np.uint32],
    colours: NDArray[np.uint32],
    icons: NDArray[np.uint32],
    seen: NDArray[np.uint8],
    depths: NDArray[np.float64],
    x: float,
    y: float,
    angle: float,
    plane: float,
    cell: int,
    centre_x: float,
    centre_y: float,
) -> None: ...
