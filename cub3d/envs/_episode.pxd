"""One world of a batch, from the start of its level to the end."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from cub3d.draw._lightmap cimport Lightmap
from cub3d.envs._levels cimport LevelData, LevelGenerator
from cub3d.envs._planner cimport Route
from cub3d.envs._query cimport Abilities
from cub3d.envs._rules cimport TickRules
from cub3d.sim._state cimport Command, State
from cub3d.sim._terrain cimport Terrain

cdef enum:
    MAX_ACTIONS = 256
    MAX_EVENT_TYPES = 64

cdef struct Episode:
    bint has_started  # It is false before the first level, and after memory has run out.
    int64_t number  # of its level
    int64_t steps
    bint terminated, truncated
    bint task_succeeded  # The task's `reward` ended it, with a reward above 0.
    double shortest_path  # from the start to the goal; negative until it has been measured
    double path_length  # how far the player has walked

    # What the last step did.
    bint was_played
    double reward
    uint8_t touched
    int32_t event_counts[MAX_EVENT_TYPES]

    Route route
    LevelData level
    State state
    Terrain terrain  # These two hold a level that was generated. A prepared level has its own.
    Lightmap lightmap


# What all the episodes of a batch have in common.
@cython.final
cdef class EpisodeRules:
    cdef TickRules tick_rules
    cdef LevelGenerator generator  # or None
    cdef Command actions[MAX_ACTIONS]
    cdef int action_count, frame_skip, difficulty
    cdef bint is_continuous
    cdef Abilities abilities
    cdef int64_t max_ticks, max_steps

    # `episode` is zeroed or was started before. If `level` is NULL, the generator makes one.
    cdef void start(self, Episode *episode, int64_t number, const LevelData *level) noexcept nogil
    # Once an episode has ended, this changes nothing and pays nothing.
    cdef void play(self, Episode *episode, Command command) noexcept nogil
    cdef void set_terminated(self, Episode *episode, bint terminated) noexcept nogil


cdef void free_episode(Episode *episode) noexcept nogil


cdef inline bint has_ended(const Episode *episode) noexcept nogil:
    return episode.terminated or episode.truncated
