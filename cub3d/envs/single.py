"""One world, as a `gymnasium.Env`."""

from typing import Any

import gymnasium

from cub3d.envs.base import Base, Info
from cub3d.envs.options import Options
from cub3d.envs.spaces import observation_space, pick
from cub3d.envs.worlds import checked_number, checked_options


class Environment(Base, gymnasium.Env[Any, Any]):
    """A batch of one. docs/learning.md gives its keywords, spaces, rewards and endings."""

    def __init__(self, threads: int | None = None, **keywords: Any) -> None:
        options = Options(**keywords)
        super().__init__(options, 1, threads)
        self.observation_space = observation_space(options.lens)
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        seed = checked_number("seed", seed)
        level = checked_number("level", checked_options(options, "level").get("level"))
        super().reset(seed=seed)
        film, _ = self._worlds.batch.reset(self._worlds.rng_for([seed], self.np_random), [level], None)
        return self._hand_over(film.observation)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        outcome = self._worlds.batch.step_alone(action)
        if self.render_mode == "human":
            self._show()
        return outcome

    def restore(self, data: bytes) -> tuple[Any, Info]:
        """Go back to a snapshot, and return its observation and info."""
        self._worlds.restore(data)
        return self._hand_over(self._worlds.batch.observe()[0].observation)

    def render(self) -> Any:
        self._show()
        return self._first_frame() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._screen.close()

    def _hand_over(self, observations: Any) -> tuple[Any, Info]:
        self._show()
        return pick(observations, 0), self._worlds.batch.first_info()
