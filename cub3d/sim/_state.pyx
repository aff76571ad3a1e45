"""Allocate and free a State, and the Python objects that own it and show its stats."""

cimport cython
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from cub3d.sim._tiles cimport BARREL, FACES, STAT_AMMO, STAT_HEALTH, TileTable, member_names

from cub3d.sharing import kept_with_first_argument
from cub3d.sim._tiles import BOOLEAN_STATS, STATS

STAT_LIMIT = MAX_STAT
STATUSES = member_names(Status, "")
DIFFICULTIES = member_names(Difficulty, "")
PHASES = member_names(Phase, "")

cdef enum:
    SPARE_ENEMIES = 16  # slots for enemies that are spawned during play
    MIN_EFFECT_SLOTS = 28
    MAX_EFFECT_SLOTS = 4096

cdef dict STAT_NUMBERS = {name: number for number, name in enumerate(STATS)}


cdef inline void start_stats(int64_t *stats) noexcept nogil:
    stats[<int>STAT_HEALTH], stats[<int>STAT_AMMO] = 100, 24


cdef Py_ssize_t count_effect_slots(const Terrain *terrain) noexcept nogil:
    """Return how many effects the pool must hold if every enemy attacks and every barrel explodes at once."""
    cdef Py_ssize_t count = MIN_EFFECT_SLOTS, i
    cdef int y
    if not terrain.tile_table.has_effects:
        return 0
    for i in range(terrain.enemy_count):
        count += terrain.tile_table.tiles[terrain.cells[terrain.enemy_cells[i]]].enemy_type.effect_slots
    for y in range(terrain.height if terrain.tile_table.has_barrels else 0):
        for i in range(terrain.row_fixtures[y], terrain.row_fixtures[y + 1]):
            count += tile_at(terrain, terrain.fixture_x[i], y).flags & BARREL != 0
    return min(count, MAX_EFFECT_SLOTS)


cdef bint start_state(State *state, const Terrain *terrain, uint64_t seed) noexcept nogil:
    cdef Py_ssize_t enemies = terrain.enemy_count + SPARE_ENEMIES * terrain.tile_table.has_enemies, i
    cdef Py_ssize_t actors = enemies + count_effect_slots(terrain)
    cdef int cell
    free_state(state)
    state.terrain, state.random, state.difficulty = terrain, seed, NORMAL
    start_stats(state.stats)
    state.fixtures = <Fixture *>calloc(terrain.fixture_count + 1, sizeof(Fixture))
    state.moving_doors = <GridCell *>calloc(terrain.fixture_count + 1, sizeof(GridCell))
    state.actors = <Actor *>calloc(actors + 1, sizeof(Actor))
    state.window_side = 2 * min(max(terrain.width, terrain.height) + 1, PATH_WINDOW // 2)
    state.path_steps = <uint8_t *>malloc(state.window_side * state.window_side if enemies else 1)
    if not (state.fixtures and state.moving_doors and state.actors and state.path_steps and start_mechanisms(state)):
        return False
    state.effects, state.actor_count, state.enemy_count = state.actors + enemies, actors, terrain.enemy_count
    for i in range(terrain.enemy_count):
        cell = terrain.enemy_cells[i]
        init_enemy(state, &state.actors[i], terrain.cells[cell], cell % terrain.stride - 1, cell // terrain.stride - 1)
    return True


cdef bint start_mechanisms(State *state) noexcept nogil:
    """Give a world its own mechanisms and heights, if its scene can change them. Return False if memory ran out."""
    cdef const TileTable *table = state.terrain.tile_table
    cdef size_t size = (table.area_count + 1) * sizeof(Area)  # The area BOUNDLESS lies before the others.
    state.areas = <Area *>table.areas
    if table.has_mechanisms:
        state.mechanisms = <Mechanism *>calloc(256, sizeof(Mechanism))
        if not state.mechanisms:
            return False
    if table.has_lifts:
        state.area_memory = <Area *>malloc(size)
        if not state.area_memory:
            return False
        memcpy(state.area_memory, table.areas - 1, size)
        state.areas = state.area_memory + 1
    return True


cdef void init_enemy(const State *state, Actor *enemy, uint8_t glyph, int x, int y) noexcept nogil:
    cdef const Tile *tile = &state.terrain.tile_table.tiles[glyph]
    memset(enemy, 0, sizeof(Actor))
    enemy.glyph, enemy.from_x, enemy.from_y, enemy.to_x, enemy.to_y = glyph, x, y, x, y
    enemy.x = enemy.last_x = x + 0.5
    enemy.y = enemy.last_y = y + 0.5
    enemy.z = enemy.last_z = current_area(state, x, y).z
    enemy.heading, enemy.has_heading = tile.face, tile.flags & FACES != 0


cdef void free_state(State *state) noexcept nogil:
    free(state.fixtures)
    free(state.moving_doors)
    free(state.actors)
    free(state.path_steps)
    free(state.area_memory)
    free(state.mechanisms)
    memset(state, 0, sizeof(State))


@cython.final
cdef class Stats:
    """The player's health, possessions and tallies.

    It is a live view: it changes as the world steps, and assigning to it changes the world. A number that is
    assigned is clamped to the range from 0 to 1,000,000,000.
    """

    cdef int64_t *values
    cdef int64_t own_values[<int>STAT_COUNT]  # A copy belongs to no world, so it keeps its values here.
    cdef StateOwner owner

    def __cinit__(self):
        self.values = self.own_values
        start_stats(self.values)

    def __getattr__(self, name):
        cdef int number = stat_index(name)
        return self.values[number] != 0 if name in BOOLEAN_STATS else self.values[number]

    def __setattr__(self, name, value):
        cdef int number = stat_index(name)
        if name in BOOLEAN_STATS:
            self.values[number] = bool(value)
        else:
            self.values[number] = int(min(max(value, 0), STAT_LIMIT))

    def __dir__(self):
        return STATS

    def __getstate__(self):
        return {name: getattr(self, name) for name in STATS}

    def __setstate__(self, values):
        for name in STATS:
            setattr(self, name, values[name])

    def __reduce__(self):
        return Stats, (), self.__getstate__()

    def __eq__(self, other):
        return self.__getstate__() == other.__getstate__() if isinstance(other, Stats) else NotImplemented

    def __repr__(self):
        return f"Stats({', '.join([f'{name}={getattr(self, name)}' for name in STATS])})"


cdef int stat_index(name) except -1:
    if name not in STAT_NUMBERS:
        raise AttributeError(f"Stats has no {name!r}")
    return STAT_NUMBERS[name]


@kept_with_first_argument
def terrain_of(scene):
    """Build the terrain of a scene once, for all of its worlds to share."""
    return TerrainOwner(scene)


@cython.final
cdef class StateOwner:
    """Owns the memory of a State, and keeps its scene and terrain alive."""

    def __cinit__(self, scene, uint64_t seed, int difficulty):
        if not EASY <= difficulty <= HARD:
            raise ValueError(f"{difficulty} is not the number of a difficulty")
        self.scene, self.terrain = scene, terrain_of(scene)
        if not start_state(&self.state, &self.terrain.terrain, seed):
            raise MemoryError
        self.state.difficulty = difficulty

    def __dealloc__(self):
        free_state(&self.state)

    @property
    def stats(self):
        cdef Stats stats = Stats.__new__(Stats)
        stats.owner, stats.values = self, self.state.stats
        return stats

    @property
    def status(self):
        return self.state.status

    @property
    def difficulty(self):
        return self.state.difficulty

    @property
    def ticks(self):
        return self.state.ticks

    @property
    def pose(self):
        return self.state.player.x, self.state.player.y, self.state.player.angle

    @property
    def player(self):
        return self.state.player

    def totals(self):
        """Return how many enemies, treasures and secrets the level holds."""
        cdef const Terrain *terrain = self.state.terrain
        return terrain.enemy_count, terrain.treasure_count, terrain.secret_count
