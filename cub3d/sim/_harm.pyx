"""What damage does to the player, to an enemy and to a barrel."""

from cub3d.sim._maths cimport Vector, direction, length
from cub3d.sim._pool cimport add_burst
from cub3d.sim._state cimport DYING, FLINCH, IDLE, START, WIND_UP, by_difficulty, emit, fixture_at, random_int, tile_of
from cub3d.sim._terrain cimport area_at, glyph_at
from cub3d.sim._tiles cimport ARMOR, CUE_ALERT, CUE_EXPLOSION, CUE_HIT, CUE_HURT, STAT_HEALTH, STAT_KILLS, STAT_SCORE, EnemyType

cdef double EDGE_OF_VIEW = 0.342  # the cosine of 70 degrees

cdef enum:
    DASH_TICKS = 14


cdef void hurt_player(State *state, int damage, uint8_t source, double from_x, double from_y) noexcept nogil:
    damage = max(by_difficulty(state, damage, 50, 150), 1)
    cdef int absorbed = min(max(state.stats[<int>ARMOR], 0), damage // 2)
    state.stats[<int>ARMOR] -= absorbed
    state.stats[<int>STAT_HEALTH] = max(state.stats[<int>STAT_HEALTH], damage - absorbed) - (damage - absorbed)
    emit(state, CUE_HURT, source, from_x, from_y)


cdef bint faces_player(const State *state, const Actor *enemy) noexcept nogil:
    if enemy.phase != IDLE or not enemy.has_heading:
        return True
    cdef Vector ahead = direction(enemy.heading)
    cdef double east = state.player.x - enemy.x, south = state.player.y - enemy.y
    return east * ahead.x + south * ahead.y >= EDGE_OF_VIEW * length(east, south)


cdef void wound(State *state, Actor *enemy, int damage) noexcept nogil:
    """An enemy that is taken by surprise takes double."""
    cdef const EnemyType *enemy_type = tile_of(state, enemy).enemy_type
    enemy.damage += damage if faces_player(state, enemy) else 2 * damage
    if enemy.damage >= enemy_type.health:
        state.stats[<int>STAT_SCORE] = min(state.stats[<int>STAT_SCORE] + enemy_type.score, 1000000000)
        destroy(state, enemy)
        return
    if enemy.phase == IDLE:
        emit(state, CUE_ALERT, enemy.glyph, enemy.x, enemy.y)
    emit(state, CUE_HIT, enemy.glyph, enemy.x, enemy.y)
    if enemy_type.is_wary:
        enemy.dash, enemy.cooldown = DASH_TICKS, 0
    if enemy.is_steeled or enemy_type.is_wary and enemy.phase == WIND_UP:
        return
    if enemy.phase == IDLE or random_int(state, 1, 100) <= enemy_type.flinch:
        enter(enemy, START if enemy_type.is_wary else FLINCH)
        enemy.is_steeled = True


cdef void destroy(State *state, Actor *enemy) noexcept nogil:
    enemy.destroyed, enemy.dash, enemy.damage = True, 0, tile_of(state, enemy).enemy_type.health
    state.stats[<int>STAT_KILLS] += 1
    enter(enemy, DYING)
    emit(state, CUE_EXPLOSION, enemy.glyph, enemy.x, enemy.y)
    if tile_of(state, enemy).blast:
        add_burst(state, enemy.glyph, enemy.x, enemy.y, enemy.z)


cdef void burst_barrel(State *state, int x, int y) noexcept nogil:
    if add_burst(state, glyph_at(state.terrain, x, y), x + 0.5, y + 0.5, area_at(state.terrain, x, y).z):
        fixture_at(state, x, y).is_taken, state.flow_is_fresh = True, False
