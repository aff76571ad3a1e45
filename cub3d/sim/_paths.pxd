"""How enemies find the player: a flood over the NEAR x NEAR cells around the player, whatever the map's size."""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport NEAR, State
from cub3d.sim._terrain cimport tile_at
from cub3d.sim._tiles cimport DOOR, NO_LOCK, SECRET, Tile

cdef enum:
    FAR = 255  # steps to a cell that the flood does not reach

cdef void flood(State *state, uint8_t *steps, int limit, bint through_doors) noexcept nogil
cdef void refresh_flow(State *state) noexcept nogil


cdef inline int near_index(State *state, int x, int y) noexcept nogil:
    """The place of a cell in the square. Cells on or past its edge share place 0, which is never reached."""
    cdef long long column = <long long>x - state.flow_x + NEAR // 2, row = <long long>y - state.flow_y + NEAR // 2
    return row * NEAR + column if 0 < column < NEAR - 1 and 0 < row < NEAR - 1 else 0


cdef inline bint opens_to_all(const State *state, int x, int y) noexcept nogil:
    """Whether the cell is a door that an enemy can open."""
    cdef const Tile *tile = tile_at(state.terrain, x, y)
    return tile.flags & (DOOR | SECRET) == DOOR and tile.lock == NO_LOCK
