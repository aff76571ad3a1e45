"""The caster: a floating, hooded machine in a blue robe, with a green flame between its hands."""

from tools.sprites.canvas import Sheets, layered
from tools.sprites.damage import damage_frames
from tools.sprites.effects import charging_glow, flash, halo
from tools.sprites.palette import BLUE, CERAMIC, GOLD, IRON, LIME, SOOT, STEEL, Material
from tools.sprites.shading import render
from tools.sprites.solids import Point, Solid, ball, box, capsule, cylinder, group, prism, torus
from tools.sprites.turning import turned_frames

CUPPED: Point = (7, 29, 13)
RAISED: Point = (15, 50, 6)
THRUST: Point = (12, 34, 16)


def _head(light: Material) -> Solid:
    hood = group(ball(BLUE, 8), capsule(BLUE, (0, 2, -1), (0, 9, -5), 6, 1)) - ball(SOOT, 6.2).at(0, -0.5, 5)
    mask = prism(CERAMIC, [(0, -6), (4, -1), (4, 3.5), (-4, 3.5), (-4, -1)], 3, 0.8)
    return group(hood, mask.at(z=3.5), box(light, 2.6, 2, 2, 0.3).at(2.2, 1.2, 4.8).mirrored())


def _robe() -> Solid:
    folds = capsule(BLUE, (0, -15, 13), (0, 8, 7.6), 2.4, 0.6).repeated_around(8).turned(22)
    tatters = ball(SOOT, 3.6).stretched(y=1.5).at(0, -16, 11).repeated_around(8).turned(22)
    robe = (cylinder(BLUE, 8.6, 30, taper=0.15) - folds - tatters).painted(
        GOLD, lambda x, y, z: abs(y + 8) < 1
    )
    return robe.painted(GOLD, lambda x, y, z: (abs(x) < 1.6) & (z > 0))


def _caster(hand: Point, sway: float = 0, flame: float = 4.4) -> Solid:
    elbow = (14, (38 + hand[1]) / 2 - 3, 4)
    wrist = ((elbow[0] + 2 * hand[0]) / 3, (elbow[1] + 2 * hand[1]) / 3, (elbow[2] + 2 * hand[2]) / 3)
    arm = group(
        ball(GOLD, 5).stretched(1.2, 0.65).turned(roll=-22).at(9, 41),
        capsule(BLUE, (9, 38, 0), elbow, 3),
        capsule(BLUE, elbow, wrist, 3, 3.8),
        ball(STEEL, 2.6).at(*hand),
    )
    rays = capsule(GOLD, (0, 0, 11), (0, 0, 15), 1.5, 0.4).repeated_around(8)
    nimbus = group(torus(GOLD, 11, 1), rays).turned(pitch=90)
    return group(
        _robe().at(y=-16).turned(roll=3 * sway).at(y=40),
        capsule(LIME, (0, 12, 0), (-1.5 * sway, 3.5, 0), 4.4, 0.8),
        _head(LIME).at(0, 47, 2),
        nimbus.at(0, 46, -6),
        arm.mirrored(),
        *([ball(LIME, flame).at(0, 31, 14)] if flame else []),
    ).at(y=sway / 2)


def draw() -> Sheets:
    def gliding(step: int) -> Solid:
        return _caster(CUPPED, step, 4.2 + 0.5 * step)

    wind_up = layered(halo(render(_caster(RAISED, flame=0).at(y=-1)), LIME), charging_glow(LIME, 0, 30, 11))
    attack = layered(render(_caster(THRUST, flame=0)), flash(LIME, 0, 30, 19))
    flinch = _caster((16, 34, 6), 2, flame=0).at(y=-32).turned(-15, -10, 10).at(y=31)
    remains = group(
        ball(BLUE, 15).stretched(1.1, 0.4, 0.6).roughened(1.2, 9).at(y=5),
        _head(IRON).turned(10, -20, 25).at(-5, 10, 6),
        torus(GOLD, 9, 1).turned(0, 55, -20).at(10, 8),
    )
    damage = damage_frames(flinch, remains, BLUE, radius=21)
    return {
        "enemy_caster": [
            render(gliding(1)),
            render(gliding(-1)),
            wind_up,
            attack,
            *damage,
            *turned_frames(gliding),
        ]
    }
