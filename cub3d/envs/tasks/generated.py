"""The tasks whose levels come from a compiled generator, so that a new episode costs only microseconds."""

import dataclasses
import numbers
from collections.abc import Mapping
from typing import ClassVar

from cub3d.envs._layouts import GatherLayout, KeyDoorLayout, Layout, MazeLayout, RoomLayout
from cub3d.envs._levels import LevelGenerator
from cub3d.envs._rules import DefendRules, GatherRules
from cub3d.envs.preparing import prepare
from cub3d.envs.task import WALKING, Task
from cub3d.envs.variation import LAMPS, WALL_SETS, styles
from cub3d.scene.model import Pose, Scene
from cub3d.sim.world import Command

MAX_SIZE = 255
USE, FIRE = Command(use=True), Command(fire=True)
AIMING = Command(turn=-0.4), Command(turn=0.4)


class Generator:
    """A compiled generator, with the scenes whose tiles its levels use."""

    def __init__(
        self, layout: Layout, tiles: Mapping[str, str], varied_art: bool, varied_light: bool
    ) -> None:
        self._styles = styles(tuple(tiles.items()), varied_art, varied_light)
        lamps = "".join(LAMPS).encode() if varied_light else b""
        self.compiled = LevelGenerator(
            layout, list(map(prepare, self._styles)), WALL_SETS * varied_art, lamps
        )

    def scene(self, number: int) -> Scene:
        """A level as a scene of its own. It keeps the tiles of enemies, which may come in later."""
        grid, pose, style_index, ambient = self.compiled.describe(number)
        grid.flags.writeable = False
        style, codes = self._styles[style_index], {ord(" "), *grid.tobytes()}
        return dataclasses.replace(
            style,
            grid=grid,
            tiles={code: tile for code, tile in style.tiles.items() if code in codes or tile.kind.enemy_type},
            spawn=Pose(*pose),
            ambient=style.ambient and ambient,
            coarse_light=style.ambient is not None,
            warnings=(),
        )


class GeneratedTask(Task):
    """`size` is the side of the grid with its walls.

    Unless a subclass replaces `level`, it is never called.
    """

    size: int
    layout: ClassVar[type[Layout]]
    tiles: ClassVar[
        Mapping[str, str]
    ]  # the rest of the TILE line of each glyph that the layout or the rules use

    def __init__(self, size: int | None = None) -> None:
        if size is not None:
            if isinstance(size, bool) or not isinstance(size, numbers.Integral):
                raise TypeError(f"size must be a whole number, not {type(size).__name__}")
            if not self.layout.min_size <= size <= MAX_SIZE:
                raise ValueError(f"size must be from {self.layout.min_size} to {MAX_SIZE}, not {size}")
            self.size = int(size)
        self.max_depth = 1.5 * self.size

    def generator(self, varied_art: bool = False, varied_light: bool = False) -> Generator:
        return Generator(self.layout(self.size), self.tiles, varied_art, varied_light)

    def level(self, number: int) -> Scene:
        return self.generator().scene(number)


class Room(GeneratedTask):
    """Reach the exit of a room."""

    size, layout, tiles = 9, RoomLayout, {"X": "exit"}

    def __init__(self, size: int | None = None) -> None:
        super().__init__(size)
        self.time_limit = 1 + self.size / 2


class Maze(GeneratedTask):
    """Reach the exit of a maze."""

    size, layout, tiles = 11, MazeLayout, {"X": "exit"}

    def __init__(self, size: int | None = None) -> None:
        super().__init__(size)
        self.time_limit = self.size**2 / 4


class KeyDoor(GeneratedTask):
    """Take the key, open the door, and reach the exit."""

    size, layout, tiles = 9, KeyDoorLayout, {"X": "exit", "K": "red-key", "D": "red-door"}
    actions = (*WALKING, USE)

    def __init__(self, size: int | None = None) -> None:
        super().__init__(size)
        self.time_limit = 3 * self.size


class Gather(GeneratedTask):
    """Stay alive by taking health kits. Health drains within a step, so the rules act at each tick."""

    size, layout, tiles = 13, GatherLayout, {"*": "health"}
    goal = "*"
    _tick_rules = GatherRules()


class Defend(GeneratedTask):
    """Stand and shoot. Enemies arrive within a step, so the rules act at each tick."""

    size, layout, tiles = 15, Layout, {"U": "rusher", "V": "shooter"}
    actions = (FIRE, *WALKING[1:3], *AIMING)
    _tick_rules = DefendRules()
