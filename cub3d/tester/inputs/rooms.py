"""The scenes in which the picture and the controls are judged. Each is drawn for a player facing north."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from cub3d.loading import load
from cub3d.sim.world import World
from cub3d.tester.inputs.fixtures import ProgramQuirks, SceneFixture, scene_text, write_fixture
from cub3d.tester.inputs.textures import Size

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def room(left: int, right: int, ahead: int, behind: int) -> list[str]:
    """Return the rows of an empty room, with this many free cells on each side of the player, `P`."""
    wall, floor = "1" * (left + right + 3), f"1{'0' * (left + right + 1)}1"
    return [wall, *[floor] * ahead, f"1{'0' * left}P{'0' * right}1", *[floor] * behind, wall]


# One flat wall fills the view, whichever way the player faces.
SQUARE, SQUARE_DISTANCE = room(3, 3, 3, 3), 3.5
# Only the wall ahead is far away, and the left wall is nearer than the right.
LOPSIDED, LOPSIDED_LEFT, LOPSIDED_WIDTH = room(1, 2, 6, 1), 1.5, 4
# Both far corners are in view, and give the player's pose.
HALL, HALL_DISTANCE, HALL_WIDTH = room(2, 2, 6, 6), 6.5, 5
# A pillar stands right ahead, with a long corridor behind it.
PILLAR = [row if number != 16 else "10101" for number, row in enumerate(room(1, 1, 16, 1))]
# The wall ahead is as far away as in SQUARE, and every other is much farther.
FACING_WALL = room(5, 5, 3, 5)
AGAINST_WALL = room(1, 1, 0, 1)
# Each wall has two pillars against it. The room is the same when mirrored or given a quarter turn, so a
# mirrored world or a wrong direction at the spawn, which have cases of their own, do not change its outline.
ALCOVES = [
    "11111111111",
    "10010001001",
    "10000000001",
    "11000000011",
    "10000000001",
    "10000P00001",
    "10000000001",
    "11000000011",
    "10000000001",
    "10010001001",
    "11111111111",
]
ALCOVES_DISTANCE = 4.5
CLOSET = room(0, 0, 0, 1)  # It has two cells, as some programs refuse a map with no 0.


def rotated(rows: Sequence[str], facing: str) -> list[str]:
    """Rotate a map clockwise, so that what lay to the north lies in the direction `facing`."""
    result = list(rows)
    for _ in range(list(COMPASS).index(facing)):
        result = ["".join(column) for column in zip(*reversed(result), strict=True)]
    return result


def room_fixture(
    rows: Sequence[str], letter: str = "N", sizes: tuple[Size, ...] = (), **changes: str | None
) -> SceneFixture:
    """Make a fixture from a map, with `letter` in place of its `P`."""
    return SceneFixture(
        "room.cub", scene_text([row.replace("P", letter) for row in rows], **changes), sizes=sizes
    )


def world_of(fixture: SceneFixture) -> World:
    """Load a fixture with cub3d itself, for a picture to compare with the program's."""
    with tempfile.TemporaryDirectory(prefix="cub3d-test-") as folder:
        write_fixture(Path(folder), fixture, ProgramQuirks())
        return World(load(Path(folder, fixture.file_name)))
