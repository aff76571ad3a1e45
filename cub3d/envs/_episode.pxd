"""One world of a batch, from its level's number to its end."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from cub3d.draw._atlas cimport Atlas
from cub3d.draw._lightmap cimport Lightmap
from cub3d.envs._levels cimport Goal
from cub3d.sim._state cimport Command, State
from cub3d.sim._terrain cimport Terrain

cdef enum:
    MAX_ACTIONS = 256
    MAX_STYLES = 16
    MAX_FAMILY = 16

# A scene that many worlds share. They play it as it is, or take only its tiles and their look.
cdef struct Style:
    const Terrain *terrain
    const Atlas *atlas
    const Lightmap *lightmap

cdef struct Family:
    uint8_t glyphs[MAX_FAMILY]  # of walls that go together
    int count

# What all the worlds of a batch have in common.
cdef struct Setup:
    Goal goal
    int size
    double x, y, angle  # the spawn, where the goal is SCENE
    Style styles[MAX_STYLES]
    Family families[MAX_STYLES]
    int style_count, family_count
    bint varies_light
    uint64_t first_level, level_count
    Command actions[MAX_ACTIONS]
    int action_count, frame_skip
    int64_t max_ticks, max_steps

cdef struct Episode:
    uint64_t rng  # from which the numbers of its levels come
    int64_t level
    int64_t steps
    uint64_t cues  # a bit for each that the last step gave
    double reward  # of the last step
    bint has_begun, terminated, truncated
    int style
    uint32_t ambient  # where light varies
    Terrain terrain
    Lightmap lightmap
    State state


@cython.final
cdef class SetupOwner:
    cdef Setup setup
    cdef list owners


cdef int64_t draw_level(Episode *episode, const Setup *setup) noexcept nogil
# `episode` is zeroed or was begun before. Returns False where memory ran out.
cdef bint begin_episode(Episode *episode, const Setup *setup, int64_t level) noexcept nogil
# Once the episode has ended, this changes nothing and pays nothing.
cdef void play_step(Episode *episode, const Setup *setup, int action) noexcept nogil
cdef void free_episode(Episode *episode) noexcept nogil
