"""The shooter: a white and violet sentry on a tripod, with one lens above its gun."""

import numpy as np

from tools.sprites.canvas import Sheets, layered
from tools.sprites.damage import damage_frames
from tools.sprites.effects import charging_glow, flash, halo
from tools.sprites.palette import CERAMIC, IRON, MAGENTA, STEEL, VIOLET, Material
from tools.sprites.parts import cannon, leg, lens
from tools.sprites.shading import render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, group, prism
from tools.sprites.turning import turned_frames

HEAD_HEIGHT = 37
MUZZLE_HEIGHT = 27


def _head(light: Material, flare: float = 0) -> Solid:
    """Model the head. `flare`, from 0 to 1, swings its side vanes open to show the coils behind them."""
    shell = ball(CERAMIC, 10).stretched(1.15, 0.95).painted(VIOLET, lambda x, y, z: (np.abs(x) < 2) & (y > 0))
    vane = prism(VIOLET, [(0, -7), (4.5, -3), (5, 5), (2, 11), (0, 5)], 8, 1.6)
    return group(
        shell.painted(IRON, lambda x, y, z: (np.abs(y - 1) < 1.6) | (y < -5.5)),
        lens(light, 3.8).at(0, 2.2, 9),
        group(vane.at(1), box(light, 2, 9, 5, 0.5))
        .turned(roll=-38 * flare)
        .at(11 + 6 * flare, 4 * flare)
        .mirrored(),
        capsule(STEEL, (0, 0, 0), (11 + 6 * flare, 4 * flare, 0), 1.6).mirrored(),
        box(IRON, 13, 6, 12).at(0, -8, 3),
        cannon(light, 4.2, 12).at(0, -7, 15),
    )


def _tripod(stride: float, swing: float) -> Solid:
    sides = [
        leg(
            CERAMIC,
            (3 * side, 18, 0),
            (14 * side, 21 + lift, 3 - side * swing / 2),
            (17 * side, 3.5 + lift, 5 - side * swing),
            2.8,
        )
        for side, lift in ((-1, max(stride, 0)), (1, max(-stride, 0)))
    ]
    return group(
        *sides,
        leg(VIOLET, (0, 18, 0), (0, 15, -9), (0, 1, -12), 2.6),
        cylinder(STEEL, 2.4, 14).at(y=25),
        cylinder(VIOLET, 5, 6, taper=-0.35).at(y=18),
    )


def _shooter(head: Solid, stride: float = 0, swing: float = 0) -> Solid:
    return group(head.at(y=HEAD_HEIGHT), _tripod(stride, swing))


def draw() -> Sheets:
    walk = [render(_shooter(_head(MAGENTA).turned(roll=-stride / 2), stride)) for stride in (5, -5)]
    wind_up = layered(
        halo(render(_shooter(_head(MAGENTA, 1))), MAGENTA), charging_glow(MAGENTA, 0, MUZZLE_HEIGHT, 10)
    )
    attack = layered(render(_shooter(_head(MAGENTA, 0.5).at(y=2))), flash(MAGENTA, 0, MUZZLE_HEIGHT + 1, 20))
    flinch = _shooter(_head(MAGENTA, 0.3).turned(-20, -14, 16).at(-2), stride=4)
    remains = group(
        _head(IRON, 0.4).turned(5, -18, -20).at(0, 5),
        leg(CERAMIC, (-6, 3, 8), (-17, 11, 8), (-24, 4, 8), 2.6),
        capsule(CERAMIC, (10, 4, 5), (21, 7, 2), 2.6, 1.2),
    )
    turned = turned_frames(lambda step: _shooter(_head(MAGENTA), 3 * step, 7 * step))
    return {
        "enemy_shooter": [*walk, wind_up, attack, *damage_frames(flinch, remains, VIOLET, radius=22), *turned]
    }
