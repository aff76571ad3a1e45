"""Pathfinding: a breadth-first search outward from the player.

It covers only the path window, the square of up to PATH_WINDOW cells a side around the player, so its cost does not
grow with the map.
"""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport State
from cub3d.sim._terrain cimport floor_to_int, tile_at
from cub3d.sim._tiles cimport DOOR, NO_LOCK, SECRET, TARGETED, Tile

cdef enum:
    UNREACHABLE = 255  # the number of steps to a cell that the search does not reach

cdef enum SearchMode:
    WALKING  # The search goes where an enemy can walk.
    HEARING  # The search goes where the noise of a shot carries.

# Fills `steps`, by `window_index`, with each cell's number of steps from the player, up to `limit`.
cdef void count_steps(const State *state, uint8_t *steps, int limit, SearchMode mode) noexcept nogil
# Whether the floors of two neighbouring cells let an enemy walk from one to the other now. Enemies never jump, drop
# or crouch, and never step from a safe floor onto one that hurts.
cdef bint can_step(const State *state, int x, int y, int to_x, int to_y) noexcept nogil
# Returns the glyph of the automatic lift that would allow that step at one of its ends, or 0.
cdef uint8_t lift_between(const State *state, int x, int y, int to_x, int to_y) noexcept nogil


cdef inline void centre_window(State *state) noexcept nogil:
    """Centre the path window on the player's cell."""
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    if x != state.window_x or y != state.window_y:
        state.window_x, state.window_y, state.paths_are_valid = x, y, False


cdef inline int window_index(const State *state, int x, int y) noexcept nogil:
    """Return a cell's index in the window. Every cell on or past its edge has index 0, which is never reached."""
    cdef int side = state.window_side
    cdef long long column = <long long>x - state.window_x + side // 2
    cdef long long row = <long long>y - state.window_y + side // 2
    return row * side + column if 0 < column < side - 1 and 0 < row < side - 1 else 0


cdef inline bint enemy_can_open(const State *state, int x, int y) noexcept nogil:
    """Whether the cell is a door that is not locked, secret or a target."""
    cdef const Tile *tile = tile_at(state.terrain, x, y)
    return tile.flags & (DOOR | SECRET | TARGETED) == DOOR and tile.lock == NO_LOCK
