"""Hedges and the ornaments set into them."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.emblems import stone_arch
from tools.textures.fittings import cylinder, horizontal_pipe, vertical_pipe
from tools.textures.grid import ALL, MIDDLE, X, Y, angle, radius
from tools.textures.masks import grow, mirror, repeat, shrink
from tools.textures.materials import (
    beam,
    brick_layout,
    foliage,
    glazed_tiles,
    grain,
    mottle,
    rubble,
    voronoi_layout,
)
from tools.textures.shapes import (
    arch,
    bitmap,
    disc,
    horizontal_band,
    oval,
    polygon,
    rect,
    stroke,
    vertical_band,
)
from tools.textures.wear import grime, tufts


@texture()
def garden_hedge(c: Canvas) -> None:
    c.paint(ALL, p.LEAF, 1.2)
    foliage(c, ALL, 260, 2.8)
    clumps = c.noise(9, 7)
    foliage(c, clumps > -0.25, 190, 4.2)
    foliage(c, clumps > 0.25, 70, 5.5)
    c.shade(ALL, 0.4 - Y / 80)
    grime(c)


@texture(garden_hedge)
def garden_roses(c: Canvas) -> None:
    blooms = (
        (11, 10),
        (31, 8),
        (50, 13),
        (21, 23),
        (40, 27),
        (9, 36),
        (54, 37),
        (28, 41),
        (16, 52),
        (43, 51),
    )
    for index, (x, y) in enumerate(blooms):
        petals = (radius(x, y) - angle(x, y) * 0.42) % 2.64 < 0.85
        c.sculpt(disc(x, y, c.rng.uniform(3.4, 4.8)), p.RED if index % 3 else p.PINK, 6.4 - petals * 2.4, 1)
        c.sculpt(disc(x + 6, y + 5, 1.3), p.PINK, 6, 1)


@texture(garden_hedge)
def garden_trellis(c: Canvas) -> None:
    panel = rect(4, 4, 56, 58)
    c.shade(panel, -1.2)
    for diagonal in (X + Y, X - Y):
        c.emboss(panel & (diagonal % 14 < 3), p.SAND, 6 + mottle(c), 1)
    beam(c, panel & ~shrink(panel, 3), p.SAND, 5.6)
    vine = stroke("14,60 11,44 20,30 16,14 28,7 46,9 53,24")
    foliage(c, grow(vine, 3), 44, 5.6)
    for x, y in ((13, 20), (27, 11), (42, 13), (52, 28), (22, 36), (11, 48)):
        raceme = polygon(f"{x - 2},{y} {x + 3},{y} {x},{y + 9}")
        c.sculpt(raceme, p.VIOLET, 6.4 + c.noise(1) * 1.6, 1)


@texture()
def garden_drystone(c: Canvas) -> None:
    gaps = rubble(c, voronoi_layout(c, 4, 9, 0.4, 2.3), p.GREY, 5.8)
    c.recolour(grow(gaps) & (c.noise(7) > 0.3), p.MOSS)
    for x in range(0, 64, 8):
        coping = grow(rect(x + 1, 2, 5, int(c.rng.integers(7, 11))), 2) & ~vertical_band(x + 7, 1)
        c.sculpt(coping, p.GREY, c.rng.uniform(5.2, 6.6) + mottle(c))
    grime(c)
    tufts(c, 9)


@texture(garden_hedge)
def garden_fence(c: Canvas) -> None:
    c.shade(Y > 20, -1)
    beam(c, horizontal_band(27, 4) | horizontal_band(49, 4), p.PLASTER, 4.6)
    top = 17 + np.sin((X // 8 + 0.5) * np.pi / 8) * -5
    pickets = (abs(X % 8 - 3) < 2.5) & (top + abs(X % 8 - 3) * 1.5 < Y)
    c.emboss(pickets, p.PLASTER, 7.2 + grain(c) * 0.7)
    c.recolour(pickets & (c.noise(2, 5) > 0.72), p.OAK, -1)
    c.shade(repeat(rect(3, 28, 1, 1) | rect(3, 50, 1, 1), 8), -4)
    grime(c)
    tufts(c, 10)


@texture(garden_hedge)
def garden_statue(c: Canvas) -> None:
    """Draw a stone owl on a pedestal."""
    c.recess(arch(3, 64, 19), p.LEAF, c.tones * 0.4, 3)
    vertical_pipe(c, 24, 16, p.GREY, 6, horizontal_band(44, 16))
    c.shade(rect(24, 44, 16, 16) & (X % 3 == 0), -1)
    c.emboss(rect(20, 41, 24, 4) | rect(19, 58, 26, 6), p.GREY, 6.4 + mottle(c))
    c.sculpt(oval(MIDDLE, 29, 9, 12), p.GREY, 7.2, 3)
    c.shade(rect(27, 26, 10, 12) & ((X + Y // 3 * 2) % 4 < 2) & (Y % 3 == 0), -2)
    c.sculpt(mirror(oval(23, 30, 3, 9)), p.GREY, 6.2, 1)
    c.sculpt(oval(MIDDLE, 17, 9.4, 7) | mirror(polygon("23,7 29,11 23,15")), p.GREY, 7)
    c.recess(mirror(disc(27, 17, 3.4)), p.GREY, 8.4, 1)
    c.paint(mirror(disc(27, 17, 1.6)), p.GREY, 1)
    c.sculpt(bitmap("## ## ## ##", 31, 19) | mirror(rect(26, 39, 4, 2)), p.GREY, 7, 1)
    c.recolour(rect(24, 45, 16, 19) & (c.noise(4, 6) + (Y - 56) / 14 > 0.2), p.MOSS, -0.6)


@texture(garden_hedge, animated=True)
def garden_fountain(c: Canvas) -> None:
    niche = stone_arch(c, 8, 56, 17, p.GREY, 6.4)
    with c.preserving(~niche):
        glazed_tiles(c, brick_layout(4, 4, 0), p.TEAL, 3.4)
    c.recess(niche, p.TEAL, c.tones, 3)
    c.sculpt(radius(y=21) < 7.6 + np.cos(angle(y=21) * 10), p.GOLD, 4.4)
    c.sculpt(disc(MIDDLE, 21.5, 5), p.GOLD, 6.6, 1)
    c.paint(mirror(rect(29, 19, 1, 2)) | rect(30, 23, 4, 2), p.GOLD, 0)
    jet = (abs(X - MIDDLE) < 1.2 + (Y - 24) / 14) & horizontal_band(24, 24)
    c.paint(jet, p.CYAN, 7 + c.falling_noise(1, 4) * 2.2)
    c.paint(oval(MIDDLE, 48, 20, 4), p.CYAN, 5.6 + np.sin(radius(y=47, squash=3) * 0.9 - c.phase) * 1.6)
    c.paint((c.falling_noise(1, 1)[::-1] > 0.4) & oval(MIDDLE, 44, 7, 4), p.CYAN, 9)
    basin = oval(MIDDLE, 50, 22, 11) & (Y > 49) | rect(24, 58, 16, 6)
    c.sculpt(basin, p.GREY, 5.4 + cylinder(X, 10, 44) * 0.6 - (X % 5 == 4))
    horizontal_pipe(c, 49, 4, p.GREY, 6.4, vertical_band(8, 48))
