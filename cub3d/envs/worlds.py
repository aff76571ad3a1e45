"""What the single and the vector environment share: a batch of worlds, and the checks on what resets it."""

import numbers
import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cub3d.checks import whole_number
from cub3d.envs import snapshots
from cub3d.envs._batch import Batch
from cub3d.envs._episode import SetupOwner
from cub3d.envs.options import LEVEL_LIMIT, NO_LIMIT, Options
from cub3d.envs.styles import scene_in
from cub3d.render.arguments import MAX_NEW_BYTES
from cub3d.render.workers import MAX_THREADS, usable_cores
from cub3d.sim.world import World

MAX_WORLDS = 1 << 20
PIXELS_A_STEP = 2000  # that could be drawn in the time of the rest of a world's step
PIXELS_A_THREAD = 200_000  # with less work than this, a thread costs about as much to wake as it saves


class Worlds:
    def __init__(
        self, options: Options, count: int, threads: int | None, max_steps: int | None = None
    ) -> None:
        self._arguments = options, count, threads, max_steps
        self.options, self.count = options, whole_number("num_envs", count, MAX_WORLDS)
        pixels = options.width * options.height
        if self.count * pixels * 4 > MAX_NEW_BYTES:
            raise ValueError(f"{self.count:,} observations of this size are over {MAX_NEW_BYTES >> 30} GiB")
        if threads is None:
            repaid = self.count * (pixels + PIXELS_A_STEP) // PIXELS_A_THREAD
            threads = max(1, min(repaid, usable_cores(), MAX_THREADS))
        steps = (
            NO_LIMIT if max_steps in (None, -1) else whole_number("max_episode_steps", max_steps, NO_LIMIT)
        )
        threads = whole_number("threads", threads, MAX_THREADS)
        self.batch = Batch(SetupOwner(options, steps), options.lens, self.count, threads)
        size = 0 if options.scene else options.side  # a world's own snapshot tells scenes apart
        varies = bool(options.varied_art), bool(options.varied_light)
        self._origin = snapshots.Origin(options.task, size, *varies, self.count)

    def rng_for(self, seeds: Sequence[int | None], generator: np.random.Generator) -> list[int | None]:
        """A world that is given no seed goes on from its last, or at first takes one from `generator`."""
        if not self.batch.has_begun:
            spare = generator.integers(2**63, size=self.count).tolist()
            seeds = [other if seed is None else seed for seed, other in zip(seeds, spare, strict=True)]
        return [None if seed is None else seed % 2**64 for seed in seeds]

    def snapshot(self) -> bytes:
        return snapshots.encode(self._origin, self.batch.save())

    def restore(self, data: bytes) -> None:
        self.batch.load(snapshots.decode(self._origin, data))

    def copy_of(self, index: int) -> World:
        grid, style, ambient, state = self.batch.level_of(operator.index(index))
        scene = self.options.scenes[style]
        world = World(scene if self.options.scene else scene_in(scene, grid, ambient))
        world.restore(state)
        return world

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments, self.snapshot() if self.batch.has_begun else None

    def __setstate__(self, data: bytes) -> None:
        self.restore(data)


def checked_number(name: str, value: object) -> int | None:
    """A seed or a level."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"a {name} must be a whole number, not {type(value).__name__}")
    if value < 0:
        raise ValueError(f"a {name} must be 0 or more, not {value}")
    if name == "level" and int(value) >= LEVEL_LIMIT:
        raise ValueError(f"a level must be under 2**63, not {value}")
    return int(value)


def checked_options(options: object, *known: str) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    for name in options:
        if name not in known:
            raise ValueError(f"reset has no option {name!r}, only {' and '.join(map(repr, known))}")
    return options
