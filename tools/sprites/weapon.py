"""The player's guns and fist, seen from behind. A gun's frames are: at rest, firing, and recoiling."""

from tools.sprites.canvas import Image, Sheets, Size, filled, layered, outlined, shifted
from tools.sprites.effects import cloud, flash, polar, sparks, twinkle
from tools.sprites.guns import launcher, pistol, repeater, scattergun
from tools.sprites.palette import ALARM, CLOTH, FIRE, GOLD, IRON, LEATHER, PLASMA, SOOT, STEEL, TEAL
from tools.sprites.shading import render
from tools.sprites.solids import Point, Solid, ball, box, capsule, cylinder, disc, group

SIZE: Size = (96, 80)
# The eye is close, so that the barrel and the arm shrink into the distance.
EYE: Point = (0, 56, 130)


def _forearm() -> Solid:
    """Model an armoured forearm whose wrist is at the origin."""
    return group(
        capsule(CLOTH, (0, 0, -2), (0, 0, 10), 8),
        capsule(CLOTH, (0, 0, 20), (0, 0, 60), 9, 11).roughened(0.7, 14),
        *(
            cylinder(TEAL, 11.2 + i, 9, taper=0.12, bevel=1.5).turned(pitch=-90).at(z=14 + 10 * i)
            for i in range(3)
        ),
        disc(STEEL, 11, 4).at(z=7),
        box(IRON, 9, 5, 13).at(0, 11, 18),
        box(PLASMA, 4, 2, 9, 0.5).at(0, 13.2, 18),
    )


def _gripping_hand() -> Solid:
    fingers = (capsule(LEATHER, (2, y, -9), (-8, y, -4), 3.3) for y in (-20, -26, -32))
    return group(
        ball(LEATHER, 11).stretched(1, 1.15, 1.1).at(3, -21, 7),
        capsule(LEATHER, (-2, -19, 11), (-9, -13, 4), 5.6, 4),
        capsule(LEATHER, (-9, -13, 4), (-11, -12, -7), 4, 3.2),
        (ball(STEEL, 12.4).stretched(1, 1.15, 1.1) & box(STEEL, 14, 13, 30).at(7.5, 3)).at(3, -21, 7),
        capsule(STEEL, (-9, -11.6, 6), (-11.4, -10.6, 0), 3),
        capsule(STEEL, (-4.4, -15, 13), (-6.4, -13.4, 10.5), 3.4, 3),
        *fingers,
        _forearm().turned(12, 8).at(4, -26, 14),
    )


def _fist() -> Solid:
    fingers = [
        group(
            capsule(LEATHER, (0, 3, -24), (0, -8, -27), 3.8),
            box(STEEL, 6.2, 7, 8, 2).at(0, 5.5, -23),
            capsule(GOLD, (0, 8, -24), (0, 10, -28), 2, 0.8),
        ).at(x, -0.012 * x * x, 0.025 * (x + 2) ** 2)
        for x in (-10.5, -3.5, 3.5, 10.5)
    ]
    return group(
        box(LEATHER, 27, 16, 24, 6).at(0, -1, -12),
        box(STEEL, 18, 4, 13, 1.8).at(0, 7, -9),
        ball(PLASMA, 3.2).stretched(y=0.6).at(0, 9, -9),
        capsule(LEATHER, (-8, -3, -5), (-17, -4, -14), 6, 4.4),
        capsule(LEATHER, (-17, -4, -14), (-14, -8, -24), 4.4, 3.6),
        *fingers,
        _forearm(),
    )


def _in_one_hand(gun: Solid, kick: float) -> Image:
    """Render the gun in the right hand. `kick` is the recoil, from 0 to 1."""
    held = group(gun, _gripping_hand())
    return render(
        held.turned(15, 21 + 13 * kick, -5 * kick).at(13 + kick, 33 - 4 * kick, 7 * kick), EYE, SIZE
    )


def _in_both_hands(gun: Solid, kick: float) -> Image:
    """Render the gun with the left hand under its barrel. `kick` is the recoil, from 0 to 1."""
    palm = group(
        ball(LEATHER, 10).stretched(1.2, 0.9, 1.2),
        capsule(LEATHER, (-6, 2, 2), (-7, 12, -8), 5, 3.6),
        capsule(STEEL, (-8, 6, 2), (-8.5, 12, -4), 3.2),
        _forearm().turned(-48, 14).at(-6, -4, 6),
    )
    held = group(gun, _gripping_hand().at(y=-2), palm.at(-8, -14, -34))
    return render(held.turned(11, 20 + 9 * kick, -4 * kick).at(12 + kick, 24 - 5 * kick, 9 * kick), EYE, SIZE)


def _scattergun_frames() -> list[Image]:
    blasts = (flash(FIRE, x, 53, 26, 12, SIZE) for x in (-9, 9))
    firing = layered(*blasts, flash(FIRE, 0, 55, 24, 16, SIZE), sparks(0, 50, 24, 30, seed=3, size=SIZE))
    smoke = cloud(SOOT, 66, 8, 4.5, heat=7.4, seed=2, size=SIZE)
    return [
        _in_both_hands(scattergun(FIRE), 0),
        layered(firing, _in_both_hands(scattergun(FIRE), 0.3)),
        layered(shifted(smoke, -3, 0), _in_both_hands(scattergun(SOOT), 1)),
    ]


def _launcher_frames() -> list[Image]:
    firing = layered(flash(FIRE, 0, 50, 30, 12, SIZE), cloud(FIRE, 54, 16, 8, heat=7.4, seed=4, size=SIZE))
    smoke = cloud(SOOT, 62, 12, 5.5, heat=7.4, seed=5, size=SIZE)
    return [
        _in_both_hands(launcher(ALARM, loaded=True), 0),
        layered(firing, _in_both_hands(launcher(FIRE, loaded=False), 0.3)),
        layered(smoke, _in_both_hands(launcher(SOOT, loaded=False), 1)),
    ]


def _repeater_frames() -> list[Image]:
    """Draw the repeater, which barely recoils. Its barrels turn by 20 degrees in each frame."""
    firing = layered(flash(PLASMA, 0, 56, 25, 12, SIZE), flash(PLASMA, 0, 58, 17, 8, SIZE))
    return [
        _in_both_hands(repeater(PLASMA, 0), 0),
        layered(firing, _in_both_hands(repeater(FIRE, 20), 0.1)),
        layered(flash(PLASMA, 0, 61, 11, 8, SIZE), _in_both_hands(repeater(PLASMA, 40), 0.3)),
    ]


def draw() -> Sheets:
    core = outlined(filled(polar(0, 60, SIZE)[0] < 11, PLASMA[5]), PLASMA[4])
    blast = layered(flash(PLASMA, 0, 53, 31, 12, SIZE), flash(PLASMA, 0, 58, 22, 16, SIZE), core)
    firing = layered(blast, _in_one_hand(pistol(FIRE), 0.25))
    recoil = layered(
        _in_one_hand(pistol(PLASMA), 1), twinkle(PLASMA, -14, 66, 3, SIZE), twinkle(PLASMA, 16, 71, 2, SIZE)
    )
    ready = render(_fist().turned(14, 62, 10).at(20, 19, 10), EYE, SIZE)
    punch = render(_fist().turned(14, 40).at(7, 39, -6), EYE, SIZE)
    impact = layered(flash(FIRE, 0, 56, 27, 12, SIZE), sparks(0, 54, 22, 25, seed=9, size=SIZE), punch)
    return {
        "weapon": [_in_one_hand(pistol(PLASMA), 0), firing, recoil, ready, impact],
        "weapon_scattergun": _scattergun_frames(),
        "weapon_launcher": _launcher_frames(),
        "weapon_repeater": _repeater_frames(),
    }
