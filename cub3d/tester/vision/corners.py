"""Find a room's far corners among the walls of a frame."""

import numpy as np

from cub3d.tester.inputs.textures import Floats
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.vision.walls import WallColumns

MIN_COLUMNS = 6  # A wall that covers fewer columns is too narrow to measure.
NO_CORNERS = "the far corners of the room cannot be made out"


def without_fisheye(walls: WallColumns, program: ProgramUnderTest) -> Floats:
    """Return the walls' heights as they would be if the program had no fisheye distortion."""
    return np.asarray(walls.height * np.sqrt(np.maximum(1 + program.fisheye * walls.x**2, 0.1)))


def corner_beyond(walls: WallColumns, front: WallColumns, side: int) -> float | None:
    """Return the x at which the front wall meets another on its left (`side` is -1) or its right (1)."""
    step = 2 / walls.shape[0]
    edge = float(front.x[0 if side < 0 else -1])
    beyond = walls.where((walls.face != front.face[0]) & (side * (walls.x - edge) > 0))
    if not len(beyond.column):
        return None
    gaps = side * (beyond.x - edge)
    if gaps.min() < 4.5 * step:
        return edge + side * step / 2
    # A gun or a minimap hides the corner. Heights are linear in x, so it is where the two lines meet.
    nearest = beyond.where((gaps < gaps.min() + 0.2) & (beyond.face == beyond.face[gaps.argmin()]))
    if len(nearest.column) < 3 * MIN_COLUMNS or len(front.column) < 3 * MIN_COLUMNS:
        return None
    difference, slope = nearest.fit_heights(1) - front.fit_heights(1)
    x = float(-difference / slope) if side * slope > 0 else np.inf
    return x if -step <= side * (x - edge) <= gaps.min() + step else None


def corners(walls: WallColumns, front: WallColumns) -> tuple[float | None, float | None]:
    """Return the x of the front wall's left and right corner. Either is None if it is out of view."""
    return corner_beyond(walls, front, -1), corner_beyond(walls, front, 1)
