"""The task that plays scenes of the user's own."""

import math
import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cub3d.envs._planner import spawn_cells
from cub3d.envs.task import WALKING, Task
from cub3d.envs.tasks.generated import AIMING, FIRE, USE
from cub3d.envs.worlds import Worlds
from cub3d.loading import load
from cub3d.scene import model
from cub3d.sharing import kept_with_first_argument
from cub3d.sim.world import Command, World

SceneOrPath = model.Scene | str | os.PathLike[str]


class Scene(Task):
    """Play a scene, or one of a list: level n is the scene at n modulo the length of the list."""

    actions = (
        *WALKING,
        USE,
        FIRE,
        *AIMING,
        Command(forward=-1, run=True),
        Command(strafe=-1, run=True),
        Command(strafe=1, run=True),
        Command(forward=1, run=True, jump=True),
        Command(forward=1, run=True, crouch=True),
        Command(look=0.4),
        Command(look=-0.4),
        Command(),
    )
    time_limit = 300

    def __init__(
        self, scene: SceneOrPath | Sequence[SceneOrPath] | None = None, spawn: str = "scene"
    ) -> None:
        if spawn not in ("scene", "random"):
            raise ValueError(f"spawn must be 'scene' or 'random', not {spawn!r}")
        self.spawn = spawn
        self.scenes = [loaded(each) for each in (scene if isinstance(scene, list | tuple) else [scene])]
        if not self.scenes:
            raise ValueError("scene must list at least one scene")
        self.max_depth = 1.5 * max(max(each.width, each.height) for each in self.scenes)

    def level(self, number: int) -> model.Scene:
        return self.scenes[number % len(self.scenes)]

    def start(self, worlds: Worlds) -> None:
        if self.spawn == "random":
            poses = []
            for number, (choice, x, y, turn) in zip(
                worlds.level.tolist(), worlds.random(4).tolist(), strict=True
            ):
                cells = free_cells(self.level(number))
                column, row = cells[int(choice * len(cells))].tolist()
                poses.append((column + 0.25 + x / 2, row + 0.25 + y / 2, turn * math.tau))
            worlds.move(poses)


def loaded(scene: object) -> model.Scene:
    if isinstance(scene, str | os.PathLike):
        return load(scene)
    if not isinstance(scene, model.Scene):
        raise TypeError(
            f"Scene needs scene=: a path, a cub3d.Scene or a list of them, not {type(scene).__name__}"
        )
    return scene


@kept_with_first_argument
def free_cells(scene: model.Scene) -> NDArray[np.int32]:
    """Where a player can start and still get to the scene's own spawn, so that the level can still be won."""
    return spawn_cells(World(scene).state)
