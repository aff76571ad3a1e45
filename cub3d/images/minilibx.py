"""Where MiniLibX's XPM reader parts from ours, going by `mlx_xpm.c` of minilibx-linux on x86-64."""

import functools
import itertools
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.images._xpm import Reader, XpmError
from cub3d.images.colour_names import look_up_name, x11_colours
from cub3d.images.pixels import rgb_of
from cub3d.images.xpm import decode_xpm, line_of, placed, read_sizes
from cub3d.text import quoted

REFUSED, MISREAD = "would not load in MiniLibX", "would be misread by MiniLibX"
REWRITE = "Or let `cub3d convert` write the image again."
PAGE = 4096  # it maps the file, and reads on until a zero byte
NONE = 0xFF000000  # the top byte of its pixels is transparency
INDEXED_CODE, COMPARED_CODE = 2, 4  # codes up to 2 long index a table; of longer ones it compares the last 4
STRING = re.compile(rb'"([^"]*)"')
WORD = re.compile(rb"[^ \t]+")
PLAIN_SIZES = re.compile(rb"(?:[ \t]*\s*\d+[^ \t]*(?:[ \t]|$)){4}")
PLAIN_COLOUR = re.compile(rb"[ \t]+c[ \t]+#[0-9a-fA-F]{6}")
HEX_NUMBER = re.compile(rb"#\s*([+-]?(?:0[xX])?[0-9a-fA-F]+)")


class Fault(NamedTuple):
    cause: str  # ends a sentence whose subject is the file
    fix: str


class Strings:
    """The strings of a valid XPM, as we read them."""

    def __init__(self, data: bytes) -> None:
        try:
            _, height, colours, self.code_length = read_sizes(Reader(data, look_up_name), data)
            strings = iter(Reader(data, look_up_name).read_string, None)
            self.texts, self.offsets = zip(*itertools.islice(strings, 1 + colours + height), strict=True)
        except XpmError as error:
            raise placed(error, "XPM", data) from None
        self.data = data
        self.sizes, self.palette, self.rows = (
            self.texts[0],
            self.texts[1 : 1 + colours],
            self.texts[1 + colours :],
        )

    def colour_fault(self, index: int, outcome: str, reason: str, fix: str) -> Fault:
        return Fault(f"{outcome}: at its line {line_of(self.data, self.offsets[1 + index])}, {reason}", fix)


def minilibx_fault(data: bytes) -> Fault | None:
    """Why MiniLibX would refuse an XPM that we read, or give other pixels than ours. None if it agrees."""
    xpm = Strings(data)
    fault = text_fault(xpm) or palette_fault(xpm) or page_fault(data)
    return fault and Fault(fault.cause, f"{fault.fix} {REWRITE}")


def comparisons(data: bytes) -> int:
    """Roughly how many codes it compares to load an XPM, as it searches the palette for each long one."""
    width, height, colours, code_length = read_sizes(Reader(data, look_up_name), data)
    return 0 if code_length <= INDEXED_CODE else width * height * colours // 2


def page_fault(data: bytes) -> Fault | None:
    if len(data) % PAGE or b"\0" in data:
        return None
    reason = f"which reads past the end of a file whose length is a multiple of {PAGE:,} bytes"
    return Fault(f"may crash MiniLibX, {reason}", "Add an empty line at its end.")


def text_fault(xpm: Strings) -> Fault | None:
    if 0 <= (zero := xpm.data.find(b"\0")) < xpm.offsets[-1] + len(xpm.texts[-1]):
        return Fault(
            f"{REFUSED}: it stops at the zero byte in line {line_of(xpm.data, zero)}", "Delete that byte."
        )
    if b"//" in xpm.data and list(xpm.texts) != seen_strings(xpm.data)[: len(xpm.texts)]:
        reason = "it trips on a // comment that holds a quote or /*, or ends with no line feed"
        return Fault(f"{MISREAD}: {reason}", "Delete the // comments.")
    if not PLAIN_SIZES.match(xpm.sizes):
        return Fault(f"{REFUSED}: a control character parts its sizes", "Part them with spaces.")
    return None


def palette_fault(xpm: Strings) -> Fault | None:
    length = xpm.code_length
    for index, line in enumerate(xpm.palette if length <= INDEXED_CODE else ()):
        if not line[:1].isascii():  # a negative index, as `char` is signed
            return xpm.colour_fault(index, "may crash MiniLibX", "a code is not ASCII", "Use ASCII codes.")
    if length <= COMPARED_CODE and all(PLAIN_COLOUR.fullmatch(line, length) for line in xpm.palette):
        return None
    values = [words_after_c(line[length:]) for line in xpm.palette]
    if [] in values:
        reason = "a colour has no `c` value, the only kind that it reads"
        return xpm.colour_fault(values.index([]), REFUSED, reason, "Write it as `c #RRGGBB`.")
    return pixel_fault(xpm, values)


def pixel_fault(xpm: Strings, values: list[list[bytes]]) -> Fault | None:
    """Draw it both ways, since a misread colour that no pixel has does no harm."""
    pixels = decode_xpm(xpm.data)
    ours = np.where(pixels[..., 3], rgb_of(pixels), np.uint32(NONE))
    used, read_as = lines_used(xpm), first_alike(xpm)
    theirs = np.array([colour_of(values[index]) for index in read_as], np.uint32)[used]
    at = np.argmax(ours != theirs)
    if ours.flat[at] == theirs.flat[at]:
        return None
    index = int(used.flat[at])
    if read_as[index] != index:
        reason = (
            f"a code ends as an earlier one does, and it compares only the last {COMPARED_CODE} characters"
        )
        return xpm.colour_fault(index, MISREAD, reason, "Use shorter codes.")
    written = quoted(xpm.palette[index][xpm.code_length :].strip().decode(errors="replace"))
    reason = f"it takes {written} for {show(theirs.flat[at])}, since {why_misread(values[index])}"
    return xpm.colour_fault(index, MISREAD, reason, f"Write `c {show(ours.flat[at])}`.")


def seen_strings(data: bytes) -> list[bytes]:
    """It blanks every /* */ comment first, minding the quotes in // comments, and only then those."""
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
    words: list[bytes] = WORD.findall(text)
    return words[words.index(b"c") + 1 :] if b"c" in words else []


@functools.cache
def known_names() -> dict[bytes, int]:
    """X11's, but with a name of three words cut to two. Of two that are then alike, the first counts."""
    names = {b"none": NONE}
    for words, rgb in x11_colours():
        names.setdefault(b"".join(words), rgb)
        names.setdefault(b" ".join(words[:2]), rgb)
    return names


def colour_of(words: list[bytes]) -> int:
    if not words[0].startswith(b"#"):
        return known_names().get(b" ".join(words[:2]).lower(), 0)
    number = HEX_NUMBER.match(words[0])
    as_long = min(max(int(number[1], 16), -(1 << 63)), (1 << 63) - 1) if number else 0
    as_int = as_long & 0xFFFFFFFF
    return NONE if as_int == 0xFFFFFFFF else as_int


def why_misread(words: list[bytes]) -> str:
    if words[0].startswith(b"#"):
        return "it reads the digits as one number, 0xTTRRGGBB, in which TT is transparency"
    if len(words) > 1:
        return "it takes the two words after `c` for the colour's name"
    return "it knows no other form than #RRGGBB, None and X11's names"


def lines_used(xpm: Strings) -> NDArray[np.uint32]:
    """For each pixel, which colour line it names: the image again, with each colour its own number."""
    numbered = [b"%b c #%06X" % (line[: xpm.code_length], i) for i, line in enumerate(xpm.palette)]
    return rgb_of(decode_xpm(b'"%b"' % b'""'.join([xpm.sizes, *numbered, *xpm.rows])))


def first_alike(xpm: Strings) -> list[int]:
    """For each colour line, the one whose colour MiniLibX draws for its code."""
    if xpm.code_length <= COMPARED_CODE:
        return list(range(len(xpm.palette)))
    first: dict[bytes, int] = {}
    endings = (line[xpm.code_length - COMPARED_CODE : xpm.code_length] for line in xpm.palette)
    return [first.setdefault(ending, index) for index, ending in enumerate(endings)]


def show(colour: np.uint32) -> str:
    return "None" if colour == NONE else f"#{colour:06X}"
