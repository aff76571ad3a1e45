"""The minimap in the top right corner. It shows only the cells that have been seen."""

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Pixels
from cub3d.overlays._minimap import draw_chart
from cub3d.overlays._sight import cast_fan
from cub3d.overlays.canvas import GREY, INK, place, scale_of
from cub3d.scene.model import Pose, Scene
from cub3d.scene.tiles import DOOR_OF_KEY, Kind
from cub3d.sharing import kept_with_first_argument
from cub3d.sim.world import World

Seen = NDArray[np.uint8]  # (height, width), true for each cell that the player has seen
Depths = NDArray[np.float64]  # how far the player sees, from left to right across the view

SHARE = 0.3  # of the frame's shorter side
FINEST = 130  # pixels of art a side; a larger frame gets larger pixels
ZOOMS = (2, 3, 4, 6, 10, 15)  # pixels of art a cell
RAYS, REACH = 128, 32  # of the fan that finds what is seen, and its length in cells
HIGH, LOW, UNSEEN, PLAYER = (150, 158, 184, 255), (16, 18, 34, 255), (*INK, 190), (255, 246, 190, 255)
# So that nothing is told by its colour alone.
EMBLEMS = {
    Kind.HEALTH: "..... ..#.. .###. ..#.. .....",
    Kind.AMMO: "..... .#.#. .#.#. .#.#. .....",
    Kind.ARMOR: "..... .###. .###. ..#.. .....",
    Kind.SCORE: "..... .###. ..#.. .###. .....",
    Kind.RED_KEY: "..#.. .###. ##### .###. ..#..",
    Kind.BLUE_KEY: ".###. #...# #...# #...# .###.",
    Kind.EXIT: "#...# .#.#. ..#.. .#.#. #...#",
    **dict.fromkeys((Kind.SCATTERGUN, Kind.LAUNCHER), "..... ##### ###.. ##... ....."),
}
EMBLEMS |= {door: EMBLEMS[key] for key, door in DOOR_OF_KEY.items()}


@kept_with_first_argument
def key_of(scene: Scene) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The colours and the emblems, by glyph."""
    kinds = [scene.tiles[code].kind if code in scene.tiles else Kind.VOID for code in range(256)]
    colours = [*((*kind.colour, 255) for kind in (*kinds, Kind.FLOOR)), HIGH, LOW, UNSEEN, PLAYER]
    bits = str.maketrans(".#", "01", " ")
    emblems = [int(EMBLEMS.get(kind, ".").translate(bits), 2) for kind in kinds]
    return np.array(colours, np.uint8).view(np.uint32)[:, 0], np.array(emblems, np.uint32)


def nothing_seen(scene: Scene) -> Seen:
    return np.zeros(scene.grid.shape, np.uint8)


def look_around(world: World, seen: Seen, pose: Pose, eye: float, plane: float) -> Depths:
    """Add what is in view to `seen`."""
    depths, fog = np.empty(RAYS), world.scene.fog
    cast_fan(world.state, seen, depths, *pose, eye, plane, min(REACH, fog.distance) if fog else REACH)
    return depths


class Minimap:
    def __init__(self) -> None:
        self._zoom = 3

    def zoom(self, steps: int) -> None:
        self._zoom = min(max(self._zoom + steps, 0), len(ZOOMS) - 1)

    def draw(self, frame: Pixels, world: World, seen: Seen, depths: Depths, pose: Pose, plane: float) -> None:
        room = max(2, int(min(frame.shape[:2]) * SHARE))
        scale = -(-room // FINEST)
        picture = np.empty((room // scale, room // scale, 4), np.uint8)
        packed = picture.view(np.uint32)[..., 0]
        draw_chart(world.state, packed, *key_of(world.scene), seen, depths, *pose, plane, ZOOMS[self._zoom])
        picture[0] = picture[-1] = picture[:, 0] = picture[:, -1] = (*GREY, 255)
        margin = 4 * scale_of(frame)
        place(frame, picture, scale, 1, 0, (-margin, margin))
