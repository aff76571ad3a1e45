"""Where the stock images go."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cub3d.images.xpm_writer import encode_xpm

TEXTURES = Path(__file__).resolve().parent.parent / "textures"


def write_xpm(path: Path, pixels: NDArray[np.uint8]) -> None:
    """Save (height, width, 3 or 4) pixels."""
    rgba = np.pad(pixels, ((0, 0), (0, 0), (0, 4 - pixels.shape[2])), constant_values=255)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode_xpm(rgba, path.stem))
