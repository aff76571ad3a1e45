"""Split a foreign scene into header lines and a grid, without knowing its keys."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from cub3d.guess.translation import SourcePosition
from cub3d.scene._scan import measure_rows, scan_line
from cub3d.scene.grid import MAX_CELLS
from cub3d.scene.sections import IDENTIFIERS, SAMPLE, RowBlock
from cub3d.scene.text_detection import TRAILING_COMMENT, looks_like_row

MAX_ENTRIES = 5000
KEY_AND_VALUE = re.compile(
    r"""(?x)
      ([A-Za-z]+) (?: \s*[:=](?!\s*$)(?<!^.[:=]) | (?=\./|\d+\s*,) ) \s* (.*)  # KEY=a, KEY./a or KEY1,2,3
    | (\S+) \s* (.*)                                                          # KEY a
    """
)


@dataclass(eq=False)
class Entry:
    """A line that is not part of the grid."""

    position: SourcePosition
    text: str
    key: str
    value: str
    is_used: bool = False  # whether the translation has taken something from it


class GridBlock(NamedTuple):
    """Rows with no empty line among them, and where the first one stands."""

    rows: RowBlock
    position: SourcePosition


class ForeignScene(NamedTuple):
    entries: list[Entry]
    grid: list[GridBlock]
    other_grids: list[list[GridBlock]]  # smaller than the map, and ignored


def is_row(line: bytes) -> bool:
    words = line[:SAMPLE].decode(errors="ignore").split()
    is_our_entry = len(words) == 2 and words[0] in IDENTIFIERS
    return not is_our_entry and looks_like_row(" ".join(words))


def read_entry(position: SourcePosition) -> Entry:
    text = position.line.decode().strip()
    start = text[:SAMPLE].replace("\t", " ")
    comment = TRAILING_COMMENT.search(start, 1)
    parts = KEY_AND_VALUE.match(start[: comment.start()] if comment else start)
    key, value = (part for part in parts.groups() if part is not None) if parts else ("", "")
    return Entry(position, text, key, value.strip())


def rows_from(text: bytes, start: int) -> RowBlock:
    """Measure the rows from `start` down to an empty line, leaving out any text at their end."""
    end, height, width = measure_rows(text, start, len(text))
    stop = end
    for _ in range(min(height - 1, MAX_ENTRIES)):
        last = text.rfind(b"\n", 0, stop - 1) + 1
        if is_row(text[last : min(stop, last + SAMPLE)]):
            break
        stop = last
    return RowBlock(start, *(measure_rows(text, start, stop) if stop < end else (end, height, width)))


def split_scene(text: bytes) -> ForeignScene | None:
    """Return None if there is no grid, or if the grid or the header is past its limit.

    Empty lines do not end a grid, but a header line does. The largest grid is the map.
    """
    entries: list[Entry] = []
    grids: list[list[GridBlock]] = [[]]
    at, number = 0, 1
    for _ in range(MAX_ENTRIES):
        found = scan_line(text, at)
        if found is None:
            grid, *others = sorted(filter(None, grids), key=size_of, reverse=True) or [[]]
            return ForeignScene(entries, grid, others) if grid and size_of(grid) <= MAX_CELLS else None
        start, word, _, end = found
        number += text.count(b"\n", at, start)
        position = SourcePosition(number, text[start:end], word - start)
        if is_row(text[word:end]):
            rows = rows_from(text, start)
            grids[-1].append(GridBlock(rows, position))
            at, number = rows.end, number + rows.height
        else:
            entries.append(read_entry(position))
            grids.append([])
            at = end
    return None


def size_of(grid: list[GridBlock]) -> int:
    """Count the cells of the rectangle around the grid."""
    return max(block.rows.width for block in grid) * sum(block.rows.height for block in grid)
