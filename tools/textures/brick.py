"""Red brick walls for cellars and boiler rooms."""

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.emblems import stone_arch
from tools.textures.fittings import (
    firelight,
    flame,
    gauge,
    handwheel,
    horizontal_pipe,
    housing,
    rivets,
    vertical_pipe,
)
from tools.textures.grid import MIDDLE, Y
from tools.textures.masks import blur, grow, mirror, repeat
from tools.textures.materials import brick_layout, foliage, joints_of, masonry, mottle, per_block
from tools.textures.shapes import arch, horizontal_band, oval, polygon, rect, stroke, vertical_band
from tools.textures.wear import crack, drips, grime, pits

BRICKS = brick_layout(16, 8)


@texture()
def brick_red(c: Canvas) -> None:
    masonry(c, BRICKS, p.BRICK, 4.9, relief=0.9, mortar=p.ROCK)
    c.recolour((per_block(c, BRICKS) > 0.72) & ~joints_of(BRICKS), p.CLINKER, 0.8)
    grime(c)


@texture(brick_red)
def brick_worn(c: Canvas) -> None:
    for x, y in ((40, 40), (16, 48), (32, 32)):
        c.recess(rect(x, y, 15, 7), p.CLINKER, 2.2 + mottle(c))
    render = blur(polygon("5,5 30,4 56,6 58,18 44,21 36,29 25,28 19,41 7,38"), 6) + c.noise(4) * 0.25 > 0.5
    c.emboss(render, p.PLASTER, 5.9 - Y / 40 + mottle(c))
    pits(c, render, 0.02, 1)
    c.engrave((crack(c, 24, 4, 26, -0.4) | crack(c, 42, 8, 14, 0.3)) & render, 2.4)


@texture(brick_red)
def brick_ivy(c: Canvas) -> None:
    stems = stroke("28,63 30,52 23,42 24,30 14,20 11,6; 30,52 39,41 40,28 50,18 52,6; 24,30 32,19 30,5", 2)
    stems |= stroke("39,41 50,39 55,32; 23,42 12,41 8,34", 1.4)
    c.emboss(stems, p.OAK, 4)
    canopy = grow(stems & (Y < 44) & (Y > 7), 5)
    foliage(c, canopy, 70, 3.4)
    foliage(c, canopy, 70, 5.4)


@texture(brick_red)
def brick_arch(c: Canvas) -> None:
    wall = c.tones
    niche = stone_arch(c, 9, 58, 17, p.PLASTER, 5)
    c.paint(niche, p.CLINKER, wall - 0.8)
    c.recess(niche, p.CLINKER, c.tones, 5)
    c.emboss(mirror(polygon("32,2 28,2 29,11 32,11") | rect(8, 25, 8, 3)), p.PLASTER, 6.2)
    c.emboss(rect(8, 58, 48, 4), p.PLASTER, 4.6 + mottle(c))
    c.sculpt(oval(MIDDLE, 49, 7, 8.4) | rect(29, 37, 6, 5) | rect(27, 36, 10, 2), p.RUST, 6.4, 3)
    c.recolour(rect(25, 46, 14, 2), p.TEAL, -0.6)


@texture(brick_red)
def brick_pipes(c: Canvas) -> None:
    c.recolour(drips(c, rect(38, 18, 14, 1), 30), p.CLINKER)
    vertical_pipe(c, 14, 8, p.RUST, 6)
    horizontal_pipe(c, 9, 8, p.TEAL, 4)
    horizontal_pipe(c, 7, 12, p.IRON, 5, vertical_band(5, 3) | vertical_band(28, 3) | vertical_band(54, 3))
    vertical_pipe(c, 12, 12, p.GOLD, 4.6, horizontal_band(23, 3) | horizontal_band(54, 3))
    vertical_pipe(c, 42, 3, p.GOLD, 5, horizontal_band(17, 10))
    gauge(c, 43, 32, 7)
    handwheel(c, 17.5, 40, 8)


@texture(brick_red, animated=True)
def brick_furnace(c: Canvas) -> None:
    c.shade(drips(c, rect(14, 48, 36, 1), 17)[::-1], -1.3)
    mouth = arch(19, 51, 16)
    housing(c, mouth, p.IRON, 4, 6)
    c.paint(mouth, p.FIRE, (Y - 18) / 9)
    for x, height in ((21, 19), (42, 21), (31, 28)):
        flame(c, x, 50, 7, height, mouth)
    for x in range(18, 47, 5):
        c.sculpt(oval(x, 50, 3, c.rng.uniform(2, 4)) & mouth, p.FIRE, 1.6, 1)
    c.emboss((repeat(rect(3, 38, 2, 13), 8) | horizontal_band(41, 2)) & mouth, p.IRON, 2, 0)
    rivets(c, mirror(rect(12, 45, 1, 1) | rect(12, 35, 1, 1) | rect(16, 23, 1, 1) | rect(25, 16, 1, 1)))
    c.emboss(rect(7, 53, 50, 5), p.GREY, 4.6 + mottle(c))
    with c.preserving(mouth):
        firelight(c, mouth & (Y > 34), 40)
