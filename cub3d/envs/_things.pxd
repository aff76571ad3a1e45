"""Questions about what stands in a world's cells now, as tasks see it."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State, fixture_at
from cub3d.sim._terrain cimport floor_to_int, glyph_at, tile_at
from cub3d.sim._tiles cimport ENEMY, STANDING


cdef inline uint8_t current_glyph(const State *state, int x, int y) noexcept nogil:
    """A cell's glyph. It is `0` where the player or an enemy started, and where a thing has been taken away."""
    cdef uint8_t glyph = glyph_at(state.terrain, x, y)
    cdef int flags = tile_at(state.terrain, x, y).flags
    if flags & ENEMY or flags & STANDING and fixture_at(state, x, y).is_taken or glyph in b"NSEW":
        return c"0"
    return glyph


cdef inline bint stands_in(const Actor *enemy, int x, int y) noexcept nogil:
    return not enemy.destroyed and floor_to_int(enemy.x) == x and floor_to_int(enemy.y) == y
