"""Many worlds, as a `gymnasium.vector.VectorEnv`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cub3d.envs.base import Base, Info
from cub3d.envs.options import Options
from cub3d.envs.spaces import observation_space, pick
from cub3d.envs.worlds import checked_number, checked_options

Mask = NDArray[np.bool_]


class VectorEnvironment(Base, VectorEnv[Any, Any, Any]):
    """It gives what `SyncVectorEnv` gives for as many single environments, on any number of threads."""

    def __init__(
        self,
        num_envs: int = 1,
        threads: int | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **keywords: Any,
    ) -> None:
        options = Options(**keywords)
        super().__init__(options, num_envs, threads, max_episode_steps)
        self.num_envs = self._worlds.count
        self.metadata["autoreset_mode"] = self.autoreset_mode = autoreset_mode_of(autoreset_mode)
        self.single_observation_space = observation_space(options.lens)
        self.observation_space = observation_space(options.lens, self.num_envs)
        self.single_action_space = Discrete(len(self.actions))
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        given = checked_options(options, "level", "reset_mask")
        seeds = self._for_each("seed", seed, lambda first: range(first, first + self.num_envs))
        levels = self._for_each("level", given.get("level"), lambda level: [level] * self.num_envs)
        mask = self._checked_mask(given["reset_mask"]) if "reset_mask" in given else None
        film, report = self._worlds.batch.reset(self._worlds.rng_for(seeds, self.np_random), levels, mask)
        super().reset(seed=seeds[0])
        self._show()
        return film.observation, report.info(mask)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Mask, Mask, Info]:
        batch = self._worlds.batch
        film, report = batch.step(actions, self.autoreset_mode is AutoresetMode.NEXT_STEP)
        if (
            self.autoreset_mode is AutoresetMode.SAME_STEP
            and (ended := report.terminated | report.truncated).any()
        ):
            last = np.full(self.num_envs, None)
            for index in np.flatnonzero(ended).tolist():
                last[index] = pick(film.observation, index)
            info = batch.reset(None, None, ended, film)[1].info()
            info.update(
                final_obs=last, _final_obs=ended, final_info=report.info(ended), _final_info=ended.copy()
            )
        else:
            info = report.info()
        self._show()
        return film.observation, report.rewards, report.terminated, report.truncated, info

    def restore(self, data: bytes) -> tuple[Any, Info]:
        """Go back to a snapshot, and return its observations and info."""
        self._worlds.restore(data)
        film, report = self._worlds.batch.observe()
        self._show()
        return film.observation, report.info()

    def render(self) -> tuple[Any, ...] | None:
        self._show()
        if self.render_mode != "rgb_array":
            return None
        return tuple(self._worlds.batch.observe(self._worlds.options.render_lens)[0].observation)

    def close_extras(self, **keywords: Any) -> None:
        if hasattr(self, "_screen"):  # older Gymnasiums close even one whose making failed
            self._screen.close()

    def _for_each(self, name: str, given: Any, spread: Callable[[int], Sequence[int]]) -> list[int | None]:
        """Seeds or levels, from one for all the worlds or from one for each."""
        if np.ndim(given) == 0:
            first = checked_number(name, given)
            return [None] * self.num_envs if first is None else [*spread(first)]
        if len(given) != self.num_envs:
            raise ValueError(f"there must be a {name} for each of {self.num_envs} worlds, not {len(given)}")
        return [checked_number(name, each) for each in given]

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
