"""The title: slanted block letters in chrome, with a molten 3."""

import numpy as np

from tools.sprites.canvas import (
    Floats,
    Image,
    Mask,
    Sheets,
    Size,
    filled,
    from_tones,
    grid,
    layered,
    masked,
    outlined,
    shifted,
)
from tools.sprites.effects import twinkle
from tools.sprites.palette import BLUE, FIRE, PLASMA, RED, STEEL, Material

SIZE: Size = (176, 48)
LEFT, BASELINE = -82, 7
WIDTH, PITCH = 29, 32
X_HEIGHT, ASCENDER = 29, 38
STROKE = 10
SLANT = 1 / 6
EXTRUSION = 5


def _letter(character: str, x: Floats, y: Floats) -> Mask:
    def block(left: int, bottom: int, right: int, top: int, chamfer: int = 0) -> Mask:
        across, up = np.minimum(x - left, right - x), np.minimum(y - bottom, top - y)
        return np.asarray((across > 0) & (up > 0) & (across + up > chamfer))

    bowl = block(0, 0, WIDTH, X_HEIGHT, 6)
    inner = WIDTH - STROKE
    ring = bowl & ~block(STROKE, 9, inner, 20, 2)
    lobes = block(0, 0, WIDTH, 23, 6) | block(0, 16, WIDTH, ASCENDER, 6)
    return {
        "c": ring & ~block(15, 9, WIDTH + 1, 20),
        "u": (bowl | block(0, 15, WIDTH, X_HEIGHT)) & ~block(STROKE, 9, inner, ASCENDER, 2),
        "b": ring | block(0, 0, STROKE, ASCENDER),
        "3": lobes & ~(block(-9, 9, inner, 15) | block(-9, 23, inner, 29) | block(-9, 9, 7, 29)),
        "d": ring | block(inner, 0, WIDTH, ASCENDER),
    }[character]


def _bevelled(shape: Mask, face: Floats, material: Material, side: Material) -> Image:
    for inset, lit, dark in ((2, 4, 2), (1, 5, 1)):
        face = np.where(shifted(shape, -inset, 0) & shifted(shape, 0, inset), face, dark)
        face = np.where(shifted(shape, inset, 0) & shifted(shape, 0, -inset), face, lit)
    depths = range(EXTRUSION, 0, -1)
    sides = (filled(shifted(shape, depth // 2, -depth), side[2 - depth // 2]) for depth in depths)
    return outlined(layered(*sides, outlined(masked(from_tones(face, material), shape))))


def draw() -> Sheets:
    x, y = grid(SIZE)
    up = y - BASELINE
    across = x - LEFT - np.floor(up * SLANT)
    dither = 0.3 * ((x + y) % 2 - 0.5)
    # Chrome mirrors a landscape: bright sky, a dark horizon, then ground that lightens again.
    horizon = up + 1.2 * np.sin(x / 7)
    chrome = np.where(horizon > 14, 5.6 - (horizon - 14) / 8, 4.1 - horizon / 6) + dither
    molten = 1.7 + up / 11 + dither
    letters = [
        _bevelled(
            _letter(character, across - i * PITCH, up),
            *((molten, FIRE, RED) if character == "3" else (chrome, STEEL, BLUE)),
        )
        for i, character in enumerate("cub3d")
    ]
    glints = twinkle(PLASMA, -73, 35, 6, SIZE), twinkle(PLASMA, 80, 43, 4, SIZE)
    return {"title_logo": [layered(*letters, *glints)]}
