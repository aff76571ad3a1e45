"""Models of the guns, both held and as pickups. Each points along -z, with its grip below the origin."""

from tools.sprites.palette import BLUE, GOLD, IRON, LEATHER, OCHRE, OLIVE, RED, SOOT, STEEL, Material
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, disc, group, torus


def _grip(material: Material) -> Solid:
    return box(material, 10, 26, 12, 2).turned(pitch=-12).at(0, -19, 1)


def pistol(coils: Material) -> Solid:
    vents = group(*(box(SOOT, 3, 7, 2, 0.3).at(10, 0, z) for z in (-9, -4, 1))).mirrored()
    receiver = box(STEEL, 20, 17, 28, 3).at(z=-4) - vents
    return group(
        receiver.painted(IRON, lambda x, y, z: abs(z + 14) < 2),
        box(RED, 8, 4, 24, 1.4).at(0, 8.5, -6),
        box(coils, 2.4, 2, 16, 0.5).at(0, 10, -7),
        disc(IRON, 6.4, 4).at(0, -0.5, 10),
        torus(GOLD, 5, 1).turned(pitch=90).at(0, -0.5, 12),
        ball(coils, 3.8).at(0, -0.5, 11),
        disc(IRON, 6.5, 34).at(0, 1, -33),
        *(torus(coils, 7.4, 1.7).turned(pitch=90).at(0, 1, z) for z in (-24, -32, -40)),
        box(STEEL, 19, 18, 10, 4).at(0, 1, -52),
        box(GOLD, 2.6, 6, 5, 0.6).at(0, 12, -52),
        box(IRON, 13, 7, 40, 2).at(0, -9, -28),
        _grip(IRON),
    )


def scattergun(charge: Material) -> Solid:
    """Model two barrels side by side, on a brass breech."""
    barrel = group(
        disc(STEEL, 6.6, 58).at(z=-42),
        disc(IRON, 7.8, 7).at(z=-69),
        disc(IRON, 5.2, 4).at(z=8),
        ball(charge, 3.6).at(z=9),
    )
    vents = group(*(box(charge, 9, 2, 2.6, 0.4).at(8, 10, z) for z in (-11, -5, 1)))
    return group(
        group(barrel.at(7, 2), vents).mirrored(),
        box(GOLD, 30, 19, 24, 3.5).at(0, 1, -4),
        box(IRON, 4, 4, 76, 1).at(0, 9.5, -32),
        box(GOLD, 29, 15.5, 4, 5).at(0, 2, -46),
        box(RED, 2.6, 6, 5, 0.6).at(0, 13, -68),
        box(LEATHER, 24, 11, 34, 4).at(0, -7, -35),
        _grip(LEATHER),
    )


def repeater(charge: Material, spin: float) -> Solid:
    """Model six barrels round an axle, fed from a drum. `spin` turns the barrels, in degrees."""
    barrels = group(cylinder(STEEL, 3.3, 62).at(z=8.2).repeated_around(6), cylinder(SOOT, 6, 56))
    return group(
        barrels.turned(spin, 90).at(0, 4, -47),
        disc(GOLD, 12.6, 4).at(0, 4, -66),
        disc(IRON, 12.6, 4).at(0, 4, -42),
        disc(BLUE, 13, 24).at(0, 3, -8),
        torus(charge, 12.4, 1.5).turned(pitch=90).at(0, 3, -13),
        disc(IRON, 10, 5).at(0, 3, 5),
        ball(charge, 2.2).at(z=6.2).repeated_around(6).turned(spin, 90).at(0, 3, 7.4),
        ball(GOLD, 2.6).at(0, 3, 7.4),
        box(IRON, 5, 4, 22).at(0, 16, -8),
        box(charge, 2.2, 2, 14, 0.5).at(0, 17.6, -8),
        group(cylinder(IRON, 10, 13), cylinder(GOLD, 6, 15), cylinder(charge, 3, 16.5))
        .turned(roll=90)
        .at(0, -15, -20),
        _grip(IRON),
    )


def launcher(sight: Material, loaded: bool) -> Solid:
    """Model a wide tube with a flared mouth."""
    band = disc(OCHRE, 14.2, 10).painted(SOOT, lambda x, y, z: (x + y + z) % 10 < 4.5)
    tube = group(
        disc(OLIVE, 13, 66).at(z=-26),
        cylinder(STEEL, 15, 10, taper=0.25).turned(pitch=90).at(z=-62),
        band.at(z=-34),
        disc(IRON, 14.4, 7).at(z=4),
        torus(STEEL, 9, 1.5).turned(pitch=90).at(z=8),
        ball(sight, 6).stretched(z=0.5).at(z=7),
        *(box(IRON, 2, 16, 2, 0.4).at(x, 0, 10) for x in (-3, 3)),
        box(IRON, 7, 4, 22).at(0, 13, -12),
        box(sight, 3, 2, 14, 0.5).at(0, 15, -12),
        group(box(IRON, 9, 9, 14, 1.5), box(sight, 5, 5, 2, 0.5).at(z=6.8)).at(-14, 10, -18),
    )
    warhead = [capsule(RED, (0, 5, -64), (0, 5, -79), 10, 3)] if loaded else []
    return group(tube.at(y=5), *warhead, _grip(IRON), box(IRON, 8, 18, 9, 2).at(0, -14, -38))
