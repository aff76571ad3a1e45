"""Make, read, save and restore a State."""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from cub3d.sim._terrain cimport area_at
from cub3d.sim._tiles cimport AMMO, BLUE_KEY, HEALTH, RED_KEY

from cub3d.sharing import kept_with_first_argument
from cub3d.sim._tiles import STATS

cdef dict STAT_NUMBERS = {name: number for number, name in enumerate(STATS)}


cdef inline void start_stats(int64_t *stats) noexcept nogil:
    stats[<int>HEALTH], stats[<int>AMMO] = 100, 24


cdef bint start_state(State *state, const Terrain *terrain, uint64_t seed) noexcept nogil:
    cdef Py_ssize_t i
    cdef Actor *enemy
    free_state(state)
    state.terrain = terrain
    state.random = seed
    start_stats(state.stats)
    state.fixtures = <Fixture *>calloc(terrain.fixture_count + 1, sizeof(Fixture))
    state.moving = <Place *>calloc(terrain.fixture_count + 1, sizeof(Place))
    state.actors = <Actor *>calloc(terrain.enemy_count + 1, sizeof(Actor))
    if not (state.fixtures and state.moving and state.actors):
        return False
    state.actor_count = terrain.enemy_count
    for i in range(terrain.enemy_count):
        enemy = &state.actors[i]
        enemy.glyph = terrain.cells[terrain.enemy_cells[i]]
        enemy.from_x = enemy.to_x = terrain.enemy_cells[i] % terrain.stride - 1
        enemy.from_y = enemy.to_y = terrain.enemy_cells[i] // terrain.stride - 1
        enemy.x = enemy.last_x = enemy.to_x + 0.5
        enemy.y = enemy.last_y = enemy.to_y + 0.5
        enemy.z = enemy.last_z = area_at(terrain, enemy.to_x, enemy.to_y).z
    return True


cdef void free_state(State *state) noexcept nogil:
    free(state.fixtures)
    free(state.moving)
    free(state.actors)
    memset(state, 0, sizeof(State))


@cython.final
cdef class Stats:
    """What the player has and has done. It is live: it changes as the world steps, and can be assigned to."""

    cdef int64_t *values
    cdef int64_t own_values[<int>STAT_COUNT]  # of a copy, which belongs to no world
    cdef StateOwner owner

    def __cinit__(self):
        self.values = self.own_values
        start_stats(self.values)

    def __getattr__(self, name):
        cdef int number = number_of(name)
        return self.values[number] != 0 if number in (RED_KEY, BLUE_KEY) else self.values[number]

    def __setattr__(self, name, value):
        cdef int number = number_of(name)
        if number in (RED_KEY, BLUE_KEY):
            self.values[number] = bool(value)
        else:
            self.values[number] = <int64_t>value if name == "score" else <int>value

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


cdef int number_of(name) except -1:
    if name not in STAT_NUMBERS:
        raise AttributeError(f"Stats has no {name!r}")
    return STAT_NUMBERS[name]


@kept_with_first_argument
def terrain_of(scene):
    return TerrainOwner(scene)


@cython.final
cdef class StateOwner:
    def __cinit__(self, scene, uint64_t seed):
        self.scene, self.terrain = scene, terrain_of(scene)
        if not start_state(&self.state, &self.terrain.terrain, seed):
            raise MemoryError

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
    def ticks(self):
        return self.state.ticks

    @property
    def pose(self):
        return self.state.player.x, self.state.player.y, self.state.player.angle

    @property
    def weapon(self):
        """The ticks until it is ready, and whether the last attack was a punch."""
        return self.state.player.reload, self.state.player.punching

    @property
    def player(self):
        return self.state.player

    def __reduce__(self):
        return StateOwner, (self.scene, 0), self.save()

    def __setstate__(self, saved):
        self.restore(saved)

    def totals(self):
        """How many enemies, treasures and secrets the level holds."""
        cdef const Terrain *terrain = self.state.terrain
        return terrain.enemy_count, terrain.treasure_count, terrain.secret_count

    def last_cues(self):
        return [(cue.cue, cue.x, cue.y) for cue in self.state.cues[:self.state.cue_count]]

    def living_enemies(self):
        """The glyph, x and y of each."""
        return [
            (actor.glyph, actor.x, actor.y)
            for actor in self.state.actors[:self.state.actor_count]
            if not actor.destroyed
        ]

    def save(self):
        """All that `restore` needs, as plain values."""
        cdef State *state = &self.state
        return {
            "stats": self.stats.__getstate__(),
            "player": state.player,
            "status": state.status,
            "ticks": state.ticks,
            "random": state.random,
            "fixtures": (<char *>state.fixtures)[:state.terrain.fixture_count * sizeof(Fixture)],
            "moving": [(door.x, door.y) for door in state.moving[:state.moving_count]],
            "actors": [actor for actor in state.actors[:state.actor_count]],
        }

    def restore(self, dict saved not None):
        """Take up what `save` gave on the same terrain."""
        cdef State *state = &self.state
        cdef bytes fixtures = saved["fixtures"]
        cdef Py_ssize_t i, count = state.terrain.fixture_count
        cdef int x, y
        if len(saved["actors"]) != state.actor_count or len(fixtures) != count * <Py_ssize_t>sizeof(Fixture):
            raise ValueError("the saved state belongs to another scene")
        state.moving_count = 0
        for x, y in list(saved["moving"])[:count]:
            if not tile_at(state.terrain, x, y).flags & DOOR:
                raise ValueError("the saved state belongs to another scene")
            state.moving[state.moving_count] = Place(x, y)
            state.moving_count += 1
        memcpy(state.fixtures, <char *>fixtures, len(fixtures))
        for i in range(state.actor_count):
            state.actors[i] = saved["actors"][i]
        self.stats.__setstate__(saved["stats"])
        state.player = saved["player"]
        state.status, state.ticks, state.random = saved["status"], saved["ticks"], saved["random"]
        state.flow_is_fresh = False
