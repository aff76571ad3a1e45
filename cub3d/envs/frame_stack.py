"""The last few frames of each world, for the option `frame_stack`."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cub3d.render.workers import run_together, split

Frames = dict[str, NDArray[Any]]  # by the observation's keys, with a row for each world
Rows = Sequence[int] | slice
BYTES_PER_THREAD = 1 << 20  # A smaller copy is over before another thread could wake.


class FrameStack:
    """As in Gymnasium's `FrameStackObservation`, the oldest frame is first, and a new episode repeats its
    first.

    It keeps the arrays that it is given, and hands out only copies.
    """

    def __init__(self, length: int, threads: int) -> None:
        self._length, self._threads = length, threads
        self._history: deque[Frames] = deque(maxlen=length)

    def push(self, frames: Frames) -> None:
        """Add a frame for every world. The first that is added fills the whole stack."""
        self._history.append(frames)
        while len(self._history) < self._length:
            self._history.append({name: layer.copy() for name, layer in frames.items()})

    def restart(self, rows: Sequence[int], frames: Frames) -> None:
        """Fill the stacks of some worlds with one frame each. `frames` has rows for only those worlds."""
        for past in self._history:
            for name, layer in frames.items():
                past[name][rows] = layer

    def stacks(self, rows: Rows = slice(None)) -> Frames:
        return {name: self._join([past[name][rows] for past in self._history]) for name in self._history[0]}

    def _join(self, layers: list[NDArray[Any]]) -> NDArray[Any]:
        """Copying the frames costs nearly as much as drawing one, so the threads share this work too."""
        count, *shape = layers[0].shape
        stacked = np.empty((count, len(layers), *shape), layers[0].dtype)

        def copy(first: int, end: int) -> None:
            for age, layer in enumerate(layers):
                stacked[first:end, age] = layer[first:end]

        threads = min(self._threads, 1 + stacked.nbytes // BYTES_PER_THREAD)
        run_together([partial(copy, *share) for share in split(count, threads, 1)])
        return stacked

    @property
    def is_empty(self) -> bool:
        return not self._history

    def save(self, row: int) -> bytes:
        return b"".join(layer.tobytes() for layer in self._layers_of(row))

    def load(self, row: int, data: bytes) -> None:
        """Take what `save` gave, unless it is of frames of another size or number."""
        layers, start = self._layers_of(row), 0
        if len(data) == sum(layer.nbytes for layer in layers):
            for layer in layers:
                layer[:] = np.frombuffer(data, layer.dtype, layer.size, start).reshape(layer.shape)
                start += layer.nbytes

    def _layers_of(self, row: int) -> list[NDArray[Any]]:
        return [past[name][row : row + 1] for past in self._history for name in sorted(past)]
