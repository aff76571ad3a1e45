import numpy as np
from numpy.typing import NDArray

def rgb_to_grey(rgb: NDArray[np.uint8], out: NDArray[np.uint8]) -> None: ...
