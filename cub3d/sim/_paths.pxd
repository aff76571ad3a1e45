"""How enemies find the player: a flood over the NEAR x NEAR cells around the player, whatever the map's size."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport NEAR, State
from cub3d.sim._terrain cimport floor_to_int, tile_at
from cub3d.sim._tiles cimport DOOR, NO_LOCK, SECRET, Tile

cdef enum:
    FAR = 255  # steps to a cell that the flood does not reach

# What a flood follows.
cdef enum Traveller:
    FEET, SOUND

cdef void flood(const State *state, uint8_t *steps, int limit, Traveller traveller) noexcept nogil
cdef bint can_step(const State *state, int x, int y, int to_x, int to_y) noexcept nogil


cdef inline void centre_square(State *state) noexcept nogil:
    cdef int x = floor_to_int(state.player.x), y = floor_to_int(state.player.y)
    if x != state.flow_x or y != state.flow_y:
        state.flow_x, state.flow_y, state.flow_is_fresh = x, y, False


cdef inline int near_index(const State *state, int x, int y) noexcept nogil:
    """The place of a cell in the square. Cells on or past its edge share place 0, which is never reached."""
    cdef long long column = <long long>x - state.flow_x + NEAR // 2, row = <long long>y - state.flow_y + NEAR // 2
    return row * NEAR + column if 0 < column < NEAR - 1 and 0 < row < NEAR - 1 else 0


cdef inline bint opens_to_all(const State *state, int x, int y) noexcept nogil:
    """Whether the cell is a door that an enemy can open."""
    cdef const Tile *tile = tile_at(state.terrain, x, y)
    return tile.flags & (DOOR | SECRET) == DOOR and tile.lock == NO_LOCK
