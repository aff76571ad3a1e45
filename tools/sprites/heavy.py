"""The heavy: a hazard-yellow walker with a cannon on each arm and a furnace for a belly."""

from tools.sprites.canvas import Sheets, layered
from tools.sprites.damage import damage_frames
from tools.sprites.effects import charging_glow, flash, halo
from tools.sprites.palette import ALARM, FIRE, IRON, OCHRE, SOOT, STEEL, Material
from tools.sprites.parts import cannon
from tools.sprites.shading import render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, group, prism
from tools.sprites.turning import turned_frames

WAIST = 26
ARM_SPAN = 19


def _arm(light: Material) -> Solid:
    pauldron = prism(OCHRE, [(-7, 5), (8, 2), (8, 9), (3, 15), (-7, 16)], 17, 2.2)
    return group(
        pauldron.painted(IRON, lambda x, y, z: (y + 0.2 * x < 11) & ((x - y) % 6 < 3)),
        box(IRON, 12, 14, 14, 2.5),
        cannon(light, 6.2, 14).at(0, 0.5, 16),
    )


def _torso(light: Material, furnace: Material) -> Solid:
    hull = prism(OCHRE, [(-8, 0), (8, 0), (14, 11), (13, 22), (-13, 22), (-14, 11)], 20, 3)
    helmet = prism(IRON, [(-5, -7), (5, -7), (9, -1), (7, 6), (-7, 6), (-9, -1)], 14, 2)
    visor = group(box(SOOT, 16, 6, 2), box(light, 12, 2, 3, 0.2), ball(light, 2.2).at(z=1)).at(0, -1, 6.5)
    crest = prism(OCHRE, [(-1, 2.5), (8.5, 4), (6, 7), (-1, 7.5)], 16, 1.2).mirrored()
    return group(
        hull - box(SOOT, 14, 10, 6, 1.5).at(0, 8, 10),
        ball(furnace, 4.4).stretched(1.5, 1, 0.4).at(0, 7.5, 7.5),
        *(box(SOOT, 1.2, 10, 1, 0.2).at(x, 8, 9.5) for x in (-2.5, 2.5)),
        group(helmet, visor, crest).at(0, 22, 7),
        cylinder(IRON, 2.6, 14).at(10, 24, -7).mirrored(),
        cylinder(STEEL, 3.3, 3).at(10, 29.5, -7).mirrored(),
    )


def _leg(side: int, lift: float, reach: float) -> Solid:
    shin = prism(OCHRE, [(-4, -6), (4, -6), (6, 3), (3.5, 7), (-3.5, 7), (-6, 3)], 10, 2)
    boot = group(
        shin.at(0, 13, 3),
        ball(STEEL, 2).at(0, 16, 7.6),
        box(IRON, 14, 6, 14, 2).at(0, 5.5, 1),
        *(box(STEEL, 4, 4, 6, 1.2).at(x, 5, 7) for x in (-5, 0, 5)),
    )
    return group(
        capsule(IRON, (6 * side, WAIST - 2, 0), (12 * side, 16 + lift, reach), 4),
        boot.at(12 * side, lift, reach),
    )


def _heavy(
    stride: float = 0, arm_lift: float = 0, lean: float = 0, light: Material = ALARM, swing: float = 0
) -> Solid:
    upper = group(_torso(light, FIRE), _arm(light).at(ARM_SPAN, 10 + arm_lift).mirrored())
    return group(
        upper.turned(yaw=-2 * lean, roll=lean).at(y=WAIST),
        box(IRON, 16, 9, 12, 2).at(y=WAIST - 2),
        _leg(-1, max(stride, 0), swing),
        _leg(1, max(-stride, 0), -swing),
    )


def _marching(step: int) -> Solid:
    slats = (box(FIRE, 9, 1.6, 2, 0.2).at(0, y, -1.5) for y in (-3.5, 0, 3.5))
    vent = group(box(IRON, 13, 13, 4), *slats).at(0, WAIST + 11, -10)
    return group(_heavy(2 * step, lean=-step, swing=7 * step), vent)


def draw() -> Sheets:
    walk = [render(_heavy(stride, lean=-stride / 2)) for stride in (4, -4)]
    muzzles = (-ARM_SPAN, ARM_SPAN)
    wind_up = layered(
        halo(render(_heavy(arm_lift=7, light=FIRE)), ALARM),
        *(charging_glow(ALARM, x, 40, 9) for x in muzzles),
    )
    attack = layered(render(_heavy(arm_lift=3)), *(flash(FIRE, 0.9 * x, 36, 14.5) for x in muzzles))
    remains = group(
        _torso(SOOT, SOOT).turned(5, -8, -14).at(-2, -11),
        _arm(SOOT).turned(-35, -10, 65).at(-12, 7, 8),
        cannon(SOOT, 5, 16).turned(55, -20).at(24, 9, 14),
    )
    return {
        "enemy_heavy": [
            *walk,
            wind_up,
            attack,
            *damage_frames(_heavy(3, 2, lean=7), remains, OCHRE, radius=25),
            *turned_frames(_marching),
        ]
    }
