"""Read an image file of any supported format, and count the frames of an animation strip."""

import re
from pathlib import Path

from cub3d.files import UnreadableError, read_file
from cub3d.images.pixels import MAX_IMAGE_BYTES, Pixels, unsupported
from cub3d.images.raster import decode_raster, raster_format
from cub3d.images.xpm import XPM42_START, decode_xpm, decode_xpm42

SUFFIXES = (".xpm", ".xpm42", ".png", ".jpg", ".jpeg", ".bmp", ".tga")
# Formats that we recognise only to name them, because a download often has the wrong ending.
OTHER_FORMATS = {
    "a GIF": rb"GIF8[79]a",
    "a WebP image": rb"(?s)RIFF....WEBP",
    "a TIFF": rb"II\*\0|MM\0\*",
    "an AVIF or HEIC image": rb"(?s)....ftyp(avif|heic|heix|mif1)",
    "a Photoshop document": rb"8BPS",
    "a GIMP document": rb"gimp xcf",
}


def read_image(path: Path) -> tuple[Pixels, str]:
    """Read and decode a file, as `decode_image` does."""
    return decode_image(read_file(path, MAX_IMAGE_BYTES))


def decode_image(data: bytes) -> tuple[Pixels, str]:
    """Return the pixels and the name of the format, which the content decides. Raises UnreadableError."""
    if not data:
        raise UnreadableError("is empty")
    if kind := raster_format(data):
        return decode_raster(data, kind), kind
    for description, start in OTHER_FORMATS.items():
        if re.match(start, data):
            raise unsupported(description)
    return (decode_xpm42(data), "XPM42") if XPM42_START.match(data) else (decode_xpm(data), "XPM")


def frames_in_name(path: Path) -> int:
    """`torch_strip4.xpm` holds four frames side by side. An image with no such name is one frame."""
    strip = re.search(r"_strip(\d+)$", path.stem)
    return int(strip[1]) if strip else 1


def count_frames(pixels: Pixels, path: Path) -> int:
    """Return the number of frames that the name gives. Raises UnreadableError if the width does not fit."""
    count, width = frames_in_name(path), pixels.shape[1]
    if count == 0 or width % count:
        raise UnreadableError(f"is named as a strip of {count} frames, but is {width} pixels wide")
    return count
