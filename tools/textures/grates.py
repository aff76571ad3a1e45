"""Grates and panes of glass, which the player can see through from either side."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.emblems import star
from tools.textures.fittings import hazard_stripes, horizontal_pipe, rivets, vertical_pipe
from tools.textures.grid import ALL, MIDDLE, X, Y, angle, radius
from tools.textures.masks import corners, outline, repeat
from tools.textures.materials import joints_of, mottle, per_block
from tools.textures.shapes import disc, horizontal_band, polygon, rect, vertical_band


@texture()
def grate_bars(c: Canvas) -> None:
    """Draw bars that tile on all four sides, so that they fill an opening of any size."""
    rails = horizontal_band(0, 3) | horizontal_band(61, 3) | horizontal_band(30, 4)
    for x in range(6, 64, 16):
        vertical_pipe(c, x, 4, p.IRON, 5.4)
    c.emboss(rails, p.IRON, 4.6 + mottle(c), 1)
    studs = repeat(abs(X - 7.5) + abs(Y - MIDDLE) < 5.5, 16)
    c.emboss(studs, p.RUST, 4.4 + mottle(c), 1)
    rivets(c, repeat(rect(7, 31, 1, 1), 16))
    c.see_through(~(repeat(vertical_band(6, 4), 16) | rails | studs))


@texture()
def grate_railing(c: Canvas) -> None:
    """Draw a railing that is waist high in an opening one cell tall."""
    for x in (14, 46):
        vertical_pipe(c, x, 4, p.STEEL, 5)
    horizontal_pipe(c, 50, 2, p.STEEL, 5)
    horizontal_pipe(c, 39, 4, p.GOLD, 5.6)
    hazard_stripes(c, horizontal_band(60, 4))
    c.see_through(
        ~(
            repeat(rect(14, 40, 4, 24), 32)
            | horizontal_band(50, 2)
            | horizontal_band(39, 4)
            | horizontal_band(60, 4)
        )
    )


@texture()
def grate_fence(c: Canvas) -> None:
    """Draw a wrought iron fence with gilded spear heads."""
    bars = repeat(rect(3, 22, 2, 42), 8)
    rails = horizontal_band(29, 2) | horizontal_band(39, 2) | horizontal_band(58, 2)
    rings = repeat(outline(disc(7.5, 34.5, 4)), 8)
    spears = repeat(polygon("3.5,16 1.5,22 3.5,24 5.5,22"), 8)
    c.emboss(bars | rails | rings, p.IRON, 3.4 + mottle(c), 0)
    c.emboss(spears, p.GOLD, 6, 0)
    c.see_through(~(bars | rails | rings | spears))


@texture()
def glass_pane(c: Canvas) -> None:
    pane = rect(2, 2, 60, 60)
    slant = X + Y
    glints = (abs(slant - 34) < 4) | (abs(slant - 43) < 1) | (abs(slant - 96) < 2)
    c.paint(ALL, p.CYAN, 6.4 - Y / 40 + glints * 2.4)
    c.see_through(pane, 0.2 + glints * 0.14 + outline(pane) * 0.2)
    frame = ~pane | corners(X + Y < 8)
    c.emboss(frame, p.STEEL, 5 + mottle(c) * 0.6, 0)
    c.see_through(frame, 1)


@texture()
def glass_stained(c: Canvas) -> None:
    """Draw a rose window among diamond-shaped panes."""
    reach = radius()
    petals = ((angle() + np.pi) / np.pi * 6).astype(int) % 12
    quarries = (X + Y + 1) // 16 * 9 + (Y - X + 64) // 16
    sun = star(8, 6, 14)
    pieces = np.select(
        [sun, reach < 14, reach < 22, reach < 27], [100, 101, 102 + petals, 120 + petals // 3], quarries
    )
    c.paint(ALL, p.BLUE, 5.6 + per_block(c, pieces) * 0.8 + c.noise(5) * 0.5)
    c.recolour((pieces < 100) & (quarries % 2 == 0), p.TEAL)
    c.recolour((pieces > 101) & (petals % 2 == 0), p.RED)
    c.recolour((pieces > 101) & (petals % 2 == 1), p.VIOLET)
    c.recolour(pieces >= 120, p.GOLD, 0.6)
    c.paint(sun, p.GOLD, 9 - reach / 5)
    c.see_through(ALL, 0.72)
    leads = joints_of(pieces) | ~rect(2, 2, 60, 60)
    c.paint(leads, p.IRON, 1.6)
    c.see_through(leads, 1)
