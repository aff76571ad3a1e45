"""Build scenes from arrays, with a header that is loaded once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import FIRST_WIDE, UNKNOWN
from cub3d.assets import PACKAGE
from cub3d.scene._scan import measure_rows
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.encoding import check_encoding
from cub3d.scene.grid import check_size, text_of_cells
from cub3d.scene.header import read_header
from cub3d.scene.layer_sections import LayerBlock, end_of_rows, find_layer_lines, line_start, read_layer_lines
from cub3d.scene.layers import HEIGHT_DIGITS
from cub3d.scene.loaded_header import LoadedHeader
from cub3d.scene.loader import load_rows, text_source
from cub3d.scene.lookup import Lookup
from cub3d.scene.model import Scene
from cub3d.scene.sections import RowBlock, read_sections, scan_sections
from cub3d.scene.source import Source

STOCK_HEADER = """\
NO castle_ashlar.xpm
SO castle_mossy.xpm
WE brick_red.xpm
EA brick_worn.xpm
F 64,64,64
C 135,206,235
"""
# A line of only these characters is always read as a row, so it needs no closer look.
NEVER_TEXT = b"0123456789 \nNSEWD*@)"

Cells = (
    NDArray[np.integer] | NDArray[np.str_] | Sequence[str] | Sequence[Sequence[str]] | Sequence[Sequence[int]]
)


class LayeredSource(Source):
    """A grid and its layers as one text, in which a layer's faults have that layer's name and row."""

    def __init__(self, name: str, text: bytes, strict: bool) -> None:
        super().__init__(name, text, strict)
        self._layer_names = dict[int, str]()  # by the number of their LAYER lines

    def add_layer(self, name: str, rows: bytes) -> None:
        self._layer_names[self.line_of(len(self.text)) + 1] = name
        self.text += f"\nLAYER {name}\n".encode() + rows

    def _with_location(self, found: Diagnostic, offset: int) -> Diagnostic:
        found = super()._with_location(found, offset)
        above = max((line for line in self._layer_names if line < found.line), default=0)
        return (
            replace(found, file=f"<{self._layer_names[above]}>", line=found.line - above) if above else found
        )


class Theme:
    """The header of a `.cub` file, with its images loaded once for any number of grids.

    Relative paths start at the working directory, but with `stock_only` no file there takes the place of
    a stock one. A bad header raises `SceneError`.
    """

    def __init__(self, header: str = STOCK_HEADER, *, stock_only: bool = False) -> None:
        source = text_source(header, False, "<header>")
        sections = read_sections(source)
        if sections:
            for block in sections.row_blocks:
                fix = "Give the grid to `build`."
                source.report("key-unknown", block.start, "This is not a line of a header", fix)
            lookup = Lookup(source, PACKAGE / "theme.cub" if stock_only or header is STOCK_HEADER else None)
            self._loaded = LoadedHeader(read_header(source, sections, lookup.has), lookup)
        if source.failed:
            raise SceneError(source.diagnostics())

    def build(
        self, grid: Cells, *, z: Cells | None = None, top: Cells | None = None, things: Cells | None = None
    ) -> Scene:
        """Make a scene from rows as strings, or from a (height, width) array of characters or their codes.

        `z`, `top` and `things` are its layers, in the same forms. But whole numbers in `z` and `top` are
        steps, from 0 to 35, and the number 0 in `things` is no thing. A list of rows may instead go on with
        the layers as a file does.

        It is checked as a file is. In a `SceneError`, line and column are y + 1 and x + 1.
        """
        source = self._source_of(grid)
        if not ((z is None and top is None and things is None) or source.failed):
            source = self._with_layers(source, {"z": z, "top": top, "things": things})
        source.continue_from(self._loaded.source)
        found = None if source.failed else scan_rows(source)
        if found is None:
            raise SceneError(source.diagnostics())
        return load_rows(source, *found, self._loaded, None).valid_scene()

    def _with_layers(self, grid: Source, layers: dict[str, Cells | None]) -> Source:
        """Join the grid and its layers into the text that a file would have."""
        source = LayeredSource(grid.name, grid.text, False)
        for name, cells in layers.items():
            if cells is not None:
                layer = self._source_of(as_characters(name, cells))
                if layer.failed:
                    return layer
                source.add_layer(name, layer.text)
        return source

    def _source_of(self, grid: Cells) -> Source:
        """Turn any form of grid into text, so that it goes through the same parser as a file."""
        if isinstance(grid, str | bytes):
            raise TypeError("the grid must be an array or a list of rows, not one string")
        if not isinstance(grid, np.ndarray) and all(isinstance(row, str) for row in grid):
            return source_of_rows([str(row) for row in grid])
        cells = np.asarray(grid)
        if cells.dtype.kind == "U" and cells.ndim == 1:
            return source_of_rows(cells.tolist())
        if cells.ndim != 2 or not (cells.dtype.kind in "iu" or cells.dtype in ("U1", "S1")):
            given = f"{cells.dtype} of shape {cells.shape}"
            raise TypeError(f"the grid must be (height, width) characters or their codes, not {given}")
        source = Source("<grid>", b"", False)
        if not check_size(source, None, *cells.shape[::-1]):
            return source
        if cells.dtype.kind == "U":
            return source_of_rows(["".join(row) for row in np.where(cells == "", " ", cells).tolist()])
        return self._source_of_codes(cells.view(np.uint8) if cells.dtype.kind == "S" else cells)

    def _source_of_codes(self, cells: NDArray[np.integer]) -> Source:
        wide = self._loaded.header.wide_glyphs
        least, most = (cells.min(), cells.max()) if cells.size else (ord(" "), 0)
        if least < ord(" ") or most >= FIRST_WIDE + len(wide):
            bad = least if least < ord(" ") else most
            raise ValueError(f"{bad} is the code of no glyph: floor is ord('0'), and wall is ord('1')")
        text = text_of_cells(cells, dict(enumerate(wide, FIRST_WIDE)) if most > UNKNOWN else {})
        return Source("<grid>", text, False)


def as_characters(name: str, layer: Cells) -> Cells:
    """Turn a layer of whole numbers into the codes of its characters. Leave any other as it is."""
    if not isinstance(layer, np.ndarray) and all(isinstance(row, str) for row in layer):
        return layer
    cells = np.asarray(layer)
    if cells.dtype.kind not in "iu":
        return layer
    if name == "things":
        return np.where(cells == 0, ord("."), cells)
    if cells.size and not 0 <= cells.min() <= cells.max() < len(HEIGHT_DIGITS):
        raise ValueError(f"the numbers in {name} are steps of a quarter of a cell, from 0 to 35")
    return np.asarray(np.frombuffer(HEIGHT_DIGITS.encode(), np.uint8)[cells], np.uint8)


def source_of_rows(rows: list[str]) -> Source:
    text = "\n".join([*rows, ""])
    if text.count("\n") != len(rows):
        raise ValueError("a row of the grid holds a line break")
    source = text_source(text, False, "<grid>")
    if text.strip() and not source.failed:
        check_encoding(source)
    return source


def scan_rows(source: Source) -> tuple[list[RowBlock], list[LayerBlock]] | None:
    """Find the rows and the layers. If a file would not read a row as one, report that and return None.

    A scene with such a row could not be written by `dumps` and loaded again.
    """
    text = source.text
    end, height, width = measure_rows(text, 0, len(text))
    lines = [line for line in find_layer_lines(text) if line.start() > end] if end < len(text) else []
    stop = end_of_rows(text, 0, line_start(text, lines[0].start())) if lines else len(text)
    if end < stop and text.strip():
        source.report("grid-gap", end, "A row holds nothing but void", "Leave it out, or put a 1 in it.")
        return None
    blocks = [RowBlock(0, end, height, width)] if height else []
    if (
        text[:end].translate(None, NEVER_TEXT)
        and (sections := scan_sections(source, end))
        and sections.row_blocks != blocks
    ):
        start = min(line.start for line in sections.entries + sections.comments + sections.unknown_lines)
        fix = "Start it with a 1, or choose other glyphs."
        source.report("key-unknown", start, "In a file, this row would read as text", fix)
    return None if source.failed else (blocks, read_layer_lines(source, lines) if lines else [])
