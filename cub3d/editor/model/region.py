"""Sets of cells, and the shapes that the tools draw."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.scene._fill import FloodFill

# The x and y of a cell in the editor. Unlike its column and row, they stay the same when the grid grows to
# the left or upward. `MapDocument.origin` converts between the two.
Point = tuple[int, int]
SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))


class Region(NamedTuple):
    """The cells that are true in `mask`, whose top left corner is the cell (left, top)."""

    left: int
    top: int
    mask: NDArray[np.bool_]

    @property
    def width(self) -> int:
        return int(self.mask.shape[1])

    @property
    def height(self) -> int:
        return int(self.mask.shape[0])

    def holds(self, point: Point) -> bool:
        x, y = point[0] - self.left, point[1] - self.top
        return 0 <= x < self.width and 0 <= y < self.height and bool(self.mask[y, x])

    def first(self) -> Point:
        """Return the first cell in reading order."""
        y, x = divmod(int(self.mask.argmax()), self.width)
        return self.left + x, self.top + y

    def moved(self, dx: int, dy: int) -> "Region":
        return Region(self.left + dx, self.top + dy, self.mask)

    def where(self, mask: NDArray[np.bool_]) -> "Region":
        """Return the cells that are also true in `mask`, which has the shape of this region's."""
        return Region(self.left, self.top, self.mask & mask)

    def cropped(self) -> "Region":
        """Return the same cells in the smallest rectangle."""
        ys, xs = (np.flatnonzero(self.mask.any(axis=axis)).tolist() for axis in (1, 0))
        return Region(self.left + xs[0], self.top + ys[0], self.mask[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1])

    def border(self, diagonal: bool = True) -> "Region":
        """Return the cells outside this region that touch it."""
        inner = np.pad(self.mask, 1)
        across = inner | np.roll(inner, 1, 1) | np.roll(inner, -1, 1)
        spread = across if diagonal else inner
        grown = across | np.roll(spread, 1, 0) | np.roll(spread, -1, 0)
        return Region(self.left - 1, self.top - 1, grown & ~inner)


def rectangle(one: Point, other: Point) -> Region:
    """Return the filled rectangle with these opposite corners."""
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return Region(left, top, np.ones((bottom - top + 1, right - left + 1), bool))


def single(point: Point) -> Region:
    return rectangle(point, point)


def connected(region: Region, start: Point) -> Region:
    """Return the cells of the region that can be walked to from `start`, which is one of them."""
    cells = np.pad(region.mask.view(np.uint8), 1, constant_values=ord(" "))  # A grid has a border of void.
    origin = (start[1] - region.top + 1) * cells.shape[1] + start[0] - region.left + 1
    return region.where(FloodFill(cells, b"\1", [origin]).reached().reshape(cells.shape)[1:-1, 1:-1])


def path(*points: Point) -> Region:
    """Return straight lines through the points. Each cell shares a side with the next, so one can walk it."""
    xs, ys = zip(*points, strict=True)
    left, top, mask = rectangle((min(xs), min(ys)), (max(xs), max(ys)))
    mask[:] = False
    for (x0, y0), (x1, y1) in zip(points, (*points[1:], points[-1]), strict=True):
        steps = abs(x1 - x0) + abs(y1 - y0)
        taken = np.arange(steps + 1)
        across = (taken * abs(x1 - x0) + steps // 2) // max(1, steps)
        mask[y0 - top + np.sign(y1 - y0) * (taken - across), x0 - left + np.sign(x1 - x0) * across] = True
    return Region(left, top, mask)
