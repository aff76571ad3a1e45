"""The keywords of `gymnasium.make` and `make_vec` that every task takes, and the checks on them."""

import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d._core import MAX_FRAME_SIDE
from cub3d.checks import whole_number
from cub3d.envs.task import Task, overrides
from cub3d.render.arguments import camera_plane
from cub3d.sim._state import DIFFICULTIES
from cub3d.sim.world import TICK, Command

MAX_ACTIONS = 256
MAX_FRAME_SKIP = 3600
MAX_FRAME_STACK = 256
LEVEL_LIMIT = 2**63
NO_LIMIT = 2**62  # on ticks or steps
RENDER_MODES = ["rgb_array", "human"]
SWITCHES = "grey", "channels_first", "depth", "labels", "goal", "top_view", "varied_art", "varied_light"


class CameraOptions(NamedTuple):
    """What is drawn of a world, and in which layout."""

    width: int
    height: int
    plane: float  # half the width of the camera plane, at a distance of one
    has_overlay: bool
    grey: bool = False
    channels_first: bool = False
    depth: bool = False
    labels: bool = False
    goal: bool = False
    top_view: bool = False
    max_depth: float = 0

    @property
    def image_shape(self) -> tuple[int, int, int]:
        channels = 1 if self.grey else 3
        if self.channels_first:
            return channels, self.height, self.width
        return self.height, self.width, channels

    @property
    def intrinsics(self) -> NDArray[np.float64]:
        focal_length = self.width / (2 * self.plane)
        return np.array([[focal_length, 0, self.width / 2], [0, focal_length, self.height / 2], [0, 0, 1]])


@dataclass
class Options:
    task: Task
    width: int = 64
    height: int = 64
    fov: float | None = None
    grey: bool = False
    channels_first: bool = False
    depth: bool = False
    labels: bool = False
    goal: bool = False
    top_view: bool = False
    frame_stack: int | None = None
    frame_skip: int = 4
    time_limit: float | None = None
    actions: Sequence[Command] | Literal["continuous"] | None = None
    difficulty: str = "normal"
    varied_art: bool = False
    varied_light: bool = False
    levels: Sequence[int] = range(2**32)
    render_mode: str | None = None
    render_scale: int = 1

    is_continuous: bool = field(init=False)
    commands: tuple[Command, ...] = field(init=False)  # With continuous actions, these are the task's own.
    level_count: int = field(init=False)
    max_ticks: int = field(init=False)
    camera: CameraOptions = field(init=False)

    @classmethod
    def from_keywords(cls, task: type[Task], keywords: Mapping[str, Any]) -> "Options":
        """Make the task from the keywords that are not common options."""
        names = {each.name for each in fields(cls) if each.init}
        own = {name: value for name, value in keywords.items() if name not in names}
        if own and task.__init__ is object.__init__:
            raise TypeError(f"{task.__name__} has no option {next(iter(own))!r}")
        return cls(task(**own), **{name: value for name, value in keywords.items() if name in names})

    def __post_init__(self) -> None:
        for name in SWITCHES:
            if getattr(self, name) not in (False, True):
                raise TypeError(f"{name} must be True or False, not {getattr(self, name)!r}")
        if self.render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be None, 'rgb_array' or 'human', not {self.render_mode!r}")
        if self.difficulty not in DIFFICULTIES:
            raise ValueError(f"difficulty must be one of {', '.join(DIFFICULTIES)}, not {self.difficulty!r}")
        self.width = whole_number("width", self.width, MAX_FRAME_SIDE)
        self.height = whole_number("height", self.height, MAX_FRAME_SIDE)
        max_scale = MAX_FRAME_SIDE // max(self.width, self.height)
        self.render_scale = whole_number("render_scale", self.render_scale, max_scale)
        self.frame_skip = whole_number("frame_skip", self.frame_skip, MAX_FRAME_SKIP)
        if self.frame_stack is not None:
            self.frame_stack = whole_number("frame_stack", self.frame_stack, MAX_FRAME_STACK)
        self.levels, self.level_count = checked_levels(self.levels)
        self.is_continuous = isinstance(self.actions, str) and self.actions == "continuous"
        is_default = self.actions is None or self.is_continuous
        self.commands = checked_commands(self.task.actions if is_default else self.actions)
        self.max_ticks = ticks_in(self.task.time_limit if self.time_limit is None else self.time_limit)
        self.camera = CameraOptions(
            self.width,
            self.height,
            camera_plane(self.fov),
            overrides(self.task, "overlay"),
            max_depth=self.task.max_depth,
            **{name: bool(getattr(self, name)) for name in SWITCHES if name in CameraOptions._fields},
        )

    @property
    def render_camera(self) -> CameraOptions:
        size = self.width * self.render_scale, self.height * self.render_scale
        return CameraOptions(*size, self.camera.plane, self.camera.has_overlay)

    @property
    def steps_per_second(self) -> float:
        return round(1 / TICK) / self.frame_skip

    @property
    def max_steps(self) -> int | None:
        """The number of the step in which the time runs out, if it ever does."""
        return None if self.max_ticks == NO_LIMIT else -(-self.max_ticks // self.frame_skip)


def checked_number(name: str, value: object) -> int:
    """A seed or a level's number."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"a {name} must be a whole number, not {type(value).__name__}")
    if value < 0:
        raise ValueError(f"a {name} must be 0 or more, not {value}")
    if name != "seed" and int(value) >= LEVEL_LIMIT:
        raise ValueError(f"a {name} must be under 2**63, not {value}")
    return int(value)


def checked_levels(levels: object) -> tuple[Sequence[int], int]:
    """The levels, and how many there are."""
    if not isinstance(levels, range | list | tuple | np.ndarray):
        raise TypeError(f"levels must be a range or a list, such as range(1000), not {type(levels).__name__}")
    if not len(levels[:1]):
        raise ValueError("levels must hold at least one number")
    if not isinstance(levels, range):
        return [checked_number("number in levels", number) for number in levels], len(levels)
    for number in levels[0], levels[-1]:
        checked_number("number in levels", number)
    return levels, (levels[-1] - levels[0]) // levels.step + 1  # `len` fails on the longest ranges.


def checked_commands(actions: object) -> tuple[Command, ...]:
    if not (isinstance(actions, list | tuple) and all(isinstance(action, Command) for action in actions)):
        raise TypeError("actions must be a list of cub3d.Command, or 'continuous'")
    if not 1 <= len(actions) <= MAX_ACTIONS:
        raise ValueError(f"there must be from 1 to {MAX_ACTIONS} actions, not {len(actions)}")
    return tuple(actions)


def ticks_in(seconds: object) -> int:
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real):
        raise TypeError(f"time_limit must be a number of seconds, not {type(seconds).__name__}")
    if math.isnan(seconds) or seconds <= 0:
        raise ValueError(f"time_limit must be above 0, not {seconds}")
    return max(1, round(min(float(seconds) / TICK, NO_LIMIT)))


def checked_reset_options(options: object, *known: str) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    for name in options:
        if name not in known:
            raise ValueError(f"reset has no option {name!r}, only {', '.join(map(repr, known))}")
    return options
