"""Their grid, mended until our reading can take it: no blanks between cells, real floor, and one player."""

import string

import numpy as np

from cub3d._parse import FIRST_WIDE, UNKNOWN, offset_of_cell
from cub3d.guess._cells import fill_enclosed, take_census
from cub3d.guess.draft import Draft, Place
from cub3d.guess.entries import Block, size_of
from cub3d.scene._cells import BLANK
from cub3d.scene.grid import Grid, text_of_cells
from cub3d.scene.header import MAX_WIDE_GLYPHS, Header, TileDeclaration
from cub3d.scene.source import Source
from cub3d.scene.tiles import MANDATORY, SPAWNS, Kind
from cub3d.scene.values import TileValues
from cub3d.text import plural, quoted

FLOOR, WALL = b"01"
SAMPLE_SIZE = 48  # cells of each glyph that decide how it stands
MANY = 4  # so many of N, S, E or W are no players
PLAYER_GLYPHS = "Pnsew@p^>v<X"  # likeliest first
HEADINGS = {"n": "N", "s": "S", "e": "E", "w": "W", "^": "N", "v": "S", ">": "E", "<": "W"}
SPARE_GLYPHS = [c for c in string.ascii_uppercase[::-1] + string.ascii_lowercase if c not in MANDATORY]


class Plan:
    """The cells inside a border of void. A cell is named by its index in the flattened array."""

    def __init__(self, draft: Draft, source: Source, blocks: list[Block]) -> None:
        self.draft = draft
        self._text, self._blocks = source.text, blocks
        self._first_column, self._spacing = 0, 1
        runs = [block.rows for block in blocks]
        self._span = slice(runs[0].start, runs[-1].end)
        wide = [] if source.text.isascii() else wide_glyphs(source.text[self._span])
        self._wide = dict(enumerate(wide, FIRST_WIDE))
        header = Header(tiles=dict.fromkeys(wide, TileDeclaration(Kind.WALL, TileValues(), 0)))
        remarks = Source(source.name, source.text, strict=False)
        height = sum(run.height for run in runs)
        self._grid = Grid(remarks, runs, header, size_of(blocks) // height, height)
        self.cells = self._grid.cells
        self._is_changed = remarks.failed or len(blocks) > 1
        if remarks.failed:
            draft.note(self.top, "The comments beside the rows are ignored", "In our format: delete them.")
        if len(blocks) > 1:
            draft.note(blocks[1].place, "Empty lines in the grid are ignored", "In our format: delete them.")
        self._squeeze()
        self._count()

    @property
    def top(self) -> Place:
        return self.place_of(self.cells.shape[1] + 1)

    @property
    def glyphs(self) -> dict[int, str]:
        """Those in use beyond the mandatory ones, by code."""
        used = {code: self._wide.get(code, chr(code)) for code in np.flatnonzero(self.counts).tolist()}
        return {code: glyph for code, glyph in used.items() if glyph not in MANDATORY and code != UNKNOWN}

    @property
    def has_floor(self) -> bool:
        return FLOOR in self.cells[len(self.cells) // 2] or FLOOR in self.cells

    def sample(self, code: int) -> list[int]:
        cells: list[int] = self._samples[code, : self.counts[code]].tolist()
        return cells

    def number_of_row(self, y: int) -> int:
        """That of its line in their file."""
        for block in self._blocks[:-1]:
            if y < block.rows.height:
                return block.place.number + y
            y -= block.rows.height
        return self._blocks[-1].place.number + y

    def place_of(self, cell: int) -> Place:
        row, column = divmod(cell, int(self.cells.shape[1]))
        start = self._grid.row_start(row - 1)
        end = self._text.find(b"\n", start)
        line = self._text[start : end if end >= 0 else None]
        offset = offset_of_cell(line, 0, self._first_column + (column - 1) * self._spacing)
        return Place(self.number_of_row(row - 1), line, offset)

    def text(self) -> bytes | memoryview:
        if not self._is_changed:
            return memoryview(self._text)[self._span]
        return text_of_cells(self.cells[1:-1, 1:-1], self._wide)

    def _count(self) -> None:
        self.counts, self.at_void, self._samples, self.beside = take_census(self.cells, SAMPLE_SIZE)

    def _replace(self, theirs: str, ours: str) -> None:
        np.putmask(self.cells, self.cells == ord(theirs), ord(ours))
        self._is_changed = True

    def _squeeze(self) -> None:
        """Undo `1 1 1` and `1,1,1`."""
        for first in (0, 1) if self.cells.shape[1] > 6 else ():
            gaps = self.cells[1:-1, 2 - first : -1 : 2]
            if all(((rows == BLANK) | (rows == ord(","))).all() for rows in (gaps[:2], gaps)):
                self.cells = np.pad(
                    self.cells[:, 1 + first : -1 : 2], ((0, 0), (1, 1)), constant_values=BLANK
                )
                self._is_changed, self._first_column, self._spacing = True, first, 2
                row = self.cells[1].tobytes().decode("latin-1").translate(self._wide).strip()
                fix = f"In our format, a cell is one character: {quoted(row)}"
                self.draft.note(self.top, "Every other column is read as a gap between cells", fix)
                return

    def lay_floor(self) -> None:
        """Enclosed blanks are floor where one touches floor or a player, or where nothing else is floor."""
        if not self.beside[BLANK, list(f"0{SPAWNS}".encode())].any() and self.has_floor:
            return
        first = fill_enclosed(self.cells.reshape(-1), self.cells.shape[1])
        if first >= 0:
            self._is_changed = True
            self._count()
            cause = "Blanks that walls enclose are read as floor"
            self.draft.note(self.place_of(first), cause, "In our format: write 0 for each.")

    def choose_player(self, pictured: set[str]) -> None:
        """`pictured` are the glyphs that have an image of their own, and so are no player."""
        letters = [letter for letter in SPAWNS if self.counts[ord(letter)]]
        if sum(self.counts[ord(letter)] for letter in letters) == 1:
            return
        things = [
            letter
            for letter in letters
            if self.counts[ord(letter)] >= MANY or self.at_void[ord(letter)] or letter in pictured
        ]
        players = [letter for letter in letters if letter not in things]
        stand_in = None if players else self._stand_in(pictured)
        if not players and not stand_in:
            players = [letter for letter in things if not self.at_void[ord(letter)]][:1]
        spare = (glyph for glyph in SPARE_GLYPHS if not self.counts[ord(glyph)] and glyph not in pictured)
        for letter in letters:
            if letter not in players:
                self._rename(letter, next(spare, "0"), "is no player here")
        if players:
            self._keep_one(players)
        elif stand_in:
            self._rename(stand_in, HEADINGS.get(stand_in, "N"), "is read as the player")
        else:
            self._start_anywhere()
        self._count()

    def _stand_in(self, pictured: set[str]) -> str | None:
        lone = (g for g in PLAYER_GLYPHS if self.counts[ord(g)] == 1 and not self.at_void[ord(g)])
        return next((glyph for glyph in lone if glyph not in pictured), None)

    def _rename(self, theirs: str, ours: str, cause: str) -> None:
        place = self.place_of(self.sample(ord(theirs))[0])
        self.draft.note(place, f"{quoted(theirs)} {cause}", f"In our format: write {ours} for it.")
        self.draft.aliases[theirs] = ours
        self._replace(theirs, ours)

    def _keep_one(self, letters: list[str]) -> None:
        """The rarest letter is the likeliest to be the player."""
        chosen = min(letters, key=lambda letter: (self.counts[ord(letter)], self.sample(ord(letter))[0]))
        cell, count = self.sample(ord(chosen))[0], int(sum(self.counts[ord(letter)] for letter in letters))
        if count > 1:
            for letter in letters:
                self._replace(letter, "0")
            self.cells.flat[cell] = ord(chosen)
            cause = f"The map has {plural(count, 'player')}, and play starts at this one"
            self.draft.note(self.place_of(cell), cause, "In our format: write 0 for the others.")

    def _start_anywhere(self) -> None:
        cell = int(np.argmax(self.cells == FLOOR))
        if cell:
            heading = "S" if self.cells.flat[cell + 1] == WALL else "E"
            self.cells.flat[cell], self._is_changed = ord(heading), True
            cause = "The map has no player, so play starts on its first floor"
            self.draft.note(self.place_of(cell), cause, f"In our format: write {heading} here.")


def wide_glyphs(rows: bytes) -> list[str]:
    found = set(rows.translate(None, bytes(range(FIRST_WIDE))).decode(errors="ignore"))
    return sorted(filter(str.isprintable, found))[:MAX_WIDE_GLYPHS]
