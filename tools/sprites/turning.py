"""The last six frames of every enemy: two steps each from behind, going left and going right."""

from collections.abc import Callable

from tools.sprites.canvas import FRAME, Image, Size
from tools.sprites.shading import render
from tools.sprites.solids import Solid

BEHIND, SIDEWAYS = 180, 72  # Degrees. A little of the face still shows from the side.


def turned_frames(walking: Callable[[int], Solid], size: Size = FRAME) -> list[Image]:
    """Render the six frames. `walking(step)` returns the enemy's pose for a step of 1 or -1."""
    lift = size[1] / 32  # Seen from above, the nearer foot would sink out of the frame.
    return [
        render(walking(step).turned(yaw).at(y=0 if yaw == BEHIND else lift), size=size)
        for yaw in (BEHIND, -SIDEWAYS, SIDEWAYS)
        for step in (1, -1)
    ]
