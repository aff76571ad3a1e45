"""What a step tells besides its observation."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from cub3d.envs._episode cimport Episode, EpisodeRules


@cython.final
cdef class StepResults:
    cdef readonly object rewards, terminated, truncated
    cdef object poses, event_counts, reals, integers, flags, touched
    cdef Py_ssize_t count
    cdef double *pose_data
    cdef int32_t *event_data
    cdef double *real_data
    cdef int64_t *integer_data
    cdef uint8_t *flag_data
    cdef uint8_t *touched_data

    cdef void record(self, const Episode *episode, EpisodeRules rules, Py_ssize_t row) noexcept nogil


# The `info` of a single environment.
cdef dict info_of(const Episode *episode, EpisodeRules rules)
