"""Decorations for the fortress and the temple: stonework, fire and plants."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, layered
from tools.sprites.effects import LOOP, flame, twinkle
from tools.sprites.palette import (
    BARK,
    CERAMIC,
    FIRE,
    GOLD,
    IRON,
    LEAF,
    MAGENTA,
    RUST,
    SLATE,
    SOOT,
    STONE,
    VIOLET,
)
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, group, prism, torus


def _pillar() -> Solid:
    shaft = cylinder(STONE, 9, 64) - cylinder(SLATE, 1.1, 38).at(z=9.2).repeated_around(11).turned(16)
    capital = group(
        box(STONE, 28, 8, 28).at(y=32),
        cylinder(STONE, 11.5, 5, taper=-0.5).at(y=26),
        torus(GOLD, 9, 1.3).at(y=21.5),
    )
    ivy = [
        ball(LEAF, 2.1)
        .stretched(1.2)
        .at(9.5 * np.sin(turn), -27 + 1.9 * i + 2 * np.sin(5 * i), 9.5 * np.cos(turn) + 3 * (i < 3))
        for i, turn in enumerate(np.linspace(-1.5, 1.7, 17))
    ]
    chipped = shaft - ball(STONE, 4).roughened(1, 5).at(-8, 10, 7)
    return group(chipped, capital, capital.turned(roll=180), *ivy).at(y=32)


def _statue() -> Solid:
    """Model a knight at rest, with both hands on his sword."""
    helm = cylinder(STONE, 4.8, 11, bevel=2.5) - group(
        box(SOOT, 8, 2, 4, 0.2), box(SOOT, 2, 6, 4, 0.2).at(y=-2)
    ).at(0, 0.6, 4.6)
    robe = cylinder(STONE, 7.5, 22, taper=0.12) - capsule(
        STONE, (0, -12, 9.5), (0, 8, 7.5), 1.6, 0.6
    ).repeated_around(9)
    arm = group(
        ball(STONE, 5).stretched(y=0.7).turned(roll=-20).at(8.5, 44.5, 2),
        capsule(SLATE, (9.5, 42, 1), (10, 36, 4), 2.3),
        capsule(STONE, (10, 35.5, 4), (2, 37, 10), 2.1),
    )
    sword = group(
        prism(CERAMIC, [(0, 10), (2.2, 14), (2.2, 31), (-2.2, 31), (-2.2, 14)], 3, 1.5),
        box(GOLD, 14, 2.2, 3, 0.6).at(y=31.5),
        ball(GOLD, 1.8).at(y=39.5),
    )
    plinth = group(box(SLATE, 28, 4, 18).at(y=4), box(SLATE, 24, 6, 16).at(y=8))
    figure = group(
        helm.at(0, 52, 1),
        prism(GOLD, [(-1.5, 0), (1.5, 0), (0, 7)], 6, 0.5).at(0, 55, 2),
        ball(SLATE, 7.5).stretched(1, 1.1, 0.7).at(y=39),
        robe.at(y=21),
        prism(SLATE, [(-13, 11), (13, 11), (9, 46), (-9, 46)], 3).at(z=-5),
        arm.mirrored(),
        plinth,
    )
    mossy = figure.painted(LEAF, lambda x, y, z: y + 0.3 * x < 5 + 3 * np.sin(0.7 * x) + 2 * np.sin(1.9 * x))
    return group(mossy, sword.at(z=11))


def _brazier() -> list[Image]:
    bowl = ball(IRON, 11).stretched(y=0.75) & box(IRON, 24, 10, 24).at(y=-5)
    foot = group(
        capsule(IRON, (0, 17, 3), (0, 9, 4), 1.6),
        capsule(IRON, (0, 9, 4), (0, 4, 10), 1.6),
        ball(GOLD, 2).at(0, 4, 10),
    )
    crown = group(
        bowl, torus(GOLD, 10.6, 1.3), capsule(GOLD, (0, 0, 10.6), (0, 4, 12), 1.2, 0.4).repeated_around(6)
    )
    coals = ball(FIRE, 9).stretched(y=0.25)
    stand = render(
        group(group(crown, coals).at(y=23), torus(GOLD, 4, 1.2).at(y=11), foot.repeated_around(3).turned(60))
    )
    return [
        layered(stand, flame(23, 8.5, 25, phase), twinkle(FIRE, round(6 * np.sin(phase)), 46 + 3 * i, 2))
        for i, phase in enumerate(LOOP)
    ]


def _frond(reach: float, height: float) -> Solid:
    """Model one leaf, which arches out towards the viewer."""
    along = np.linspace(0, 1, 6)
    spine = [(0, height * np.sin(2.1 * t), reach * t**1.3) for t in along]
    girth = (0.6, 1.2, 2, 2.2, 1.6, 0.3)
    return group(*(capsule(LEAF, spine[i], spine[i + 1], girth[i], girth[i + 1]) for i in range(5)))


def _plant() -> Solid:
    pot = ball(RUST, 8).painted(GOLD, lambda x, y, z: np.abs(y - 1 - np.abs(x % 4 - 2)) < 0.8)
    fronds = (
        (-85, 18, 10),
        (80, 18, 11),
        (-35, 16, 7),
        (30, 15, 8),
        (-115, 14, 19),
        (110, 14, 20),
        (170, 7, 23),
    )
    return group(
        pot.at(y=8.5),
        cylinder(RUST, 5.5, 3).at(y=3),
        torus(RUST, 6, 1.5).at(y=15),
        *(_frond(reach, height).turned(yaw).at(y=15) for yaw, reach, height in fronds),
        *(ball(MAGENTA, 1.8).at(x, y, 5) for x, y in ((-4, 31), (5, 28))),
    )


def _tree() -> Solid:
    wood = group(
        capsule(BARK, (0, 4, 0), (-2, 18, 0), 5, 3.6),
        capsule(BARK, (-2, 18, 0), (2, 40, 0), 3.6, 2.4),
        capsule(BARK, (-2, 20, 0), (-17, 34, 0), 2.6, 1.4),
        capsule(BARK, (0, 24, 0), (15, 36, 2), 2.4, 1.4),
        *(capsule(BARK, (0, 7, 0), (x, 2.5, z), 3.4, 1.2) for x, z in ((-11, 1), (11, 0), (3, 7))),
    )
    boughs = (
        (0, 53, 2, 10.5),
        (-13, 48, 3, 9.5),
        (14, 49, 4, 9),
        (-20, 37, 0, 8.5),
        (20, 38, 1, 8.5),
        (-6, 42, 12, 8),
        (8, 39, 6, 8),
    )
    leaves = group(*(ball(LEAF, radius).stretched(y=0.8).at(x, y, z) for x, y, z, radius in boughs))
    return group(wood.roughened(0.5, 9), leaves.roughened(0.62, 4.6))


def _crystal() -> Image:
    def shard(width: float, height: float) -> Solid:
        profile = [(-9.0, 0.0), (0.75 * width, 0), (width, height - 1.7 * width), (-9, height + 15)]
        # One facet, repeated round the axis, cuts a pointed five-sided column.
        facet = prism(VIOLET, profile, 40, 0).turned(-90)
        return (
            facet.repeated_around(5).turned(32).painted(MAGENTA, lambda x, y, z: y < 0.2 * height + 1.5 * x)
        )

    shards = (
        (0, 0, 5, 38, -4),
        (-6, 2, 3.6, 27, 24),
        (6, 1, 3.8, 29, -25),
        (-8, 6, 2.6, 15, 50),
        (4, 8, 2.8, 15, -22),
    )
    cluster = group(
        *(shard(width, height).turned(roll=lean).at(x, 3, z) for x, z, width, height, lean in shards),
        ball(SOOT, 15).stretched(1, 0.25, 0.65).roughened(1.2, 7).at(y=4),
    )
    return layered(render(cluster), twinkle(MAGENTA, 0, 35, 4), twinkle(MAGENTA, -16, 23, 3))


def draw() -> Sheets:
    return {
        "decor_pillar": [render(_pillar(), LEVEL_EYE)],
        "decor_statue": [render(_statue())],
        "decor_brazier": _brazier(),
        "decor_plant": [render(_plant())],
        "decor_tree": [render(_tree())],
        "decor_crystal": [_crystal()],
    }
