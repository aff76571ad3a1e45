"""The warden: a horned giant in black and crimson plate, with the reactor's heart in its chest."""

from tools.sprites.canvas import Sheets, Size, layered
from tools.sprites.damage import damage_frames
from tools.sprites.effects import charging_glow, flash, halo
from tools.sprites.palette import ALARM, CERAMIC, FIRE, GOLD, IRON, LIME, PLASMA, RED, SOOT, STEEL, Material
from tools.sprites.parts import cannon
from tools.sprites.shading import render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, disc, group, prism, torus
from tools.sprites.turning import turned_frames

SIZE: Size = (128, 128)  # It stands two cells tall, so its pixels are as large as the others'.
WAIST = 54
ARM_SPAN = 40


def _head(eyes: Material) -> Solid:
    helm = prism(STEEL, [(-5, -11), (5, -11), (11, -2), (10, 9), (-10, 9), (-11, -2)], 20, 3)
    slit = prism(SOOT, [(-1, -2.5), (8, -0.5), (9.5, 5), (-1, 2)], 6, 0).at(z=10).mirrored()
    horn = group(
        capsule(CERAMIC, (9, 5, 0), (19, 9, 2), 4.2, 3.4),
        capsule(CERAMIC, (19, 9, 2), (23, 17, 3), 3.4, 2.2),
        capsule(CERAMIC, (23, 17, 3), (20, 25, 4), 2.2, 0.5),
        capsule(GOLD, (6, 9, 8), (8, 15, 9), 2, 0.5),
    )
    return group(
        helm - slit,
        box(eyes, 7, 3, 2, 0.5).turned(roll=18).at(5, 1, 8).mirrored(),
        *(box(SOOT, 1.4, 6, 2, 0.2).at(x, -7, 9.4) for x in (-3, 0, 3)),
        box(GOLD, 22, 3, 22, 1).at(y=8),
        capsule(GOLD, (0, 8, 9), (0, 19, 10), 2.6, 0.5),
        horn.mirrored(),
    )


def _torso(heart: Material) -> Solid:
    chest = prism(IRON, [(-12, 0), (12, 0), (27, 22), (24, 40), (-24, 40), (-27, 22)], 30, 5)
    breast = prism(RED, [(9, 13), (23, 22), (22, 37), (6, 35)], 6, 2).turned(10).at(z=17)
    clamps = box(STEEL, 4, 5, 6).at(z=11).repeated_around(6).turned(pitch=90)
    core = group(disc(SOOT, 11, 6), torus(GOLD, 10.5, 1.8).turned(pitch=90).at(z=3), clamps.at(z=3))
    stack = group(cylinder(IRON, 4.6, 34), cylinder(GOLD, 5.6, 3).at(y=12), ball(heart, 3.6).at(y=17))
    return group(
        chest,
        breast.mirrored(),
        group(core, ball(heart, 8.4).stretched(z=0.7).at(z=2)).at(0, 22, 17),
        *(box(STEEL, 22 - 2 * rib, 3.4, 6).at(0, 8 - 4 * rib, 13) for rib in range(3)),
        stack.at(14, 30, -17).mirrored(),
        box(RED, 18, 28, 8, 2).at(0, 22, -16),
        *(box(heart, 11, 2.4, 2, 0.4).at(0, y, -20) for y in (14, 20, 26)),
    )


def _pauldron() -> Solid:
    dome = ball(RED, 15).stretched(1.05, 0.9) & box(RED, 40, 20, 40).at(y=7)
    spikes = (capsule(CERAMIC, (x, 10, 2), (1.7 * x + 2, 22 - x / 2, 2), 3.2, 0.5) for x in (0, 8))
    return group(dome, torus(GOLD, 14.8, 1.8).at(y=-3), *spikes).turned(roll=-18)


def _gun(bore: Material) -> Solid:
    barrels = cannon(bore, 5.2, 16).turned(pitch=-90).at(z=6).repeated_around(3).turned(pitch=90)
    return group(
        disc(IRON, 11, 24),
        torus(GOLD, 11, 1.5).turned(pitch=90).at(z=11),
        disc(RED, 12, 10),
        barrels.at(z=25),
    )


def _leg(side: int, lift: float, reach: float) -> Solid:
    greave = prism(RED, [(-7, -11), (7, -11), (10, 6), (6, 12), (-6, 12), (-10, 6)], 17, 3)
    boot = group(
        greave.painted(GOLD, lambda x, y, z: abs(y + 7) < 1.5).at(0, 23, 2),
        ball(STEEL, 6).at(0, 35, 8),
        capsule(GOLD, (0, 35, 12), (0, 39, 18), 2.6, 0.5),
        box(IRON, 22, 9, 24, 3).at(0, 9, 1),
        *(capsule(STEEL, (x, 9, 10), (1.2 * x, 7, 18), 3.4, 1.2) for x in (-7, 0, 7)),
    )
    thigh = capsule(IRON, (10 * side, WAIST - 4, 0), (20 * side, 35 + lift, reach), 8, 6.5)
    return group(thigh, boot.at(20 * side, lift, reach))


def _warden(step: float = 0, swing: float = 0, arm_lift: float = 0, heart: Material = PLASMA) -> Solid:
    arm = group(
        _pauldron().at(35, 36 + arm_lift / 3),
        capsule(STEEL, (35, 34, 0), (ARM_SPAN, 12 + arm_lift, -2), 5.5),
        _gun(LIME).at(ARM_SPAN, 10 + arm_lift, 4),
    )
    upper = group(_torso(heart), _head(ALARM).at(0, 47, 8), arm.mirrored())
    tabard = prism(RED, [(0, -20), (7, -14), (8, 0), (-8, 0), (-7, -14)], 3)
    return group(
        upper.turned(yaw=4 * step, roll=-2 * step).at(y=WAIST),
        box(IRON, 30, 13, 22, 3).at(y=WAIST - 4),
        tabard.painted(GOLD, lambda x, y, z: abs(x) + abs(y + 9) < 4.5).at(0, WAIST - 3, 12),
        _leg(-1, max(6 * step, 0), swing),
        _leg(1, max(-6 * step, 0), -swing),
    )


def draw() -> Sheets:
    walk = [render(_warden(step), size=SIZE) for step in (1, -1)]
    muzzles = (-ARM_SPAN, ARM_SPAN)
    wind_up = layered(
        halo(render(_warden(arm_lift=10, heart=FIRE), size=SIZE), LIME),
        *(charging_glow(LIME, x, 68, 15, SIZE) for x in muzzles),
    )
    attack = layered(
        render(_warden(arm_lift=5, heart=FIRE), size=SIZE),
        *(flash(LIME, x, 62, 23, 12, SIZE) for x in muzzles),
    )
    remains = group(
        _torso(SOOT).turned(8, -25, -12).at(0, -10, -4),
        _head(SOOT).turned(15, -10, 22).at(-24, 16, 20),
        _gun(SOOT).turned(50, -15).at(32, 14, 6),
        _pauldron().turned(roll=50).at(-40, 10),
    )
    damage = damage_frames(_warden(-1.5, arm_lift=4), remains, RED, 52, SIZE)
    turned = turned_frames(lambda step: _warden(step / 2, 9 * step).stretched(y=0.96), SIZE)
    return {"enemy_warden": [*walk, wind_up, attack, *damage, *turned]}
