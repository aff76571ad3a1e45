"""Enemies: a table of breeds and a table of states.

An enemy walks from the centre of one cell to the centre of the next, and holds both cells meanwhile. So it
never meets a wall or another enemy, and needs no collision test against them.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint8_t
from libc.string cimport memset

from cub3d.sim._dda cimport can_see
from cub3d.sim._doors cimport open_door
from cub3d.sim._paths cimport FAR, flood, near_index, refresh_flow
from cub3d.sim._state cimport (
    CUE_ALERT, CUE_CANNON, CUE_ENEMY_SHOT, CUE_EXPLOSION, CUE_HIT, CUE_HURT, CUE_SLASH, CUE_WINDUP,
    NEAR, PLAYING, emit, is_wall, roll,
)
from cub3d.sim._terrain cimport DOOR, HEAVY, RUSHER, kind_at

cdef struct Breed:
    int health
    double radius, speed  # cells, and cells a tick
    double range, stand_off  # it attacks from this far, and comes no nearer than this by choice
    int wind_up, cooldown  # ticks
    int damage  # the least; the most is half as much again
    int accuracy, flinch  # chances in 100
    int attack_cue

cdef Breed[3] BREEDS = [
    #     health radius speed range stand  wind cool damage accuracy flinch
    Breed(35,    0.28,  0.045, 1.3, 0.9,   20,  30,  8,     100,     100, <int>CUE_SLASH),       # rusher
    Breed(55,    0.30,  0.022, 9.0, 4.0,   36,  55,  9,     85,      70,  <int>CUE_ENEMY_SHOT),  # shooter
    Breed(170,   0.42,  0.015, 11.0, 2.5,  54,  70,  20,    90,      15,  <int>CUE_CANNON),      # heavy
]

cdef enum:
    IDLE, NOTICE, CHASE, WIND_UP, ATTACK, FLINCH, BURST, COLLAPSE, WRECK

ctypedef void (*Think)(State state, Enemy *enemy, uint8_t *held) noexcept

cdef struct Row:
    int frame, frames  # in the enemy's strip: the first, and how many it cycles through
    int ticks, then  # how long the state lasts (0 until something ends it), and the state that follows
    Think think  # runs each tick

cdef Row[9] STATES = [
    Row(0, 2, 0, IDLE, look),        # IDLE
    Row(0, 2, 20, CHASE, NULL),      # NOTICE
    Row(0, 2, 0, CHASE, chase),      # CHASE
    Row(2, 1, 0, ATTACK, wind_up),   # WIND_UP, which lasts as long as the breed says
    Row(3, 1, 12, CHASE, NULL),      # ATTACK
    Row(4, 1, 10, CHASE, NULL),      # FLINCH
    Row(5, 1, 10, COLLAPSE, NULL),   # BURST
    Row(6, 1, 12, WRECK, NULL),      # COLLAPSE
    Row(7, 1, 0, WRECK, NULL),       # WRECK
]

cdef double SIGHT = 14  # cells
cdef double DODGE = 0.6  # moving this far during a wind-up halves the chance of being shot
cdef double CONTACT = 0.75  # no enemy moves closer to the player

cdef enum:
    EARSHOT = 10  # steps, round corners but not through closed doors
    TICKS_A_FRAME = 12


cdef inline const Breed *breed_of(State state, const Enemy *enemy) noexcept:
    return &BREEDS[min(max(state.terrain.kinds[enemy.glyph], RUSHER), HEAVY) - RUSHER]


cdef double radius_of(State state, const Enemy *enemy) noexcept:
    return breed_of(state, enemy).radius


cdef inline double length(double x, double y) noexcept:
    return sqrt(x * x + y * y)


cdef inline double distance_to_player(State state, double x, double y) noexcept:
    return length(state.player.x - x, state.player.y - y)


cdef inline bint sees_player(State state, const Enemy *enemy, double within) noexcept:
    return distance_to_player(state, enemy.x, enemy.y) <= within and can_see(
        state, enemy.x, enemy.y, state.player.x, state.player.y
    )


cdef inline void enter(Enemy *enemy, int row) noexcept:
    enemy.state, enemy.timer, enemy.frame = row, 0, STATES[row].frame


cdef void notice(State state, Enemy *enemy) noexcept:
    enter(enemy, NOTICE)
    enemy.cooldown = roll(state, 0, 30)  # so that a group does not fire as one
    emit(state, CUE_ALERT, enemy.x, enemy.y)


cdef void look(State state, Enemy *enemy, uint8_t *held) noexcept:
    if sees_player(state, enemy, SIGHT):
        notice(state, enemy)


cdef void chase(State state, Enemy *enemy, uint8_t *held) noexcept:
    cdef const Breed *breed = breed_of(state, enemy)
    enemy.cooldown = max(0, enemy.cooldown - 1)
    if enemy.cooldown == 0 and sees_player(state, enemy, breed.range):
        enter(enemy, WIND_UP)
        enemy.aim_x, enemy.aim_y = state.player.x, state.player.y
        emit(state, CUE_WINDUP, enemy.x, enemy.y)
    elif not sees_player(state, enemy, breed.stand_off):
        if enemy.from_x == enemy.to_x and enemy.from_y == enemy.to_y:
            choose_cell(state, enemy, held)
        advance(state, enemy, breed.speed)


cdef inline bint is_free(State state, const uint8_t *held, int x, int y) noexcept:
    return not held[near_index(state, x, y)] and not is_wall(state, x, y)


cdef void choose_cell(State state, Enemy *enemy, uint8_t *held) noexcept:
    """Claim the free neighbour that is fewest steps from the player, or open the door that is."""
    cdef int x = enemy.from_x, y = enemy.from_y, dx, dy, there
    cdef int best = state.flow[near_index(state, x, y)], best_x = x, best_y = y
    if best == FAR:
        return
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            there = near_index(state, x + dx, y + dy)
            if state.flow[there] >= best or held[there]:
                continue
            if dx and dy and not (is_free(state, held, x + dx, y) and is_free(state, held, x, y + dy)):
                continue
            best, best_x, best_y = state.flow[there], x + dx, y + dy
    if not is_wall(state, best_x, best_y):
        enemy.to_x, enemy.to_y = best_x, best_y
        held[near_index(state, best_x, best_y)] = True
    elif kind_at(state.terrain, best_x, best_y) == DOOR:
        open_door(state, best_x, best_y)


cdef void advance(State state, Enemy *enemy, double speed) noexcept:
    cdef double x = enemy.to_x + 0.5, y = enemy.to_y + 0.5, left = length(x - enemy.x, y - enemy.y)
    if left > speed:
        x, y = enemy.x + (x - enemy.x) * speed / left, enemy.y + (y - enemy.y) * speed / left
    if distance_to_player(state, x, y) >= min(CONTACT, distance_to_player(state, enemy.x, enemy.y)):
        enemy.x, enemy.y = x, y
        if left <= speed:
            enemy.from_x, enemy.from_y = enemy.to_x, enemy.to_y


cdef void wind_up(State state, Enemy *enemy, uint8_t *held) noexcept:
    cdef const Breed *breed = breed_of(state, enemy)
    if enemy.timer < breed.wind_up:
        return
    enter(enemy, ATTACK)
    enemy.cooldown = breed.cooldown
    emit(state, breed.attack_cue, enemy.x, enemy.y)
    cdef bint dodged = distance_to_player(state, enemy.aim_x, enemy.aim_y) > DODGE
    if sees_player(state, enemy, breed.range + 0.3) and roll(state, 1, 200 if dodged else 100) <= breed.accuracy:
        hurt_player(state, enemy, roll(state, breed.damage, breed.damage * 3 // 2))


cdef void hurt_player(State state, const Enemy *enemy, int damage) noexcept:
    cdef int absorbed = min(max(state.stats.armor, 0), damage // 2)
    state.stats.armor -= absorbed
    state.stats.health = max(state.stats.health, damage - absorbed) - (damage - absorbed)
    emit(state, CUE_HURT, enemy.x, enemy.y)


cdef void wound(State state, Enemy *enemy, int damage) noexcept:
    cdef const Breed *breed = breed_of(state, enemy)
    enemy.damage += damage
    enemy.destroyed = enemy.damage >= breed.health
    emit(state, CUE_EXPLOSION if enemy.destroyed else CUE_HIT, enemy.x, enemy.y)
    if enemy.destroyed:
        state.stats.kills += 1
        enter(enemy, BURST)
    elif enemy.state == IDLE or roll(state, 1, 100) <= breed.flinch:
        enter(enemy, FLINCH)


cdef void make_noise(State state) noexcept:
    cdef uint8_t steps[NEAR * NEAR]
    cdef Py_ssize_t i
    cdef Enemy *enemy
    refresh_flow(state)
    flood(state, steps, EARSHOT, False)
    for i in range(state.enemy_count):
        enemy = &state.enemies[i]
        if enemy.state == IDLE and steps[near_index(state, enemy.to_x, enemy.to_y)] != FAR:
            notice(state, enemy)


cdef void move_enemies(State state) noexcept:
    cdef uint8_t held[NEAR * NEAR]
    cdef Py_ssize_t i
    cdef Enemy *enemy
    cdef const Row *row
    refresh_flow(state)
    memset(held, False, NEAR * NEAR)
    for i in range(state.enemy_count):
        enemy = &state.enemies[i]
        if not enemy.destroyed:
            held[near_index(state, enemy.from_x, enemy.from_y)] = True
            held[near_index(state, enemy.to_x, enemy.to_y)] = True
    for i in range(state.enemy_count):
        enemy = &state.enemies[i]
        row = &STATES[min(max(enemy.state, IDLE), WRECK)]
        enemy.last_x, enemy.last_y = enemy.x, enemy.y
        enemy.frame = row.frame + (state.ticks // TICKS_A_FRAME + i) % row.frames
        enemy.timer = min(enemy.timer + 1, 1000)
        if enemy.timer == row.ticks:
            enter(enemy, row.then)
        elif row.think and state.status == PLAYING:
            row.think(state, enemy, held)
