"""Boolean masks over one tile, and ways to move and combine them."""

from itertools import pairwise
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
    """Signed distance from `origin` by the shorter way round the tile."""
    return (axis - origin + SIZE / 2) % SIZE - SIZE / 2


def radius(x: float = MIDDLE, y: float = MIDDLE, squash: float = 1) -> Field:
    return np.asarray(np.hypot(offset(X, x), offset(Y, y) * squash))


def angle(x: float = MIDDLE, y: float = MIDDLE) -> Field:
    return np.asarray(np.arctan2(Y - y, X - x))


def rect(x: int, y: int, width: int, height: int) -> Mask:
    return ((X - x) % SIZE < width) & ((Y - y) % SIZE < height)


def band(y: int, height: int) -> Mask:
    return rect(0, y, SIZE, height)


def post(x: int, width: int) -> Mask:
    return rect(x, 0, width, SIZE)


def oval(x: float, y: float, half_width: float, half_height: float) -> Mask:
    return radius(x, y, half_width / half_height) <= half_width


def disc(x: float, y: float, size: float) -> Mask:
    return radius(x, y) <= size


def arch(top: int, bottom: int, half_width: int) -> Mask:
    """A centred, round-headed opening."""
    spring = top + half_width
    head = disc(MIDDLE, spring - 0.5, half_width)
    return head & (bottom > Y) | rect(SIZE // 2 - half_width, spring, 2 * half_width, bottom - spring)


def _points(path: str) -> list[tuple[float, float]]:
    return [(float(x), float(y)) for x, y in (point.split(",") for point in path.split())]


def segment(x0: float, y0: float, x1: float, y1: float, width: float = 1) -> Mask:
    run, rise = x1 - x0, y1 - y0
    dx, dy = offset(X, (x0 + x1) / 2), Y - (y0 + y1) / 2
    along = np.clip((dx * run + dy * rise) / (run * run + rise * rise), -0.5, 0.5)
    return np.asarray(np.hypot(dx - along * run, dy - along * rise) <= width / 2)


def stroke(paths: str, width: float = 1) -> Mask:
    """Lines through points written as in SVG, "x,y x,y ...", with ";" between lines."""
    pairs = [pair for path in paths.split(";") for pair in pairwise(_points(path))]
    return np.asarray(np.any([segment(*start, *end, width) for start, end in pairs], axis=0))


def polygon(path: str) -> Mask:
    corners = _points(path)
    inside = ~ALL
    for (x0, y0), (x1, y1) in pairwise(corners + corners[:1]):
        if y0 != y1:
            inside ^= ((y0 > Y) != (y1 > Y)) & (x0 + (Y - y0) * (x1 - x0) / (y1 - y0) > X)
    return inside | stroke(f"{path} {path.split()[0]}", 0.8)


def stamp(rows: str, x: int, y: int, scale: int = 1) -> Mask:
    """A bitmap written as space-separated rows of "#" and "."."""
    bits = np.array([[cell == "#" for cell in row] for row in rows.split()])
    bits = bits.repeat(scale, axis=0).repeat(scale, axis=1)
    mask = ~ALL
    mask[: bits.shape[0], : bits.shape[1]] = bits
    return shift(mask, x, y)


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
