"""Bake a Lightmap by casting rays from each fixed lamp to the sample points within its reach.

The light at a sample point is

    ambient + sum over the lamps of (colour * falloff(distance) * visible fraction)

scaled down by `limit_brightness` where it passes full strength. To soften its shadows, a lamp shines from four
emitters around its centre, and the visible fraction is the part of them with a clear line to the point.

Light is computed at one height in each cell, which `light_height` gives. The cell's floor, its ceiling and the
walls around it all take that light.
"""

cimport cython
from libc.math cimport ceil, sqrt
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memset

from cub3d.draw._atlas cimport FIRST_GLYPH, Appearance, AtlasOwner
from cub3d.draw._blend cimport Pixel
from cub3d.sim._dda cimport HIT_SLAB, Hit, Ray, Walk, continue_trace, start_walk
from cub3d.sim._state cimport StateOwner
from cub3d.sim._terrain cimport area_number, cell_index, glyph_underneath, tile_at
from cub3d.sim._tiles cimport SLAB, SOLID, STOPS_SIGHT, Area

cdef enum:
    EMITTERS = 4
    PARTLY_VISIBLE = -1  # in place of a count of emitters, for a cell on the edge of a shadow
    # While lamps are being added, a sample holds three sums of this many bits each. That is room for 8,000 lamps
    # at full strength, which is more than the limits on a scene allow to overlap.
    SUM_BITS = 21
    SUM_MASK = (1 << SUM_BITS) - 1

# The emitters' offsets from the lamp, in cells.
cdef double[EMITTERS] EMITTER_X = [-0.21, 0.07, 0.21, -0.07]
cdef double[EMITTERS] EMITTER_Y = [-0.07, -0.21, 0.07, 0.21]
# The offsets of a cell's four neighbours.
cdef int[4] NEIGHBOUR_X = [0, -1, 1, 0]
cdef int[4] NEIGHBOUR_Y = [-1, 0, 0, 1]

# Rays aim this far inside a cell's north and south edges. A ray aimed exactly at a corner could slip between two
# walls that meet there.
cdef double INSET = 0.002
cdef double WALL_LAMP_OFFSET = 0.75  # the distance from the centre of a wall that gives light to its emitters

# One lamp, or one face of a wall that gives light, while it is being baked.
cdef struct LightSource:
    const Terrain *terrain  # what casts the shadows
    const Area *areas  # its areas, with the lifts where they are for this lightmap
    const Atlas *atlas  # tells which doors can be seen through
    bint lights_only_lifts
    const Lamp *lamp
    double centre_x, centre_y  # the centre of the lamp's cell, from which the light fades
    double x, y, z  # the centre of the emitters, from which shadows are cast
    float strength  # the fraction of the lamp's light that this source gives

# The east corners of one cell are the west corners of the next, so what was found for them is remembered.
cdef struct CornerCache:
    int x  # where the two corners lie, or -1 if nothing is remembered
    int north, south  # how many emitters reach each of them
    double z  # the height at which they were tested


@cython.final
cdef class LightmapOwner:
    """Bakes the lightmap of a world's terrain, and owns its memory."""

    def __cinit__(self, StateOwner world not None, AtlasOwner atlas not None):
        if not bake(&self.lightmap, world.state.terrain, &atlas.atlas, atlas.atlas.ambient):
            raise MemoryError

    def __dealloc__(self):
        free_lightmap(&self.lightmap)

    def at(self, double x, double y):
        """Return the light at a position, as three channels in the atlas's order."""
        cdef WidePixel light
        light.packed = baked_light(locate(&self.lightmap, to_fixed_point(x), to_fixed_point(y)))
        return light.channels[0], light.channels[1], light.channels[2]


cdef void free_lightmap(Lightmap *lightmap) noexcept nogil:
    if lightmap.far_ends:
        free_lightmap(lightmap.far_ends)
    free(lightmap.far_ends)
    free(lightmap.chunk_indices)
    free(lightmap.chunks)
    free(lightmap.cells)
    memset(lightmap, 0, sizeof(Lightmap))


cdef bint bake(Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient) noexcept nogil:
    cdef LightSource source = LightSource(terrain, terrain.tile_table.areas, atlas, False, NULL, 0, 0, 0, 0, 0, 1)
    if not add_all_lamps(lightmap, source, ambient):
        return False
    if not (lightmap.width and terrain.tile_table.has_lifts):
        return True
    cdef Area *moved = <Area *>malloc(terrain.tile_table.area_count * sizeof(Area))
    cdef int i
    lightmap.far_ends = <Lightmap *>calloc(1, sizeof(Lightmap))
    for i in range(terrain.tile_table.area_count if moved else 0):
        moved[i] = terrain.tile_table.areas[i]
        moved[i].z += floor_tile(terrain, &moved[i]).travel
    source.areas, source.lights_only_lifts = moved, True
    cdef bint is_baked = moved and lightmap.far_ends and add_all_lamps(lightmap.far_ends, source, ambient)
    free(moved)
    return is_baked


cdef bint add_all_lamps(Lightmap *lightmap, LightSource source, uint32_t ambient) noexcept nogil:
    """Fill a lightmap. Only the first four fields of `source` are read. Return False if memory ran out."""
    cdef const Terrain *terrain = source.terrain
    cdef const Appearance *appearances = source.atlas.appearances
    cdef bint has_lamps = False
    cdef int x, y, glyph, floor
    for glyph in range(FIRST_GLYPH, 256):
        has_lamps |= appearances[glyph].lamp.reach > 0 and not terrain.tile_table.tiles[glyph].flags & (ENEMY | PICKUP)
    if not reset(lightmap, terrain.width if has_lamps else 0, terrain.height if has_lamps else 0, ambient):
        return False
    for y in range(<int>lightmap.height):
        for x in range(terrain.width):
            glyph, floor = glyph_at(terrain, x, y), glyph_underneath(terrain, cell_index(terrain, x, y))
            if appearances[glyph].lamp.reach > 0 and not is_moving_lamp(terrain, source.atlas, x, y):
                if not add_lamp(lightmap, source, &appearances[glyph].lamp, x, y):
                    return False
            if floor != glyph and appearances[floor].lamp.reach > 0:  # A floor shines under a thing too.
                if not add_lamp(lightmap, source, &appearances[floor].lamp, x, y):
                    return False
    limit_sums(lightmap)
    return True


cdef bint reset(Lightmap *lightmap, int width, int height, uint32_t ambient) noexcept nogil:
    """Start a lightmap whose sums hold only the ambient light. Return False if memory ran out."""
    cdef Pixel colour
    cdef int row, column
    colour.packed = ambient
    free_lightmap(lightmap)
    lightmap.width, lightmap.height, lightmap.chunks_across = width, height, width // CHUNK_SIDE + 1
    lightmap.chunk_indices = <uint32_t *>calloc(lightmap.chunks_across * (height // CHUNK_SIDE + 1), sizeof(uint32_t))
    lightmap.chunks, lightmap.chunk_count = <LightChunk *>calloc(1, sizeof(LightChunk)), 1
    lightmap.cells, lightmap.cell_count = <CellLight *>malloc(sizeof(CellLight)), 1
    if not (lightmap.chunk_indices and lightmap.chunks and lightmap.cells):
        return False
    for row in range(DIVISIONS + 1):
        for column in range(DIVISIONS + 1):
            lightmap.cells.samples[row][column] = pack_sums(colour.channels[0], colour.channels[1], colour.channels[2])
    return True


cdef inline uint64_t pack_sums(uint64_t first, uint64_t second, uint64_t third) noexcept nogil:
    return first | second << SUM_BITS | third << 2 * SUM_BITS


cdef void limit_sums(Lightmap *lightmap) noexcept nogil:
    """Once every lamp has been added, turn each sample from three sums into the wide pixel that drawing reads."""
    cdef uint64_t *samples = <uint64_t *>lightmap.cells
    cdef uint64_t sums
    cdef size_t i
    for i in range(lightmap.cell_count * sizeof(CellLight) // sizeof(uint64_t)):
        sums = samples[i]
        samples[i] = limit_brightness(sums & SUM_MASK, sums >> SUM_BITS & SUM_MASK, sums >> 2 * SUM_BITS)


cdef inline bint is_open(const Terrain *terrain, int x, int y) noexcept nogil:
    return not tile_at(terrain, x, y).flags & SOLID


cdef inline double light_height(const LightSource *source, int x, int y) noexcept nogil:
    """Return the height of a cell's lamp and samples: half a cell above its floor, or half way to a low ceiling."""
    cdef const Area *area = &source.areas[area_number(source.terrain, cell_index(source.terrain, x, y))]
    return area.z + (0.5 if area.under_sky else min(0.5, (area.top - area.z) / 2))


cdef bint add_lamp(Lightmap *lightmap, LightSource source, const Lamp *lamp, int x, int y) noexcept nogil:
    """Add the light of the lamp in cell (x, y). Return False if memory ran out.

    A wall or a door would block its own light, so it gets a source in front of each of its open faces.
    """
    cdef const Terrain *terrain = source.terrain
    cdef int side
    source.lamp = lamp
    source.centre_x = source.x = x + 0.5
    source.centre_y = source.y = y + 0.5
    if not tile_at(terrain, x, y).flags & STOPS_SIGHT:
        source.z = light_height(&source, x, y)
        return add_source(lightmap, &source)
    if (is_open(terrain, x - 1, y) or is_open(terrain, x + 1, y)) and (
        is_open(terrain, x, y - 1) or is_open(terrain, x, y + 1)
    ):
        source.strength = 0.5  # two faces that meet at a corner light much of the same floor
    for side in range(4):
        if is_open(terrain, x + NEIGHBOUR_X[side], y + NEIGHBOUR_Y[side]):
            source.x = x + 0.5 + WALL_LAMP_OFFSET * NEIGHBOUR_X[side]
            source.y = y + 0.5 + WALL_LAMP_OFFSET * NEIGHBOUR_Y[side]
            source.z = light_height(&source, x + NEIGHBOUR_X[side], y + NEIGHBOUR_Y[side])
            if not add_source(lightmap, &source):
                return False
    return True


cdef bint add_source(Lightmap *lightmap, const LightSource *source) noexcept nogil:
    """Add a source's light to every open cell in the square around it. Return False if memory ran out."""
    cdef int reach = <int>ceil(min(source.lamp.reach, 1e6)), x, y
    cdef int centre_x = <int>source.centre_x, centre_y = <int>source.centre_y
    cdef int west = max(centre_x - reach, 0), east = min(centre_x + reach + 1, source.terrain.width)
    cdef CornerCache corners = CornerCache(-1, 0, 0, 0)
    for y in range(max(centre_y - reach, 0), min(centre_y + reach + 1, source.terrain.height)):
        corners.x = -1
        for x in range(west, east):
            if source.lights_only_lifts and not floor_tile(source.terrain, area_at(source.terrain, x, y)).flags & LIFT:
                continue
            if is_open(source.terrain, x, y) and not light_cell(lightmap, source, x, y, &corners):
                return False
    return True


cdef bint light_cell(Lightmap *lightmap, const LightSource *source, int x, int y, CornerCache *corners) noexcept nogil:
    """Add a source's light to the samples of one cell. Return False if memory ran out."""
    cdef double z = light_height(source, x, y), dz = z - source.z, sample_x, sample_y
    cdef double dx = max(x - source.centre_x, source.centre_x - x - 1, 0.0)  # to the cell's nearest point
    cdef double dy = max(y - source.centre_y, source.centre_y - y - 1, 0.0)
    if falloff(source.lamp, dx * dx + dy * dy + dz * dz) == 0:
        return True
    # The middle samples of a door's cell lie inside the door. A wider tolerance lets light from either side reach them.
    cdef bint has_slab = tile_at(source.terrain, x, y).flags & SLAB != 0
    cdef double tolerance = 0.1 if has_slab else 1e-4
    cdef int visible = PARTLY_VISIBLE if has_slab else emitters_reaching_cell(source, x, y, z, corners), row, column
    if visible == 0:
        return True
    cdef CellLight *cell = writable_cell(lightmap, x, y)
    if not cell:
        return False
    cdef const float *colour = source.lamp.colour
    cdef float fraction, half = 0.5
    for row in range(DIVISIONS + 1):
        for column in range(DIVISIONS + 1):
            sample_x, sample_y = x + column / <double>DIVISIONS, y + row / <double>DIVISIONS
            dx, dy = sample_x - source.centre_x, sample_y - source.centre_y
            fraction = falloff(source.lamp, dx * dx + dy * dy + dz * dz) * source.strength
            if visible == PARTLY_VISIBLE and fraction > 0:
                sample_y = min(max(sample_y, y + INSET), y + 1 - INSET)
                fraction *= emitters_reaching(source, sample_x, sample_y, z, tolerance) / <float>EMITTERS
            cell.samples[row][column] += pack_sums(
                <int>(colour[0] * fraction + half), <int>(colour[1] * fraction + half),
                <int>(colour[2] * fraction + half),
            )
    return True


cdef int emitters_reaching_cell(const LightSource *source, int x, int y, double z, CornerCache *cache) noexcept nogil:
    """Judge a whole cell by its four corners, which saves casting rays to each sample of most cells.

    Return 0 if no emitter reaches any corner, EMITTERS if all of them reach every corner, and otherwise
    PARTLY_VISIBLE.
    """
    cdef int total = cache.north + cache.south
    cdef double north = y + INSET, south = y + 1 - INSET
    if cache.x != x or cache.z != z:
        total = emitters_reaching(source, x, north, z, 1e-4) + emitters_reaching(source, x, south, z, 1e-4)
    cache.x, cache.z = x + 1, z
    cache.north = emitters_reaching(source, x + 1, north, z, 1e-4)
    cache.south = emitters_reaching(source, x + 1, south, z, 1e-4)
    total += cache.north + cache.south
    return total // 4 if total % (4 * EMITTERS) == 0 else PARTLY_VISIBLE


cdef int emitters_reaching(const LightSource *source, double x, double y, double z, double tolerance) noexcept nogil:
    """Count the emitters whose light gets to within `tolerance` cells of a point."""
    cdef int emitter, count = 0
    for emitter in range(EMITTERS):
        count += reaches(source, emitter, x, y, z, tolerance)
    return count


cdef bint reaches(
    const LightSource *source, int emitter, double x, double y, double z, double tolerance
) noexcept nogil:
    """Cast one ray, which passes through any door that can be seen through. Its distance is 1 at the point."""
    cdef double from_x = source.x + EMITTER_X[emitter], from_y = source.y + EMITTER_Y[emitter]
    cdef double dx = x - from_x, dy = y - from_y
    cdef double needed = 1 - tolerance / max(sqrt(dx * dx + dy * dy), tolerance)
    cdef Ray ray = Ray(source.terrain, source.areas, NULL, from_x, from_y, dx, dy, needed, 0, False)
    cdef Walk walk
    cdef Hit hit
    start_walk(&ray, &walk)
    while True:
        continue_trace(&ray, &walk, source.z, z - source.z, STOPS_SIGHT, &hit)
        if hit.kind != HIT_SLAB or not source.atlas.appearances[hit.glyph].is_see_through:
            return hit.distance >= needed


cdef inline bint grow_by_one(void **items, size_t count, size_t item_size) noexcept nogil:
    """Make room for one more item. An array is full, and doubles, whenever its count is a power of two."""
    cdef void *moved = items[0] if count & (count - 1) else realloc(items[0], 2 * count * item_size)
    if moved:
        items[0] = moved
    return moved != NULL


cdef CellLight *writable_cell(Lightmap *lightmap, int x, int y) noexcept nogil:
    """Return a cell's own samples, which start as a copy of the ambient ones. Return NULL if memory ran out."""
    cdef uint32_t *index = &lightmap.chunk_indices[<size_t>(y // CHUNK_SIDE) * lightmap.chunks_across + x // CHUNK_SIDE]
    if not index[0]:
        if not grow_by_one(<void **>&lightmap.chunks, lightmap.chunk_count, sizeof(LightChunk)):
            return NULL
        lightmap.chunks[lightmap.chunk_count], index[0] = lightmap.chunks[0], lightmap.chunk_count
        lightmap.chunk_count += 1
    index = &lightmap.chunks[index[0]].cells[y % CHUNK_SIDE][x % CHUNK_SIDE]
    if not index[0]:
        if not grow_by_one(<void **>&lightmap.cells, lightmap.cell_count, sizeof(CellLight)):
            return NULL
        lightmap.cells[lightmap.cell_count], index[0] = lightmap.cells[0], lightmap.cell_count
        lightmap.cell_count += 1
    return &lightmap.cells[index[0]]
