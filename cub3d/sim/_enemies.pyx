"""What enemies notice and decide: a table of phases, run with the numbers of each enemy_type."""

from libc.math cimport fabs
from libc.string cimport memset

from cub3d.sim._doors cimport is_occupied
from cub3d.sim._effects cimport launch
from cub3d.sim._gait cimport (
    APPROACH, CLOSE_IN, RETREAT, SIDESTEP, advance, choose_cell, distance_to_player, is_at_rest, is_under_fire,
    patrol, steps_to_player,
)
from cub3d.sim._harm cimport destroy, enter, faces_player, hurt_player
from cub3d.sim._maths cimport Vector, direction, length, clamp
from cub3d.sim._paths cimport FAR, SOUND, centre_square, flood, near_index
from cub3d.sim._pool cimport add_effect, enemy_room, note_place
from cub3d.sim._shots cimport Shot
from cub3d.sim._state cimport (
    ATTACK, CHASE, COLLAPSE, IDLE, NEAR, NOTICE, WIND_UP, WRECK, by_difficulty, ceiling_of, emit, is_clear,
    is_wall, post_enemy, random_int, tile_of,
)
from cub3d.sim._terrain cimport area_at, floor_to_int
from cub3d.sim._tiles cimport (
    BOLT, BURSTS, CUE_ALERT, CUE_WINDUP, ENEMY, PATROLS, SHELL, SPARK, STOMPS, STOPS_SHOTS, STOPS_SIGHT, STRIKES,
    THROWS_BOLTS, Attack, EnemyType,
)

ctypedef void (*Think)(State *state, Actor *enemy, uint8_t *held) noexcept nogil

cdef struct Phase:
    int frame, frames  # in the enemy's strip: the first, and how many it cycles through
    int ticks, then  # how long the phase lasts (0 until something ends it), and the phase that follows
    Think think  # runs each tick

PHASES = ("idle", "notice", "chase", "wind_up", "attack", "flinch", "start", "dying", "collapse", "wreck")
cdef Phase[10] PHASE_TABLE = [
    Phase(0, 2, 0, IDLE, look),
    Phase(0, 2, 20, CHASE, NULL),
    Phase(0, 2, 0, CHASE, chase),
    Phase(2, 1, 0, ATTACK, wind_up),
    Phase(3, 1, 0, CHASE, follow_through),
    Phase(4, 1, 10, CHASE, NULL),
    Phase(4, 1, 3, CHASE, NULL),  # so brief that a shooter answers before the pistol's third shot
    Phase(5, 1, 10, COLLAPSE, NULL),
    Phase(6, 1, 12, WRECK, NULL),
    Phase(7, 1, 0, WRECK, NULL),
]

cdef double SIGHT = 14  # cells
cdef double TOUCH = 0.9  # an enemy notices a player who is this near, even behind it
cdef double DODGE = 0.6  # moving this far during a wind-up halves the chance of being shot
cdef double LUNGE = 0.3  # an attack that has begun reaches this much further
cdef double DASH_SPEED = 0.1
cdef double CLIMB_SPEED = 0.04
cdef double FAN = 0.22  # radians between projectiles

cdef enum:
    EARSHOT = 10  # steps, round corners but not through closed doors
    TICKS_A_FRAME = 12
    ATTACK_TICKS = 12
    VOLLEY_TICKS = 9
    LONGEST = 1 << 20  # at which a timer stops


cdef inline const EnemyType *enemy_type_of(const State *state, const Actor *enemy) noexcept nogil:
    return tile_of(state, enemy).enemy_type


cdef inline double eye_of(const State *state, const Actor *enemy) noexcept nogil:
    cdef double ceiling = ceiling_of(area_at(state.terrain, floor_to_int(enemy.x), floor_to_int(enemy.y)))
    return min(enemy.z + tile_of(state, enemy).size / 2, (enemy.z + ceiling * 3) / 4)


cdef inline double range_to_player(const State *state, const Actor *enemy) noexcept nogil:
    return length(distance_to_player(state, enemy.x, enemy.y), state.player.z - enemy.z)


cdef inline bint has_line(const State *state, const Actor *enemy, int stopped_by) noexcept nogil:
    """To the player's eye."""
    cdef double x = enemy.x, y = enemy.y, z = eye_of(state, enemy)
    return is_clear(state, x, y, z, state.player.x - x, state.player.y - y, state.player.eye - z, stopped_by)


cdef void notice(State *state, Actor *enemy) noexcept nogil:
    enter(enemy, NOTICE)
    enemy.cooldown = random_int(state, 0, 30)  # so that a group does not fire as one
    emit(state, CUE_ALERT, enemy.glyph, enemy.x, enemy.y)


cdef void look(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    cdef double distance = range_to_player(state, enemy)
    if distance <= SIGHT and (distance <= TOUCH or faces_player(state, enemy)) and has_line(state, enemy, STOPS_SIGHT):
        notice(state, enemy)
    elif tile_of(state, enemy).flags & PATROLS:
        patrol(state, enemy, held)


cdef void chase(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    cdef const EnemyType *enemy_type = enemy_type_of(state, enemy)
    cdef double distance = range_to_player(state, enemy)
    cdef bint has_shot = distance <= enemy_type.range and has_line(state, enemy, STOPS_SHOTS)
    enemy.cooldown = max(0, enemy.cooldown - 1)
    if has_shot and enemy.cooldown == 0:
        begin_attack(state, enemy, distance)
    elif enemy.dash:
        pass
    elif not has_shot or distance > enemy_type.stand_off:
        if is_at_rest(enemy):
            seek(state, enemy, held, distance)
        advance(state, enemy, enemy_type.speed)
    elif distance < enemy_type.keep_off:
        back_away(state, enemy, held)
    elif enemy_type.keep_off:
        if is_at_rest(enemy) and random_int(state, 1, 40) == 1:
            choose_cell(state, enemy, held, SIDESTEP)
        advance(state, enemy, enemy_type.speed)


cdef void seek(State *state, Actor *enemy, uint8_t *held, double distance) noexcept nogil:
    if steps_to_player(state, enemy.from_x, enemy.from_y) != FAR:
        choose_cell(state, enemy, held, APPROACH)
    elif distance <= SIGHT and has_line(state, enemy, STOPS_SIGHT):
        choose_cell(state, enemy, held, CLOSE_IN)


cdef void back_away(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    if is_at_rest(enemy):
        choose_cell(state, enemy, held, RETREAT)
    elif (
        distance_to_player(state, enemy.to_x + 0.5, enemy.to_y + 0.5)
        < distance_to_player(state, enemy.from_x + 0.5, enemy.from_y + 0.5)
    ):
        enemy.from_x, enemy.from_y, enemy.to_x, enemy.to_y = enemy.to_x, enemy.to_y, enemy.from_x, enemy.from_y
    advance(state, enemy, enemy_type_of(state, enemy).speed * 2)


cdef void dodge(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    """Dart out of the line of fire, whatever else it is doing."""
    if is_at_rest(enemy) and is_under_fire(state, enemy.x, enemy.y):
        choose_cell(state, enemy, held, SIDESTEP)
    enemy.dash = 0 if is_at_rest(enemy) else enemy.dash - 1
    advance(state, enemy, DASH_SPEED)


cdef void begin_attack(State *state, Actor *enemy, double distance) noexcept nogil:
    cdef const EnemyType *enemy_type = enemy_type_of(state, enemy)
    enemy.attack = (enemy.attack + 1) % enemy_type.attack_count
    while enemy_type.attacks[enemy.attack].range < distance:  # the longest does reach
        enemy.attack = (enemy.attack + 1) % enemy_type.attack_count
    enter(enemy, WIND_UP)
    enemy.aim_x, enemy.aim_y = state.player.x, state.player.y
    emit(state, CUE_WINDUP, enemy.glyph, enemy.x, enemy.y)


cdef void wind_up(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    cdef const EnemyType *enemy_type = enemy_type_of(state, enemy)
    if enemy.timer < enemy_type.attacks[enemy.attack].wind_up:
        return
    enter(enemy, ATTACK)
    enemy.is_steeled, enemy.cooldown = False, by_difficulty(state, enemy_type.cooldown, 130, 70)
    if enemy_type.is_boss and 2 * enemy.damage >= enemy_type.health:
        enemy.cooldown //= 2
    deliver(state, enemy, &enemy_type.attacks[enemy.attack])


cdef void follow_through(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    cdef const Attack *attack = &enemy_type_of(state, enemy).attacks[enemy.attack]
    cdef int last_volley = (attack.volleys - 1) * VOLLEY_TICKS
    if enemy.timer >= last_volley + ATTACK_TICKS:
        enter(enemy, CHASE)
    elif enemy.timer <= last_volley and enemy.timer % VOLLEY_TICKS == 0:
        deliver(state, enemy, attack)


cdef void deliver(State *state, Actor *enemy, const Attack *attack) noexcept nogil:
    if attack.type == BURSTS:
        destroy(state, enemy)
        return
    emit(state, attack.cue, enemy.glyph, enemy.x, enemy.y)
    cdef int odds = 100
    if attack.type == STRIKES:
        odds = 200 if distance_to_player(state, enemy.aim_x, enemy.aim_y) > DODGE else 100
    elif attack.type == STOMPS:
        ring_of_sparks(state, enemy, attack.range)
        if not state.player.on_ground:
            return
    else:
        hurl(state, enemy, attack)
        return
    if range_to_player(state, enemy) <= attack.range + LUNGE and has_line(state, enemy, STOPS_SHOTS):
        if random_int(state, 1, odds) <= attack.accuracy:
            hurt_player(state, random_int(state, attack.damage, attack.damage * 3 // 2), enemy.glyph, enemy.x, enemy.y)


cdef void ring_of_sparks(State *state, const Actor *enemy, double radius) noexcept nogil:
    cdef Vector way
    cdef int i
    for i in range(12):
        way = direction(i * 0.5236)
        add_effect(state, SPARK, enemy.x + way.x * radius / 2, enemy.y + way.y * radius / 2, enemy.z + 0.15)


cdef void hurl(State *state, const Actor *enemy, const Attack *attack) noexcept nogil:
    """At where the player is now, so moving on is enough to dodge one that comes alone."""
    cdef double distance = distance_to_player(state, enemy.x, enemy.y), z = eye_of(state, enemy)
    if not 1e-3 < distance < NEAR:
        return
    cdef bint is_bolt = attack.type == THROWS_BOLTS
    cdef double east = (state.player.x - enemy.x) / distance, south = (state.player.y - enemy.y) / distance
    cdef double slope = ((state.player.eye if is_bolt else state.player.z) - z) / distance
    cdef Shot shot = Shot(enemy.x, enemy.y, z, 0, 0, slope, 0, 0, 0, 0, True)
    cdef Vector turn
    cdef int i, damage
    for i in range(attack.fan):
        turn = direction((i - (attack.fan - 1) / 2.0) * FAN)
        shot.dx, shot.dy = east * turn.x - south * turn.y, south * turn.x + east * turn.y
        damage = random_int(state, attack.damage, attack.damage * 3 // 2) if is_bolt else attack.damage
        launch(state, BOLT if is_bolt else SHELL, &shot, damage, enemy.glyph)


cdef void make_noise(State *state) noexcept nogil:
    cdef uint8_t steps[NEAR * NEAR]
    cdef bint is_flooded = False
    cdef Py_ssize_t i
    cdef Actor *enemy
    centre_square(state)
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if enemy.phase != IDLE or fabs(enemy.x - state.player.x) + fabs(enemy.y - state.player.y) > EARSHOT + 4:
            continue
        if not is_flooded:
            flood(state, steps, EARSHOT, SOUND)
            is_flooded = True
        if steps[near_index(state, enemy.to_x, enemy.to_y)] != FAR:
            notice(state, enemy)


cdef void move_enemies(State *state) noexcept nogil:
    cdef uint8_t held[NEAR * NEAR]
    cdef Py_ssize_t i
    cdef Actor *enemy
    centre_square(state)
    memset(held, False, NEAR * NEAR)
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            held[near_index(state, enemy.from_x, enemy.from_y)] = True
            held[near_index(state, enemy.to_x, enemy.to_y)] = True
    for i in range(state.enemy_count):
        move_enemy(state, &state.actors[i], held, state.ticks // TICKS_A_FRAME + i)


cdef inline void move_enemy(State *state, Actor *enemy, uint8_t *held, long long beat) noexcept nogil:
    cdef const Phase *phase = &PHASE_TABLE[enemy.phase]
    cdef double floor
    note_place(enemy)
    enemy.timer = min(enemy.timer + 1, LONGEST)
    if phase.ticks and enemy.timer >= phase.ticks:
        enter(enemy, phase.then)
    elif phase.think:
        phase.think(state, enemy, held)
    if enemy.dash:
        dodge(state, enemy, held)
    if state.terrain.areas:
        floor = area_at(state.terrain, floor_to_int(enemy.x), floor_to_int(enemy.y)).z
        enemy.z = clamp(floor, enemy.z - CLIMB_SPEED, enemy.z + CLIMB_SPEED)
    phase = &PHASE_TABLE[enemy.phase]
    enemy.frame = phase.frame + (beat & (phase.frames - 1))


cdef const Actor *find_boss(const State *state) noexcept nogil:
    """One that lives, and for choice one that is roused."""
    cdef const Actor *boss = NULL
    cdef Py_ssize_t i
    for i in range(state.enemy_count):
        if not state.actors[i].destroyed and enemy_type_of(state, &state.actors[i]).is_boss:
            boss = &state.actors[i]
            if boss.phase != IDLE:
                break
    return boss


cdef Actor *spawn_enemy(State *state, uint8_t glyph, int x, int y) noexcept nogil:
    cdef Actor *enemy = NULL
    cdef Py_ssize_t i
    if not state.terrain.tile_table.tiles[glyph].flags & ENEMY or is_wall(state, x, y) or is_occupied(state, x, y):
        return NULL
    if state.enemy_count < enemy_room(state):
        enemy = &state.actors[state.enemy_count]
        state.enemy_count += 1
    else:
        for i in range(state.enemy_count):
            if state.actors[i].phase == WRECK and not (enemy and enemy.timer >= state.actors[i].timer):
                enemy = &state.actors[i]
    if enemy:
        post_enemy(state.terrain, enemy, glyph, x, y)
        enter(enemy, CHASE)
    return enemy
