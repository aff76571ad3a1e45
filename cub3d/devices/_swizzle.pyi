import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Pixels

def to_xrgb(frame: Pixels, surface: NDArray[np.uint32]) -> None: ...
