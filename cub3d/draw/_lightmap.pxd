"""The lightmap: the light of a scene's fixed lamps, computed once over the floor plan by `_baking`.

Light is stored at a grid of sample points in each cell, and interpolated bilinearly between them. A cell shares
no samples with its neighbours, so light cannot leak through a wall.

The storage is sparse. The map is divided into square chunks, and a chunk points to the samples of each of its
cells. Chunk 0 and the first samples stand for every place that no lamp reaches, and hold the ambient light.

A lift's cells are baked twice: once where the lift starts, with all other cells, and once at its other height, in a
second lightmap. `_shading.pxd` blends the two by how far the lift has gone.

A sample holds the four channels that `limit_brightness` describes, a byte each. From the lowest byte up they are in
the order 0, 2, 1, 3, which `baked_light` can make into wide pixels (see `_blend.pxd`) with the fewest steps. A
position is a fixed-point number of cells with 32 bits of fraction.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from cub3d.draw._atlas cimport Atlas, Lamp
from cub3d.draw._blend cimport WidePixel, divide_by_256
from cub3d.sim._maths cimport clamp
from cub3d.sim._terrain cimport Terrain, area_at, floor_tile, glyph_at
from cub3d.sim._tiles cimport ENEMY, LIFT, PICKUP, STANDING

cdef enum:
    CHUNK_SIDE = 8  # in cells

cdef struct LightChunk:
    uint32_t cells[CHUNK_SIDE][CHUNK_SIDE]  # by row and column, where each cell's samples start

cdef struct Lightmap:
    uint64_t width, height  # the size of the map in cells, or 0 if there are no lamps
    uint64_t chunks_across  # the length of a row of `chunk_indices`
    uint32_t *chunk_indices  # for each chunk of the map, row by row, its index in `chunks`
    LightChunk *chunks  # the chunks that lamps reach
    uint32_t *samples  # for each cell that lamps reach, column by column; the outer ones lie on the cell's edges
    size_t chunk_count, sample_count  # the lengths of those two arrays
    uint64_t divisions  # The sample points cut each side of a cell into this many parts.
    Lightmap *far_ends  # the cells of the lifts at their other heights; NULL if they were not baked

# A position whose samples have been found. Finding them takes three reads that depend on each other, so it is a
# separate step, which a caller can start for the next position while it interpolates this one.
cdef struct LightmapPoint:
    const uint32_t *west  # the nearest sample to its north-west, which the one to its south-west follows
    const uint32_t *east  # the same to its east
    uint64_t across, down  # how far it lies between those samples, in 256ths
    uint64_t x, y  # the position

# Give a lightmap, whose size is set, room for so many chunks and samples. Return False if memory ran out.
cdef bint allocate_lightmap(Lightmap *lightmap, size_t chunk_count, size_t sample_count) noexcept nogil

# Free the lightmap's arrays and zero it.
cdef void free_lightmap(Lightmap *lightmap) noexcept nogil


@cython.final
cdef class LightmapOwner:
    cdef Lightmap lightmap
    cdef object __weakref__


cdef inline size_t chunks_in_map(const Lightmap *lightmap) noexcept nogil:
    return lightmap.chunks_across * (lightmap.height // CHUNK_SIDE + 1)


cdef inline bint is_moving_lamp(const Terrain *terrain, const Atlas *atlas, int x, int y) noexcept nogil:
    """Return whether a cell's light, if it has one, can move or go out. `_moving_lamps` handles such lamps."""
    cdef int glyph = glyph_at(terrain, x, y), flags = terrain.tile_table.tiles[glyph].flags
    if flags & (ENEMY | PICKUP) or atlas.appearances[glyph].can_be_sealed:
        return True
    return flags & STANDING and floor_tile(terrain, area_at(terrain, x, y)).flags & LIFT


cdef inline float falloff(const Lamp *lamp, float distance_squared) noexcept nogil:
    """Return the fraction of a lamp's light that arrives at a distance d: (1 - d² / reach²)², or 0 out of reach."""
    cdef float one = 1, remaining = one - distance_squared * (one / (lamp.reach * lamp.reach))  # A plain 1 is a double.
    return remaining * remaining if remaining > 0 else 0


cdef inline float brightness_factor(float first, float second, float third) noexcept nogil:
    """Return the factor by which `limit_brightness` scales a sum of lights."""
    cdef float full = 255
    return full / max(first, second, third, full)


cdef inline uint64_t limit_brightness(uint32_t first, uint32_t second, uint32_t third) noexcept nogil:
    """Scale the three channels of a sum of lights down together, until the largest is at most 255.

    Clipping each channel by itself would change the hue, and turn bright orange light yellow. The result is a
    wide pixel. Its fourth channel holds the factor that was applied, in 255ths, so that more light can be added
    later in the right proportion.
    """
    cdef float factor = brightness_factor(first, second, third), half = 0.5
    cdef WidePixel light
    light.channels[0], light.channels[1] = <int>(first * factor + half), <int>(second * factor + half)
    light.channels[2], light.channels[3] = <int>(third * factor + half), <int>(255 * factor + half)
    return light.packed


cdef inline uint64_t lerp(uint64_t first, uint64_t second, uint64_t weight) noexcept nogil:
    """Return the wide pixel that lies `weight` 256ths of the way from `first` to `second`."""
    return divide_by_256((first << 8) + (second - first) * weight)


cdef inline uint64_t to_fixed_point(double cells) noexcept nogil:
    """Convert a position or a step. A negative one wraps round, and so compares as beyond the map."""
    return <int64_t>(clamp(cells, -1e9, 1e9) * 4294967296.0)


cdef inline const uint32_t *cell_samples(const Lightmap *lightmap, uint64_t x, uint64_t y) noexcept nogil:
    """Find the samples of the cell that holds a position. One outside the map gets those of the ambient light."""
    cdef uint64_t column = x >> 32, row = y >> 32
    if (column >= lightmap.width) | (row >= lightmap.height):
        return lightmap.samples
    cdef uint32_t chunk = lightmap.chunk_indices[row // CHUNK_SIDE * lightmap.chunks_across + column // CHUNK_SIDE]
    return lightmap.samples + lightmap.chunks[chunk].cells[row % CHUNK_SIDE][column % CHUNK_SIDE]


cdef inline LightmapPoint locate_in_cell(
    const uint32_t *samples, uint64_t divisions, uint64_t x, uint64_t y
) noexcept nogil:
    """Find which of a cell's samples lie around a position in it."""
    cdef uint64_t across = <uint32_t>x * divisions, down = <uint32_t>y * divisions
    cdef const uint32_t *west = samples + (across >> 32) * (divisions + 1) + (down >> 32)
    return LightmapPoint(west, west + divisions + 1, across >> 24 & 255, down >> 24 & 255, x, y)


cdef inline LightmapPoint locate(const Lightmap *lightmap, uint64_t x, uint64_t y) noexcept nogil:
    return locate_in_cell(cell_samples(lightmap, x, y), lightmap.divisions, x, y)


cdef inline uint64_t baked_light(LightmapPoint point) noexcept nogil:
    """Interpolate between the four samples around a point, and return a wide pixel."""
    cdef uint64_t west, east, low_bytes = 0x00FF00FF00FF00FFULL  # Each holds a north sample and then a south one.
    memcpy(&west, point.west, sizeof(west))
    memcpy(&east, point.east, sizeof(east))
    cdef uint64_t firsts = lerp(west & low_bytes, east & low_bytes, point.across)  # channels 0 and 1 of both
    cdef uint64_t lasts = lerp(west >> 8 & low_bytes, east >> 8 & low_bytes, point.across)  # channels 2 and 3
    return lerp(<uint32_t>firsts | lasts << 32, firsts >> 32 | lasts >> 32 << 32, point.down)
