"""Machine parts for the enemies and the scrap heap."""

from tools.sprites.palette import IRON, STEEL, Material
from tools.sprites.solids import Point, Solid, ball, box, capsule, disc, group, torus


def lens(light: Material, radius: float) -> Solid:
    return group(
        disc(IRON, radius + 2, 4).at(z=-1),
        torus(STEEL, radius + 1.8, 0.8).turned(pitch=90).at(z=1),
        ball(light, radius).stretched(z=0.8).at(z=1),
    )


def cannon(bore: Material, radius: float, reach: float) -> Solid:
    """Model a gun barrel whose muzzle is at the origin and points at the viewer."""
    barrel = group(disc(IRON, radius - 0.8, reach).at(z=-reach / 2), disc(STEEL, radius, 4).at(z=-2))
    return group(barrel - disc(IRON, radius * 0.66, 4), ball(bore, radius * 0.42).at(z=-2))


def leg(armour: Material, hip: Point, knee: Point, foot: Point, girth: float) -> Solid:
    return group(
        capsule(STEEL, hip, knee, girth * 0.6),
        ball(IRON, girth * 1.05).at(*knee),
        capsule(armour, (knee[0], knee[1] - girth, knee[2] + 1), foot, girth, girth * 0.45),
    )


def cog(material: Material, radius: float, teeth: int) -> Solid:
    """Model a gear wheel that faces the viewer."""
    rim = box(material, 3, 2.4, 5, 0.5).at(z=radius).repeated_around(teeth).turned(pitch=90)
    return group(disc(material, radius, 3), rim) - disc(IRON, radius * 0.4, 9)
