"""Motifs that appear on more than one wall."""

import numpy as np

from tools.textures.canvas import Canvas
from tools.textures.grid import MIDDLE, Mask, Y, angle, radius
from tools.textures.masks import mirror
from tools.textures.materials import joints_of, mottle, per_block
from tools.textures.palettes import Ramp
from tools.textures.shapes import arch, polygon


def heater_shield(top: int, bottom: int, half_width: int) -> Mask:
    """Return the mask of a knight's shield, with a flat top and a pointed bottom."""
    side, waist = 32 - half_width, (top + bottom) / 2
    curve = f"{side + half_width * 0.15},{waist + (bottom - waist) * 0.35} "
    curve += f"{side + half_width * 0.5},{waist + (bottom - waist) * 0.72}"
    return mirror(polygon(f"32,{top} {side},{top} {side},{waist} {curve} 31.5,{bottom}"))


def star(points: int, inner: float, outer: float, y: float = MIDDLE) -> Mask:
    """Return a star, centred from left to right, with tips at radius `outer` and notches at `inner`."""
    spike = np.abs((angle(y=y) + np.pi / 2) * points / np.pi % 2 - 1)
    return np.asarray(radius(y=y) <= 1 / (spike / outer + (1 - spike) / inner))


def stone_arch(c: Canvas, top: int, bottom: int, half_width: int, ramp: Ramp, tone: float) -> Mask:
    """Draw an arch of wedge-shaped stones on two posts, and return its opening."""
    opening = arch(top, bottom, half_width)
    surround = arch(top - 5, bottom, half_width + 5) & ~opening
    spring = top + half_width
    wedges = ((angle(y=spring - 0.5) + np.pi) / np.pi * 7).astype(int)
    stones = np.where(spring > Y, wedges, 8 + (Y - spring) // 8)
    c.sculpt(surround, ramp, tone - 3, 1)
    c.emboss(surround & ~joints_of(stones), ramp, tone + per_block(c, stones) * 0.6 + mottle(c), 0)
    return opening
