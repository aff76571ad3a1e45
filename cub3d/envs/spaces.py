"""The spaces of observations and of actions."""

import math
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space
from gymnasium.vector.utils import batch_space

from cub3d.envs.options import Options
from cub3d.scene.labels import Label

MAX_GOAL_DISTANCE = 400  # The search for a goal looks 255 cells each way.


class StackedBox(Box):
    """What `batch_space` gives for a Box, without its four arrays as large as the whole batch."""

    def __init__(self, single: Box, count: int) -> None:
        shape = (count, *single.shape)
        Space.__init__(self, shape, single.dtype)
        self._single = single
        for name in "low", "high", "bounded_below", "bounded_above":
            setattr(self, name, np.broadcast_to(getattr(single, name), shape))
        self.low_repr, self.high_repr = str(single.low.min()), str(single.high.max())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._single, self.shape[0]), {"_np_random": self._np_random}


def stacked(space: Space[Any], count: int | None) -> Space[Any]:
    """A space with a new leading axis of this length, if there is one."""
    if count is None:
        return space
    return StackedBox(space, count) if isinstance(space, Box) else batch_space(space, count)


def frame_spaces(options: Options) -> dict[str, Space[Any]]:
    """The space of each key of one world's observation, before frames are stacked."""
    camera = options.camera
    spaces: dict[str, Space[Any]] = {"image": Box(0, 255, camera.image_shape, np.uint8)}
    if camera.depth:
        spaces["depth"] = Box(0, camera.max_depth, (camera.height, camera.width), np.float32)
    if camera.labels:
        spaces["labels"] = Box(0, int(max(Label)), (camera.height, camera.width), np.uint8)
    if camera.top_view:
        spaces["top_view"] = Box(0, 255, camera.image_shape, np.uint8)
    if camera.goal:
        spaces["goal"] = Box(*np.array([[0, -math.pi], [MAX_GOAL_DISTANCE, math.pi]], np.float32))
    for name, space in options.task.observations.items():
        if name in spaces:
            raise ValueError(f"the task's observation {name!r} has the name of one that is already there")
        if not isinstance(space, Space) or space.shape is None or space.dtype is None:
            raise TypeError(f"the task's observation {name!r} needs a space of arrays, such as a Box")
        spaces[name] = space
    return spaces


def observation_space(options: Options, count: int | None = None) -> Space[Any]:
    """The space for one world, or for a batch of `count`."""
    spaces = {
        name: stacked(stacked(space, options.frame_stack), count)
        for name, space in frame_spaces(options).items()
    }
    return Dict(spaces) if len(spaces) > 1 else spaces["image"]


def action_space(options: Options) -> Space[Any]:
    return Box(-1, 1, (3,), np.float32) if options.is_continuous else Discrete(len(options.commands))


def pick(observations: Any, index: int) -> Any:
    """One world's observation. It is a copy, so that it does not keep the whole batch's in memory."""
    if isinstance(observations, dict):
        return {name: layer[index].copy() for name, layer in observations.items()}
    return observations[index].copy()
