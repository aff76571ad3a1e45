"""Boolean masks of simple shapes. Positions are in pixels, with y pointing down."""

from itertools import pairwise

import numpy as np

from tools.textures.grid import ALL, MIDDLE, SIZE, Mask, X, Y, offset, radius, shift


def rect(x: int, y: int, width: int, height: int) -> Mask:
    """Return a rectangle whose top left corner is at (x, y). It wraps round the tile's edges."""
    return np.asarray(((X - x) % SIZE < width) & ((Y - y) % SIZE < height))


def horizontal_band(y: int, height: int) -> Mask:
    return rect(0, y, SIZE, height)


def vertical_band(x: int, width: int) -> Mask:
    return rect(x, 0, width, SIZE)


def oval(x: float, y: float, half_width: float, half_height: float) -> Mask:
    return radius(x, y, half_width / half_height) <= half_width


def disc(x: float, y: float, size: float) -> Mask:
    """Return a filled circle whose radius is `size`."""
    return radius(x, y) <= size


def arch(top: int, bottom: int, half_width: int) -> Mask:
    """Return an opening with a semicircular top, centred from left to right."""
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
    """Return lines through points written as in SVG, "x,y x,y ...", with ";" between lines."""
    pairs = [pair for path in paths.split(";") for pair in pairwise(_points(path))]
    return np.asarray(np.any([segment(*start, *end, width) for start, end in pairs], axis=0))


def polygon(path: str) -> Mask:
    """Return a filled polygon whose corners are written as "x,y x,y ..."."""
    corners = _points(path)
    inside = ~ALL
    for (x0, y0), (x1, y1) in pairwise(corners + corners[:1]):
        if y0 != y1:
            inside ^= ((y0 > Y) != (y1 > Y)) & (x0 + (Y - y0) * (x1 - x0) / (y1 - y0) > X)
    return inside | stroke(f"{path} {path.split()[0]}", 0.8)


def bitmap(rows: str, x: int, y: int, scale: int = 1) -> Mask:
    """Return the mask written as space-separated rows of "#" and ".", with its corner at (x, y)."""
    bits = np.array([[cell == "#" for cell in row] for row in rows.split()])
    bits = bits.repeat(scale, axis=0).repeat(scale, axis=1)
    mask = ~ALL
    mask[: bits.shape[0], : bits.shape[1]] = bits
    return shift(mask, x, y)
