"""Build a Terrain from a grid of glyphs."""

cimport cython
from libc.math cimport INFINITY
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from cub3d.scene._cells cimport BARRIER, BLANK, HAS_FLOOR, NEEDS_FLOOR, find_nearest_floors
from cub3d.sim._tiles cimport (
    BORROWS_AREA, BOUNDLESS, ENEMY, LENDS_AREA, OUTSIDE, SECRET, SLAB, SOLID, STANDING, TREASURE, fill_tile_table,
)

import numpy as np

from cub3d.scene import body

cdef double LEDGE = body.LEDGE


@cython.final
cdef class TerrainOwner:
    def __cinit__(self, scene):
        if scene.grid.ndim != 2 or not 0 < scene.grid.size < 1 << 28:
            raise ValueError("a grid has two axes and 1 to 2**28 cells")
        cdef const uint8_t[:, :] grid = scene.grid if scene.grid.strides[1] == 1 else np.ascontiguousarray(scene.grid)
        fill_tile_table(&self.tile_table, scene)
        if not build_terrain(&self.terrain, &self.tile_table, &grid[0, 0], grid.shape[1], grid.shape[0], grid.strides[0]):
            raise MemoryError

    def __dealloc__(self):
        free_terrain(&self.terrain)


cdef void free_terrain(Terrain *terrain) noexcept nogil:
    free(terrain.cells)
    free(terrain.clearance)
    free(terrain.areas)
    free(terrain.small_plots)
    free(terrain.large_plots)
    free(terrain.row_fixtures)
    free(terrain.fixture_x)
    free(terrain.slides)
    free(terrain.enemy_cells)
    memset(terrain, 0, sizeof(Terrain))


cdef bint build_terrain(
    Terrain *terrain, const TileTable *tile_table, const uint8_t *grid, int width, int height, Py_ssize_t pitch
) noexcept nogil:
    cdef Py_ssize_t y
    free_terrain(terrain)
    terrain.tile_table = tile_table
    terrain.width, terrain.height, terrain.stride = width, height, width + 2
    terrain.cells = <uint8_t *>malloc(cell_count(terrain))
    terrain.clearance = <uint8_t *>calloc(cell_count(terrain), 1)
    if not (terrain.cells and terrain.clearance):
        return False
    memset(terrain.cells, BLANK, cell_count(terrain))
    for y in range(height):
        memcpy(terrain.cells + cell_index(terrain, 0, y), grid + y * pitch, width)
    if tile_table.has_areas and not (spread_areas(terrain) and survey_plots(terrain)):
        return False
    measure_clearance(terrain)
    return list_fixtures(terrain)


cdef inline Py_ssize_t cell_count(const Terrain *terrain) noexcept nogil:
    return terrain.stride * (terrain.height + 2)


cdef bint spread_areas(Terrain *terrain) noexcept nogil:
    """A tile that sets no area takes that of the floor that is fewest steps away, round walls."""
    cdef const TileTable *tile_table = terrain.tile_table
    cdef uint8_t[256] parts
    cdef Py_ssize_t cell, code, count = cell_count(terrain)
    cdef int flags
    for code in range(256):
        flags = tile_table.tiles[code].flags
        parts[code] = HAS_FLOOR if flags & LENDS_AREA else BARRIER if flags & SOLID else NEEDS_FLOOR
    terrain.areas = <uint8_t *>malloc(count)
    if not (terrain.areas and find_nearest_floors(terrain.cells, terrain.stride, count, parts, terrain.areas)):
        return False
    for cell in range(count):
        code = terrain.areas[cell] if flags_of(terrain, cell) & BORROWS_AREA else terrain.cells[cell]
        terrain.areas[cell] = tile_table.tiles[code].area
    return True


cdef Plot *new_plots(const Terrain *terrain, int size) noexcept nogil:
    return <Plot *>malloc(<size_t>((terrain.width >> size) + 1) * ((terrain.height >> size) + 1) * sizeof(Plot))


cdef inline Plot plot_of_cell(const Terrain *terrain, int x, int y) noexcept nogil:
    cdef const Area *area = area_at(terrain, x, y)
    return Plot(INFINITY if tile_at(terrain, x, y).flags & (SOLID | SLAB) else area.z, area.top, area.roof)


cdef inline void take_in(Terrain *terrain, int size, int x, int y, Plot part) noexcept nogil:
    """A plot's first part is that of its north-west corner. One that reaches past the map lets no line through."""
    cdef Plot *plot = plot_at(terrain, size, x, y)
    cdef int last = (1 << size) - 1
    if not (x | y) & last:
        plot[0] = part
        if x + last >= terrain.width or y + last >= terrain.height:
            plot.floor = INFINITY
    plot.floor, plot.ceiling = max(plot.floor, part.floor), min(plot.ceiling, part.ceiling)
    plot.roof = plot.roof if plot.roof == part.roof else BOUNDLESS


cdef bint survey_plots(Terrain *terrain) noexcept nogil:
    cdef int x, y, row, column
    terrain.small_plots, terrain.large_plots = new_plots(terrain, SMALL_PLOT), new_plots(terrain, LARGE_PLOT)
    if not (terrain.small_plots and terrain.large_plots):
        return False
    for y in range(terrain.height):
        for x in range(terrain.width):
            take_in(terrain, SMALL_PLOT, x, y, plot_of_cell(terrain, x, y))
    for row in range((terrain.height - 1 >> SMALL_PLOT) + 1):
        for column in range((terrain.width - 1 >> SMALL_PLOT) + 1):
            x, y = column << SMALL_PLOT, row << SMALL_PLOT
            take_in(terrain, LARGE_PLOT, x, y, plot_at(terrain, SMALL_PLOT, x, y)[0])
    return True


cdef inline bint meets_nothing(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """Whether a ray that enters the cell meets nothing there, from whichever side."""
    cdef const uint8_t *areas = terrain.areas
    cdef Py_ssize_t stride = terrain.stride
    return not flags_of(terrain, cell) & (SOLID | SLAB) and not (
        areas and not areas[cell] == areas[cell - 1] == areas[cell + 1] == areas[cell - stride] == areas[cell + stride]
    )


cdef void measure_clearance(Terrain *owner) noexcept nogil:
    """Two sweeps, each of which carries distances down or up and along the rows."""
    cdef Terrain terrain = owner[0]  # a copy, which no write to a cell can change
    cdef uint8_t *clearance = terrain.clearance
    cdef Py_ssize_t cell, stride = terrain.stride, first = stride + 1, last = cell_count(&terrain) - stride - 2
    cdef int nearest = 0, row
    for cell in range(first, last + 1):
        row = min(clearance[cell - stride - 1], clearance[cell - stride], clearance[cell - stride + 1], 254)
        nearest = min(nearest, row) + 1 if meets_nothing(&terrain, cell) else 0
        clearance[cell] = nearest
    nearest = 0
    for cell in range(last, first - 1, -1):
        row = min(clearance[cell + stride - 1], clearance[cell + stride], clearance[cell + stride + 1])
        nearest = min(nearest + 1, min(row + 1, clearance[cell]))
        clearance[cell] = nearest


cdef bint list_fixtures(Terrain *terrain) noexcept nogil:
    cdef Py_ssize_t cell, fixtures = 0, enemies = 0
    cdef int x, y, flags
    for cell in range(cell_count(terrain)):
        flags = flags_of(terrain, cell)
        fixtures += flags & (SLAB | STANDING) != 0
        enemies += flags & ENEMY != 0
    terrain.row_fixtures = <int32_t *>calloc(terrain.height + 1, sizeof(int32_t))
    terrain.fixture_x = <int32_t *>malloc((fixtures + 1) * sizeof(int32_t))
    terrain.slides = <uint8_t *>malloc(cell_count(terrain) if fixtures else 1)
    terrain.enemy_cells = <int32_t *>malloc((enemies + 1) * sizeof(int32_t))
    if not (terrain.row_fixtures and terrain.fixture_x and terrain.slides and terrain.enemy_cells):
        return False
    for y in range(terrain.height if fixtures or enemies else 0):
        for x in range(terrain.width):
            cell = (y + 1) * terrain.stride + x + 1
            flags = flags_of(terrain, cell)
            if flags & SLAB:
                terrain.slides[cell] = choose_slide(terrain, cell)
            if flags & (SLAB | STANDING):
                terrain.fixture_x[terrain.fixture_count] = x
                terrain.fixture_count += 1
                terrain.treasure_count += flags & TREASURE != 0
                terrain.secret_count += flags & SECRET != 0
            elif flags & ENEMY:
                terrain.enemy_cells[terrain.enemy_count] = cell
                terrain.enemy_count += 1
        terrain.row_fixtures[y + 1] = terrain.fixture_count
    return True


cdef int firmness(const Terrain *terrain, Py_ssize_t slab, Py_ssize_t step) noexcept nogil:
    """How well a neighbour would hold a slab. Floor too high to jump onto is as good as a wall."""
    cdef int flags = flags_of(terrain, slab + step)
    if flags & SOLID:
        return 2 if flags & OUTSIDE else 3
    cdef int here = area_number(terrain, slab), there = area_number(terrain, slab + step)
    if terrain.tile_table.areas[there].z - terrain.tile_table.areas[here].z > LEDGE:
        return 3
    return flags & SLAB != 0


cdef Slide choose_slide(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """Span the firmer pair of neighbours and slide toward the firmer one, so that twin doors part."""
    cdef int west = firmness(terrain, cell, -1), east = firmness(terrain, cell, 1)
    cdef int north = firmness(terrain, cell, -terrain.stride), south = firmness(terrain, cell, terrain.stride)
    if 2 * min(west, east) + max(west, east) >= 2 * min(north, south) + max(north, south):
        return SLIDE_WEST if west >= east else SLIDE_EAST
    return SLIDE_NORTH if north >= south else SLIDE_SOUTH
