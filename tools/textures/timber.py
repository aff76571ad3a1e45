"""Wooden walls for storerooms and libraries."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import cylinder, horizontal_pipe, rivets
from tools.textures.grid import ALL, MIDDLE, X, Y, radius
from tools.textures.masks import corners, mirror, outline, repeat, shrink
from tools.textures.materials import beam, brick_layout, grain, mottle, planks
from tools.textures.shapes import bitmap, disc, horizontal_band, oval, polygon, rect, stroke, vertical_band
from tools.textures.wear import crack, grime


@texture()
def timber_planks(c: Canvas) -> None:
    planks(c, (X + 1) % 64 * 6 // 64, p.WOOD, 5)
    for y in (0, 57):
        beam(c, horizontal_band(y, 7), p.WALNUT, 4.6)
        rivets(c, repeat(rect(7, y + 2, 1, 1), 16))
    c.bevel(horizontal_band(57, 6), 0.6)


@texture()
def timber_framed(c: Canvas) -> None:
    c.paint(ALL, p.PLASTER, 6.8 + mottle(c))
    c.engrave(crack(c, 22, 7, 14, -0.3) | crack(c, 44, 44, 12), 1.8)
    grime(c)
    beam(c, mirror(stroke("3,31 29,59", 5)), p.WALNUT, 4.4)
    beam(c, vertical_band(60, 8) | vertical_band(29, 6), p.WALNUT, 4.8, upright=True)
    beam(c, horizontal_band(0, 7) | horizontal_band(26, 5) | horizontal_band(57, 7), p.WALNUT, 4.6)
    rivets(c, repeat(rect(31, 2, 1, 1) | rect(31, 27, 1, 1) | rect(31, 59, 1, 1), 32))


@texture(timber_planks)
def timber_panel(c: Canvas) -> None:
    c.paint(horizontal_band(7, 50), p.WALNUT, 5.4 + grain(c) * 0.7)
    c.shade(horizontal_band(7, 1), -2)
    for y, height in ((11, 25), (44, 11)):
        panels = repeat(rect(4, y, 24, height), 32)
        c.recess(panels, p.WALNUT, 3.6, 1)
        c.emboss(shrink(panels, 3), p.WOOD, 4.8 + grain(c) * 0.8, 1)
    c.emboss(abs(X % 32 - 15.5) * 1.5 + abs(Y - 23) < 7, p.GOLD, 4.6, 1)
    horizontal_pipe(c, 38, 4, p.WOOD, 5.4)


def _books(c: Canvas, x: int, end: int, shelf: int) -> None:
    covers = (p.RED, p.BLUE, p.MOSS, p.SAND, p.RED, p.TEAL)
    while x + 3 <= end:
        width, height = min(int(c.rng.integers(3, 6)), end - x), int(c.rng.integers(9, 14))
        spine = rect(x, shelf - height, width, height)
        c.paint(spine, covers[c.rng.integers(len(covers))], 3.8 + cylinder(X, x, width) * 0.55)
        c.recolour(
            spine
            & (horizontal_band(shelf - height + 2, 1) | horizontal_band(shelf - 3, 1))
            & (x + width - 1 > X),
            p.GOLD,
            1.4,
        )
        x += width


@texture(timber_planks)
def timber_shelves(c: Canvas) -> None:
    beam(c, rect(0, 4, 64, 56), p.WOOD, 5, upright=True)
    for shelf, start, end in ((21, 4, 46), (39, 19, 60), (57, 4, 60)):
        c.recess(rect(4, shelf - 15, 56, 15), p.WALNUT, 2 + grain(c) * 0.6, 3)
        _books(c, start, end, shelf)
    c.sculpt(disc(53, 17, 3.7) | rect(52, 10, 3, 5), p.TOXIC, 5.4, 1)
    c.paint(rect(52, 9, 3, 2), p.SAND, 6)
    c.sculpt(disc(11, 33, 4.4) | rect(9, 36, 5, 3), p.PLASTER, 7, 1)
    c.paint(bitmap("##.## ##.## ..#.. ..... .#.#.", 9, 33), p.WALNUT, 1)


@texture()
def timber_crate(c: Canvas) -> None:
    planks(c, brick_layout(64, 11, 0), p.WOOD, 4.6, upright=False)
    beam(c, stroke("6,57 57,6", 9), p.SAND, 5.4)
    beam(c, mirror(vertical_band(0, 8)), p.SAND, 5.4, upright=True)
    beam(c, horizontal_band(0, 8) | horizontal_band(56, 8), p.SAND, 5.6)
    c.emboss(corners(rect(0, 0, 14, 6) | rect(0, 0, 6, 14)), p.STEEL, 4.2 + mottle(c), 1)
    rivets(
        c,
        corners(rect(3, 3, 1, 1) | rect(10, 3, 1, 1) | rect(3, 10, 1, 1))
        | bitmap("#", 22, 40)
        | bitmap("#", 40, 22),
    )
    c.shade(vertical_band(63, 1) | horizontal_band(63, 1), -3)
    c.shade(vertical_band(0, 1) | horizontal_band(0, 1), 1.5)


@texture(timber_planks)
def timber_portrait(c: Canvas) -> None:
    """Draw the portrait of an old king."""
    frame, picture = rect(13, 9, 38, 45), rect(17, 13, 30, 37)
    c.emboss(frame, p.GOLD, 5, 3)
    c.shade(outline(shrink(frame)), np.where((X + Y) % 3, 0.8, -1.4))
    c.sculpt(mirror(disc(14, 10, 2.6) | disc(14, 52, 2.6)), p.GOLD, 6.4, 1)
    c.recess(picture, p.TEAL, 4.4 - radius(29, 26) / 8)
    with c.preserving(~picture):
        c.sculpt(oval(MIDDLE, 50, 14, 12), p.RED, 4.4, 3)
        c.emboss(mirror(stroke("24,40 28,49", 4)), p.PLASTER, 7.4 - c.specks(0.14) * 6, 0)
        c.sculpt(oval(MIDDLE, 30, 8.4, 9), p.GREY, 6, 1)
        c.sculpt(oval(MIDDLE, 29, 6, 8), p.SKIN, 6.8)
    c.emboss(mirror(polygon("26,32 28,34 32,33 32,43 28,39")), p.GREY, 7.6 - (X % 3 == 0) * 0.8, 0)
    c.paint(mirror(rect(28, 28, 2, 1)) | rect(30, 35, 4, 1), p.SKIN, 0.6)
    c.paint(mirror(rect(27, 26, 3, 1)), p.GREY, 9)
    c.shade(rect(32, 28, 1, 4) | rect(31, 31, 1, 1), -2)
    c.emboss(mirror(bitmap("#.....# #..#..# ##.#.## ####### ####### #######", 25, 18)), p.GOLD, 7, 1)
    c.paint(rect(31, 21, 2, 2), p.RED, 5)
