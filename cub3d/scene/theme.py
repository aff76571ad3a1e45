"""Build scenes from arrays, with a header that is loaded once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import FIRST_WIDE, UNKNOWN
from cub3d.assets import PACKAGE
from cub3d.scene._scan import measure_rows
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.encoding import check_encoding
from cub3d.scene.grid import check_size, text_of_cells
from cub3d.scene.header import read_header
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

    def build(self, grid: Cells) -> Scene:
        """Make a scene from rows as strings, or from a (height, width) array of characters or their codes.

        It is checked as a file is. In a `SceneError`, line and column are y + 1 and x + 1.
        """
        source = self._source_of(grid)
        source.continue_from(self._loaded.source)
        blocks = None if source.failed else scan_rows(source)
        if blocks is None:
            raise SceneError(source.diagnostics())
        return load_rows(source, blocks, [], self._loaded, None).valid_scene()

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


def source_of_rows(rows: list[str]) -> Source:
    text = "\n".join([*rows, ""])
    if text.count("\n") != len(rows):
        raise ValueError("a row of the grid holds a line break")
    source = text_source(text, False, "<grid>")
    if text.strip() and not source.failed:
        check_encoding(source)
    return source


def scan_rows(source: Source) -> list[RowBlock] | None:
    """Measure the rows. If a file would not read one of them as a row, report that and return None.

    A scene with such a row could not be written by `dumps` and loaded again.
    """
    text = source.text
    end, height, width = measure_rows(text, 0, len(text))
    if end < len(text) and text.strip():
        source.report("grid-gap", end, "A row holds nothing but void", "Leave it out, or put a 1 in it.")
        return None
    blocks = [RowBlock(0, end, height, width)] if height else []
    if (
        text.translate(None, NEVER_TEXT)
        and (sections := scan_sections(source))
        and sections.row_blocks != blocks
    ):
        start = min(line.start for line in sections.entries + sections.comments + sections.unknown_lines)
        fix = "Start it with a 1, or choose other glyphs."
        source.report("key-unknown", start, "In a file, this row would read as text", fix)
    return None if source.failed else blocks
