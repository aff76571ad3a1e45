"""Find the XPMs that MiniLibX would refuse, or would read differently from our decoder.

This module models the reader in `mlx_xpm.c` of minilibx-linux, as compiled for x86-64.
"""

import functools
import itertools
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.images._xpm import XpmError, XpmReader
from cub3d.images.colour_names import look_up_name, x11_colours
from cub3d.images.pixels import rgb_of
from cub3d.images.xpm import decode_xpm, line_of, read_sizes, with_line_number
from cub3d.text import quoted

REFUSED, MISREAD = "would not load in MiniLibX", "would be misread by MiniLibX"
REWRITE = "Or let `cub3d convert` write the image again."
# MiniLibX maps the file into memory and reads until a zero byte. A file that ends exactly at the end of a
# page has no zero after it.
PAGE_SIZE = 4096
TRANSPARENT = 0xFF000000  # The top byte of a MiniLibX pixel is its transparency.
# A "code" is the characters that stand for one colour. MiniLibX uses a short code as an index into a table.
# It searches the palette for a longer one, and compares only its last four characters.
MAX_INDEXED_LENGTH, COMPARED_LENGTH = 2, 4
STRING = re.compile(rb'"([^"]*)"')
WORD = re.compile(rb"[^ \t]+")
PLAIN_SIZES = re.compile(rb"(?:[ \t]*\s*\d+[^ \t]*(?:[ \t]|$)){4}")
PLAIN_COLOUR = re.compile(rb"[ \t]+c[ \t]+#[0-9a-fA-F]{6}")
HEX_NUMBER = re.compile(rb"#\s*([+-]?(?:0[xX])?[0-9a-fA-F]+)")


class MinilibxFault(NamedTuple):
    """Why MiniLibX cannot use an XPM, and what to do about it."""

    cause: str  # This completes a sentence whose subject is the file.
    fix: str


class XpmStrings:
    """The strings of a valid XPM as our decoder finds them: its sizes, its palette lines and its rows."""

    def __init__(self, data: bytes) -> None:
        try:
            _, height, colours, self.code_length = read_sizes(XpmReader(data, look_up_name), data)
            strings = iter(XpmReader(data, look_up_name).read_string, None)
            self.texts, self.offsets = zip(*itertools.islice(strings, 1 + colours + height), strict=True)
        except XpmError as error:
            raise with_line_number(error, "XPM", data) from None
        self.data = data
        self.sizes, self.palette, self.rows = (
            self.texts[0],
            self.texts[1 : 1 + colours],
            self.texts[1 + colours :],
        )

    def colour_fault(self, index: int, outcome: str, reason: str, fix: str) -> MinilibxFault:
        """Build a fault that names the line of the file on which palette entry `index` stands."""
        return MinilibxFault(
            f"{outcome}: at its line {line_of(self.data, self.offsets[1 + index])}, {reason}", fix
        )


def minilibx_fault(data: bytes) -> MinilibxFault | None:
    """Return why MiniLibX would refuse or misread an XPM that we can read, or None if it would not."""
    xpm = XpmStrings(data)
    fault = text_fault(xpm) or palette_fault(xpm) or page_fault(data)
    return fault and MinilibxFault(fault.cause, f"{fault.fix} {REWRITE}")


def count_comparisons(data: bytes) -> int:
    """Estimate how many codes MiniLibX compares to load an XPM: half the palette for each long code."""
    width, height, colours, code_length = read_sizes(XpmReader(data, look_up_name), data)
    return 0 if code_length <= MAX_INDEXED_LENGTH else width * height * colours // 2


def page_fault(data: bytes) -> MinilibxFault | None:
    """Check whether MiniLibX would read past the end of the file."""
    if len(data) % PAGE_SIZE or b"\0" in data:
        return None
    reason = f"which reads past the end of a file whose length is a multiple of {PAGE_SIZE:,} bytes"
    return MinilibxFault(f"may crash MiniLibX, {reason}", "Add an empty line at its end.")


def text_fault(xpm: XpmStrings) -> MinilibxFault | None:
    """Check whether MiniLibX would find the same strings and sizes as we do."""
    if 0 <= (zero := xpm.data.find(b"\0")) < xpm.offsets[-1] + len(xpm.texts[-1]):
        return MinilibxFault(
            f"{REFUSED}: it stops at the zero byte in line {line_of(xpm.data, zero)}", "Delete that byte."
        )
    if b"//" in xpm.data and list(xpm.texts) != minilibx_strings(xpm.data)[: len(xpm.texts)]:
        reason = "it is confused by a // comment that holds a quote or /*, or ends with no line feed"
        return MinilibxFault(f"{MISREAD}: {reason}", "Delete the // comments.")
    if not PLAIN_SIZES.match(xpm.sizes):
        return MinilibxFault(
            f"{REFUSED}: a control character separates its sizes", "Separate them with spaces."
        )
    return None


def palette_fault(xpm: XpmStrings) -> MinilibxFault | None:
    """Check whether MiniLibX would accept every palette line, and give the pixels the same colours."""
    length = xpm.code_length
    for index, line in enumerate(xpm.palette if length <= MAX_INDEXED_LENGTH else ()):
        if not line[:1].isascii():  # MiniLibX would use a negative index, because `char` is signed.
            return xpm.colour_fault(index, "may crash MiniLibX", "a code is not ASCII", "Use ASCII codes.")
    if length <= COMPARED_LENGTH and all(PLAIN_COLOUR.fullmatch(line, length) for line in xpm.palette):
        return None
    values = [words_after_c(line[length:]) for line in xpm.palette]
    if [] in values:
        reason = "a colour has no `c` value, the only kind that it reads"
        return xpm.colour_fault(values.index([]), REFUSED, reason, "Write it as `c #RRGGBB`.")
    return pixel_fault(xpm, values)


def pixel_fault(xpm: XpmStrings, values: list[list[bytes]]) -> MinilibxFault | None:
    """Compare our pixels with MiniLibX's, because a misread colour that no pixel uses does no harm.

    `values` holds the words after `c` on each palette line.
    """
    pixels = decode_xpm(xpm.data)
    ours = np.where(pixels[..., 3], rgb_of(pixels), np.uint32(TRANSPARENT))
    used, read_as = palette_indexes(xpm), effective_indexes(xpm)
    theirs = np.array([minilibx_colour(values[index]) for index in read_as], np.uint32)[used]
    at = np.argmax(ours != theirs)
    if ours.flat[at] == theirs.flat[at]:
        return None
    index = int(used.flat[at])
    if read_as[index] != index:
        reason = (
            f"a code ends as an earlier one does, and it compares only the last {COMPARED_LENGTH} characters"
        )
        return xpm.colour_fault(index, MISREAD, reason, "Use shorter codes.")
    written = quoted(xpm.palette[index][xpm.code_length :].strip().decode(errors="replace"))
    reason = f"it takes {written} for {format_colour(theirs.flat[at])}, since {why_misread(values[index])}"
    return xpm.colour_fault(index, MISREAD, reason, f"Write `c {format_colour(ours.flat[at])}`.")


def minilibx_strings(data: bytes) -> list[bytes]:
    """Return the strings that MiniLibX finds in a file.

    It blanks all /* */ comments in a first pass and all // comments in a second. So in the first pass, a
    quote or a /* inside a // comment counts as real.
    """
    text = bytearray(data.partition(b"\0")[0])
    for opening, closing in (b"/*", b"*/"), (b"//", b"\n"):
        token, last_closing, at = re.compile(rb'"[^"]*"?|' + re.escape(opening)), text.rfind(closing), 0
        while match := token.search(text, at):
            start, at = match.span()
            if text.startswith(opening, start):
                end = text.find(closing, at) if at <= last_closing else at - 1
                at = min(end + len(closing), len(text))
                text[start:at] = b" " * (at - start)
    return STRING.findall(bytes(text))


def words_after_c(text: bytes) -> list[bytes]:
    """Return the words that follow the key `c` on a palette line, or none if it has no such key."""
    words: list[bytes] = WORD.findall(text)
    return words[words.index(b"c") + 1 :] if b"c" in words else []


@functools.cache
def minilibx_names() -> dict[bytes, int]:
    """Return MiniLibX's colour names. They are X11's, cut to two words, and the first duplicate wins."""
    names = {b"none": TRANSPARENT}
    for words, rgb in x11_colours():
        names.setdefault(b"".join(words), rgb)
        names.setdefault(b" ".join(words[:2]), rgb)
    return names


def minilibx_colour(words: list[bytes]) -> int:
    """Return the pixel, as 0xTTRRGGBB, that MiniLibX makes of the words after `c`."""
    if not words[0].startswith(b"#"):
        return minilibx_names().get(b" ".join(words[:2]).lower(), 0)
    number = HEX_NUMBER.match(words[0])
    # MiniLibX calls strtol, which saturates at 64 bits, and keeps the result in an int, where -1 means None.
    as_long = min(max(int(number[1], 16), -(1 << 63)), (1 << 63) - 1) if number else 0
    as_int = as_long & 0xFFFFFFFF
    return TRANSPARENT if as_int == 0xFFFFFFFF else as_int


def why_misread(words: list[bytes]) -> str:
    if words[0].startswith(b"#"):
        return "it reads the digits as one number, 0xTTRRGGBB, in which TT is transparency"
    if len(words) > 1:
        return "it takes the two words after `c` for the colour's name"
    return "it knows no other form than #RRGGBB, None and X11's names"


def palette_indexes(xpm: XpmStrings) -> NDArray[np.uint32]:
    """Return each pixel's index in the palette, by decoding a copy in which entry i has the colour i."""
    numbered = [b"%b c #%06X" % (line[: xpm.code_length], i) for i, line in enumerate(xpm.palette)]
    return rgb_of(decode_xpm(b'"%b"' % b'""'.join([xpm.sizes, *numbered, *xpm.rows])))


def effective_indexes(xpm: XpmStrings) -> list[int]:
    """For each palette entry, return the index of the entry that MiniLibX finds when it looks up its code."""
    if xpm.code_length <= COMPARED_LENGTH:
        return list(range(len(xpm.palette)))
    first: dict[bytes, int] = {}
    endings = (line[xpm.code_length - COMPARED_LENGTH : xpm.code_length] for line in xpm.palette)
    return [first.setdefault(ending, index) for index, ending in enumerate(endings)]


def format_colour(colour: np.uint32) -> str:
    return "None" if colour == TRANSPARENT else f"#{colour:06X}"
