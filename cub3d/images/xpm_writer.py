"""Pixels to an XPM that MiniLibX, libXpm and a C compiler all read as we do."""

import itertools
import re
import string

import numpy as np
from numpy.typing import NDArray

from cub3d.files import TooLargeError
from cub3d.images.minilibx import PAGE
from cub3d.images.pixels import MAX_IMAGE_BYTES, Pixels, check_rgba, rgb_of

# No quote or backslash, and nothing that could start a comment or a trigraph.
SYMBOLS = (string.ascii_letters + string.digits + re.sub(r'["\\/?]', "", string.punctuation)).encode()
HEX_DIGITS = np.frombuffer(b"0123456789ABCDEF", np.uint8)
OPAQUE_FROM = 128
CLEAR = 1 << 24  # one past the last colour


def encode_xpm(pixels: Pixels, name: str = "image") -> bytes:
    """Every colour is kept, and alpha under half becomes `None`. The C array is called after `name`."""
    check_rgba(pixels, "pixels")
    height, width, _ = pixels.shape
    packed = rgb_of(pixels)
    packed[pixels[..., 3] < OPAQUE_FROM] = CLEAR
    palette, counts = np.unique(packed, return_counts=True)
    # With codes over two characters, MiniLibX searches the palette from the top for each pixel.
    palette = palette[np.argsort(-counts, kind="stable")]
    length = next(n for n in itertools.count(1) if len(SYMBOLS) ** n >= len(palette))
    codes = make_codes(len(palette), length)
    code_of = np.empty(CLEAR + 1, f"S{length}")
    code_of[palette] = codes.view(code_of.dtype)[:, 0]
    digits = np.stack([HEX_DIGITS[palette >> shift & 15] for shift in range(20, -1, -4)], axis=1)
    colours = quoted_lines(codes, b" c #", digits)
    for code in codes[palette == CLEAR]:
        colours = colours.replace(b'"%b c #000000"' % code.tobytes(), b'"%b c None"' % code.tobytes())
    rows = memoryview(quoted_lines(code_of[packed].view(np.uint8)))[: -len(b",\n")]
    # Laid out as ImageMagick does, for the scripts that go by lines, such as MLX42's xpm3_conv.py.
    head = (
        f"/* XPM */\nstatic char *{c_name(name)}_xpm[] = {{\n/* columns rows colors chars-per-pixel */\n"
        f'"{width} {height} {len(palette)} {length}",\n'
    )
    data = b"".join([head.encode(), colours, b"/* pixels */\n", rows, b"\n};\n"])
    if len(data) >= MAX_IMAGE_BYTES:
        raise TooLargeError(
            f"would be {len(data):,} bytes as an XPM, over the limit of {MAX_IMAGE_BYTES >> 20} MiB"
        )
    return data if len(data) % PAGE else data + b"\n"


def make_codes(count: int, length: int) -> NDArray[np.uint8]:
    """(count, length) characters, no two rows alike."""
    symbols, numbers = np.frombuffer(SYMBOLS, np.uint8), np.arange(count, dtype=np.uint32)
    places = [symbols[numbers // len(SYMBOLS) ** place % len(SYMBOLS)] for place in reversed(range(length))]
    return np.stack(places, axis=1)


def quoted_lines(first: NDArray[np.uint8], *others: NDArray[np.uint8] | bytes) -> bytes:
    """A C string and a comma for each row of the arrays. Bytes are the same on every line."""
    columns = [
        np.broadcast_to(np.frombuffer(part, np.uint8), (len(first), len(part)))
        if isinstance(part, bytes)
        else part
        for part in (b'"', first, *others, b'",\n')
    ]
    return np.hstack(columns).tobytes()


def c_name(name: str) -> str:
    return re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)
