"""Change cells and header lines in a document's text, and leave every other byte as it is."""

import re

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import TAB_STOP
from cub3d.editor.model.definition import Definition
from cub3d.editor.model.document import (
    ENTRY,
    GRID,
    PLANES,
    TILE_ENTRY,
    EditError,
    MapDocument,
    cells_of,
    row_width,
)
from cub3d.editor.model.region import Region
from cub3d.scene.grid import MAX_CELLS
from cub3d.scene.layers import NEUTRAL

Characters = NDArray[np.uint32]  # (height, width) code points
BLANK = ord(" ")
NOTHING = NEUTRAL.decode()  # These change nothing in a layer.


class TextEdit:
    """Collects changes to a document. `finish` returns the new version.

    `definitions` and `entries` may be changed directly. An entry with an empty value loses its line.
    """

    def __init__(self, document: MapDocument) -> None:
        self.document, self.origin, self.added = document, document.origin, set(document.added)
        self.definitions = dict(document.definitions)
        self.entries: dict[str, str] = {}
        self.rows = {plane: document.rows(plane) for plane in document.index.rows}
        self._return = document.carriage_return
        self._changed_column: int | None = None  # the x at which the last change to the grid began
        self._lines = list(document.lines)
        # A last line with no line end gets one for now, so that any line can follow it.
        if self._lines[-1]:
            self._lines[-1:] = [self._lines[-1] + self._return, ""]
            for plane, numbers in document.index.rows.items():
                self.rows[plane] = [self._lines[number] for number in numbers]

    def read(self, plane: str, region: Region) -> Characters:
        """Return the characters of the region's rectangle. What the text does not reach is blank."""
        if plane not in self.rows:
            return np.full(region.mask.shape, BLANK, np.uint32)
        rows, width = self.rows[plane], region.width
        left, top = region.left - self.origin[0], region.top - self.origin[1]
        margin, start, stop = " " * min(width, -left), max(0, left), max(0, left + width)
        shown = (rows[y] if 0 <= y < len(rows) else "" for y in range(top, top + region.height))
        text = "".join((margin + cells_of(row)[start:stop]).ljust(width) for row in shown)
        return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").reshape(-1, width).copy()

    def write(self, plane: str, region: Region, new: Characters) -> None:
        """Write `new` into the region. The grid grows as needed; write it before its layers."""
        old = self.read(plane, region)
        changed = region.mask & (old != new)
        ys, xs = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        if not len(ys):
            return
        self._grow_to(region.left + int(xs[0]), region.top + int(ys[0]))
        left, top = region.left - self.origin[0], region.top - self.origin[1]
        self._add_rows(plane, top + int(ys[-1]) + 1, left + int(xs[-1]) + 1)
        merged, rows = np.where(changed, new, old).astype("<u4"), self.rows[plane]
        starts, stops = changed.argmax(axis=1), region.width - changed[:, ::-1].argmax(axis=1)
        for y in ys.tolist():
            text = merged[y, starts[y] : stops[y]].tobytes().decode("utf-32-le", "surrogatepass")
            rows[top + y] = spliced(rows[top + y], left + int(starts[y]), text, " " if plane == GRID else ".")
        if plane == GRID:
            self._changed_column = region.left + int(xs[0])

    def count(self, glyph: str) -> int:
        """Return how many cells hold the glyph."""
        return sum(row.count(glyph) for plane in (GRID, "things") for row in self.rows.get(plane, []))

    def is_used(self, glyph: str) -> bool:
        things = self.rows.get("things", []) if glyph not in NOTHING else []
        return any(glyph in row for row in self.rows[GRID]) or any(glyph in row for row in things)

    def finish(self) -> MapDocument:
        """Return the new document, or the old one if no byte has changed."""
        self._remove_empty_rows()
        # Each line of the old text becomes any number of lines of the new.
        slots = [[line] for line in self._lines]
        self._write_header(slots)
        self._write_planes(slots)
        lines = [line for slot in slots for line in slot]
        if self.document.lines[-1] and len(lines) > 1:
            lines[-2:] = [lines[-2].removesuffix(self._return)]
        if tuple(lines) == self.document.lines:
            return self.document
        result = MapDocument(tuple(lines), self.document.has_bom, self.origin, frozenset(self.added))
        if (
            len(result.index.rows[GRID]) != len(self.rows[GRID])
            or result.index.rows.keys() != self.rows.keys()
        ):
            raise EditError("A row of the map would then be read as text. Put a plain wall beyond it first.")
        return result

    def _grow_to(self, x: int, y: int) -> None:
        """Add columns on the left and rows above, so that the point is inside the text."""
        columns, rows = max(0, self.origin[0] - x), max(0, self.origin[1] - y)
        if not columns and not rows:
            return
        width, height = self.document.size
        check_size(width + columns, height + rows)
        for plane, old in self.rows.items():
            empty = "" if plane == GRID else "."
            if columns:
                old = [(empty or " ") * columns + row.expandtabs(TAB_STOP) for row in old]
            self.rows[plane] = [empty * max(1, width + columns) + self._return] * rows * bool(old) + old
        self.origin = self.origin[0] - columns, self.origin[1] - rows

    def _add_rows(self, plane: str, height: int, width: int) -> None:
        check_size(max(width, self.document.size[0]), max(height, len(self.rows[GRID])))
        if plane not in self.rows:
            self.added.add(plane)
        rows, grid = self.rows.setdefault(plane, []), self.rows[GRID]
        if plane == GRID:
            rows += [self._return] * (height - len(rows))
        elif height > len(rows):
            rows += ["." * max(1, row_width(row)) + self._return for row in grid[len(rows) :]]
            rows += ["." + self._return] * (height - len(rows))

    def _remove_empty_rows(self) -> None:
        """Drop empty rows at the grid's edges, and put one wall in any other, as the format allows none."""
        for plane in self.added & set(PLANES):
            if not any(row.strip(NOTHING + "\t\r") for row in self.rows.get(plane, [])):
                self.rows.pop(plane, None)
                self.added.remove(plane)
        if self._changed_column is None:
            return
        grid = self.rows[GRID]
        filled = [y for y, row in enumerate(grid) if row.strip(" \t\r")]
        if not filled:
            raise EditError("A map needs at least one cell.")
        for y in set(range(filled[0], filled[-1])).difference(filled):
            grid[y] = " " * (self._changed_column - self.origin[0]) + "1" + self._return
        width = max(map(row_width, grid))
        for plane, rows in self.rows.items():
            rows[:] = rows[filled[0] : filled[-1] + 1]
            if plane != GRID and width < self.document.size[0]:
                rows[:] = [cut(row, width) if row_width(row) > width else row for row in rows]
        self.origin = self.origin[0], self.origin[1] + filled[0]

    def _write_header(self, slots: list[list[str]]) -> None:
        index, old = self.document.index, self.document.definitions
        new_entries = []
        for key, value in self.entries.items():
            if key in index.entries:
                slots[index.entries[key]] = with_value(self._lines[index.entries[key]], ENTRY, 2, value)
            elif value:
                new_entries.append(f"{key} {value}{self._return}")
        for glyph, number in index.tiles.items():
            if (definition := self.definitions.get(glyph, Definition(""))) != old[glyph]:
                slots[number] = with_value(self._lines[number], TILE_ENTRY, "definition", definition.text)
        new_tiles = [
            f"TILE {g} {new.text}{self._return}" for g, new in self.definitions.items() if g not in old
        ]
        # New lines follow the last of their sort above the grid.
        first_row = next(iter(index.rows[GRID]), len(slots))
        last_entry = max(
            (n for key, n in index.entries.items() if key != "TILE" and n < first_row), default=-1
        )
        last_tile = max((n for n in index.tiles.values() if n < first_row), default=last_entry)
        for number, lines in (last_entry, new_entries), (last_tile, new_tiles):
            slots[max(0, number)] = slots[number] + lines if number >= 0 else lines + slots[0]

    def _write_planes(self, slots: list[list[str]]) -> None:
        index, at_end = self.document.index, []
        for plane in PLANES:
            numbers, rows = index.rows.get(plane, []), self.rows.get(plane)
            for y, number in enumerate(numbers):
                slots[number][-1:] = rows[y : y + 1] if rows else []
            if rows is None and plane in index.headings:
                heading = index.headings[plane]
                slots[heading] = []
                slots[heading - 1] = [line for line in slots[heading - 1] if line.strip()]
            elif rows and (numbers or plane in index.headings):
                slots[numbers[-1] if numbers else index.headings[plane]] += rows[len(numbers) :]
            elif rows:
                at_end += [self._return, *[f"LAYER {plane}{self._return}"] * (plane != GRID), *rows]
        last = max((number for number, line in enumerate(self._lines) if line.strip()), default=None)
        if last is None:
            slots[0][-1:-1] = at_end
        else:
            slots[last] += at_end


def check_size(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise EditError(f"The grid would be {width:,} x {height:,}, over the limit of {MAX_CELLS:,} cells.")


def cut(row: str, width: int) -> str:
    return (cells_of(row)[:width].rstrip() or ".") + "\r" * row.endswith("\r")


def spliced(row: str, column: int, text: str, padding: str) -> str:
    """Write the text over a row from this column on. Only a tab that it overlaps becomes spaces."""
    body = row.rstrip("\r")
    cells = cells_of(body).ljust(column, padding)
    cells = cells[:column] + text + cells[column + len(text) :]
    if body == body.rstrip(" \t"):
        cells = cells.rstrip(" ")
    for tab in reversed(list(re.finditer("\t", body)) if "\t" in body else []):
        start, end = (len(body[:at].expandtabs(TAB_STOP)) for at in tab.span())
        if cells[start:end] == " " * (end - start):
            cells = f"{cells[:start]}\t{cells[end:]}"
    return cells + row[len(body) :]


def with_value(line: str, pattern: re.Pattern[str], group: int | str, value: str) -> list[str]:
    """Return the header line with another value, or no line if the value is empty."""
    match = pattern.fullmatch(line)
    assert match
    before, after = line[: match.start(group)], line[match.end(group) :]
    return [before + " " * (before[-1] not in " \t") + value + after] if value else []
