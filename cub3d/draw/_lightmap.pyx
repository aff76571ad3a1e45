"""Bake a Lightmap: cast rays from each lamp to the samples of the cells in its reach."""

cimport cython
from libc.math cimport ceil, sqrt
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memset

from cub3d.draw._atlas cimport FIRST_GLYPH, AtlasOwner
from cub3d.draw._blend cimport Pixel, Spread
from cub3d.sim._dda cimport HIT_SLAB, Hit, Ray, Walk, continue_trace, start_walk
from cub3d.sim._state cimport StateOwner
from cub3d.sim._terrain cimport area_at, tile_at
from cub3d.sim._tiles cimport ENEMY, PICKUP, SLAB, SOLID, STOPS_SIGHT, Area

# A lamp shines from four points round its centre, which softens its shadows.
cdef enum:
    POINTS = 4
cdef double[POINTS] POINT_X = [-0.21, 0.07, 0.21, -0.07]
cdef double[POINTS] POINT_Y = [-0.07, -0.21, 0.07, 0.21]
cdef enum:
    SUM_BITS = 21
    SUM_MASK = (1 << SUM_BITS) - 1
cdef int[4] STEP_X = [0, -1, 1, 0]
cdef int[4] STEP_Y = [-1, 0, 0, 1]

cdef double INSET = 0.002  # by which a sample keeps off its cell's north and south edges, and so off its corners
cdef double OUT_OF_WALL = 0.75  # from the centre of a wall that sheds light to where that comes from

cdef struct Shining:
    const Terrain *terrain
    const Atlas *atlas
    const Lamp *lamp
    double centre_x, centre_y  # from which the light fades
    double x, y, z  # from which it casts shadows
    float strength

# How many points reach the east corners of the cell that was lit last, which are the west ones of the next.
cdef struct Corners:
    int east, north, south
    double z


@cython.final
cdef class LightmapOwner:
    def __cinit__(self, StateOwner world not None, AtlasOwner atlas not None):
        if not bake(&self.lightmap, world.state.terrain, &atlas.atlas, atlas.atlas.ambient):
            raise MemoryError

    def __dealloc__(self):
        free_lightmap(&self.lightmap)

    def at(self, double x, double y):
        """The three channels at a place, in the order of the atlas."""
        cdef Spread light
        light.packed = baked_light(spot_at(&self.lightmap, fixed(x), fixed(y)))
        return light.channels[0], light.channels[1], light.channels[2]


cdef void free_lightmap(Lightmap *lightmap) noexcept nogil:
    free(lightmap.chunk_numbers)
    free(lightmap.chunks)
    free(lightmap.patches)
    memset(lightmap, 0, sizeof(Lightmap))


cdef bint bake(Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient) noexcept nogil:
    cdef bint[256] is_lamp
    cdef bint has_lamps = False
    cdef int x, y, glyph
    cdef const unsigned char *row
    for glyph in range(256):
        # What can move or be taken carries its light along: see `_lamps`.
        is_lamp[glyph] = atlas.appearances[glyph].lamp.reach > 0 and not terrain.tile_table.tiles[glyph].flags & (ENEMY | PICKUP)
        has_lamps |= is_lamp[glyph] and glyph >= FIRST_GLYPH
    free_lightmap(lightmap)
    if has_lamps:
        lightmap.width, lightmap.height = terrain.width, terrain.height
    lightmap.chunks_across, lightmap.chunk_count, lightmap.patch_count = lightmap.width // CHUNK + 1, 1, 1
    lightmap.chunk_numbers = <uint32_t *>calloc(<size_t>lightmap.chunks_across * (lightmap.height // CHUNK + 1), 4)
    lightmap.chunks, lightmap.patches = <Chunk *>calloc(1, sizeof(Chunk)), <Patch *>malloc(sizeof(Patch))
    if not (lightmap.chunk_numbers and lightmap.chunks and lightmap.patches):
        return False
    cdef Pixel colour
    colour.packed = ambient
    for y in range(GRID + 1):
        for x in range(GRID + 1):
            lightmap.patches[0].samples[y][x] = pack_sums(colour.channels[0], colour.channels[1], colour.channels[2])
    for y in range(terrain.height if has_lamps else 0):
        row = terrain.cells + (y + 1) * terrain.stride + 1
        for x in range(terrain.width):
            if is_lamp[row[x]] and not bake_lamp(lightmap, terrain, atlas, &atlas.appearances[row[x]].lamp, x, y):
                return False
    finish_samples(lightmap)
    return True


cdef inline uint64_t pack_sums(uint64_t first, uint64_t second, uint64_t third) noexcept nogil:
    return first | second << SUM_BITS | third << 2 * SUM_BITS


cdef void finish_samples(Lightmap *lightmap) noexcept nogil:
    cdef uint64_t *samples = <uint64_t *>lightmap.patches
    cdef size_t i
    for i in range(lightmap.patch_count * sizeof(Patch) // sizeof(uint64_t)):
        samples[i] = limit_brightness(
            samples[i] & SUM_MASK, samples[i] >> SUM_BITS & SUM_MASK, samples[i] >> 2 * SUM_BITS
        )


cdef inline bint is_open(const Terrain *terrain, int x, int y) noexcept nogil:
    return not tile_at(terrain, x, y).flags & SOLID


cdef inline double height_in(const Terrain *terrain, int x, int y) noexcept nogil:
    """Of lamps and samples alike: half a cell above the floor, or half way to a low ceiling."""
    cdef const Area *area = area_at(terrain, x, y)
    return area.z + (0.5 if area.under_sky else min(0.5, (area.top - area.z) / 2))


cdef bint bake_lamp(
    Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, const Lamp *lamp, int x, int y
) noexcept nogil:
    """A wall or a door sheds its light from before each open face."""
    cdef Shining shining = Shining(terrain, atlas, lamp, x + 0.5, y + 0.5, x + 0.5, y + 0.5, 0, 1)
    cdef int way
    if not tile_at(terrain, x, y).flags & STOPS_SIGHT:
        shining.z = height_in(terrain, x, y)
        return shine(lightmap, &shining)
    if (is_open(terrain, x - 1, y) or is_open(terrain, x + 1, y)) and (
        is_open(terrain, x, y - 1) or is_open(terrain, x, y + 1)
    ):
        shining.strength = 0.5  # what two faces shed overlaps
    for way in range(4):
        if is_open(terrain, x + STEP_X[way], y + STEP_Y[way]):
            shining.x, shining.y = x + 0.5 + OUT_OF_WALL * STEP_X[way], y + 0.5 + OUT_OF_WALL * STEP_Y[way]
            shining.z = height_in(terrain, x + STEP_X[way], y + STEP_Y[way])
            if not shine(lightmap, &shining):
                return False
    return True


cdef bint reaches(const Shining *shining, int point, double x, double y, double z, double slack) noexcept nogil:
    """Whether light from one of the points gets to within `slack` of a place."""
    cdef double from_x = shining.x + POINT_X[point], from_y = shining.y + POINT_Y[point]
    cdef double needed = 1 - slack / max(sqrt((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y)), slack)
    cdef Ray ray = Ray(shining.terrain, NULL, from_x, from_y, x - from_x, y - from_y, needed, 0, False)
    cdef Walk walk
    cdef Hit hit
    start_walk(&ray, &walk)
    while True:
        continue_trace(&ray, &walk, shining.z, z - shining.z, STOPS_SIGHT, &hit)
        if hit.kind != HIT_SLAB or not shining.atlas.appearances[hit.glyph].is_see_through:
            return hit.distance >= needed


cdef int count_points(const Shining *shining, double x, double y, double z, double slack) noexcept nogil:
    cdef int point, count = 0
    for point in range(POINTS):
        count += reaches(shining, point, x, y, z, slack)
    return count


cdef bint shine(Lightmap *lightmap, const Shining *shining) noexcept nogil:
    cdef int reach = <int>ceil(min(shining.lamp.reach, 1e6)), x, y
    cdef int centre_x = <int>shining.centre_x, centre_y = <int>shining.centre_y
    cdef int west = max(centre_x - reach, 0), east = min(centre_x + reach + 1, shining.terrain.width)
    cdef Corners corners = Corners(-1, 0, 0, 0)
    for y in range(max(centre_y - reach, 0), min(centre_y + reach + 1, shining.terrain.height)):
        corners.east = -1
        for x in range(west, east):
            if is_open(shining.terrain, x, y) and not shine_on(lightmap, shining, x, y, &corners):
                return False
    return True


cdef int points_at_all_corners(const Shining *shining, int x, int y, double z, Corners *last) noexcept nogil:
    """0 or POINTS where a cell's corners agree, as most do, and then the cell is taken to. Otherwise -1."""
    cdef int total = last.north + last.south
    cdef double north = y + INSET, south = y + 1 - INSET
    if last.east != x or last.z != z:
        total = count_points(shining, x, north, z, 1e-4) + count_points(shining, x, south, z, 1e-4)
    last.east, last.z = x + 1, z
    last.north, last.south = count_points(shining, x + 1, north, z, 1e-4), count_points(shining, x + 1, south, z, 1e-4)
    total += last.north + last.south
    return total // 4 if total % (4 * POINTS) == 0 else -1


cdef bint shine_on(Lightmap *lightmap, const Shining *shining, int x, int y, Corners *corners) noexcept nogil:
    cdef double z = height_in(shining.terrain, x, y), rise = z - shining.z, at_x, at_y
    cdef double gap_x = max(x - shining.centre_x, shining.centre_x - x - 1, 0.0)
    cdef double gap_y = max(y - shining.centre_y, shining.centre_y - y - 1, 0.0)
    if falloff(shining.lamp, gap_x * gap_x + gap_y * gap_y + rise * rise) == 0:
        return True
    # The samples across a slab's middle lie inside it, and take the light of both sides.
    cdef bint has_slab = tile_at(shining.terrain, x, y).flags & SLAB != 0
    cdef int points = -1 if has_slab else points_at_all_corners(shining, x, y, z, corners), row, column
    if points == 0:
        return True
    cdef Patch *patch = own_patch(lightmap, x, y)
    cdef const float *colour = shining.lamp.colour
    cdef float share, half = 0.5
    for row in range(GRID + 1 if patch else 0):
        for column in range(GRID + 1):
            at_x, at_y = x + column / <double>GRID, y + row / <double>GRID
            gap_x, gap_y = at_x - shining.centre_x, at_y - shining.centre_y
            share = falloff(shining.lamp, gap_x * gap_x + gap_y * gap_y + rise * rise) * shining.strength
            if points < 0 and share > 0:
                at_y = min(max(at_y, y + INSET), y + 1 - INSET)
                share *= count_points(shining, at_x, at_y, z, 0.1 if has_slab else 1e-4) / <float>POINTS
            patch.samples[row][column] += pack_sums(
                <int>(colour[0] * share + half), <int>(colour[1] * share + half), <int>(colour[2] * share + half)
            )
    return patch != NULL


cdef inline bint make_room(void **items, size_t count, size_t size) noexcept nogil:
    """For one more. The room doubles whenever the count reaches a power of two."""
    cdef void *moved = items[0] if count & (count - 1) else realloc(items[0], 2 * count * size)
    if moved:
        items[0] = moved
    return moved != NULL


cdef Patch *own_patch(Lightmap *lightmap, int x, int y) noexcept nogil:
    """NULL where memory ran out."""
    cdef uint32_t *number = &lightmap.chunk_numbers[<size_t>(y // CHUNK) * lightmap.chunks_across + x // CHUNK]
    if not number[0]:
        if not make_room(<void **>&lightmap.chunks, lightmap.chunk_count, sizeof(Chunk)):
            return NULL
        lightmap.chunks[lightmap.chunk_count], number[0] = lightmap.chunks[0], lightmap.chunk_count
        lightmap.chunk_count += 1
    number = &lightmap.chunks[number[0]].patches[y % CHUNK][x % CHUNK]
    if not number[0]:
        if not make_room(<void **>&lightmap.patches, lightmap.patch_count, sizeof(Patch)):
            return NULL
        lightmap.patches[lightmap.patch_count], number[0] = lightmap.patches[0], lightmap.patch_count
        lightmap.patch_count += 1
    return &lightmap.patches[number[0]]
