"""Part their text into header entries and one grid, without knowing their keys."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from cub3d._parse import measure_rows, scan_line
from cub3d.guess.draft import Place
from cub3d.images.reading import SUFFIXES
from cub3d.scene.grid import MAX_CELLS
from cub3d.scene.sections import IDENTIFIERS, SAMPLE, RowBlock
from cub3d.scene.text_detection import is_mostly_mandatory, is_text

MAX_ENTRIES = 5000
KEY_REACH = 400  # characters within which a line shows that it is an entry
IMAGE_ENDING = "|".join(map(re.escape, SUFFIXES))
NO_ROW = re.compile(
    rf"""(?x)
      (?://|\#)(?:\s|$) (?!.*1)                                 # a comment
    | .* (?i:{IMAGE_ENDING}|\.wav|\.mp3|\.ogg|\.cub) \b         # a file
    | .* [a-z_]{{3}}/[A-Za-z_]{{2}}                             # a path
    | .* [a-z]{{3}}\ [a-z]{{3}}                                 # words
    | [A-Za-z_]+ [\s:=]+ (?:\d+\s*[,x]\s*\w | \#\w | \d\d+(?:\s+\d+){{0,3}}$ | -?\d(?:\.\d+)?$)  # numbers
    """
)
KEY = re.compile(r"([A-Za-z]+)(?:\s*[:=](?!\s*$)(?<!^.[:=])|(?=\./|\d+\s*,))\s*(.*)|(\S+)\s*(.*)")
REMARK = re.compile(r"\s(?://|#\s).*")


@dataclass(eq=False)
class Entry:
    """A line that is not part of the grid."""

    place: Place
    text: str
    key: str
    value: str
    is_used: bool = False


class Block(NamedTuple):
    """Rows with no empty line among them."""

    rows: RowBlock
    place: Place


class Parts(NamedTuple):
    entries: list[Entry]
    grid: list[Block]
    other_grids: list[list[Block]]


def is_row(line: bytes) -> bool:
    """Whether it can be the first or last row of a grid: plain wall, or a few glyphs many times over."""
    sample = " ".join(line[:SAMPLE].decode(errors="ignore").split())
    if NO_ROW.match(sample[:KEY_REACH]) or is_text(sample[:KEY_REACH]):
        return False
    if sample.partition(" ")[0] in IDENTIFIERS and len(sample.split()) == 2:
        return False
    glyphs = "".join(sample.split())
    return is_mostly_mandatory(sample) or 3 * len(set(glyphs)) <= len(glyphs)


def read_entry(place: Place) -> Entry:
    text = place.line.decode().strip()
    parts = KEY.match(REMARK.sub("", text[:SAMPLE].replace("\t", " ")) or text)
    key, value = (part for part in parts.groups() if part is not None) if parts else ("", "")
    return Entry(place, text, key, value.strip())


def rows_from(text: bytes, start: int) -> RowBlock:
    """Down to an empty line, less any lines at the end that are no rows."""
    end, height, width = measure_rows(text, start, len(text))
    stop = end
    for _ in range(min(height - 1, MAX_ENTRIES)):
        last = text.rfind(b"\n", 0, stop - 1) + 1
        if is_row(text[last : min(stop, last + SAMPLE)]):
            break
        stop = last
    return RowBlock(start, *(measure_rows(text, start, stop) if stop < end else (end, height, width)))


def part(text: bytes) -> Parts | None:
    """None where there is no grid, or too much. Only entries part grids, and the largest is the map."""
    entries: list[Entry] = []
    grids: list[list[Block]] = [[]]
    at, number = 0, 1
    for _ in range(MAX_ENTRIES):
        found = scan_line(text, at)
        if found is None:
            grid, *others = sorted(filter(None, grids), key=size_of, reverse=True) or [[]]
            return Parts(entries, grid, others) if grid and size_of(grid) <= MAX_CELLS else None
        start, word, _, end = found
        number += text.count(b"\n", at, start)
        place = Place(number, text[start:end], word - start)
        if is_row(text[word:end]):
            rows = rows_from(text, start)
            grids[-1].append(Block(rows, place))
            at, number = rows.end, number + rows.height
        else:
            entries.append(read_entry(place))
            grids.append([])
            at = end
    return None


def size_of(grid: list[Block]) -> int:
    """In cells."""
    return max(block.rows.width for block in grid) * sum(block.rows.height for block in grid)
