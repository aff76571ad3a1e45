"""What an environment of one world and an environment of many have in common."""

import dataclasses
import operator
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec

from cub3d.envs.options import RENDER_MODES, Options
from cub3d.envs.runner import TaskRunner
from cub3d.envs.specs import from_plain, task_class, to_plain
from cub3d.envs.task import Task
from cub3d.envs.viewer import Viewer
from cub3d.envs.worlds import rows_for
from cub3d.sim.world import World

Info = dict[str, Any]


class EnvironmentBase:
    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 15}  # noqa: RUF012
    render_mode: str | None
    _spec: EnvSpec | None = None

    def __init__(
        self, task: type[Task] | str, count: int, threads: int | None, max_steps: int | None, keywords: Info
    ) -> None:
        given = {name: from_plain(value) for name, value in keywords.items()}
        self.options = options = Options.from_keywords(task_class(task), given)
        self._runner = TaskRunner(options, count, threads, max_steps)
        self.task, self.intrinsics = options.task, options.camera.intrinsics
        self.actions = None if options.is_continuous else options.commands
        self.render_mode = options.render_mode
        self.metadata = self.metadata | {"render_fps": options.steps_per_second}
        self._viewer = Viewer(f"cub3d: {type(self.task).__name__}", options.steps_per_second)

    @property
    def spec(self) -> EnvSpec | None:
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        """Gymnasium assigns this once it has made the environment. Wrappers read the time limit from it."""
        self._spec = spec and dataclasses.replace(
            spec,
            kwargs={name: to_plain(value) for name, value in spec.kwargs.items()},
            max_episode_steps=spec.max_episode_steps or self.options.max_steps,
        )

    def snapshot(self) -> bytes:
        """All that decides what happens next, the levels of later episodes included."""
        return self._runner.snapshot()

    def copy_world(self, index: int = 0) -> World:
        """A `cub3d.World` as this world now stands. Neither affects the other."""
        return self._runner.copy_world(operator.index(index))

    def _show(self) -> None:
        if self.render_mode == "human":
            self._viewer.show(self._runner.render([0])[0])


def poses_for(given: object, count: int) -> Any:
    """The option `pose` of `reset`, as a row for each world."""
    return None if given is None else rows_for("pose", np.asarray(given, np.float64), (count, 3))
