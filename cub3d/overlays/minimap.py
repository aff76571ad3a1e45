"""The minimap in the top right corner."""

import numpy as np

from cub3d.images.pixels import Pixels
from cub3d.overlays._minimap import draw_cells
from cub3d.overlays.canvas import GREY, place, scale_of
from cub3d.scene.model import Pose, Scene
from cub3d.scene.tiles import Kind
from cub3d.sharing import kept_with_first_argument
from cub3d.sim.world import World

SHARE = 0.3  # of the frame's shorter side
FINEST = 130  # pixels of art a side; a larger frame gets larger pixels
ZOOMS = (2, 3, 4, 6, 9, 14)  # pixels of art a cell
PLAYER = (255, 246, 190)


@kept_with_first_argument
def colours_of(scene: Scene) -> Pixels:
    kinds = [scene.tiles[code].kind if code in scene.tiles else Kind.VOID for code in range(256)]
    return np.array([(*c, 255) for c in (*(kind.colour for kind in (*kinds, Kind.FLOOR)), PLAYER)], np.uint8)


class Minimap:
    def __init__(self) -> None:
        self._zoom = 3

    def zoom(self, steps: int) -> None:
        self._zoom = min(max(self._zoom + steps, 0), len(ZOOMS) - 1)

    def draw(self, frame: Pixels, world: World, pose: Pose, plane: float) -> None:
        room = max(2, int(min(frame.shape[:2]) * SHARE))
        scale = -(-room // FINEST)
        picture = np.empty((room // scale, room // scale, 4), np.uint8)
        packed, colours = picture.view(np.uint32)[..., 0], colours_of(world.scene).view(np.uint32)[:, 0]
        draw_cells(world.state, packed, colours, *pose, plane, ZOOMS[self._zoom])
        picture[[0, -1]] = picture[:, [0, -1]] = (*GREY, 255)
        margin = 4 * scale_of(frame)
        place(frame, picture, scale, 1, 0, (-margin, margin))
