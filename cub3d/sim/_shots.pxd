"""Find what a shot hits first. This serves bullets, punches, and each tick of a projectile's flight."""

from cub3d.sim._state cimport Actor, GridCell, State

cdef enum ImpactType:
    IMPACT_NONE, IMPACT_SKY, IMPACT_TERRAIN, IMPACT_BARREL, IMPACT_ENEMY, IMPACT_PLAYER

cdef struct Shot:
    double x, y, z
    double dx, dy, slope  # a horizontal unit vector, and how far the shot climbs per cell
    double reach  # the horizontal distance that it covers
    double radius  # a projectile's own radius, or 0
    double assist_angle  # aim assist: how many radians to one side of a target the shot may pass and still hit
    double assist_slope  # aim assist: by how much its slope may be changed to hit an enemy
    bint is_hostile  # If so, it hits the player and passes through enemies.

cdef struct Impact:
    ImpactType type
    double distance
    double slope  # that of the shot, after aim assist
    Actor *enemy
    GridCell barrel

cdef Impact trace_shot(State *state, const Shot *shot) noexcept nogil
# Hurts the enemy, or explodes the barrel, that the shot hit. Any other impact is ignored.
cdef void damage_target(State *state, const Shot *shot, const Impact *impact, int damage) noexcept nogil
