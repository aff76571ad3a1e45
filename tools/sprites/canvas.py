"""RGBA image operations. Positions are in pixels: x from the centre line, and y up from the bottom edge."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tools.sprites.palette import INK, TONES, Colour, Material

Image = NDArray[np.uint8]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Size = tuple[int, int]
Sheets = dict[str, list[Image]]
Scalar = TypeVar("Scalar", bound=np.generic)

FRAME: Size = (64, 64)
NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def grid(size: Size = FRAME) -> tuple[Floats, Floats]:
    """Return the x and y of every pixel's centre."""
    width, height = size
    rows, columns = np.indices((height, width), dtype=np.float64)
    return columns + 0.5 - width / 2, height - 0.5 - rows


def size_of(image: Image) -> Size:
    return image.shape[1], image.shape[0]


def opaque(image: Image) -> Mask:
    return image[..., 3] > 0


def shifted(array: NDArray[Scalar], right: int, up: int) -> NDArray[Scalar]:
    """Move an image or a mask, filling in with zeros."""
    margin = max(abs(right), abs(up))
    padded = np.pad(array, [(margin, margin)] * 2 + [(0, 0)] * (array.ndim - 2))
    return padded[margin + up :, margin - right :][: array.shape[0], : array.shape[1]]


def grown(mask: Mask) -> Mask:
    """Add a border of one pixel to a mask."""
    return np.asarray(np.any([mask, *(shifted(mask, *step) for step in NEIGHBOURS)], axis=0))


def filled(mask: Mask, colour: Colour) -> Image:
    return np.array(mask[..., None] * (*colour, 255), np.uint8)


def from_tones(tones: Floats, material: Material) -> Image:
    """Turn an array of tones into the material's colours. A negative tone is transparent."""
    colours = np.array([(0, 0, 0, 0)] + [(*material[tone], 255) for tone in range(TONES)], np.uint8)
    return np.asarray(colours[np.clip(np.floor(tones) + 1, 0, TONES).astype(np.intp)])


def layered(back: Image, *fronts: Image) -> Image:
    """Draw each of `fronts` in turn over `back`."""
    for front in fronts:
        back = np.where(opaque(front)[..., None], front, back)
    return back


def masked(image: Image, mask: Mask) -> Image:
    """Make the image transparent outside the mask."""
    return np.where(mask[..., None], image, np.uint8(0))


def outlined(image: Image, colour: Colour = INK) -> Image:
    return layered(filled(grown(opaque(image)), colour), image)


def from_text(rows: Sequence[str], legend: Mapping[str, Colour]) -> Image:
    """Make an image with a pixel for each character. Characters missing from the legend are transparent."""
    characters = np.array([list(row) for row in rows])
    return layered(*(filled(characters == symbol, colour) for symbol, colour in legend.items()))
