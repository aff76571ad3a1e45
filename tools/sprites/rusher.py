"""The rusher: a crimson drone that hovers inside a spinning saw."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, from_tones, grid, layered, shifted
from tools.sprites.damage import damage_frames
from tools.sprites.effects import flash, halo, polar, sparks
from tools.sprites.palette import ALARM, CERAMIC, FIRE, IRON, PLASMA, RED, SOOT, STEEL, Material
from tools.sprites.shading import LEVEL_EYE, render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, group, prism
from tools.sprites.turning import BEHIND

TEETH = 10
SIDEWAYS = 52  # Degrees. Any more, and the saw would thin to a line.


def _saw(material: Material, radius: float, spin: float) -> Solid:
    """Model a circular saw that faces the viewer, turned by `spin` teeth."""
    tooth = prism(material, [(-4, -6), (3.6, -6), (3.2, 1.5)], 3, 1.3).turned(pitch=90).at(z=radius)
    rim = cylinder(material, radius - 4, 3) - cylinder(IRON, radius - 6.6, 9)
    spokes = box(IRON, 3, 2, radius - 5).at(z=radius / 2 - 2).repeated_around(TEETH // 2)
    return group(rim, spokes, tooth.repeated_around(TEETH)).turned(yaw=spin * 360 / TEETH, pitch=90)


def _body(eye: Material) -> Solid:
    socket = prism(SOOT, [(-1, -4.4), (6, -3.4), (8.4, 5), (-1, 1)], 9, 0).at(z=9.5).mirrored()
    glare = ball(eye, 3).stretched(1.1, 0.7, 0.5).turned(roll=28).at(4, -0.4, 6.5).mirrored()
    return group(
        ball(RED, 10).painted(IRON, lambda x, y, z: (np.abs(x) < 1) & (y > 0)) - socket,
        glare,
        capsule(CERAMIC, (5, -6, 7), (3.5, -11, 9), 1.7, 0.5).mirrored(),
    )


def _rusher(saw: Solid, tilt: float = 0, scale: float = 1) -> Solid:
    drone = group(_body(FIRE), saw.turned(-10, -12).at(z=-1))
    return drone.turned(roll=tilt).stretched(scale, scale, scale).at(y=32)


def _jets(reach: int) -> Image:
    across, up = grid()
    heat = 1 - (21 - up) / reach - np.abs(np.abs(across) - 6.5) / 5
    return from_tones(np.where((heat > 0) & (up < 23), 1.8 + 6 * heat, -1), PLASMA)


def _slash() -> Image:
    """Draw the crescent of hot air that the saw leaves behind."""
    inside, outside = polar(-3, 40)[0] - 26, 27 - polar(0, 33)[0]
    return from_tones(
        np.where((inside > 0) & (outside > 0), 2.5 + 1.6 * np.minimum(inside, 2 * outside), -1), FIRE
    )


def _hovering(yaw: float) -> list[Image]:
    drones = (render(_rusher(_saw(STEEL, 17, step / 2)).turned(yaw), LEVEL_EYE) for step in (0, 1))
    return [shifted(layered(_jets(11 + 4 * step), drone), 0, step) for step, drone in enumerate(drones)]


def draw() -> Sheets:
    revving = render(_rusher(_saw(FIRE, 22, 0.25)), LEVEL_EYE)
    wind_up = layered(halo(revving, ALARM), *(flash(FIRE, x, 32, 6, spikes=4) for x in (-4, 4)))
    lunge = render(_rusher(_saw(STEEL, 18, 0), tilt=18, scale=1.35), LEVEL_EYE)
    attack = layered(lunge, _slash(), sparks(6, 20, 10, 19, seed=8))
    flinch = _rusher(_saw(STEEL, 17, 0).turned(yaw=25), tilt=-22)
    remains = group(
        _body(IRON).turned(-5, -25, 25).at(-5, 6, 2),
        _saw(STEEL, 15, 0).turned(-20, -25).at(6, 2, -5),
    )
    turned = [*_hovering(BEHIND), *_hovering(-SIDEWAYS), *_hovering(SIDEWAYS)]
    return {
        "enemy_rusher": [
            *_hovering(0),
            wind_up,
            attack,
            *damage_frames(flinch, remains, RED, radius=19),
            *turned,
        ]
    }
