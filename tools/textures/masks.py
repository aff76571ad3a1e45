"""Ways to copy, thicken and soften masks."""

import numpy as np

from tools.textures.grid import SIZE, Field, Mask, shift


def mirror(mask: Mask) -> Mask:
    return mask | mask[:, ::-1]


def corners(mask: Mask) -> Mask:
    return mirror(mask | mask[::-1])


def repeat(mask: Mask, across: int = SIZE, down: int = SIZE) -> Mask:
    copies = [shift(mask, x, y) for x in range(0, SIZE, across) for y in range(0, SIZE, down)]
    return np.asarray(np.any(copies, axis=0))


def grow(mask: Mask, steps: int = 1) -> Mask:
    for _ in range(steps):
        mask = mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)
    return mask


def shrink(mask: Mask, steps: int = 1) -> Mask:
    return ~grow(~mask, steps)


def outline(mask: Mask, width: int = 1) -> Mask:
    return mask & ~shrink(mask, width)


def blur(grid: Field, steps: int) -> Field:
    field = grid.astype(float)
    for right, down in [(1, 0), (0, 1)] * steps:
        field = (shift(field, right, down) + field + shift(field, -right, -down)) / 3
    return field
