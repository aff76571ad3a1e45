"""White-tiled laboratories."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import FRAMES, Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import cylinder, horizontal_pipe, housing, light, rivets, vent, vertical_pipe
from tools.textures.grid import MIDDLE, Mask, X, Y, shift
from tools.textures.lettering import centred_text
from tools.textures.masks import mirror, outline, repeat, shrink
from tools.textures.materials import brick_layout, glazed_tiles, plaque
from tools.textures.shapes import bitmap, disc, horizontal_band, oval, polygon, rect, stroke, vertical_band
from tools.textures.wear import crack, drips


@texture()
def lab_tile(c: Canvas) -> None:
    glazed_tiles(c, brick_layout(16, 8), p.TILE, 6.8)
    c.shade(drips(c, horizontal_band(0, 3), 14), -0.6)
    c.engrave(crack(c, 44, 40, 8, 0.4), 1.5)
    c.emboss(horizontal_band(0, 3), p.STEEL, 5)
    c.emboss(horizontal_band(56, 8), p.STEEL, 3.8 + c.noise(16, 1) * 0.4)
    rivets(c, repeat(rect(7, 59, 1, 1), 16))


@texture(lab_tile)
def lab_stripe(c: Canvas) -> None:
    c.recolour(horizontal_band(24, 16), p.TEAL, -2)
    c.emboss(horizontal_band(41, 3), p.RUST, 7, 1)
    c.paint(horizontal_band(27, 10) & ((X + abs(Y - MIDDLE)) % 16 < 4), p.TILE, 8)


def _blinking(c: Canvas) -> Mask:
    """Return a mask of two-pixel lamps that are each lit for half of the loop."""
    starts = c.rng.integers(FRAMES, size=X.shape)[Y // 2, X // 2]
    return np.asarray((starts + c.frame) % FRAMES < 2)


@texture(lab_tile, animated=True)
def lab_console(c: Canvas) -> None:
    c.emboss(rect(5, 7, 54, 51), p.STEEL, 4.8, 3)
    screen = rect(10, 12, 32, 22)
    housing(c, screen, p.IRON, 4, 2)
    c.paint(screen, p.TOXIC, 1 + ((X % 6 == 1) | (Y % 6 == 5)))
    wave = 22.5 + np.sin(X * np.pi / 8 + c.phase) * 7 * np.sin((X - 8) / 11)
    light(c, screen & (abs(Y - wave) < 1.2), p.TOXIC, 7.4, 2)
    for x in (46, 50, 54):
        c.recess(rect(x, 11, 3, 24), p.IRON, 1, 1)
        c.paint(rect(x, 12, 2, 22) & (Y % 2 == 1) & (21 + np.sin(c.phase + x) * 7 < Y), p.FIRE, 3 + Y / 7)
    c.emboss(rect(4, 38, 56, 11), p.STEEL, 6.2, 3)
    c.emboss(rect(8, 40, 31, 8) & (X % 4 < 3) & (Y % 4 < 3), p.TILE, 6.6, 1)
    for x, ramp in ((43, p.RED), (49, p.GOLD), (55, p.CYAN)):
        c.sculpt(disc(x, 43, 2.2), ramp, 4 + 3 * ((x + c.frame) % FRAMES < 2), 1)
    c.engrave(rect(10, 52, 44, 4) & (X % 3 == 1))


@texture(lab_tile, animated=True)
def lab_tank(c: Canvas) -> None:
    """Draw a jellyfish in a specimen tank."""
    glass = rect(16, 11, 32, 39)
    horizontal_pipe(c, 28, 5, p.STEEL, 5, vertical_band(8, 48))
    vertical_pipe(c, 6, 4, p.STEEL, 5, horizontal_band(3, 53))
    vertical_pipe(c, 54, 4, p.STEEL, 5, horizontal_band(3, 53))
    c.paint(glass, p.TEAL, 6.4 - abs(X - 30) / 4.6 + (Y - 30) / 22)
    bob = (0, -1, -2, -1)[c.frame]
    ripple = np.rint(np.sin(Y / 2.5 - c.phase) * 1.2)
    c.paint(((X + ripple) % 4 == 0) & oval(MIDDLE, 28 + bob, 8, 18) & (27 + bob < Y), p.PINK, 5.6)
    c.sculpt(oval(MIDDLE, 26 + bob, 9, 9) & (29 + bob - X % 3 // 2 > Y), p.PINK, 7)
    c.paint(shift(mirror(rect(27, 23, 2, 2)), 0, bob), p.PINK, 1)
    bubbles = repeat(bitmap(".#. #.# .#.", 42, 3) | rect(20, 10, 1, 1) | rect(23, 1, 1, 1), down=16)
    c.paint(shift(bubbles, 0, -4 * c.frame) & glass, p.TEAL, 8)
    c.shade(glass & (vertical_band(18, 2) | vertical_band(21, 1)), 2)
    vertical_pipe(c, 13, 38, p.STEEL, 4.6, horizontal_band(4, 8) | horizontal_band(49, 10))
    c.engrave(rect(13, 9, 38, 1) | rect(13, 51, 38, 1), 2)
    c.paint(rect(26, 54, 12, 2) & (X % 4 > 0) & (X % 4 < 3), p.TOXIC, 3 + _blinking(c) * 5)


@texture(lab_tile, animated=True)
def lab_server(c: Canvas) -> None:
    housing(c, rect(9, 7, 46, 52), p.IRON, 4.6)
    lit = _blinking(c)
    for y in range(8, 48, 8):
        c.emboss(rect(10, y, 44, 7), p.IRON, 4, 0)
        c.engrave(rect(15, y + 2, 16, 3) & ((X % 2 == 0) if y % 16 else (Y % 2 == 0)), 3)
        c.paint(mirror(rect(11, y + 2, 1, 3)), p.STEEL, 7)
        for x, ramp in ((34, p.TOXIC), (38, p.TOXIC), (42, p.CYAN), (46, p.FIRE)):
            c.paint(rect(x, y + 2, 2, 2), ramp, 2 + lit * 4.8)
    vent(c, 12, 50, 40, 7, p.IRON)
    c.sculpt(stroke("50,14 52,20 51,27 48,31", 1.6), p.CYAN, 4.4, 1)


@texture(lab_tile)
def lab_sign(c: Canvas) -> None:
    plaque(c, 10, p.BLUE, 4)
    flask = mirror(polygon("32,16 28,16 28,24 21,36 22,38 32,38"))
    c.cast_shadow(flask, 1)
    c.paint(flask, p.BLUE, 5.6)
    c.paint(shrink(flask) & (Y > 28), p.TOXIC, 6.6 + cylinder(X, 22, 20) * 0.5)
    c.paint(outline(flask) | rect(26, 15, 12, 2) | centred_text("LAB", 42), p.TILE, 9)
    c.paint(disc(33, 33, 1) | rect(30, 26, 1, 1) | rect(32, 22, 1, 1) | oval(28, 35, 0.9, 1), p.TOXIC, 9)
