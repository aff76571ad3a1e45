"""What an enemy can tell about the player: how far away the player is, and whether there is a clear line."""

from cub3d.sim._maths cimport Vector3, length
from cub3d.sim._state cimport Actor, State, ceiling_of, current_area, is_clear, tile_of
from cub3d.sim._terrain cimport floor_to_int


cdef inline double distance_to_player(const State *state, double x, double y) noexcept nogil:
    """Return the horizontal distance from a point to the player."""
    return length(state.player.x - x, state.player.y - y)


cdef inline double range_to_player(const State *state, const Actor *enemy) noexcept nogil:
    """Return the distance in three dimensions from an enemy's feet to the player's."""
    return length(distance_to_player(state, enemy.x, enemy.y), state.player.z - enemy.z)


cdef inline Vector3 eye_of(const State *state, const Actor *enemy) noexcept nogil:
    """Return the point that an enemy looks and fires from: half way up its body, and well below the ceiling."""
    cdef double ceiling = ceiling_of(current_area(state, floor_to_int(enemy.x), floor_to_int(enemy.y)))
    return Vector3(enemy.x, enemy.y, min(enemy.z + tile_of(state, enemy).size / 2, (enemy.z + ceiling * 3) / 4))


cdef inline bint has_line_from(const State *state, Vector3 point, int stopped_by) noexcept nogil:
    """Whether the line from a point to the player's eye is clear. `stopped_by` is STOPS_SIGHT or STOPS_SHOTS."""
    cdef double dx = state.player.x - point.x, dy = state.player.y - point.y, dz = state.player.eye - point.z
    return is_clear(state, point.x, point.y, point.z, dx, dy, dz, stopped_by)


cdef inline bint has_line(const State *state, const Actor *enemy, int stopped_by) noexcept nogil:
    """Whether the line from an enemy's eye to the player's is clear."""
    return has_line_from(state, eye_of(state, enemy), stopped_by)
