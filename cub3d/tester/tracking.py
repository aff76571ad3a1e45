"""Work out from the hall's far wall how the player has moved."""

import math
from typing import NamedTuple

from cub3d.tester.examinee import Examinee
from cub3d.tester.picture import FEWEST_COLUMNS, corners, straightened
from cub3d.tester.reading import Walls
from cub3d.tester.rooms import HALL_DISTANCE, HALL_WIDTH

WAYS = (("forward", "back"), ("to the right", "to the left"), ("round to the right", "round to the left"))


class Move(NamedTuple):
    """In cells. A turn counts by how far it sweeps along the far wall."""

    forward: float = 0
    right: float = 0
    turn: float = 0

    @property
    def size(self) -> float:
        return max(map(abs, self))

    def way(self) -> str | None:
        """None for a mixture."""
        _, second, first = sorted(range(len(self)), key=lambda axis: abs(self[axis]))
        return WAYS[first][bool(self[first] < 0)] if abs(self[first]) > 2 * abs(self[second]) else None


class Tracker:
    def __init__(self, examinee: Examinee, front: Walls, left: float, right: float) -> None:
        """From the first view, in which the far wall runs from `left` to `right`."""
        self.examinee, self.face = examinee, front.face[0]
        self.tangent = HALL_WIDTH / HALL_DISTANCE / (right - left)  # of the angle of the ray at x = 1
        self.scale = HALL_DISTANCE * self.line(front)[0]  # a wall's height at a distance of 1
        self.start = self.pose(front, left, right)

    def line(self, front: Walls) -> tuple[float, float]:
        height, slope = front.curve(1, straightened(front, self.examinee))
        return height, slope

    def pose(
        self, front: Walls, left: float | None, right: float | None
    ) -> tuple[float, float | None, float]:
        """The distance from the wall, the offset from its middle if a corner shows, and the angle."""
        height, slope = self.line(front)
        angle = -math.atan2(slope / self.tangent, height)
        distance = self.scale / math.hypot(slope / self.tangent, height)
        offsets = [
            side * HALL_WIDTH / 2 - distance * math.tan(angle + math.atan(x * self.tangent))
            for side, x in ((-1, left), (1, right))
            if x is not None
        ]
        return distance, sum(offsets) / len(offsets) if offsets else None, angle

    def move(self, walls: Walls) -> Move | None:
        """None once the far wall is out of view."""
        front = walls.where(walls.face == self.face)
        if len(front.column) < 4 * FEWEST_COLUMNS:
            return None
        if front.overflows:
            return Move(forward=HALL_DISTANCE)
        distance, offset, angle = self.pose(front, *corners(walls, front))
        right = 0 if offset is None or self.start[1] is None else offset - self.start[1]
        return Move(self.start[0] - distance, right, (angle - self.start[2]) * HALL_DISTANCE)


def tracker_for(walls: Walls, examinee: Examinee) -> Tracker | None:
    """None unless both far corners are in view, one on each side."""
    front = walls.ahead()
    left, right = corners(walls, front)
    if left is None or right is None or not left < -0.1 < 0.1 < right:
        return None
    return Tracker(examinee, front, left, right)
