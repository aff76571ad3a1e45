"""PNG, JPEG, BMP and TGA through Pillow, which decodes a file only after its size has passed the limits."""

import contextlib
import importlib
import io
import re
import warnings
from typing import TYPE_CHECKING

import numpy as np

from cub3d.files import UnreadableError
from cub3d.images.pixels import Pixels, check_size
from cub3d.text import printable

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "BMP": rb"BM",
    "TGA": rb"(?s).[\0\x01][\x01-\x03\x09-\x0b].{13}[\x01\x08\x0f\x10\x18\x20]",  # its type and its depth
}
PNG_DEPTH_AT = 24
BAND = 64  # rows converted at a time, so that a large image is never held four times over


def raster_format(data: bytes) -> str | None:
    return next((name for name, start in SIGNATURES.items() if re.match(start, data)), None)


def decode_raster(data: bytes, kind: str) -> Pixels:
    # Image.open would hide the reason of a failure, and apply a limit of its own before ours.
    reader = getattr(importlib.import_module(f"PIL.{kind.title()}ImagePlugin"), f"{kind.title()}ImageFile")
    stream, image = io.BytesIO(without_metadata(data) if kind == "PNG" else data), None
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")  # about metadata that we have no use for
            image = reader(stream)
            check_size(*image.size)
            return decode(image, data)
    except (UnreadableError, MemoryError):
        raise
    except Exception as error:  # Pillow has no one class for a bad file
        ran_out = image is None and not stream.read(1)
        if ran_out or re.search("truncated|not enough", str(error), re.IGNORECASE):
            raise UnreadableError(f"is a truncated {kind}") from None
        raise UnreadableError(f"is a broken {kind}: {printable(error)}") from None


def without_metadata(png: bytes) -> bytes:
    """Viewers pass over a text or a colour profile that is damaged or large. Pillow would refuse the file."""
    kept, start, at = [], 0, len(b"\x89PNG\r\n\x1a\n")
    while (name := png[at + 4 : at + 8]).isalpha():
        end = at + 12 + int.from_bytes(png[at : at + 4], "big")
        if name[:1].islower() and name not in (b"tRNS", b"eXIf"):
            kept.append(png[start:at])
            start = end
        at = end
    return b"".join([*kept, png[start:]])


def decode(file: "ImageFile", data: bytes) -> Pixels:
    from PIL.ImageOps import exif_transpose

    image = with_fourth_byte(file, data) if file.format == "BMP" else file
    image.load()
    if file.format == "PNG":
        scale_clear_colour(image, data[PNG_DEPTH_AT])
    with contextlib.suppress(Exception):  # damaged metadata is no reason to refuse the picture
        exif_transpose(image, in_place=True)
    pixels = np.empty((image.height, image.width, 4), np.uint8)
    for top in range(0, image.height, BAND):
        pixels[top : top + BAND] = rgba(image.crop((0, top, image.width, min(top + BAND, image.height))))
    if file.format in ("BMP", "TGA") and not pixels[..., 3].any():
        pixels[..., 3] = 255  # these formats' writers often leave the alpha unset
    return pixels


def with_fourth_byte(bmp: "ImageFile", data: bytes) -> "Image":
    """Pillow takes the fourth byte of a plain 32-bit BMP for padding, but programs keep alpha there."""
    from PIL.Image import frombytes

    decoder, _, start, layout = bmp.tile[0]
    if decoder != "raw" or not isinstance(layout, tuple) or layout[0] != "BGRX" or bmp.info["compression"]:
        return bmp
    return frombytes("RGBA", bmp.size, data[start:], "raw", "BGRA", *layout[1:])


def scale_clear_colour(png: "Image", depth: int) -> None:
    """Pillow brings the pixels to 8 bits a channel, but not the colour that stands for clear."""
    clear = png.info.get("transparency")
    if clear is not None and png.mode == "RGB" and depth == 16:
        png.info["transparency"] = tuple(channel >> 8 for channel in clear)
    elif clear is not None and png.mode == "L" and clear < 1 << depth:
        png.info["transparency"] = clear * 255 // ((1 << depth) - 1)


def rgba(image: "Image") -> Pixels:
    if not image.mode.startswith("I"):
        return np.asarray(image.convert("RGBA"))
    grey = np.asarray(image)  # 16 bits, which `convert` would clip and not scale
    alpha = np.where(grey == image.info.get("transparency", -1), 0, 255)
    return np.dstack([*[grey >> 8] * 3, alpha]).astype(np.uint8)


def resize(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """Each new pixel is the mean of those it covers, weighted by alpha. So enlarging keeps edges hard."""
    from PIL.Image import Resampling, fromarray

    return np.asarray(fromarray(pixels).resize(size, Resampling.BOX))
