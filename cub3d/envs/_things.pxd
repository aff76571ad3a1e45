"""Questions about what stands in a world's cells now, as tasks see it."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State, fixture_at
from cub3d.sim._terrain cimport cell_index, floor_to_int, glyph_at, glyph_underneath, tile_at
from cub3d.sim._tiles cimport ENEMY, STANDING


cdef inline uint8_t covered_floor(const State *state, int x, int y) noexcept nogil:
    """The glyph of the floor on which the layer `things` has stood something in this cell, or else `0`."""
    cdef uint8_t glyph = glyph_underneath(state.terrain, cell_index(state.terrain, x, y))
    return c"0" if glyph == glyph_at(state.terrain, x, y) or glyph in b"NSEW" else glyph


cdef inline uint8_t current_glyph(const State *state, int x, int y) noexcept nogil:
    """A cell's glyph. Where the player or an enemy started, or a thing has been taken away, it is the floor's."""
    cdef uint8_t glyph = glyph_at(state.terrain, x, y)
    cdef int flags = tile_at(state.terrain, x, y).flags
    if flags & ENEMY or flags & STANDING and fixture_at(state, x, y).is_taken or glyph in b"NSEW":
        return covered_floor(state, x, y)
    return glyph


cdef inline bint lies_in(const Actor *wreck, int x, int y) noexcept nogil:
    """Whether an enemy has left a drop in this cell."""
    return wreck.drop and floor_to_int(wreck.x) == x and floor_to_int(wreck.y) == y


cdef inline bint stands_in(const Actor *enemy, int x, int y) noexcept nogil:
    return not enemy.destroyed and floor_to_int(enemy.x) == x and floor_to_int(enemy.y) == y
