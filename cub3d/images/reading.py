"""An image file of any supported format to pixels, and how many frames those hold."""

import re
from pathlib import Path

from cub3d.files import UnreadableError, read_file
from cub3d.images.pixels import MAX_IMAGE_BYTES, Pixels
from cub3d.images.raster import decode_raster, raster_format
from cub3d.images.xpm import XPM42_START, decode_xpm, decode_xpm42

SUFFIXES = (".xpm", ".xpm42", ".png", ".jpg", ".jpeg", ".bmp", ".tga")


def read_image(path: Path) -> tuple[Pixels, str]:
    return decode_image(read_file(path, MAX_IMAGE_BYTES))


def decode_image(data: bytes) -> tuple[Pixels, str]:
    """The pixels, and the format that the content shows."""
    if not data:
        raise UnreadableError("is empty")
    if kind := raster_format(data):
        return decode_raster(data, kind), kind
    return (decode_xpm42(data), "XPM42") if XPM42_START.match(data) else (decode_xpm(data), "XPM")


def frames_in_name(path: Path) -> int:
    """`torch_strip4.xpm` holds four frames side by side. An image with no such name is one frame."""
    strip = re.search(r"_strip(\d+)$", path.stem)
    return int(strip[1]) if strip else 1


def count_frames(pixels: Pixels, path: Path) -> int:
    """As its name says, if its width allows that."""
    count, width = frames_in_name(path), pixels.shape[1]
    if count == 0 or width % count:
        raise UnreadableError(f"is named as a strip of {count} frames, but is {width} pixels wide")
    return count
