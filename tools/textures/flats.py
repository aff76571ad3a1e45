"""Floors and ceilings: low in contrast, so that sprites stand out against them."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import light, rivets
from tools.textures.grid import ALL, MIDDLE, X, Y, radius, shift
from tools.textures.masks import grow, repeat, shrink
from tools.textures.materials import (
    beam,
    bond,
    cells,
    courses,
    crag,
    glazed_tiles,
    hexagons,
    joints_of,
    masonry,
    mottle,
    planks,
    plate,
    rubble,
)
from tools.textures.shapes import band, disc, oval, post, rect, stamp
from tools.textures.wear import crack, scratches


def _pebbles(c: Canvas, ramp: p.Ramp, tone: float, count: int) -> None:
    for x, y in c.rng.integers(0, 64, (count, 2)):
        pebble = oval(x, y, c.rng.uniform(1.2, 2.4), 1.3)
        c.shade(shift(pebble, 1, 1), -1)
        c.paint(pebble, ramp, tone + ~shift(pebble, 0, 1))


@texture()
def floor_flagstone(c: Canvas) -> None:
    masonry(c, courses((22, 0, 26, 44), (18, 12, 36), (24, 4, 24, 52)), p.GREY, 3.9, relief=0.55)
    c.engrave(crack(c, 36, 41, 16, 0.3), 1.1)


@texture()
def floor_cobble(c: Canvas) -> None:
    gaps = rubble(c, cells(c, 6, 6, 0.25), p.STONE, 3.9, 0.5)
    c.dye(gaps & (c.noise(12) > 0.2), p.MOSS)


@texture()
def floor_grass(c: Canvas) -> None:
    c.paint(ALL, p.MOSS, 4.2 + c.noise(9) * 0.3 + c.noise(1, 2) * 0.5)
    for x, y in c.rng.integers(0, 64, (130, 2)):
        tuft = stamp(c.rng.choice(("#.#.. #.#.# .###.", "..# #.# .#.", "#.. #.# .##")), x, y)
        c.shade(shift(tuft, 0, 1), -0.9)
        c.paint(tuft, p.MOSS, 5 + ~shift(tuft, 0, 1) * c.rng.random() * 0.7)
    c.ramps += (p.LEAF - p.MOSS) * 0.4
    c.paint(c.specks(0.0016), p.SAND, 7)


@texture()
def floor_planks(c: Canvas) -> None:
    boards = courses(*((8, joint, joint + 32) for joint in (4, 20, 10, 28, 2, 16, 26, 12)))
    planks(c, boards, p.OAK, 4.6, upright=False)
    c.ramps += (p.WOOD - p.OAK) * 0.4
    c.flatten(0.6)


@texture()
def floor_grate(c: Canvas) -> None:
    c.paint(ALL, p.STEEL, 3.6 + mottle(c) * 0.6)
    c.recess(
        (X % 32 > 3) & (Y % 32 > 3) & (X % 4 < 3) & ((Y % 32 - 4) % 7 < 5) & (X % 32 < 31), p.STEEL, 1.6, 1
    )
    c.engrave(repeat(post(1, 1) | band(1, 1), 32, 32), 1.4)
    c.flatten(0.65)


@texture()
def floor_lab(c: Canvas) -> None:
    glazed_tiles(c, bond(16, 16, 0), p.TILE, 4)
    c.shade((X // 16 + Y // 16) % 2 == 0, -1)
    c.shade(joints_of(bond(16, 16, 0)), 1)
    scratches(c, ALL)


@texture()
def floor_sand(c: Canvas) -> None:
    ripple = (Y + np.sin(X * np.pi / 16 + Y * np.pi / 32) * 2 + c.noise(16) * 3) / 64 * 6 % 1
    crests = np.interp(ripple, (0, 0.6, 0.7, 1), (0, 0.9, -0.8, 0))
    c.paint(ALL, p.SAND, 5 + crests * (0.9 + c.noise(16) * 0.4) + c.noise(1) * 0.22)
    _pebbles(c, p.SAND, 5, 5)


@texture()
def floor_rock(c: Canvas) -> None:
    crag(c, p.ROCK, 3.7, 0.42)
    _pebbles(c, p.ROCK, 4, 12)


@texture()
def floor_reactor(c: Canvas) -> None:
    combs = hexagons(c)
    faces = ~joints_of(combs)
    c.paint(ALL, p.HULL, 2 + faces * (1.9 + mottle(c) * 0.7))
    c.bevel(faces, 0.7)
    c.paint(~faces & grow(combs == combs[24, 24]), p.CYAN, 3)


@texture()
def ceiling_beams(c: Canvas) -> None:
    planks(c, X // 8, p.WALNUT, 3.8)
    beam(c, repeat(band(11, 10), down=32), p.WALNUT, 5)
    rivets(c, repeat(rect(15, 15, 1, 1), 32, 32))
    c.flatten(0.7)


@texture()
def ceiling_panels(c: Canvas) -> None:
    glazed_tiles(c, bond(32, 32, 0), p.STEEL, 5)
    c.shade(shrink(~joints_of(bond(32, 32, 0)), 3) & (X % 3 == 0) & (Y % 3 == 0), -1)
    c.emboss(rect(20, 20, 23, 23), p.STEEL, 5.6, 1)
    c.recess(rect(23, 23, 17, 17), p.TILE, 8.2 - (X % 6 == 4) * 1.6, 1)


@texture()
def ceiling_rock(c: Canvas) -> None:
    crag(c, p.ROCK, 2.7, 0.45)
    for x, y in c.rng.integers(0, 64, (7, 2)):
        stalactite = disc(x, y, 3.4)
        c.paint(stalactite, p.ROCK, 4.4 - radius(x, y) * 0.45)
        c.inflate(stalactite, 2, 0.9)


@texture()
def ceiling_reactor(c: Canvas) -> None:
    for x, y in np.ndindex(2, 2):
        plate(c, x * 32, y * 32, 32, 32, p.HULL, 3.2)
    c.emboss(band(28, 8) | post(28, 8) | disc(MIDDLE, MIDDLE, 11), p.HULL, 3.8)
    c.flatten(0.7)
    light(c, abs(radius() - 6) < 1.4, p.CYAN, 5, 5)
