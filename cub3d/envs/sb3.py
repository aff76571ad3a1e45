"""A vector environment as Stable-Baselines3's `VecEnv`."""

from collections.abc import Iterable
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from cub3d.envs.base import Info
from cub3d.envs.options import checked_reset_options
from cub3d.envs.spaces import pick
from cub3d.envs.vector import VectorEnvironment

Indices = int | Iterable[int] | None
PICTURES = "image", "top_view", "depth", "labels"


class SB3VecEnv(VecEnv):  # type: ignore[misc]
    """Takes the arguments of `gymnasium.make_vec`, or what that made, with any wrappers.

    `envs` is the result.

    Stable-Baselines3 gives an observation to its CNN only if it is bytes with three axes. So depth and labels
    are scaled to 0 to 255 and get one channel, and the frames of a stack become more channels.
    """

    def __init__(self, env: str | VectorEnv[Any, Any, Any], num_envs: int = 1, **keywords: Any) -> None:
        if isinstance(env, str):
            env = gymnasium.make_vec(env, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **keywords)
        elif keywords:
            raise TypeError("give the keywords to gymnasium.make_vec, which makes the environment")
        self.envs: Any = env
        self._env_options = cast(VectorEnvironment, env.unwrapped).options
        space = self._given_space = env.single_observation_space
        if isinstance(space, Dict):
            space = Dict({name: self._space_for_cnn(name, each) for name, each in space.items()})
        else:
            space = self._space_for_cnn("image", space)
        super().__init__(env.num_envs, space, env.single_action_space)
        self.metadata["render_fps"] = env.metadata["render_fps"]

    def reset(self) -> Any:
        levels = [checked_reset_options(options, "level").get("level") for options in self._options]
        observations, info = self.envs.reset(seed=self._seeds, options={"level": levels})
        self.reset_infos = rows_of(info)
        self._reset_seeds()
        self._reset_options()
        return self._for_cnn(observations)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[Info]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        infos, ended = rows_of(info), terminated | truncated
        rows = np.flatnonzero(ended).tolist()
        if rows and "final_obs" in info:
            final_infos, first_infos = rows_of(info["final_info"]), infos.copy()
            finals = [info["final_obs"][row] for row in rows]
        elif (
            rows
        ):  # The environment does not reset in the same step, as most wrappers need, so that is done here.
            final_infos, finals = infos.copy(), [pick(observations, row) for row in rows]
            observations, info = self.envs.reset(options={"reset_mask": ended})
            first_infos = rows_of(info)
        for place, row in enumerate(rows):
            self.reset_infos[row] = first_infos[row]
            infos[row] = final_infos[row] | {"terminal_observation": self._for_cnn(finals[place])}
        for each, is_out_of_time in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            each["TimeLimit.truncated"] = is_out_of_time
        return self._for_cnn(observations), rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> list[Any]:
        return list(self.envs.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return self._chosen(self.envs.unwrapped.get_attr(attr_name), indices)

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        self._check_all(indices)
        self.envs.unwrapped.set_attr(attr_name, [value] * self.num_envs)

    def env_method(
        self, method_name: str, *arguments: Any, indices: Indices = None, **keywords: Any
    ) -> list[Any]:
        self._check_all(indices)
        return list(self.envs.unwrapped.call(method_name, *arguments, **keywords))

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return self._chosen((False,) * self.num_envs, indices)

    def _chosen(self, values: tuple[Any, ...], indices: Indices) -> list[Any]:
        return [values[index] for index in self._get_indices(indices)]

    def _check_all(self, indices: Indices) -> None:
        if sorted(self._get_indices(indices)) != list(range(self.num_envs)):
            raise ValueError("the worlds share one environment, so this must be for all of them")

    def _space_for_cnn(self, name: str, space: Any) -> Any:
        converted = self._layer_for_cnn(name, space.low, space) if isinstance(space, Box) else None
        return (
            space if converted is None or converted is space.low else Box(0, 255, converted.shape, np.uint8)
        )

    def _for_cnn(self, observations: Any) -> Any:
        space: Any = self._given_space
        if isinstance(observations, dict):
            return {
                name: self._layer_for_cnn(name, layer, space[name]) for name, layer in observations.items()
            }
        return self._layer_for_cnn("image", observations, space)

    def _layer_for_cnn(self, name: str, layer: NDArray[Any], space: Any) -> NDArray[Any]:
        """Convert one world's layer, or a batch's.

        One that a wrapper has given other axes is left as it is.
        """
        is_stacked, channels_first = (
            bool(self._env_options.frame_stack),
            self._env_options.channels_first,
        )
        is_plane = name in ("depth", "labels")
        if name not in PICTURES or len(space.shape) != is_stacked + (2 if is_plane else 3):
            return layer
        if is_plane:
            scaled = (layer * np.float32(255 / space.high.flat[0]) + 0.5).astype(np.uint8)
            layer = np.expand_dims(scaled, -3 if channels_first else -1)
        if is_stacked and layer.dtype == np.uint8:
            layer = np.concatenate(tuple(np.moveaxis(layer, -4, 0)), -3 if channels_first else -1)
        return layer


def rows_of(info: Info) -> list[Info]:
    """A dict for each world, from a column for each key.

    A key is left out for the worlds that its mask excludes.
    """
    columns = {
        key: rows_of(column)
        if isinstance(column, dict)
        else list(column)
        if column.ndim > 1
        else column.tolist()
        for key, column in info.items()
        if not key.startswith(("_", "final_"))
    }
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for key in columns:
        for row in np.flatnonzero(~info[f"_{key}"]) if f"_{key}" in info else ():
            del rows[row][key]
    return rows
