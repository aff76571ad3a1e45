"""Find the cells of a lift or a target. A glyph is its own tag, so all of its cells act together."""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from cub3d.sim._senses cimport distance_to_player
from cub3d.sim._state cimport GridCell, State, emit
from cub3d.sim._terrain cimport Terrain


cdef inline GridCell tagged_cell(const Terrain *terrain, Py_ssize_t index) noexcept nogil:
    """Return the x and y of an item of `Terrain.tagged_cells`."""
    return GridCell(terrain.tagged_cells[index] % terrain.stride - 1, terrain.tagged_cells[index] // terrain.stride - 1)


cdef inline void emit_at_nearest(State *state, int event_type, uint8_t glyph) noexcept nogil:
    """Record one event for all the cells of a glyph, at the one that is nearest to the player."""
    cdef GridCell cell, nearest = GridCell(0, 0)
    cdef double distance, least = INFINITY
    cdef Py_ssize_t i
    for i in range(state.terrain.first_tagged[glyph], state.terrain.first_tagged[glyph + 1]):
        cell = tagged_cell(state.terrain, i)
        distance = distance_to_player(state, cell.x + 0.5, cell.y + 0.5)
        if distance < least:
            nearest, least = cell, distance
    emit(state, event_type, glyph, nearest.x + 0.5, nearest.y + 0.5)
