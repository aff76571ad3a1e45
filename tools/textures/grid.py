"""Pixel coordinates on a 64x64 tile that wraps at its edges. X and Y hold every pixel's column and row."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Field = NDArray[Any]
Grid = TypeVar("Grid", bound=NDArray[Any])

SIZE = 64
MIDDLE = (SIZE - 1) / 2
Y: Field = np.indices((SIZE, SIZE))[0]
X: Field = Y.T
ALL: Mask = X >= 0


def shift(grid: Grid, right: int, down: int) -> Grid:
    moved = grid.copy()
    moved[:] = np.roll(grid, (down, right), axis=(0, 1))
    return moved


def offset(axis: Field, origin: float) -> Field:
    """Return the signed distance from `origin`, measured across the tile's edge if that is shorter."""
    return (axis - origin + SIZE / 2) % SIZE - SIZE / 2


def radius(x: float = MIDDLE, y: float = MIDDLE, squash: float = 1) -> Field:
    """Return every pixel's distance from (x, y). Vertical distances are multiplied by `squash`."""
    return np.asarray(np.hypot(offset(X, x), offset(Y, y) * squash))


def angle(x: float = MIDDLE, y: float = MIDDLE) -> Field:
    """Return every pixel's angle about (x, y), in radians clockwise from the right."""
    return np.asarray(np.arctan2(Y - y, X - x))
