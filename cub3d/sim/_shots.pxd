"""What a line of fire meets first. It serves bullets, fists, and each tick of a projectile's flight."""

from cub3d.sim._state cimport Actor, Place, State

cdef enum Mark:
    NO_MARK, SKY_MARK, TERRAIN_MARK, BARREL_MARK, ENEMY_MARK, PLAYER_MARK

cdef struct Shot:
    double x, y, z
    double dx, dy, slope  # a unit vector on the plan, and the climb for each cell
    double reach
    double girth  # a projectile's own radius
    double help, bend  # how far off an enemy the aim may be: in radians to the side, and in slope
    bint is_hostile  # it meets the player, and passes through enemies

cdef struct Impact:
    Mark mark
    double distance, slope  # by which it got there
    Actor *enemy
    Place barrel

cdef Impact follow_shot(State *state, const Shot *shot) noexcept nogil
cdef void land_shot(State *state, const Impact *impact, int damage) noexcept nogil
