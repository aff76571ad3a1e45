"""The minimap in the top right corner."""

import numpy as np

from cub3d.images.pixels import Pixels
from cub3d.overlays._minimap import draw_cells
from cub3d.overlays.canvas import GREY, place, scale_of
from cub3d.scene.model import Pose
from cub3d.scene.tiles import Kind
from cub3d.sim._terrain import KindCode
from cub3d.sim.world import World

SIDE = 112  # pixels of art
ZOOMS = (2, 3, 4, 6, 9, 14)  # pixels a cell
PLAYER = (255, 246, 190)
COLOURS = np.array([(*c, 255) for c in (*(Kind[code.name].colour for code in KindCode), PLAYER)], np.uint8)


class Minimap:
    def __init__(self) -> None:
        self._zoom = 3
        self._picture = np.empty((SIDE, SIDE, 4), np.uint8)

    def zoom(self, steps: int) -> None:
        self._zoom = min(max(self._zoom + steps, 0), len(ZOOMS) - 1)

    def draw(self, frame: Pixels, world: World, pose: Pose, plane: float) -> None:
        packed = self._picture.view(np.uint32)[..., 0]
        draw_cells(world.state, packed, COLOURS.view(np.uint32)[:, 0], *pose, plane, ZOOMS[self._zoom])
        edges = np.s_[:: SIDE - 1]
        self._picture[edges] = self._picture[:, edges] = (*GREY, 255)
        margin = 4 * scale_of(frame)
        place(
            frame,
            self._picture,
            max(1, round(min(frame.shape[:2]) / 4 / SIDE + 0.2)),
            1,
            0,
            (-margin, margin),
        )
