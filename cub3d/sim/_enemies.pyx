"""Enemies: a table of states, run with the numbers of each breed.

An enemy walks from the centre of one cell to the centre of the next, and holds both cells meanwhile. So it
never meets a wall or another enemy, and needs no collision test against them.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint8_t
from libc.string cimport memset

from cub3d.sim._doors cimport open_door
from cub3d.sim._paths cimport FAR, flood, near_index, opens_to_all, refresh_flow
from cub3d.sim._state cimport NEAR, PLAYING, emit, eye_height, is_wall, roll, sees_eye
from cub3d.sim._tiles cimport ARMOR, CUE_ALERT, CUE_EXPLOSION, CUE_HIT, CUE_HURT, CUE_WINDUP, HEALTH, KILLS, Breed

cdef enum:
    IDLE, NOTICE, CHASE, WIND_UP, ATTACK, FLINCH, BURST, COLLAPSE, WRECK

ctypedef void (*Think)(State *state, Actor *enemy, uint8_t *held) noexcept nogil

cdef struct Phase:
    int frame, frames  # in the enemy's strip: the first, and how many it cycles through
    int ticks, then  # how long the state lasts (0 until something ends it), and the state that follows
    Think think  # runs each tick

cdef Phase[9] STATES = [
    Phase(0, 2, 0, IDLE, look),        # IDLE
    Phase(0, 2, 20, CHASE, NULL),      # NOTICE
    Phase(0, 2, 0, CHASE, chase),      # CHASE
    Phase(2, 1, 0, ATTACK, wind_up),   # WIND_UP, which lasts as long as the breed says
    Phase(3, 1, 12, CHASE, NULL),      # ATTACK
    Phase(4, 1, 10, CHASE, NULL),      # FLINCH
    Phase(5, 1, 10, COLLAPSE, NULL),   # BURST
    Phase(6, 1, 12, WRECK, NULL),      # COLLAPSE
    Phase(7, 1, 0, WRECK, NULL),       # WRECK
]

cdef double SIGHT = 14  # cells
cdef double DODGE = 0.6  # moving this far during a wind-up halves the chance of being shot
cdef double CONTACT = 0.75  # no enemy moves closer to the player

cdef enum:
    EARSHOT = 10  # steps, round corners but not through closed doors
    TICKS_A_FRAME = 12


cdef inline const Breed *breed_of(State *state, const Actor *enemy) noexcept nogil:
    return &state.terrain.legend.tiles[enemy.glyph].breed


cdef double radius_of(State *state, const Actor *enemy) noexcept nogil:
    return breed_of(state, enemy).radius


cdef inline double length(double x, double y) noexcept nogil:
    return sqrt(x * x + y * y)


cdef inline double distance_to_player(State *state, double x, double y) noexcept nogil:
    return length(state.player.x - x, state.player.y - y)


cdef inline bint sees_player(State *state, const Actor *enemy, double within) noexcept nogil:
    return distance_to_player(state, enemy.x, enemy.y) <= within and sees_eye(
        state, enemy.x, enemy.y, enemy.z + eye_height()
    )


cdef inline void enter(Actor *enemy, int phase) noexcept nogil:
    enemy.state, enemy.timer, enemy.frame = phase, 0, STATES[phase].frame


cdef void notice(State *state, Actor *enemy) noexcept nogil:
    enter(enemy, NOTICE)
    enemy.cooldown = roll(state, 0, 30)  # so that a group does not fire as one
    emit(state, CUE_ALERT, enemy.x, enemy.y)


cdef void look(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    if sees_player(state, enemy, SIGHT):
        notice(state, enemy)


cdef void chase(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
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


cdef inline bint is_free(State *state, const uint8_t *held, int x, int y) noexcept nogil:
    return not held[near_index(state, x, y)] and not is_wall(state, x, y)


cdef void choose_cell(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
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
    elif opens_to_all(state, best_x, best_y):
        open_door(state, best_x, best_y)


cdef void advance(State *state, Actor *enemy, double speed) noexcept nogil:
    cdef double x = enemy.to_x + 0.5, y = enemy.to_y + 0.5, left = length(x - enemy.x, y - enemy.y)
    if left > speed:
        x, y = enemy.x + (x - enemy.x) * speed / left, enemy.y + (y - enemy.y) * speed / left
    if distance_to_player(state, x, y) >= min(CONTACT, distance_to_player(state, enemy.x, enemy.y)):
        enemy.x, enemy.y = x, y
        if left <= speed:
            enemy.from_x, enemy.from_y = enemy.to_x, enemy.to_y


cdef void wind_up(State *state, Actor *enemy, uint8_t *held) noexcept nogil:
    cdef const Breed *breed = breed_of(state, enemy)
    if enemy.timer < breed.wind_up:
        return
    enter(enemy, ATTACK)
    enemy.cooldown = breed.cooldown
    emit(state, breed.cue, enemy.x, enemy.y)
    cdef bint dodged = distance_to_player(state, enemy.aim_x, enemy.aim_y) > DODGE
    if sees_player(state, enemy, breed.range + 0.3) and roll(state, 1, 200 if dodged else 100) <= breed.accuracy:
        hurt_player(state, enemy, roll(state, breed.damage, breed.damage * 3 // 2))


cdef void hurt_player(State *state, const Actor *enemy, int damage) noexcept nogil:
    cdef int absorbed = min(max(state.stats[<int>ARMOR], 0), damage // 2)
    state.stats[<int>ARMOR] -= absorbed
    state.stats[<int>HEALTH] = max(state.stats[<int>HEALTH], damage - absorbed) - (damage - absorbed)
    emit(state, CUE_HURT, enemy.x, enemy.y)


cdef void wound(State *state, Actor *enemy, int damage) noexcept nogil:
    cdef const Breed *breed = breed_of(state, enemy)
    enemy.damage += damage
    enemy.destroyed = enemy.damage >= breed.health
    emit(state, CUE_EXPLOSION if enemy.destroyed else CUE_HIT, enemy.x, enemy.y)
    if enemy.destroyed:
        state.stats[<int>KILLS] += 1
        enter(enemy, BURST)
    elif enemy.state == IDLE or roll(state, 1, 100) <= breed.flinch:
        enter(enemy, FLINCH)


cdef void make_noise(State *state) noexcept nogil:
    cdef uint8_t steps[NEAR * NEAR]
    cdef Py_ssize_t i
    cdef Actor *enemy
    refresh_flow(state)
    flood(state, steps, EARSHOT, False)
    for i in range(state.actor_count):
        enemy = &state.actors[i]
        if enemy.state == IDLE and steps[near_index(state, enemy.to_x, enemy.to_y)] != FAR:
            notice(state, enemy)


cdef void move_enemies(State *state) noexcept nogil:
    cdef uint8_t held[NEAR * NEAR]
    cdef Py_ssize_t i
    cdef Actor *enemy
    cdef const Phase *phase
    refresh_flow(state)
    memset(held, False, NEAR * NEAR)
    for i in range(state.actor_count):
        enemy = &state.actors[i]
        if not enemy.destroyed:
            held[near_index(state, enemy.from_x, enemy.from_y)] = True
            held[near_index(state, enemy.to_x, enemy.to_y)] = True
    for i in range(state.actor_count):
        enemy = &state.actors[i]
        phase = &STATES[min(max(enemy.state, IDLE), WRECK)]
        enemy.last_x, enemy.last_y = enemy.x, enemy.y
        enemy.frame = phase.frame + (state.ticks // TICKS_A_FRAME + i) % phase.frames
        enemy.timer = min(enemy.timer + 1, 1000)
        if enemy.timer == phase.ticks:
            enter(enemy, phase.then)
        elif phase.think and state.status == PLAYING:
            phase.think(state, enemy, held)
