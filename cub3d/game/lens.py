"""The field of view. A vertical angle makes a wider window show more, where a horizontal one would crop."""

import math

from cub3d.render.arguments import MAX_FOV, MIN_FOV

USUAL_DEGREES = 53  # vertical: what the original's 66.8 across gives at 4:3


def degrees_across(vertical: float, aspect: float) -> float:
    across = math.degrees(2 * math.atan(math.tan(math.radians(vertical) / 2) * aspect))
    return min(max(across, MIN_FOV), MAX_FOV)
