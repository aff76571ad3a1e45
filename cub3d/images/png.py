"""Pixels to a PNG file."""

import os
import struct
import zlib
from pathlib import Path

import numpy as np

from cub3d.files import replace_file
from cub3d.images.pixels import Pixels, check_rgba


def chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def save_png(path: str | os.PathLike[str], pixels: Pixels) -> None:
    """Save (height, width, 4) uint8 RGBA. If writing fails, a file already at `path` stays whole."""
    check_rgba(pixels, "pixels")
    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each row starts with its filter: none
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(rows.tobytes(), 3))
    replace_file(Path(path), b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b""))
