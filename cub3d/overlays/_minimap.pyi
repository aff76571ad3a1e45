import numpy as np
from numpy.typing import NDArray

from cub3d.sim._state import State

def draw_cells(
    state: State,
    out: NDArray[np.uint32],
    colours: NDArray[np.uint32],
    x: float,
    y: float,
    angle: float,
    plane: float,
    cell: int,
) -> None: ...
