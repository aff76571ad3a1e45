"""Many worlds, as a `gymnasium.vector.VectorEnv`."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cub3d.envs._results import StepResults
from cub3d.envs.base import EnvironmentBase, Info, poses_for
from cub3d.envs.options import checked_number, checked_reset_options
from cub3d.envs.spaces import action_space, observation_space, pick
from cub3d.envs.task import Task

Mask = NDArray[np.bool_]


class VectorEnvironment(EnvironmentBase, VectorEnv[Any, Any, Any]):
    """It gives what `SyncVectorEnv` gives for as many single environments, on any number of threads."""

    def __init__(
        self,
        task: type[Task] | str,
        num_envs: int = 1,
        threads: int | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **keywords: Any,
    ) -> None:
        super().__init__(task, num_envs, threads, max_episode_steps, keywords)
        options, self.num_envs = self.options, self._runner.count
        self.metadata["autoreset_mode"] = self.autoreset_mode = autoreset_mode_of(autoreset_mode)
        self.single_observation_space = observation_space(options)
        self.observation_space = observation_space(options, self.num_envs)
        self.single_action_space = action_space(options)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._attributes_by_world: dict[str, tuple[Any, ...]] = {}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        given = checked_reset_options(options, "level", "pose", "reset_mask")
        seeds, levels = self._numbers("seed", seed, 1), self._numbers("level", given.get("level"), 0)
        poses = poses_for(given.get("pose"), self.num_envs)
        mask = self._checked_mask(given["reset_mask"]) if "reset_mask" in given else None
        rows = list(range(self.num_envs)) if mask is None else np.flatnonzero(mask).tolist()
        observations, results = self._runner.reset(rows, seeds, levels, poses, self.np_random)
        super().reset(seed=seeds[0])
        self._show()
        return observations, results.info(mask)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Mask, Mask, Info]:
        observations, results = self._runner.step(actions, self.autoreset_mode is AutoresetMode.NEXT_STEP)
        is_same_step = self.autoreset_mode is AutoresetMode.SAME_STEP
        if is_same_step and (ended := results.terminated | results.truncated).any():
            rows, final = np.flatnonzero(ended).tolist(), np.full(self.num_envs, None)
            for row in rows:
                final[row] = pick(observations, row)
            info = self._runner.restart(rows, observations).info()
            info.update(
                final_obs=final, _final_obs=ended, final_info=results.info(ended), _final_info=ended.copy()
            )
        else:
            info = results.info()
        self._show()
        return observations, results.rewards, results.terminated, results.truncated, info

    def restore(self, data: bytes) -> tuple[Any, Info]:
        """Go back to a snapshot, and return its observations and info.

        The snapshot of one world is given to them all.
        """
        return self._with_info(*self._runner.restore(data))

    def copy_state(self, source: int, targets: Sequence[int] | None = None) -> tuple[Any, Info]:
        """Make some worlds, or all, the same as one of them. Return the observations and info of all."""
        rows = range(self.num_envs) if targets is None else sorted(set(map(operator.index, targets)))
        return self._with_info(*self._runner.copy_state(operator.index(source), list(rows)))

    def expert_actions(self) -> NDArray[Any]:
        """Each world's next action on a shortest path to its goal."""
        return self._runner.batch.expert_actions()

    def render(self) -> tuple[Any, ...] | None:
        self._show()
        return tuple(self._runner.render(None)) if self.render_mode == "rgb_array" else None

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """For each world, the attribute that its single environment, or else its task, would have."""
        return self.call(name)

    def call(self, name: str, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
        """For each world, an attribute or the result of a method.

        A method of the task, which they share, is called once.
        """
        if name in self._attributes_by_world:
            return self._attributes_by_world[name]
        if name in ("action_space", "observation_space"):
            name = f"single_{name}"
        if name == "copy_world":
            return tuple(map(self.copy_world, range(self.num_envs)))
        found = getattr(self if hasattr(self, name) else self.task, name)
        result = found(*arguments, **keywords) if callable(found) else found
        if name in ("expert_actions", "render") and result is not None:
            return tuple(result)
        return (result,) * self.num_envs

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of the task if it has one by this name.

        A list or a tuple has a value for each world.
        """
        each = tuple(values) if isinstance(values, list | tuple) else (values,) * self.num_envs
        if len(each) != self.num_envs:
            raise ValueError(f"there must be a value for each of {self.num_envs} worlds, not {len(each)}")
        owner = self if hasattr(self, name) else self.task if hasattr(self.task, name) else None
        if owner is None:
            self._attributes_by_world[name] = each
        elif all(value is each[0] or np.array_equal(value, each[0]) for value in each):
            setattr(owner, name, each[0])
        else:
            raise ValueError(f"the worlds share one {name}, so it must be the same for all of them")

    def close_extras(self, **keywords: Any) -> None:
        if hasattr(self, "_viewer"):  # Older Gymnasiums close even an environment whose `__init__` failed.
            self._viewer.close()

    def _with_info(self, observations: Any, results: StepResults) -> tuple[Any, Info]:
        self._show()
        return observations, results.info()

    def _numbers(self, name: str, given: Any, stride: int) -> list[int | None]:
        """A seed or a level for each world.

        If one number is given, each world's is `stride` more than the last.
        """
        if given is None:
            return [None] * self.num_envs
        if np.ndim(given) == 0:
            first = checked_number(name, given)
            return [first + stride * row for row in range(self.num_envs)]
        if len(given) != self.num_envs:
            raise ValueError(f"there must be a {name} for each of {self.num_envs} worlds, not {len(given)}")
        return [None if each is None else checked_number(name, each) for each in given]

    def _checked_mask(self, given: object) -> Mask:
        mask = np.array(given)
        if mask.dtype != np.bool_:
            raise TypeError(f"reset_mask must be booleans, not {mask.dtype}")
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have the shape {(self.num_envs,)}, not {mask.shape}")
        return mask


def autoreset_mode_of(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = ", ".join(repr(mode.value) for mode in AutoresetMode)
        raise ValueError(f"autoreset_mode must be one of {modes}, not {given!r}") from None
