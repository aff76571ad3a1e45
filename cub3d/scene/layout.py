"""Sort a scene's lines into header entries, rows of the grid, and strays.

Letters and punctuation are walls, so a title is also a valid row. A line opens the grid when it is made of
mandatory glyphs or, failing that, when it reads as no comment or entry and stands where a grid could.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cub3d._parse import measure_rows, scan_line
from cub3d.scene.source import Source

REQUIRED = ("NO", "SO", "WE", "EA", "F", "C")
EXTENSIONS = ("TILE", "SKY", "FOG", "NEXT")
IDENTIFIERS = REQUIRED + EXTENSIONS
MAX_PIECES = 1000  # entries, strays and runs of rows together
MIN_ROWS = 3  # of a closed grid
SAMPLE = 4096  # bytes of a line that decide what it is

COMMENT = re.compile(r"/[/*]|(?:#+|;+|--|%)[ \t]+[^\W\d]{2}")
WORD = re.compile(r"(?i)[b-df-hj-np-tv-z][aeiou][a-z]|[aeiou][b-df-hj-np-tv-z]{2}")
PLAIN_WALL = re.compile(r"[1 \t]+")
MISTYPED_ENTRY = re.compile(
    r"""(?ix)
      [a-z][a-z0-9]{0,8} (?: \W.* )? \.(?:xpm|png|jpe?g|bmp|cub) $    # a word and a file
    | [a-z][a-z0-9]{0,8} [:=]? \s+ \.{1,2}/\w                         # a word and a path
    | [a-z]{1,7} [\s:=]* \d+ \s*,\s* \d+ \s*,\s* \d+ (?:\s+[\d.]+)? $ # a word and a colour
    | (?-i:R) \s+ \d+ \s+ \d+ $                                       # the old resolution
    | tile \s+ \S \s+ [a-z]{4}
    """
)
# The identifier is followed by a value that no row would hold, since TILE can make F or C a glyph.
ENTRY_LINE = re.compile(rb"\n[ \t]*(?:%b)[ \t]+[^\n]*?[,./a-z]" % "|".join(IDENTIFIERS).encode())


class Line(NamedTuple):
    """Byte offsets of a line that is not blank."""

    start: int
    word: int
    word_end: int
    value: int
    end: int


class Rows(NamedTuple):
    """A run of grid rows."""

    start: int
    height: int
    width: int


@dataclass
class Layout:
    entries: list[Line] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)
    runs: list[Rows] = field(default_factory=list)


def sample_of(text: bytes, line: Line) -> str:
    return text[line.word : min(line.end, line.word + SAMPLE)].decode(errors="ignore")


def identifier_of(text: bytes, line: Line) -> str | None:
    word = text[line.word : min(line.word_end, line.word + 8)].decode(errors="replace")
    return word if word in IDENTIFIERS else None


def is_prose(sample: str) -> bool:
    return bool(COMMENT.match(sample) or MISTYPED_ENTRY.match(sample))


def is_mostly_mandatory(sample: str) -> bool:
    glyphs = "".join(sample.split())
    return 2 * sum(map(glyphs.count, "01")) > len(glyphs)


def is_caption(sample: str, neighbour: str) -> bool:
    """Words beside a row of plain wall, where as walls they would close nothing and never be seen."""
    return bool(WORD.search(sample) and not is_mostly_mandatory(sample) and PLAIN_WALL.fullmatch(neighbour))


def line_at(text: bytes, start: int) -> str:
    """A sample of the next line that is not blank."""
    found = scan_line(text, start)
    return sample_of(text, Line(*found)) if found else ""


def scan_layout(source: Source) -> Layout | None:
    """None where there are too many pieces for the file to be a scene."""
    text, layout, at, next_entry = source.text, Layout(), 0, -1
    for _ in range(MAX_PIECES):
        found = scan_line(text, at)
        if found is None:
            return layout
        line = Line(*found)
        at = line.end
        if identifier_of(text, line):
            layout.entries.append(line)
            continue
        if next_entry <= line.start:
            entry = ENTRY_LINE.search(text, line.start)
            next_entry = entry.start() + 1 if entry else len(text)
        end = end_of_rows(text, line, next_entry, layout)
        if end is None:
            layout.strays.append(line)
        else:
            at = end
    cause = f"The file has over {MAX_PIECES:,} lines outside the grid"
    source.report("too-large", line.word, cause, "A scene is a short header and then one grid.")
    return None


def end_of_rows(text: bytes, line: Line, next_entry: int, layout: Layout) -> int | None:
    """If `line` starts a run of rows, add the run to the layout and return where it ends."""
    sample = sample_of(text, line)
    if is_prose(sample) or is_caption(sample, line_at(text, line.end)):
        return None
    plain = is_mostly_mandatory(sample)
    if not plain and not layout.runs and next_entry < len(text):
        return None
    end, height, width = measure_rows(text, line.start, next_entry)
    if not plain and height < MIN_ROWS and (layout.runs or scan_line(text, end)):
        return None
    last_start = text.rfind(b"\n", 0, end - 1) + 1
    if height > 1:
        last, before = line_at(text, last_start), line_at(text, text.rfind(b"\n", 0, last_start - 1) + 1)
        if is_prose(last) or is_caption(last, before):
            end, height, width = measure_rows(text, line.start, last_start)
    layout.runs.append(Rows(line.start, height, width))
    return end
