"""The native vector form as Stable-Baselines3's `VecEnv`."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from cub3d.envs.base import Info
from cub3d.envs.worlds import checked_options

Indices = int | Iterable[int] | None


class SB3VecEnv(VecEnv):  # type: ignore[misc]
    """Takes the arguments of `gymnasium.make_vec`. `envs` is what that makes."""

    def __init__(self, env_id: str, num_envs: int = 1, **keywords: Any) -> None:
        self.envs = gymnasium.make_vec(env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **keywords)
        super().__init__(num_envs, self.envs.single_observation_space, self.envs.single_action_space)
        self.metadata["render_fps"] = self.envs.metadata["render_fps"]

    def reset(self) -> Any:
        levels = [checked_options(options, "level").get("level") for options in self._options]
        observations, info = self.envs.reset(seed=self._seeds, options={"level": levels})
        self.reset_infos = rows_of(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[np.integer]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[Info]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        infos, ended = rows_of(info), terminated | truncated
        last_infos = rows_of(info["final_info"]) if ended.any() else []
        for index in np.flatnonzero(ended).tolist():
            self.reset_infos[index] = infos[index]
            infos[index] = last_infos[index] | {"terminal_observation": info["final_obs"][index]}
        for row, ran_out in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            row["TimeLimit.truncated"] = ran_out
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> list[Any]:
        return list(self.envs.render() or [None] * self.num_envs)

    # The worlds share one object, so these three act on it once and answer for each.
    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return self._for_each(getattr(self.envs, attr_name), indices)

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        self._check_all(indices)
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *arguments: Any, indices: Indices = None, **keywords: Any
    ) -> list[Any]:
        self._check_all(indices)
        return self._for_each(getattr(self.envs, method_name)(*arguments, **keywords), None)

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return self._for_each(False, indices)

    def _for_each(self, value: Any, indices: Indices) -> list[Any]:
        return [value for _ in self._get_indices(indices)]

    def _check_all(self, indices: Indices) -> None:
        if sorted(self._get_indices(indices)) != list(range(self.num_envs)):
            raise ValueError("the worlds share one environment, so this must be for all of them")


def rows_of(info: Info) -> list[Info]:
    """A dict for each world, from a column for each key."""
    columns = {
        key: list(column) if column.ndim > 1 else column.tolist()
        for key, column in info.items()
        if not key.startswith(("_", "final_"))
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
