"""Decode PNG, JPEG, BMP and TGA with Pillow. A file is decoded only once its size has passed our limits."""

import contextlib
import importlib
import io
import re
import warnings
from typing import TYPE_CHECKING

import numpy as np

from cub3d.files import UnreadableError
from cub3d.images.pixels import Pixels, check_size, unsupported
from cub3d.images.tga import expand_runs, has_unused_bit, normalize_tga
from cub3d.text import printable

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "BMP": rb"BM",
    # A TGA has no signature, so this matches the valid values of its palette flag, image type and depth.
    "TGA": rb"(?s).[\0\x01][\x01-\x03\x09-\x0b].{13}[\x01\x08\x0f\x10\x18\x20]",
}
PNG_DEPTH_AT = 24  # the offset of the bit depth in a PNG
BAND = 64  # Converting this many rows at a time avoids several temporary copies of a large image.


def raster_format(data: bytes) -> str | None:
    """Return the name of the format that `data` starts like, or None if it is none of these four."""
    return next((name for name, start in SIGNATURES.items() if re.match(start, data)), None)


def decode_raster(data: bytes, kind: str) -> Pixels:
    """Decode a file whose format is `kind`. Raises UnreadableError with the cause."""
    # Image.open would hide the reason for a failure, and would apply its own size limit before ours.
    reader = getattr(importlib.import_module(f"PIL.{kind.title()}ImagePlugin"), f"{kind.title()}ImageFile")
    prepared = without_metadata(data) if kind == "PNG" else normalize_tga(data) if kind == "TGA" else data
    stream, image = io.BytesIO(prepared), None
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")  # They are about metadata that we do not use.
            image = reader(stream)
            check_size(*image.size)
            try:
                return decode(image, data)
            except OSError as error:
                if image.info.get("compression") != "tga_rle" or "overrun" not in str(error):
                    raise
                return decode(reader(io.BytesIO(expand_runs(prepared))), data)
    except (UnreadableError, MemoryError):
        raise
    except Exception as error:  # Pillow has no single exception class for a bad file.
        ended_in_header = image is None and not stream.read(1)
        if ended_in_header or re.search("truncated|not enough", str(error), re.IGNORECASE):
            raise UnreadableError(f"is a truncated {kind}") from None
        if re.match("Unsupported|cannot handle", str(error)):
            raise unsupported(f"a rare kind of {kind} ({printable(error)})") from None
        raise UnreadableError(f"is a broken {kind}: {printable(error)}") from None


def without_metadata(png: bytes) -> bytes:
    """Remove a PNG's optional chunks, except those for transparency and orientation.

    Viewers skip a text or a colour profile that is damaged or large, but Pillow would refuse the whole file.
    A chunk is its length, its name, its data and a checksum. A name that starts in lower case is optional.
    """
    kept, start, at = [], 0, len(b"\x89PNG\r\n\x1a\n")
    while (name := png[at + 4 : at + 8]).isalpha():
        end = at + 12 + int.from_bytes(png[at : at + 4], "big")
        if name[:1].islower() and name not in (b"tRNS", b"eXIf"):
            kept.append(png[start:at])
            start = end
        at = end
    return b"".join([*kept, png[start:]])


def decode(file: "ImageFile", data: bytes) -> Pixels:
    """Load an image that Pillow has opened, as upright RGBA. `data` is the original file."""
    from PIL.ImageOps import exif_transpose

    image = with_bmp_alpha(file, data) if file.format == "BMP" else file
    image.load()
    if file.format == "PNG":
        scale_colour_key(image, data[PNG_DEPTH_AT])
    with contextlib.suppress(Exception):  # Damaged metadata is no reason to refuse the picture.
        exif_transpose(image, in_place=True)
    pixels = np.empty((image.height, image.width, 4), np.uint8)
    for top in range(0, image.height, BAND):
        pixels[top : top + BAND] = to_rgba(image.crop((0, top, image.width, min(top + BAND, image.height))))
    # Programs that write BMP or TGA often leave the alpha at zero when they mean no transparency.
    is_alpha_unset = file.format in ("BMP", "TGA") and not pixels[..., 3].any()
    if is_alpha_unset or (file.format == "TGA" and has_unused_bit(data)):
        pixels[..., 3] = 255
    return pixels


def with_bmp_alpha(bmp: "ImageFile", data: bytes) -> "Image":
    """Read the fourth byte of an uncompressed 32-bit BMP as alpha, as programs use it. Pillow ignores it."""
    from PIL.Image import frombytes

    decoder, _, start, layout = bmp.tile[0]
    if decoder != "raw" or not isinstance(layout, tuple) or layout[0] != "BGRX" or bmp.info["compression"]:
        return bmp
    return frombytes("RGBA", bmp.size, data[start:], "raw", "BGRA", *layout[1:])


def scale_colour_key(png: "Image", depth: int) -> None:
    """Scale the colour that a PNG marks as transparent to 8 bits. Pillow scales only the pixels."""
    key = png.info.get("transparency")
    if key is not None and png.mode == "RGB" and depth == 16:
        png.info["transparency"] = tuple(channel >> 8 for channel in key)
    elif key is not None and png.mode == "L" and key < 1 << depth:
        png.info["transparency"] = key * 255 // ((1 << depth) - 1)


def to_rgba(image: "Image") -> Pixels:
    if not image.mode.startswith("I"):
        return np.asarray(image.convert("RGBA"))
    grey = np.asarray(image)  # These are 16-bit values, which `convert` would clip and not scale.
    alpha = np.where(grey == image.info.get("transparency", -1), 0, 255)
    return np.dstack([*[grey >> 8] * 3, alpha]).astype(np.uint8)


def resize(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """Resize with a box filter, which averages when it shrinks and keeps hard edges when it enlarges."""
    from PIL.Image import Resampling, fromarray

    return np.asarray(fromarray(pixels).resize(size, Resampling.BOX))
