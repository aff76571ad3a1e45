"""Projectiles in flight, and the sparks and bursts that they end in."""

from libc.math cimport fabs, sqrt
from libc.string cimport memset

from cub3d.sim._body cimport player_height
from cub3d.sim._harm cimport burst_barrel, hurt_player, wound
from cub3d.sim._maths cimport clamp
from cub3d.sim._pool cimport add_effect, centre_of, centre_on, note_place
from cub3d.sim._shots cimport NO_MARK, PLAYER_MARK, SKY_MARK, TERRAIN_MARK, follow_shot, land_shot
from cub3d.sim._state cimport by_difficulty, emit, fixture_at, is_clear, is_on_map, player_radius, tile_of
from cub3d.sim._terrain cimport area_at, floor_to_int, tile_at
from cub3d.sim._tiles cimport BARREL, BOLT, BURST, CUE_BURST, CUE_SPARK, SHELL, SPARK, STOPS_SHOTS, Tile

cdef double GIRTH = 0.15  # more than any target moves in a tick, so that none slips through a projectile
cdef double MUZZLE = 0.6  # the player's shell is first seen this far out
cdef double BLAST_REACH = 2.5
cdef double HIGHEST = 256

cdef enum:
    BOLT_SPEED = 100  # thousandths of a cell a tick
    SHELL_SPEED = 220
    FLIGHT_TICKS = 300
    SPARK_TICKS = 12
    BURST_TICKS = 24
    FUSE_TICKS = 4  # from the flash of a burst to its blast, which makes a chain ripple


cdef double speed_of(const State *state, const Actor *projectile) noexcept nogil:
    """Cells of the plan in a tick."""
    cdef int speed = SHELL_SPEED if projectile.glyph == SHELL else BOLT_SPEED
    if projectile.spares_enemies:
        speed = by_difficulty(state, speed, 85, 120)
    return speed / (1000 * sqrt(1 + projectile.slope * projectile.slope))


cdef void launch(State *state, uint8_t glyph, const Shot *shot, int damage, uint8_t source) noexcept nogil:
    cdef Actor *projectile = add_effect(state, glyph, shot.x, shot.y, shot.z)
    if not projectile:
        return
    projectile.dx, projectile.dy, projectile.slope = shot.dx, shot.dy, clamp(shot.slope, -8, 8)
    projectile.damage, projectile.source, projectile.spares_enemies = damage, source, source != 0
    if not source:
        fly(state, projectile, MUZZLE)


cdef void move_to_impact(
    const State *state, Actor *effect, const Shot *shot, const Impact *impact
) noexcept nogil:
    """A little short of it, so that the sprite is not hidden in what was hit."""
    cdef double margin = 0.15 if impact.mark == TERRAIN_MARK else 0.3
    cdef double way = max(min(impact.distance, shot.reach) - margin, 0.0)
    centre_on(state, effect, shot.x + shot.dx * way, shot.y + shot.dy * way, shot.z + impact.slope * way)
    note_place(effect)


cdef void add_spark(State *state, const Shot *shot, const Impact *impact) noexcept nogil:
    if impact.mark == NO_MARK or impact.mark == SKY_MARK:
        return
    cdef Actor *spark = add_effect(state, SPARK, shot.x, shot.y, shot.z)
    if not spark:
        return
    move_to_impact(state, spark, shot, impact)
    if impact.mark == TERRAIN_MARK and not (state.event_count and state.events[state.event_count - 1].type == CUE_SPARK):
        emit(state, CUE_SPARK, 0, spark.x, spark.y)


cdef void fly(State *state, Actor *projectile, double way) noexcept nogil:
    """A bolt ends in a spark. A shell ends in a burst, and what it strikes takes two fifths of that as well."""
    cdef Shot shot = Shot(
        projectile.x, projectile.y, centre_of(state, projectile), projectile.dx, projectile.dy, projectile.slope,
        way, GIRTH, 0, 0, projectile.spares_enemies,
    )
    cdef Impact impact = follow_shot(state, &shot)
    if impact.mark == NO_MARK:
        centre_on(state, projectile, shot.x + shot.dx * way, shot.y + shot.dy * way, shot.z + shot.slope * way)
        return
    if impact.mark == SKY_MARK:
        projectile.glyph = 0
        return
    cdef bint is_bolt = projectile.glyph == BOLT
    if impact.mark == PLAYER_MARK and is_bolt:
        hurt_player(state, projectile.damage, projectile.source, shot.x - 2 * shot.dx, shot.y - 2 * shot.dy)
        projectile.glyph = 0
        return
    land_shot(state, &impact, projectile.damage if is_bolt else projectile.damage * 2 // 5)
    projectile.glyph, projectile.timer, projectile.frame = SPARK if is_bolt else BURST, 0, 0
    move_to_impact(state, projectile, &shot, &impact)
    if is_bolt:
        emit(state, CUE_SPARK, projectile.source, projectile.x, projectile.y)


cdef int blast_on(
    const State *state, const Actor *burst, double x, double y, double z, double radius, double height
) noexcept nogil:
    """It fades with the distance to the target's skin, and needs a clear line to its middle or its head."""
    cdef double east = x - burst.x, south = y - burst.y, centre = centre_of(state, burst)
    if not (fabs(east) < BLAST_REACH + radius and fabs(south) < BLAST_REACH + radius):
        return 0
    cdef double up = clamp(centre, z, z + height) - centre
    cdef double share = 1 - max(sqrt(east * east + south * south + up * up) - radius, 0.0) / BLAST_REACH
    if share > 0 and (
        is_clear(state, burst.x, burst.y, centre, east, south, z + height / 2 - centre, STOPS_SHOTS)
        or is_clear(state, burst.x, burst.y, centre, east, south, z + height * 0.9 - centre, STOPS_SHOTS)
    ):
        return <int>(burst.damage * share)
    return 0


cdef void blast(State *state, const Actor *burst) noexcept nogil:
    """The player takes half."""
    cdef Py_ssize_t i
    cdef Actor *enemy
    cdef const Tile *tile
    cdef int damage = blast_on(
        state, burst, state.player.x, state.player.y, state.player.z, player_radius(), player_height(&state.player)
    ) // 2
    if damage:
        hurt_player(state, damage, burst.source, burst.x, burst.y)
    for i in range(0 if burst.spares_enemies else state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            tile = tile_of(state, enemy)
            damage = blast_on(state, burst, enemy.x, enemy.y, enemy.z, tile.radius, tile.size)
            if damage:
                wound(state, enemy, damage)
    if state.terrain.tile_table.has_barrels:
        blast_barrels(state, burst)


cdef void blast_barrels(State *state, const Actor *burst) noexcept nogil:
    cdef int x, y
    for y in range(floor_to_int(burst.y - BLAST_REACH), floor_to_int(burst.y + BLAST_REACH) + 1):
        for x in range(floor_to_int(burst.x - BLAST_REACH), floor_to_int(burst.x + BLAST_REACH) + 1):
            if tile_at(state.terrain, x, y).flags & BARREL and not fixture_at(state, x, y).is_taken:
                if blast_on(state, burst, x + 0.5, y + 0.5, area_at(state.terrain, x, y).z, 0, 0.8):
                    burst_barrel(state, x, y)


cdef bint age(State *state, Actor *effect) noexcept nogil:
    """Play its tick, and say whether it lasts."""
    note_place(effect)
    effect.timer += 1
    if effect.glyph == SPARK:
        effect.frame = effect.timer * 4 // SPARK_TICKS
        return effect.timer < SPARK_TICKS
    if effect.glyph == BURST:
        effect.frame = effect.timer * 6 // BURST_TICKS
        if effect.timer == 1:
            emit(state, CUE_BURST, effect.source, effect.x, effect.y)
        elif effect.timer == FUSE_TICKS:
            blast(state, effect)
        return effect.timer < BURST_TICKS
    effect.frame = effect.timer // 4 % 2
    if effect.glyph:
        fly(state, effect, speed_of(state, effect))
    return effect.glyph != 0 and effect.timer < FLIGHT_TICKS


cdef void move_effects(State *state) noexcept nogil:
    """Those that last close ranks, in order. One that is added meanwhile has its first tick now."""
    cdef Py_ssize_t i = 0, kept = 0
    cdef Actor *effect
    while i < state.effect_count:
        effect = &state.effects[i]
        if age(state, effect) and is_on_map(state, effect.x, effect.y) and fabs(effect.z) < HIGHEST:
            if kept < i:
                state.effects[kept] = effect[0]
            kept += 1
        i += 1
    memset(state.effects + kept, 0, (state.effect_count - kept) * sizeof(Actor))
    state.effect_count = kept
