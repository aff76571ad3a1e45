"""Temple walls of sandstone, gold and turquoise."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.emblems import star
from tools.textures.fittings import cylinder, firelight, flame, horizontal_pipe, vertical_pipe
from tools.textures.grid import MIDDLE, X, Y, angle, radius
from tools.textures.masks import corners, mirror, outline, repeat, shrink
from tools.textures.materials import masonry, mottle, uneven_layout
from tools.textures.shapes import bitmap, disc, horizontal_band, oval, polygon, rect, stroke, vertical_band
from tools.textures.wear import crack, grime

GLYPHS = (
    "......... ..#####.. .#..#..#. #..###..# .#..#..#. ..#####.. ....#.... ...##..#. ..#..##..",
    ".##...... ###...... .##...... .####.... .######.. ..####### ...#.#... ...#.#... ..##.##..",
    "......... .#...#... #.#.#.#.# ...#...#. ......... .#...#... #.#.#.#.# ...#...#. .........",
    "....#.... .#.....#. ...###... ..#...#.. #.#.#.#.# ..#...#.. ...###... .#.....#. ....#....",
    "######### #.......# #.#####.# #.#...#.# #.#.#.#.# #.#.###.# #.#.....# #.####### #........",
    "....#.... ...###... ...#.#... ..#...#.. ..#####.. .#.....#. .#..#..#. #...#...# #########",
    ".###..... ##.#..... ..##..... .##...... .#...###. .#..##.## .#..#...# .####...# ........#",
    "#...#...# #...#...# .#..#..#. ..#####.. ....#.... ..#####.. ....#.... ....#.... ...###...",
    "......... ...###... #.#...#.. ##...#.#. #.......# ##.....#. #.#...#.. ...###... .........",
)
MEANDER = "#######. #.....#. #.###.#. #.#...#. #.#####. #....... ########"


@texture()
def temple_block(c: Canvas) -> None:
    masonry(c, uneven_layout((16, 0, 36), (16, 18, 50), (16, 4, 32), (16, 20, 46)), p.SAND, 5.8, relief=0.9)
    c.shade(c.noise(20, 1.5) > 0.6, -0.5)
    grime(c)


@texture(temple_block)
def temple_glyphs(c: Canvas) -> None:
    c.emboss(rect(6, 5, 52, 53), p.SAND, 6.4 + mottle(c) * 0.7)
    c.engrave(outline(rect(9, 8, 46, 47)) | mirror(rect(24, 8, 1, 47)), 1.8)
    for index, glyph in enumerate(GLYPHS):
        carving = bitmap(glyph, 12 + index % 3 * 15 + index % 3 // 2, 12 + index // 3 * 15)
        c.engrave(carving, 3.6)
        c.recolour(carving, (p.TEAL, p.BRICK)[index % 2])
    c.engrave(crack(c, 47, 46, 12, 0.4), 2)


@texture(temple_block)
def temple_frieze(c: Canvas) -> None:
    c.paint(horizontal_band(15, 33), p.TEAL, 3.2 + mottle(c))
    c.paint(horizontal_band(27, 20), p.BRICK, 3.6 + mottle(c))
    c.emboss(repeat(bitmap(MEANDER, 0, 30, 2), 16), p.SAND, 7 + mottle(c) * 0.5, 1)
    c.emboss(horizontal_band(17, 8) & (abs(X % 8 - 3.5) < (Y - 17) * 0.55), p.GOLD, 6, 1)
    for y in (13, 25, 46):
        horizontal_pipe(c, y, 3, p.SAND, 6)


@texture(temple_block)
def temple_gold(c: Canvas) -> None:
    """Draw a sun disc on beaten gold."""
    sheet = rect(5, 5, 54, 54)
    c.emboss(sheet, p.GOLD, 5.6 + np.sin((X + Y) / 7) + mottle(c) * 0.5)
    c.recess(shrink(sheet, 4), p.GOLD, 3.2 + (np.sin(angle() * 24) > 0) + mottle(c) * 0.5)
    c.emboss(star(12, 13, 23), p.GOLD, 6.4)
    c.recess(disc(MIDDLE, MIDDLE, 13), p.TEAL, 5 + (np.sin(angle() * 8) > 0), 1)
    c.sculpt(disc(MIDDLE, MIDDLE, 9.6), p.GOLD, 7, 3)
    c.engrave(mirror(stroke("26,29 29,29; 28,35 30,36 31,36")) | rect(32, 30, 1, 3), 3.6)
    c.sculpt(corners(disc(13, 13, 2.4)), p.RED, 5.6, 1)


@texture(temple_block)
def temple_column(c: Canvas) -> None:
    c.recess(vertical_band(10, 44), p.SAND, c.tones * 0.7 - 1, 3)
    vertical_pipe(c, 20, 24, p.SAND, 6.2)
    c.shade(vertical_band(20, 24), np.array([-1.3, -0.3, 0.6, 0.2])[X % 4])
    capital = mirror(polygon("32,4 14,4 16,10 20,15 32,15"))
    c.emboss(capital, p.TEAL, 4.8 + cylinder(X, 14, 36) * 0.7)
    c.recolour(capital & (abs(X % 8 - 3.5) < (Y - 5) * 0.42), p.SAND, 2)
    for y, height, width, ramp in ((16, 3, 26, p.GOLD), (50, 3, 26, p.BRICK), (54, 4, 32, p.SAND)):
        vertical_pipe(c, 32 - width // 2, width, ramp, 5.4, horizontal_band(y, height))
    c.emboss(rect(12, 0, 40, 5) | rect(12, 58, 40, 6), p.SAND, 6 + mottle(c))


@texture(temple_block)
def temple_mask(c: Canvas) -> None:
    """Draw a jade face in a feathered headdress."""
    for index, tip in enumerate(("9,24", "11,15", "16,9", "23,6", "31,5")):
        c.sculpt(mirror(stroke(f"31,30 {tip}", 6.4)), (p.RED, p.BLUE)[index % 2], 5, 1)
        c.shade(mirror(stroke(f"31,30 {tip}")), -1.5)
    c.sculpt(mirror(disc(15, 38, 4.6)), p.GOLD, 6.4)
    c.engrave(mirror(disc(15, 38, 1.5)), 4)
    c.sculpt(mirror(polygon("32,21 19,21 18,40 22,52 27,57 32,57")), p.TEAL, 5.8 + mottle(c) * 0.6, 4)
    c.emboss(rect(17, 19, 30, 6), p.GOLD, 6 + cylinder(X, 17, 30) * 0.5)
    c.sculpt(disc(MIDDLE, 21.5, 3), p.RED, 5.6, 1)
    c.recess(mirror(polygon("21,31 28,32 29,35 23,35")) | rect(26, 46, 12, 4), p.TEAL, 1)
    c.paint(mirror(rect(24, 33, 4, 2)), p.FIRE, 7)
    c.paint(mirror(bitmap("##.### ##.... #.....", 26, 46)), p.GOLD, 7)
    c.sculpt(mirror(polygon("31,29 30,36 29,40 31,41") | stroke("21,28 29,30", 2)), p.TEAL, 7, 1)
    c.recolour(mirror(stroke("20,39 25,40; 21,42 25,43")) | rect(30, 52, 4, 5), p.GOLD, 0.6)


@texture(temple_block, animated=True)
def temple_brazier(c: Canvas) -> None:
    niche = mirror(polygon("32,5 23,5 23,10 18,10 18,15 13,15 13,57 32,57"))
    c.recess(niche, p.BRICK, 4.8 - radius(y=30) / 8 + c.tones * 0.15, 3)
    firelight(c, oval(MIDDLE, 29, 10, 9), 30)
    for x, height in ((25, 17), (38, 19), (31.5, 28)):
        flame(c, x, 38, 6.6, height)
    c.sculpt(mirror(stroke("26,44 23,51 24,56 21,56", 2.4)) | rect(30, 44, 4, 13), p.GOLD, 4, 1)
    c.sculpt(oval(MIDDLE, 37, 14, 10) & (Y > 37), p.GOLD, 4.4 + cylinder(X, 17, 30) * 0.8)
    horizontal_pipe(c, 37, 3, p.GOLD, 6, vertical_band(16, 32))
    c.paint(rect(23, 42, 18, 2) & (X % 4 % 3 != 0), p.TEAL, 6)
    c.emboss(rect(10, 57, 44, 4), p.SAND, 6 + mottle(c))
