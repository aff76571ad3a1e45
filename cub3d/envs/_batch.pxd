"""The worlds of one environment."""

cimport cython
from libc.stdint cimport int64_t, uint8_t

from cub3d.envs._camera cimport Camera, ObservationBuffers
from cub3d.envs._episode cimport Episode, EpisodeRules
from cub3d.envs._levels cimport LevelData
from cub3d.envs._planner cimport Planner
from cub3d.sim._state cimport Command

# What a world is to do in the next job: start a level, or else play this command if the job plays.
cdef struct Order:
    bint starts
    int64_t number
    const LevelData *level
    Command command


@cython.final
cdef class Batch:
    cdef EpisodeRules rules
    cdef Py_ssize_t count
    cdef Episode *episodes
    cdef Order *orders
    cdef list levels  # the PreparedLevel that each world points into, or None
    cdef const uint8_t[:] goals  # each world's goal, in the task's own state
    cdef object everyone  # all the indices
    cdef list shares, cameras, planners  # for each thread: its first and end rows, and its scratch memory
    cdef Camera camera  # These two are those of the first thread.
    cdef Planner planner
    cdef object job  # the one that is under way
    cdef int busy_threads
    cdef readonly bint has_started

    cdef int check_idle(self) except -1
    cpdef int check_ready(self) except -1
    # Raises unless the batch has started, no thread is working on it, and the index is in range.
    cdef Episode *episode_at(self, Py_ssize_t index) except NULL
    cdef int checked_action(self, action) except -1
    cdef int set_motions(self, const double[:, ::1] motions) except -1
    cdef bint draw(
        self, Py_ssize_t index, Camera camera, Planner planner, ObservationBuffers buffers, Py_ssize_t row
    ) noexcept nogil
    cdef int load_episode(self, Episode *episode, saved, level, Py_ssize_t index) except -1
