"""Make, read, save and restore a State."""

cimport cython
from libc.math cimport isfinite

from cub3d.sim._terrain cimport SCORE, SECRET

import numpy as np

STATS = ("health", "armor", "ammo", "score", "red_key", "blue_key", "kills", "treasure", "secrets")


@cython.final
cdef class Stats:
    """What the player has and has done. It is live: it changes as the world steps, and can be assigned to."""

    def __cinit__(self):
        self.health, self.ammo = 100, 24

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


@cython.final
cdef class State:
    def __cinit__(self, Terrain terrain not None, uint64_t seed):
        self.terrain = terrain
        self.stats = Stats()
        self.random = seed
        fixtures = terrain.fixture_x.shape[0]
        self.progress = np.zeros(fixtures, np.uint8)
        self.motion = np.zeros(fixtures, np.int8)
        self.visited = np.zeros(fixtures, np.uint8)
        self.moving = np.zeros((fixtures, 2), np.int32)
        self.enemy_count = terrain.enemy_cells.shape[0]
        cdef double[::1] memory = np.zeros(self.enemy_count * sizeof(Enemy) // sizeof(double) + 1)
        self.enemy_memory = memory
        self.enemies = <Enemy *>&memory[0]
        cdef Py_ssize_t i
        cdef Enemy *enemy
        for i in range(self.enemy_count):
            enemy = &self.enemies[i]
            enemy.glyph = terrain.cells[terrain.enemy_cells[i]]
            enemy.from_x = enemy.to_x = terrain.enemy_cells[i] % terrain.stride - 1
            enemy.from_y = enemy.to_y = terrain.enemy_cells[i] // terrain.stride - 1
            enemy.x = enemy.last_x = enemy.to_x + 0.5
            enemy.y = enemy.last_y = enemy.to_y + 0.5

    @property
    def pose(self):
        return self.player.x, self.player.y, self.player.angle

    @property
    def weapon(self):
        """The ticks until it is ready, and whether the last attack was a punch."""
        return self.player.reload, self.player.punching

    def place(self, double x, double y, double angle):
        if not (isfinite(x) and isfinite(y) and isfinite(angle)):
            raise ValueError(f"a pose must be finite, not ({x}, {y}, {angle})")
        self.player.x, self.player.y, self.player.angle = x, y, wrap_angle(angle)

    def totals(self):
        """How many enemies, treasures and secrets the level holds."""
        return self.enemy_count, self.terrain.count(SCORE, SCORE), self.terrain.count(SECRET, SECRET)

    def last_cues(self):
        return [(self.cues[i].cue, self.cues[i].x, self.cues[i].y) for i in range(self.cue_count)]

    def living_enemies(self):
        """The glyph, x and y of each."""
        return [
            (self.enemies[i].glyph, self.enemies[i].x, self.enemies[i].y)
            for i in range(self.enemy_count)
            if not self.enemies[i].destroyed
        ]

    cdef list fixture_arrays(self):
        return [np.asarray(self.progress), np.asarray(self.motion), np.asarray(self.visited)]

    def save(self):
        """All that `restore` needs, as plain values."""
        return {
            "stats": self.stats.__getstate__(),
            "player": self.player,
            "status": self.status,
            "ticks": self.ticks,
            "random": self.random,
            "fixtures": [array.tobytes() for array in self.fixture_arrays()],
            "moving": np.asarray(self.moving)[:self.moving_count].tolist(),
            "enemies": [self.enemies[i] for i in range(self.enemy_count)],
        }

    def restore(self, dict saved not None):
        """Take up what `save` gave on the same terrain."""
        cdef Py_ssize_t i
        cdef int x, y
        if len(saved["enemies"]) != self.enemy_count or len(saved["moving"]) > self.moving.shape[0]:
            raise ValueError("the saved state belongs to another scene")
        self.moving_count = 0
        for x, y in saved["moving"][:self.moving.shape[0]]:
            if not is_door(kind_at(self.terrain, x, y)):
                raise ValueError("the saved state belongs to another scene")
            self.moving[self.moving_count, 0], self.moving[self.moving_count, 1] = x, y
            self.moving_count += 1
        for array, data in zip(self.fixture_arrays(), saved["fixtures"], strict=True):
            array[:] = np.frombuffer(data, array.dtype)
        for i in range(self.enemy_count):
            self.enemies[i] = saved["enemies"][i]
        self.stats.__setstate__(saved["stats"])
        cdef Player player = saved["player"]
        self.place(player.x, player.y, player.angle)
        self.player = player
        self.status, self.ticks, self.random = saved["status"], saved["ticks"], saved["random"]
        self.flow_is_fresh = False
