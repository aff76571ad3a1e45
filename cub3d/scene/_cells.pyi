import numpy as np
from numpy.typing import NDArray

BLANK: int

def count_doorways(
    grid: NDArray[np.uint8], passable: bytes, glyphs: bytes, only_all: bool = False
) -> dict[int, int]: ...
def inherit_areas(
    grid: NDArray[np.uint8], floors: bytes, walls: bytes, borrowers: bytes
) -> NDArray[np.uint8]: ...
