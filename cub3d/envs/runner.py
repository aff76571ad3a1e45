"""Run a task's worlds: choose their levels, call the task's methods in order, and gather the observations.

The single and the vector environment are thin layers over this, which is why they agree. A task with no
methods but `level` is played and drawn in one compiled call. Any other is played, then rewarded, then drawn.
"""

import functools
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from cub3d.checks import whole_number
from cub3d.envs import snapshots
from cub3d.envs._batch import Batch
from cub3d.envs._episode import EpisodeRules
from cub3d.envs._layouts import next_random
from cub3d.envs._results import StepResults
from cub3d.envs.frame_stack import Frames, FrameStack
from cub3d.envs.levels import LevelSource, NumberedLevel
from cub3d.envs.options import NO_LIMIT, CameraOptions, Options
from cub3d.envs.task import overrides
from cub3d.envs.task_calls import add_observations, call_overlay, call_reward
from cub3d.envs.worlds import Worlds, initial_state
from cub3d.render.arguments import MAX_NEW_BYTES
from cub3d.render.workers import MAX_THREADS, usable_cores
from cub3d.scene.tiles import SOLIDS
from cub3d.sim.world import World

MAX_WORLDS = 1 << 20
PIXELS_PER_STEP = 2000  # So many could be drawn in the time that the rest of a world's step takes.
PIXELS_PER_THREAD = 200_000  # With less work than this, a thread costs about as much to wake as it saves.

Method = TypeVar("Method", bound=Callable[..., Any])
Starts = dict[
    int, tuple[NumberedLevel, int]
]  # for each world: its next level, and its generator's next state


def one_caller_at_a_time(method: Method) -> Method:
    @functools.wraps(method)
    def guarded(self: "TaskRunner", *arguments: Any) -> Any:
        if not self.lock.acquire(blocking=False):
            raise RuntimeError("an environment serves one caller at a time")
        try:
            return method(self, *arguments)
        finally:
            self.lock.release()

    return cast(Method, guarded)


class TaskRunner:
    def __init__(self, options: Options, count: int, threads: int | None, max_steps: int | None) -> None:
        self._arguments = options, count, threads, max_steps
        self.options, self.count, self.lock = (
            options,
            whole_number("num_envs", count, MAX_WORLDS),
            threading.Lock(),
        )
        self._task = task = options.task
        pixels = self.count * options.width * options.height
        if pixels * 4 * (options.frame_stack or 1) > MAX_NEW_BYTES:
            raise ValueError(f"{self.count:,} observations of this size are over {MAX_NEW_BYTES >> 30} GiB")
        if threads is None:
            useful = (pixels + self.count * PIXELS_PER_STEP) // PIXELS_PER_THREAD
            threads = max(1, min(useful, usable_cores(), MAX_THREADS))
        threads = whole_number("threads", threads, MAX_THREADS)
        steps = (
            NO_LIMIT if max_steps in (None, -1) else whole_number("max_episode_steps", max_steps, NO_LIMIT)
        )

        self._source = LevelSource(options)
        self._levels = [NumberedLevel(0)] * self.count
        self._rngs = [0] * self.count  # for each world, the state of the generator that chooses its levels
        self._everyone = np.arange(self.count, dtype=np.int64)
        self._initial_state = initial_state(task.state, task.goal)
        self._state = np.repeat(self._initial_state, self.count)
        self._stack = FrameStack(options.frame_stack, threads) if options.frame_stack else None
        generator = self._source.generator
        rules = EpisodeRules(options, task._tick_rules, generator.compiled if generator else None, steps)
        self.batch = Batch(rules, options.camera, self._state["goal"], threads)

        self._has_start, self._has_reward = overrides(task, "start"), overrides(task, "reward")
        self._adds_to_frames = options.camera.has_overlay or bool(task.observations)
        # Whether `Batch.step_first` does all that a step needs.
        self.is_plain = not (self._has_reward or self._adds_to_frames or self._stack or options.is_continuous)
        size = getattr(task, "size", 0)
        variations = bool(options.varied_art), bool(options.varied_light)
        name = type(task).__name__
        self._origin = snapshots.Origin(name, size if isinstance(size, int) else 0, *variations, self.count)

    @one_caller_at_a_time
    def reset(
        self,
        rows: list[int],
        seeds: Sequence[int | None],
        numbers: Sequence[int | None],
        poses: NDArray[np.float64] | None,
        rng: np.random.Generator,
    ) -> tuple[Any, StepResults]:
        """Start the worlds at `rows`, and observe them all. The other arguments have an item for every world.

        A world with no seed goes on with its sequence of levels or, the first time, takes a seed from `rng`.
        """
        if len(rows) < self.count:
            self.batch.check_ready()
        rngs = self._rngs if self.batch.has_started else rng.integers(2**63, size=self.count).tolist()
        starts = {}
        for row in rows:
            seed = seeds[row]
            starts[row] = self._next_level(row, rngs[row] if seed is None else seed % 2**64, numbers[row])
        if poses is not None:
            check_poses(self._source, starts, poses)
        self._start(starts, poses)
        return self._observe(rows)

    @one_caller_at_a_time
    def step(self, actions: Any, restarts_ended: bool) -> tuple[Any, StepResults]:
        """With `restarts_ended`, a world whose episode has ended starts its next in place of acting."""
        self.batch.set_actions(actions)
        ended = self.batch.ended()
        starts = self._next_levels(ended) if restarts_ended else {}
        if self._has_reward or (starts and self._has_start):
            self._play(ended)
            self._start(starts)
            frames, results = self._draw()
        else:
            frames, results = self._draw(None, starts, play=True)
        if self._stack:
            self._stack.push(frames)
            if starts:
                self._stack.restart(ended, {name: layer[ended] for name, layer in frames.items()})
            frames = self._stack.stacks()
        return as_observation(frames), results

    @one_caller_at_a_time
    def restart(self, rows: list[int], observations: Any) -> StepResults:
        """Start the next episodes of some worlds, and write their first observations into `observations`."""
        self._start(self._next_levels(rows))
        frames = self._draw(rows)[0]
        if self._stack:
            self._stack.restart(rows, frames)
            frames = self._stack.stacks(rows)
        for name, layer in frames.items():
            (observations[name] if len(frames) > 1 else observations)[rows] = layer
        return self.batch.run()[1]

    @one_caller_at_a_time
    def render(self, rows: list[int] | None) -> NDArray[np.uint8]:
        return self._draw(rows, camera=self.options.render_camera)[0]["image"]

    def _next_level(self, row: int, rng: int, number: int | None = None) -> tuple[NumberedLevel, int]:
        if number is None:
            bits, rng = next_random(rng)
            number = self.options.levels[bits % self.options.level_count]
        try:
            return self._source.level(number), rng
        except Exception as error:
            self._rngs[row] = rng  # Otherwise this world would try the same level at every step, for ever.
            note = f"This came from level {number} of the task {type(self._task).__name__}."
            vars(error).setdefault("__notes__", []).append(note)  # Python 3.10 lacks `add_note`.
            raise

    def _next_levels(self, rows: list[int]) -> Starts:
        return {row: self._next_level(row, self._rngs[row]) for row in rows}

    def _take_up(self, starts: Starts) -> list[Any]:
        """Record that these worlds start, and return them in the form that `Batch.run` takes."""
        for row, (level, rng) in starts.items():
            self._levels[row], self._rngs[row], self._state[row] = level, rng, self._initial_state
        return [(row, level.number, level.prepared) for row, (level, _) in starts.items()]

    def _start(self, starts: Starts, poses: NDArray[np.float64] | None = None) -> None:
        if not starts:
            return
        rows = list(starts)
        results = self.batch.run(self._some_or_all(rows), starts=self._take_up(starts))[1]
        if not self._has_start and poses is None:
            return
        worlds = self._worlds(rows, results)
        try:
            self._task.start(worlds)
        except BaseException:
            self.batch.truncate(rows)  # They are only half prepared, so they must start again.
            raise
        self._state[rows] = worlds.state
        if poses is not None:
            worlds.move(poses[rows])

    def _play(self, ended: list[int]) -> None:
        results = self.batch.run(play=True)[1]
        if not self._has_reward:
            return
        # The task sees all the worlds, but what it does to those that had ended must not last.
        is_frozen, frozen_state = None, self._state[ended] if ended else None
        if ended:
            is_frozen = np.zeros(self.count, bool)
            is_frozen[ended] = True
        worlds = Worlds(self.batch, self._everyone, self._state, results, is_frozen)
        try:
            self.batch.set_outcomes(*call_reward(self._task, worlds))
        finally:
            if ended:
                self._state[ended] = frozen_state

    def _draw(
        self,
        rows: list[int] | None = None,
        starts: Starts | None = None,
        play: bool = False,
        camera: CameraOptions | None = None,
    ) -> tuple[Frames, StepResults]:
        taken_up = self._take_up(starts) if starts else ()
        frames, results = self.batch.run(rows, starts=taken_up, play=play, draw=True, camera_options=camera)
        if self._adds_to_frames:
            worlds = self._worlds(rows, results)
            if self.options.camera.has_overlay:
                frames["image"] = call_overlay(
                    self._task, worlds, frames["image"], camera or self.options.camera
                )
            if camera is None:
                add_observations(self._task, worlds, frames)
        return frames, results

    def _observe(self, started: list[int], saved_frames: Sequence[bytes] = ()) -> tuple[Any, StepResults]:
        """Draw all the worlds as they stand.

        Those that have `started` get a new frame stack, or a saved one.
        """
        frames, results = self._draw()
        if self._stack:
            if self._stack.is_empty:
                self._stack.push(frames)
            self._stack.restart(started, {name: layer[started] for name, layer in frames.items()})
            for row, data in zip(started, saved_frames, strict=False):
                self._stack.load(row, data)
            frames = self._stack.stacks()
        return as_observation(frames), results

    def _some_or_all(self, rows: list[int]) -> list[int] | None:
        return None if len(rows) == self.count else rows

    def _worlds(self, rows: list[int] | None, results: StepResults) -> Worlds:
        """Return the task's view of these rows.

        Its `state` is a copy, so that `observe` and `overlay` cannot change an episode.
        """
        indices = self._everyone if rows is None else self._everyone[rows]
        return Worlds(self.batch, indices, self._state[indices], results)

    def _save(self, row: int) -> snapshots.SavedWorld:
        saved = self.batch.save(row)
        if saved["shortest_path"] < 0:  # The world has not been drawn, as its task raised an error.
            saved["shortest_path"] = None
        frames = self._stack.save(row) if self._stack else b""
        return snapshots.SavedWorld(
            self._rngs[row], task_state=self._state[row].tobytes(), frames=frames, **saved
        )

    def _load(
        self, rows: list[int], worlds: list[snapshots.SavedWorld], levels: dict[int, NumberedLevel]
    ) -> tuple[Any, StepResults]:
        states = [saved.task_state or self._initial_state.tobytes() for saved in worlds]
        if any(len(state) != self._state.itemsize for state in states):
            raise ValueError("the snapshot is of a task with another state")
        self.batch.load(
            [(row, saved, levels[saved.level].prepared) for row, saved in zip(rows, worlds, strict=True)]
        )
        self._state[rows] = np.frombuffer(b"".join(states), self._state.dtype)
        for row, saved in zip(rows, worlds, strict=True):
            self._levels[row], self._rngs[row] = levels[saved.level], saved.rng
        return self._observe(rows, [saved.frames for saved in worlds])

    @one_caller_at_a_time
    def snapshot(self) -> bytes:
        return snapshots.encode(self._origin, [self._save(row) for row in range(self.count)])

    @one_caller_at_a_time
    def restore(self, data: bytes) -> tuple[Any, StepResults]:
        worlds = snapshots.decode(self._origin, data)
        levels = {number: self._source.level(number) for number in {saved.level for saved in worlds}}
        return self._load(list(range(self.count)), worlds, levels)

    @one_caller_at_a_time
    def copy_state(self, source: int, targets: list[int]) -> tuple[Any, StepResults]:
        saved = self._save(source)
        return self._load(targets, [saved] * len(targets), {saved.level: self._levels[source]})

    @one_caller_at_a_time
    def copy_world(self, row: int) -> World:
        state = self.batch.save(row)["state"]
        world = World(self._source.scene_of(self._levels[row]))
        world.restore(state)
        return world

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments, self.snapshot() if self.batch.has_started else None

    def __setstate__(self, data: bytes) -> None:
        self.restore(data)


def as_observation(frames: Frames) -> Any:
    return frames if len(frames) > 1 else frames["image"]


def check_poses(source: LevelSource, starts: Starts, poses: NDArray[np.float64]) -> None:
    """Refuse a bad pose before any world has been changed."""
    for row, (level, _) in starts.items():
        x, y, angle = poses[row].tolist()
        if not np.isfinite(angle) or source.scene_of(level).kind_at(x, y) in SOLIDS:
            raise ValueError(f"the pose {x, y, angle} is in a wall of level {level.number}, or off its map")
