"""`info` for one world, and the same values as columns for many."""

cimport cython
from libc.string cimport memcpy

from cub3d.envs._camera cimport address_of
from cub3d.sim._state cimport DEAD, WON
from cub3d.sim._tiles cimport STAT_COUNT

import numpy as np

from cub3d.envs._episode import EVENTS
from cub3d.sim._tiles import STATS

cdef enum:
    REAL_COUNT = 5

cdef tuple REALS = ("pitch", "z", "eye_height", "shortest_path", "path_length")
cdef tuple INTEGERS = (*STATS, "level", "ticks")
cdef tuple KEYS = ("pose", "event_counts", "is_success", *REALS, *INTEGERS)
cdef tuple MASK_KEYS = tuple([f"_{key}" for key in KEYS])
cdef dict BLANK_INFO = dict.fromkeys(KEYS)  # To copy this is quicker than to grow a dict.
cdef Py_ssize_t EVENT_COUNT = len(EVENTS)
cdef object empty = np.empty, INT32 = np.dtype(np.int32)


cdef inline bint is_success(const Episode *episode, EpisodeRules rules) noexcept nogil:
    return episode.task_succeeded or rules.tick_rules.has_succeeded(&episode.state, episode.truncated)


cdef inline void write_reals(const Episode *episode, double *out, Py_ssize_t stride) noexcept nogil:
    """In the order of REALS."""
    out[0], out[stride], out[2 * stride] = episode.state.player.pitch, episode.state.player.z, episode.state.player.eye
    out[3 * stride], out[4 * stride] = episode.shortest_path, episode.path_length


cdef inline void write_integers(const Episode *episode, int64_t *out, Py_ssize_t stride) noexcept nogil:
    """In the order of INTEGERS."""
    cdef Py_ssize_t stat, count = <int>STAT_COUNT
    for stat in range(count):
        out[stat * stride] = episode.state.stats[stat]
    out[count * stride], out[(count + 1) * stride] = episode.number, episode.state.ticks


cdef inline void write_pose(const Episode *episode, double *out) noexcept nogil:
    out[0], out[1], out[2] = episode.state.player.x, episode.state.player.y, episode.state.player.angle


cdef dict info_of(const Episode *episode, EpisodeRules rules):
    cdef double reals[REAL_COUNT]
    cdef int64_t integers[<int>STAT_COUNT + 2]
    cdef dict info = BLANK_INFO.copy()
    cdef Py_ssize_t i
    info["pose"] = pose = empty(3)
    write_pose(episode, <double *>address_of(pose))
    info["event_counts"] = counts = empty(EVENT_COUNT, INT32)
    memcpy(address_of(counts), episode.event_counts, EVENT_COUNT * sizeof(int32_t))
    info["is_success"] = is_success(episode, rules)
    write_reals(episode, reals, 1)
    for i in range(REAL_COUNT):
        info[REALS[i]] = reals[i]
    write_integers(episode, integers, 1)
    for i in range(len(INTEGERS)):
        info[INTEGERS[i]] = integers[i]
    return info


@cython.final
cdef class StepResults:
    """New arrays for the rewards, the endings and the `info` of some worlds."""

    def __cinit__(self, Py_ssize_t count):
        self.count, self.poses, self.event_counts = count, empty((count, 3)), empty((count, EVENT_COUNT), INT32)
        self.reals, self.integers = empty((1 + REAL_COUNT, count)), empty((len(INTEGERS), count), np.int64)
        self.flags, self.touched = empty((5, count), np.bool_), empty(count, np.uint8)
        self.rewards, self.terminated, self.truncated = self.reals[0], self.flags[0], self.flags[1]
        self.pose_data, self.event_data = <double *>address_of(self.poses), <int32_t *>address_of(self.event_counts)
        self.real_data, self.integer_data = <double *>address_of(self.reals), <int64_t *>address_of(self.integers)
        self.flag_data, self.touched_data = <uint8_t *>address_of(self.flags), <uint8_t *>address_of(self.touched)

    cdef void record(self, const Episode *episode, EpisodeRules rules, Py_ssize_t row) noexcept nogil:
        cdef uint8_t *flags = self.flag_data + row
        flags[0], flags[self.count] = episode.terminated, episode.truncated
        flags[2 * self.count] = is_success(episode, rules)
        flags[3 * self.count], flags[4 * self.count] = episode.state.status == WON, episode.state.status == DEAD
        self.real_data[row], self.touched_data[row] = episode.reward, episode.touched
        write_pose(episode, self.pose_data + 3 * row)
        write_reals(episode, self.real_data + self.count + row, self.count)
        write_integers(episode, self.integer_data + row, self.count)
        memcpy(self.event_data + row * EVENT_COUNT, episode.event_counts, EVENT_COUNT * sizeof(int32_t))

    def columns(self):
        """The arrays that a task sees, by their names in `Worlds`."""
        columns = dict(zip(KEYS, [self.poses, self.event_counts, self.flags[2], *self.reals[1:], *self.integers]))
        columns.update(touched=self.touched, won=self.flags[3], dead=self.flags[4], default_reward=self.rewards)
        return columns

    def info(self, mask=None):
        """As Gymnasium merges infos: each key has a column, and `_key` says which worlds are in it."""
        columns = [self.poses, self.event_counts, self.flags[2], *self.reals[1:], *self.integers]
        masks = empty((len(KEYS), self.count), np.bool_)
        masks[:] = True if mask is None else mask
        if mask is not None:
            columns, others = [column.copy() for column in columns], ~mask
            for column in columns:
                column[others] = 0
        info = dict(zip(KEYS, columns))
        info.update(zip(MASK_KEYS, masks))
        return info
