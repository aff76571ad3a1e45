"""How an enemy walks: from the centre of one cell to the centre of the next, reserving both meanwhile.

It therefore never touches a wall or another enemy, and needs no collision test against them. `reserved` marks
the reserved cells, by `window_index`.
"""

from libc.stdint cimport uint8_t

from cub3d.sim._state cimport Actor, State

# What an enemy wants of its next step.
cdef enum StepGoal:
    FOLLOW_PATH  # It takes the shortest path to the player.
    CLOSE_IN  # It has no path, and gets nearer to the player in a straight line.
    RETREAT  # It gets further from the player.
    SIDESTEP  # It leaves the line of fire, and keeps its distance.
    TAKE_COVER  # It gets further from the point where it was last hurt.

# Returns the length of the shortest path from a cell to the player, or UNREACHABLE.
cdef int steps_to_player(State *state, int x, int y) noexcept nogil
# Whether a point is close to the line along which the player is aiming.
cdef bint is_under_fire(const State *state, double x, double y) noexcept nogil
# Whether the terrain leaves an enemy no cell to either side, as the player sees it, to dodge into.
cdef bint is_cornered(const State *state, const Actor *enemy) noexcept nogil
# Reserves the free neighbouring cell that serves the goal best, if any does. If a door or a lift is in the way,
# opens or starts it instead.
cdef void choose_cell(State *state, Actor *enemy, uint8_t *reserved, StepGoal goal) noexcept nogil
# Moves an enemy toward the cell that it has reserved, unless the player is in the way.
cdef void advance(State *state, Actor *enemy, double speed) noexcept nogil
# Walks an idle enemy straight on at half speed. Where it is blocked, it follows a bend or else turns back.
cdef void patrol(State *state, Actor *enemy, uint8_t *reserved) noexcept nogil


cdef inline bint is_at_rest(const Actor *enemy) noexcept nogil:
    """Whether the enemy has arrived in its cell, and has not yet chosen another."""
    return enemy.from_x == enemy.to_x and enemy.from_y == enemy.to_y


cdef inline void turn_round(Actor *enemy) noexcept nogil:
    """Make an enemy walk back to the cell that it came from."""
    enemy.from_x, enemy.from_y, enemy.to_x, enemy.to_y = enemy.to_x, enemy.to_y, enemy.from_x, enemy.from_y
