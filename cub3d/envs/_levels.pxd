"""The two sources of a world's level: a scene that Python made, or a generator that runs without the GIL."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from cub3d.draw._atlas cimport Atlas
from cub3d.draw._lightmap cimport Lightmap
from cub3d.envs._layouts cimport LAMP_KINDS, Grid, Layout
from cub3d.sim._terrain cimport Terrain

cdef enum:
    MAX_STYLES = 16
    MAX_WALL_GLYPHS = 16

# All that is needed to play and to draw a level. It owns none of it.
cdef struct LevelData:
    const Terrain *terrain
    const Atlas *atlas
    const Lightmap *lightmap
    const uint32_t *map_colours  # a pixel for each glyph, for the view from above
    double x, y, angle  # where the player starts

# What a generator chose for a level, besides its grid.
cdef struct Choices:
    uint64_t seed  # of the world's chance events
    int style
    uint32_t ambient  # a pixel, if the light varies

cdef struct WallSet:
    uint8_t glyphs[MAX_WALL_GLYPHS]  # of walls that go well together
    int count


@cython.final
cdef class PreparedLevel:
    cdef LevelData data
    cdef readonly object lightmap
    cdef object owners


@cython.final
cdef class LevelGenerator:
    cdef Layout layout
    cdef list owners
    cdef LevelData styles[MAX_STYLES]  # small scenes, of which only the tiles and their art are used
    cdef WallSet wall_sets[MAX_STYLES]
    cdef int style_count, wall_set_count
    cdef uint8_t lamps[LAMP_KINDS]
    cdef bint varies_light

    cdef Choices lay_out(self, Grid *grid, int64_t number) noexcept nogil
    # Build a level into `terrain` and `lightmap`, which are zeroed or were built before, and point `level` at them.
    # Returns False if memory ran out.
    cdef bint build(
        self, int64_t number, Terrain *terrain, Lightmap *lightmap, LevelData *level, uint64_t *seed
    ) noexcept nogil
