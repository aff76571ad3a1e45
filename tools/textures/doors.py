"""Sliding doors, and the frame that they slide into. A door must also look right when mirrored."""

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import hazard_stripes, housing, light, rivets, vertical_pipe
from tools.textures.grid import ALL, MIDDLE, Mask, X, Y
from tools.textures.masks import corners, mirror, outline, repeat, shrink
from tools.textures.materials import mottle, planks, plate, uneven_layout
from tools.textures.shapes import disc, horizontal_band, polygon, rect, vertical_band
from tools.textures.wear import grime


def _edging(c: Canvas, ramp: p.Ramp, tone: float) -> None:
    c.emboss(~rect(3, 3, 58, 58), ramp, tone + mottle(c) * 0.6)
    c.shade(vertical_band(0, 1) | horizontal_band(0, 1), 1.5)
    c.shade(vertical_band(63, 1) | horizontal_band(63, 1), -2)


@texture()
def door_timber(c: Canvas) -> None:
    planks(c, uneven_layout((64, 3, 13, 23, 32, 42, 52)), p.WOOD, 5.8)
    grime(c)
    for y in (9, 49):
        c.emboss(horizontal_band(y, 6) | mirror(abs(X - 16) + abs(Y - y - 2.5) < 6), p.IRON, 4.4 + mottle(c))
        rivets(c, repeat(rect(7, y + 2, 1, 1), 8) & vertical_band(4, 56))
    peephole = rect(24, 21, 16, 11)
    housing(c, peephole, p.IRON, 5, 2)
    c.paint(peephole & (X % 4 % 3 > 0), p.IRON, 7 - X % 4 * 1.8)
    c.sculpt(disc(52, 30, 3.6), p.IRON, 5, 1)
    c.sculpt(outline(disc(52, 36, 5.6), 2), p.GOLD, 6, 1)
    _edging(c, p.IRON, 4)


@texture()
def door_barred(c: Canvas) -> None:
    bars, straps, lock = (
        repeat(vertical_band(6, 3), 8) & vertical_band(4, 56),
        horizontal_band(12, 4) | horizontal_band(48, 4),
        rect(44, 24, 17, 16),
    )
    for x in range(6, 60, 8):
        vertical_pipe(c, x, 3, p.STEEL, 4.8)
    c.emboss(straps, p.RUST, 4.2 + mottle(c), 1)
    rivets(c, repeat(rect(6, 13, 1, 1) | rect(6, 49, 1, 1), 8))
    c.emboss(lock, p.GOLD, 5 + mottle(c), 1)
    c.recess(disc(52, 30, 2.4) | rect(51, 30, 3, 6), p.IRON, 1, 1)
    _edging(c, p.IRON, 4.6)
    c.see_through(rect(3, 3, 58, 58) & ~(bars | straps | lock))


@texture()
def door_steel(c: Canvas) -> None:
    plate(c, 3, 3, 59, 59, p.STEEL, 6)
    c.emboss(rect(3, 29, 58, 14), p.TEAL, 4.2 + mottle(c) * 0.6, 1)
    window = shrink(rect(15, 9, 34, 15))
    housing(c, window, p.STEEL, 4, 2)
    c.recess(window, p.CYAN, 3.4 - (Y - 10) / 9 + ((X + Y) % 22 % 15 < 3) * 2)
    housing(c, rect(50, 29, 5, 14), p.STEEL, 6.4, 2)
    c.emboss(rect(52, 30, 2, 12), p.STEEL, 8, 0)
    chevrons = X - abs(Y - 35.5)
    c.paint(horizontal_band(31, 10) & (chevrons % 11 > 7) & (abs(chevrons - 20) < 14), p.TILE, 7.6)
    light(c, rect(51, 22, 3, 2), p.TOXIC, 7, 3)
    hazard_stripes(c, rect(3, 51, 58, 10))
    _edging(c, p.STEEL, 3.4)


def _lock_plate(c: Canvas, metal: p.Ramp, exponent: float) -> Mask:
    """Draw a plate with a keyhole, and return its mask.

    An `exponent` of 1 gives a diamond and 2 a circle, so that the locks differ in shape as well as colour.
    """
    lock: Mask = abs(X - MIDDLE) ** exponent + abs(Y - MIDDLE) ** exponent < (13 + 8 / exponent) ** exponent
    c.sculpt(lock, metal, 6.6)
    c.engrave(outline(shrink(lock, 3)), 1.6)
    c.recess(disc(MIDDLE, 27, 4.6) | mirror(polygon("32,29 30,29 28,40 32,40")), p.IRON, 1)
    return lock


def _locked_door(c: Canvas, colour: p.Ramp, metal: p.Ramp, exponent: float) -> None:
    plate(c, 3, 3, 59, 59, colour, 5)
    panels = corners(rect(10, 10, 18, 15))
    c.recess(panels, colour, 3.6, 1)
    c.emboss(shrink(panels, 3), colour, 5 + mottle(c) * 0.5, 1)
    c.emboss(horizontal_band(28, 8), metal, 4.6 + mottle(c) * 0.6)
    rivets(c, rect(7, 31, 1, 1) | rect(55, 31, 1, 1))
    _lock_plate(c, metal, exponent)
    _edging(c, colour, 3)


@texture()
def door_red(c: Canvas) -> None:
    _locked_door(c, p.RED, p.GOLD, 1)


@texture()
def door_blue(c: Canvas) -> None:
    _locked_door(c, p.BLUE, p.TILE, 2)


@texture()
def door_red_gate(c: Canvas) -> None:
    bars = repeat(vertical_band(6, 3), 8) | horizontal_band(28, 8)
    for x in range(6, 60, 8):
        vertical_pipe(c, x, 3, p.RED, 5)
    c.emboss(horizontal_band(28, 8), p.GOLD, 4.6 + mottle(c) * 0.6, 1)
    lock = _lock_plate(c, p.GOLD, 1)
    _edging(c, p.RED, 4)
    c.see_through(rect(3, 3, 58, 58) & ~(bars | lock))


@texture()
def door_sealed(c: Canvas) -> None:
    """Draw a door with no handle or keyhole. Its bolts are wired to something out of sight."""
    for x in (3, 32):
        plate(c, x, 3, 30, 59, p.IRON, 4.8)
    c.recess(vertical_band(31, 2), p.IRON, 0, 1)
    for x in (27, 34):
        vertical_pipe(c, x, 3, p.RUST, 6, horizontal_band(0, 22))
    for y in (10, 45):
        hazard_stripes(c, horizontal_band(y, 9))
        c.emboss(mirror(rect(7, y - 2, 7, 13)), p.STEEL, 5.4)
        rivets(c, mirror(rect(10, y + 3, 1, 1)))
    c.sculpt(disc(MIDDLE, MIDDLE, 14), p.STEEL, 6)
    lamp = disc(MIDDLE, MIDDLE, 11)
    light(c, lamp, p.RED, 3.6, 8)
    c.emboss(rect(24, 29, 16, 6), p.TILE, 8.4, 1)
    _edging(c, p.STEEL, 3.4)


@texture()
def door_jamb(c: Canvas) -> None:
    c.paint(ALL, p.IRON, 3)
    for x in (0, 41):
        for y in (0, 32):
            plate(c, x, y, 23, 32, p.IRON, 4.6)
    c.emboss(vertical_band(24, 16), p.IRON, 5.6 + c.noise(1, 16) * 0.5)
    rivets(c, repeat(rect(26, 7, 1, 1) | rect(36, 7, 1, 1), down=16))
    c.recess(vertical_band(30, 4), p.IRON, 0)
    grime(c)
