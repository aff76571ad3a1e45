"""Build a maze as a scene of the mandatory format."""

import numpy as np

from cub3d.authoring._maze import carve
from cub3d.scene.model import Scene
from cub3d.scene.theme import Theme

MIN_SIDE = 3
SEEDS = range(2**64)


def maze(width: int, height: int, seed: int) -> Scene:
    """The player starts in the north-west corner, and faces along a corridor."""
    cells = np.empty((height, width), np.uint8)
    carve(cells, seed)
    cells[1, 1] = ord("E" if cells[1, 2] == ord("0") else "S")
    return Theme().build(cells)
