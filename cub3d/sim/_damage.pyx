"""What damage does to the player, to an enemy and to a barrel."""

from cub3d.sim._maths cimport Vector, direction, length
from cub3d.sim._phases cimport set_phase
from cub3d.sim._pool cimport add_burst
from cub3d.sim._state cimport (
    DYING, FLINCH, IDLE, START, WIND_UP, add_to_stat, by_difficulty, current_area, emit, fixture_at, random_int,
    tile_of,
)
from cub3d.sim._terrain cimport glyph_at
from cub3d.sim._tiles cimport (
    EVENT_ALERT, EVENT_ENEMY_DEATH, EVENT_HIT, EVENT_HURT, STAT_ARMOR, STAT_HEALTH, STAT_KILLS, STAT_SCORE, EnemyType,
)
from cub3d.sim._triggers cimport answer_death

cdef double EDGE_OF_VIEW = 0.342  # the cosine of 70 degrees

cdef enum:
    DODGE_TICKS = 14


cdef void hurt_player(State *state, int damage, uint8_t source, double from_x, double from_y) noexcept nogil:
    if not damage:  # The attacker has damage=0.
        return
    damage = max(by_difficulty(state, damage, 50, 150), 1)
    cdef int absorbed = min(state.stats[<int>STAT_ARMOR], damage // 2)
    add_to_stat(state, STAT_ARMOR, -absorbed)
    add_to_stat(state, STAT_HEALTH, absorbed - damage)
    emit(state, EVENT_HURT, source, from_x, from_y)


cdef bint faces_player(const State *state, const Actor *enemy) noexcept nogil:
    if enemy.phase != IDLE or not enemy.has_heading:
        return True
    cdef Vector ahead = direction(enemy.heading)
    cdef double east = state.player.x - enemy.x, south = state.player.y - enemy.y
    return east * ahead.x + south * ahead.y >= EDGE_OF_VIEW * length(east, south)


cdef void hurt_enemy(State *state, Actor *enemy, int damage, Vector3 point) noexcept nogil:
    """An enemy that is not facing the player takes double damage. One that survives may dodge and flinch."""
    cdef const EnemyType *enemy_type = tile_of(state, enemy).enemy_type
    enemy.damage += damage if faces_player(state, enemy) else 2 * damage
    if enemy.damage >= enemy_type.health:
        add_to_stat(state, STAT_SCORE, enemy_type.score)
        kill_enemy(state, enemy)
        return
    enemy.was_hit, enemy.hit_x, enemy.hit_y, enemy.hit_z = True, point.x, point.y, point.z
    if enemy.phase == IDLE:
        emit(state, EVENT_ALERT, enemy.glyph, enemy.x, enemy.y)
    emit(state, EVENT_HIT, enemy.glyph, enemy.x, enemy.y)
    if enemy_type.dodges:
        enemy.dodge_ticks, enemy.cooldown = DODGE_TICKS, 0
    if enemy.flinch_immune or enemy_type.dodges and enemy.phase == WIND_UP:
        return
    if enemy.phase == IDLE or random_int(state, 1, 100) <= enemy_type.flinch_chance:
        set_phase(enemy, START if enemy_type.dodges else FLINCH)
        enemy.flinch_immune = True


cdef void kill_enemy(State *state, Actor *enemy) noexcept nogil:
    cdef const EnemyType *enemy_type = tile_of(state, enemy).enemy_type
    enemy.destroyed, enemy.was_hit, enemy.dodge_ticks, enemy.damage = True, False, 0, enemy_type.health
    add_to_stat(state, STAT_KILLS, 1)
    set_phase(enemy, DYING)
    emit(state, EVENT_ENEMY_DEATH, enemy.glyph, enemy.x, enemy.y)
    if tile_of(state, enemy).blast:
        add_burst(state, enemy.glyph, enemy.x, enemy.y, enemy.z)
    enemy.drop = tile_of(state, enemy).drop
    answer_death(state, enemy)


cdef void burst_barrel(State *state, int x, int y) noexcept nogil:
    if add_burst(state, glyph_at(state.terrain, x, y), x + 0.5, y + 0.5, current_area(state, x, y).z):
        fixture_at(state, x, y).is_taken, state.paths_are_valid = True, False
