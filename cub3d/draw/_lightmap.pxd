"""The light of a scene's lamps, worked out once over the floor plan.

Each lit cell has a patch of samples of its own, so no light seeps through a wall. Cells find their patches
through chunks, which exist only near lamps: the rest of the map costs nothing.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from cub3d.draw._atlas cimport Atlas, Lamp
from cub3d.draw._blend cimport Spread, over_256
from cub3d.sim._maths cimport clamp
from cub3d.sim._terrain cimport Terrain

cdef enum:
    GRID_BITS = 2
    GRID = 1 << GRID_BITS  # a patch cuts each side of its cell into this many parts
    CHUNK = 8  # cells a side

cdef struct Patch:
    uint64_t samples[GRID + 1][GRID + 1]  # with the ambient light, as `spread` channels

cdef struct Chunk:
    uint32_t patches[CHUNK][CHUNK]

# Chunk 0 and patch 0 stand for all that no lamp reaches.
cdef struct Lightmap:
    uint64_t width, height, chunks_across
    uint32_t *chunk_numbers
    Chunk *chunks
    Patch *patches
    size_t chunk_count, patch_count

cdef struct Spot:
    const uint64_t *corner  # the sample to its north-west
    uint64_t x, y

# `lightmap` is zeroed or was baked before, and `ambient` is a pixel. Returns False where memory ran out.
cdef bint bake(Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient) noexcept nogil
cdef void free_lightmap(Lightmap *lightmap) noexcept nogil


@cython.final
cdef class LightmapOwner:
    cdef Lightmap lightmap


cdef inline float falloff(const Lamp *lamp, float distance_squared) noexcept nogil:
    cdef float left = max(1 - distance_squared / (lamp.reach * lamp.reach), <float>0)
    return left * left


cdef inline uint64_t limit_brightness(uint32_t first, uint32_t second, uint32_t third) noexcept nogil:
    """Scale a sum of lights down until its largest channel is at most 255, which keeps its hue.

    The fourth channel of the result is the factor that was applied, in 255ths.
    """
    cdef float factor = <float>255 / max(first, second, third, 255U), half = 0.5
    cdef Spread light
    light.channels[0], light.channels[1] = <int>(first * factor + half), <int>(second * factor + half)
    light.channels[2], light.channels[3] = <int>(third * factor + half), <int>(255 * factor + half)
    return light.packed


cdef inline uint64_t mix(uint64_t first, uint64_t second, uint64_t share) noexcept nogil:
    return over_256((first << 8) + (second - first) * share)


cdef inline uint64_t fixed(double cells) noexcept nogil:
    """A place or a step, with 32 bits of fraction. What is negative wraps."""
    return <int64_t>(clamp(cells, -1e9, 1e9) * 4294967296.0)


cdef inline Spot spot_at(const Lightmap *lightmap, uint64_t x, uint64_t y) noexcept nogil:
    """Any `fixed` place, on the map or off it."""
    cdef uint64_t column = x >> 32, row = y >> 32
    cdef const Patch *patch = lightmap.patches
    cdef uint32_t chunk
    if (column < lightmap.width) & (row < lightmap.height):
        chunk = lightmap.chunk_numbers[row // CHUNK * lightmap.chunks_across + column // CHUNK]
        patch += lightmap.chunks[chunk].patches[row % CHUNK][column % CHUNK]
    return Spot(&patch.samples[<uint32_t>y >> 32 - GRID_BITS][<uint32_t>x >> 32 - GRID_BITS], x, y)


cdef inline uint64_t baked_light(Spot spot) noexcept nogil:
    """As `spread` channels."""
    cdef const uint64_t *north = spot.corner
    cdef const uint64_t *south = north + GRID + 1
    cdef uint64_t across = spot.x >> 24 - GRID_BITS & 255, down = spot.y >> 24 - GRID_BITS & 255
    return mix(mix(north[0], north[1], across), mix(south[0], south[1], across), down)
