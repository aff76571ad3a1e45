"""The parts of an environment that are the same for one world and for many."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cub3d.envs._camera import Camera
from cub3d.envs.options import RENDER_MODES, Options
from cub3d.envs.screen import Screen
from cub3d.envs.worlds import Worlds
from cub3d.sim.world import World

Info = dict[str, Any]


class Base:
    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 15}  # noqa: RUF012
    render_mode: str | None

    def __init__(
        self, options: Options, count: int, threads: int | None, max_steps: int | None = None
    ) -> None:
        self._worlds = Worlds(options, count, threads, max_steps)
        self.actions = options.commands
        self.render_mode = options.render_mode
        self.metadata = self.metadata | {"render_fps": options.steps_a_second}
        self._screen = Screen(f"cub3d/{options.task}-v0", options.steps_a_second)

    def snapshot(self) -> bytes:
        """All that decides what happens next, the levels of later episodes included."""
        return self._worlds.snapshot()

    def copy_world(self, index: int = 0) -> World:
        """A `cub3d.World` as this world now stands. Neither affects the other."""
        return self._worlds.copy_of(index)

    def _first_frame(self) -> NDArray[np.uint8]:
        return self._worlds.batch.glimpse(Camera(self._worlds.options.render_lens))

    def _show(self) -> None:
        if self.render_mode == "human":
            self._screen.show(self._first_frame())
