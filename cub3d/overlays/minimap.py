"""The minimap in the top right corner. It shows only the cells that have been seen."""

import math

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Pixels
from cub3d.overlays._minimap import draw_minimap
from cub3d.overlays._sight import mark_visible_cells
from cub3d.overlays.canvas import GREY, place, scale_of
from cub3d.overlays.map_symbols import colours_and_icons
from cub3d.scene.model import Pose, Scene
from cub3d.sim.world import World

Seen = NDArray[np.uint8]  # (height, width), true for each cell that the player has seen
Depths = NDArray[np.float64]  # how far the player sees, from left to right across the view

RELATIVE_SIZE = 0.3  # The minimap's side is this share of the frame's shorter side.
MAX_RESOLUTION = 130  # A larger minimap is drawn with no more pixels a side than this, and then enlarged.
ZOOMS = (2, 3, 4, 6, 10, 15)  # the side of a cell, in the minimap's pixels
RAYS, REACH = 128, 32  # how many rays find the visible cells, and their length in cells


def nothing_seen(scene: Scene) -> Seen:
    """Return the `Seen` array for the start of a level."""
    return np.zeros(scene.grid.shape, np.uint8)


def look_around(world: World, seen: Seen, pose: Pose, eye: float, plane: float) -> Depths:
    """Mark the cells that are in view in `seen`, and return how far each ray sees.

    `eye` is the height of the eye. `plane` is the half-width of the camera plane, tan(field of view / 2).
    """
    depths, fog = np.empty(RAYS), world.scene.fog
    mark_visible_cells(
        world.state, seen, depths, *pose, eye, plane, min(REACH, fog.distance) if fog else REACH
    )
    return depths


class Minimap:
    """Draws the minimap, and remembers the player's zoom."""

    def __init__(self) -> None:
        self._zoom = 3

    def zoom(self, steps: int) -> None:
        self._zoom = min(max(self._zoom + steps, 0), len(ZOOMS) - 1)

    def draw(self, frame: Pixels, world: World, seen: Seen, depths: Depths, pose: Pose, plane: float) -> None:
        """Draw the minimap. `depths` comes from `look_around` with the same `pose` and `plane`."""
        side = max(2, int(min(frame.shape[:2]) * RELATIVE_SIZE))
        scale = math.ceil(side / MAX_RESOLUTION)
        picture = np.empty((side // scale, side // scale, 4), np.uint8)
        packed = picture.view(np.uint32)[..., 0]
        draw_minimap(
            world.state,
            packed,
            *colours_and_icons(world.scene),
            seen,
            depths,
            *pose,
            plane,
            ZOOMS[self._zoom],
            pose.x,
            pose.y,
        )
        picture[0] = picture[-1] = picture[:, 0] = picture[:, -1] = (*GREY, 255)
        margin = 4 * scale_of(frame)
        place(frame, picture, scale, 1, 0, (-margin, margin))
