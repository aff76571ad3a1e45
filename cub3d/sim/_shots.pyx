"""Targets are upright cylinders, and the terrain is met by the one ray walk."""

from libc.math cimport fabs

from cub3d.sim._body cimport player_height
from cub3d.sim._dda cimport HIT_WALL, Hit, Ray, trace
from cub3d.sim._harm cimport burst_barrel, wound
from cub3d.sim._maths cimport clamp
from cub3d.sim._state cimport fixture_at, is_clear, player_radius, ray_from, tile_of
from cub3d.sim._terrain cimport area_at, floor_to_int, tile_at
from cub3d.sim._tiles cimport BARREL, STOPS_SHOTS, Area, Tile

cdef double TALLNESS = 0.85  # a target's height, as a part of its sprite's
cdef double GRAZE = 0.05  # over a target's head or under its feet
cdef double MOST_HELP = 0.15  # cells
cdef double[3] AIMING_POINTS = [0.5, 0.9, 0.15]  # parts of a target's height, in the order that they are tried

cdef struct Target:
    double x, y, z, radius, height


cdef Impact follow_shot(State *state, const Shot *shot) noexcept nogil:
    """What lies straight ahead comes first. Only a shot that would hit no target bends to an enemy."""
    cdef Ray ray = ray_from(state, shot.x, shot.y, shot.dx, shot.dy, shot.reach)
    cdef Hit hit
    trace(&ray, shot.z, shot.slope, STOPS_SHOTS, &hit)
    cdef Impact impact = Impact(NO_MARK, shot.reach + shot.girth, shot.slope, NULL, Place(0, 0))
    cdef Target player
    if shot.is_hostile:
        player = Target(state.player.x, state.player.y, state.player.z, player_radius(), player_height(&state.player))
        if strikes(state, shot, &player, 0, &impact):
            impact.mark = PLAYER_MARK
    else:
        find_enemy(state, shot, 0, &impact)
    if state.terrain.tile_table.has_barrels:
        find_barrel(state, shot, min(hit.distance, impact.distance), &impact)
    if impact.mark == NO_MARK and shot.bend > 0:
        find_enemy(state, shot, shot.bend, &impact)
    if impact.mark != NO_MARK:
        return impact
    cdef const Area *area = &state.terrain.tile_table.areas[hit.area]
    impact.distance = clamp(hit.distance, 0, shot.reach)
    if hit.distance <= shot.reach:
        impact.mark = TERRAIN_MARK
        if area.under_sky and hit.kind == HIT_WALL and shot.z + shot.slope * hit.distance > area.top:
            impact.mark = SKY_MARK
    return impact


cdef void land_shot(State *state, const Impact *impact, int damage) noexcept nogil:
    """On an enemy or a barrel."""
    if impact.mark == ENEMY_MARK:
        wound(state, impact.enemy, damage)
    elif impact.mark == BARREL_MARK:
        burst_barrel(state, impact.barrel.x, impact.barrel.y)


cdef inline bint arrives(const State *state, const Shot *shot, double slope, double distance) noexcept nogil:
    distance = min(distance, shot.reach)
    return is_clear(
        state, shot.x, shot.y, shot.z, shot.dx * distance, shot.dy * distance, slope * distance, STOPS_SHOTS
    )


cdef inline bint strikes(
    const State *state, const Shot *shot, const Target *target, double bend, Impact *impact
) noexcept nogil:
    """Whether the target is hit, and is nearer than the impact so far, which it then replaces."""
    cdef double east = target.x - shot.x, south = target.y - shot.y, slope = shot.slope
    cdef double ahead = east * shot.dx + south * shot.dy
    cdef int point
    if not -shot.girth < ahead < impact.distance:
        return False
    if not fabs(south * shot.dx - east * shot.dy) <= target.radius + shot.girth + min(shot.help * ahead, MOST_HELP):
        return False
    ahead = max(ahead, 1e-3)
    if bend == 0:
        if not -GRAZE <= shot.z + slope * ahead - target.z <= target.height + GRAZE:
            return False
        if not arrives(state, shot, slope, ahead):
            return False
    else:
        for point in range(3):
            slope = (target.z + AIMING_POINTS[point] * target.height - shot.z) / ahead
            if fabs(slope - shot.slope) <= bend and arrives(state, shot, slope, ahead):
                break
        else:
            return False
    impact.distance, impact.slope = ahead, slope
    return True


cdef void find_enemy(State *state, const Shot *shot, double bend, Impact *impact) noexcept nogil:
    cdef Py_ssize_t i
    cdef Actor *enemy
    cdef const Tile *tile
    cdef Target target
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            tile = tile_of(state, enemy)
            target = Target(enemy.x, enemy.y, enemy.z, tile.radius, tile.size * TALLNESS)
            if strikes(state, shot, &target, bend, impact):
                impact.mark, impact.enemy = ENEMY_MARK, enemy


cdef void find_barrel(const State *state, const Shot *shot, double reach, Impact *impact) noexcept nogil:
    """Look at the cell under each half cell of the line, which is close enough to miss no barrel."""
    cdef const Tile *tile
    cdef Target target
    cdef int half, x, y
    for half in range(floor_to_int(2 * min(reach, <double>state.terrain.width + state.terrain.height)) + 2):
        x, y = floor_to_int(shot.x + shot.dx * half / 2), floor_to_int(shot.y + shot.dy * half / 2)
        tile = tile_at(state.terrain, x, y)
        if tile.flags & BARREL and not fixture_at(state, x, y).is_taken:
            target = Target(x + 0.5, y + 0.5, area_at(state.terrain, x, y).z, tile.radius, tile.size * TALLNESS)
            if strikes(state, shot, &target, 0, impact):
                impact.mark, impact.barrel = BARREL_MARK, Place(x, y)
                return
