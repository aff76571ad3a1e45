"""The way out: a green whirlpool in a steel arch, under a sign that says so."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, grid, layered, masked, toned
from tools.sprites.effects import LOOP, twinkle
from tools.sprites.font import lettering
from tools.sprites.palette import GOLD, IRON, LIME, OCHRE, SOOT, STEEL
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import Solid, ball, box, group, hoop, prism

CENTRE = 28
HALF_WIDTH, HALF_HEIGHT = 18, 25


def _arch() -> Solid:
    ring = hoop(STEEL, HALF_WIDTH + 1, 2.8).turned(pitch=90).stretched(y=HALF_HEIGHT / HALF_WIDTH)
    clamp = group(box(GOLD, 9, 7, 8, 1.5), ball(LIME, 2.2).at(z=3.5))
    buttress = prism(IRON, [(14, 0), (28, 0), (26, 11), (20, 22)], 5, 1.5)
    step = box(OCHRE, 44, 5, 16).painted(SOOT, lambda x, y, z: (np.abs(x) + y) % 6 < 3)
    return group(
        ring.at(y=CENTRE),
        group(clamp.turned(roll=25).at(17.5, 41), clamp.turned(roll=-10).at(19.5, 23), buttress).mirrored(),
        step.at(y=2.5),
        box(STEEL, 32, 13, 10).at(y=56.5) - box(SOOT, 28, 9.4, 2, 0.2).at(0, 56.5, 5),
    )


def _whirlpool(phase: float) -> Image:
    x, y = grid()
    across, up = x / HALF_WIDTH, (y - CENTRE) / HALF_HEIGHT
    radius = np.hypot(across, up)
    arms = np.sin(3 * np.arctan2(up, across) + 11 * radius + phase)
    tones = 6.1 - 4.6 * radius + 1.25 * arms * np.minimum(3 * radius, 1) + 3 * (radius > 0.86)
    return masked(toned(np.maximum(tones, 0), LIME), radius < 1)


def draw() -> Sheets:
    arch = render(_arch(), LEVEL_EYE)
    frames = []
    for i, phase in enumerate(LOOP):
        motes = (
            twinkle(LIME, x, y + 3 * i, 3 - abs(i - 1)) for x, y in ((-27, 30), (26, 36), (-7, 8), (8, 14))
        )
        frames.append(layered(_whirlpool(phase), arch, lettering("EXIT", LIME[4 - i // 2], top=4), *motes))
    return {"exit_portal": frames}
