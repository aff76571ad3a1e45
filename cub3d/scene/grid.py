"""Build the grid from its rows, and check its glyphs and its player."""

import bisect
import itertools
import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import FIRST_WIDE, UNKNOWN, count_glyphs, offset_of_cell, read_rows, skip_lines
from cub3d.scene._cells import BLANK
from cub3d.scene.header import Header
from cub3d.scene.model import Pose
from cub3d.scene.sections import RowBlock
from cub3d.scene.source import MAX_PER_CODE, Source
from cub3d.scene.text_detection import ROW_COMMENTS
from cub3d.scene.tiles import BONUS, MANDATORY, SPAWNS, Kind, TileSpec
from cub3d.scene.unknown_lines import COMMENT_IN_GRID, comment_fix
from cub3d.text import plural, quoted

MAX_CELLS = 32_000_000
BAND = 4096  # rows, of which only the first has its place in the text noted
EMPTY_LINE = re.compile(rb"\n[ \t\r]*\n")
LOOKALIKES = {"O": "0", "I": "1"}


class Grid:
    """The cells inside a border of void. A cell is named by its index in the flattened array."""

    def __init__(self, source: Source, runs: list[RowBlock], header: Header, width: int, height: int) -> None:
        self.source = source
        self.shape = height, width
        self._bytes = bytearray([BLANK]) * ((height + 2) * (width + 2))
        self.cells = np.frombuffer(self._bytes, np.uint8).reshape(height + 2, width + 2)
        self._row_starts = dict[int, int]()  # by y
        wide = {glyph: code for code, glyph in enumerate(header.wide_glyphs, FIRST_WIDE)}
        sequences = {int.from_bytes(glyph.encode(), "big"): code for glyph, code in wide.items()}
        top, text = 0, without_remarks(source, runs)
        for run in runs:
            start, rows = run.start, self.cells[top + 1 : top + 1 + run.height]
            for y in range(0, run.height, BAND):
                self._row_starts[top + y] = start
                start = read_rows(text, start, rows[y : y + BAND], sequences)
            top += run.height
        self.counts = count_glyphs(self.cells.reshape(-1))
        # Both tables hold only the codes in use that mean something.
        names = {code: chr(code) for code in self.counts} | {code: glyph for glyph, code in wide.items()}
        self.specs = {code: known for code in self.counts if (known := meaning_of(names[code], header))}
        self.glyphs = {code: names[code] for code in self.specs}
        self.spawns = sorted(cell for glyph in SPAWNS for cell in self.find(ord(glyph)))

    def find(self, code: int) -> Iterator[int]:
        """The first cells that hold `code`: enough to show that some go unreported."""
        cell = -1
        for _ in range(min(self.counts.get(code, 0), MAX_PER_CODE + 2)):
            cell = self._bytes.find(code, cell + 1)
            yield cell

    def codes(self, kinds: Collection[Kind]) -> bytes:
        return bytes(code for code, meaning in self.specs.items() if meaning.kind in kinds)

    def kind_at(self, cell: int) -> Kind:
        return self.specs[self._bytes[cell]].kind

    def xy_of(self, cell: int) -> tuple[int, int]:
        """The cell's x and y on the map."""
        row, column = divmod(cell, int(self.cells.shape[1]))
        return column - 1, row - 1

    def row_start(self, y: int) -> int:
        noted = list(self._row_starts)
        above = noted[bisect.bisect(noted, y) - 1]
        return skip_lines(self.source.text, self._row_starts[above], y - above)

    def offset_of(self, cell: int) -> int:
        x, y = self.xy_of(cell)
        return offset_of_cell(self.source.text, self.row_start(y), x)

    def pose_at(self, spawn: int) -> Pose:
        x, y = self.xy_of(spawn)
        return Pose(x + 0.5, y + 0.5, SPAWNS.index(chr(self._bytes[spawn])) * math.pi / 2)


def text_of_cells(cells: NDArray[np.integer], wide: Mapping[int, str]) -> bytes:
    """A line for each row. `wide` has the glyphs of the codes outside ASCII."""
    lines = np.empty((len(cells), cells.shape[1] + 1), np.uint8)
    lines[:, :-1], lines[:, -1] = cells, ord("\n")
    return lines.tobytes().decode("latin-1").translate(wide).encode() if wide else lines.tobytes()


def without_remarks(source: Source, runs: list[RowBlock]) -> bytes | bytearray:
    """Report each comment at the end of a row and blank it out, so that it causes no further fault."""
    text: bytearray | None = None
    for pattern, run in itertools.product(ROW_COMMENTS, runs):
        for remark in pattern.finditer(source.text, run.start, run.end):
            fix = comment_fix(source, "Move it above the grid")
            source.report("key-unknown", remark.start(), COMMENT_IN_GRID, fix)
            text = text or bytearray(source.text)
            text[remark.start() : remark.end()] = b" " * len(remark[0])
    return text or source.text


def meaning_of(character: str, header: Header) -> TileSpec | None:
    """What it stands for before the image of its TILE line counts."""
    usual = MANDATORY.get(character) or BONUS.get(character)
    if character not in header.tiles:
        return usual
    kind = header.tiles[character].kind
    if usual and (usual.kind is kind or (usual.kind, kind) == (Kind.WALL, Kind.SECRET)):
        return TileSpec(kind, usual.image)
    return TileSpec(kind, kind.image)


def read_grid(source: Source, runs: list[RowBlock], header: Header) -> Grid | None:
    if not runs:
        fix = "Below the header, draw the map: 1 for wall, 0 for floor, and one of N S E W for the player."
        source.report("grid-missing", len(source.text.rstrip()), "There is no map grid", fix)
        return None
    width, height = max(run.width for run in runs), sum(run.height for run in runs)
    if not check_size(source, runs[0].start, width, height):
        return None
    for above, below in itertools.pairwise(runs):
        if gap := EMPTY_LINE.search(source.text, above.end - 1, below.start):
            fix = "Delete it. A scene has one grid, whose rows follow each other."
            source.report("grid-gap", gap.start() + 1, "There is an empty line inside the grid", fix)
    grid = Grid(source, runs, header, width, height)
    check_tabs(source, runs)
    check_bonus_glyphs(grid, header)
    check_glyphs(grid, header)
    check_player(grid)
    return grid


def check_size(source: Source, offset: int | None, width: int, height: int) -> bool:
    if width * height > MAX_CELLS:
        cause = f"The grid is {width:,} x {height:,}, over the limit of {MAX_CELLS:,} cells"
        source.report("too-large", offset, cause, "Make the map smaller.")
    return width * height <= MAX_CELLS


def check_tabs(source: Source, runs: list[RowBlock]) -> None:
    if source.strict and (tab := source.text.find(b"\t", runs[0].start, runs[-1].end)) >= 0:
        cause = "The grid holds a tab, which a C program refuses or takes as one cell"
        fix = "Replace each tab with spaces; here it runs to the next stop of 4."
        source.refuse_if_strict("glyph-invalid", tab, cause, fix)


def check_bonus_glyphs(grid: Grid, header: Header) -> None:
    for code, character in grid.glyphs.items():
        if character in BONUS and character not in header.tiles:
            cause = f"{quoted(character)} is a bonus tile, used in {plural(grid.counts[code], 'cell')}"
            offset = grid.offset_of(next(grid.find(code)))
            fix = "A mandatory map holds only 0, 1, N, S, E, W and blanks."
            grid.source.beyond_mandatory("bonus tiles", "glyph-invalid", offset, cause, fix)


def check_glyphs(grid: Grid, header: Header) -> None:
    codes = grid.counts.keys() - grid.specs.keys()
    places = ((cell, grid.offset_of(cell)) for cell in sorted(c for code in codes for c in grid.find(code)))
    faults = ((cell, at) for cell, at in places if grid.source.character_at(at) not in header.excused)
    for cell, offset in itertools.islice(faults, MAX_PER_CODE + 1):
        character = grid.source.character_at(offset)
        name = unicodedata.name(character, "") if grid.cells.flat[cell] == UNKNOWN else ""
        cause = f"{quoted(character)}{f' ({name.lower()})' if name else ''} is not a map character"
        fix = "Use 0 for floor, 1 for wall, and N, S, E or W for the player."
        if character in LOOKALIKES:
            fix = f"Did you mean the digit {LOOKALIKES[character]}?"
        elif character.isprintable() and not grid.source.strict:
            fix += f" Or declare it, as in 'TILE {character} wall'."
        grid.source.report("glyph-invalid", offset, cause, fix)


def check_player(grid: Grid) -> None:
    source = grid.source
    stray_p = ord("P") in grid.counts and ord("P") not in grid.specs  # meant as the player, and reported
    if not grid.spawns and not stray_p:
        fix = "Put one N, S, E or W on the floor, in upper case; the letter says which way the player faces."
        source.report("player-count", grid.row_start(0), "The map has no player", fix)
    count = sum(grid.counts.get(ord(glyph), 0) for glyph in SPAWNS)
    for cell in grid.spawns[1 : MAX_PER_CODE + 2]:
        first = source.line_of(grid.offset_of(grid.spawns[0]))
        fix = f"The first is at line {first}. Keep one, and make the others 0."
        cause = f"The map should have only one player, but has {count:,}"
        source.report("player-count", grid.offset_of(cell), cause, fix)
