"""Build a Terrain from a grid of glyphs. `_terrain.pxd` describes what it holds."""

cimport cython
from libc.math cimport INFINITY
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from cub3d.scene._cells cimport BLANK
from cub3d.sim._tiles cimport BOUNDLESS, ENEMY, LIFT, OUTSIDE, SECRET, SLAB, SOLID, STANDING, TARGETED, TREASURE

import numpy as np

from cub3d.scene import body

cdef double LEDGE = body.LEDGE


@cython.final
cdef class TerrainOwner:
    """The Python object that owns a scene's Terrain and its TileTable, and frees them."""

    def __cinit__(self, scene):
        if scene.grid.ndim != 2 or not 0 < scene.grid.size < 1 << 28:
            raise ValueError("a grid has two axes and 1 to 2**28 cells")
        cdef const uint8_t[:, ::1] cells = np.ascontiguousarray(scene.grid), underneath
        cdef const uint16_t[:, ::1] areas
        cdef Grids grids = Grids(cells.shape[1], cells.shape[0], &cells[0, 0], NULL, NULL)
        if scene.layers and scene.layers.ground is not None:
            underneath = like_grid(scene.layers.ground, scene)
            grids.underneath = &underneath[0, 0]
        if scene.area_grid is not None:
            areas = like_grid(scene.area_grid, scene)
            grids.areas = &areas[0, 0]
        if len(scene.areas) <= (scene.area_grid.max() if grids.areas else 0):
            raise ValueError("a cell has an area that the scene lacks")
        self.tiles = TileTableOwner(scene)
        if not build_terrain(&self.terrain, &self.tiles.table, grids):
            raise MemoryError

    def __dealloc__(self):
        free_terrain(&self.terrain)


cdef object like_grid(array, scene):
    if array.shape != scene.grid.shape:
        raise ValueError("a scene's layers and areas must have the shape of its grid")
    return np.ascontiguousarray(array)


cdef void free_terrain(Terrain *terrain) noexcept nogil:
    free(terrain.cells)
    free(terrain.underneath)
    free(terrain.clearance)
    free(terrain.areas)
    free(terrain.top_areas)
    free(terrain.small_squares)
    free(terrain.large_squares)
    free(terrain.row_fixtures)
    free(terrain.fixture_x)
    free(terrain.slides)
    free(terrain.enemy_cells)
    free(terrain.tagged_cells)
    free(terrain.first_tagged)
    memset(terrain, 0, sizeof(Terrain))


cdef bint build_terrain(Terrain *terrain, const TileTable *tile_table, Grids grids) noexcept nogil:
    free_terrain(terrain)
    terrain.tile_table = tile_table
    terrain.width, terrain.height, terrain.stride = grids.width, grids.height, grids.width + 2
    terrain.cells = <uint8_t *>copy_with_border(terrain, grids.cells, 1, BLANK)
    terrain.clearance = <uint8_t *>calloc(cell_count(terrain), 1)
    if not (terrain.cells and terrain.clearance):
        return False
    if grids.underneath:
        terrain.underneath = <uint8_t *>copy_with_border(terrain, grids.underneath, 1, BLANK)
        if not terrain.underneath:
            return False
    terrain.skyline, terrain.highest_fixture = tile_table.areas[0].top, -INFINITY
    if grids.areas:
        terrain.areas = <uint16_t *>copy_with_border(terrain, grids.areas, sizeof(uint16_t), 0)
        if not (terrain.areas and assign_tops(terrain) and measure_squares(terrain)):
            return False
    measure_clearance(terrain)
    return list_fixtures(terrain) and (not tile_table.has_mechanisms or list_tagged_cells(terrain))


cdef inline Py_ssize_t cell_count(const Terrain *terrain) noexcept nogil:
    return terrain.stride * (terrain.height + 2)


cdef void *copy_with_border(const Terrain *terrain, const void *grid, size_t item_size, int border) noexcept nogil:
    """Return a new array by cell, in which every byte of the border is `border`, or NULL if memory ran out."""
    cdef uint8_t *copy = <uint8_t *>malloc(cell_count(terrain) * item_size)
    cdef size_t row_size = terrain.width * item_size
    cdef int y
    if copy:
        memset(copy, border, cell_count(terrain) * item_size)
        for y in range(terrain.height):
            memcpy(copy + cell_index(terrain, 0, y) * item_size, <const uint8_t *>grid + y * row_size, row_size)
    return copy


cdef bint assign_tops(Terrain *terrain) noexcept nogil:
    """In a scene with a sky, fill `terrain.top_areas`, and find the skyline and the height of the ground.

    The ground is at 0. If some cell under the sky has its `top` below that, the ground is lowered to match, so
    that it never stands over the map like a cliff.
    """
    cdef const Area *area
    cdef Py_ssize_t cell
    if not has_sky(terrain):
        return True
    terrain.top_areas = <uint16_t *>malloc(cell_count(terrain) * sizeof(uint16_t))
    if not terrain.top_areas:
        return False
    memcpy(terrain.top_areas, terrain.areas, cell_count(terrain) * sizeof(uint16_t))
    assign_wall_heights(terrain)
    terrain.skyline = -INFINITY
    for cell in range(cell_count(terrain)):
        if not flags_of(terrain, cell) & OUTSIDE:
            area = &terrain.tile_table.areas[terrain.top_areas[cell]]
            terrain.skyline = max(terrain.skyline, area.top)
            if is_open_air(terrain, cell):
                terrain.ground = min(terrain.ground, area.top)
    terrain.skyline = max(terrain.skyline, terrain.ground)
    return True


cdef void assign_wall_heights(Terrain *terrain) noexcept nogil:
    """Give each wall the area of the nearest open cell, counting steps along the rows and the columns.

    Of cells that are equally near, one under the sky comes first, and then the one with the lowest `top`. So a
    wall is never higher than it looks from any cell under the sky that it touches.

    This is a distance transform in two passes, one from the north-west and one from the south-east. The distances
    are kept in `terrain.clearance`, which is measured afterward.
    """
    cdef int x, y
    cdef Py_ssize_t cell
    for y in range(terrain.height):
        for x in range(terrain.width):
            cell = (y + 1) * terrain.stride + x + 1
            if flags_of(terrain, cell) & SOLID:
                terrain.clearance[cell] = 255
                if x > 0:
                    take_top_if_nearer(terrain, cell, cell - 1)
                if y > 0:
                    take_top_if_nearer(terrain, cell, cell - terrain.stride)
    for y in range(terrain.height - 1, -1, -1):
        for x in range(terrain.width - 1, -1, -1):
            cell = (y + 1) * terrain.stride + x + 1
            if terrain.clearance[cell]:
                if x < terrain.width - 1:
                    take_top_if_nearer(terrain, cell, cell + 1)
                if y < terrain.height - 1:
                    take_top_if_nearer(terrain, cell, cell + terrain.stride)


cdef inline void take_top_if_nearer(Terrain *terrain, Py_ssize_t cell, Py_ssize_t neighbour) noexcept nogil:
    cdef int distance = terrain.clearance[neighbour] + 1
    cdef const Area *own = &terrain.tile_table.areas[terrain.top_areas[cell]]
    cdef const Area *other = &terrain.tile_table.areas[terrain.top_areas[neighbour]]
    cdef bint wins_tie = other.top < own.top if other.under_sky == own.under_sky else other.under_sky
    if distance < terrain.clearance[cell] or distance == terrain.clearance[cell] and wins_tie:
        terrain.clearance[cell], terrain.top_areas[cell] = distance, terrain.top_areas[neighbour]


cdef HeightBounds *allocate_squares(const Terrain *terrain, int size) noexcept nogil:
    cdef size_t count = <size_t>((terrain.width >> size) + 1) * ((terrain.height >> size) + 1)
    return <HeightBounds *>malloc(count * sizeof(HeightBounds))


cdef inline HeightBounds bounds_of_cell(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    cdef const Area *area = &terrain.tile_table.areas[terrain.areas[cell]]
    cdef double floor = INFINITY if flags_of(terrain, cell) & (SOLID | SLAB) else highest_floor(terrain, area)
    return HeightBounds(floor, area.top, top_height(terrain, cell), area.roof)


cdef inline void merge_bounds(Terrain *terrain, int size, int x, int y, HeightBounds part) noexcept nogil:
    """Merge the bounds of a part of a square, whose north-west cell is (x, y), into those of the whole square.

    The part in the square's own north-west corner must come first. No ray may skip a square that reaches past the
    map, as it would leave the arrays.
    """
    cdef HeightBounds *bounds = bounds_at(terrain, size, x, y)
    cdef int last = (1 << size) - 1
    if not (x | y) & last:
        bounds[0] = part
        if not is_in_map(terrain, x + last, y + last):
            bounds.floor = bounds.highest = INFINITY
    bounds.floor, bounds.ceiling = max(bounds.floor, part.floor), min(bounds.ceiling, part.ceiling)
    bounds.highest = max(bounds.highest, part.highest)
    bounds.roof = bounds.roof if bounds.roof == part.roof else BOUNDLESS


cdef bint measure_squares(Terrain *terrain) noexcept nogil:
    """Find the bounds of the small squares from their cells, and those of the large squares from the small ones."""
    cdef int x, y, row, column
    terrain.small_squares = allocate_squares(terrain, SMALL_SQUARE)
    terrain.large_squares = allocate_squares(terrain, LARGE_SQUARE)
    if not (terrain.small_squares and terrain.large_squares):
        return False
    for y in range(terrain.height):
        for x in range(terrain.width):
            merge_bounds(terrain, SMALL_SQUARE, x, y, bounds_of_cell(terrain, cell_index(terrain, x, y)))
    for row in range((terrain.height - 1 >> SMALL_SQUARE) + 1):
        for column in range((terrain.width - 1 >> SMALL_SQUARE) + 1):
            x, y = column << SMALL_SQUARE, row << SMALL_SQUARE
            merge_bounds(terrain, LARGE_SQUARE, x, y, bounds_at(terrain, SMALL_SQUARE, x, y)[0])
    return True


cdef inline bint is_empty(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """Whether a ray that enters the cell, from any side, hits no wall, no slab and no edge between areas."""
    cdef const uint16_t *areas = terrain.areas
    cdef Py_ssize_t stride = terrain.stride
    return not flags_of(terrain, cell) & (SOLID | SLAB) and not (
        areas and not areas[cell] == areas[cell - 1] == areas[cell + 1] == areas[cell - stride] == areas[cell + stride]
    )


cdef void measure_clearance(Terrain *original) noexcept nogil:
    """Fill `terrain.clearance` by a distance transform: one pass from the north-west and one from the south-east."""
    # The compiler can keep a copy in registers, as no write to a cell can change it.
    cdef Terrain terrain = original[0]
    cdef uint8_t *clearance = terrain.clearance
    cdef Py_ssize_t cell, stride = terrain.stride, first = stride + 1, last = cell_count(&terrain) - stride - 2
    cdef int nearest = 0, row
    for cell in range(first, last + 1):
        row = min(clearance[cell - stride - 1], clearance[cell - stride], clearance[cell - stride + 1], 254)
        nearest = min(nearest, row) + 1 if is_empty(&terrain, cell) else 0
        clearance[cell] = nearest
    nearest = 0
    for cell in range(last, first - 1, -1):
        row = min(clearance[cell + stride - 1], clearance[cell + stride], clearance[cell + stride + 1])
        nearest = min(nearest + 1, min(row + 1, clearance[cell]))
        clearance[cell] = nearest


cdef bint list_fixtures(Terrain *terrain) noexcept nogil:
    """Number the fixtures and the enemies row by row, and count the treasures and the secrets."""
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
            if flags & STANDING and is_open_air(terrain, cell):
                terrain.highest_fixture = max(
                    terrain.highest_fixture,
                    highest_floor(terrain, area_at(terrain, x, y)) + tile_at(terrain, x, y).size,
                )
            if flags & (SLAB | STANDING):
                terrain.fixture_x[terrain.fixture_count] = x
                terrain.fixture_count += 1
                terrain.treasure_count += flags & TREASURE != 0
                terrain.secret_count += flags & SECRET != 0
            elif flags & ENEMY:
                terrain.enemy_cells[terrain.enemy_count] = cell
                terrain.enemy_count += 1
                terrain.treasure_count += terrain.tile_table.tiles[tile_at(terrain, x, y).drop].flags & TREASURE != 0
        terrain.row_fixtures[y + 1] = terrain.fixture_count
    return True


cdef inline void tags_of(const Terrain *terrain, Py_ssize_t cell, uint8_t *tags) noexcept nogil:
    """Give the two glyphs under which a cell is listed, or 0 for none: that of a target, and that of a lift."""
    cdef uint8_t floor = glyph_underneath(terrain, cell)
    tags[0] = terrain.cells[cell] if flags_of(terrain, cell) & (TARGETED | LIFT) == TARGETED else 0
    tags[1] = floor if terrain.tile_table.tiles[floor].flags & LIFT else 0


cdef bint list_tagged_cells(Terrain *terrain) noexcept nogil:
    """Fill `tagged_cells` and `first_tagged`, by a counting sort."""
    cdef int32_t[256] filled
    cdef uint8_t[2] tags
    cdef Py_ssize_t cell
    cdef int glyph
    cdef int32_t *first = <int32_t *>calloc(257, sizeof(int32_t))
    terrain.first_tagged = first
    if not first:
        return False
    for cell in range(cell_count(terrain)):
        tags_of(terrain, cell, tags)
        for glyph in tags:
            first[glyph + 1] += glyph != 0
    for glyph in range(256):
        filled[glyph] = first[glyph]
        first[glyph + 1] += first[glyph]
    terrain.tagged_cells = <int32_t *>malloc((first[256] + 1) * sizeof(int32_t))
    if not terrain.tagged_cells:
        return False
    for cell in range(cell_count(terrain)):
        tags_of(terrain, cell, tags)
        for glyph in tags:
            if glyph:
                terrain.tagged_cells[filled[glyph]] = cell
                filled[glyph] += 1
    return True


cdef int support_from(const Terrain *terrain, Py_ssize_t slab, Py_ssize_t step) noexcept nogil:
    """How well the neighbour at index `slab + step` would hold the end of a slab.

    A wall scores 3, and so does a floor that is too high to jump onto. Void scores 2, another slab 1, and open
    floor 0.
    """
    cdef int flags = flags_of(terrain, slab + step)
    if flags & SOLID:
        return 2 if flags & OUTSIDE else 3
    cdef int here = area_number(terrain, slab), there = area_number(terrain, slab + step)
    if lowest_floor(terrain, &terrain.tile_table.areas[there]) - terrain.tile_table.areas[here].z > LEDGE:
        return 3
    return flags & SLAB != 0


cdef Slide choose_slide(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """A slab spans the pair of opposite neighbours that hold it better, and slides toward the better of the two.

    So the two halves of a double door slide away from each other.
    """
    cdef int west = support_from(terrain, cell, -1), east = support_from(terrain, cell, 1)
    cdef int north = support_from(terrain, cell, -terrain.stride), south = support_from(terrain, cell, terrain.stride)
    if 2 * min(west, east) + max(west, east) >= 2 * min(north, south) + max(north, south):
        return SLIDE_WEST if west >= east else SLIDE_EAST
    return SLIDE_NORTH if north >= south else SLIDE_SOUTH
