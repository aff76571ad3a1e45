"""The array types of images, and the limits on their size."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cub3d.files import TooLargeError, UnreadableError

Pixels = NDArray[np.uint8]  # (height, width, 4) RGBA
Frames = NDArray[np.uint8]  # (frames, height, width, 4) RGBA
Colour = tuple[int, int, int]

MAX_SIDE = 8192
MAX_IMAGE_BYTES = 320 << 20  # A file of this size holds the largest XPM at four characters a pixel.


class UnsupportedImageError(UnreadableError):
    """The file is not damaged, but no decoder here reads its kind. Saving it as PNG solves that."""


class BlueFirst(np.ndarray[Any, np.dtype[np.uint8]]):
    """An array type that marks a frame as BGRA. Most windows' memory is BGRA, so this saves a copy."""


def swap_red_and_blue(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.asarray(image)[..., [2, 1, 0, 3]])


def rgb_of(pixels: Pixels) -> NDArray[np.uint32]:
    """Return each pixel as the integer 0xRRGGBB."""
    return np.asarray(np.ascontiguousarray(pixels).view(">u4")[..., 0] >> 8, np.uint32)


def check_size(width: int, height: int) -> None:
    """Raise UnreadableError, or its subclass TooLargeError, unless an image may have this size."""
    if max(width, height) > MAX_SIDE:
        raise TooLargeError(f"is {width:,} x {height:,} pixels, over the limit of {MAX_SIDE:,} a side")
    if min(width, height) < 1:
        raise UnreadableError(f"has no pixels: it is {width} x {height}")


def unsupported(description: str) -> UnsupportedImageError:
    return UnsupportedImageError(f"is {description}, which cub3d cannot read")


def check_rgba(pixels: Pixels, name: str) -> None:
    """Raise TypeError or ValueError unless the argument called `name` is an RGBA image."""
    if not isinstance(pixels, np.ndarray) or pixels.dtype != np.uint8:
        raise TypeError(f"{name} must be a numpy array of uint8")
    if pixels.ndim != 3 or pixels.shape[2] != 4 or not pixels.size:
        raise ValueError(f"{name} must have the shape (height, width, 4), not {pixels.shape}")
