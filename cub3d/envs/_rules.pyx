"""The default reward, and what Gather and Defend add to the game's own tick."""

from libc.stdint cimport int64_t

from cub3d.envs._layouts cimport HEALTH_KIT, RUSHER, SHOOTER
from cub3d.sim._enemies cimport spawn_enemy
from cub3d.sim._state cimport DEAD, PLAYING, TICKS_PER_SECOND, WON, fixture_at, random_int
from cub3d.sim._terrain cimport floor_to_int, glyph_at, tile_at
from cub3d.sim._tick cimport play_tick
from cub3d.sim._tiles cimport PICKUP, STAT_AMMO, STAT_HEALTH, STAT_KILLS, STAT_SCORE

from cub3d.scene.tiles import MAX_AMMO

cdef int AMMO_LIMIT = MAX_AMMO

cdef enum:
    SCORE_PER_REWARD = 1000
    CELLS_PER_KIT = 20
    TICKS_PER_HEALTH_POINT = 6
    TICKS_PER_ENEMY = 90
    RUSHERS_PER_SHOOTER = 3
    AMMO_PER_KILL = 4
    MAX_TRIES = 100  # at finding a cell for a kit


cdef class TickRules:
    """The game as it is. The exit pays 1, death costs 1, and 1,000 points of score pay 1."""

    cdef void start(self, State *state) noexcept nogil:
        pass

    cdef double play(self, State *state, const Command *command) noexcept nogil:
        cdef int64_t score = state.stats[<int>STAT_SCORE]
        play_tick(state, command)
        cdef double ending = (state.status == WON) - (state.status == DEAD)
        return ending + (<double>state.stats[<int>STAT_SCORE] - score) / SCORE_PER_REWARD

    cdef bint has_succeeded(self, const State *state, bint is_out_of_time) noexcept nogil:
        return state.status == WON


cdef class SurvivalRules(TickRules):
    cdef bint has_succeeded(self, const State *state, bint is_out_of_time) noexcept nogil:
        return is_out_of_time and state.status == PLAYING


cdef class GatherRules(SurvivalRules):
    """Health drains away, and each kit that is taken comes back somewhere else. A second of life pays 1."""

    cdef void start(self, State *state) noexcept nogil:
        cdef int side = state.terrain.width - 2, x, y, _
        for y in range(state.terrain.height):
            for x in range(state.terrain.width):
                if is_kit(state, x, y):
                    fixture_at(state, x, y).is_taken = True
        for _ in range(1 + <int64_t>side * side // CELLS_PER_KIT):
            show_a_kit(state)

    cdef double play(self, State *state, const Command *command) noexcept nogil:
        if (state.ticks + 1) % TICKS_PER_HEALTH_POINT == 0:
            state.stats[<int>STAT_HEALTH] -= 1
        cdef int64_t health = state.stats[<int>STAT_HEALTH]
        play_tick(state, command)
        if state.stats[<int>STAT_HEALTH] > health:
            show_a_kit(state)
        return 1.0 / TICKS_PER_SECOND


cdef inline bint is_kit(const State *state, int x, int y) noexcept nogil:
    return glyph_at(state.terrain, x, y) == HEALTH_KIT and tile_at(state.terrain, x, y).flags & PICKUP


cdef void show_a_kit(State *state) noexcept nogil:
    cdef int x, y, _
    for _ in range(MAX_TRIES):
        x = random_int(state, 1, max(state.terrain.width - 2, 1))
        y = random_int(state, 1, max(state.terrain.height - 2, 1))
        if x == floor_to_int(state.player.x) and y == floor_to_int(state.player.y):
            continue
        if is_kit(state, x, y) and fixture_at(state, x, y).is_taken:
            fixture_at(state, x, y).is_taken = False
            return


cdef class DefendRules(SurvivalRules):
    """Enemies keep coming. A kill pays 1 and gives ammo, and death costs 1."""

    cdef double play(self, State *state, const Command *command) noexcept nogil:
        if state.ticks % TICKS_PER_ENEMY == 0:
            send_enemy(state)
        cdef int64_t kills = state.stats[<int>STAT_KILLS]
        play_tick(state, command)
        kills = state.stats[<int>STAT_KILLS] - kills
        state.stats[<int>STAT_AMMO] = min(state.stats[<int>STAT_AMMO] + AMMO_PER_KILL * kills, AMMO_LIMIT)
        return kills - (state.status == DEAD)


cdef void send_enemy(State *state) noexcept nogil:
    """Add an enemy in a random cell beside the wall."""
    cdef int last = max(state.terrain.width - 2, 1), along = random_int(state, 1, last)
    cdef int edge = last if random_int(state, 0, 1) else 1, x = along, y = edge
    if random_int(state, 0, 1):
        x, y = edge, along
    if x != floor_to_int(state.player.x) or y != floor_to_int(state.player.y):
        spawn_enemy(state, RUSHER if random_int(state, 0, RUSHERS_PER_SHOOTER) else SHOOTER, x, y)
