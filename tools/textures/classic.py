"""The textures that the stock .cub scenes name."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.emblems import heater_shield, star, stone_arch
from tools.textures.fittings import horizontal_pipe, housing, light, rivets, vent, vertical_pipe
from tools.textures.grid import ALL, MIDDLE, X, Y, angle, radius
from tools.textures.masks import grow, mirror, outline, repeat, shrink
from tools.textures.materials import (
    beam,
    brick_layout,
    foliage,
    masonry,
    mottle,
    planks,
    plaque,
    plate,
    rock_face,
    rubble,
    uneven_layout,
    voronoi_layout,
)
from tools.textures.shapes import bitmap, disc, horizontal_band, oval, polygon, rect, stroke, vertical_band
from tools.textures.wear import crack, drips, grime, moss, rust


@texture()
def tex1(c: Canvas) -> None:
    blocks = uneven_layout((14, 0, 26, 44), (11, 12, 34, 54), (15, 4, 24, 48), (11, 14, 38, 57), (13, 5, 30))
    masonry(c, blocks, p.STONE, 5.4)
    c.engrave(crack(c, 36, 25, 14) | crack(c, 13, 0, 9), 2)
    grime(c)


@texture()
def tex2(c: Canvas) -> None:
    masonry(c, brick_layout(16, 8), p.CLINKER, 4.6)
    for x, y in ((16, 16), (40, 8), (8, 40), (48, 32), (32, 48)):
        c.recolour(rect(x, y, 15, 7), p.STONE, -1.3)
    grime(c)


@texture()
def tex3(c: Canvas) -> None:
    planks(c, uneven_layout((64, 0, 11, 21, 33, 43, 54)), p.OAK, 5.2)
    for y in (9, 48):
        c.emboss(horizontal_band(y, 6), p.STEEL, 3.4 + mottle(c))
        rivets(c, repeat(rect(3, y + 2, 1, 1), 8))
    grime(c)


@texture()
def tex4(c: Canvas) -> None:
    plate(c, 0, 0, 64, 64, p.STEEL, 4.6)
    studs = rect(10, 2, 48, 1) & (X % 8 == 2) | rect(10, 58, 48, 1) & (X % 8 == 2)
    rivets(c, studs | studs.T)
    c.sculpt(disc(MIDDLE, MIDDLE, 21), p.STEEL, 6)
    c.recess(disc(MIDDLE, MIDDLE, 17.5), p.TEAL, 2.6 + mottle(c))
    c.emboss(star(8, 6, 15), p.STEEL, 6, 1)
    c.emboss(star(4, 6.5, 25), p.GOLD, 5 + (angle() % (np.pi / 2) > np.pi / 4) * 2)
    c.sculpt(disc(MIDDLE, MIDDLE, 2.6), p.TEAL, 7, 1)
    grime(c)


@texture()
def north(c: Canvas) -> None:
    masonry(c, brick_layout(32, 16), p.SLATE, 5.4)
    c.emboss(drips(c, horizontal_band(0, 3), 13) | horizontal_band(0, 3), p.TILE, 7.4, 1)
    grime(c)


@texture()
def south(c: Canvas) -> None:
    masonry(
        c, uneven_layout((13, 0, 22, 42), (13, 10, 34), (12, 0, 32), (13, 18, 50), (13, 4, 36)), p.SAND, 5.6
    )
    c.emboss(horizontal_band(26, 11), p.BRICK, 4.4 + mottle(c))
    c.emboss(abs(X % 8 - 4) + abs(Y - 31) < 4, p.SAND, 7, 1)
    grime(c)


@texture()
def west(c: Canvas) -> None:
    rubble(c, voronoi_layout(c, 4, 5, squash=1.2), p.ROCK, 5.6)
    moss(c, 0.2)


@texture()
def east(c: Canvas) -> None:
    masonry(c, brick_layout(16, 16, 0), p.TEAL, 4, relief=0.7)
    c.emboss(abs(X % 16 - 7) + abs(Y % 16 - 7) < 5, p.TEAL, 5.4, 1)
    c.emboss(repeat(bitmap("..#.. .###. ##### .###. ..#..", 13, 13), 16, 16), p.GOLD, 6, 1)
    grime(c)


@texture()
def texture_north(c: Canvas) -> None:
    rubble(c, voronoi_layout(c, 4, 6, squash=1.4), p.SLATE, 5.6)
    grime(c)


@texture()
def texture_south(c: Canvas) -> None:
    masonry(c, brick_layout(16, 8), p.SAND, 4.8, mortar=p.GREY)
    beam(c, horizontal_band(0, 7) | horizontal_band(57, 7), p.WALNUT, 4)


@texture()
def texture_west(c: Canvas) -> None:
    for y in range(0, 64, 8):
        horizontal_pipe(c, y, 8, p.WOOD, 4.4)
    c.shade(ALL, c.noise(14, 1) * 0.7 - (Y % 8 == 7) * 1.5)
    beam(c, vertical_band(27, 10), p.WALNUT, 5, upright=True)
    rivets(c, repeat(rect(31, 3, 1, 1), down=8))
    grime(c)


@texture()
def texture_east(c: Canvas) -> None:
    masonry(c, brick_layout(32, 8, 0.25), p.OLIVE, 5.4)
    foliage(c, drips(c, horizontal_band(2, 4), 34), 70, 5)
    grime(c)


@texture()
def greystone(c: Canvas) -> None:
    rubble(c, uneven_layout((15, 0, 20, 45), (17, 9, 34, 52), (14, 1, 24, 42), (18, 12, 36, 55)), p.GREY, 5.6)
    c.engrave(crack(c, 22, 16, 14), 2)
    grime(c)


@texture()
def purplestone(c: Canvas) -> None:
    rubble(c, voronoi_layout(c, 4, 4, 0.4), p.PURPLE, 5.2)
    grime(c)


@texture(greystone)
def eagle(c: Canvas) -> None:
    """Draw a firebird with raised wings and a plumed tail."""
    shield = heater_shield(5, 60, 25)
    c.emboss(shield, p.STEEL, 6)
    c.recess(shrink(shield, 2), p.BLUE, 2.8 + mottle(c) * 0.6)
    for x, y in ((17, 36), (13, 31), (11, 25), (11, 18), (13, 11)):
        c.sculpt(mirror(stroke(f"26,31 20,{y / 2 + 15} {x},{y}", 3.2)), p.GOLD, 6, 1)
    c.sculpt(mirror(stroke("28,31 22,26 19,19 19,12", 4.4)), p.GOLD, 7, 1)
    c.sculpt(mirror(stroke("31,38 28,46 24,49 22,47", 2.6)) | stroke("31.5,38 31.5,53", 4), p.GOLD, 6, 1)
    c.paint(mirror(stroke("29,37 25,41 22,41; 25,41 24,43")), p.FIRE, 5)
    c.sculpt(oval(MIDDLE, 32, 5, 8) | stroke("32,27 33,22 32,17", 5) | disc(31, 16, 3.6), p.GOLD, 7)
    c.paint(stroke("32,12 35,9; 34,13 38,11; 35,15 38,15"), p.FIRE, 5)
    c.paint(bitmap(".#### ##### #....", 24, 16), p.FIRE, 6)
    c.paint(rect(30, 15, 2, 1) | rect(30, 16, 1, 1), p.IRON, 0)
    c.shade(bitmap("#.##.# .#..#. ...... #.##.# .#..#. ...... .#..#. ..##..", 29, 28), -1.8)


@texture()
def pizza(c: Canvas) -> None:
    masonry(c, brick_layout(16, 8), p.PLASTER, 5.6, relief=0.7)
    plaque(c, 5, p.WALNUT, 4)
    uneaten = abs(angle() + 0.75) > 0.42
    c.sculpt(disc(MIDDLE, MIDDLE, 24), p.STEEL, 6)
    c.sculpt(disc(MIDDLE, MIDDLE, 22) & uneaten, p.SAND, 5.6 + mottle(c))
    c.recess(disc(MIDDLE, MIDDLE, 18) & uneaten, p.RED, 5, 1)
    c.emboss((radius() + c.noise(3) * 1.5 < 16.3) & uneaten, p.GOLD, 7 + c.noise(3) * 0.9, 0)
    for turn in (0.55, 1.5, 2.4, 3.3, 4.3):
        c.shade((abs((angle() - turn + 1) % (2 * np.pi) - 1) * radius() < 0.55) & (radius() < 22), -1.6)
    for x, y in ((22, 25), (30, 20), (20, 36), (28, 42), (38, 41), (43, 33), (30, 31)):
        c.emboss(disc(x, y, 3.3), p.RED, 4.6 + c.specks(0.15) * 2, 1)
    for x, y in ((24, 30), (34, 34), (24, 19)):
        c.emboss(bitmap("..## .### ###.", x, y), p.LEAF, 5, 1)
    for x, y in ((16, 29), (32, 44), (24, 36)):
        c.paint(bitmap(".#. #.# .#.", x, y), p.IRON, 2)


@texture()
def doom(c: Canvas) -> None:
    """Draw a horned skull in a niche."""
    masonry(c, brick_layout(32, 16), p.BASALT, 5)
    c.recess(stone_arch(c, 9, 58, 19, p.BASALT, 6), p.FIRE, (Y - 14) / 11 + c.noise(3, 9) * 0.8)
    horns = polygon("25,26 18,25 13,20 12,13 16,6 16,14 19,18 27,20")
    c.sculpt(mirror(horns), p.SAND, 5.6 - (Y % 3 == 0), 1)
    c.sculpt(oval(MIDDLE, 46, 7, 7), p.PLASTER, 5.4)
    c.sculpt(oval(MIDDLE, 29, 11, 11) | oval(MIDDLE, 36, 12, 4) | rect(25, 38, 14, 6), p.PLASTER, 6.6, 3)
    c.recess(mirror(polygon("23,29 29,32 28,35 24,35") | polygon("31,36 30,39 31,39")), p.RED, 1.5)
    c.paint(mirror(rect(25, 32, 2, 2)), p.FIRE, 7)
    c.paint(rect(26, 44, 12, 4), p.RED, 0)
    c.paint(mirror(bitmap("##.##. ##.##. #..... ...#.#", 26, 43)), p.PLASTER, 8)
    c.engrave(crack(c, 34, 19, 8), 2)


@texture()
def doom2(c: Canvas) -> None:
    """Draw corroded machinery that leaks."""
    plate(c, 0, 0, 32, 64, p.OLIVE, 4.6)
    plate(c, 32, 0, 32, 64, p.OLIVE, 4.2)
    rust(c, 0.1)
    vent(c, 8, 11, 16, 20, p.OLIVE)
    housing(c, rect(42, 10, 10, 30), p.IRON, 5)
    light(c, rect(43, 17, 8, 22), p.TOXIC, 4.4)
    c.shade(rect(43, 17, 8, 22), c.specks(0.06) * 2.5 - (Y % 5 == 0) * (X > 47) * 3)
    horizontal_pipe(c, 46, 7, p.STEEL, 4)
    horizontal_pipe(c, 44, 11, p.IRON, 5, vertical_band(13, 4) | vertical_band(45, 4))
    light(c, drips(c, rect(12, 53, 7, 1), 11), p.TOXIC, 6, 3)
    grime(c)


@texture()
def doom3(c: Canvas) -> None:
    """Draw a burning symbol in scorched rock."""
    fissures = rock_face(c, p.BASALT, 4.8)
    c.paint(fissures & (c.noise(16) + Y / 40 > 0.6), p.FIRE, 3.5 + c.noise(5) * 2)
    c.sculpt(disc(MIDDLE, MIDDLE, 22), p.BASALT, 3.6 + mottle(c))
    eye = disc(MIDDLE, 41, 16) & disc(MIDDLE, 22, 16) & horizontal_band(20, 24)
    rays = (abs(radius() - 15) < 2) & (np.cos(angle() * 12) > 0.8) & (abs(Y - MIDDLE) > 6)
    light(c, outline(disc(MIDDLE, MIDDLE, 19.5)) | outline(eye, 2) | rays, p.FIRE, 5.6, 4)
    light(c, oval(MIDDLE, MIDDLE, 2, 5), p.FIRE, 7)


@texture()
def doom4(c: Canvas) -> None:
    """Draw ribs and sinew behind iron posts."""
    rubble(c, voronoi_layout(c, 8, 4, 0.5, 0.6), p.RED, 3, 0.7)
    for y in range(7, 54, 10):
        c.sculpt(mirror(stroke(f"30,{y} 22,{y - 1} 14,{y + 1} 6,{y + 7}", 3.6)), p.PLASTER, 5.6, 1)
    for y in range(58, 0, -5):
        c.sculpt(grow(rect(29, y, 6, 2)), p.PLASTER, 6.4, 1)
    vertical_pipe(c, 0, 5, p.IRON, 4.4)
    vertical_pipe(c, 59, 5, p.IRON, 4.4)
    c.emboss(horizontal_band(0, 4) | horizontal_band(59, 5), p.IRON, 4.4 + mottle(c))
    rivets(c, repeat(rect(3, 60, 1, 1), 8))
