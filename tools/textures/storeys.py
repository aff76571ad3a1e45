"""Faces for stairs and towers. They repeat upwards, and a step shows one quarter of its image."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import hazard_stripes, light, riser, rivets
from tools.textures.grid import ALL, MIDDLE, X, Y
from tools.textures.masks import mirror, repeat
from tools.textures.materials import bond, masonry, mottle, planks
from tools.textures.shapes import band, post, rect

STEP = 16


def _nosing(c: Canvas, ramp: p.Ramp, tone: float) -> None:
    c.emboss(repeat(band(0, 4), down=STEP), ramp, tone + mottle(c))


@texture()
def step_stone(c: Canvas) -> None:
    masonry(c, bond(32, STEP), p.STONE, 4.6, relief=0.7)
    _nosing(c, p.GREY, 6.2)


@texture()
def step_sandstone(c: Canvas) -> None:
    masonry(c, bond(32, STEP), p.SAND, 4.6, relief=0.7)
    c.paint(abs(X % 8 - 3.5) + abs(Y % STEP - 9.5) < 3.5, p.TEAL, 4.6 + mottle(c))
    _nosing(c, p.SAND, 6.8)


@texture()
def step_timber(c: Canvas) -> None:
    planks(c, bond(64, STEP), p.WALNUT, 4.6, upright=False)
    _nosing(c, p.WOOD, 5.6)


@texture()
def step_steel(c: Canvas) -> None:
    c.paint(ALL, p.STEEL, 3.6 + mottle(c) * 0.6)
    rivets(c, repeat(rect(7, 10, 1, 1), 16, STEP))
    hazard_stripes(c, repeat(band(0, 6), down=STEP))


@texture()
def step_reactor(c: Canvas) -> None:
    c.paint(ALL, p.HULL, 3.2 + mottle(c) * 0.6)
    _nosing(c, p.HULL, 5.6)
    light(c, repeat(rect(6, 8, 20, 2), 32, STEP), p.CYAN, 6.4, 2)


@texture()
def step_lift(c: Canvas) -> None:
    """Draw the side of a lift: a piston between toothed racks, with hazard stripes down both edges."""
    c.paint(ALL, p.IRON, 2.6 + mottle(c) * 0.6)
    c.emboss(repeat(band(5, 6), down=STEP), p.STEEL, 3.8 + mottle(c) * 0.6)
    c.emboss(mirror(post(10, 4) | post(14, 3) & (Y % 4 < 2)), p.STEEL, 5.4, 1)
    riser(c, 25, 14, p.STEEL, 6)
    riser(c, 23, 18, p.RUST, 5, repeat(band(6, 4), down=STEP))
    hazard_stripes(c, mirror(post(0, 8)))


@texture(animated=True)
def reactor_plasma(c: Canvas) -> None:
    surge = c.flow(5, 11, 32)[::-1] + c.flow(2, 8, 32)[::-1] * 0.5
    c.paint(ALL, p.CYAN, 7.6 - (abs(X - MIDDLE) / 15) ** 2 + surge * 1.5)
    c.paint(abs(X - MIDDLE - np.sin(Y * np.pi / 16 + c.phase) * 9 - surge * 4) < 1.3, p.CYAN, 9)
    for x in (0, 58):
        riser(c, x, 6, p.HULL, 4.6)
    c.emboss(mirror(rect(0, 28, 10, 8)), p.GOLD, 5 + mottle(c))
    c.shade(post(0, 1), -1)
