import numpy as np
from numpy.typing import NDArray

def carve(
    cells: NDArray[np.uint8], seed: int, rooms: int | None = None, loops: int | None = None
) -> None: ...
