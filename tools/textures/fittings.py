"""Pipes, lamps, flames and other details that several themes share."""

import numpy as np

from tools.textures.canvas import Canvas
from tools.textures.grid import ALL, Field, Mask, X, Y, shift
from tools.textures.masks import grow, outline
from tools.textures.palettes import FIRE, GOLD, IRON, PLASTER, RED, Ramp
from tools.textures.shapes import disc, horizontal_band, oval, rect, segment, vertical_band


def rivets(c: Canvas, places: Mask) -> None:
    """Shade a 2x2 rivet head at each pixel of `places`, in the colour that is already there."""
    for right, down, light in (
        (0, 0, 3),
        (1, 0, 1),
        (0, 1, 1),
        (1, 1, -1),
        (2, 1, -2),
        (1, 2, -2),
        (2, 2, -2),
    ):
        c.shade(shift(places, right, down), light)


def cylinder(axis: Field, start: float, width: float) -> Field:
    """Return the tones across a round bar: a highlight, a shadow, and then some reflected light."""
    across = (axis - start + 0.5) / width
    return np.asarray(np.interp(across, (0, 0.28, 0.5, 0.85, 1), (-1.2, 2.4, 0.3, -2.4, -1.6)))


def vertical_pipe(c: Canvas, x: int, width: int, ramp: Ramp, tone: float, within: Mask = ALL) -> None:
    """Draw an upright pipe or bar, cut to the mask `within`."""
    c.cast_shadow(vertical_band(x, width) & within)
    c.paint(vertical_band(x, width) & within, ramp, tone + cylinder(X, x, width) + c.noise(2, 9) * 0.3)


def horizontal_pipe(c: Canvas, y: int, height: int, ramp: Ramp, tone: float, within: Mask = ALL) -> None:
    """Draw a level pipe or bar, cut to the mask `within`."""
    c.cast_shadow(horizontal_band(y, height) & within, 3)
    c.paint(horizontal_band(y, height) & within, ramp, tone + cylinder(Y, y, height) + c.noise(9, 2) * 0.3)


def housing(c: Canvas, opening: Mask, ramp: Ramp, tone: float, rim: int = 3) -> None:
    """Draw a dark hollow with a raised frame `rim` pixels wide."""
    c.emboss(grow(opening, rim), ramp, tone + c.noise(5) * 0.4)
    c.recess(opening, IRON, 1.5)


def vent(c: Canvas, x: int, y: int, width: int, height: int, ramp: Ramp) -> None:
    opening = rect(x, y, width, height)
    housing(c, opening, ramp, 5, 2)
    c.paint(opening, ramp, np.array([0, 1, 6.3, 4])[(Y - y) % 4])
    c.shade(opening & vertical_band(x, 2), -1.6)


def hazard_stripes(c: Canvas, mask: Mask) -> None:
    c.emboss(mask, IRON, 2 + c.noise(5) * 0.4)
    c.recolour(mask & ((X + Y) % 16 < 8) & (c.noise(2) + c.noise(8) * 0.5 < 0.95), GOLD, 4.2)


def light(c: Canvas, mask: Mask, ramp: Ramp, tone: float = 6, reach: int = 8) -> None:
    """Draw a lamp that is brightest in its middle and has a halo."""
    c.glow(mask, ramp, reach, tone / 9)
    core = mask & shift(mask, 1, 1) & shift(mask, -1, -1)
    c.paint(mask, ramp, tone + core * 2)


def flame(c: Canvas, x: float, base: int, half_width: float, height: int, within: Mask = ALL) -> None:
    """Draw an animated flame that rises from row `base`."""
    rise = (base - Y) / height
    sway = np.sin(rise * 6 - c.phase) * rise * 2
    heat = 1.1 - ((X - x + sway) / half_width) ** 2 * (0.8 + rise * 1.5) - rise
    heat += c.falling_noise(2.5, 6)[::-1] * (0.1 + np.clip(rise, 0, 1) * 0.5)
    tongues = (heat > 0.08) & (rise >= 0) & (rise < 1.2) & within
    c.paint(tongues, FIRE, np.rint(np.clip(3.6 + heat * 6, 4, 9)))
    embers = (c.falling_noise(1, 1)[::-1] > 0.9) & oval(x, base - height, half_width, height / 3)
    c.paint(embers & within & (rise > 0), FIRE, 7)


def firelight(c: Canvas, source: Mask, reach: int) -> None:
    """Cast a flickering orange glow round `source`."""
    c.glow(source, FIRE, reach, (1, 0.85, 0.95, 0.8)[c.frame])


def gauge(c: Canvas, x: int, y: int, size: int) -> None:
    c.sculpt(disc(x, y, size + 0.4), GOLD, 5.4, 1)
    c.recess(disc(x, y, size - 1.6), PLASTER, 8.4, 1)
    c.paint(segment(x, y, x + size / 2.4, y - size / 2.4), RED, 4)
    c.paint(rect(x, y, 1, 1), IRON, 1)


def handwheel(c: Canvas, x: float, y: float, size: int) -> None:
    spokes = (abs(abs(X - x) - abs(Y - y)) < 1.1) & disc(x, y, size)
    c.sculpt(outline(disc(x, y, size + 0.4), 2) | spokes, RED, 5.6, 1)
    c.sculpt(disc(x, y, 1.8), GOLD, 7, 1)
