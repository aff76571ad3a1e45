"""The light of a scene's lamps, worked out once over the floor plan.

Each lit cell has a patch of samples of its own, so no light seeps through a wall. Cells find their patches
through chunks, which exist only near lamps: the rest of the map costs nothing.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from cub3d.draw._atlas cimport Lamp

cdef enum:
    GRID = 4  # a patch cuts each side of its cell into this many parts
    CHUNK = 8  # cells a side

cdef struct Patch:
    uint32_t samples[GRID + 1][GRID + 1]  # with the ambient light, as pixels

cdef struct Chunk:
    uint32_t patches[CHUNK][CHUNK]

# Chunk 0 and patch 0 stand for all that no lamp reaches.
cdef struct Lightmap:
    int width, height, chunks_across
    uint32_t *chunk_numbers
    Chunk *chunks
    Patch *patches
    size_t chunk_count, patch_count


@cython.final
cdef class LightmapOwner:
    cdef Lightmap lightmap


cdef inline float falloff(const Lamp *lamp, float distance_squared) noexcept nogil:
    cdef float left = max(1 - distance_squared / (lamp.reach * lamp.reach), <float>0)
    return left * left


cdef inline uint64_t spread(uint32_t pixel) noexcept nogil:
    """The four channels 16 bits apart, so that one product scales them all."""
    return (pixel | <uint64_t>pixel << 24) & 0x00FF00FF00FF00FFULL


cdef inline uint64_t over_256(uint64_t channels) noexcept nogil:
    return channels >> 8 & 0x00FF00FF00FF00FFULL


cdef inline uint32_t gathered(uint64_t channels) noexcept nogil:
    """The reverse of `spread`."""
    return <uint32_t>(channels | channels >> 24)


cdef inline uint64_t mix(uint64_t first, uint64_t second, uint64_t share) noexcept nogil:
    return over_256((first << 8) + (second - first) * share)


cdef inline uint64_t baked_light(const Lightmap *lightmap, double x, double y) noexcept nogil:
    """At any place, as `spread` channels."""
    if not (0 <= x < lightmap.width and 0 <= y < lightmap.height):
        return spread(lightmap.patches[0].samples[0][0])
    cdef uint64_t across = <long long>(x * (GRID * 256)), down = <long long>(y * (GRID * 256))
    cdef uint64_t column = across // (GRID * 256), row = down // (GRID * 256)
    cdef uint32_t chunk = lightmap.chunk_numbers[row // CHUNK * lightmap.chunks_across + column // CHUNK]
    cdef const Patch *patch = &lightmap.patches[lightmap.chunks[chunk].patches[row % CHUNK][column % CHUNK]]
    cdef const uint32_t *north = &patch.samples[down // 256 % GRID][across // 256 % GRID]
    cdef const uint32_t *south = north + GRID + 1
    return mix(
        mix(spread(north[0]), spread(north[1]), across % 256),
        mix(spread(south[0]), spread(south[1]), across % 256),
        down % 256,
    )
