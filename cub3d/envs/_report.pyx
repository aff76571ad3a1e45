"""What a step tells besides its observation: `info` for one world, and columns of the same for many."""

cimport cython

from cub3d.envs._camera cimport address_of
from cub3d.envs._rules cimport has_succeeded
from cub3d.sim._tiles cimport STAT_COUNT

import functools

import numpy as np

from cub3d.sim._tiles import EVENT_NAMES, STATS

cdef tuple NUMBERS = (*STATS, "level", "ticks")
cdef tuple KEYS = ("pose", "events", "is_success", *NUMBERS)
cdef tuple MASK_KEYS = tuple([f"_{key}" for key in KEYS])
cdef dict BLANK_INFO = dict.fromkeys(KEYS)  # to copy it is quicker than to grow a dict
cdef object empty = np.empty


@functools.lru_cache(maxsize=4096)
def events_of(cues):
    return tuple(sorted({name for number, name in enumerate(EVENT_NAMES) if cues >> number & 1}))


cdef inline bint is_success(const Episode *episode, const Setup *setup) noexcept nogil:
    return has_succeeded(&episode.state, setup.goal, episode.truncated)


cdef inline void write_numbers(const Episode *episode, int64_t *out, Py_ssize_t stride) noexcept nogil:
    cdef Py_ssize_t stat, count = <int>STAT_COUNT
    for stat in range(count):
        out[stat * stride] = episode.state.stats[stat]
    out[count * stride], out[(count + 1) * stride] = episode.level, episode.state.ticks


cdef inline void write_pose(const Episode *episode, double *out) noexcept nogil:
    out[0], out[1], out[2] = episode.state.player.x, episode.state.player.y, episode.state.player.angle


cdef dict info_of(const Episode *episode, const Setup *setup):
    cdef int64_t numbers[<int>STAT_COUNT + 2]
    cdef dict info = BLANK_INFO.copy()
    cdef Py_ssize_t i
    info["pose"] = pose = empty(3)
    write_pose(episode, <double *>address_of(pose))
    info["events"] = events_of(episode.cues) if episode.cues else ()
    info["is_success"] = is_success(episode, setup)
    write_numbers(episode, numbers, 1)
    for i in range(len(NUMBERS)):
        info[NUMBERS[i]] = numbers[i]
    return info


@cython.final
cdef class Report:
    """New arrays for the outcomes of some worlds."""

    def __cinit__(self, Py_ssize_t count):
        self.count, self.rewards, self.poses = count, empty(count), empty((count, 3))
        self.numbers, self.flags = empty((len(NUMBERS), count), np.int64), empty((3, count), np.bool_)
        self.terminated, self.truncated, self.cues = self.flags[0], self.flags[1], empty(count, np.uint64)
        self.reward_at, self.pose_at = <double *>address_of(self.rewards), <double *>address_of(self.poses)
        self.number_at, self.flag_at = <int64_t *>address_of(self.numbers), <uint8_t *>address_of(self.flags)
        self.cues_at = <uint64_t *>address_of(self.cues)

    cdef void record(self, const Episode *episode, const Setup *setup, Py_ssize_t place) noexcept nogil:
        self.reward_at[place], self.cues_at[place] = episode.reward, episode.cues
        self.flag_at[place], self.flag_at[self.count + place] = episode.terminated, episode.truncated
        self.flag_at[2 * self.count + place] = is_success(episode, setup)
        write_pose(episode, self.pose_at + 3 * place)
        write_numbers(episode, self.number_at + place, self.count)

    def info(self, mask=None):
        """As Gymnasium merges infos: each key has a column, and `_key` says which worlds are in it."""
        cdef Py_ssize_t i
        events = empty(self.count, object)
        events.fill(())
        for i in range(self.count):
            if self.cues_at[i]:
                events[i] = events_of(self.cues_at[i])
        columns, masks = [self.poses, events, self.flags[2], *self.numbers], empty((len(KEYS), self.count), np.bool_)
        masks[:] = True if mask is None else mask
        if mask is not None:
            columns, others = [column.copy() for column in columns], ~mask
            for column in columns:
                column[others] = None if column.dtype == object else 0
        info = dict(zip(KEYS, columns))
        info.update(zip(MASK_KEYS, masks))
        return info
