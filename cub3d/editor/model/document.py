"""A scene's text as the editor holds it: the author's own lines, and an index of what each line is."""

import codecs
import functools
import re
from dataclasses import dataclass
from typing import NamedTuple

from cub3d._parse import TAB_STOP
from cub3d.editor.model.definition import Definition
from cub3d.editor.model.region import Point, Region, rectangle
from cub3d.scene.layer_sections import LAYER_NAMES
from cub3d.scene.sections import FileSections, find_sections
from cub3d.scene.source import Source

GRID = "grid"
PLANES = (GRID, *LAYER_NAMES)  # the grid and its layers
# The groups are what stands before the value, the value, and what stands after it.
ENTRY = re.compile(r"([ \t]*[^ \t\r]+[ \t]*)(.*?)([ \t\r]*)", re.DOTALL)
TILE_ENTRY = re.compile(r"([ \t]*TILE[ \t]+([^ \t])[ \t]+)(?P<definition>[^ \t\r].*?)[ \t\r]*", re.DOTALL)

# Versions share their definitions, so that each is parsed once.
shared_definition = functools.lru_cache(maxsize=1024)(Definition)


class EditError(Exception):
    """An edit cannot be made. The text is a sentence for the author."""


class LineIndex(NamedTuple):
    """Where the parts of a scene are. Each number is an index in `MapDocument.lines`."""

    entries: dict[str, int]  # the first header line with each identifier
    tiles: dict[str, int]  # the TILE line of each glyph
    rows: dict[str, list[int]]  # for the grid and for each layer that the file has
    headings: dict[str, int]  # the LAYER line of each layer


@dataclass(frozen=True, eq=False)
class MapDocument:
    """One version of the text. It never changes, and versions share the lines that they have in common.

    `origin` is the Point of the grid's top left cell. It changes when the grid grows to the left or upward,
    so that the Point of every other cell can stay the same.
    """

    lines: tuple[str, ...]  # the text cut at each LF, so a line of a CRLF file ends in its CR
    has_bom: bool = False
    origin: Point = (0, 0)
    # The glyphs and the layers that the editor has added. It removes only these again once they are unused.
    added: frozenset[str] = frozenset()

    @classmethod
    def from_bytes(cls, data: bytes) -> "MapDocument":
        """Any bytes are accepted, and `to_bytes` gives the same ones back."""
        text = data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
        return cls(tuple(text.split("\n")), data.startswith(codecs.BOM_UTF8))

    def to_bytes(self) -> bytes:
        return codecs.BOM_UTF8 * self.has_bom + "\n".join(self.lines).encode(errors="surrogateescape")

    @property
    def carriage_return(self) -> str:
        """What a new line needs before its LF, to end as the first line does."""
        return "\r" * self.lines[0].endswith("\r")

    @functools.cached_property
    def index(self) -> LineIndex:
        """Ask the loader's own scanner what each line is."""
        source = Source("", "\n".join(self.lines).encode(errors="replace"), strict=False)
        sections = find_sections(source) or FileSections(b"")
        index = LineIndex({}, {}, {GRID: []}, {})
        for block in sections.row_blocks:
            first = source.line_of(block.start) - 1
            index.rows[GRID] += range(first, first + block.height)
        for entry in sections.entries:
            number = source.line_of(entry.start) - 1
            index.entries.setdefault(entry.first_word, number)
            if tile := TILE_ENTRY.fullmatch(self.lines[number]):
                index.tiles.setdefault(tile[2], number)
        for layer in sections.layers:
            index.headings[layer.name] = heading = source.line_of(layer.start - 1) - 1
            index.rows[layer.name] = list(range(heading + 1, source.line_of(layer.end - 1)))
        return index

    @functools.cached_property
    def definitions(self) -> dict[str, Definition]:
        """What each TILE line says, by its glyph."""
        tiles = (TILE_ENTRY.fullmatch(self.lines[number]) for number in self.index.tiles.values())
        return {tile[2]: shared_definition(tile["definition"]) for tile in tiles if tile}

    @functools.cached_property
    def size(self) -> tuple[int, int]:
        """The width and the height of the grid."""
        rows = self.rows(GRID)
        return max(map(row_width, rows), default=0), len(rows)

    def whole(self) -> Region:
        """Return the rectangle of the grid, or one cell if there is no grid."""
        (left, top), (width, height) = self.origin, self.size
        return rectangle(self.origin, (left + max(0, width - 1), top + max(0, height - 1)))

    def rows(self, plane: str) -> list[str]:
        return [self.lines[number] for number in self.index.rows.get(plane, [])]

    def entry(self, key: str) -> str:
        """Return the value of a header line, or "" if there is no such line."""
        entry = ENTRY.fullmatch(self.lines[self.index.entries[key]]) if key in self.index.entries else None
        return entry[2] if entry else ""


def cells_of(row: str) -> str:
    """Return a row with one character for each cell."""
    return (row.expandtabs(TAB_STOP) if "\t" in row else row).rstrip("\r")  # The test is for speed.


def row_width(row: str) -> int:
    return len(cells_of(row).rstrip(" "))
