"""Textures in which each texel's colour encodes its position, so that a screenshot can be read back.

Red is constant, green holds the face and the row, and blue holds the column. Dividing by red undoes any
shading.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Pixels
from cub3d.images.png import encode_png
from cub3d.images.xpm_writer import encode_xpm

Floats = NDArray[np.floating]
Size = tuple[int, int]  # width, height

FACES = ("NO", "SO", "WE", "EA")
RED, DARKEST_RED = 250, 30
GREEN_START, GREEN_PER_FACE, GREEN_SPAN = 12, 60, 48
BLUE_START, BLUE_SPAN = 24, 208
ROWS, COLUMNS = 16, 32  # This keeps the colours few, as MiniLibX is slow to load many.
TOLERANCE = 0.1  # The fraction of a span by which rounding may shift a dark pixel.


class DecodedTexels(NamedTuple):
    """For each pixel, whether its colour is one of our textures', and if so where in which texture."""

    valid: NDArray[np.bool_]
    face: Floats
    across: Floats  # 0 at the texture's left, 1 at its right
    down: Floats


def texture(face: int, size: Size) -> Pixels:
    width, height = size
    across = (np.arange(width) * COLUMNS // width + 0.5) / COLUMNS
    down = (np.arange(height) * ROWS // height + 0.5) / ROWS
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[..., 0] = RED
    pixels[..., 1] = np.rint(GREEN_START + GREEN_PER_FACE * face + GREEN_SPAN * down)[:, None]
    pixels[..., 2] = np.rint(BLUE_START + BLUE_SPAN * across)
    return pixels


def decode(red: NDArray[np.uint8], green: NDArray[np.uint8], blue: NDArray[np.uint8]) -> DecodedTexels:
    """Work out which texel each pixel shows. This is the inverse of `texture`."""
    gain = RED / np.maximum(red, 1).astype(np.float32)
    level = green * gain - GREEN_START
    face = np.rint((level - GREEN_SPAN / 2) / GREEN_PER_FACE)
    down = (level - GREEN_PER_FACE * face) / GREEN_SPAN
    across = (blue * gain - BLUE_START) / BLUE_SPAN
    valid = (red >= DARKEST_RED) & (face >= 0) & (face < len(FACES))
    valid &= (np.abs(down - 0.5) < 0.5 + TOLERANCE) & (np.abs(across - 0.5) < 0.5 + TOLERANCE)
    return DecodedTexels(valid, face, across, down)


def encode_xpm42(pixels: Pixels) -> bytes:
    """Encode an image in XPM42, which is MLX42's own format."""
    height, width, _ = pixels.shape
    colours, codes = np.unique(pixels.view(">u4").ravel(), return_inverse=True)
    lines = ["!XPM42", f"{width} {height} {len(colours)} 3 c"]
    lines += [f"{code:03x} #{colour:08X}" for code, colour in enumerate(colours)]
    lines += ["".join(f"{code:03x}" for code in row) for row in codes.reshape(height, width).tolist()]
    return "".join(f"{line}\n" for line in lines).encode()


@functools.cache
def texture_file(face: int, size: Size, suffix: str) -> bytes:
    pixels = texture(face, size)
    if suffix == "xpm":
        return encode_xpm(pixels)
    return encode_png(pixels) if suffix == "png" else encode_xpm42(pixels)
