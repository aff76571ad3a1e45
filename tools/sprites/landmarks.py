"""Landmarks that help the player to navigate. They have enough pixels for size=2 or size=3."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, Size, from_tones, grid, layered, masked, outlined
from tools.sprites.effects import LOOP, flash, twinkle
from tools.sprites.palette import FIRE, GOLD, IRON, LIME, OCHRE, PLASMA, RED, RUST, SOOT, STEEL, STONE, TEAL
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, disc, group, prism, torus

LARGE: Size = (96, 128)


def _flag() -> list[Image]:
    pole = render(group(cylinder(STEEL, 1.2, 60).at(y=30), ball(GOLD, 2.2).at(y=60.5)), LEVEL_EYE)
    x, y = grid()
    frames = []
    for phase in LOOP:
        wave = 0.3 * x - phase
        up = y - 48 - np.sin(wave) * x / 11
        cloth = (x > 1) & (abs(up) < 9 - x / 9) & (x < 23 + abs(up))
        tones = 3 + 1.1 * np.cos(wave)
        cross = (abs(up) < 1.6) | (abs(x - 10) < 1.6)
        flag = layered(from_tones(tones, RED), masked(from_tones(tones + 1, GOLD), cross))
        frames.append(layered(outlined(masked(flag, cloth)), pole))
    return frames


def _fountain() -> list[Image]:
    def bowl(radius: float) -> Solid:
        dish = ball(STONE, radius).stretched(y=0.45) & box(STONE, 60, 20, 60).at(y=-10)
        return group(dish, torus(STONE, radius, 1.3), cylinder(PLASMA, radius - 1, 1))

    stem = group(
        cylinder(STONE, 2.6, 40).at(y=22), cylinder(STONE, 7, 7, taper=0.8).at(y=5), ball(GOLD, 3).at(y=44)
    )
    stone = render(group(stem, bowl(17).at(y=21), bowl(9).at(y=37)))
    x, y = grid()
    frames = []
    for phase in LOOP:
        jets = []
        for top, start, reach, drop in ((58, 0, 13, 36), (37, 9, 5, 15), (21, 17, 8, 20)):
            fall = np.clip((top - y) / drop, 0, None)
            jet = (abs(abs(x) - start - reach * fall**0.5) < 1 + (fall < 0.1)) & (y < top) & (fall < 1)
            jets.append(np.where(jet, 3.9 + 1.6 * np.sin(0.8 * y + phase), -1))
        spout = np.where((abs(x) < 1) & (y > 46) & (y < 58), 4.5 + np.sin(y - phase), -1)
        frames.append(layered(stone, from_tones(np.max([*jets, spout], axis=0), PLASMA)))
    return frames


def _crucible() -> list[Image]:
    pot = cylinder(IRON, 23, 40, taper=-0.16, bevel=6) - cylinder(FIRE, 21, 8).at(y=20)
    bands = (torus(RUST, 23 + 0.16 * y, 2).at(y=y) for y in (-10, 6, 18))
    tower = group(
        box(OCHRE, 8, 112, 8).painted(SOOT, lambda x, y, z: (y < -30) & ((x + y) % 10 < 5)).at(40, 56),
        box(IRON, 14, 7, 14).at(40, 4),
        capsule(STEEL, (24, 80, 0), (40, 80, 0), 4),
        capsule(RUST, (40, 96, 0), (24, 112, 0), 2.4),
    )
    rig = group(
        group(pot, *bands).turned(pitch=48).at(y=82), tower.mirrored(), box(RUST, 92, 9, 10).at(y=116)
    )
    still = render(rig, LEVEL_EYE, LARGE)
    x, y = grid(LARGE)
    frames = []
    for i, phase in enumerate(LOOP):
        width = 3.2 + y / 22 + 0.7 * np.sin(0.4 * y + phase)
        heat = 6 - 3.4 * (x / width) ** 2 + 0.8 * np.sin(0.25 * y + phase + x)
        pour = from_tones(np.where((abs(x) < width) & (y < 82), heat, -1), FIRE)
        drops = (twinkle(FIRE, side * (12 + 4 * i), 14 + 9 * i - 3 * i * i, 2, LARGE) for side in (-1, 1))
        frames.append(
            layered(still, flash(FIRE, 0, 2, 17 + 3 * (i % 2), 14 + 2 * (i % 2), LARGE), pour, *drops)
        )
    return frames


def _idol() -> Solid:
    """Draw a seated sun god in gold and jade."""
    rays = (
        prism(GOLD, [(-5, 0), (5, 0), (0, 14)], 4)
        .turned(pitch=90)
        .at(z=22)
        .repeated_around(14)
        .turned(pitch=90)
    )
    face = prism(TEAL, [(-6, -16), (6, -16), (14, -5), (14, 12), (-14, 12), (-14, -5)], 18, 3)
    eye = group(box(SOOT, 9, 6, 2), ball(LIME, 2.8).stretched(1.3).at(z=0.5)).at(7, 3, 8.6)
    head = group(
        face - box(SOOT, 14, 5, 6).at(0, -9, 9),
        group(eye, disc(GOLD, 5, 5).at(17, -3, 3), box(STONE, 2.6, 3, 2, 0.4).at(3.5, -7.6, 8)).mirrored(),
        prism(GOLD, [(-3.6, -4), (3.6, -4), (1, 8), (-1, 8)], 6).at(z=10),
        box(GOLD, 32, 6, 21, 1.5).at(y=12),
        ball(RED, 3.4).at(0, 12, 10.5),
        group(disc(RED, 23, 3), rays).at(0, 2, -9),
    )
    side = group(
        ball(GOLD, 9).at(22, 63),
        capsule(STONE, (24, 60, 0), (30, 42, 6), 6),
        capsule(STONE, (30, 42, 6), (19, 39, 20), 5.4),
        box(STONE, 15, 28, 18, 4).at(15, 22, 13),
        box(GOLD, 17, 5, 20, 1.5).at(15, 15, 13),
        box(TEAL, 12, 5, 11, 2).at(16, 38, 19),
    )
    collar = disc(GOLD, 19, 22).painted(TEAL, lambda x, y, z: np.hypot(x, y) % 7 < 3)
    return group(
        head.at(0, 88, 4),
        box(STONE, 38, 46, 20, 5).at(y=46),
        collar.at(0, 68, 1) & box(GOLD, 50, 22, 50).at(y=58),
        side.mirrored(),
        prism(RED, [(0, 10), (7, 16), (7, 38), (-7, 38), (-7, 16)], 3).at(z=15),
        box(STONE, 70, 34, 22, 2).at(0, 20, -6),
        box(STONE, 84, 9, 44, 2).painted(TEAL, lambda x, y, z: abs(x % 10 - 5) + abs(y) < 3).at(y=4.5),
    )


def draw() -> Sheets:
    return {
        "decor_flag": _flag(),
        "decor_fountain": _fountain(),
        "decor_crucible": _crucible(),
        "decor_idol": [render(_idol(), LEVEL_EYE, LARGE)],
    }
