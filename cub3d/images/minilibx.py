"""Where MiniLibX's XPM reader parts from ours. It follows `mlx_xpm.c` of minilibx-linux, as run on x86-64."""

import functools
import itertools
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.images._xpm import Reader
from cub3d.images.colour_names import look_up_name, x11_colours
from cub3d.images.xpm import decode_xpm, line_of, placed_faults, read_sizes
from cub3d.text import quoted

REWRITE = "`cub3d convert` writes the image again in a form that MiniLibX reads."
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


def minilibx_fault(data: bytes) -> Fault | None:
    """Why MiniLibX would refuse an XPM that we read, or give other pixels than ours. None if it agrees."""
    with placed_faults("XPM", data):
        _, height, colours, length = read_sizes(Reader(data, look_up_name), data)
        reader = Reader(data, look_up_name)
        found = list(itertools.islice(iter(reader.read_string, None), 1 + colours + height))
    strings = [text for text, _ in found]

    def fault(index: int, verb: str, reason: str, fix: str) -> Fault:
        place = f"at its line {line_of(data, found[index][1])}"
        return Fault(f"would {verb} MiniLibX: {place}, {reason}", f"{fix} {REWRITE}")

    if 0 <= (zero := data.find(b"\0")) < found[-1][1] + len(strings[-1]):
        cause = f"would not load in MiniLibX: it stops at the zero byte in line {line_of(data, zero)}"
        return Fault(cause, f"Delete that byte. {REWRITE}")
    if b"//" in data and strings != seen_strings(data)[: len(strings)]:
        cause = (
            "would be misread by MiniLibX, which trips on a // comment that holds a quote or /*, or has no LF"
        )
        return Fault(cause, f"Delete the // comments. {REWRITE}")
    if not PLAIN_SIZES.match(strings[0]):
        return fault(0, "not load in", "a control character parts the sizes", "Part them with spaces.")
    palette = strings[1 : 1 + colours]
    for index, line in enumerate(palette, 1):
        if length <= INDEXED_CODE and not line[:1].isascii():
            return fault(index, "corrupt the memory of", "a pixel's code is not ASCII", "Use ASCII codes.")
    if length <= COMPARED_CODE and all(PLAIN_COLOUR.fullmatch(line, length) for line in palette):
        return None
    values = [words_after_c(line[length:]) for line in palette]
    if [] in values:
        reason = "a colour has no `c` value, the only kind that it reads"
        return fault(1 + values.index([]), "not load in", reason, "Write it as `c #RRGGBB`.")

    pixels = decode_xpm(data).view(">u4")[..., 0]
    ours = np.where(pixels & 255, pixels >> 8, np.uint32(NONE))
    used = lines_used(strings, colours, length)
    read_as = first_alike(palette, length)
    theirs = np.array([colour_of(values[index]) for index in read_as], np.uint32)[used]
    at = np.argmax(ours != theirs)
    if ours.flat[at] == theirs.flat[at]:
        return None
    index, right, wrong = int(used.flat[at]), show(ours.flat[at]), show(theirs.flat[at])
    if read_as[index] != index:
        reason = (
            f"a code ends as an earlier one does, and it compares only the last {COMPARED_CODE} characters"
        )
        return fault(1 + index, "be misread by", reason, "Use shorter codes.")
    written = quoted(palette[index][length:].strip().decode(errors="replace"))
    reason = f"it takes {written} for {wrong}, since {why_misread(values[index])}"
    return fault(1 + index, "be misread by", reason, f"Write `c {right}`.")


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
    return "it knows only X11's older names"


def lines_used(strings: list[bytes], colours: int, length: int) -> NDArray[np.uint32]:
    """For each pixel, which colour line it names: the image again, with each colour its own number."""
    numbered = [b"%b c #%06X" % (line[:length], i) for i, line in enumerate(strings[1 : 1 + colours])]
    data = b'"%b"' % b'""'.join([strings[0], *numbered, *strings[1 + colours :]])
    return decode_xpm(data).view(">u4")[..., 0] >> 8


def first_alike(palette: list[bytes], length: int) -> list[int]:
    """For each colour line, the one whose colour MiniLibX draws for its code."""
    if length <= COMPARED_CODE:
        return list(range(len(palette)))
    first: dict[bytes, int] = {}
    return [first.setdefault(line[length - COMPARED_CODE : length], i) for i, line in enumerate(palette)]


def show(colour: int) -> str:
    return "None" if colour == NONE else f"#{colour:06X}"
