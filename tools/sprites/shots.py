"""Projectiles and their impacts. Each frame is square, with its subject in the middle."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, Size, from_tones, layered, masked
from tools.sprites.effects import cloud, flash, polar, sparks, twinkle
from tools.sprites.palette import FIRE, LIME, RED, SOOT, STEEL
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import box, disc, group

SMALL: Size = (32, 32)


def _spark() -> list[Image]:
    embers = ((-11, 17), (9, 22), (12, 11), (-5, 6), (-3, 26), (4, 8))
    return [
        flash(FIRE, 0, 16, 8, size=SMALL),
        layered(sparks(0, 16, 7, 12, seed=1, size=SMALL), flash(FIRE, 0, 16, 10, 12, SMALL)),
        layered(
            masked(sparks(0, 16, 11, 15, seed=1, size=SMALL), polar(0, 16, SMALL)[0] > 7),
            twinkle(FIRE, 0, 16, 3, SMALL),
        ),
        layered(*(twinkle(FIRE, x, y, 1 + i % 2, SMALL) for i, (x, y) in enumerate(embers))),
    ]


def _burst() -> list[Image]:
    distance, angle = polar(0, 32)
    wisps = np.sin(5 * angle + distance / 3) + distance / 8

    def smoke(spread: float, puff: float) -> Image:
        return cloud(SOOT, 32, spread, puff, heat=7.2, seed=5)

    return [
        flash(FIRE, 0, 32, 19, spikes=12),
        layered(flash(FIRE, 0, 32, 31, spikes=12), cloud(FIRE, 32, 11, 7, heat=8, seed=4)),
        layered(cloud(FIRE, 32, 19, 9.5, heat=7.2, seed=4), sparks(0, 32, 26, 31, seed=2)),
        layered(smoke(21, 8.5), cloud(FIRE, 32, 15, 7.5, heat=5.8, seed=6), sparks(0, 32, 27, 31, seed=7)),
        layered(smoke(23, 7), cloud(FIRE, 33, 10, 4, heat=4.2, seed=8)),
        masked(smoke(25, 4.6), wisps > 1.8),
    ]


def _bolt(turn: float) -> Image:
    distance, angle = polar(0, 16, SMALL)
    edge = 11.5 + 3.5 * np.sin(5 * angle + 0.45 * distance + turn)
    return from_tones(np.where(distance < edge, 8 - 6.6 * distance / edge, -1), LIME)


def _shell(spin: float) -> Image:
    """Draw the launcher's shell from behind, as the player who fired it sees it."""
    fins = box(RED, 2.6, 4, 9, 0.5).at(z=9).repeated_around(4).turned(spin, 90)
    body = render(group(disc(STEEL, 7.5, 8), fins).at(y=16), LEVEL_EYE, SMALL)
    return layered(body, flash(FIRE, 0, 16, 10 + spin / 15, 12, SMALL))


def draw() -> Sheets:
    return {
        "effect_spark": _spark(),
        "effect_burst": _burst(),
        "effect_bolt": [_bolt(0), _bolt(np.pi)],
        "effect_shell": [_shell(0), _shell(45)],
    }
