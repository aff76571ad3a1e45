"""A foreign grid, changed until our format can read it: no gaps between cells, 0 for floor, one player."""

import string

import numpy as np

from cub3d._parse import FIRST_WIDE, UNKNOWN
from cub3d.guess._cells import count_cells, fill_enclosed
from cub3d.guess.entries import GridBlock, size_of
from cub3d.guess.translation import SourcePosition, Translation
from cub3d.scene._cells import BLANK
from cub3d.scene._scan import offset_of_cell
from cub3d.scene.grid import Grid, text_of_cells
from cub3d.scene.header import MAX_WIDE_GLYPHS, Header, TileDeclaration
from cub3d.scene.source import Source
from cub3d.scene.tiles import MANDATORY, SPAWNS, Kind
from cub3d.scene.values import TileValues
from cub3d.text import plural, quoted

FLOOR, WALL = b"01"
SAMPLE_SIZE = 48  # how many cells of each glyph are examined
TOO_MANY_PLAYERS = 4  # a letter of NSEW that occurs this often is an ordinary glyph
PLAYER_GLYPHS = "Pnsew@p^>v<X"  # likeliest first
HEADINGS = {"n": "N", "s": "S", "e": "E", "w": "W", "^": "N", "v": "S", ">": "E", "<": "W"}
SPARE_GLYPHS = [c for c in string.ascii_uppercase[::-1] + string.ascii_lowercase if c not in MANDATORY]


class ForeignGrid:
    """The cells lie inside a border of blanks. A cell is named by its index in the flattened array.

    `counts`, `at_blank` and `beside` are the tables of `count_cells`.
    """

    def __init__(self, translation: Translation, source: Source, blocks: list[GridBlock]) -> None:
        self.translation = translation
        self._text, self._blocks = source.text, blocks
        self._first_column, self._spacing = 0, 1
        runs = [block.rows for block in blocks]
        self._span = slice(runs[0].start, runs[-1].end)
        wide = [] if source.text.isascii() else wide_glyphs(source.text[self._span])
        self._wide = dict(enumerate(wide, FIRST_WIDE))
        header = Header(tiles=dict.fromkeys(wide, TileDeclaration(Kind.WALL, TileValues(), 0)))
        scratch = Source(source.name, source.text, strict=False)  # it fails if a row has a comment
        height = sum(run.height for run in runs)
        self._grid = Grid(scratch, runs, header, size_of(blocks) // height, height)
        self.cells = self._grid.cells
        self._is_changed = scratch.failed or len(blocks) > 1
        if scratch.failed:
            translation.note(
                self.top, "The comments beside the rows are ignored", "In our format: delete them."
            )
        if len(blocks) > 1:
            translation.note(
                blocks[1].position, "Empty lines in the grid are ignored", "In our format: delete them."
            )
        self._remove_gaps()
        self._count()

    @property
    def top(self) -> SourcePosition:
        """The position of the first row."""
        return self.position_of(self.cells.shape[1] + 1)

    @property
    def glyphs(self) -> dict[int, str]:
        """The glyphs in use, apart from the mandatory ones, by code."""
        used = {code: self._wide.get(code, chr(code)) for code in np.flatnonzero(self.counts).tolist()}
        return {code: glyph for code, glyph in used.items() if glyph not in MANDATORY and code != UNKNOWN}

    @property
    def has_floor(self) -> bool:
        return FLOOR in self.cells[len(self.cells) // 2] or FLOOR in self.cells

    def sample(self, code: int) -> list[int]:
        """Return the first cells of a glyph."""
        cells: list[int] = self._samples[code, : self.counts[code]].tolist()
        return cells

    def number_of_row(self, y: int) -> int:
        """Return the number of the row's line in the foreign file."""
        for block in self._blocks[:-1]:
            if y < block.rows.height:
                return block.position.number + y
            y -= block.rows.height
        return self._blocks[-1].position.number + y

    def position_of(self, cell: int) -> SourcePosition:
        row, column = divmod(cell, int(self.cells.shape[1]))
        start = self._grid.row_start(row - 1)
        end = self._text.find(b"\n", start)
        line = self._text[start : end if end >= 0 else None]
        offset = offset_of_cell(line, 0, self._first_column + (column - 1) * self._spacing)
        return SourcePosition(self.number_of_row(row - 1), line, offset)

    def text(self) -> bytes | memoryview:
        """Return the rows as our format writes them."""
        if not self._is_changed:
            return memoryview(self._text)[self._span]
        return text_of_cells(self.cells[1:-1, 1:-1], self._wide)

    def _count(self) -> None:
        self.counts, self.at_blank, self._samples, self.beside = count_cells(self.cells, SAMPLE_SIZE)

    def _replace(self, theirs: str, ours: str) -> None:
        np.putmask(self.cells, self.cells == ord(theirs), ord(ours))
        self._is_changed = True

    def _remove_gaps(self) -> None:
        """Read rows such as `1 1 1` and `1,1,1` as `111`."""
        for first in (0, 1) if self.cells.shape[1] > 6 else ():
            gaps = self.cells[1:-1, 2 - first : -1 : 2]
            if all(((rows == BLANK) | (rows == ord(","))).all() for rows in (gaps[:2], gaps)):
                self.cells = np.pad(
                    self.cells[:, 1 + first : -1 : 2], ((0, 0), (1, 1)), constant_values=BLANK
                )
                self._is_changed, self._first_column, self._spacing = True, first, 2
                row = self.cells[1].tobytes().decode("latin-1").translate(self._wide).strip()
                fix = f"In our format, a cell is one character: {quoted(row)}"
                self.translation.note(self.top, "Every other column is read as a gap between cells", fix)
                return

    def fill_enclosed_blanks(self) -> None:
        """Turn the blanks that are not outside the map into floor, unless they only hollow out walls."""
        has_floor = self.has_floor
        if has_floor and set(np.flatnonzero(self.beside[BLANK]).tolist()) <= {BLANK, WALL}:
            return  # this saves a flood fill of the whole grid
        first = fill_enclosed(self.cells.reshape(-1), self.cells.shape[1], even_in_walls=not has_floor)
        if first >= 0:
            self._is_changed = True
            self._count()
            cause = "Blanks that walls enclose are read as floor"
            self.translation.note(self.position_of(first), cause, "In our format: write 0 for each.")

    def choose_player(self, described: set[str]) -> None:
        """Leave exactly one player in the grid.

        `described` holds the glyphs that the header gives an image or a type. None of those is the player.
        """
        letters = [letter for letter in SPAWNS if self.counts[ord(letter)]]
        if sum(self.counts[ord(letter)] for letter in letters) == 1:
            return
        ordinary = [
            letter
            for letter in letters
            if self.counts[ord(letter)] >= TOO_MANY_PLAYERS
            or self.at_blank[ord(letter)]
            or letter in described
        ]
        players = [letter for letter in letters if letter not in ordinary]
        other = None if players else self._other_player_glyph(described)
        if not players and not other:
            players = [letter for letter in ordinary if not self.at_blank[ord(letter)]][:1]
        spare = (glyph for glyph in SPARE_GLYPHS if not self.counts[ord(glyph)] and glyph not in described)
        for letter in letters:
            if letter not in players:
                self._rename(letter, next(spare, "0"), "is not a player here")
        if players:
            self._keep_one(players)
        elif other:
            self._rename(other, HEADINGS.get(other, "N"), "is read as the player")
        else:
            self._start_anywhere()
        self._count()

    def _other_player_glyph(self, described: set[str]) -> str | None:
        """Find a glyph such as `P` or `@` that occurs once, inside the map."""
        lone = (g for g in PLAYER_GLYPHS if self.counts[ord(g)] == 1 and not self.at_blank[ord(g)])
        return next((glyph for glyph in lone if glyph not in described), None)

    def _rename(self, theirs: str, ours: str, cause: str) -> None:
        position = self.position_of(self.sample(ord(theirs))[0])
        self.translation.note(position, f"{quoted(theirs)} {cause}", f"In our format: write {ours} for it.")
        self.translation.aliases[theirs] = ours
        self._replace(theirs, ours)

    def _keep_one(self, letters: list[str]) -> None:
        """Keep the first cell of the rarest letter as the player, and make the others floor."""
        chosen = min(letters, key=lambda letter: (self.counts[ord(letter)], self.sample(ord(letter))[0]))
        cell, count = self.sample(ord(chosen))[0], int(sum(self.counts[ord(letter)] for letter in letters))
        if count > 1:
            for letter in letters:
                self._replace(letter, "0")
            self.cells.flat[cell] = ord(chosen)
            cause = f"The map has {plural(count, 'player')}, and play starts at this one"
            self.translation.note(self.position_of(cell), cause, "In our format: write 0 for the others.")

    def _start_anywhere(self) -> None:
        cell = int(np.argmax(self.cells == FLOOR))
        if cell:
            heading = "S" if self.cells.flat[cell + 1] == WALL else "E"
            self.cells.flat[cell], self._is_changed = ord(heading), True
            cause = "The map has no player, so play starts on its first floor"
            self.translation.note(self.position_of(cell), cause, f"In our format: write {heading} here.")


def wide_glyphs(rows: bytes) -> list[str]:
    """List the glyphs outside ASCII that the rows use."""
    found = set(rows.translate(None, bytes(range(FIRST_WIDE))).decode(errors="ignore"))
    return sorted(filter(str.isprintable, found))[:MAX_WIDE_GLYPHS]
