import numpy as np
from numpy.typing import NDArray

def count_cells(
    cells: NDArray[np.uint8], sample_size: int
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp], NDArray[np.bool_]]: ...
def fill_enclosed(cells: NDArray[np.uint8], width: int, even_in_walls: bool) -> int: ...
