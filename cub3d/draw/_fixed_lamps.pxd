"""The interface of `_fixed_lamps.pyx`, which finds the lamps that are baked."""

from libc.stdint cimport uint8_t, uint16_t

from cub3d.draw._atlas cimport Atlas
from cub3d.draw._visibility cimport CellRange
from cub3d.sim._terrain cimport Terrain

# The places from which a lamp can shine are numbered: north, west, east and south of its cell, and then its centre.
cdef enum:
    CENTRE = 4
    PLACES = 5

cdef struct FixedLamp:
    int x, y
    uint16_t span  # how many whole cells it may reach to each side
    uint8_t glyph
    uint8_t places  # A bit for each from which it shines. A wall or a door shines from before its open faces.

cdef struct LampList:
    FixedLamp *items  # row by row; the caller frees them
    size_t count

# Fill `lamps`, which must be zeroed. Return False if memory ran out.
cdef bint list_lamps(LampList *lamps, const Terrain *terrain, const Atlas *atlas) noexcept nogil


cdef inline int place_x(int place) noexcept nogil:
    """With `place_y`, return the offset of a place's cell from the lamp's."""
    return (place == 2) - (place == 1)


cdef inline int place_y(int place) noexcept nogil:
    return (place == 3) - (place == 0)


cdef inline int count_places(const FixedLamp *lamp) noexcept nogil:
    cdef int place, count = 0
    for place in range(PLACES):
        count += lamp.places >> place & 1
    return count


cdef inline CellRange square_around(const FixedLamp *lamp, const Terrain *terrain) noexcept nogil:
    """Return the cells of the map that a lamp may reach."""
    return CellRange(
        max(lamp.x - lamp.span, 0), max(lamp.y - lamp.span, 0), min(lamp.x + lamp.span + 1, terrain.width),
        min(lamp.y + lamp.span + 1, terrain.height),
    )
