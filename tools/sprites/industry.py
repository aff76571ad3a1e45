"""Decor for the foundry and the reactor."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, filled, from_tones, grid, layered, masked
from tools.sprites.effects import LOOP, twinkle
from tools.sprites.palette import ALARM, FIRE, GOLD, IRON, OCHRE, PLASMA, RED, RUST, SOOT, STEEL, TEAL
from tools.sprites.parts import cog
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, disc, group, prism, torus


def _barrel() -> Solid:
    can = cylinder(TEAL, 10.5, 26) - cylinder(IRON, 9, 2).at(y=13)
    banded = can.painted(OCHRE, lambda x, y, z: np.abs(y) < 4).painted(
        SOOT, lambda x, y, z: (np.abs(y) < 4) & ((x + y) % 7 < 3)
    )
    rusty = banded.painted(RUST, lambda x, y, z: y < -10 + 2 * np.sin(0.8 * x) + 0.25 * x)
    ribs = (torus(STEEL, 10.2, 1.1).at(y=y) for y in (-12.5, -4.8, 4.8, 12.6))
    return group(rusty, *ribs, cylinder(STEEL, 2, 2).at(4, 13, 1)).at(y=17)


def _fuel() -> Solid:
    """Model the explosive barrel. It differs from the plain one in shape and label as well as in colour."""
    sign = prism(OCHRE, [(0, -7.5), (7.5, 0), (0, 7.5), (-7.5, 0)], 2, 0.4)
    tongue = group(ball(SOOT, 2.9).at(y=-1.6), capsule(SOOT, (0, -1, 0), (1, 4.4, 0), 2.3, 0.4)).stretched(
        z=0.4
    )
    return group(
        cylinder(RED, 12, 30, bevel=4),
        *(torus(IRON, 11.8, 1.3).at(y=y) for y in (-10.5, 10.5)),
        cylinder(IRON, 10.5, 4).at(y=-14.5),
        group(sign, tongue.at(z=1)).at(0, 1.5, 11.8),
        cylinder(STEEL, 2.2, 6).at(y=17),
        torus(GOLD, 4.4, 1.1).at(y=20),
        ball(FIRE, 2).at(7, 15.5, 4),
    ).at(y=19)


def _lamp() -> Image:
    shade = ball(TEAL, 10.5).stretched(y=0.7) & box(TEAL, 24, 10, 24).at(y=5)
    lamp = group(
        cylinder(IRON, 4, 4, taper=-0.5).at(y=63),
        cylinder(STEEL, 1, 10).at(y=59),
        cylinder(GOLD, 2.6, 3).at(y=56),
        group(shade, torus(GOLD, 10.4, 1.1), ball(FIRE, 5).at(y=-1)).at(y=48),
    )
    return layered(render(lamp, LEVEL_EYE), twinkle(FIRE, -1, 44, 3), twinkle(FIRE, 0, 44, 3))


def _scrap() -> Solid:
    pipe = disc(STEEL, 3.2, 20) - disc(SOOT, 2, 30)
    return group(
        ball(SOOT, 20).stretched(1, 0.3, 0.45).roughened(1.3, 8).at(y=3),
        cog(RUST, 7, 9).turned(15, -15).at(-7, 9, 1),
        cog(STEEL, 3.6, 6).turned(10, -10).at(-1, 6, 10),
        box(OCHRE, 13, 9, 2, 0.5).turned(-20, -30, -28).at(7, 9, -1),
        pipe.turned(42, -12).at(11, 6, 4),
        box(TEAL, 8, 5, 6).turned(35, 0, 15).at(-16, 4, 5),
        capsule(STEEL, (1, 5, -3), (3, 18, -3), 1),
    )


def _terminal() -> list[Image]:
    keys = (box(STEEL, 2, 2, 2, 0.4).at(x, 0.6, z) for x in range(-8, 9, 4) for z in (-2, 2))
    cabinet = render(
        group(
            box(STEEL, 28, 22, 12, 2).at(y=34) - box(SOOT, 22, 16, 3, 0.4).at(0, 34.3, 6),
            group(box(IRON, 28, 3, 11), *keys).turned(pitch=30).at(0, 21, 8),
            box(STEEL, 20, 20, 12)
            .painted(SOOT, lambda x, y, z: (np.abs(x + 2) < 5) & (np.abs(y + 1) < 4) & (y % 2 < 1))
            .at(y=12),
            box(IRON, 26, 4, 15).at(y=4),
            capsule(RUST, (12, 25, -2), (15, 14, -2), 1.3),
            capsule(RUST, (15, 14, -2), (13, 3, -2), 1.3),
        )
    )
    x, y = grid()
    frames = []
    for i, phase in enumerate(LOOP):
        trace = np.abs(y - 36 - 2.6 * np.sin(0.6 * x + phase)) < 1
        meters = (y < 30 + 1.6 * np.sin(2.2 * (x // 3) + phase)) & (y > 27) & ((x + 10) % 3 > 1)
        screen = from_tones(np.select([trace, meters], [4.0, 2.0], 0.0), PLASMA)
        diode = filled((np.abs(x - 6) < 1) & (np.abs(y - 8 - 4 * (i // 2)) < 1), ALARM[3])
        frames.append(layered(cabinet, masked(screen, (np.abs(x) < 10) & (np.abs(y - 33) < 7)), diode))
    return frames


def draw() -> Sheets:
    return {
        "barrel_fuel": [render(_fuel())],
        "decor_barrel": [render(_barrel())],
        "decor_lamp": [_lamp()],
        "decor_scrap": [render(_scrap())],
        "decor_terminal": _terminal(),
    }
