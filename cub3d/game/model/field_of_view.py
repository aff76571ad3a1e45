"""The field of view. The game sets it vertically, so that a wider window shows more and crops nothing."""

import math

from cub3d.render.arguments import MAX_FOV, MIN_FOV

CAMPAIGN_DEGREES = 53  # This vertical angle equals the C program's 66.8 degrees across in a 4:3 window.


def horizontal_degrees(vertical: float, aspect: float) -> float:
    """Convert a vertical field of view, for a frame whose width is `aspect` times its height."""
    across = math.degrees(2 * math.atan(math.tan(math.radians(vertical) / 2) * aspect))
    return min(max(across, MIN_FOV), MAX_FOV)
