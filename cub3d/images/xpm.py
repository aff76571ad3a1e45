"""XPM bytes to pixels: the limits, the colour names and the messages around the compiled decoder."""

import functools
import re
from pathlib import Path

import numpy as np

from cub3d.files import TooLargeError, UnreadableError
from cub3d.images._xpm import Reader, XpmError
from cub3d.images.pixels import Pixels, check_size

MAX_COLOURS = 1 << 24
MAX_CODE_LENGTH = 8
RGB_FORM = re.compile(b"rgb:" + b"/".join([rb"([0-9a-f]{1,4})"] * 3))
SIZES = re.compile(rb"\s*" + rb"\s+".join([rb"(\d{1,40})"] * 4) + rb"(?!\S)")


@functools.cache
def x11_colours() -> dict[bytes, int]:
    _credit, *lines = Path(__file__).with_name("x11_colours.txt").read_bytes().splitlines()
    return {name: int(value, 16) for name, value in map(bytes.split, lines)}


def look_up_name(name: bytes) -> int | None:
    """0xRRGGBB, or None for transparent. An unknown name is black, as in MiniLibX."""
    name = b"".join(name.lower().split())
    if rgb := RGB_FORM.fullmatch(name):
        return int.from_bytes(bytes(int((digits * 2)[:2], 16) for digits in rgb.groups()), "big")
    return None if name == b"none" else x11_colours().get(name, 0)


def decode_xpm(data: bytes) -> Pixels:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UnreadableError("is saved as UTF-16, but an XPM is plain ASCII")
    if b"\0" in data[:64]:
        raise UnreadableError("is binary data, not an XPM, PNG, JPEG or BMP image")
    reader = Reader(data, look_up_name)
    try:
        sizes = read_sizes(reader, data)
        return reader.decode(*sizes).view(np.uint8).reshape(sizes[1], sizes[0], 4)
    except XpmError as error:
        reason, offset = error.args
        line = data.count(b"\n", 0, offset) + 1
        raise UnreadableError(f"is a broken XPM: at its line {line}, {reason}") from None


def read_sizes(reader: Reader, data: bytes) -> tuple[int, int, int, int]:
    first = reader.read_sizes()
    if first is None and b"/* XPM" in data[:64]:
        raise XpmError("it is truncated: it ends before its sizes", len(data) - 1)
    if first is None:
        raise UnreadableError("is not an XPM, PNG, JPEG or BMP image")
    text, offset = first
    match = SIZES.match(text)
    if not match:
        raise XpmError("the first string is not 'width height colours characters-per-pixel'", offset)
    width, height, colours, code_length = map(int, match.groups())
    check_size(width, height)
    if colours > MAX_COLOURS:
        raise TooLargeError(f"claims {colours:,} colours, over the limit of {MAX_COLOURS:,}")
    if code_length > MAX_CODE_LENGTH:
        raise TooLargeError(f"claims {code_length:,} characters a pixel, over the limit of {MAX_CODE_LENGTH}")
    if not colours or not code_length:
        raise XpmError("the count of colours or of characters a pixel is zero", offset)
    return width, height, colours, code_length
