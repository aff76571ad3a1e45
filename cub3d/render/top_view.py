"""A map from above, with its tiles, the spawn and any leak. It needs a grid, not a valid scene."""

import math

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Colour, Frames, Pixels, solid
from cub3d.scene.grid import Grid
from cub3d.scene.loader import Survey
from cub3d.scene.model import Pose
from cub3d.scene.tiles import Form, Kind

MAX_CELL = 128  # pixels
MIN_DETAIL = 8  # a smaller cell shows only its kind's colour
INVALID, LEAK, UNREACHED, WAY, PLAYER = (
    (255, 0, 255),
    (255, 40, 40),
    (255, 170, 0),
    (255, 120, 110),
    (90, 255, 130),
)


def thumbnail(frames: Frames, side: int) -> Pixels:
    rows, columns = ((2 * np.arange(side) + 1) * length // (2 * side) for length in frames.shape[1:3])
    picture: Pixels = frames[0][np.ix_(rows, columns)]
    return picture


def cell_picture(survey: Survey, code: int, side: int) -> Pixels:
    tile = survey.tiles.get(code)
    if tile is None or side < MIN_DETAIL or tile.kind is Kind.VOID:
        return thumbnail(solid(tile.kind.colour if tile else INVALID), side)
    picture = thumbnail(solid(Kind.FLOOR.colour), side)
    picture[0, :, :3] = picture[:, 0, :3] = np.array(Kind.FLOOR.colour) - 10
    if tile.kind.form is Form.SPRITE:  # a tinted cell, since the sprite may be only a few pixels
        picture[1:, 1:, :3] = np.average([tile.kind.colour, Kind.FLOOR.colour], axis=0, weights=[1, 2])
    if tile.kind.form is not Form.OPEN:
        art = tile.image or (None if tile.kind.form is Form.SPRITE else survey.images.get("NO"))
        image = thumbnail(art.frames if art else solid(tile.kind.colour), side)
        np.copyto(picture[..., :3], image[..., :3], where=image[..., 3:] >= 128)
    return picture


class Sheet:
    """A picture with the map in its middle, inside a margin of one cell."""

    def __init__(self, survey: Survey, grid: Grid, width: int, height: int) -> None:
        rows, columns = grid.cells.shape
        fitting = min(width / columns, height / rows, MAX_CELL)
        self.cell = math.floor(fitting) or fitting
        self.left, self.top = (width - columns * self.cell) // 2, (height - rows * self.cell) // 2
        side = math.ceil(self.cell)
        pictures = np.array([cell_picture(survey, code, side) for code in grid.counts]).view(np.uint32)[
            ..., 0
        ]
        picture_of = np.zeros(256, np.uint8)
        picture_of[list(grid.counts)] = range(len(grid.counts))
        x, y = np.arange(width) - int(self.left), np.arange(height) - int(self.top)
        column = np.clip(x // self.cell, 0, columns - 1).astype(int)
        row = np.clip(y // self.cell, 0, rows - 1).astype(int)
        packed = pictures[picture_of[grid.cells[np.ix_(row, column)]], y[:, None] % side, x % side]
        self.pixels: Pixels = packed[..., None].view(np.uint8)

    def around(self, x: float, y: float, radius: float) -> tuple[Pixels, NDArray[np.complex128]]:
        """The pixels near a place on the map, and the way to each in lengths of `radius` pixels."""
        centre_x, centre_y = self.left + (x + 1) * self.cell, self.top + (y + 1) * self.cell
        left, top = max(0, int(centre_x - radius)), max(0, int(centre_y - radius))
        area = self.pixels[top : top + 2 * int(radius) + 3, left : left + 2 * int(radius) + 3, :3]
        down, across = np.indices(area.shape[:2]) + 0.5
        return area, ((across + left - centre_x) + 1j * (down + top - centre_y)) / radius

    def ring(self, x: float, y: float, radius: float, hole: float, colour: Colour) -> None:
        area, way = self.around(x, y, radius)
        area[(hole <= abs(way)) & (abs(way) <= 1)] = colour

    def arrow(self, pose: Pose) -> None:
        area, way = self.around(pose.x, pose.y, max(7, self.cell * 0.55))
        way = way * np.exp(-1j * pose.angle)
        area[(-0.35 - 0.5 * abs(way.imag) < way.real) & (way.real < 0.9 - 2.4 * abs(way.imag))] = PLAYER


def draw_top_view(survey: Survey, grid: Grid, size: tuple[int, int], pose: Pose | None) -> Pixels:
    """The arrow stands at `pose` or, with none, at the spawn."""
    sheet = Sheet(survey, grid, *size)
    for leak in survey.leaks:
        spacing = max(math.ceil(3 / sheet.cell), len(leak.way) // 2000 + 1)
        for x, y in map(grid.place_of, leak.way[1:-1:spacing].tolist()):
            sheet.ring(x + 0.5, y + 0.5, max(1, sheet.cell / 6), 0, WAY)
    for leak in survey.leaks:
        x, y = grid.place_of(leak.cell)
        sheet.ring(x + 0.5, y + 0.5, max(8, sheet.cell * 0.75), 0.7, LEAK if len(leak.way) else UNREACHED)
    for arrow in [pose] if pose else map(grid.pose_at, grid.spawns):
        sheet.arrow(arrow)
    return sheet.pixels
