"""Decode XPM and XPM42. This module checks sizes and reports errors, and `_xpm.pyx` reads the pixels."""

import re
from typing import NoReturn

import numpy as np

from cub3d.files import TooLargeError, UnreadableError
from cub3d.images._xpm import XpmError, XpmReader
from cub3d.images.colour_names import look_up_name
from cub3d.images.pixels import Pixels, check_size

MAX_COLOURS = 1 << 24
MAX_CODE_LENGTH = 8
FORMATS = "an XPM, XPM42, PNG, JPEG, BMP or TGA image"
NUMBERS = rb"\s*" + rb"\s+".join([rb"(\d{1,40})"] * 4)
SIZES = re.compile(NUMBERS + rb"(?!\S)")
XPM42_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*!XPM42")
XPM42_SIZES = re.compile(NUMBERS + rb"\s*([cm]?)\s*")
GREY_WEIGHTS = np.array([0.299, 0.587, 0.114], np.float32)

Sizes = tuple[int, int, int, int]  # width, height, colours, characters a pixel


def decode_xpm(data: bytes) -> Pixels:
    """Decode an XPM. This is the last format tried, so its errors also cover files that are no image."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UnreadableError("is saved as UTF-16, but an XPM is plain ASCII")
    if b"\0" in data[:64]:
        raise UnreadableError(f"is binary data, not {FORMATS}")
    reader = XpmReader(data, look_up_name)
    try:
        return decode(reader, read_sizes(reader, data))
    except XpmError as error:
        raise with_line_number(error, "XPM", data) from None


def decode_xpm42(data: bytes) -> Pixels:
    """Decode MLX42's format, which has an XPM's strings as bare lines, and alpha in each colour."""
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    reader = XpmReader(data, look_up_name, xpm42=True)
    try:
        while (line := reader.read_string()) and b"!XPM42" not in line[0]:
            continue
        text, offset = reader.read_string() or fail_truncated(data)
        if not (match := XPM42_SIZES.fullmatch(text)):
            raise XpmError("the sizes are not 'width height colours characters-per-pixel c'", offset)
        pixels = decode(reader, checked_sizes(match, offset))
    except XpmError as error:
        raise with_line_number(error, "XPM42", data) from None
    if match[5] == b"m":
        for row in pixels:  # Mode `m` is grey. MLX42 rounds each weighted channel down before it adds them.
            row[:, :3] = (row[:, :3] * GREY_WEIGHTS).astype(np.uint8).sum(axis=1, keepdims=True)
    return pixels


def with_line_number(error: XpmError, kind: str, data: bytes) -> UnreadableError:
    """Turn the decoder's error, which has a byte offset, into one for the user."""
    reason, offset = error.args
    return UnreadableError(f"is a broken {kind}: at its line {line_of(data, offset)}, {reason}")


def line_of(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def decode(reader: XpmReader, sizes: Sizes) -> Pixels:
    return reader.decode(*sizes).view(np.uint8).reshape(sizes[1], sizes[0], 4)


def fail_truncated(data: bytes) -> NoReturn:
    raise XpmError("it is truncated: it ends before its sizes", len(data) - 1)


def read_sizes(reader: XpmReader, data: bytes) -> Sizes:
    """Read an XPM's first string, which leaves `reader` at the palette."""
    first = reader.read_string()
    if first is None and b"/* XPM" not in data[:64]:
        raise UnreadableError(f"is not {FORMATS}")
    text, offset = first or fail_truncated(data)
    if not (match := SIZES.match(text)):
        raise XpmError("the first string is not 'width height colours characters-per-pixel'", offset)
    return checked_sizes(match, offset)


def checked_sizes(match: re.Match[bytes], offset: int) -> Sizes:
    """Return the four numbers of a matched line of sizes, if they are within the limits."""
    width, height, colours, code_length = map(int, match.groups()[:4])
    check_size(width, height)
    if colours > MAX_COLOURS:
        raise TooLargeError(f"claims {colours:,} colours, over the limit of {MAX_COLOURS:,}")
    if code_length > MAX_CODE_LENGTH:
        raise TooLargeError(f"claims {code_length:,} characters a pixel, over the limit of {MAX_CODE_LENGTH}")
    if not colours or not code_length:
        raise XpmError("the count of colours or of characters a pixel is zero", offset)
    return width, height, colours, code_length
