"""How the cells of a glyph stand among the walls."""

from typing import NamedTuple

from cub3d.guess.plan import WALL, Plan
from cub3d.scene._cells import BLANK

WIDEST_DOOR = 3  # cells
DIGITS = set(b"23456789")


class Stance(NamedTuple):
    """Each but `cells` is a share of the glyph's cells."""

    cells: int
    in_doorway: float  # between two walls, with a way through
    in_wall: float  # between two walls, with no way through
    in_passage: float  # in a doorway that is only a stretch of a corridor
    joined: float  # beside a cell of the same glyph or, for a digit, of any digit
    in_patch: float  # in a square of four of them


def stance_of(plan: Plan, code: int, walls: set[int]) -> Stance:
    cells, width = plan.cells.reshape(-1).data, int(plan.cells.shape[1])
    solid = (walls | {WALL, BLANK}) - {code}

    kin = DIGITS if code in DIGITS else {code}

    def to_wall(cell: int, step: int) -> int:
        """How many more cells of the glyph lie that way before a wall."""
        for count in range(WIDEST_DOOR):
            cell += step
            if cells[cell] != code:
                return count if cells[cell] in solid else WIDEST_DOOR
        return WIDEST_DOOR

    def judge(cell: int) -> tuple[bool, ...]:
        doorway = wall = False
        for along, across in (1, width), (width, 1):
            if to_wall(cell, along) + to_wall(cell, -along) < WIDEST_DOOR:
                ends = {cells[cell + across], cells[cell - across]}
                doorway |= ends.isdisjoint(solid) and ends != {code}
                wall |= not ends.isdisjoint(solid)
        corners = [(x, y) for x in (-1, 1) for y in (-width, width)]
        return (
            doorway,
            wall and not doorway,
            doorway and all(cells[cell + x + y] in solid for x, y in corners),
            any(cells[cell + step] in kin for step in (-1, 1, -width, width)),
            any(cells[cell + x] == cells[cell + y] == cells[cell + x + y] == code for x, y in corners),
        )

    sample, count = plan.sample(code), int(plan.counts[code])
    shares = (sum(column) / len(sample) for column in zip(*map(judge, sample), strict=True))
    return Stance(count, *shares)
