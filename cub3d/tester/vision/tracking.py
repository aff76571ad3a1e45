"""Work out from the hall's far wall how the player has moved."""

import math
from typing import NamedTuple

from cub3d.tester.inputs.rooms import HALL_DISTANCE, HALL_WIDTH
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.vision.corners import MIN_COLUMNS, corners, without_fisheye
from cub3d.tester.vision.walls import WallColumns

DIRECTIONS = (
    ("forward", "back"),
    ("to the right", "to the left"),
    ("round to the right", "round to the left"),
)


class Displacement(NamedTuple):
    """How far the player has moved, in cells. A turn is measured by how far it sweeps along the far wall."""

    forward: float = 0
    right: float = 0
    turn: float = 0

    @property
    def size(self) -> float:
        return max(map(abs, self))

    def direction(self) -> str | None:
        """Name the main direction of the move.

        Return None if no direction is twice as large as the others.
        """
        _, second, first = sorted(range(len(self)), key=lambda axis: abs(self[axis]))
        return DIRECTIONS[first][bool(self[first] < 0)] if abs(self[first]) > 2 * abs(self[second]) else None


class MotionTracker:
    """Compares each view of the hall with the first.

    A flat wall's height is a linear function of x. The line's height and slope give the player's distance and
    angle, and the wall's corners then give the sideways offset.
    """

    def __init__(self, program: ProgramUnderTest, walls: WallColumns, left: float, right: float) -> None:
        """Calibrate from the first view, in which the far wall runs from x = `left` to x = `right`."""
        front = walls.ahead()
        self.program, self.face = program, front.face[0]
        # This is the tangent of half the field of view.
        self.tangent = HALL_WIDTH / HALL_DISTANCE / (right - left)
        self.scale = HALL_DISTANCE * self.height_line(front)[0]  # A wall's height at a distance of 1.
        self.start = self.pose(front, left, right)
        self.side_faces = walls.face[0], walls.face[-1]  # The textures of the left wall and the right.

    def height_line(self, front: WallColumns) -> tuple[float, float]:
        """Return the far wall's height in the middle of the frame, and its slope along x."""
        height, slope = front.fit_heights(1, without_fisheye(front, self.program))
        return height, slope

    def pose(
        self, front: WallColumns, left: float | None, right: float | None
    ) -> tuple[float, float | None, float]:
        """Return the distance from the wall, the offset from its middle if a corner shows, and the angle."""
        height, slope = self.height_line(front)
        angle = -math.atan2(slope / self.tangent, height)
        distance = self.scale / math.hypot(slope / self.tangent, height)
        offsets = [
            side * HALL_WIDTH / 2 - distance * math.tan(angle + math.atan(x * self.tangent))
            for side, x in ((-1, left), (1, right))
            if x is not None
        ]
        return distance, sum(offsets) / len(offsets) if offsets else None, angle

    def move(self, walls: WallColumns) -> Displacement | None:
        """Return the displacement since the first view, or None if the far wall is out of view."""
        front = walls.where(walls.face == self.face)
        if len(front.column) < 4 * MIN_COLUMNS:
            return None
        if front.overflows:
            return Displacement(forward=HALL_DISTANCE)
        distance, offset, angle = self.pose(front, *corners(walls, front))
        right = 0 if offset is None or self.start[1] is None else offset - self.start[1]
        return Displacement(self.start[0] - distance, right, (angle - self.start[2]) * HALL_DISTANCE)

    def large_turn(self, walls: WallColumns) -> str | None:
        """Name a turn that has put the far wall out of view, by the side wall that is now ahead."""
        is_plain = self.program.pixel_mapping and self.program.pixel_mapping.plain
        if is_plain or walls.overflows or len({self.face, *self.side_faces}) < 3:
            return None
        return dict(zip(self.side_faces, DIRECTIONS[2][::-1], strict=True)).get(walls.ahead().face[0])


def tracker_for(walls: WallColumns, program: ProgramUnderTest) -> MotionTracker | None:
    """Start tracking from this view. Return None unless one far corner shows on each side."""
    left, right = corners(walls, walls.ahead())
    if left is None or right is None or not left < -0.1 < 0.1 < right:
        return None
    return MotionTracker(program, walls, left, right)
