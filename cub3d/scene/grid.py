"""The map as an array of cells, which remembers where in the text each cell stands."""

import bisect
import itertools
import re
from collections.abc import Collection, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import FIRST_WIDE, MAX_PER_CODE, UNKNOWN, know_starting_angle, parse_map
from cub3d.scene._cells import BLANK, count_glyphs
from cub3d.scene._scan import offset_of_cell, skip_lines
from cub3d.scene.header import Header
from cub3d.scene.layer_sections import LayerBlock
from cub3d.scene.model import Area, Layers, Pose
from cub3d.scene.sections import RowBlock
from cub3d.scene.source import Source
from cub3d.scene.text_detection import ROW_COMMENTS
from cub3d.scene.tiles import FLOORS, SPAWNS, Kind, TileSpec, tile_spec
from cub3d.scene.unknown_lines import COMMENT_IN_GRID, MISTYPED_LAYER_LINE, comment_fix

MAX_CELLS = 32_000_000
ROWS_PER_OFFSET = 4096  # To save memory on a tall map, only one row in this many has its offset stored.
EMPTY_LINE = re.compile(rb"\n[ \t\r]*\n")


class Grid:
    """The map's cells, inside a border of void. A cell is named by its index in the flattened array.

    A cell holds a code, which for an ASCII glyph is the glyph itself. `counts` has the number of cells for
    each code in use. `specs` and `glyphs` leave out the codes that mean nothing. A floor that has a thing
    from a layer on it counts as both.
    """

    # `layers.py` and `areas.py` set these. Their arrays have the border too.
    layers: Layers | None = None
    areas: tuple[Area, ...] = (Area(),)
    area_cells: NDArray[np.uint16] | None = None  # each cell's index in `areas`, or None if all are 0

    def __init__(
        self, source: Source, blocks: list[RowBlock], header: Header, width: int, height: int
    ) -> None:
        self.source = source
        self.shape = height, width
        self._bytes = bytearray([BLANK]) * ((height + 2) * (width + 2))
        self.cells = np.frombuffer(self._bytes, np.uint8).reshape(height + 2, width + 2)
        self._row_starts = dict[int, int]()  # offsets in the text, by y
        self._layer_starts = dict[str, int]()  # offsets in the text, by the layer's name
        self._header = header
        self._wide = dict(enumerate(header.wide_glyphs, FIRST_WIDE))
        self._wide_codes = {int.from_bytes(c.encode(), "big"): code for code, c in self._wide.items()}
        self._read_rows(blocks)
        self.counts, self.specs, self.glyphs = dict[int, int](), dict[int, TileSpec](), dict[int, str]()
        self._count(self.cells.reshape(-1))
        self.spawns = sorted(cell for glyph in SPAWNS for cell in self.find(ord(glyph)))

    def _read_rows(self, blocks: list[RowBlock]) -> None:
        top, text = 0, without_row_comments(self.source, blocks)
        for block in blocks:
            start, rows = block.start, self.cells[top + 1 : top + 1 + block.height]
            for y in range(0, block.height, ROWS_PER_OFFSET):
                self._row_starts[top + y] = start
                start = parse_map(text, start, rows[y : y + ROWS_PER_OFFSET], self._wide_codes)
            top += block.height

    def _count(self, cells: NDArray[np.uint8]) -> None:
        """Add these cells to `counts`, and their codes to `specs` and `glyphs`."""
        for code, count in count_glyphs(cells).items():
            self.counts[code] = self.counts.get(code, 0) + count
            if spec := self.spec_of(code):
                self.specs[code], self.glyphs[code] = spec, self._wide.get(code) or chr(code)

    def spec_of(self, code: int) -> TileSpec | None:
        """Return what a code stands for, whether or not it is in use."""
        glyph = self._wide.get(code) or chr(code)
        declaration = self._header.tiles.get(glyph)
        return self.specs.get(code) or tile_spec(glyph, declaration.kind if declaration else None)

    def code_of(self, glyph: str) -> int:
        return (
            ord(glyph)
            if glyph.isascii()
            else self._wide_codes.get(int.from_bytes(glyph.encode(), "big"), UNKNOWN)
        )

    def read_layer(self, block: LayerBlock) -> NDArray[np.uint8]:
        """Return the codes of a layer, in an array like `cells`. What lies outside the grid is left out."""
        cells = np.full_like(self.cells, BLANK)
        parse_map(memoryview(self.source.text)[: block.end], block.start, cells[1:-1], self._wide_codes)
        self._layer_starts[block.name] = block.start
        return cells

    def stamp(self, things: NDArray[np.uint8], where: NDArray[np.bool_]) -> NDArray[np.uint8]:
        """Copy `things` into the cells that `where` marks, and return the cells as they were before."""
        ground = self.cells.copy()
        np.copyto(self.cells, things, where=where)
        self._count(things[where])
        return ground

    def find(self, code: int) -> Iterator[int]:
        """Yield the first few cells that hold `code`: a few more than are ever reported."""
        cells: bytes | bytearray = self._bytes
        if self.layers and self.layers.ground is not None and code in self.codes(FLOORS):
            cells = self.layers.ground.tobytes()
        cell = -1
        for _ in range(min(self.counts.get(code, 0), MAX_PER_CODE + 2)):
            cell = cells.find(code, cell + 1)
            yield cell

    def codes(self, kinds: Collection[Kind]) -> bytes:
        """Return the codes in use that are of one of these kinds."""
        return bytes([code for code, spec in self.specs.items() if spec.kind in kinds])

    def kind_at(self, cell: int) -> Kind:
        return self.specs[self._bytes[cell]].kind

    def xy_of(self, cell: int) -> tuple[int, int]:
        """Return the cell's x and y on the map, which does not count the border."""
        row, column = divmod(cell, int(self.cells.shape[1]))
        return column - 1, row - 1

    def row_start(self, y: int) -> int:
        """Return the offset in the text at which a row starts."""
        stored = list(self._row_starts)
        above = stored[bisect.bisect(stored, y) - 1]
        return skip_lines(self.source.text, self._row_starts[above], y - above)

    def offset_of(self, cell: int, layer: str | None = None) -> int:
        """Return the offset in the text of a cell's character, in the layer of this name if there is one.

        With no `layer`, a cell that holds a thing from the layer `things` is found in that layer.
        """
        x, y = self.xy_of(cell)
        ground = self.layers.ground if self.layers else None
        if layer is None and ground is not None and ground.flat[cell] != self._bytes[cell]:
            layer = "things"
        text = self.source.text
        start = (
            skip_lines(text, self._layer_starts[layer], y)
            if layer in self._layer_starts
            else self.row_start(y)
        )
        offset = offset_of_cell(text, start, x)
        self.source.cell_at[offset] = x, y
        return offset

    def pose_at(self, spawn: int) -> Pose:
        x, y = self.xy_of(spawn)
        return Pose(x + 0.5, y + 0.5, know_starting_angle(self._bytes[spawn]))

    def recode(self, cells: NDArray[np.intp], old: int, new: int) -> None:
        """Move these cells from the code `old` to an unused code that stands for the same glyph.

        `counts` goes on counting them under `old`.
        """
        self.cells.flat[cells] = new
        if self.layers and self.layers.ground is not None:
            self.layers.ground.flat[cells] = new
        self.specs[new], self.glyphs[new] = self.specs[old], self.glyphs[old]


def text_of_cells(cells: NDArray[np.integer], wide: Mapping[int, str]) -> bytes:
    """Write each row of codes as a line of UTF-8. `wide` gives the glyphs of the codes outside ASCII."""
    lines = np.empty((len(cells), cells.shape[1] + 1), np.uint8)
    lines[:, :-1], lines[:, -1] = cells, ord("\n")
    return lines.tobytes().decode("latin-1").translate(wide).encode() if wide else lines.tobytes()


def without_row_comments(source: Source, blocks: list[RowBlock]) -> bytes | bytearray:
    """Report each comment at the end of a row and blank it out, so that it causes no further fault."""
    text: bytearray | None = None
    for pattern, block in itertools.product(ROW_COMMENTS, blocks):
        for comment in pattern.finditer(source.text, block.start, block.end):
            fix = comment_fix(source, "Move it above the grid")
            source.report("key-unknown", comment.start(), COMMENT_IN_GRID, fix)
            text = text or bytearray(source.text)
            text[comment.start() : comment.end()] = b" " * len(comment[0])
    return text or source.text


def read_grid(source: Source, blocks: list[RowBlock], header: Header) -> Grid | None:
    """Return the grid of these rows. If there are none or too many, report that and return None."""
    if not blocks:
        fix = "Below the header, draw the map: 1 for wall, 0 for floor, and one of N S E W for the player."
        source.report("grid-missing", len(source.text.rstrip()), "There is no map grid", fix)
        return None
    width, height = max(block.width for block in blocks), sum(block.height for block in blocks)
    if not check_size(source, blocks[0].start, width, height):
        return None
    for above, below in itertools.pairwise(blocks):
        between = source.text[above.end : below.start].decode(errors="replace").strip()
        if source.failed and MISTYPED_LAYER_LINE.match(between):
            continue  # That line has been reported, and an empty line belongs above it.
        if gap := EMPTY_LINE.search(source.text, above.end - 1, below.start):
            fix = "Delete it. A scene has one grid, whose rows follow each other."
            if header.tiles and not source.strict:
                fix += " If the rows below are a layer, put a line such as 'LAYER z' above them."
            source.report("grid-gap", gap.start() + 1, "There is an empty line inside the grid", fix)
    if source.strict and (tab := source.text.find(b"\t", blocks[0].start, blocks[-1].end)) >= 0:
        cause = "The grid holds a tab, which a C program refuses or takes as one cell"
        fix = "Replace each tab with spaces; here it runs to the next stop of 4."
        source.refuse_if_strict("glyph-invalid", tab, cause, fix)
    return Grid(source, blocks, header, width, height)


def check_size(source: Source, offset: int | None, width: int, height: int) -> bool:
    """Return whether a grid of this size is allowed, and report it if not."""
    if width * height > MAX_CELLS:
        cause = f"The grid is {width:,} x {height:,}, over the limit of {MAX_CELLS:,} cells"
        source.report("too-large", offset, cause, "Make the map smaller.")
    return width * height <= MAX_CELLS
