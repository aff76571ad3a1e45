"""The scenes in which the picture and the controls are judged. Each is drawn for a player facing north."""

from collections.abc import Sequence

from cub3d.tester.palette import Size
from cub3d.tester.staging import Stage, scene_text

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def room(left: int, right: int, ahead: int, behind: int) -> list[str]:
    """An empty room, with this many free cells on each side of the player."""
    wall, floor = "1" * (left + right + 3), f"1{'0' * (left + right + 1)}1"
    return [wall, *[floor] * ahead, f"1{'0' * left}P{'0' * right}1", *[floor] * behind, wall]


# One flat wall fills the view, whichever way the player faces.
SQUARE, SQUARE_DISTANCE = room(3, 3, 3, 3), 3.5
# Only the way ahead is long, and its left wall is nearer than its right.
LOPSIDED, LOPSIDED_LEFT, LOPSIDED_WIDTH = room(1, 2, 6, 1), 1.5, 4
# Both far corners are in view, and give the player's pose.
HALL, HALL_DISTANCE, HALL_WIDTH = room(2, 2, 6, 6), 6.5, 5
# A wall right ahead, with a long way behind it.
PILLAR = [row if number != 16 else "10101" for number, row in enumerate(room(1, 1, 16, 1))]
CLOSET = room(0, 0, 0, 1)  # some refuse a map with no 0


def turned(rows: Sequence[str], facing: str) -> list[str]:
    """So that what lay to the north lies that way."""
    result = list(rows)
    for _ in range(list(COMPASS).index(facing)):
        result = ["".join(column) for column in zip(*reversed(result), strict=True)]
    return result


def stage_of(
    rows: Sequence[str], letter: str = "N", sizes: tuple[Size, ...] = (), **changes: str | None
) -> Stage:
    return Stage("room.cub", scene_text([row.replace("P", letter) for row in rows], **changes), sizes=sizes)
