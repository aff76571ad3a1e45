"""What an image is, and how large it may be."""

import numpy as np
from numpy.typing import NDArray

from cub3d.files import TooLargeError, UnreadableError

Pixels = NDArray[np.uint8]  # (height, width, 4) RGBA
Frames = NDArray[np.uint8]  # (frames, height, width, 4) RGBA
Colour = tuple[int, int, int]

MAX_SIDE = 8192


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise TooLargeError(f"is {width:,} x {height:,} pixels, over the limit of {MAX_SIDE:,} a side")
    if min(width, height) < 1:
        raise UnreadableError(f"has no pixels: it is {width} x {height}")


def solid(colour: Colour) -> Frames:
    """A colour as an image of one pixel."""
    return np.array([[[[*colour, 255]]]], np.uint8)
