"""The colour names that an XPM may use."""

import functools
import re
from pathlib import Path

RGB_FORM = re.compile(b"rgb:" + b"/".join([rb"([0-9a-f]{1,4})"] * 3))
# "none" is standard, and ImageMagick writes the other three.
TRANSPARENT_NAMES = (b"none", b"transparent", b"freeze", b"matte")
# ImageMagick's names that X11 lacks. For a name that both have, ImageMagick writes XPMs with X11's meaning.
IMAGEMAGICK_COLOURS = {
    b"aqua": 0x00FFFF,
    b"crimson": 0xDC143C,
    b"fractal": 0x808080,
    b"fuchsia": 0xFF00FF,
    b"indigo": 0x4B0082,
    b"lime": 0x00FF00,
    b"mediumforestgreen": 0x32814B,
    b"mediumgoldenrod": 0xD1C166,
    b"olive": 0x808000,
    b"silver": 0xC0C0C0,
    b"teal": 0x008080,
}


@functools.cache
def x11_colours() -> list[tuple[list[bytes], int]]:
    """Return each name, split into words, with its 0xRRGGBB, in the order of X11's list."""
    _credit, *lines = Path(__file__).with_name("x11_colours.txt").read_bytes().splitlines()
    return [(words, int(value, 16)) for *words, value in map(bytes.split, lines)]


@functools.cache
def known_colours() -> dict[bytes, int]:
    """Map each name, in lower case and without spaces, to its 0xRRGGBB."""
    return IMAGEMAGICK_COLOURS | {b"".join(words): rgb for words, rgb in x11_colours()}


def look_up_name(name: bytes) -> int | None:
    """Return a colour as 0xRRGGBB, or None if it is transparent. An unknown name is black, as in MiniLibX."""
    name = b"".join(name.lower().split())
    if rgb := RGB_FORM.fullmatch(name):
        return int.from_bytes(bytes(int((digits * 2)[:2], 16) for digits in rgb.groups()), "big")
    return None if name in TRANSPARENT_NAMES else known_colours().get(name, 0)
