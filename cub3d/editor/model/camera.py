"""The camera of the 3D view: how it flies, where a point shows, and what lies under a pixel."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.editor.model.painting import Surface
from cub3d.editor.model.preview import Preview
from cub3d.editor.model.region import Point
from cub3d.render.arguments import camera_plane
from cub3d.scene.labels import Label
from cub3d.scene.model import Pose
from cub3d.scene.tiles import FLOORS, THINGS

FIELD_OF_VIEW = 75  # degrees across
MAX_PITCH = 0.95  # radians, just within what the renderer draws
GAP = 0.05  # The eye stays this far from the floor and the ceiling.
NEAR = 0.02  # Lines are cut off at this depth.
INSIDE = 0.004  # A point this far behind a face is surely in that face's cell.
SURFACES = {Label.FLOOR: Surface.FLOOR, Label.LIFT: Surface.FLOOR, Label.TELEPORT: Surface.FLOOR}
SURFACES |= {Label.CEILING: Surface.CEILING}

Position = tuple[float, float, float]


class Hit(NamedTuple):
    """What the pointer is on, in either view."""

    point: Point
    surface: Surface | None = None  # It is None in the view from above, which cannot tell.
    wall_key: str = "NO"  # which of NO, SO, WE and EA a plain wall shows there


def wall_key_at(x: float, y: float) -> str:
    """Return the identifier of the image on the nearest side of a point's cell. NO is on its south side."""
    distances = {"SO": y % 1, "NO": 1 - y % 1, "EA": x % 1, "WE": 1 - x % 1}
    return min(distances, key=distances.__getitem__)


@dataclass
class FlyingCamera:
    """A camera in the coordinates of a Point, so that it stays where it is when the grid grows."""

    x: float = 0.5
    y: float = 0.5
    z: float = 0.5
    angle: float = 0.0
    pitch: float = 0.0

    @property
    def point(self) -> Point:
        return math.floor(self.x), math.floor(self.y)

    def pose(self, preview: Preview) -> Pose:
        left, top = preview.document.origin
        return Pose(self.x - left, self.y - top, self.angle)

    def stand_at(self, preview: Preview, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.z = preview.area_at(self.point).z + 0.6
        self.keep_inside(preview)

    def fly(self, forward: float, right: float, up: float) -> None:
        self.x += forward * math.cos(self.angle) - right * math.sin(self.angle)
        self.y += forward * math.sin(self.angle) + right * math.cos(self.angle)
        self.z += up

    def turn(self, right: float, up: float) -> None:
        self.angle = (self.angle + right) % math.tau
        self.pitch = min(max(self.pitch + up, -MAX_PITCH), MAX_PITCH)

    def keep_inside(self, preview: Preview) -> None:
        """Stay where the renderer can draw from: over the grid, and between the floor and the ceiling."""
        if scene := preview.scene:
            left, top = preview.document.origin
            self.x = min(max(self.x, left + GAP), left + scene.width - GAP)
            self.y = min(max(self.y, top + GAP), top + scene.height - GAP)
            area = preview.area_at(self.point)
            tile = scene.tiles.get(area.code)
            is_open = scene.sky and not (tile and tile.area and tile.area.ceiling)
            self.z = max(min(self.z, 200 if is_open else area.top - GAP), area.z + GAP)

    def project_line(
        self, ends: tuple[Position, Position], size: tuple[int, int]
    ) -> list[tuple[float, float]]:
        """Return the pixels at which a line starts and ends, or none if it is behind the camera."""
        cos, sin, (width, height) = math.cos(self.angle), math.sin(self.angle), size
        offsets = np.array(ends) - (self.x, self.y, self.z)
        seen = offsets @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])  # depth, right and up
        near, far = sorted(seen, key=lambda end: end[0])
        if far[0] <= NEAR:
            return []
        if near[0] < NEAR:
            near = near + (far - near) * (NEAR - near[0]) / (far[0] - near[0])
        focal = focal_length(width)
        horizon = height / 2 + focal * math.tan(self.pitch)
        return [
            (width / 2 + focal * right / depth, horizon - focal * up / depth)
            for depth, right, up in (near, far)
        ]

    def hit_at(
        self, preview: Preview, pixel: Point, depths: NDArray[np.float32], labels: NDArray[np.uint8]
    ) -> Hit | None:
        """Return what a pixel shows, given the renderer's depths and labels for this camera."""
        (column, row), (height, width) = pixel, depths.shape
        if not (0 <= column < width and 0 <= row < height and math.isfinite(depths[row, column])):
            return None
        right, label = (column + 0.5 - width / 2) / focal_length(width), Label(int(labels[row, column]))
        dx = math.cos(self.angle) - right * math.sin(self.angle)
        dy = math.sin(self.angle) + right * math.cos(self.angle)
        depth = float(depths[row, column]) + INSIDE
        x, y = self.x + dx * depth, self.y + dy * depth
        point = math.floor(x), math.floor(y)
        tile = preview.tile_at(point)
        is_step = label is Label.WALL and tile is not None and tile.kind in FLOORS | THINGS
        return Hit(point, Surface.SIDE if is_step else SURFACES.get(label, Surface.TILE), wall_key_at(x, y))


def focal_length(width: int) -> float:
    return width / (2 * camera_plane(FIELD_OF_VIEW))
