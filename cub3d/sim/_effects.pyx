"""Projectiles in flight, and the sparks and bursts (explosions) that they end in."""

from libc.math cimport fabs, sqrt
from libc.string cimport memset

from cub3d.sim._body cimport player_height
from cub3d.sim._damage cimport burst_barrel, hurt_player, hurt_enemy
from cub3d.sim._maths cimport Vector3, clamp
from cub3d.sim._pool cimport add_effect, centre_height, move_centre_to, remember_position
from cub3d.sim._shots cimport IMPACT_NONE, IMPACT_PLAYER, IMPACT_SKY, IMPACT_TERRAIN, damage_target, trace_shot
from cub3d.sim._state cimport (
    MAX_TIMER, by_difficulty, current_area, emit, fixture_at, is_clear, is_on_map, player_radius, tile_of,
)
from cub3d.sim._terrain cimport floor_to_int, tile_at
from cub3d.sim._tiles cimport BARREL, BOLT, BURST, EVENT_BURST, EVENT_SPARK, SHELL, SPARK, STOPS_SHOTS, Tile

cdef double PROJECTILE_RADIUS = 0.15  # No target moves this far in a tick, so none can slip through a projectile.
cdef double MUZZLE_DISTANCE = 0.6  # The player's shell first appears this far away.
cdef double BLAST_REACH = 2.5
cdef double MAX_HEIGHT = 256  # An effect that gets this far above or below 0 is removed.

cdef enum:
    BOLT_SPEED = 100  # thousandths of a cell per tick
    SHELL_SPEED = 220
    FLIGHT_TICKS = 300  # After this long a projectile is removed, unless it is still heading for the player.
    SPARK_TICKS = 12
    BURST_TICKS = 24
    FUSE_TICKS = 4  # A burst does its damage this long after it appears, so barrels explode one after another.


cdef double projectile_speed(const State *state, const Actor *projectile) noexcept nogil:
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
        fly(state, projectile, MUZZLE_DISTANCE)


cdef inline void move_along(
    const State *state, Actor *effect, const Shot *shot, double slope, double distance
) noexcept nogil:
    """Put an effect this far along a shot's line."""
    move_centre_to(state, effect, shot.x + shot.dx * distance, shot.y + shot.dy * distance, shot.z + slope * distance)


cdef void move_to_impact(const State *state, Actor *effect, const Shot *shot, const Impact *impact) noexcept nogil:
    """Put an effect a little short of the impact, so that its sprite is not hidden inside what was hit."""
    cdef double margin = 0.15 if impact.type == IMPACT_TERRAIN else 0.3
    cdef double distance = max(min(impact.distance, shot.reach) - margin, 0.0)
    move_along(state, effect, shot, impact.slope, distance)
    remember_position(effect)


cdef void add_spark(State *state, const Shot *shot, const Impact *impact) noexcept nogil:
    if impact.type == IMPACT_NONE or impact.type == IMPACT_SKY:
        return
    cdef Actor *spark = add_effect(state, SPARK, shot.x, shot.y, shot.z)
    if not spark:
        return
    move_to_impact(state, spark, shot, impact)
    # All the pellets of one shot make a single event.
    cdef bint is_repeat = state.event_count and state.events[state.event_count - 1].type == EVENT_SPARK
    if impact.type == IMPACT_TERRAIN and not is_repeat:
        emit(state, EVENT_SPARK, 0, spark.x, spark.y)


cdef void fly(State *state, Actor *projectile, double distance) noexcept nogil:
    """Move a projectile. If it hits something, a bolt becomes a spark and a shell becomes a burst.

    An enemy that a shell hits directly takes two fifths of the burst's damage in addition to the burst.
    """
    cdef Shot shot = Shot(
        projectile.x, projectile.y, centre_height(state, projectile), projectile.dx, projectile.dy, projectile.slope,
        distance, PROJECTILE_RADIUS, 0, 0, projectile.spares_enemies,
    )
    cdef Impact impact = trace_shot(state, &shot)
    if impact.type == IMPACT_NONE:
        move_along(state, projectile, &shot, shot.slope, distance)
        return
    if impact.type == IMPACT_SKY:
        projectile.glyph = 0
        return
    cdef bint is_bolt = projectile.glyph == BOLT
    if impact.type == IMPACT_PLAYER and is_bolt:
        hurt_player(state, projectile.damage, projectile.source, shot.x - 2 * shot.dx, shot.y - 2 * shot.dy)
        projectile.glyph = 0
        return
    damage_target(state, &shot, &impact, projectile.damage if is_bolt else projectile.damage * 2 // 5)
    projectile.glyph, projectile.timer, projectile.frame = SPARK if is_bolt else BURST, 0, 0
    move_to_impact(state, projectile, &shot, &impact)
    if is_bolt:
        emit(state, EVENT_SPARK, projectile.source, projectile.x, projectile.y)


cdef int blast_damage(
    const State *state, const Actor *burst, double x, double y, double z, double radius, double height
) noexcept nogil:
    """Return a burst's damage to an upright cylinder that stands at (x, y, z).

    It falls with the distance to the cylinder's surface, and needs a clear line to its middle or its head.
    """
    cdef double east = x - burst.x, south = y - burst.y, centre = centre_height(state, burst)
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
    """Hurt everything within reach of a burst. The player takes half damage."""
    cdef Py_ssize_t i
    cdef Actor *enemy
    cdef const Tile *tile
    cdef int damage = blast_damage(
        state, burst, state.player.x, state.player.y, state.player.z, player_radius(), player_height(&state.player)
    ) // 2
    if damage:
        hurt_player(state, damage, burst.source, burst.x, burst.y)
    for i in range(0 if burst.spares_enemies else state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            tile = tile_of(state, enemy)
            damage = blast_damage(state, burst, enemy.x, enemy.y, enemy.z, tile.radius, tile.size)
            if damage:
                hurt_enemy(state, enemy, damage, Vector3(burst.x, burst.y, centre_height(state, burst)))
    if state.terrain.tile_table.has_barrels:
        blast_barrels(state, burst)


cdef void blast_barrels(State *state, const Actor *burst) noexcept nogil:
    cdef int x, y
    for y in range(floor_to_int(burst.y - BLAST_REACH), floor_to_int(burst.y + BLAST_REACH) + 1):
        for x in range(floor_to_int(burst.x - BLAST_REACH), floor_to_int(burst.x + BLAST_REACH) + 1):
            if tile_at(state.terrain, x, y).flags & BARREL and not fixture_at(state, x, y).is_taken:
                if blast_damage(state, burst, x + 0.5, y + 0.5, current_area(state, x, y).z, 0, 0.8):
                    burst_barrel(state, x, y)


cdef inline bint is_heading_for_player(const State *state, const Actor *projectile) noexcept nogil:
    """Whether an enemy's projectile has yet to pass the player. A counterattack can come from any distance."""
    cdef double ahead = (state.player.x - projectile.x) * projectile.dx
    ahead += (state.player.y - projectile.y) * projectile.dy
    return projectile.spares_enemies and ahead > 0 and projectile.timer < MAX_TIMER


cdef bint update_effect(State *state, Actor *effect) noexcept nogil:
    """Advance an effect by one tick, and return whether it still exists."""
    remember_position(effect)
    effect.timer += 1
    if effect.glyph == SPARK:
        effect.frame = effect.timer * 4 // SPARK_TICKS
        return effect.timer < SPARK_TICKS
    if effect.glyph == BURST:
        effect.frame = effect.timer * 6 // BURST_TICKS
        if effect.timer == 1:
            emit(state, EVENT_BURST, effect.source, effect.x, effect.y)
        elif effect.timer == FUSE_TICKS:
            blast(state, effect)
        return effect.timer < BURST_TICKS
    effect.frame = effect.timer // 4 % 2
    if effect.glyph:
        fly(state, effect, projectile_speed(state, effect))
    return effect.glyph != 0 and (effect.timer < FLIGHT_TICKS or is_heading_for_player(state, effect))


cdef void move_effects(State *state) noexcept nogil:
    """The survivors are packed at the front in order. An effect that is added meanwhile has its first tick now."""
    cdef Py_ssize_t i = 0, kept = 0
    cdef Actor *effect
    while i < state.effect_count:
        effect = &state.effects[i]
        if update_effect(state, effect) and is_on_map(state, effect.x, effect.y) and fabs(effect.z) < MAX_HEIGHT:
            if kept < i:
                state.effects[kept] = effect[0]
            kept += 1
        i += 1
    memset(state.effects + kept, 0, (state.effect_count - kept) * sizeof(Actor))
    state.effect_count = kept
