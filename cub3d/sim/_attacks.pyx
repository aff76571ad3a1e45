"""Enemies' attacks: choosing one, winding it up, and delivering it."""

from libc.math cimport fabs

from cub3d.sim._damage cimport hurt_player, kill_enemy
from cub3d.sim._effects cimport launch
from cub3d.sim._maths cimport Vector, Vector3, direction, length
from cub3d.sim._paths cimport UNREACHABLE
from cub3d.sim._phases cimport set_phase
from cub3d.sim._pool cimport add_effect
from cub3d.sim._senses cimport distance_to_player, eye_of, has_line, has_line_from, range_to_player
from cub3d.sim._shots cimport Shot
from cub3d.sim._state cimport ATTACK, CHASE, WIND_UP, by_difficulty, current_area, emit, random_int, tile_of
from cub3d.sim._steering cimport is_cornered, steps_to_player
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport (
    ATTACK_BOLT, ATTACK_EXPLODE, ATTACK_HITSCAN, ATTACK_STOMP, BOLT, EVENT_WINDUP, SHELL, SPARK, STOPS_SHOTS,
    Attack, EnemyType, Tile,
)

cdef double EVASION = 0.6  # A player who moves this far during a wind-up halves the accuracy of a hitscan attack.
cdef double LUNGE = 0.3  # An attack that has begun reaches this much further than its range.
cdef double LEAN = 0.5  # A counterattack can come from this far outside the enemy's body.
cdef double FAN_ANGLE = 0.22  # radians between projectiles that are thrown together

cdef enum:
    ATTACK_TICKS = 12  # from the last volley until the enemy moves again
    VOLLEY_TICKS = 9  # between volleys


cdef void begin_wind_up(State *state, Actor *enemy, int attack) noexcept nogil:
    set_phase(enemy, WIND_UP)
    enemy.attack, enemy.aim_x, enemy.aim_y = attack, state.player.x, state.player.y
    emit(state, EVENT_WINDUP, enemy.glyph, enemy.x, enemy.y)


cdef void begin_attack(State *state, Actor *enemy, double distance) noexcept nogil:
    cdef const EnemyType *enemy_type = tile_of(state, enemy).enemy_type
    cdef int attack = (enemy.attack + 1) % enemy_type.usual_count
    while enemy_type.attacks[attack].range < distance:
        attack = (attack + 1) % enemy_type.usual_count
    begin_wind_up(state, enemy, attack)


cdef bint needs_counterattack(State *state, const Actor *enemy) noexcept nogil:
    """Whether the player could go on hurting this enemy with little to fear from its usual attacks."""
    cdef const EnemyType *enemy_type = tile_of(state, enemy).enemy_type
    cdef int steps = steps_to_player(state, enemy.to_x, enemy.to_y)
    # A player who stands on the very edge of a high ledge is above a cell that the enemy can walk to.
    cdef double floor = current_area(state, floor_to_int(state.player.x), floor_to_int(state.player.y)).z
    if steps == UNREACHABLE or state.player.z - floor >= 1:
        return True
    if enemy_type.charge_steps and enemy_type.speed:
        return steps > enemy_type.charge_steps or is_cornered(state, enemy)
    return range_to_player(state, enemy) > enemy_type.range or not has_line(state, enemy, STOPS_SHOTS)


cdef bint find_muzzle(const State *state, const Actor *enemy, Vector3 *muzzle) noexcept nogil:
    """Choose the point that the current attack comes from, and return whether it has a clear shot at the player.

    That is normally the enemy's eye. But the player can hit a shoulder or a head that sticks out while the eye is
    hidden. A counterattack then comes from the point that was hit, back along the line that the shot took.
    """
    cdef const Tile *tile = tile_of(state, enemy)
    cdef Vector3 hit = Vector3(enemy.hit_x, enemy.hit_y, enemy.hit_z)
    muzzle[0] = eye_of(state, enemy)
    if has_line_from(state, muzzle[0], STOPS_SHOTS):
        return True
    if (
        enemy.attack == tile.enemy_type.usual_count
        and length(hit.x - enemy.x, hit.y - enemy.y) <= tile.radius + LEAN
        and fabs(hit.z - enemy.z - tile.size / 2) <= tile.size / 2 + LEAN
        and has_line_from(state, hit, STOPS_SHOTS)
    ):
        muzzle[0] = hit
        return True
    return False


cdef void answer_hit(State *state, Actor *enemy) noexcept nogil:
    """The counterattack waits for no cooldown and no flinch, or a weak enemy would die before it could answer."""
    if enemy.phase == WIND_UP or enemy.phase == ATTACK or not needs_counterattack(state, enemy):
        return
    cdef int last_attack = enemy.attack
    cdef Vector3 muzzle
    enemy.attack = tile_of(state, enemy).enemy_type.usual_count
    if find_muzzle(state, enemy, &muzzle):
        begin_wind_up(state, enemy, enemy.attack)
        enemy.flinch_immune = True
    else:
        enemy.attack = last_attack


cdef void wind_up(State *state, Actor *enemy) noexcept nogil:
    cdef const EnemyType *enemy_type = tile_of(state, enemy).enemy_type
    if enemy.timer < enemy_type.attacks[enemy.attack].wind_up:
        return
    set_phase(enemy, ATTACK)
    enemy.flinch_immune, enemy.cooldown = False, by_difficulty(state, enemy_type.cooldown, 130, 70)
    if enemy_type.is_boss and 2 * enemy.damage >= enemy_type.health:
        enemy.cooldown //= 2
    deliver(state, enemy, &enemy_type.attacks[enemy.attack])


cdef void continue_attack(State *state, Actor *enemy) noexcept nogil:
    cdef const Attack *attack = &tile_of(state, enemy).enemy_type.attacks[enemy.attack]
    cdef int last_volley = (attack.volleys - 1) * VOLLEY_TICKS
    if enemy.timer >= last_volley + ATTACK_TICKS:
        set_phase(enemy, CHASE)
    elif enemy.timer <= last_volley and enemy.timer % VOLLEY_TICKS == 0:
        deliver(state, enemy, attack)


cdef void deliver(State *state, Actor *enemy, const Attack *attack) noexcept nogil:
    """Carry out one volley of an attack."""
    if attack.type == ATTACK_EXPLODE:
        kill_enemy(state, enemy)
        return
    emit(state, attack.event, enemy.glyph, enemy.x, enemy.y)
    cdef Vector3 muzzle
    cdef bint has_shot = find_muzzle(state, enemy, &muzzle)
    cdef int odds = 100  # The attack hits `accuracy` times in this many.
    if attack.type == ATTACK_HITSCAN:
        odds = 200 if distance_to_player(state, enemy.aim_x, enemy.aim_y) > EVASION else 100
    elif attack.type == ATTACK_STOMP:
        ring_of_sparks(state, enemy, attack.range / 2)
        if not state.player.on_ground:
            return
    else:
        throw_projectiles(state, enemy, attack, muzzle)
        return
    if has_shot and range_to_player(state, enemy) <= attack.range + LUNGE:
        if random_int(state, 1, odds) <= attack.accuracy:
            hurt_player(state, random_damage(state, attack), enemy.glyph, enemy.x, enemy.y)


cdef inline int random_damage(State *state, const Attack *attack) noexcept nogil:
    return random_int(state, attack.damage, attack.damage * 3 // 2)


cdef void ring_of_sparks(State *state, const Actor *enemy, double radius) noexcept nogil:
    cdef Vector outward
    cdef int i
    for i in range(12):
        outward = direction(i * 0.5236)  # a twelfth of a turn
        add_effect(state, SPARK, enemy.x + outward.x * radius, enemy.y + outward.y * radius, enemy.z + 0.15)


cdef void throw_projectiles(State *state, const Actor *enemy, const Attack *attack, Vector3 muzzle) noexcept nogil:
    """Aim at where the player is now, so that a player who keeps moving dodges a single projectile."""
    cdef double distance = distance_to_player(state, muzzle.x, muzzle.y)
    if not 1e-3 < distance < 1e9:  # There is no direction to a player who is straight above, or far off the map.
        return
    cdef bint is_bolt = attack.type == ATTACK_BOLT
    cdef double east = (state.player.x - muzzle.x) / distance, south = (state.player.y - muzzle.y) / distance
    cdef double slope = ((state.player.eye if is_bolt else state.player.z) - muzzle.z) / distance
    cdef Shot shot = Shot(muzzle.x, muzzle.y, muzzle.z, 0, 0, slope, 0, 0, 0, 0, True)
    cdef Vector turn
    cdef int i, damage
    for i in range(attack.projectiles):
        turn = direction((i - (attack.projectiles - 1) / 2.0) * FAN_ANGLE)
        shot.dx, shot.dy = east * turn.x - south * turn.y, south * turn.x + east * turn.y
        damage = random_damage(state, attack) if is_bolt else attack.damage
        launch(state, BOLT if is_bolt else SHELL, &shot, damage, enemy.glyph)
