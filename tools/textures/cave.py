"""Rock walls for caverns and mines."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import firelight, light, rivets
from tools.textures.grid import ALL, MIDDLE, X, Y, angle, radius
from tools.textures.masks import grow, mirror, outline
from tools.textures.materials import beam, foliage, mottle, rock_face
from tools.textures.shapes import bitmap, disc, horizontal_band, oval, polygon, rect, segment
from tools.textures.wear import crack, grime


@texture()
def cave_rock(c: Canvas) -> None:
    rock_face(c, p.ROCK, 5.4, 1.2)
    grime(c)


def _crystal(c: Canvas, foot: complex, tip: complex, half_width: float, ramp: p.Ramp) -> None:
    """Draw a pointed prism with three faces. Points are complex numbers, so one division rotates it."""
    length = abs(tip - foot)
    local = (X + 1j * Y - foot) / (tip - foot) * length
    along, across = local.real, local.imag
    prism = (along > 0) & (abs(across) < np.minimum(half_width, (length - along) * 0.8))
    faces = np.array([7.4, 5.2, 3.2])[np.digitize(across / half_width, (-0.35, 0.35))]
    c.shade(grow(prism), -2.4)
    c.paint(prism, ramp, faces + along / length * 2 - 1 + (along > length - half_width * 1.5))


@texture(cave_rock)
def cave_crystal(c: Canvas) -> None:
    c.recess(radius(27, 41) + c.noise(5) * 3 < 17, p.ROCK, 2 + mottle(c))
    c.glow(disc(27, 38, 14), p.VIOLET, 40)
    c.glow(disc(50, 15, 6), p.CYAN, 16, 0.8)
    for tip, half_width in (
        (13 + 25j, 4),
        (43 + 27j, 4),
        (28 + 13j, 5.4),
        (8 + 44j, 3),
        (47 + 44j, 3),
        (22 + 36j, 3),
    ):
        _crystal(c, 27 + 54j, tip, half_width, p.VIOLET)
    for tip in (43 + 10j, 58 + 12j, 51 + 5j):
        _crystal(c, 50 + 22j, tip, 2.6, p.CYAN)
    for x, y in ((21, 55), (34, 55), (27, 57), (50, 23)):
        c.sculpt(oval(x, y, 5, 3), p.ROCK, 4.6)
    c.paint(bitmap("..#.. ..#.. ##### ..#.. ..#..", 24, 17), p.VIOLET, 9)


@texture(cave_rock)
def cave_roots(c: Canvas) -> None:
    c.shade(ALL, -np.clip(1.6 - abs(X - MIDDLE) / 20, 0, 1))
    for start, length, girth in ((9, 34, 4), (54, 42, 5), (22, 50, 6), (39, 60, 8)):
        course = start + np.sin(Y / 7 + start) * 3 + np.sin(Y / 3.1 + start)
        root = abs(X - course) < girth / 2 * (1 - Y / length) + (length > Y) * 0.6
        for y in range(8, length - 10, 11):
            root |= crack(c, int(course[y, 0]), y, 11, 0.8 if y % 2 else -0.8)
        c.sculpt(root, p.WOOD, 5.8 + c.noise(1, 6) * 0.7, 1)
    foliage(c, rect(4, 2, 56, 3), 26, 4.6, p.MOSS)


@texture()
def cave_strata(c: Canvas) -> None:
    depth = Y + np.sin(X * np.pi / 32) * 2 + c.noise(8, 16) * 1.6
    beds = (
        (-9, p.ROCK, 4.6),
        (8, p.RUST, 4.8),
        (15, p.SAND, 5.2),
        (21, p.ROCK, 4),
        (28, p.PLASTER, 4.4),
        (45, p.BRICK, 4),
        (52, p.ROCK, 4.4),
    )
    for top, ramp, tone in beds:
        c.paint(
            depth > top,
            ramp,
            tone + c.noise(12, 1.5) * 0.7 + c.noise(3) * 0.3 - np.minimum(depth - top, 12) / 12,
        )
        c.bevel(depth > top, 1.4)
        c.shade((depth <= top) & (depth > top - 1.2), -2)
        for x in c.rng.integers(0, 64, 2):
            c.engrave(crack(c, x, max(top, 0), 7), 1.8)
    # An ammonite.
    whorl = (radius(22, 38) - angle(22, 38) * 0.5) % np.pi
    c.sculpt(disc(22, 38, 6), p.PLASTER, 6.6 - (whorl < 1) * 3.6, 1)


@texture(cave_rock)
def cave_props(c: Canvas) -> None:
    beam(c, mirror(segment(10, 25, 24, 9, 5)), p.WOOD, 4.2)
    beam(c, mirror(rect(4, 8, 8, 56)), p.WOOD, 4.8, upright=True)
    beam(c, horizontal_band(2, 9), p.WOOD, 5)
    c.emboss(mirror(rect(4, 5, 8, 10) | rect(4, 48, 8, 4)), p.IRON, 4.6 + mottle(c), 1)
    rivets(c, rect(7, 7, 1, 1) | rect(55, 7, 1, 1) | rect(7, 49, 1, 1) | rect(55, 49, 1, 1))
    glass = rect(28, 24, 8, 10)
    c.glow(glass, p.GOLD, 50)
    light(c, glass, p.FIRE, 6.6, 4)
    lantern = mirror(polygon("31,19 27,23 32,23")) | outline(rect(27, 23, 10, 12)) | rect(26, 34, 12, 2)
    c.emboss(lantern | rect(31, 11, 2, 9), p.IRON, 3.4, 1)


@texture(cave_rock, animated=True)
def cave_falls(c: Canvas) -> None:
    half_width = 13 + Y / 16 + c.noise(32, 8) * 1.5
    water = abs(X - MIDDLE) < half_width
    c.recolour(grow(water, 4) & (c.noise(3, 8) > -0.5), p.SLATE, -1.6)
    streaks = c.falling_noise(1.5, 11, 32) * 1.7 + c.noise(3, 64)
    c.paint(water, p.CYAN, 4.2 + streaks + Y / 50 - (abs(X - MIDDLE) / half_width) ** 3 * 1.4)
    c.paint(water & (streaks > 1.45), p.CYAN, 8)
    for x in range(13, 52, 5):
        swell = 4.6 + np.sin(c.phase + x * 2.3) * 1.5
        foam = disc(x, c.rng.uniform(57, 60), swell) & (Y > 40)
        c.paint(foam, p.CYAN, 8.4)
        c.inflate(foam, 2, 1.5)
    c.paint((c.falling_noise(1, 1)[::-1] > 0.86) & oval(MIDDLE, 53, 24, 9), p.CYAN, 9)


@texture(cave_rock, animated=True)
def cave_lava(c: Canvas) -> None:
    course = MIDDLE + np.sin(Y / 8) * 4
    half_width = 7 + c.noise(32, 6) * 2 + np.clip(Y - 46, 0, 18) ** 2 / 18
    core = 1 - abs(X - course) / half_width
    veins = (c.tones < 1.9) & (abs(X - course) < 21 + c.noise(8) * 6) & horizontal_band(4, 50)
    c.recolour(grow(core > 0, 6) & (c.noise(4) > -0.6), p.BASALT, -0.4)
    firelight(c, core > 0, 20)
    c.paint(veins, p.FIRE, 5.2 + np.sin(Y / 3 - c.phase) * 1.2)
    c.bevel(core <= 0, 2)
    churn = c.falling_noise(4, 5)
    c.paint(core > 0, p.FIRE, 3.6 + np.sqrt(abs(core)) * 3 + churn * 1.8)
    c.paint((core > 0) & (churn < -0.5), p.FIRE, 5.4 + churn * 4.4)
