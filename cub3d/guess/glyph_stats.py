"""Measure where the cells of one glyph stand among the walls."""

from typing import NamedTuple

from cub3d.guess.grid import WALL, ForeignGrid
from cub3d.scene._cells import BLANK
from cub3d.scene._doorways import DoorwayFinder

WIDEST_DOORWAY = 3  # cells
DIGITS = set(b"23456789")


class GlyphStats(NamedTuple):
    """`cells` is the number of the glyph's cells. Each other field is the share of them in that position."""

    cells: int
    in_doorway: float  # between two walls, with open ground before and behind
    in_dead_end: float  # between two walls, with another before or behind
    in_corridor: float  # in a doorway that is only a stretch of a corridor
    joined: float  # beside a cell of the same glyph or, for a digit, of any digit
    in_patch: float  # in a square of four cells of the glyph


def glyph_stats(grid: ForeignGrid, code: int, walls: set[int]) -> GlyphStats:
    """Measure a sample of the glyph's cells. `walls` holds the codes that are known to be walls so far."""
    cells, width = grid.cells.reshape(-1).data, int(grid.cells.shape[1])
    solid = (walls | {WALL, BLANK}) - {code}
    finder = DoorwayFinder(grid.cells, bytes(solid), bytes(set(range(256)) - solid), WIDEST_DOORWAY)
    alike = DIGITS if code in DIGITS else {code}
    corners = [(x, y) for x in (-1, 1) for y in (-width, width)]

    def measure(cell: int) -> tuple[bool, ...]:
        in_doorway = finder.is_in_doorway(cell)
        return (
            in_doorway,
            finder.is_in_dead_end(cell),
            in_doorway and all(cells[cell + x + y] in solid for x, y in corners),
            any(cells[cell + step] in alike for step in (-1, 1, -width, width)),
            any(cells[cell + x] == cells[cell + y] == cells[cell + x + y] == code for x, y in corners),
        )

    sample = grid.sample(code)
    shares = (sum(column) / len(sample) for column in zip(*map(measure, sample), strict=True))
    return GlyphStats(int(grid.counts[code]), *shares)
