cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from cub3d.envs._episode cimport Episode, Setup


@cython.final
cdef class Report:
    cdef readonly object rewards, terminated, truncated
    cdef object poses, numbers, flags, cues
    cdef Py_ssize_t count
    cdef double *reward_at
    cdef double *pose_at
    cdef int64_t *number_at
    cdef uint8_t *flag_at
    cdef uint64_t *cues_at

    cdef void record(self, const Episode *episode, const Setup *setup, Py_ssize_t place) noexcept nogil


cdef dict info_of(const Episode *episode, const Setup *setup)
