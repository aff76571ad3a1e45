"""Lamps, torches and other sources of light. Some have narrow frames, which cost less to draw."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, Size, layered, shifted
from tools.sprites.effects import LOOP, flame, twinkle
from tools.sprites.palette import ALARM, BARK, BLUE, CERAMIC, FIRE, GOLD, IRON, PLASMA, RED, STEEL, Material
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, group, torus

NARROW: Size = (32, 64)
HANGING: Size = (64, 128)  # With size=2 or more, it hangs overhead.


def _torch() -> list[Image]:
    basket = capsule(IRON, (0, 36, 2), (0, 44, 6), 1).repeated_around(6)
    feet = capsule(IRON, (0, 9, 0), (0, 3, 7), 1.3).repeated_around(3).turned(60)
    stand = group(
        cylinder(BARK, 1.8, 32).at(y=22),
        torus(GOLD, 2, 1).at(y=34),
        torus(IRON, 4.6, 1).at(y=41),
        basket,
        feet,
    )
    still = render(stand, size=NARROW)
    return [layered(flame(39, 6.5, 21, phase, NARROW), still) for phase in LOOP]


def _lantern() -> Solid:
    cage = group(box(FIRE, 9, 11, 9, 2), box(IRON, 1.4, 12, 1.4, 0.3).at(z=6).repeated_around(4).turned(45))
    return group(
        cylinder(IRON, 4, 6, taper=0.5).at(y=3),
        cylinder(IRON, 1.5, 40).at(y=23),
        torus(GOLD, 1.8, 1).at(y=36),
        cylinder(IRON, 4, 3, taper=-1).at(y=43),
        cage.at(y=50),
        cylinder(IRON, 4.6, 5, taper=1.3).at(y=58),
        ball(GOLD, 1.5).at(y=61),
    )


def _beacon(light: Material) -> Solid:
    return group(
        cylinder(IRON, 6, 8, taper=0.3).at(y=6),
        cylinder(light, 3.2, 30).at(y=25),
        *(torus(STEEL, 3.6, 1.1).at(y=y) for y in (11, 20, 29)),
        cylinder(STEEL, 5, 4, taper=-0.3).at(y=40),
    )


def _chandelier() -> list[Image]:
    places = [(round(22 * np.sin(turn)), 22 * np.cos(turn)) for turn in np.linspace(0.3, 6.58, 7)[:-1]]
    wheel = group(
        torus(GOLD, 22, 1.6),
        capsule(IRON, (0, 0, 22), (0, 24, 0), 0.7).repeated_around(3).turned(60),
        *(cylinder(CERAMIC, 1.6, 8).at(x, 5, z) for x, z in places),
    )
    # The player sees it from below.
    still = render(group(wheel.at(y=90), cylinder(IRON, 1, 16).at(y=121)), (0, -1500, 10000), HANGING)
    flames = [
        [shifted(flame(99, 2.4, 8, phase + x, HANGING), x, round(0.16 * z)) for x, z in places]
        for phase in LOOP
    ]
    return [layered(still, *candles) for candles in flames]


def _desk() -> list[Image]:
    still = render(
        group(
            box(BARK, 42, 3, 18).at(y=19),
            box(BARK, 3.4, 16, 3.4).at(17, 11, 6).mirrored(),
            box(BARK, 34, 2.4, 2).at(y=8),
            box(CERAMIC, 8, 2, 10, 0.5).turned(0, 30, 10).at(4.2, 23).mirrored().at(-1, 0, 2),
            box(RED, 9, 3, 8, 0.6).turned(15).at(-15, 22),
            box(BLUE, 8, 3, 8, 0.6).turned(-15).at(-15, 25),
            cylinder(GOLD, 3, 2).at(14, 21.5),
            cylinder(CERAMIC, 1.5, 8).at(14, 26),
        )
    )
    return [layered(still, shifted(flame(30, 2.6, 9, phase), 14, 0)) for phase in LOOP]


def _embers() -> list[Image]:
    """Draw sparks that rise from molten rock."""
    starts = ((-11, 2), (7, 9), (-3, 18), (12, 24))
    return [
        layered(
            *(
                twinkle(FIRE, x + i % 2, (y + 7 * i) % 28 + 2, 2 - (y + 7 * i) % 28 // 14, (32, 32))
                for x, y in starts
            )
        )
        for i in range(len(LOOP))
    ]


def draw() -> Sheets:
    return {
        "decor_torch": _torch(),
        "decor_lantern": [render(_lantern(), LEVEL_EYE, NARROW)],
        "decor_beacon": [render(_beacon(PLASMA), size=NARROW)],
        "decor_alarm": [render(_beacon(ALARM), size=NARROW)],
        "decor_chandelier": _chandelier(),
        "decor_desk": _desk(),
        "decor_embers": _embers(),
    }
