"""The part of a world that never changes, laid out for rays and collisions.

A fixture is a door or a standing sprite. Fixtures are numbered row by row, so a place finds its fixture by
bisection, and a world keeps their state in arrays that do not grow with the map.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t

# The members of cub3d.scene.tiles.Kind, matched by name, in runs that `is_door` and its like rely on.
cpdef enum KindCode:
    VOID, WALL
    DOOR, RED_DOOR, BLUE_DOOR, SECRET
    OBSTACLE, DECOR, EXIT, HEALTH, AMMO, ARMOR, SCORE, RED_KEY, BLUE_KEY
    RUSHER, SHOOTER, HEAVY
    FLOOR

# A door's slab runs along one axis and slides toward this end of it.
cdef enum Slide:
    SLIDE_WEST, SLIDE_EAST, SLIDE_NORTH, SLIDE_SOUTH


@cython.final
cdef class Terrain:
    cdef int width, height
    cdef Py_ssize_t stride
    cdef uint8_t kinds[256]  # by glyph
    cdef const uint8_t[::1] cells  # glyphs, inside a border of void
    cdef uint8_t[::1] clearance  # king's moves to the nearest cell that can stop a ray
    cdef int32_t[::1] row_fixtures  # the first fixture of each row, and then their count
    cdef int32_t[::1] fixture_x
    cdef uint8_t[::1] slides  # by fixture
    cdef int32_t[::1] enemy_cells
    cdef Py_ssize_t census[<int>FLOOR + 1]  # cells, by kind

    cdef Py_ssize_t count(self, int first, int last) noexcept nogil
    cdef void measure_clearance(self) noexcept
    cdef list_fixtures(self)
    cdef Slide choose_slide(self, Py_ssize_t cell) noexcept
    cdef int firmness(self, Py_ssize_t cell) noexcept


cdef inline bint is_door(int kind) noexcept nogil:
    return DOOR <= kind <= SECRET


cdef inline bint is_sprite(int kind) noexcept nogil:
    return OBSTACLE <= kind <= BLUE_KEY


cdef inline bint is_enemy(int kind) noexcept nogil:
    return RUSHER <= kind <= HEAVY


cdef inline int floor_to_int(double value) noexcept nogil:
    """Saturates far outside any map, so that no pose overflows."""
    cdef int whole = <int>min(max(value, -1e9), 1e9)
    return whole - (value < whole)


cdef inline Py_ssize_t cell_index(Terrain terrain, int x, int y) noexcept nogil:
    """Any place outside the map gives a cell of the border."""
    return (min(max(y, -1), terrain.height) + 1) * terrain.stride + min(max(x, -1), terrain.width) + 1


cdef inline uint8_t glyph_at(Terrain terrain, int x, int y) noexcept nogil:
    return terrain.cells[cell_index(terrain, x, y)]


cdef inline int kind_at(Terrain terrain, int x, int y) noexcept nogil:
    return terrain.kinds[glyph_at(terrain, x, y)]


cdef inline Py_ssize_t fixture_from(Terrain terrain, int x, int y) noexcept nogil:
    """The first fixture at `x` or east of it in row `y`, which must be a row of the map."""
    cdef Py_ssize_t low = terrain.row_fixtures[y], high = terrain.row_fixtures[y + 1], middle
    while low < high:
        middle = (low + high) >> 1
        if terrain.fixture_x[middle] < x:
            low = middle + 1
        else:
            high = middle
    return low
