"""The part of a world that never changes, laid out for rays and collisions.

The map is stored row by row, one byte for each cell, inside a border of void that is one cell wide. `cell_index`
turns an x and a y into the index of a cell, which is the same in all of the arrays that are "by cell".

A fixture is a slab (a door, a grate or glass) or a sprite that stays in its cell. Fixtures are numbered row by
row, so a binary search finds the fixture in a cell, and a world keeps their state in an array that does not grow
with the map.

In a scene with a sky, a ray can pass above the map, so every cell has a top:

- A cell with a ceiling has a flat roof at the height of that ceiling.
- A wall is as high as the `top` of the nearest open cell. See `assign_wall_heights` for ties.
- Void, and all that lies beyond the map, is level ground.
- A cell under the sky is open air. Its `top` is the height of the faces of the walls and buildings around it. Where
  such a face is higher than the wall or the roof behind it, it stands up as a thin parapet.
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t

from cub3d.sim._tiles cimport OUTSIDE, SOLID, Area, Tile, TileTable, TileTableOwner

cdef enum:
    DOOR_OPEN = 60  # A door's openness runs from 0 to this.
    # The map is divided into small squares and into large ones. Their sides are 2 to these powers.
    SMALL_SQUARE = 4
    LARGE_SQUARE = 7

# A slab runs along one axis. This names the end of that axis toward which a door slides as it opens.
cdef enum Slide:
    SLIDE_WEST, SLIDE_EAST, SLIDE_NORTH, SLIDE_SOUTH

# The state that a world keeps for each fixture.
cdef struct Fixture:
    uint8_t openness  # how far a door has slid, from 0 to DOOR_OPEN
    int8_t motion  # the change in openness each tick
    uint8_t was_opened  # whether a door has ever been opened
    uint8_t is_taken  # whether a pickup has been collected, or a barrel destroyed

# The range of heights in a square of cells, which lets a ray skip the square (see `draw/_ray_skip.pxd`).
cdef struct HeightBounds:
    # The highest floor and the lowest ceiling. A ray between the two hits nothing in the square. If the square
    # holds a wall or a slab, `floor` is infinite, so that the range is empty. A lift counts at its highest.
    float floor, ceiling
    float highest  # the highest top in the square; a ray above this hits nothing either
    int roof  # the `Area.roof` that all of its cells share, or BOUNDLESS if they differ

cdef struct Terrain:
    const TileTable *tile_table  # what each glyph and each area number stands for
    int width, height  # the size of the map in cells, without the border
    Py_ssize_t stride  # the distance between the indices of two rows

    # These arrays are by cell.
    uint8_t *cells  # the glyph
    uint8_t *underneath  # the glyph before the layer `things` covered it; NULL if there is no such layer
    uint8_t *clearance  # the distance, in a chess king's moves, to the nearest cell in which a ray can hit something
    uint16_t *areas  # the area's number; the array is NULL where every cell is in area 0
    uint16_t *top_areas  # the area whose `top` is the cell's top; NULL unless there are both areas and a sky
    uint8_t *slides  # a Slide, which is set only where the cell holds a slab

    HeightBounds *small_squares  # These two are row by row, and NULL where `areas` is.
    HeightBounds *large_squares

    # These three matter only in a scene with a sky.
    double ground  # the height of the ground around the map
    double skyline  # no wall, roof or floor is higher than this
    double highest_fixture  # no fixture's sprite under the sky reaches higher than this

    int32_t *row_fixtures  # the number of the first fixture in each row, followed by the count of fixtures
    int32_t *fixture_x  # the column of each fixture
    int32_t *enemy_cells  # the index of the cell in which each enemy starts
    Py_ssize_t fixture_count, enemy_count, treasure_count, secret_count

    # The cells of the lifts and of the targets, sorted by glyph. Those of a glyph are from `first_tagged[glyph]` up
    # to `first_tagged[glyph + 1]`. Both arrays are NULL if the scene has no mechanisms.
    int32_t *tagged_cells
    int32_t *first_tagged

# A map's arrays as a Scene has them: `height` rows of `width` items, with no gaps.
cdef struct Grids:
    int width, height
    const uint8_t *cells
    const uint8_t *underneath  # These two may be NULL, as in Terrain.
    const uint16_t *areas

# `terrain` must be zeroed or have been built before. Returns False if memory ran out; it must then be built again
# or freed.
cdef bint build_terrain(Terrain *terrain, const TileTable *tile_table, Grids grids) noexcept nogil
cdef void free_terrain(Terrain *terrain) noexcept nogil


@cython.final
cdef class TerrainOwner:
    cdef TileTableOwner tiles
    cdef Terrain terrain


cdef inline int floor_to_int(double value) noexcept nogil:
    """Round down. The result saturates far outside any map, so that no position overflows an int."""
    cdef int whole = <int>min(max(value, -1e9), 1e9)
    return whole - (value < whole)


cdef inline bint is_in_map(const Terrain *terrain, int x, int y) noexcept nogil:
    return 0 <= x < terrain.width and 0 <= y < terrain.height


cdef inline Py_ssize_t cell_index(const Terrain *terrain, int x, int y) noexcept nogil:
    """The index of a cell. Any place outside the map gives a cell of the border."""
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
    """A cell's area as the level starts. `current_area` gives it with a lift where that is now."""
    return &terrain.tile_table.areas[area_number(terrain, cell_index(terrain, x, y))]


cdef inline const Tile *floor_tile(const Terrain *terrain, const Area *area) noexcept nogil:
    """The tile that says whether an area hurts, or is a lift, a teleport or a plate."""
    return &terrain.tile_table.tiles[area.glyph]


cdef inline double lowest_floor(const Terrain *terrain, const Area *area) noexcept nogil:
    """With `highest_floor`, the range over which a floor moves. The area must be one that `area_at` gives."""
    return area.z + min(floor_tile(terrain, area).travel, 0.0)


cdef inline double highest_floor(const Terrain *terrain, const Area *area) noexcept nogil:
    return area.z + max(floor_tile(terrain, area).travel, 0.0)


cdef inline uint8_t glyph_underneath(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """The glyph of a cell in the grid itself, whatever the layer `things` has put on it."""
    return terrain.underneath[cell] if terrain.underneath else terrain.cells[cell]


cdef inline bint has_sky(const Terrain *terrain) noexcept nogil:
    return terrain.tile_table.areas[0].under_sky  # Area 0 is the default, which never has a ceiling of its own.


cdef inline bint is_open_air(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """Whether a cell is under the sky, and is neither a wall nor void."""
    return not flags_of(terrain, cell) & SOLID and terrain.tile_table.areas[area_number(terrain, cell)].under_sky


cdef inline int top_area(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    return terrain.top_areas[cell] if terrain.top_areas else 0


cdef inline double top_height(const Terrain *terrain, Py_ssize_t cell) noexcept nogil:
    """The height of a cell's top, in a scene with a sky. The docstring of this module says what that is."""
    if flags_of(terrain, cell) & OUTSIDE:
        return terrain.ground
    return terrain.tile_table.areas[top_area(terrain, cell)].top


cdef inline Py_ssize_t fixture_from(const Terrain *terrain, int x, int y) noexcept nogil:
    """The number of the first fixture at `x` or east of it in row `y`, which must be a row of the map."""
    cdef Py_ssize_t low = terrain.row_fixtures[y], high = terrain.row_fixtures[y + 1], middle
    while low < high:
        middle = (low + high) >> 1
        if terrain.fixture_x[middle] < x:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline HeightBounds *bounds_at(const Terrain *terrain, int size, int x, int y) noexcept nogil:
    """The bounds of the square that holds a cell of the map. `size` is SMALL_SQUARE or LARGE_SQUARE."""
    cdef HeightBounds *squares = terrain.small_squares if size == SMALL_SQUARE else terrain.large_squares
    return squares + <Py_ssize_t>(y >> size) * ((terrain.width >> size) + 1) + (x >> size)
