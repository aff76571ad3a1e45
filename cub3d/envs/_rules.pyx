"""What each task adds to the game's own tick, and what it pays."""

from libc.stdint cimport int64_t

from cub3d.envs._levels cimport BLUE_EXIT, DEFEND, GATHER, KIT, MEMORY, RUSHER, SCENE, SHOOTER
from cub3d.sim._enemies cimport spawn_enemy
from cub3d.sim._state cimport DEAD, PLAYING, TICKS_PER_SECOND, WON, fixture_at, random_int
from cub3d.sim._terrain cimport floor_to_int, glyph_at
from cub3d.sim._tick cimport play_tick, restock
from cub3d.sim._tiles cimport STAT_AMMO, STAT_BLUE_KEY, STAT_HEALTH, STAT_KILLS, STAT_SCORE

from cub3d.scene.tiles import MAX_AMMO

cdef int MOST_ROUNDS = MAX_AMMO

cdef enum:
    CELLS_FOR_A_KIT = 20
    TICKS_A_HEALTH_POINT = 6
    TICKS_AN_ENEMY = 90
    RUSHERS_A_SHOOTER = 3
    ROUNDS_A_KILL = 4
    POINTS_A_REWARD = 1000
    TRIES = 100  # at finding a free cell


cdef void begin_task(State *state, Goal goal) noexcept nogil:
    cdef int side = state.terrain.width - 2, x, y, _
    if goal == GATHER:
        for y in range(state.terrain.height):
            for x in range(state.terrain.width):
                if glyph_at(state.terrain, x, y) == KIT:
                    fixture_at(state, x, y).is_taken = True
        for _ in range(1 + side * side // CELLS_FOR_A_KIT):
            drop_kit(state)


cdef double play_task(State *state, Goal goal, const Command *command) noexcept nogil:
    if goal == GATHER:
        return gather(state, command)
    if goal == DEFEND:
        return defend(state, command)
    cdef int64_t score = state.stats[<int>STAT_SCORE]
    play_tick(state, command)
    cdef double ending = 0 if state.status == PLAYING else 1 if has_succeeded(state, goal, False) else -1
    return ending + (<double>state.stats[<int>STAT_SCORE] - score) / POINTS_A_REWARD if goal == SCENE else ending


cdef bint has_succeeded(const State *state, Goal goal, bint out_of_time) noexcept nogil:
    if goal == GATHER or goal == DEFEND:
        return out_of_time and state.status == PLAYING
    if goal == MEMORY and state.status == WON:
        return (state.stats[<int>STAT_BLUE_KEY] != 0) == (
            glyph_at(state.terrain, floor_to_int(state.player.x), floor_to_int(state.player.y)) == BLUE_EXIT
        )
    return state.status == WON


cdef double gather(State *state, const Command *command) noexcept nogil:
    if (state.ticks + 1) % TICKS_A_HEALTH_POINT == 0:
        state.stats[<int>STAT_HEALTH] -= 1
    cdef int64_t health = state.stats[<int>STAT_HEALTH]
    play_tick(state, command)
    if state.stats[<int>STAT_HEALTH] > health:
        drop_kit(state)
    return 1.0 / TICKS_PER_SECOND


cdef void drop_kit(State *state) noexcept nogil:
    cdef int x, y, _
    for _ in range(TRIES):
        x = random_int(state, 1, state.terrain.width - 2)
        y = random_int(state, 1, state.terrain.height - 2)
        if x == floor_to_int(state.player.x) and y == floor_to_int(state.player.y):
            continue
        if glyph_at(state.terrain, x, y) == KIT and fixture_at(state, x, y).is_taken:
            restock(state, x, y)
            return


cdef double defend(State *state, const Command *command) noexcept nogil:
    if state.ticks % TICKS_AN_ENEMY == 0:
        send_enemy(state)
    cdef int64_t kills = state.stats[<int>STAT_KILLS]
    play_tick(state, command)
    kills = state.stats[<int>STAT_KILLS] - kills
    state.stats[<int>STAT_AMMO] = min(state.stats[<int>STAT_AMMO] + ROUNDS_A_KILL * kills, MOST_ROUNDS)
    return kills - (state.status == DEAD)


cdef void send_enemy(State *state) noexcept nogil:
    """It comes from a cell beside the wall."""
    cdef int last = state.terrain.width - 2, along = random_int(state, 1, last), edge = last if random_int(state, 0, 1) else 1
    cdef int x = along, y = edge
    if random_int(state, 0, 1):
        x, y = edge, along
    if x != floor_to_int(state.player.x) or y != floor_to_int(state.player.y):
        spawn_enemy(state, RUSHER if random_int(state, 0, RUSHERS_A_SHOOTER) else SHOOTER, x, y)
