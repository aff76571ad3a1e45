"""Pixels to a PNG file."""

import os
import struct
import zlib
from pathlib import Path

import numpy as np

from cub3d.files import replace_file
from cub3d.images.pixels import Pixels


def chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def save_png(path: str | os.PathLike[str], pixels: Pixels) -> None:
    """Save (height, width, 4) uint8 RGBA. If writing fails, a file already at `path` stays whole."""
    if not isinstance(pixels, np.ndarray) or pixels.dtype != np.uint8:
        raise TypeError("pixels must be a numpy array of uint8")
    if pixels.ndim != 3 or pixels.shape[2] != 4 or not pixels.size:
        raise ValueError(f"pixels must have the shape (height, width, 4), not {pixels.shape}")
    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each row starts with its filter: none
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(rows.tobytes(), 3))
    replace_file(Path(path), b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b""))
