"""The keywords of `gymnasium.make` and `make_vec`, and the checks on them."""

import functools
import math
import numbers
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cub3d._core import MAX_FRAME_SIDE
from cub3d.checks import whole_number
from cub3d.envs._levels import Goal
from cub3d.envs.styles import styles_for
from cub3d.envs.tasks import MAX_SIZE, TASKS, Task
from cub3d.loading import load
from cub3d.render.arguments import camera_plane
from cub3d.scene.model import Scene
from cub3d.sim.world import TICK, Command

MAX_ACTIONS = 256
MAX_FRAME_SKIP = 3600
LEVEL_LIMIT = 2**63
NO_LIMIT = 2**62  # on ticks or steps
RENDER_MODES = ["rgb_array", "human"]


class Lens(NamedTuple):
    """How a world is drawn."""

    width: int
    height: int
    plane: float
    grey: bool = False
    channels_first: bool = False
    depth: bool = False
    labels: bool = False
    farthest: float = 0  # the depth of the sky

    @property
    def image_shape(self) -> tuple[int, int, int]:
        channels = 1 if self.grey else 3
        return (
            (channels, self.height, self.width)
            if self.channels_first
            else (self.height, self.width, channels)
        )


@dataclass(kw_only=True)
class Options:
    task: str
    width: int = 64
    height: int = 64
    fov: float | None = None
    grey: bool = False
    channels_first: bool = False
    depth: bool = False
    labels: bool = False
    frame_skip: int = 4
    time_limit: float | None = None
    actions: Sequence[Command] | None = None
    size: int | None = None
    varied_art: bool = False
    varied_light: bool = False
    levels: range = range(2**32)
    scene: Scene | str | os.PathLike[str] | None = None
    render_mode: str | None = None
    render_scale: int = 1

    side: int = field(init=False)  # the size, or the task's own
    commands: tuple[Command, ...] = field(init=False)
    max_ticks: int = field(init=False)

    def __post_init__(self) -> None:
        if self.task not in TASKS:
            raise ValueError(f"task must be one of {', '.join(TASKS)}, not {self.task!r}")
        for name in "grey", "channels_first", "depth", "labels", "varied_art", "varied_light":
            if getattr(self, name) not in (False, True):
                raise TypeError(f"{name} must be True or False, not {getattr(self, name)!r}")
        if self.render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be None, 'rgb_array' or 'human', not {self.render_mode!r}")
        self.width = whole_number("width", self.width, MAX_FRAME_SIDE)
        self.height = whole_number("height", self.height, MAX_FRAME_SIDE)
        most = MAX_FRAME_SIDE // max(self.width, self.height)
        self.render_scale = whole_number("render_scale", self.render_scale, most)
        self.frame_skip = whole_number("frame_skip", self.frame_skip, MAX_FRAME_SKIP)
        check_levels(self.levels)
        self.side = self._check_scene() if self.rules.goal is Goal.SCENE else self._check_size()
        self.commands = self.rules.actions if self.actions is None else commands_of(self.actions)
        self.max_ticks = ticks_in(
            self.rules.seconds(self.side) if self.time_limit is None else self.time_limit
        )

    def _check_size(self) -> int:
        if self.scene is not None:
            raise TypeError(f"{self.task} makes its own levels: only cub3d/Scene-v0 takes a scene")
        if self.size is None:
            return self.rules.size
        if isinstance(self.size, numbers.Integral) and not self.rules.least_size <= self.size <= MAX_SIZE:
            raise ValueError(f"size must be from {self.rules.least_size} to {MAX_SIZE}, not {self.size}")
        return whole_number("size", self.size, MAX_SIZE)

    def _check_scene(self) -> int:
        if self.size is not None or self.varied_art or self.varied_light:
            raise TypeError("Scene plays a scene as it is, and takes no size, varied_art or varied_light")
        if not isinstance(self.scene, Scene | str | os.PathLike):
            raise TypeError(f"Scene needs scene=, a path or a cub3d.Scene, not {type(self.scene).__name__}")
        if not isinstance(self.scene, Scene):
            self.scene = load(self.scene)
        return max(self.scene.width, self.scene.height)

    @property
    def rules(self) -> Task:
        return TASKS[self.task]

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """The scene to play, or the styles of the task's levels."""
        if isinstance(self.scene, Scene):
            return (self.scene,)
        return styles_for(self.rules.glyphs, bool(self.varied_art), bool(self.varied_light))

    @functools.cached_property
    def lens(self) -> Lens:
        layout = self.grey, self.channels_first, self.depth, self.labels
        return Lens(self.width, self.height, camera_plane(self.fov), *layout, farthest=1.5 * self.side)

    @property
    def render_lens(self) -> Lens:
        return Lens(self.width * self.render_scale, self.height * self.render_scale, self.lens.plane)

    @property
    def steps_a_second(self) -> float:
        return round(1 / TICK) / self.frame_skip


def check_levels(levels: object) -> None:
    if not isinstance(levels, range):
        raise TypeError(f"levels must be a range, such as range(1000), not {type(levels).__name__}")
    if levels.step != 1 or not 0 <= levels.start < levels.stop <= LEVEL_LIMIT:
        raise ValueError(f"levels must be one or more in a row, from 0 to under 2**63, not {levels}")


def commands_of(actions: object) -> tuple[Command, ...]:
    if not (isinstance(actions, Sequence) and all(isinstance(action, Command) for action in actions)):
        raise TypeError("actions must be a list of cub3d.Command")
    if not 1 <= len(actions) <= MAX_ACTIONS:
        raise ValueError(f"there must be from 1 to {MAX_ACTIONS} actions, not {len(actions)}")
    return tuple(actions)


def ticks_in(seconds: object) -> int:
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real):
        raise TypeError(f"time_limit must be a number of seconds, not {type(seconds).__name__}")
    if math.isnan(seconds) or seconds <= 0:
        raise ValueError(f"time_limit must be above 0, not {seconds}")
    return max(1, round(min(float(seconds) / TICK, NO_LIMIT)))
