"""The state machine that every enemy runs: what it notices, and whether it attacks, approaches or backs away."""

from libc.math cimport fabs
from libc.string cimport memset

from cub3d.sim._attacks cimport answer_hit, begin_attack, continue_attack, wind_up
from cub3d.sim._damage cimport faces_player
from cub3d.sim._doors cimport is_occupied
from cub3d.sim._maths cimport clamp, length
from cub3d.sim._paths cimport HEARING, UNREACHABLE, centre_window, count_steps, window_index
from cub3d.sim._phases cimport set_phase, wake
from cub3d.sim._pool cimport enemy_slots, remember_position
from cub3d.sim._senses cimport distance_to_player, has_line, range_to_player
from cub3d.sim._state cimport (
    ATTACK, CHASE, COLLAPSE, DYING, FLINCH, IDLE, MAX_TIMER, NOTICE, PATH_WINDOW, PHASE_COUNT, START, WIND_UP, WRECK,
    current_area, emit, init_enemy, is_wall, random_int, tile_of,
)
from cub3d.sim._steering cimport (
    CLOSE_IN, FOLLOW_PATH, RETREAT, SIDESTEP, TAKE_COVER, advance, choose_cell, is_at_rest, is_under_fire, patrol,
    steps_to_player, turn_round,
)
from cub3d.sim._terrain cimport floor_to_int
from cub3d.sim._tiles cimport ENEMY, EVENT_ALERT, PATROLS, STOPS_SHOTS, STOPS_SIGHT, TARGETED, EnemyType

cdef struct PhaseRule:
    int first_frame, frame_count  # the frames of the sprite strip that it cycles through; the count is 1 or 2
    int ticks  # how long the phase lasts, or 0 if it has no fixed length
    int next_phase  # the phase that follows one of a fixed length

cdef PhaseRule[<int>PHASE_COUNT] PHASE_RULES
PHASE_RULES[<int>IDLE] = PhaseRule(0, 2, 0, 0)
PHASE_RULES[<int>NOTICE] = PhaseRule(0, 2, 20, CHASE)
PHASE_RULES[<int>CHASE] = PhaseRule(0, 2, 0, 0)
PHASE_RULES[<int>WIND_UP] = PhaseRule(2, 1, 0, 0)
PHASE_RULES[<int>ATTACK] = PhaseRule(3, 1, 0, 0)
PHASE_RULES[<int>FLINCH] = PhaseRule(4, 1, 10, CHASE)
PHASE_RULES[<int>START] = PhaseRule(4, 1, 3, CHASE)  # It is so short that a shooter answers before the third shot.
PHASE_RULES[<int>DYING] = PhaseRule(5, 1, 10, COLLAPSE)
PHASE_RULES[<int>COLLAPSE] = PhaseRule(6, 1, 12, WRECK)
PHASE_RULES[<int>WRECK] = PhaseRule(7, 1, 0, 0)

cdef double SIGHT_RANGE = 14
cdef double TOUCH_RANGE = 0.9  # An enemy notices a player who is this near, even behind it.
cdef double SAFE_DISTANCE = 4  # An enemy takes cover until it is this far from a burst, which is out of its reach.
cdef double DODGE_SPEED = 0.1  # cells per tick
cdef double CLIMB_SPEED = 0.04  # cells per tick, up or down a step; faster than a lift, so that a lift carries it

cdef enum:
    EARSHOT = 10  # A shot is heard for this many steps, round corners but not through closed doors.
    TICKS_PER_FRAME = 12


cdef void notice_player(State *state, Actor *enemy) noexcept nogil:
    wake(state, enemy)
    emit(state, EVENT_ALERT, enemy.glyph, enemy.x, enemy.y)


cdef void look_for_player(State *state, Actor *enemy, uint8_t *reserved) noexcept nogil:
    """Play one tick of the phase IDLE."""
    cdef double distance = range_to_player(state, enemy)
    cdef bint is_in_view = distance <= SIGHT_RANGE and (distance <= TOUCH_RANGE or faces_player(state, enemy))
    if is_in_view and has_line(state, enemy, STOPS_SIGHT):
        notice_player(state, enemy)
    elif tile_of(state, enemy).flags & PATROLS:
        patrol(state, enemy, reserved)


cdef void chase(State *state, Actor *enemy, uint8_t *reserved) noexcept nogil:
    """Play one tick of the phase CHASE: attack if possible, and otherwise move to the preferred distance."""
    cdef const EnemyType *enemy_type = tile_of(state, enemy).enemy_type
    cdef double distance = range_to_player(state, enemy)
    cdef bint has_shot = distance <= enemy_type.range and has_line(state, enemy, STOPS_SHOTS)
    enemy.cooldown = max(0, enemy.cooldown - 1)
    if has_shot and enemy.cooldown == 0:
        begin_attack(state, enemy, distance)
    elif enemy.dodge_ticks:
        pass  # `dodge` moves it.
    elif not has_shot or distance > enemy_type.approach_distance:
        if is_at_rest(enemy):
            choose_approach(state, enemy, reserved, distance)
        advance(state, enemy, enemy_type.speed)
    elif distance < enemy_type.retreat_distance:
        back_away(state, enemy, reserved)
    elif enemy_type.retreat_distance:  # An enemy that keeps its distance also sidesteps now and then.
        if is_at_rest(enemy) and random_int(state, 1, 40) == 1:
            choose_cell(state, enemy, reserved, SIDESTEP)
        advance(state, enemy, enemy_type.speed)


cdef void choose_approach(State *state, Actor *enemy, uint8_t *reserved, double distance) noexcept nogil:
    """Choose the next step toward the player. A wounded enemy with no path and no view of the player takes cover."""
    cdef bint is_wounded = enemy.damage > 0
    if steps_to_player(state, enemy.from_x, enemy.from_y) != UNREACHABLE:
        choose_cell(state, enemy, reserved, FOLLOW_PATH)
    elif (distance <= SIGHT_RANGE or is_wounded) and has_line(state, enemy, STOPS_SIGHT):
        choose_cell(state, enemy, reserved, CLOSE_IN)
    elif is_wounded and length(enemy.x - enemy.hit_x, enemy.y - enemy.hit_y) < SAFE_DISTANCE:
        choose_cell(state, enemy, reserved, TAKE_COVER)


cdef void back_away(State *state, Actor *enemy, uint8_t *reserved) noexcept nogil:
    """Retreat at double speed. An enemy that is part way through a step toward the player turns round."""
    if is_at_rest(enemy):
        choose_cell(state, enemy, reserved, RETREAT)
    elif (
        distance_to_player(state, enemy.to_x + 0.5, enemy.to_y + 0.5)
        < distance_to_player(state, enemy.from_x + 0.5, enemy.from_y + 0.5)
    ):
        turn_round(enemy)
    advance(state, enemy, tile_of(state, enemy).enemy_type.speed * 2)


cdef void dodge(State *state, Actor *enemy, uint8_t *reserved) noexcept nogil:
    """Dart out of the line of fire. An enemy does this in any phase, even while it winds up an attack."""
    if is_at_rest(enemy) and is_under_fire(state, enemy.x, enemy.y):
        choose_cell(state, enemy, reserved, SIDESTEP)
    enemy.dodge_ticks = 0 if is_at_rest(enemy) else enemy.dodge_ticks - 1
    advance(state, enemy, DODGE_SPEED)


cdef void make_noise(State *state) noexcept nogil:
    cdef uint8_t steps[PATH_WINDOW * PATH_WINDOW]
    cdef bint has_searched = False  # The search is skipped if no idle enemy is near.
    cdef Py_ssize_t i
    cdef Actor *enemy
    centre_window(state)
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if enemy.phase != IDLE or fabs(enemy.x - state.player.x) + fabs(enemy.y - state.player.y) > EARSHOT + 4:
            continue
        if tile_of(state, enemy).flags & TARGETED:  # An enemy that waits in ambush ignores noise.
            continue
        if not has_searched:
            count_steps(state, steps, EARSHOT, HEARING)
            has_searched = True
        if steps[window_index(state, enemy.to_x, enemy.to_y)] != UNREACHABLE:
            notice_player(state, enemy)


cdef void move_enemies(State *state) noexcept nogil:
    cdef uint8_t reserved[PATH_WINDOW * PATH_WINDOW]
    cdef Py_ssize_t i
    cdef Actor *enemy
    centre_window(state)
    memset(reserved, False, PATH_WINDOW * PATH_WINDOW)
    for i in range(state.enemy_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            reserved[window_index(state, enemy.from_x, enemy.from_y)] = True
            reserved[window_index(state, enemy.to_x, enemy.to_y)] = True
    for i in range(state.enemy_count):
        # Adding the index keeps neighbours from animating in step.
        move_enemy(state, &state.actors[i], reserved, state.ticks // TICKS_PER_FRAME + i)


cdef inline void move_enemy(State *state, Actor *enemy, uint8_t *reserved, long long animation_step) noexcept nogil:
    """Play one tick of one enemy, and choose its animation frame."""
    cdef double floor, climb
    remember_position(enemy)
    if enemy.was_hit:
        enemy.was_hit = False
        answer_hit(state, enemy)
    cdef const PhaseRule *rule = &PHASE_RULES[enemy.phase]
    enemy.timer = min(enemy.timer + 1, MAX_TIMER)
    if rule.ticks and enemy.timer >= rule.ticks:
        set_phase(enemy, rule.next_phase)
    elif enemy.phase == IDLE:
        look_for_player(state, enemy, reserved)
    elif enemy.phase == CHASE:
        chase(state, enemy, reserved)
    elif enemy.phase == WIND_UP:
        wind_up(state, enemy)
    elif enemy.phase == ATTACK:
        continue_attack(state, enemy)
    if enemy.dodge_ticks:
        dodge(state, enemy, reserved)
    if state.terrain.areas:
        floor = current_area(state, floor_to_int(enemy.x), floor_to_int(enemy.y)).z
        climb = max(CLIMB_SPEED, tile_of(state, enemy).enemy_type.speed / 2)
        enemy.z = clamp(floor, enemy.z - climb, enemy.z + climb)
    rule = &PHASE_RULES[enemy.phase]
    enemy.frame = rule.first_frame + (animation_step & (rule.frame_count - 1))


cdef Actor *spawn_enemy(State *state, uint8_t glyph, int x, int y) noexcept nogil:
    cdef Actor *enemy = NULL
    cdef Py_ssize_t i
    if not state.terrain.tile_table.tiles[glyph].flags & ENEMY or is_wall(state, x, y) or is_occupied(state, x, y):
        return NULL
    if state.enemy_count < enemy_slots(state):
        enemy = &state.actors[state.enemy_count]
        state.enemy_count += 1
    else:
        for i in range(state.enemy_count):
            if state.actors[i].phase != WRECK or state.actors[i].drop:
                continue
            if not (enemy and enemy.timer >= state.actors[i].timer):
                enemy = &state.actors[i]
    if enemy:
        init_enemy(state, enemy, glyph, x, y)
        set_phase(enemy, CHASE)
    return enemy
