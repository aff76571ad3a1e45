"""Many episodes of one task, which one call plays, rewards and draws."""

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport calloc, free

from cub3d.envs._camera cimport Camera, Film
from cub3d.envs._episode cimport Episode, Setup, SetupOwner, begin_episode, draw_level, free_episode, play_step
from cub3d.envs._report cimport Report, info_of
from cub3d.sim._fields cimport restore_state, snapshot_of
from cub3d.sim._terrain cimport Terrain, cell_index

import functools
import operator

import numpy as np
from gymnasium.error import ResetNeeded

from cub3d.render.workers import run_together, split

# A world's order is an action, or one of these.
cdef enum:
    DRAW = -1  # as it stands
    LEAVE = -2  # it is on the film already
    BEGIN = -3  # its next level
    REPLAY = -4  # the level that it has been given


@cython.final
cdef class Job:
    cdef Film film
    cdef Report report
    cdef bint begins_again


@cython.final
cdef class Batch:
    """Only the arguments that could reach out of bounds are checked here."""

    cdef SetupOwner owner
    cdef const Setup *setup
    cdef Episode *episodes
    cdef int[::1] orders
    cdef Py_ssize_t count
    cdef list shares  # a camera, and the first and the end of its worlds, for each thread
    cdef Camera camera  # the first
    cdef Job job  # that is under way
    cdef int working  # threads that are without the GIL
    cdef readonly bint has_begun

    def __cinit__(self, SetupOwner owner not None, lens, Py_ssize_t count, int threads):
        self.owner, self.setup, self.orders = owner, &owner.setup, np.zeros(count, np.intc)
        self.shares = [(Camera(lens), *part) for part in split(count, threads, 1)]
        self.camera = self.shares[0][0]
        self.episodes, self.count = new_episodes(count), count

    def __dealloc__(self):
        free_episodes(self.episodes, self.count)

    cdef int check_idle(self) except -1:
        """After Ctrl-C, threads can outlast their job."""
        if self.job is not None or self.working:
            raise RuntimeError("an environment serves one caller at a time")
        return 0

    cdef int check_ready(self) except -1:
        if not self.has_begun:
            raise ResetNeeded("call reset() first, for all the worlds")
        return self.check_idle()

    cdef int checked_action(self, action) except -1:
        try:
            number = operator.index(action)
        except TypeError:
            raise TypeError(f"an action must be a whole number, not {type(action).__name__}") from None
        if not 0 <= number < self.setup.action_count:
            raise ValueError(f"an action must be from 0 to {self.setup.action_count - 1}, not {number}")
        return number

    def reset(self, list seeds, list levels, const uint8_t[:] mask, Film film=None):
        """Begin the worlds of `mask`, or all. With a film, the others are taken to be on it."""
        cdef Py_ssize_t i
        if mask is not None:
            self.check_ready()
        self.check_idle()
        if any([each is not None and len(each) != self.count for each in (seeds, levels, mask)]):
            raise ValueError("there must be one for each world")
        if film is not None and (film.lens is not self.camera.lens or film.count != self.count):
            raise ValueError("the film is another batch's")
        for i in range(self.count):
            if mask is not None and not mask[i]:
                self.orders[i] = DRAW if film is None else LEAVE
                continue
            self.orders[i] = BEGIN
            if seeds is not None and seeds[i] is not None:
                self.episodes[i].rng = seeds[i]
            if levels is not None and levels[i] is not None:
                self.orders[i], self.episodes[i].level = REPLAY, levels[i]
        return self.run(self.shares, film)

    def step(self, actions, bint begins_again):
        """With `begins_again`, a world whose episode has ended begins its next in place of acting."""
        cdef Py_ssize_t i
        cdef int64_t action
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {given.dtype}")
        if given.shape != (self.count,):
            raise ValueError(f"actions must have the shape {(self.count,)}, not {given.shape}")
        cdef const int64_t[::1] numbers = given.astype(np.int64)
        self.check_ready()
        for i in range(self.count):
            action = numbers[i]
            self.orders[i] = action if 0 <= action < self.setup.action_count else self.checked_action(given[i])
        return self.run(self.shares, None, begins_again)

    def step_alone(self, action):
        """`step` for a batch of one, with the results as a single environment gives them."""
        cdef int number = self.checked_action(action)
        cdef Film film = self.camera.new_film(1, False)
        cdef bint is_whole
        self.check_ready()
        self.working += 1
        with nogil:
            is_whole = self.obey(0, number, self.camera, film)
        self.working -= 1
        if not is_whole:
            raise MemoryError
        cdef const Episode *episode = self.episodes
        return film.observation, episode.reward, episode.terminated, episode.truncated, info_of(episode, self.setup)

    def observe(self, lens=None):
        """Every world as it stands, through the batch's own lens or another."""
        self.check_ready()
        self.orders[:] = DRAW
        return self.run(self.shares if lens is None else [(Camera(lens), 0, self.count)], None)

    def glimpse(self, Camera camera not None):
        """The first world alone."""
        cdef Film film = camera.new_film(1, False)
        self.check_ready()
        if not camera.shoot(self.episodes, self.setup, film, 0):
            raise MemoryError
        return film.observation

    def first_info(self):
        self.check_ready()
        return info_of(self.episodes, self.setup)

    cdef tuple run(self, list shares, Film film, bint begins_again=False):
        cdef Job job = Job.__new__(Job)
        job.begins_again = begins_again
        self.job = job
        try:
            job.film = (<Camera>shares[0][0]).new_film(self.count, True) if film is None else film
            job.report = Report(self.count)
            if len(shares) == 1:
                self.work(job, *shares[0])
            else:
                run_together([functools.partial(self.work, job, *share) for share in shares])
        except MemoryError:
            self.has_begun = False
            raise
        finally:
            self.job = None
        self.has_begun = True
        return job.film, job.report

    def work(self, Job job not None, Camera camera not None, Py_ssize_t first, Py_ssize_t end):
        cdef Py_ssize_t i
        cdef Episode *episode
        cdef bint is_whole = True, begins_again
        if job is not self.job:
            return
        self.working += 1
        with nogil:
            for i in range(first, end):
                episode = &self.episodes[i]
                begins_again = job.begins_again and (episode.terminated or episode.truncated)
                is_whole = self.obey(i, BEGIN if begins_again else self.orders[i], camera, job.film)
                if not is_whole:
                    break
                job.report.record(episode, self.setup, i)
        self.working -= 1
        if not is_whole:
            raise MemoryError

    cdef bint obey(self, Py_ssize_t place, int order, Camera camera, Film film) noexcept nogil:
        """Returns False where memory ran out."""
        cdef Episode *episode = &self.episodes[place]
        if order == BEGIN or order == REPLAY:
            begin_episode(episode, self.setup, draw_level(episode, self.setup) if order == BEGIN else episode.level)
        if not episode.has_begun:
            return False
        if order >= 0:
            play_step(episode, self.setup, order)
        return order == LEAVE or camera.shoot(episode, self.setup, film, place)

    def save(self):
        """For each world, the fields of `snapshots.SavedWorld`."""
        cdef Py_ssize_t i
        cdef const Episode *episode
        self.check_ready()
        saved = []
        for i in range(self.count):
            episode = &self.episodes[i]
            saved.append((
                episode.rng, episode.level, episode.steps, episode.cues, episode.terminated, episode.truncated,
                snapshot_of(&episode.state),
            ))
        return saved

    def load(self, saved):
        """Take up all of what `save` gave, or none of it."""
        cdef Py_ssize_t i
        cdef Episode *episode
        cdef Episode *others = new_episodes(self.count)
        try:
            for i in range(self.count):
                episode = &others[i]
                rng, level, steps, cues, terminated, truncated, state = saved[i]
                if not begin_episode(episode, self.setup, level):
                    raise MemoryError
                restore_state(&episode.state, state)
                episode.rng, episode.steps, episode.cues = rng, steps, cues
                episode.terminated, episode.truncated = terminated, truncated
            self.check_idle()
            self.episodes, others, self.has_begun = others, self.episodes, True
        finally:
            free_episodes(others, self.count)

    def level_of(self, Py_ssize_t place):
        """A world's grid, the number of its style, its ambient light, and its state's snapshot."""
        cdef int y
        self.check_ready()
        if not 0 <= place < self.count:
            raise IndexError(f"a world's index must be from 0 to {self.count - 1}, not {place}")
        cdef const Episode *episode = &self.episodes[place]
        cdef const Terrain *terrain = episode.state.terrain
        rows = [(terrain.cells + cell_index(terrain, 0, y))[:terrain.width] for y in range(terrain.height)]
        grid = np.frombuffer(b"".join(rows), np.uint8).reshape(terrain.height, terrain.width)
        return grid, episode.style, tuple((<const uint8_t *>&episode.ambient)[:3]), snapshot_of(&episode.state)


cdef Episode *new_episodes(Py_ssize_t count) except NULL:
    cdef Episode *episodes = <Episode *>calloc(count, sizeof(Episode))
    if not episodes:
        raise MemoryError
    return episodes


cdef void free_episodes(Episode *episodes, Py_ssize_t count) noexcept:
    cdef Py_ssize_t i
    for i in range(count):
        free_episode(&episodes[i])
    free(episodes)
