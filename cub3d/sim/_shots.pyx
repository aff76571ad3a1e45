"""Trace a shot. Enemies, barrels and the player are upright cylinders, and `_dda.pxd` finds the terrain."""

from libc.math cimport fabs

from cub3d.sim._body cimport player_height
from cub3d.sim._dda cimport HIT_WALL, Hit, Ray, trace
from cub3d.sim._damage cimport burst_barrel, hurt_enemy
from cub3d.sim._maths cimport Vector3, clamp
from cub3d.sim._state cimport current_area, fixture_at, is_clear, player_radius, ray_from, tile_of
from cub3d.sim._terrain cimport floor_to_int, has_sky, is_in_map, tile_at
from cub3d.sim._tiles cimport BARREL, STOPS_SHOTS, Tile

cdef double TARGET_HEIGHT = 0.85  # a target's height, as a fraction of its sprite's
cdef double GRAZE = 0.05  # A shot that passes this far over a target's head or under its feet still hits.
cdef double MAX_ASSIST = 0.15  # Aim assist widens a target by at most this many cells on each side.
cdef double[3] AIMING_POINTS = [0.5, 0.9, 0.15]  # the fractions of a target's height that aim assist tries, in order

cdef struct Cylinder:
    double x, y, z, radius, height


cdef Impact trace_shot(State *state, const Shot *shot) noexcept nogil:
    """Whatever lies straight ahead is hit. Aim assist changes the slope only if the shot would hit no target."""
    cdef Ray ray = ray_from(state, shot.x, shot.y, shot.dx, shot.dy, shot.reach)
    cdef Hit hit
    trace(&ray, shot.z, shot.slope, STOPS_SHOTS, &hit)
    cdef Impact impact = Impact(IMPACT_NONE, shot.reach + shot.radius, shot.slope, NULL, GridCell(0, 0))
    cdef Cylinder player
    if shot.is_hostile:
        player = Cylinder(state.player.x, state.player.y, state.player.z, player_radius(), player_height(&state.player))
        if hits_target(state, shot, &player, 0, &impact):
            impact.type = IMPACT_PLAYER
    else:
        find_enemy(state, shot, 0, &impact)
    if state.terrain.tile_table.has_barrels:
        find_barrel(state, shot, min(hit.distance, impact.distance), &impact)
    if impact.type == IMPACT_NONE and shot.assist_slope > 0:
        find_enemy(state, shot, shot.assist_slope, &impact)
    if impact.type != IMPACT_NONE:
        return impact
    impact.distance = clamp(hit.distance, 0, shot.reach)
    if hit.distance <= shot.reach:
        impact.type = IMPACT_TERRAIN
        if hit.kind == HIT_WALL and not is_in_map(state.terrain, hit.x, hit.y) and has_sky(state.terrain):
            impact.type = IMPACT_SKY  # The shot flew out of the map.
    return impact


cdef void damage_target(State *state, const Shot *shot, const Impact *impact, int damage) noexcept nogil:
    cdef double distance = min(impact.distance, shot.reach)
    cdef Vector3 point
    if impact.type == IMPACT_ENEMY:
        point = Vector3(shot.x + shot.dx * distance, shot.y + shot.dy * distance, shot.z + impact.slope * distance)
        hurt_enemy(state, impact.enemy, damage, point)
    elif impact.type == IMPACT_BARREL:
        burst_barrel(state, impact.barrel.x, impact.barrel.y)


cdef inline bint is_unobstructed(const State *state, const Shot *shot, double slope, double distance) noexcept nogil:
    """Whether the terrain lets the shot travel this far at this slope."""
    distance = min(distance, shot.reach)
    return is_clear(
        state, shot.x, shot.y, shot.z, shot.dx * distance, shot.dy * distance, slope * distance, STOPS_SHOTS
    )


cdef inline bint hits_target(
    const State *state, const Shot *shot, const Cylinder *target, double assist_slope, Impact *impact
) noexcept nogil:
    """Whether the shot hits this target before the nearest impact so far. If so, update its distance and slope."""
    cdef double east = target.x - shot.x, south = target.y - shot.y, slope = shot.slope
    cdef double ahead = east * shot.dx + south * shot.dy
    cdef int point
    if not -shot.radius < ahead < impact.distance:
        return False
    cdef double half_width = target.radius + shot.radius + min(shot.assist_angle * ahead, MAX_ASSIST)
    if not fabs(south * shot.dx - east * shot.dy) <= half_width:
        return False
    ahead = max(ahead, 1e-3)
    if assist_slope == 0:
        if not -GRAZE <= shot.z + slope * ahead - target.z <= target.height + GRAZE:
            return False
        if not is_unobstructed(state, shot, slope, ahead):
            return False
    else:
        for point in range(3):
            slope = (target.z + AIMING_POINTS[point] * target.height - shot.z) / ahead
            if fabs(slope - shot.slope) <= assist_slope and is_unobstructed(state, shot, slope, ahead):
                break
        else:
            return False
    impact.distance, impact.slope = ahead, slope
    return True


cdef void find_enemy(State *state, const Shot *shot, double assist_slope, Impact *impact) noexcept nogil:
    """Make the nearest enemy that the shot hits the impact, if it is nearer than the impact so far."""
    cdef Py_ssize_t i
    cdef Actor *enemy
    cdef const Tile *tile
    cdef Cylinder target
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            tile = tile_of(state, enemy)
            target = Cylinder(enemy.x, enemy.y, enemy.z, tile.radius, tile.size * TARGET_HEIGHT)
            if hits_target(state, shot, &target, assist_slope, impact):
                impact.type, impact.enemy = IMPACT_ENEMY, enemy


cdef void find_barrel(const State *state, const Shot *shot, double reach, Impact *impact) noexcept nogil:
    """Make the first barrel that the shot hits the impact. Sampling the line every half cell misses none."""
    cdef const Tile *tile
    cdef Cylinder target
    cdef int half, x, y
    for half in range(floor_to_int(2 * min(reach, <double>state.terrain.width + state.terrain.height)) + 2):
        x, y = floor_to_int(shot.x + shot.dx * half / 2), floor_to_int(shot.y + shot.dy * half / 2)
        tile = tile_at(state.terrain, x, y)
        if tile.flags & BARREL and not fixture_at(state, x, y).is_taken:
            target = Cylinder(x + 0.5, y + 0.5, current_area(state, x, y).z, tile.radius, tile.size * TARGET_HEIGHT)
            if hits_target(state, shot, &target, 0, impact):
                impact.type, impact.barrel = IMPACT_BARREL, GridCell(x, y)
                return
