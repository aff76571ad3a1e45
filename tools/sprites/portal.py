"""The exit: a green whirlpool in a steel arch under an EXIT sign, and the same arch when it is sealed."""

import numpy as np

from tools.sprites.canvas import Floats, Image, Mask, Sheets, from_tones, grid, layered, masked
from tools.sprites.effects import LOOP, twinkle
from tools.sprites.font import lettering
from tools.sprites.palette import ALARM, GOLD, IRON, LIME, OCHRE, SLATE, SOOT, STEEL, Material
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import Solid, ball, box, capsule, group, prism, torus

CENTRE = 28
HALF_WIDTH, HALF_HEIGHT = 18, 25


def _is_stripe(x: Floats, y: Floats, z: Floats) -> Mask:
    return np.asarray((np.abs(x) + y) % 6 < 3)


def _arch(lamps: Material) -> Solid:
    ring = torus(STEEL, HALF_WIDTH + 1, 2.8).turned(pitch=90).stretched(y=HALF_HEIGHT / HALF_WIDTH)
    clamp = group(box(GOLD, 9, 7, 8, 1.5), ball(lamps, 2.2).at(z=3.5))
    buttress = prism(IRON, [(14, 0), (28, 0), (26, 11), (20, 22)], 5, 1.5)
    step = box(OCHRE, 44, 5, 16).painted(SOOT, _is_stripe)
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
    return masked(from_tones(np.maximum(tones, 0), LIME), radius < 1)


def _sealed() -> Image:
    """Draw the arch with no whirlpool, behind bars and a red lamp."""
    bars = group(
        *(capsule(STEEL, (x, 6, 2), (x, top, 2), 1.4) for x, top in ((4, 50), (12, 46))),
        *(box(OCHRE, 38, 4.4, 3).at(0, y, 4).painted(SOOT, _is_stripe) for y in (16, 38)),
    ).mirrored()
    lock = group(box(IRON, 14, 13, 5, 2), ball(ALARM, 4.2).at(z=2)).at(0, 27, 5)
    x, y = grid()
    radius = np.hypot(x / HALF_WIDTH, (y - CENTRE) / HALF_HEIGHT)
    dark = masked(from_tones(np.maximum(1.6 - 1.6 * radius, 0), SLATE), radius < 1)
    gate = render(group(_arch(ALARM), bars, lock), LEVEL_EYE)
    return layered(dark, gate, lettering("EXIT", ALARM[2], top=4))


def draw() -> Sheets:
    arch = render(_arch(LIME), LEVEL_EYE)
    frames = []
    for i, phase in enumerate(LOOP):
        motes = (
            twinkle(LIME, x, y + 3 * i, 3 - abs(i - 1)) for x, y in ((-27, 30), (26, 36), (-7, 8), (8, 14))
        )
        frames.append(layered(_whirlpool(phase), arch, lettering("EXIT", LIME[4 - i // 2], top=4), *motes))
    return {"exit_portal": frames, "exit_sealed": [_sealed()]}
