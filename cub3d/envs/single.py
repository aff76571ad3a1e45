"""One world, as a `gymnasium.Env`."""

from typing import Any

import gymnasium
import numpy as np

from cub3d.envs.base import EnvironmentBase, Info, poses_for
from cub3d.envs.options import checked_number, checked_reset_options
from cub3d.envs.spaces import action_space, observation_space, pick
from cub3d.envs.task import Task


class Environment(EnvironmentBase, gymnasium.Env[Any, Any]):
    """A batch of one. docs/learning.md gives its keywords, spaces, rewards and endings."""

    def __init__(self, task: type[Task] | str, threads: int | None = None, **keywords: Any) -> None:
        super().__init__(task, 1, threads, None, keywords)
        self.observation_space = observation_space(self.options)
        self.action_space = action_space(self.options)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        given = checked_reset_options(options, "level", "pose")
        seed = None if seed is None else checked_number("seed", seed)
        level = None if given.get("level") is None else checked_number("level", given["level"])
        poses = poses_for(given.get("pose"), 1)
        observations = self._runner.reset([0], [seed], [level], poses, self.np_random)[0]
        super().reset(seed=seed)
        return self._first_of(observations)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        runner = self._runner
        if runner.is_plain:
            outcome = runner.batch.step_first(action)
            if self.render_mode == "human":
                self._show()
            return outcome
        observations, results = runner.step(np.asarray(action)[None], False)
        observation, info = self._first_of(observations)
        return observation, results.rewards.item(), results.terminated.item(), results.truncated.item(), info

    def restore(self, data: bytes) -> tuple[Any, Info]:
        """Go back to a snapshot, and return its observation and info."""
        return self._first_of(self._runner.restore(data)[0])

    def expert_actions(self) -> Any:
        """The next action on a shortest path to the goal."""
        return self._runner.batch.expert_actions()[0]

    def render(self) -> Any:
        self._show()
        return self._runner.render(None)[0] if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._viewer.close()

    def _first_of(self, observations: Any) -> tuple[Any, Info]:
        self._show()
        return pick(observations, 0), self._runner.batch.first_info()
