import numpy as np
from numpy.typing import NDArray

BLANK: int

def count_glyphs(cells: NDArray[np.uint8]) -> dict[int, int]: ...
def inherit_areas(
    grid: NDArray[np.uint8], floor_heights: dict[int, float], walls: bytes, heirs: bytes
) -> NDArray[np.uint8]: ...
