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


def corners(walls: WallColumns, front: WallColumns) -> tuple[float | None, float | None]:
    """Return the x at which the front wall meets another on its left and on its right, or None if out of
    view.
    """
    step = 2 / walls.shape[0]
    others = walls.x[walls.face != front.face[0]]
    left, right = float(front.x[0]), float(front.x[-1])
    return (
        left - step / 2 if np.any((others < left) & (others > left - 4.5 * step)) else None,
        right + step / 2 if np.any((others > right) & (others < right + 4.5 * step)) else None,
    )
