"""Functions that copy, thicken and blur masks."""

import numpy as np

from tools.textures.grid import SIZE, Field, Mask, shift


def mirror(mask: Mask) -> Mask:
    """Add the mask's left-to-right reflection to it."""
    return mask | mask[:, ::-1]


def corners(mask: Mask) -> Mask:
    """Reflect the mask into all four corners."""
    return mirror(mask | mask[::-1])


def repeat(mask: Mask, across: int = SIZE, down: int = SIZE) -> Mask:
    """Copy the mask every `across` pixels to the right and every `down` pixels down."""
    copies = [shift(mask, x, y) for x in range(0, SIZE, across) for y in range(0, SIZE, down)]
    return np.asarray(np.any(copies, axis=0))


def grow(mask: Mask, steps: int = 1) -> Mask:
    for _ in range(steps):
        mask = mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)
    return mask


def shrink(mask: Mask, steps: int = 1) -> Mask:
    return ~grow(~mask, steps)


def outline(mask: Mask, width: int = 1) -> Mask:
    """Return the outermost `width` pixels of the mask."""
    return mask & ~shrink(mask, width)


def blur(grid: Field, steps: int) -> Field:
    """Apply a 3x3 box blur `steps` times."""
    field = grid.astype(float)
    for right, down in [(1, 0), (0, 1)] * steps:
        field = (shift(field, right, down) + field + shift(field, -right, -down)) / 3
    return field
