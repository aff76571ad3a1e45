"""Draw a map from above, with coordinates, a legend, the spawn and any leak. It need not be valid."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from cub3d.authoring.links import Link, find_links
from cub3d.authoring.swatches import CLIFF, FIRES, JUMP, STEP, TELEPORTS, Swatches
from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import GREY, LETTER_HEIGHT, LETTER_WIDTH, box, lettering, stamp
from cub3d.scene import body
from cub3d.scene.grid import Grid
from cub3d.scene.loader import LoadResult
from cub3d.scene.model import Pose
from cub3d.scene.tiles import SOLIDS, Kind

MAX_CELL = 128  # the longest side of a cell, in pixels
MIN_LABELLED = 160  # pixels a side; a smaller picture has no room for text
LEAK, UNREACHED, LEAK_PATH, PLAYER = (255, 40, 40), (255, 170, 0), (255, 120, 110), (90, 255, 130)
MIN_EDGED = 4  # pixels; smaller cells have no lines between them
MAX_LINKS = 500
ROUNDING = 1e-9  # Heights such as 0.1 and 0.35 are a step apart, though their difference is not exactly that.


def cell_picture(
    result: LoadResult, swatches: Swatches, xs: NDArray[np.intp], ys: NDArray[np.intp], side: int
) -> Pixels:
    """Paint the cells in these columns and rows of the map, each `side` pixels square.

    One swatch is painted for each pair of a glyph and an area, and copied into its cells.
    """
    grid, shown = result.grid, np.ix_(ys + 1, xs + 1)
    assert grid is not None
    codes = grid.cells[shown]
    numbers = np.zeros_like(codes) if grid.area_cells is None else grid.area_cells[shown]
    pairs, pair_of = np.unique(numbers.astype(np.uint32) << 8 | codes, return_inverse=True)
    pair_of, areas = pair_of.reshape(codes.shape), [grid.areas[pair >> 8] for pair in pairs.tolist()]
    pictures = [
        swatches.picture(pair & 255, area, side) for pair, area in zip(pairs.tolist(), areas, strict=True)
    ]
    packed = np.array(pictures).view(np.uint32)[..., 0][pair_of].swapaxes(1, 2)
    picture = np.ascontiguousarray(packed).view(np.uint8).reshape(len(ys) * side, len(xs) * side, 4)
    if side >= MIN_EDGED and any(area.z for area in areas):
        z = np.array([area.z for area in areas])[pair_of]
        z[np.isin(codes, list(grid.codes(SOLIDS)))] = np.nan
        draw_edges(picture, z, side)
        draw_edges(picture.swapaxes(0, 1), z.T, side)
    return picture


class MapCanvas:
    """Draws the map, centred in `bounds`, which are a left, a top, a width and a height in pixels.

    `cell` is the side of a cell in pixels. It is a whole number unless the map is too large for that.
    """

    def __init__(self, pixels: Pixels, grid: Grid, bounds: tuple[int, int, int, int]) -> None:
        self.pixels, self._grid = pixels, grid
        left, top, width, height = bounds
        rows, columns = grid.shape
        fitting = min(width / columns, height / rows, MAX_CELL)
        self.cell = math.floor(fitting) if fitting >= 2 else fitting
        self.width, self.height = max(1, int(columns * self.cell)), max(1, int(rows * self.cell))
        self.left, self.top = left + (width - self.width) // 2, top + (height - self.height) // 2

    def draw_cells(self, result: LoadResult, swatches: Swatches) -> None:
        side = int(self.cell) if self.cell >= 2 else 1  # Below 2, each pixel shows the cell that it lies in.
        step = side / self.cell
        xs, ys = ((np.arange(pixels // side) * step).astype(np.intp) for pixels in (self.width, self.height))
        area = self.pixels[self.top : self.top + self.height, self.left : self.left + self.width]
        area[:] = cell_picture(result, swatches, xs, ys, side)

    def draw_link(self, link: Link) -> None:
        """Draw a dashed line from the middle of one cell to the middle of another, with a ring at its end."""
        colour, corner = TELEPORTS if link.is_teleport else FIRES, complex(self.left, self.top)
        start, end = (corner + (cell + 0.5 + 0.5j) * self.cell for cell in (link.start, link.end))
        points = np.linspace(start, end, int(abs(end - start)) + 1)
        points = points[np.arange(len(points)) % 8 < 6]
        height, width = self.pixels.shape[:2]
        for nudge in (0, -1, -1j, -1 - 1j) if self.cell >= 16 else (0,):
            xs, ys = (points + nudge).real.astype(int), (points + nudge).imag.astype(int)
            self.pixels[ys.clip(0, height - 1), xs.clip(0, width - 1), :3] = colour
        self.ring(link.end.real + 0.5, link.end.imag + 0.5, max(2, self.cell * 0.42), 0.8, colour)

    def draw_coordinates(self, zoom: int) -> None:
        """Number the columns and rows as `--pose` does. Each number lines up with the middle of its cell."""
        rows, columns = self._grid.shape
        widest = (len(str(columns - 1)) + 1) * LETTER_WIDTH * zoom
        for x in range(0, columns, round_step(widest / self.cell)):
            label = lettering(str(x), GREY, zoom)
            left = round(self.left + (x + 0.5) * self.cell - label.shape[1] / 2)
            stamp(self.pixels, label, left, self.top - len(label) - zoom)
        for y in range(0, rows, round_step((LETTER_HEIGHT + 3) * zoom / self.cell)):
            label = lettering(str(y), GREY, zoom)
            top = round(self.top + (y + 0.5) * self.cell - len(label) / 2) + zoom
            stamp(self.pixels, label, self.left - label.shape[1] - 2 * zoom, top)

    def pixels_around(self, x: float, y: float, radius: float) -> tuple[Pixels, NDArray[np.complex128]]:
        """Return the pixels near a point of the map, and the offset of each from that point.

        An offset is a complex number, x + iy, in units of `radius` pixels.
        """
        centre_x, centre_y = self.left + x * self.cell, self.top + y * self.cell
        left, top = max(0, int(centre_x - radius)), max(0, int(centre_y - radius))
        area = self.pixels[top : top + 2 * int(radius) + 3, left : left + 2 * int(radius) + 3, :3]
        down, across = np.indices(area.shape[:2]) + 0.5
        return area, ((across + left - centre_x) + 1j * (down + top - centre_y)) / radius

    def ring(self, x: float, y: float, radius: float, hole: float, colour: Colour) -> None:
        """Draw a ring whose inner radius is the share `hole` of its outer one."""
        area, offset = self.pixels_around(x, y, radius)
        area[(hole <= abs(offset)) & (abs(offset) <= 1)] = colour

    def arrow(self, pose: Pose) -> None:
        """Draw an arrowhead. The offsets are turned so that the pose faces along the real axis."""
        area, offset = self.pixels_around(pose.x, pose.y, max(7, self.cell * 0.55))
        offset = offset * np.exp(-1j * pose.angle)
        area[
            (-0.35 - 0.5 * abs(offset.imag) < offset.real) & (offset.real < 0.9 - 2.4 * abs(offset.imag))
        ] = PLAYER


def round_step(least: float) -> int:
    """Return the smallest of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def draw_edges(area: Pixels, z: NDArray[np.float64], side: int) -> None:
    """Mark each change of height between rows: as a step, as a jump, or as too high for either."""
    rise = abs(np.diff(z, axis=0)).repeat(side, axis=1) - ROUNDING
    thick = max(1, side // 12)
    lines = (
        (STEP, 0.0, range(1)),
        (JUMP, body.STEP, range(-1, thick)),
        (CLIFF, body.LEDGE, range(-thick, thick)),
    )
    for colour, least, rows in lines:
        for row in rows:
            area[side + row :: side, :, :3][: len(rise)][rise > least] = colour


def fit_legend(swatches: Swatches, grid: Grid, width: int, height: int) -> tuple[Pixels, int]:
    """Return the largest legend that leaves the map most of the picture, and its zoom. It may be empty."""
    for zoom in range(max(1, min(width // 600, height // 340)), 0, -1):
        legend = swatches.legend(grid, height - 2 * LETTER_HEIGHT * zoom, zoom)
        if legend.shape[1] <= width * (0.3 if zoom > 1 else 0.5):
            return legend, zoom
    return legend[:, :0], 1


def draw_top_view(result: LoadResult, grid: Grid, size: tuple[int, int], pose: Pose | None) -> Pixels:
    """Return the picture. Its arrow stands at `pose`, or at the spawn if that is None."""
    width, height = size
    pixels, swatches = box(width, height, Kind.VOID.colour), Swatches(result)
    if min(size) < MIN_LABELLED:
        canvas = MapCanvas(pixels, grid, (0, 0, width, height))
    else:
        legend, zoom = fit_legend(swatches, grid, width, height)
        margin, right = 2 * LETTER_HEIGHT * zoom, width - legend.shape[1]
        left = max(margin, (len(str(grid.shape[0])) + 1) * LETTER_WIDTH * zoom)
        canvas = MapCanvas(pixels, grid, (left, margin, max(1, right - left - margin), height - 2 * margin))
        canvas.draw_coordinates(zoom)
        stamp(pixels, legend, right, (height - len(legend)) // 2)
    canvas.draw_cells(result, swatches)
    for link in itertools.islice(find_links(grid, result.tiles), MAX_LINKS):
        canvas.draw_link(link)
    for leak in result.leaks:
        spacing = max(math.ceil(3 / canvas.cell), len(leak.path) // 2000 + 1)
        for x, y in map(grid.xy_of, leak.path[1:-1:spacing].tolist()):
            canvas.ring(x + 0.5, y + 0.5, max(1, canvas.cell / 6), 0, LEAK_PATH)
    for leak in result.leaks:
        x, y = grid.xy_of(leak.cell)
        canvas.ring(x + 0.5, y + 0.5, max(8, canvas.cell * 0.75), 0.7, LEAK if len(leak.path) else UNREACHED)
    for arrow in [pose] if pose else map(grid.pose_at, grid.spawns):
        canvas.arrow(arrow)
    return pixels
