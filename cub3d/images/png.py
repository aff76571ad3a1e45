"""Write pixels as a PNG."""

import io
import os
from pathlib import Path

from cub3d.files import replace_file
from cub3d.images.pixels import Pixels, check_rgba


def encode_png(pixels: Pixels) -> bytes:
    from PIL.Image import fromarray

    check_rgba(pixels, "pixels")
    file = io.BytesIO()
    fromarray(pixels).save(file, "PNG", compress_level=3)
    return file.getvalue()


def save_png(path: str | os.PathLike[str], pixels: Pixels) -> None:
    """Save (height, width, 4) uint8 RGBA. If writing fails, a file already at `path` stays whole."""
    replace_file(Path(path), encode_png(pixels))
