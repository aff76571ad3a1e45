"""Bake a Lightmap, by adding the light of each fixed lamp to the sample points that it reaches.

The light at a sample point is

    ambient + sum over the lamps of (colour * falloff(distance) * visible fraction)

scaled down as `limit_brightness` does where it passes full strength. To soften its shadows, a lamp shines from four
emitters around its centre, and the visible fraction is the part of them that `_visibility` finds a clear line from.
A scene with very much light gets plainer shadows (see QUALITIES), so that no scene takes long to bake.

Light is computed at one height in each cell, which `light_height` gives. The cell's floor, its ceiling and the
walls around it all take that light.

`setup.py` tells the compiler that no number here is infinite or NaN.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.float cimport DBL_MAX
from libc.math cimport fabs
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy, memset

from cub3d.draw._atlas cimport AtlasOwner, Lamp
from cub3d.draw._blend cimport Pixel
from cub3d.draw._fixed_lamps cimport (
    CENTRE, FixedLamp, LampList, count_places, list_lamps, place_x, place_y, square_around,
)
from cub3d.draw._lightmap cimport (
    CHUNK_SIDE, LightChunk, LightmapOwner, allocate_lightmap, brightness_factor, chunks_in_map, falloff, free_lightmap,
)
from cub3d.draw._visibility cimport (
    MAX_LANES, CellRange, Horizon, SampleGrid, Sweep, expose, lay_out_samples, light_height,
)
from cub3d.sim._terrain cimport TerrainOwner, area_at, area_number, cell_index, flags_of, floor_tile, has_sky
from cub3d.sim._tiles cimport DOOR, LIFT, SOLID, Area

cdef struct Quality:
    double most_work  # The first quality is used for which `estimate_work` sums to no more than this.
    int divisions  # `Lightmap.divisions`
    int first_emitter, emitter_count
    double rays_per_cell  # at the end of a lamp's reach
    bint is_last_resort  # A wall's faces shine as one, from its centre, and a lift keeps the light where it starts.

cdef Quality[3] QUALITIES = [
    Quality(800_000, 4, 1, 4, 12, False),
    Quality(9_000_000, 2, 0, 1, 1.2, False),
    Quality(DBL_MAX, 2, 0, 1, 1.2, True),
]

# The emitters' offsets from the lamp, in cells.
cdef double[5] EMITTER_X = [0, -0.21, 0.07, 0.21, -0.07]
cdef double[5] EMITTER_Y = [0, -0.07, -0.21, 0.07, 0.21]
cdef double WALL_LAMP_OFFSET = 0.75  # the distance from the centre of a wall that gives light to its emitters

cdef enum:
    NORTH_AND_SOUTH = 0b1001  # sets of places
    WEST_AND_EAST = 0b0110
    WORK_OF_A_SWEEP = 25  # for `estimate_work`: starting a sweep, a cell beside a step or with a pane, and a door
    WORK_OF_AN_EDGE = 3
    WORK_OF_A_DOOR = 10
    LARGEST_MOVE = 1 << 20  # in bytes; see `trim_samples`
    CELLS_BETWEEN_SIGNALS = 200_000  # Signals are handled after each so many cells of the lamps' squares.

# A chunk while lamps are being added. Sums take more memory than samples, so a chunk keeps them only from its first
# lamp to its last.
cdef struct PendingChunk:
    int lamps_left
    uint64_t lit_cells  # a bit for each cell whose sums have been started
    float *sums  # the lamps' light: by cell, then by channel, and then by lane

# What is needed while one lightmap is baked.
cdef struct Baker:
    Lightmap *lightmap
    LampList lamps
    Quality quality
    SampleGrid grid
    Sweep sweep
    Pixel ambient
    bint lights_only_lifts
    PendingChunk *pending  # for each chunk of the map
    void *errors  # a Python list for the exception that a signal raises, or NULL if signals must wait


def bake_lightmap(TerrainOwner terrain not None, AtlasOwner atlas not None, bint is_coarse=False):
    """Return the lightmap of a terrain. Other threads go on meanwhile, and Ctrl-C is heard."""
    cdef LightmapOwner owner = LightmapOwner()
    cdef list errors = []
    cdef bint is_baked
    with nogil:
        is_baked = bake(&owner.lightmap, &terrain.terrain, &atlas.atlas, atlas.atlas.ambient, is_coarse, <void *>errors)
    if not is_baked:
        raise errors.pop() if errors else MemoryError
    return owner


cdef bint bake_coarsely(
    Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient
) noexcept nogil:
    return bake(lightmap, terrain, atlas, ambient, True, NULL)


cdef bint handle_signals(void *errors) noexcept with gil:
    """Run Python's signal handlers. Return False if one raised an exception."""
    try:
        PyErr_CheckSignals()
    except BaseException as error:
        (<list>errors).append(error)
        return False
    return True


# The functions below return False if memory ran out, or a signal stopped them.


cdef bint bake(
    Lightmap *lightmap, const Terrain *terrain, const Atlas *atlas, uint32_t ambient, bint is_coarse, void *errors
) noexcept nogil:
    cdef Baker baker
    memset(&baker, 0, sizeof(Baker))
    baker.sweep.terrain, baker.sweep.areas, baker.sweep.atlas = terrain, terrain.tile_table.areas, atlas
    baker.sweep.grid, baker.ambient.packed, baker.errors = &baker.grid, ambient, errors
    free_lightmap(lightmap)
    cdef bint is_baked = list_lamps(&baker.lamps, terrain, atlas)
    baker.quality = choose_quality(&baker.lamps, terrain)[0]
    if is_coarse:
        baker.quality.divisions = 2
    lay_out_samples(&baker.grid, baker.quality.divisions)
    is_baked = is_baked and fill_lightmap(&baker, lightmap)
    if is_baked and baker.lamps.count and terrain.tile_table.has_lifts and not baker.quality.is_last_resort:
        is_baked = bake_far_ends(&baker, lightmap)
    free(baker.lamps.items)
    return is_baked


cdef const Quality *choose_quality(const LampList *lamps, const Terrain *terrain) noexcept nogil:
    cdef const Quality *quality = QUALITIES
    cdef size_t i, work = 0
    for i in range(lamps.count):
        work += estimate_work(&lamps.items[i], terrain)
        while work > quality.most_work:
            quality += 1
        if quality.is_last_resort:
            break
    return quality


cdef inline size_t estimate_work(const FixedLamp *lamp, const Terrain *terrain) noexcept nogil:
    """Return how long a lamp may take to bake, in units of the time for one cell of open floor."""
    if not lamp.span:
        return 1
    cdef CellRange square = square_around(lamp, terrain)
    cdef size_t work = WORK_OF_A_SWEEP
    cdef Py_ssize_t cell
    cdef int y
    for y in range(square.north, square.south):
        for cell in range(cell_index(terrain, square.west, y), cell_index(terrain, square.east, y)):
            if terrain.clearance[cell] or flags_of(terrain, cell) & SOLID and not has_sky(terrain):
                work += 1
            else:
                work += WORK_OF_A_DOOR if flags_of(terrain, cell) & DOOR else WORK_OF_AN_EDGE
    return work * count_places(lamp) * (2 if terrain.tile_table.has_lifts and has_lift(terrain, square) else 1)


cdef inline size_t count_cells(CellRange cells) noexcept nogil:
    return <size_t>(cells.east - cells.west) * (cells.south - cells.north)


cdef inline CellRange chunks_under(CellRange cells) noexcept nogil:
    return CellRange(
        cells.west // CHUNK_SIDE, cells.north // CHUNK_SIDE, (cells.east - 1) // CHUNK_SIDE + 1,
        (cells.south - 1) // CHUNK_SIDE + 1,
    )


cdef bint bake_far_ends(Baker *baker, Lightmap *lightmap) noexcept nogil:
    """Bake the lifts' cells again, with each lift at its other height."""
    cdef const Terrain *terrain = baker.sweep.terrain
    cdef Area *moved = <Area *>malloc(terrain.tile_table.area_count * sizeof(Area))
    cdef size_t i, kept = 0
    lightmap.far_ends = <Lightmap *>calloc(1, sizeof(Lightmap))
    for i in range(<size_t>terrain.tile_table.area_count if moved else 0):
        moved[i] = terrain.tile_table.areas[i]
        moved[i].z += floor_tile(terrain, &moved[i]).travel
    for i in range(baker.lamps.count):
        baker.lamps.items[kept] = baker.lamps.items[i]
        kept += has_lift(terrain, square_around(&baker.lamps.items[i], terrain))
    baker.sweep.areas, baker.lights_only_lifts, baker.lamps.count = moved, True, kept
    cdef bint is_baked = moved and lightmap.far_ends and fill_lightmap(baker, lightmap.far_ends)
    free(moved)
    return is_baked


cdef inline bint has_lift(const Terrain *terrain, CellRange cells) noexcept nogil:
    cdef int x, y
    for y in range(cells.north, cells.south):
        for x in range(cells.west, cells.east):
            if floor_tile(terrain, area_at(terrain, x, y)).flags & LIFT:
                return True
    return False


cdef bint fill_lightmap(Baker *baker, Lightmap *lightmap) noexcept nogil:
    """Bake the listed lamps into a zeroed lightmap."""
    cdef float no_light[3 * MAX_LANES]
    cdef size_t i, cells = 0
    if baker.lamps.count:
        lightmap.width, lightmap.height = baker.sweep.terrain.width, baker.sweep.terrain.height
    lightmap.chunks_across, lightmap.divisions = lightmap.width // CHUNK_SIDE + 1, baker.quality.divisions
    baker.lightmap, baker.sweep.exposures, baker.sweep.horizons = lightmap, NULL, NULL
    baker.pending = <PendingChunk *>calloc(chunks_in_map(lightmap), sizeof(PendingChunk))
    cdef bint is_baked = baker.pending and reserve_memory(baker)
    if is_baked:
        memset(no_light, 0, sizeof(no_light))
        append_samples(baker, no_light)
        lightmap.chunk_count = 1
    for i in range(baker.lamps.count):
        is_baked = is_baked and add_lamp(baker, &baker.lamps.items[i])
        cells += count_cells(baker.sweep.cells)
        if is_baked and baker.errors and cells > CELLS_BETWEEN_SIGNALS:
            is_baked, cells = handle_signals(baker.errors), 0
    for i in range(chunks_in_map(lightmap) if baker.pending and not is_baked else 0):
        free(baker.pending[i].sums)
    free(baker.pending)
    free(baker.sweep.exposures)
    free(baker.sweep.horizons)
    if is_baked:
        trim_samples(lightmap)
    return is_baked


cdef void trim_samples(Lightmap *lightmap) noexcept nogil:
    """Give back the room for samples that was not needed.

    A small array is moved. Cutting it short would leave a gap in the heap, for each world of a large batch.
    """
    cdef size_t size = lightmap.sample_count * sizeof(uint32_t)
    cdef void *trimmed = malloc(size) if size <= LARGEST_MOVE else realloc(lightmap.samples, size)
    if trimmed and size <= LARGEST_MOVE:
        memcpy(trimmed, lightmap.samples, size)
        free(lightmap.samples)
    if trimmed:
        lightmap.samples = <uint32_t *>trimmed


cdef bint reserve_memory(Baker *baker) noexcept nogil:
    """Count each chunk's lamps, and allocate as much as the lamps can need."""
    cdef Lightmap *lightmap = baker.lightmap
    cdef size_t i, chunk_count = 0, cell_count = 0, largest = 1
    cdef CellRange cells, chunks
    cdef PendingChunk *chunk
    cdef int x, y, widest = 0
    for i in range(baker.lamps.count):
        cells = square_around(&baker.lamps.items[i], baker.sweep.terrain)
        cell_count, largest = cell_count + count_cells(cells), max(largest, count_cells(cells))
        widest, chunks = max(widest, cells.east - cells.west, cells.south - cells.north), chunks_under(cells)
        for y in range(chunks.north, chunks.south):
            for x in range(chunks.west, chunks.east):
                chunk = &baker.pending[y * lightmap.chunks_across + x]
                chunk_count += chunk.lamps_left == 0
                chunk.lamps_left += 1
    baker.sweep.exposures = <float *>calloc(largest, baker.grid.lanes * sizeof(float))
    baker.sweep.horizons = <Horizon *>malloc((last_ray_for(baker, 2 * widest) + 1) * sizeof(Horizon))
    cell_count = min(cell_count, lightmap.width * lightmap.height)
    if not (baker.sweep.exposures and baker.sweep.horizons):
        return False
    return allocate_lightmap(lightmap, chunk_count + 1, (cell_count + 1) * baker.grid.count + MAX_LANES)


cdef inline int last_ray_for(const Baker *baker, double farthest) noexcept nogil:
    """Return `Sweep.last_ray` for cells that begin within a distance, which is measured as `_visibility` does."""
    return <int>(baker.quality.rays_per_cell * (farthest + 1)) + 1


# Adding one lamp


cdef inline bint add_lamp(Baker *baker, const FixedLamp *lamp) noexcept nogil:
    """Add a lamp's light to the sums, and store the chunks whose last lamp it is."""
    cdef Sweep *sweep = &baker.sweep
    sweep.cells = square_around(lamp, sweep.terrain)
    if not (add_from_centre(baker, lamp) if lamp.places == 1 << CENTRE else add_from_faces(baker, lamp)):
        return False
    cdef CellRange chunks = chunks_under(sweep.cells)
    cdef size_t number
    cdef int x, y
    for y in range(chunks.north, chunks.south):
        for x in range(chunks.west, chunks.east):
            number = y * baker.lightmap.chunks_across + x
            baker.pending[number].lamps_left -= 1
            if not baker.pending[number].lamps_left and baker.pending[number].sums:
                store_chunk(baker, number)
    return True


cdef inline bint add_from_centre(Baker *baker, const FixedLamp *lamp) noexcept nogil:
    cdef const Terrain *terrain = baker.sweep.terrain
    cdef Py_ssize_t i, cell = cell_index(terrain, lamp.x, lamp.y)
    cdef float *counts = baker.sweep.exposures
    baker.sweep.z = light_height(area_of(&baker.sweep, lamp.x, lamp.y))
    if lamp.span and lamp.span >= terrain.clearance[cell]:
        expose_from(baker, lamp, CENTRE)
        return add_exposures(baker, lamp, 1.0 / baker.quality.emitter_count)
    for i in range(<Py_ssize_t>count_cells(baker.sweep.cells) * baker.grid.lanes):  # Nothing near casts a shadow.
        counts[i] = 1
    return add_exposures(baker, lamp, 1)


cdef bint add_from_faces(Baker *baker, const FixedLamp *lamp) noexcept nogil:
    cdef Sweep *sweep = &baker.sweep
    cdef double[CENTRE] heights
    cdef double highest = -DBL_MAX, lowest_ceiling = DBL_MAX
    cdef const Area *area
    cdef int place, faces = count_places(lamp)
    for place in range(CENTRE):
        area = area_of(sweep, lamp.x + place_x(place), lamp.y + place_y(place))
        heights[place] = light_height(area)
        if lamp.places >> place & 1:
            highest = max(highest, heights[place])
            lowest_ceiling = min(lowest_ceiling, DBL_MAX if area.under_sky else area.top)
    cdef float share = 1.0 / baker.quality.emitter_count
    if baker.quality.is_last_resort and faces > 1 and highest < lowest_ceiling:
        sweep.z = highest
        expose_from(baker, lamp, CENTRE)
        return add_exposures(baker, lamp, share * max(faces / 3.0, 1.0))  # about what the faces give together
    if lamp.places & NORTH_AND_SOUTH and lamp.places & WEST_AND_EAST:
        share /= 2  # Two faces that meet at a corner light much of the same floor.
    cdef bint is_first = True
    for place in range(CENTRE):
        if lamp.places >> place & 1:
            # Light fades with height too, so only the faces that are at one height can be added together.
            if not is_first and heights[place] != sweep.z and not add_exposures(baker, lamp, share):
                return False
            sweep.z, is_first = heights[place], False
            expose_from(baker, lamp, place)
    return add_exposures(baker, lamp, share)


cdef inline const Area *area_of(const Sweep *sweep, int x, int y) noexcept nogil:
    return &sweep.areas[area_number(sweep.terrain, cell_index(sweep.terrain, x, y))]


cdef void expose_from(Baker *baker, const FixedLamp *lamp, int place) noexcept nogil:
    """Sweep from each of the emitters at one of a lamp's places, whose height is set."""
    cdef Sweep *sweep = &baker.sweep
    cdef double reach = min(sweep.atlas.appearances[lamp.glyph].lamp.reach, lamp.span + 0.5), offset_x, offset_y
    cdef int emitter, widest = max(sweep.cells.east - sweep.cells.west, sweep.cells.south - sweep.cells.north)
    for emitter in range(baker.quality.first_emitter, baker.quality.first_emitter + baker.quality.emitter_count):
        offset_x = WALL_LAMP_OFFSET * place_x(place) + EMITTER_X[emitter]
        offset_y = WALL_LAMP_OFFSET * place_y(place) + EMITTER_Y[emitter]
        sweep.x, sweep.y = lamp.x + 0.5 + offset_x, lamp.y + 0.5 + offset_y
        sweep.reach = reach + fabs(offset_x) + fabs(offset_y)
        sweep.last_ray = last_ray_for(baker, min(1.415 * sweep.reach, 2 * widest))
        expose(sweep)


cdef bint add_exposures(Baker *baker, const FixedLamp *lamp, float share) noexcept nogil:
    """Turn the exposures into light, and clear them. Each emitter gives `share` of the lamp's light."""
    cdef const Sweep *sweep = &baker.sweep
    cdef const SampleGrid *grid = &baker.grid
    cdef Lamp light = sweep.atlas.appearances[lamp.glyph].lamp
    cdef Py_ssize_t i, lanes = grid.lanes & ~3
    cdef float *counts = NULL
    cdef float fractions[MAX_LANES]
    cdef float east, south, rise, dx, dy, half = 0.5
    cdef int x, y, is_lit
    for y in range(sweep.cells.north, sweep.cells.south):
        for x in range(sweep.cells.west, sweep.cells.east):
            counts = counts + lanes if counts else sweep.exposures
            if not counts[lanes - 1]:
                continue
            east, south = x - lamp.x + half, y - lamp.y + half  # the cell's edges, from the lamp's centre
            rise, is_lit = light_height(area_of(sweep, x, y)) - sweep.z, False
            for i in range(lanes):
                dx, dy = east + grid.u[1][i], south + grid.v[1][i]
                fractions[i] = falloff(&light, dx * dx + dy * dy + rise * rise) * share * counts[i]
                counts[i] = 0
                is_lit |= fractions[i] > 0
            if is_lit and (not baker.lights_only_lifts or has_lift(sweep.terrain, CellRange(x, y, x + 1, y + 1))):
                if not add_to_sums(baker, x, y, light, fractions):
                    return False
    return True


# The sums


cdef inline bint add_to_sums(
    Baker *baker, unsigned int x, unsigned int y, Lamp light, const float *fractions
) noexcept nogil:
    """Add these fractions of a lamp's light to the sums of a cell's samples."""
    cdef PendingChunk *chunk = &baker.pending[y // CHUNK_SIDE * baker.lightmap.chunks_across + x // CHUNK_SIDE]
    cdef Py_ssize_t i, cell = y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE, lanes = baker.grid.lanes & ~3
    if not chunk.sums:
        chunk.sums = <float *>malloc(CHUNK_SIDE * CHUNK_SIDE * 3 * lanes * sizeof(float))
        if not chunk.sums:
            return False
    cdef float *first = chunk.sums + cell * 3 * lanes
    cdef float *second = first + lanes
    cdef float *third = second + lanes
    if chunk.lit_cells >> cell & 1:
        for i in range(lanes):
            first[i] += light.colour[0] * fractions[i]
            second[i] += light.colour[1] * fractions[i]
            third[i] += light.colour[2] * fractions[i]
    else:
        for i in range(lanes):
            first[i] = light.colour[0] * fractions[i]
            second[i] = light.colour[1] * fractions[i]
            third[i] = light.colour[2] * fractions[i]
    chunk.lit_cells |= 1ULL << cell
    return True


cdef void store_chunk(Baker *baker, size_t number) noexcept nogil:
    """Put a chunk's lit cells in the lightmap, and free its sums."""
    cdef PendingChunk *chunk = &baker.pending[number]
    cdef Lightmap *lightmap = baker.lightmap
    cdef LightChunk *stored = &lightmap.chunks[lightmap.chunk_count]
    cdef int cell
    for cell in range(CHUNK_SIDE * CHUNK_SIDE):
        if chunk.lit_cells >> cell & 1:
            append_samples(baker, chunk.sums + cell * 3 * baker.grid.lanes)
            stored.cells[cell // CHUNK_SIDE][cell % CHUNK_SIDE] = lightmap.sample_count - baker.grid.count
    lightmap.chunk_indices[number] = lightmap.chunk_count
    lightmap.chunk_count += 1
    free(chunk.sums)
    chunk.sums = NULL


cdef inline void append_samples(Baker *baker, const float *sums) noexcept nogil:
    """Add the ambient light to a cell's sums, and append the samples that drawing reads.

    A cell's west column is usually the same as the east column of the cell before it, and is then stored once.
    """
    cdef Lightmap *lightmap = baker.lightmap
    cdef uint32_t samples[MAX_LANES]
    cdef Pixel ambient = baker.ambient
    cdef float first, second, third, factor, half = 0.5, full = 255
    cdef Py_ssize_t i, lanes = baker.grid.lanes & ~3
    for i in range(lanes):
        first, second = sums[i] + ambient.channels[0], sums[lanes + i] + ambient.channels[1]
        third = sums[2 * lanes + i] + ambient.channels[2]
        factor = brightness_factor(first, second, third)
        samples[i] = (
            <int>(first * factor + half) | <int>(third * factor + half) << 8 | <int>(second * factor + half) << 16
            | <uint32_t><int>(full * factor + half) << 24
        )
    cdef Py_ssize_t side = lightmap.divisions + 1
    cdef bint is_repeated = lightmap.sample_count > 0
    for i in range(side if is_repeated else 0):
        is_repeated &= samples[i] == lightmap.samples[lightmap.sample_count - side + i]
    lightmap.sample_count -= side * is_repeated
    cdef uint32_t *end = lightmap.samples + lightmap.sample_count
    for i in range(lanes):  # The padding is written too, and the next cell's samples then replace it.
        end[i] = samples[i]
    lightmap.sample_count += baker.grid.count
