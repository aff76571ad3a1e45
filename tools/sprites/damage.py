"""The four frames that show an enemy's damage: a flinch, two of an explosion, and the wreck."""

import numpy as np

from tools.sprites.canvas import FRAME, Image, Size, layered, masked
from tools.sprites.effects import cloud, flash, polar, shattered, sparks
from tools.sprites.palette import FIRE, IRON, SOOT, STEEL, Material
from tools.sprites.shading import render
from tools.sprites.solids import Solid, ball, box, group


def damage_frames(
    flinch: Solid, remains: Solid, hull: Material, radius: float, size: Size = FRAME
) -> list[Image]:
    struck, middle = render(flinch, size=size), size[1] // 2
    return [
        layered(
            _white_hot(struck),
            flash(FIRE, 3, middle + 3, 9, size=size),
            sparks(3, middle + 3, 12, 23, seed=1, size=size),
        ),
        layered(
            flash(FIRE, 0, middle, radius + 8, spikes=12, size=size),
            shattered(struck, middle, 0.12, seed=3),
            cloud(FIRE, middle, 0.52 * radius, 0.26 * radius, heat=6.9, seed=4, size=size),
            sparks(0, middle, radius, radius + 7, seed=2, size=size),
        ),
        layered(
            cloud(SOOT, middle + 2, 0.8 * radius, 0.3 * radius, heat=7, seed=5, size=size),
            shattered(masked(struck, polar(0, middle, size)[0] % 9 < 5), middle, 0.4, seed=3),
            cloud(FIRE, middle - 1, 0.52 * radius, 0.22 * radius, heat=5.2, seed=6, size=size),
            sparks(0, middle, radius + 2, middle - 1, seed=7, size=size),
        ),
        render(_wreck(remains, hull, radius), size=size),
    ]


def _white_hot(image: Image) -> Image:
    """Brighten all but the darkest lines, so that the shape stays readable."""
    colours = image[..., :3].astype(float)
    glare = 0.75 * np.maximum(colours.max(axis=2, keepdims=True) - 90, 0)
    return np.dstack([np.minimum(1.3 * colours + glare, 255).astype(np.uint8), image[..., 3]])


def _wreck(remains: Solid, hull: Material, radius: float) -> Solid:
    litter = group(
        ball(SOOT, 1).stretched(radius * 0.9, 3, 7).roughened(1, 7).at(y=3),
        box(hull, 7, 2, 5, 0.5).turned(30, 30, 20).at(-radius + 2, 4, 4),
        box(STEEL, 4, 3, 3, 0.5).turned(20, 0, 30).at(radius - 1, 3, 3),
        box(IRON, 5, 3, 3, 0.5).turned(40).at(6, 4, 10),
        *(ball(FIRE, 1.1).at(x, y, 10) for x, y in ((-7, 4), (1, 5), (11, 4))),
    )
    scorched = remains.painted(SOOT, lambda x, y, z: np.sin(0.5 * x + 2 * np.sin(0.45 * y)) > 0.2 * y - 0.3)
    return group(litter, scorched)
