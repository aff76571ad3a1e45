"""The sides of stairs, lifts and towers. They repeat upwards, and one step shows a quarter of the image."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import hazard_stripes, light, rivets, vertical_pipe
from tools.textures.grid import ALL, MIDDLE, X, Y
from tools.textures.masks import mirror, repeat
from tools.textures.materials import brick_layout, masonry, mottle, planks
from tools.textures.shapes import horizontal_band, rect, vertical_band

STEP = 16


def _step_edges(c: Canvas, ramp: p.Ramp, tone: float) -> None:
    """Draw the projecting edge at the top of each step."""
    c.emboss(repeat(horizontal_band(0, 4), down=STEP), ramp, tone + mottle(c))


@texture()
def step_stone(c: Canvas) -> None:
    masonry(c, brick_layout(32, STEP), p.STONE, 4.6, relief=0.7)
    _step_edges(c, p.GREY, 6.2)


@texture()
def step_sandstone(c: Canvas) -> None:
    masonry(c, brick_layout(32, STEP), p.SAND, 4.6, relief=0.7)
    c.paint(abs(X % 8 - 3.5) + abs(Y % STEP - 9.5) < 3.5, p.TEAL, 4.6 + mottle(c))
    _step_edges(c, p.SAND, 6.8)


@texture()
def step_timber(c: Canvas) -> None:
    planks(c, brick_layout(64, STEP), p.WALNUT, 4.6, upright=False)
    _step_edges(c, p.WOOD, 5.6)


@texture()
def step_steel(c: Canvas) -> None:
    c.paint(ALL, p.STEEL, 3.6 + mottle(c) * 0.6)
    rivets(c, repeat(rect(7, 10, 1, 1), 16, STEP))
    hazard_stripes(c, repeat(horizontal_band(0, 6), down=STEP))


@texture()
def step_reactor(c: Canvas) -> None:
    c.paint(ALL, p.HULL, 3.2 + mottle(c) * 0.6)
    _step_edges(c, p.HULL, 5.6)
    light(c, repeat(rect(6, 8, 20, 2), 32, STEP), p.CYAN, 6.4, 2)


@texture()
def step_lift(c: Canvas) -> None:
    """Draw the side of a lift: a piston between toothed racks, with hazard stripes down both edges."""
    c.paint(ALL, p.IRON, 2.6 + mottle(c) * 0.6)
    c.emboss(repeat(horizontal_band(5, 6), down=STEP), p.STEEL, 3.8 + mottle(c) * 0.6)
    c.emboss(mirror(vertical_band(10, 4) | vertical_band(14, 3) & (Y % 4 < 2)), p.STEEL, 5.4, 1)
    vertical_pipe(c, 25, 14, p.STEEL, 6)
    vertical_pipe(c, 23, 18, p.RUST, 5, repeat(horizontal_band(6, 4), down=STEP))
    hazard_stripes(c, mirror(vertical_band(0, 8)))


@texture(animated=True)
def reactor_plasma(c: Canvas) -> None:
    surge = c.falling_noise(5, 11, 32)[::-1] + c.falling_noise(2, 8, 32)[::-1] * 0.5
    c.paint(ALL, p.CYAN, 7.6 - (abs(X - MIDDLE) / 15) ** 2 + surge * 1.5)
    c.paint(abs(X - MIDDLE - np.sin(Y * np.pi / 16 + c.phase) * 9 - surge * 4) < 1.3, p.CYAN, 9)
    for x in (0, 58):
        vertical_pipe(c, x, 6, p.HULL, 4.6)
    c.emboss(mirror(rect(0, 28, 10, 8)), p.GOLD, 5 + mottle(c))
    c.shade(vertical_band(0, 1), -1)
