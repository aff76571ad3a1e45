import numpy as np
from numpy.typing import NDArray

def take_census(
    cells: NDArray[np.uint8], sample_size: int
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp], NDArray[np.bool_]]: ...
def fill_enclosed(cells: NDArray[np.uint8], width: int) -> int: ...
