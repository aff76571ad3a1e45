import numpy as np
from numpy.typing import NDArray

BLANK: int

def count_glyphs(cells: NDArray[np.uint8]) -> dict[int, int]: ...
def inherit_areas(
    grid: NDArray[np.uint8], floor_heights: dict[int, float], walls: bytes, heirs: bytes
) -> NDArray[np.uint8]: ...
def number_cells(
    codes: NDArray[np.uint8],
    stand_ins: bytes,
    z_steps: NDArray[np.uint8] | None,
    top_steps: NDArray[np.uint8] | None,
    limit: int,
) -> tuple[NDArray[np.uint16], list[int]]: ...
