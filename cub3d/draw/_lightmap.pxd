"""The lightmap: the light of a scene's fixed lamps, computed once over the floor plan.

Light is stored at a grid of sample points in each cell, and interpolated bilinearly between them. A cell shares
no samples with its neighbours, so light cannot leak through a wall.

The storage is sparse. The map is divided into square chunks, and a chunk points to the samples of each of its
cells. Chunk 0 and the samples at index 0 stand for every place that no lamp reaches, and hold the ambient light.

A lift's cells are baked twice: once where the lift starts, with all other cells, and once at its other height, in a
second lightmap. `_shading.pxd` blends the two by how far the lift has gone.

A sample is a wide pixel (see `_blend.pxd`), as `limit_brightness` returns it. A position is a fixed-point number
of cells with 32 bits of fraction.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from cub3d.draw._atlas cimport Atlas, Lamp
from cub3d.draw._blend cimport WidePixel, divide_by_256
from cub3d.sim._maths cimport clamp
from cub3d.sim._terrain cimport Terrain, area_at, floor_tile, glyph_at
from cub3d.sim._tiles cimport ENEMY, LIFT, PICKUP, STANDING

cdef enum:
    DIVISION_BITS = 2
    DIVISIONS = 1 << DIVISION_BITS  # the sample points cut each side of a cell into this many parts
    CHUNK_SIDE = 8  # in cells

cdef struct CellLight:
    uint64_t samples[DIVISIONS + 1][DIVISIONS + 1]  # by row and column; the outer ones lie on the cell's edges

cdef struct LightChunk:
    uint32_t cells[CHUNK_SIDE][CHUNK_SIDE]  # by row and column, each cell's index in `Lightmap.cells`

cdef struct Lightmap:
    uint64_t width, height  # the size of the map in cells, or 0 if there are no lamps
    uint64_t chunks_across  # the length of a row of `chunk_indices`
    uint32_t *chunk_indices  # for each chunk of the map, row by row, its index in `chunks`
    LightChunk *chunks  # the chunks that lamps reach
    CellLight *cells  # the cells that lamps reach
    size_t chunk_count, cell_count  # the lengths of those two arrays
    Lightmap *far_ends  # the cells of the lifts at their other heights; NULL unless there are both lifts and lamps

# A position whose samples have been found. Finding them takes three reads that depend on each other, so it is a
# separate step, which a caller can start for the next position while it interpolates this one.
cdef struct LightmapPoint:
    const uint64_t *north_west  # the nearest sample to its north-west
    uint64_t x, y  # the position

# Fill `lightmap`, which must be zeroed or have been baked before, with the light of the terrain's lamps.
# `ambient` is a pixel. Return False if memory ran out.
cdef bint bake(Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient) noexcept nogil

# Free the lightmap's arrays and zero it.
cdef void free_lightmap(Lightmap *lightmap) noexcept nogil


@cython.final
cdef class LightmapOwner:
    cdef Lightmap lightmap


cdef inline bint is_moving_lamp(const Terrain *terrain, const Atlas *atlas, int x, int y) noexcept nogil:
    """Return whether a cell's light, if it has one, can move or go out. `_moving_lamps` handles such lamps."""
    cdef int glyph = glyph_at(terrain, x, y), flags = terrain.tile_table.tiles[glyph].flags
    if flags & (ENEMY | PICKUP) or atlas.appearances[glyph].can_be_sealed:
        return True
    return flags & STANDING and floor_tile(terrain, area_at(terrain, x, y)).flags & LIFT


cdef inline float falloff(const Lamp *lamp, float distance_squared) noexcept nogil:
    """Return the fraction of a lamp's light that arrives at a distance d: (1 - d² / reach²)², or 0 out of reach."""
    cdef float remaining = max(1 - distance_squared / (lamp.reach * lamp.reach), <float>0)
    return remaining * remaining


cdef inline uint64_t limit_brightness(uint32_t first, uint32_t second, uint32_t third) noexcept nogil:
    """Scale the three channels of a sum of lights down together, until the largest is at most 255.

    Clipping each channel by itself would change the hue, and turn bright orange light yellow. The result is a
    wide pixel. Its fourth channel holds the factor that was applied, in 255ths, so that more light can be added
    later in the right proportion.
    """
    cdef float factor = <float>255 / max(first, second, third, 255U), half = 0.5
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


cdef inline LightmapPoint locate(const Lightmap *lightmap, uint64_t x, uint64_t y) noexcept nogil:
    """Find the samples around a position. A position outside the map gets those of the ambient light."""
    cdef uint64_t column = x >> 32, row = y >> 32
    cdef const CellLight *cell = lightmap.cells
    cdef uint32_t chunk
    if (column < lightmap.width) & (row < lightmap.height):
        chunk = lightmap.chunk_indices[row // CHUNK_SIDE * lightmap.chunks_across + column // CHUNK_SIDE]
        cell += lightmap.chunks[chunk].cells[row % CHUNK_SIDE][column % CHUNK_SIDE]
    return LightmapPoint(&cell.samples[<uint32_t>y >> 32 - DIVISION_BITS][<uint32_t>x >> 32 - DIVISION_BITS], x, y)


cdef inline uint64_t baked_light(LightmapPoint point) noexcept nogil:
    """Interpolate between the four samples around a point, and return a wide pixel."""
    cdef const uint64_t *north = point.north_west
    cdef const uint64_t *south = north + DIVISIONS + 1
    cdef uint64_t across = point.x >> 24 - DIVISION_BITS & 255, down = point.y >> 24 - DIVISION_BITS & 255
    return lerp(lerp(north[0], north[1], across), lerp(south[0], south[1], across), down)
