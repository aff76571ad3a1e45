"""The part of a world that never changes, laid out for rays and collisions.

A fixture is a slab or a standing sprite. Fixtures are numbered row by row, so a place finds its fixture by
bisection, and a world keeps their state in an array that does not grow with the map.
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t

from cub3d.sim._tiles cimport Area, TileTable, Tile

cdef enum:
    DOOR_OPEN = 60  # a door's openness runs from 0 to this
    SMALL_PLOT = 4  # the side of a plot is 2 to the power of this, or of the next
    LARGE_PLOT = 7

# A slab runs along one axis, and a door's slides toward this end of it.
cdef enum Slide:
    SLIDE_WEST, SLIDE_EAST, SLIDE_NORTH, SLIDE_SOUTH

# What a world keeps for each fixture.
cdef struct Fixture:
    uint8_t openness
    int8_t motion  # the change in openness each tick
    uint8_t was_opened, is_taken

# A line between these heights meets nothing over a square of cells. Where that holds a wall or a slab, none is.
cdef struct Plot:
    float floor, ceiling
    int roof  # that all its cells have, or else BOUNDLESS

cdef struct Terrain:
    const TileTable *tile_table
    int width, height
    Py_ssize_t stride
    uint8_t *cells  # glyphs, inside a border of void
    uint8_t *clearance  # king's moves to the nearest cell at which a ray can meet something
    uint8_t *areas  # by cell, or NULL where all are area 0
    uint8_t *slides  # by cell, where that holds a slab
    Plot *small_plots  # both row by row, where there are areas
    Plot *large_plots
    int32_t *row_fixtures  # the first fixture of each row, and then their count
    int32_t *fixture_x
    int32_t *enemy_cells
    Py_ssize_t fixture_count, enemy_count, treasure_count, secret_count

# `terrain` is zeroed or was built before. `grid` holds `height` rows of `width` glyphs, `pitch` bytes apart.
# Returns False where memory ran out; the terrain must then be built again or freed.
cdef bint build_terrain(
    Terrain *terrain, const TileTable *tile_table, const uint8_t *grid, int width, int height, Py_ssize_t pitch
) noexcept nogil
cdef void free_terrain(Terrain *terrain) noexcept nogil


@cython.final
cdef class TerrainOwner:
    cdef TileTable tile_table
    cdef Terrain terrain


cdef inline int floor_to_int(double value) noexcept nogil:
    """Saturates far outside any map, so that no pose overflows."""
    cdef int whole = <int>min(max(value, -1e9), 1e9)
    return whole - (value < whole)


cdef inline Py_ssize_t cell_index(const Terrain *terrain, int x, int y) noexcept nogil:
    """Any place outside the map gives a cell of the border."""
    return (min(max(y, -1), terrain.height) + 1) * terrain.stride + min(max(x, -1), terrain.width) + 1


cdef inline uint8_t glyph_at(const Terrain *terrain, int x, int y) noexcept nogil:
    return terrain.cells[cell_index(terrain, x, y)]


cdef inline const Tile *tile_at(const Terrain *terrain, int x, int y) noexcept nogil:
    return &terrain.tile_table.tiles[glyph_at(terrain, x, y)]


cdef inline int flags_of(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    return terrain.tile_table.tiles[terrain.cells[cell]].flags


cdef inline int area_number(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    return terrain.areas[cell] if terrain.areas else 0


cdef inline const Area *area_at(const Terrain *terrain, int x, int y) noexcept nogil:
    return &terrain.tile_table.areas[area_number(terrain, cell_index(terrain, x, y))]


cdef inline Py_ssize_t fixture_from(const Terrain *terrain, int x, int y) noexcept nogil:
    """The first fixture at `x` or east of it in row `y`, which must be a row of the map."""
    cdef Py_ssize_t low = terrain.row_fixtures[y], high = terrain.row_fixtures[y + 1], middle
    while low < high:
        middle = (low + high) >> 1
        if terrain.fixture_x[middle] < x:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline Plot *plot_at(const Terrain *terrain, int size, int x, int y) noexcept nogil:
    """For a cell of the map. `size` is SMALL_PLOT or LARGE_PLOT."""
    cdef Plot *plots = terrain.small_plots if size == SMALL_PLOT else terrain.large_plots
    return plots + <Py_ssize_t>(y >> size) * ((terrain.width >> size) + 1) + (x >> size)
