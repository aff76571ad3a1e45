"""Many episodes of one task, which one call starts, plays and draws on several threads."""

cimport cython
from libc.math cimport isfinite
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from cub3d.envs._camera cimport Camera, ObservationBuffers
from cub3d.envs._episode cimport Episode, EpisodeRules, free_episode, has_ended
from cub3d.envs._expert cimport CONTINUOUS_TURN, best_action, best_motion
from cub3d.envs._levels cimport LevelData, PreparedLevel
from cub3d.envs._planner cimport Planner
from cub3d.envs._results cimport StepResults, info_of
from cub3d.sim._fields cimport restore_state, snapshot_of
from cub3d.sim._maths cimport clamp
from cub3d.sim._state cimport Command

import functools
import operator

import numpy as np
from gymnasium.error import ResetNeeded

from cub3d.envs._episode import EVENTS
from cub3d.render.workers import run_together, split


@cython.final
cdef class Job:
    """One call of `Batch.run`, as its threads see it."""

    cdef const int64_t[::1] indices
    cdef bint plays
    cdef ObservationBuffers buffers  # or None
    cdef StepResults results
    cdef list old_levels  # The worlds point into these until they have started again.


@cython.final
cdef class Batch:
    """Only what could reach out of bounds is checked here. `cub3d.envs.runner` checks the rest."""

    def __cinit__(self, EpisodeRules rules not None, camera_options, const uint8_t[:] goals not None, int threads):
        cdef Py_ssize_t count = goals.shape[0]
        self.rules, self.goals, self.levels = rules, goals, [None] * count
        self.everyone = np.arange(count, dtype=np.int64)
        self.shares = split(count, threads, 1)
        self.cameras, self.planners = [Camera(camera_options) for _ in self.shares], [Planner() for _ in self.shares]
        self.camera, self.planner = self.cameras[0], self.planners[0]
        self.orders = <Order *>calloc(count, sizeof(Order))
        self.episodes = <Episode *>calloc(count, sizeof(Episode))
        if not (self.orders and self.episodes):
            raise MemoryError
        self.count = count

    def __dealloc__(self):
        free_episodes(self.episodes, self.count)
        free(self.orders)

    cdef int check_idle(self) except -1:
        """After Ctrl-C, threads can outlast their job."""
        if self.job is not None or self.busy_threads:
            raise RuntimeError("an environment serves one caller at a time")
        return 0

    cpdef int check_ready(self) except -1:
        if not self.has_started:
            raise ResetNeeded("call reset() first, for all the worlds")
        return self.check_idle()

    cdef Episode *episode_at(self, Py_ssize_t index) except NULL:
        self.check_ready()
        if not 0 <= index < self.count:
            raise IndexError(f"a world's index must be from 0 to {self.count - 1}, not {index}")
        return &self.episodes[index]

    cdef int checked_action(self, action) except -1:
        try:
            number = operator.index(action)
        except TypeError:
            raise TypeError(f"an action must be a whole number, not {type(action).__name__}") from None
        if not 0 <= number < self.rules.action_count:
            raise ValueError(f"an action must be from 0 to {self.rules.action_count - 1}, not {number}")
        return number

    def set_actions(self, actions):
        """Give each world the action that it takes when `run` next plays."""
        given = np.asarray(actions)
        shape = tuple([self.count, 3] if self.rules.is_continuous else [self.count])
        if given.dtype.kind not in ("iuf" if self.rules.is_continuous else "iu"):
            wanted = "numbers" if self.rules.is_continuous else "whole numbers"
            raise TypeError(f"actions must be {wanted}, not {given.dtype}")
        if given.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {given.shape}")
        if self.rules.is_continuous:
            self.set_motions(np.ascontiguousarray(given, np.float64))
            return
        cdef const int64_t[::1] numbers = given.astype(np.int64)
        cdef Py_ssize_t i
        self.check_ready()
        for i in range(self.count):
            if not 0 <= numbers[i] < self.rules.action_count:
                self.checked_action(given[i])
            self.orders[i].command = self.rules.actions[numbers[i]]

    cdef int set_motions(self, const double[:, ::1] motions) except -1:
        cdef Command *command
        cdef Py_ssize_t i
        self.check_ready()
        for i in range(self.count):
            if not (isfinite(motions[i, 0]) and isfinite(motions[i, 1]) and isfinite(motions[i, 2])):
                raise ValueError(f"an action must be finite, not {list(motions[i])}")
            command = &self.orders[i].command
            memset(command, 0, sizeof(Command))
            command.forward, command.strafe = clamp(motions[i, 0], -1, 1), clamp(motions[i, 1], -1, 1)
            command.turn, command.run = CONTINUOUS_TURN * clamp(motions[i, 2], -1, 1), True
        return 0

    def ended(self):
        """The indices of the worlds whose episodes have ended."""
        cdef Py_ssize_t i
        return [i for i in range(self.count) if has_ended(&self.episodes[i])]

    def run(self, indices=None, *, starts=(), bint play=False, bint draw=False, camera_options=None):
        """Act on the worlds at `indices`, or on all. Return their observations, if drawn, and their results.

        `starts` has an index, a level's number and a PreparedLevel (or None, to generate it) for each world that is
        to start an episode. With `play`, each of the other worlds plays one step.
        """
        cdef Job job = Job.__new__(Job)
        cdef Py_ssize_t index, count
        job.indices, job.plays = self.everyone if indices is None else np.array(indices, np.int64), play
        count = job.indices.shape[0]
        chosen = None if indices is None else set(job.indices)
        if chosen is not None and not (count == len(chosen) > 0 and 0 <= min(chosen) <= max(chosen) < self.count):
            raise IndexError("the worlds' indices must be different, and in range")
        starting = {operator.index(start[0]) for start in starts}
        if starting and not (0 <= min(starting) <= max(starting) < self.count and starting <= (chosen or starting)):
            raise IndexError("a world that starts must be among those that run")
        cameras = self.cameras if camera_options is None else [Camera(camera_options) for _ in self.cameras]
        shares = self.shares if count == self.count else split(count, 1 + count * (len(cameras) - 1) // self.count, 1)
        job.results, job.old_levels = StepResults(count), []
        job.buffers = (<Camera>cameras[0]).new_buffers((count,)) if draw else None
        if len(starting) < self.count:
            self.check_ready()
        self.check_idle()
        self.job = job
        try:
            for index, number, level in starts:
                self.orders[index].number, self.orders[index].level = number, data_of(level)
                self.orders[index].starts = True
                job.old_levels.append(self.levels[index])
                self.levels[index] = level
            work = [functools.partial(self.work, job, *each) for each in zip(cameras, self.planners, shares)]
            run_together(work) if len(work) > 1 else work[0]()
        except BaseException as error:
            if starts or isinstance(error, MemoryError):
                self.has_started = False  # Some worlds may be left with no level, so all need a reset.
            raise
        finally:
            self.job = None
        self.has_started = True
        return job.buffers.arrays if draw else None, job.results

    def work(self, Job job not None, Camera camera not None, Planner planner not None, tuple share):
        """One thread's share of a job."""
        cdef Py_ssize_t row, index, first = share[0], end = share[1]
        cdef Episode *episode
        cdef Order *order
        cdef bint is_done = True
        if job is not self.job:
            return
        self.busy_threads += 1
        with nogil:
            for row in range(first, end):
                index = job.indices[row]
                episode, order = &self.episodes[index], &self.orders[index]
                if order.starts:
                    order.starts = False
                    self.rules.start(episode, order.number, order.level)
                elif job.plays:
                    self.rules.play(episode, order.command)
                is_done = episode.has_started and (
                    job.buffers is None or self.draw(index, camera, planner, job.buffers, row)
                )
                if not is_done:
                    break
                job.results.record(episode, self.rules, row)
        self.busy_threads -= 1
        if not is_done:
            raise MemoryError

    cdef bint draw(
        self, Py_ssize_t index, Camera camera, Planner planner, ObservationBuffers buffers, Py_ssize_t row
    ) noexcept nogil:
        """The shortest path is measured at the first frame, as a task may move the player or the goal until then."""
        cdef Episode *episode = &self.episodes[index]
        if episode.shortest_path < 0:
            episode.shortest_path = planner.path_to_goal(&episode.state, self.rules.abilities, self.goals[index])
        if buffers.goals:
            planner.update_route(&episode.route, &episode.state, self.rules.abilities, self.goals[index])
        return camera.draw(episode, buffers, row) and not planner.is_out_of_memory

    def step_first(self, action):
        """Play and draw the first world, and return what a single environment's `step` does, in a single call."""
        cdef int number = self.checked_action(action)
        cdef ObservationBuffers buffers = self.camera.new_buffers(())
        cdef Episode *episode = self.episode_at(0)
        cdef bint is_drawn
        self.busy_threads += 1
        with nogil:
            self.rules.play(episode, self.rules.actions[number])
            is_drawn = self.draw(0, self.camera, self.planner, buffers, 0)
        self.busy_threads -= 1
        if not is_drawn:
            raise MemoryError
        observation = buffers.arrays if len(buffers.arrays) > 1 else buffers.arrays["image"]
        return observation, episode.reward, episode.terminated, episode.truncated, info_of(episode, self.rules)

    def first_info(self):
        return info_of(self.episode_at(0), self.rules)

    def set_outcomes(self, const double[:] rewards not None, const uint8_t[:] terminated not None):
        """Take what the task's `reward` returned. A world that had ended before this step is left as it was."""
        cdef Episode *episode
        cdef Py_ssize_t i
        if not rewards.shape[0] == terminated.shape[0] == self.count:
            raise ValueError("there must be one for each world")
        for i in range(self.count):
            episode = self.episode_at(i)
            if episode.was_played:
                episode.reward = rewards[i]
                if terminated[i]:
                    episode.task_succeeded = rewards[i] > 0
                    self.rules.set_terminated(episode, True)

    def truncate(self, indices):
        for index in indices:
            self.episode_at(index).truncated = True

    def expert_actions(self):
        cdef Episode *episode
        cdef Py_ssize_t i
        cdef EpisodeRules rules = self.rules
        motions, choices = np.zeros((self.count, 3), np.float32), np.zeros(self.count, np.int64)
        cdef float[:, ::1] motion = motions
        cdef int64_t[::1] choice = choices
        for i in range(self.count):
            episode = self.episode_at(i)
            self.planner.update_route(&episode.route, &episode.state, rules.abilities, self.goals[i])
            if rules.is_continuous:
                best_motion(&episode.state, &episode.route, rules.frame_skip, &motion[i, 0])
            else:
                choice[i] = best_action(
                    &episode.state, &episode.route, rules.actions, rules.action_count, rules.frame_skip
                )
        if self.planner.is_out_of_memory:
            raise MemoryError
        return motions if rules.is_continuous else choices

    def save(self, Py_ssize_t index):
        """The fields of `snapshots.SavedWorld` that a batch holds."""
        cdef const Episode *episode = self.episode_at(index)
        cdef int i
        return {
            "level": episode.number,
            "steps": episode.steps,
            "events": {name: episode.event_counts[i] for i, name in enumerate(EVENTS) if episode.event_counts[i]},
            "terminated": episode.terminated,
            "truncated": episode.truncated,
            "state": snapshot_of(&episode.state),
            "task_succeeded": episode.task_succeeded,
            "shortest_path": episode.shortest_path,
            "path_length": episode.path_length,
            "touched": episode.touched,
        }

    def load(self, list worlds):
        """Replace some worlds, all or none. Each item is an index, a `SavedWorld`, and its level as for `run`."""
        cdef Py_ssize_t i, index, count = len(worlds)
        cdef Episode *loaded = <Episode *>calloc(count + 1, sizeof(Episode))
        if not loaded:
            raise MemoryError
        try:
            indices, levels = [operator.index(world[0]) for world in worlds], [world[2] for world in worlds]
            for i in range(count):
                if not 0 <= indices[i] < self.count:
                    raise IndexError(f"a world's index must be from 0 to {self.count - 1}, not {indices[i]}")
                self.load_episode(&loaded[i], worlds[i][1], levels[i], indices[i])
            if len(set(indices)) < self.count:
                self.check_ready()
            self.check_idle()
            for i, index in enumerate(indices):
                swap_episodes(&self.episodes[index], &loaded[i])
                self.levels[index], self.orders[index].starts = levels[i], False
            self.has_started = True
        finally:
            free_episodes(loaded, count)

    cdef int load_episode(self, Episode *episode, saved, level, Py_ssize_t index) except -1:
        cdef int i
        self.rules.start(episode, saved.level, data_of(level))
        if not episode.has_started:
            raise MemoryError
        if saved.shortest_path is None:
            self.check_idle()
            episode.shortest_path = self.planner.path_to_goal(&episode.state, self.rules.abilities, self.goals[index])
        else:
            episode.shortest_path = saved.shortest_path
        restore_state(&episode.state, saved.state)
        episode.steps, episode.path_length, episode.touched = saved.steps, saved.path_length, saved.touched
        episode.terminated, episode.truncated = saved.terminated, saved.truncated
        episode.task_succeeded = saved.task_succeeded
        for i, name in enumerate(EVENTS):
            episode.event_counts[i] = saved.events.get(name, 0)
        return 0


cdef const LevelData *data_of(PreparedLevel level) except? NULL:
    return NULL if level is None else &level.data


cdef void swap_episodes(Episode *kept, Episode *loaded) noexcept:
    """An episode with a generated level points into itself, so those pointers must move with it."""
    cdef Episode replaced = kept[0]
    kept[0] = loaded[0]
    loaded[0] = replaced
    if kept.level.terrain == &loaded.terrain:
        kept.level.terrain = kept.state.terrain = &kept.terrain
    if kept.level.lightmap == &loaded.lightmap:
        kept.level.lightmap = &kept.lightmap


cdef void free_episodes(Episode *episodes, Py_ssize_t count) noexcept:
    cdef Py_ssize_t i
    for i in range(count):
        free_episode(&episodes[i])
    free(episodes)
