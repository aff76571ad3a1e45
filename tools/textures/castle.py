"""Castle walls of grey cut stone."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.emblems import heater_shield, star, stone_arch
from tools.textures.fittings import cylinder, firelight, flame, horizontal_pipe, rivets, vertical_pipe
from tools.textures.grid import MIDDLE, X, Y, radius
from tools.textures.masks import mirror, outline, repeat, shrink
from tools.textures.materials import masonry, mottle, rubble, uneven_layout, voronoi_layout
from tools.textures.shapes import bitmap, disc, horizontal_band, oval, polygon, rect, stroke, vertical_band
from tools.textures.wear import crack, grime, moss


@texture()
def castle_ashlar(c: Canvas) -> None:
    blocks = uneven_layout(
        (13, 0, 24, 44), (13, 12, 34, 55), (12, 2, 22, 46), (13, 12, 32, 54), (13, 0, 23, 42)
    )
    masonry(c, blocks, p.STONE, 5.2)
    c.ramps += (p.GREY - p.STONE) * (blocks % 5 % 2)[..., None, None] * 0.45
    grime(c)


@texture(castle_ashlar)
def castle_mossy(c: Canvas) -> None:
    c.shade(c.noise(4, 32) > 0.35, -0.6)
    moss(c, 0.25)


@texture(castle_ashlar)
def castle_cracked(c: Canvas) -> None:
    intact = ~polygon("22,25 27,20 34,22 35,26 46,26 47,34 42,38 38,44 29,43 26,38 20,36")
    with c.preserving(intact):
        rubble(c, voronoi_layout(c, 9, 11), p.ROCK, 4.8, 0.8)
    c.cast_shadow(intact, 3)
    c.bevel(intact, 2)
    for x, y, length, drift in ((20, 0, 22, 0.5), (37, 43, 21, 0.5), (22, 36, 19, -0.7), (53, 8, 19, -0.6)):
        c.engrave(crack(c, x, y, length, drift), 3.8)


@texture(castle_ashlar)
def castle_banner(c: Canvas) -> None:
    cloth = mirror(polygon("32,5 17,5 17,59 31.5,50"))
    c.emboss(cloth, p.RED, 4, 3)
    tower = bitmap("##.##.## ######## .######. .##..##. .######. .######. .##..##. ###..###", 24, 22, 2)
    c.emboss(tower, p.GOLD, 6, 1)
    c.paint(outline(shrink(cloth, 2)) | star(5, 1.8, 4.6, 16), p.GOLD, 6)
    c.shade(cloth, np.sin(X * 0.62 + np.sin(Y / 11)) * (0.5 + Y / 80))
    horizontal_pipe(
        c, 4, 3, p.WOOD, 5, vertical_band(12, 40) & ~(mirror(vertical_band(17, 4)) | vertical_band(30, 4))
    )
    c.sculpt(mirror(disc(11, 5, 2.4)), p.GOLD, 6.5, 1)


@texture(castle_ashlar)
def castle_window(c: Canvas) -> None:
    glass = stone_arch(c, 9, 50, 12, p.STONE, 6.2)
    across, along = (X + Y + 1) // 8, (Y - X + 64) // 8
    c.paint(glass, p.BLUE, 5 + (across + along) % 2 * 1.6 + (30 - Y) / 16)
    c.recolour(glass & (across % 2 == 0) & (along % 2 == 1), p.TEAL)
    c.paint(glass & (((X + Y + 1) % 8 == 0) | ((Y - X) % 8 == 0)), p.BLUE, 1.5)
    c.paint(disc(MIDDLE, 22, 9), p.IRON, 1)
    c.paint(disc(MIDDLE, 22, 8), p.RED, 5.5)
    c.paint(star(8, 4, 8.5, 22), p.GOLD, 9 - radius(y=22) / 2.5)
    c.paint(outline(glass) | rect(31, 31, 2, 19), p.IRON, 1.5)
    c.emboss(rect(12, 50, 40, 4), p.STONE, 6.2 + mottle(c), 3)


@texture(castle_ashlar, animated=True)
def castle_torch(c: Canvas) -> None:
    c.shade(oval(MIDDLE, 5, 7, 9) & horizontal_band(0, 20), -1.3)
    firelight(c, oval(MIDDLE, 22, 8, 11), 60)
    c.emboss(mirror(polygon("32,35 26,37 26,47 31.5,52")), p.IRON, 3.4)
    c.sculpt(mirror(polygon("32,30 29,30 30,55 32,55")), p.WOOD, 5.4, 1)
    horizontal_pipe(c, 41, 3, p.IRON, 5, vertical_band(28, 8))
    flame(c, MIDDLE, 28, 7.5, 21)
    basket = mirror(polygon("32,28 25,28 28,33 32,33") | stroke("25,28 24,24")) | rect(31, 26, 2, 2)
    c.emboss(basket, p.IRON, 3.5 + cylinder(X, 24, 16) * 0.6, 0)


@texture(castle_ashlar)
def castle_shield(c: Canvas) -> None:
    blades = stroke("9,8 48,47", 3.2)
    c.emboss(mirror(blades), p.STEEL, 7.4)
    c.sculpt(mirror(stroke("48,47 54,53", 3)), p.WALNUT, 5, 1)
    c.sculpt(mirror(stroke("43,51 52,42", 2.4) | disc(55, 54, 2.3)), p.GOLD, 6, 1)
    shield = heater_shield(15, 51, 14)
    field = shrink(shield, 2)
    c.emboss(shield, p.STEEL, 6, 3)
    c.paint(field, p.BLUE, 4.4)
    c.emboss(field & (abs(Y - 30 - abs(X - MIDDLE) * 0.8) < 3.5), p.PLASTER, 8, 0)
    c.sculpt(mirror(disc(24, 22, 2.3)) | disc(MIDDLE, 42, 2.3), p.GOLD, 7, 1)
    c.inflate(shield, 12, 2)


@texture(castle_ashlar)
def castle_bars(c: Canvas) -> None:
    cell = stone_arch(c, 8, 56, 18, p.STONE, 6)
    c.recess(cell, p.SLATE, c.tones * 0.3 - 0.4 + Y / 60, 4)
    c.paint(bitmap("##...## .#...#.", 28, 31), p.GOLD, 7)
    for x in (18, 25, 36, 43):
        vertical_pipe(c, x, 3, p.STEEL, 4.4, cell)
    for y in (22, 44):
        c.emboss(horizontal_band(y, 3) & cell, p.RUST, 3.6 + mottle(c), 1)
        rivets(c, repeat(rect(0, y, 1, 1), 6) & shrink(cell, 2))
    c.emboss(rect(8, 56, 48, 4), p.STONE, 5.4 + mottle(c))
