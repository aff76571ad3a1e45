"""Damage, dirt and plants that make a surface look old."""

import numpy as np

from tools.textures.canvas import Canvas
from tools.textures.grid import ALL, SIZE, Mask, X, Y, shift
from tools.textures.masks import blur, grow, shrink
from tools.textures.palettes import LEAF, MOSS, RUST
from tools.textures.shapes import segment


def pits(c: Canvas, region: Mask, share: float, depth: float) -> None:
    """Make small holes in about `share` of the region's pixels."""
    holes = c.specks(share) & region
    holes |= shift(holes, 1, 0) & c.specks(0.5)
    c.shade(holes, -1.4 * depth)
    c.shade(shift(holes, 0, 1), 0.8 * depth)


def scratches(c: Canvas, region: Mask) -> None:
    for x, y in c.rng.integers(0, SIZE, (7, 2)):
        mark = segment(x, y, x + c.rng.integers(2, 7), y - c.rng.integers(1, 4), 0.9) & region
        c.shade(mark, -0.8)
        c.shade(shift(mark, 0, 1), 0.8)


def crack(c: Canvas, x: int, y: int, length: int, drift: float = 0) -> Mask:
    """Return a jagged line that runs down from (x, y), and `drift` pixels to the right in each row."""
    path = ~ALL
    steps = np.repeat(c.rng.uniform(0.3, 1.3, length) * (-1) ** np.arange(length), 3)[:length] + drift
    for row, column in enumerate(np.rint(x + steps.cumsum()).astype(int), y):
        path[row % SIZE, min(x, column) % SIZE : max(x, column) % SIZE + 1] = True
        x = column
    return path


def drips(c: Canvas, sources: Mask, length: int) -> Mask:
    """Return streaks of random length that run down from `sources`."""
    reach = c.rng.random(SIZE)[X] ** 2 * length
    runs = [shift(sources, 0, step) & (step < reach) & (step <= Y) for step in range(length)]
    return np.asarray(np.any(runs, axis=0))


def grime(c: Canvas) -> None:
    """Darken the bottom and top of a wall, where it meets the floor and the ceiling."""
    c.shade(ALL, -np.clip((Y - 51 + c.noise(4, 16) * 4) / 9, 0, 1.3) - np.clip((4 - Y) / 5, 0, 1))


def moss(c: Canvas, cover: float) -> None:
    """Grow moss on about `cover` of the wall, mostly near the ground and in dark joints."""
    damp = c.noise(11, 8) * 0.7 + c.noise(3) * 0.35 + Y / SIZE * 0.7 + blur(c.tones < 2.8, 3) * 2
    patches = shrink(grow(damp > np.quantile(damp, 1 - cover)))
    patches |= drips(c, patches, 4)
    c.cast_shadow(patches, 1)
    c.paint(patches, MOSS, c.tones * 0.3 + 3.2 + c.noise(2) * 1.1)
    c.inflate(patches, 2, 1.2)
    c.shade(patches & ~shift(patches, 0, 1), 1)


def rust(c: Canvas, cover: float) -> None:
    """Rust about `cover` of the wall, with stains below each patch."""
    decay = c.noise(14) + c.noise(4) * 0.45 + c.noise(2) * 0.2 + (c.tones < 3) * 0.5 + Y / SIZE * 0.5
    patches = decay > np.quantile(decay, 1 - cover)
    runs = drips(c, patches, 12)
    c.ramps[runs] = (c.ramps[runs] + RUST) / 2
    c.recolour(patches, RUST, c.noise(2) * 0.8 - 0.5)
    c.bevel(~patches, 0.6)


def tufts(c: Canvas, height: int) -> None:
    """Draw long grass at the bottom of a wall."""
    for tone in (3, 5):
        tips = SIZE - 1 - c.rng.random(SIZE)[X] * height * (0.7 + c.noise(9, SIZE) * 0.4) + tone - 4
        c.paint(tips < Y, LEAF, tone + 1.5 - (Y - tips) * 0.4)
