"""The class from which every learning task is made: ours, and those that users write."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from numpy.typing import ArrayLike, NDArray

from cub3d.envs._rules import TickRules
from cub3d.envs.worlds import Worlds
from cub3d.scene.model import Scene
from cub3d.sim.world import Command

WALKING = (
    Command(forward=1, run=True),
    Command(turn=-2),
    Command(turn=2),
    Command(forward=1, turn=-2, run=True),
    Command(forward=1, turn=2, run=True),
)


class Task:
    """A level for each number, and a reward. Only `level` must be written; all the rest have defaults.

    One instance serves all the worlds of an environment, so whatever differs between worlds belongs in
    `state`. The keywords of `gymnasium.make` that are not common options are passed to `__init__`.
    """

    actions: Sequence[Command] = WALKING
    time_limit: float = 60  # in seconds of the game
    max_depth: float = 100  # The `depth` observation shows the sky, and anything farther, at this many cells.

    # The glyph that the player is to reach. With None it is a boss while one lives, or else an exit, or an
    # enemy if the level has no exit. A key comes first when the path needs one.
    goal: str | None = None
    # The values with which `worlds.state` starts in each episode. Their types and shapes are kept.
    state: Mapping[str, ArrayLike] = {}
    # The space of each observation that `observe` adds.
    observations: Mapping[str, Space[Any]] = {}

    _tick_rules = TickRules()

    def level(self, number: int) -> Scene:
        """The level with this number, which is from 0 to under 2**63. It must be the same each time."""
        raise NotImplementedError(f"{type(self).__name__} must define level(self, number)")

    def start(self, worlds: Worlds) -> None:
        """Prepare the worlds that have just been given a level. `worlds` has a row for only those."""

    def reward(self, worlds: Worlds) -> tuple[ArrayLike, ArrayLike]:
        """Return each world's reward for the last step, and whether the task ends its episode.

        Death, an exit and the time limit end an episode too.
        """
        return worlds.default_reward, False

    def observe(self, worlds: Worlds) -> Mapping[str, ArrayLike]:
        """Return an array with a row for each world, under each name in `observations`."""
        return {}

    def overlay(self, worlds: Worlds, images: NDArray[np.uint8]) -> None:
        """Draw over the worlds' images, in place. They are (worlds, height, width, 3) RGB."""


def overrides(task: Task, method: str, base: type = Task) -> bool:
    """Whether a task has a method of its own. If it has none, the environment can skip the call."""
    return getattr(type(task), method) is not getattr(base, method)
