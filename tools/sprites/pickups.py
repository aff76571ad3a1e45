"""Things to collect. They bob and twinkle, so that the player can tell them from decorations."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, layered, shifted
from tools.sprites.effects import twinkle
from tools.sprites.guns import launcher, repeater, scattergun
from tools.sprites.palette import (
    ALARM,
    BLUE,
    CERAMIC,
    FIRE,
    GOLD,
    IRON,
    LIME,
    OLIVE,
    PLASMA,
    RED,
    STEEL,
    TEAL,
    Material,
)
from tools.sprites.shading import render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, disc, group, prism, torus

BOB = (0, 1, 2, 1)
TWINKLE_REACH = (0, 2, 4, 2)


def _medkit() -> Solid:
    return group(
        box(RED, 22, 16, 9, 2).painted(CERAMIC, lambda x, y, z: np.abs(x) > 8),
        group(box(CERAMIC, 10, 4, 2, 0.9), box(CERAMIC, 4, 10, 2, 0.9)).at(0, 1.1, 4.8),
        (box(STEEL, 12, 8, 3) - box(IRON, 8, 4, 9, 0.3)).at(y=8.5),
    ).at(y=10)


def _power_cell() -> Solid:
    return group(
        cylinder(PLASMA, 2.3, 9),
        cylinder(STEEL, 2.9, 2.6).at(y=5),
        cylinder(GOLD, 1.4, 3).at(y=7),
    )


def _clip() -> Solid:
    holder = box(OLIVE, 14, 5, 7, 1).painted(GOLD, lambda x, y, z: np.abs(y) < 0.8)
    return group(holder.at(y=4), _power_cell().at(3.2, 8.5).mirrored())


def _ammo() -> Solid:
    crate = box(OLIVE, 22, 9, 9, 1.2).painted(IRON, lambda x, y, z: np.abs(y - 0.5) < 2)
    return group(
        crate.painted(GOLD, lambda x, y, z: (np.abs(y - 0.5) < 2) & ((x + y + 0.5) % 6 < 3)).at(y=6.5),
        *(_power_cell().at(x, 14.5) for x in (-7, 0, 7)),
    )


def _armor() -> Solid:
    chest = prism(TEAL, [(0, -5), (6, -3), (9, 3), (8, 9), (0, 9)], 10, 2.5).turned(yaw=16)
    return group(
        chest.mirrored() - capsule(IRON, (0, 10, -9), (0, 9, 9), 3.8),
        ball(STEEL, 4.2).stretched(y=0.85).turned(roll=-25).at(9, 6.5, 1).mirrored(),
        box(TEAL, 13, 4, 8, 1.5).at(y=-5),
        box(STEEL, 15, 3, 9).at(y=-8),
        box(GOLD, 4, 3, 2, 0.5).at(0, -8, 4.5),
        disc(IRON, 3.2, 2).at(0, 2, 4.6),
        ball(LIME, 2.2).at(0, 2.2, 5.4),
    ).at(y=12)


def _chalice() -> Solid:
    bowl = ball(GOLD, 8) & box(GOLD, 20, 10, 20).at(y=-4)
    return group(
        group(bowl, torus(GOLD, 7.6, 1.1).at(y=1), ball(ALARM, 2.2).at(0, -2, 7)).at(y=19),
        ball(PLASMA, 2.6).at(-3, 21),
        ball(LIME, 2.4).at(3.5, 21),
        ball(ALARM, 2.6).at(0.5, 23, -2),
        torus(GOLD, 3, 0.9).turned(pitch=90).at(8.5, 15.5).mirrored(),
        cylinder(GOLD, 1.7, 9).at(y=8),
        ball(GOLD, 2.7).at(y=8),
        cylinder(GOLD, 4.6, 3.4, taper=1.1).at(y=4),
    )


def _key(metal: Material, gem: Material, bow: Solid) -> Solid:
    return group(
        bow.at(y=19),
        ball(gem, 2.8).at(0, 19.3, 1.5),
        cylinder(metal, 2, 13).at(y=8),
        cylinder(STEEL, 3, 2).at(y=12),
        *(box(metal, 7, 2.6, 2, 0.6).at(3.5, y) for y in (3, 7)),
    )


def _as_pickup(gun: Solid) -> Solid:
    """Turn a gun sideways, halve its size and lift it off the floor."""
    return gun.at(z=26).turned(-90, 0, 10).stretched(0.5, 0.5, 0.5).at(y=20)


def _bobbing(solid: Solid, light: Material, x: int, y: int) -> list[Image]:
    """Return four frames in which the solid rises and falls, with a twinkle at (x, y)."""
    still = render(solid)
    return [
        shifted(layered(still, twinkle(light, x, y, reach)), 0, lift)
        for lift, reach in zip(BOB, TWINKLE_REACH, strict=True)
    ]


def draw() -> Sheets:
    # The keys differ in shape too, for players who cannot tell the colours apart.
    diamond = prism(RED, [(0, -8), (8.5, 0), (0, 8), (-8.5, 0)], 4, 1.6) - disc(IRON, 3.6, 9)
    ring = torus(BLUE, 5.2, 1.9).turned(pitch=90)
    return {
        "pickup_health": _bobbing(_medkit(), PLASMA, -9, 16),
        "pickup_ammo": _bobbing(_ammo(), PLASMA, 6, 21),
        "pickup_clip": _bobbing(_clip(), PLASMA, 3, 15),
        "pickup_armor": _bobbing(_armor(), LIME, -11, 20),
        "pickup_score": _bobbing(_chalice(), FIRE, -7, 19),
        "pickup_scattergun": _bobbing(_as_pickup(scattergun(FIRE)), FIRE, 16, 28),
        "pickup_launcher": _bobbing(_as_pickup(launcher(ALARM, loaded=True)), FIRE, 14, 30),
        "pickup_repeater": _bobbing(_as_pickup(repeater(PLASMA, 0)), PLASMA, 18, 29),
        "key_red": _bobbing(_key(RED, FIRE, diamond), FIRE, -5, 22),
        "key_blue": _bobbing(_key(BLUE, PLASMA, ring), PLASMA, -5, 22),
    }
