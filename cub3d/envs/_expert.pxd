"""A player that knows the map. It follows a route, uses the doors, switches and lifts on it,
and shoots an enemy that is its goal.
"""

from cub3d.envs._planner cimport Route
from cub3d.sim._maths cimport Vector
from cub3d.sim._state cimport Command, State

cdef enum:
    CONTINUOUS_TURN = 2  # the `turn` of a command when a continuous action turns as fast as it can

# The place in `actions` of the best one to hold for so many ticks.
cdef int best_action(
    const State *state, const Route *route, const Command *actions, int count, int ticks
) noexcept nogil
# The best forward, strafe and turn to hold for so many ticks, each from -1 to 1.
cdef void best_motion(const State *state, const Route *route, int ticks, float *out) noexcept nogil
# The centre of the route's end, or the enemy that stands there.
cdef Vector goal_of(const Route *route) noexcept nogil
# The angle from the player's heading to a point, from -pi to pi. It is positive to the right.
cdef double bearing_of(const State *state, Vector point) noexcept nogil
# Whether `use` would now try a closed door, start a lift, or throw a switch whose lifts are at rest.
cdef bint should_use(const State *state) noexcept nogil
cdef bint faces_enemy(const State *state) noexcept nogil
