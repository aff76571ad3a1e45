"""The spaces of observations."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Space

from cub3d.envs.options import Lens
from cub3d.scene.labels import Label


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


def observation_space(lens: Lens, count: int | None = None) -> Space[Any]:
    """Of one world, or of a batch of `count`."""
    boxes: dict[str, Box] = {"image": Box(0, 255, lens.image_shape, np.uint8)}
    if lens.depth:
        boxes["depth"] = Box(0, lens.farthest, (lens.height, lens.width), np.float32)
    if lens.labels:
        boxes["labels"] = Box(0, int(max(Label)), (lens.height, lens.width), np.uint8)
    spaces: dict[str, Space[Any]] = {
        name: box if count is None else StackedBox(box, count) for name, box in boxes.items()
    }
    return Dict(spaces) if len(spaces) > 1 else spaces["image"]


def pick(observations: Any, index: int) -> Any:
    """A copy of one world's observation, which keeps the batch's no longer alive."""
    if isinstance(observations, dict):
        return {name: layer[index].copy() for name, layer in observations.items()}
    return observations[index].copy()
