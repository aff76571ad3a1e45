"""The light of a scene's lamps, worked out once over the floor plan.

Each lit cell has a patch of samples of its own, so no light seeps through a wall. Cells find their patches
through chunks, which exist only near lamps: the rest of the map costs nothing.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from cub3d.draw._atlas cimport Atlas, Lamp
from cub3d.draw._blend cimport over_256
from cub3d.sim._terrain cimport Terrain

cdef enum:
    GRID = 4  # a patch cuts each side of its cell into this many parts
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

# `lightmap` is zeroed or was baked before, and `ambient` is a pixel. Returns False where memory ran out.
cdef bint bake(Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient) noexcept nogil
cdef void free_lightmap(Lightmap *lightmap) noexcept nogil


@cython.final
cdef class LightmapOwner:
    cdef Lightmap lightmap


cdef inline float falloff(const Lamp *lamp, float distance_squared) noexcept nogil:
    cdef float left = max(1 - distance_squared / (lamp.reach * lamp.reach), <float>0)
    return left * left


cdef inline uint64_t mix(uint64_t first, uint64_t second, uint64_t share) noexcept nogil:
    return over_256((first << 8) + (second - first) * share)


cdef inline uint64_t baked_light(const Lightmap *lightmap, double x, double y) noexcept nogil:
    """At any place, as `spread` channels."""
    cdef uint64_t across = <long long>(x * (GRID * 256)), down = <long long>(y * (GRID * 256))
    cdef uint64_t column = across // (GRID * 256), row = down // (GRID * 256)
    if column >= lightmap.width or row >= lightmap.height:
        return lightmap.patches[0].samples[0][0]
    cdef uint32_t chunk = lightmap.chunk_numbers[row // CHUNK * lightmap.chunks_across + column // CHUNK]
    cdef const Patch *patch = &lightmap.patches[lightmap.chunks[chunk].patches[row % CHUNK][column % CHUNK]]
    cdef const uint64_t *north = &patch.samples[down // 256 % GRID][across // 256 % GRID]
    cdef const uint64_t *south = north + GRID + 1
    return mix(mix(north[0], north[1], across % 256), mix(south[0], south[1], across % 256), down % 256)
