"""Write pixels as an XPM that MiniLibX, libXpm and a C compiler all read as we do."""

import itertools
import re
import string

import numpy as np
from numpy.typing import NDArray

from cub3d.files import TooLargeError
from cub3d.images.minilibx import PAGE_SIZE
from cub3d.images.pixels import MAX_IMAGE_BYTES, Pixels, check_rgba, rgb_of

# The characters of codes. They exclude the quote, the backslash, and whatever starts a comment or a trigraph.
SYMBOLS = (string.ascii_letters + string.digits + re.sub(r'["\\/?]', "", string.punctuation)).encode()
HEX_DIGITS = np.frombuffer(b"0123456789ABCDEF", np.uint8)
MIN_OPAQUE_ALPHA = 128
TRANSPARENT = 1 << 24  # This stands for a transparent pixel, and is one more than the largest 0xRRGGBB.


def encode_xpm(pixels: Pixels, name: str = "image") -> bytes:
    """Encode an image with all its colours. Alpha under half becomes `None`. `name` names the C array."""
    check_rgba(pixels, "pixels")
    height, width, _ = pixels.shape
    packed = rgb_of(pixels)
    packed[pixels[..., 3] < MIN_OPAQUE_ALPHA] = TRANSPARENT
    palette, counts = np.unique(packed, return_counts=True)
    # The commonest colours come first, because MiniLibX searches from the top for codes over two characters.
    palette = palette[np.argsort(-counts, kind="stable")]
    length = next(n for n in itertools.count(1) if len(SYMBOLS) ** n >= len(palette))
    codes = make_codes(len(palette), length)
    code_of = np.empty(TRANSPARENT + 1, f"S{length}")
    code_of[palette] = codes.view(code_of.dtype)[:, 0]
    digits = np.stack([HEX_DIGITS[palette >> shift & 15] for shift in range(20, -1, -4)], axis=1)
    colours = quoted_lines(codes, b" c #", digits)
    for code in codes[palette == TRANSPARENT]:
        colours = colours.replace(b'"%b c #000000"' % code.tobytes(), b'"%b c None"' % code.tobytes())
    rows = memoryview(quoted_lines(code_of[packed].view(np.uint8)))[: -len(b",\n")]
    # We copy ImageMagick's layout, because scripts such as MLX42's xpm3_conv.py count on its line numbers.
    head = (
        f"/* XPM */\nstatic char *{c_name(name)}_xpm[] = {{\n/* columns rows colors chars-per-pixel */\n"
        f'"{width} {height} {len(palette)} {length}",\n'
    )
    data = b"".join([head.encode(), colours, b"/* pixels */\n", rows, b"\n};\n"])
    if len(data) >= MAX_IMAGE_BYTES:
        raise TooLargeError(
            f"would be {len(data):,} bytes as an XPM, over the limit of {MAX_IMAGE_BYTES >> 20} MiB"
        )
    return data if len(data) % PAGE_SIZE else data + b"\n"  # See PAGE_SIZE.


def make_codes(count: int, length: int) -> NDArray[np.uint8]:
    """Return `count` different codes, as a (count, length) array of characters."""
    symbols, numbers = np.frombuffer(SYMBOLS, np.uint8), np.arange(count, dtype=np.uint32)
    places = [symbols[numbers // len(SYMBOLS) ** place % len(SYMBOLS)] for place in reversed(range(length))]
    return np.stack(places, axis=1)


def quoted_lines(first: NDArray[np.uint8], *others: NDArray[np.uint8] | bytes) -> bytes:
    """Join arrays of characters side by side, and write each row as a C string followed by a comma.

    An argument of bytes is repeated on every line.
    """
    columns = [
        np.broadcast_to(np.frombuffer(part, np.uint8), (len(first), len(part)))
        if isinstance(part, bytes)
        else part
        for part in (b'"', first, *others, b'",\n')
    ]
    return np.hstack(columns).tobytes()


def c_name(name: str) -> str:
    """Turn a name into a valid C identifier."""
    return re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)
