"""A player for the tests. It knows the map and where the enemies are, but acts through Commands alone."""

import math
from collections import deque

from cub3d import Command
from cub3d.scene.tiles import DOOR_OF_KEY, FILLABLE, WALKABLE, Kind

TURN_RATE = 0.05  # radians a tick at turn=1
GLANCE = 6  # ticks between looks around; looking on every tick would make the tests slow
FIGHT_RANGE = 11  # cells; no enemy shoots from further
DETOUR = 9  # steps that a pickup is worth
DOOR_TICKS = 30  # the time that a door takes to open
SHOULDER = 0.3  # cells kept clear on each side when cutting a corner


def commands(world):
    """Yield the next Command until the level ends. The caller steps the world with each."""
    return Bot(world).play()


def centre(cell):
    return cell[0] + 0.5, cell[1] + 0.5


def cell_of(point):
    return int(point[0]), int(point[1])


def is_clear(start, end, cells):
    """Whether a line stays within these cells."""
    steps = int(math.dist(start, end) * 10) + 1
    x, y = start
    dx, dy = (end[0] - x) / steps, (end[1] - y) / steps
    return all((int(x + dx * step), int(y + dy * step)) in cells for step in range(1, steps + 1))


class Bot:
    """Fights what it sees, gathers what is near, and otherwise makes for a key or the exit.

    It leaves secrets alone, so a level that it wins does not depend on them.
    """

    def __init__(self, world):
        self.world = world
        scene = world.scene
        self.kinds = {
            (x, y): scene.tiles[code].kind
            for y, row in enumerate(scene.grid.tolist())
            for x, code in enumerate(row)
        }
        self.clear = {cell for cell, kind in self.kinds.items() if kind in FILLABLE}
        self.walkable = {cell for cell, kind in self.kinds.items() if kind in WALKABLE}
        self.unlocked = {cell for cell, kind in self.kinds.items() if kind == Kind.DOOR}  # and still shut
        self.route = []
        self.turn = 0.0
        self.doorway = None  # the last one that it pushed
        self.note_place()

    def play(self):
        while self.world.status == "playing":
            enemies = self.world.enemies
            self.watch_doors(enemies)
            target = self.choose_target(enemies)
            if target:
                self.route = []
                yield from self.for_ticks(GLANCE, self.fight, target)
            else:
                yield from self.travel()

    def for_ticks(self, ticks, act, *arguments):
        for _ in range(ticks):
            if self.world.status != "playing":
                return
            yield act(*arguments)
            self.note_place()

    def note_place(self):
        """Read the pose, and cross off whatever lay underfoot."""
        x, y, self.angle = self.world.pose
        self.place = x, y
        cell = cell_of(self.place)
        kind = self.kinds[cell]
        if kind in DOOR_OF_KEY:
            self.unlocked |= {door for door, other in self.kinds.items() if other == DOOR_OF_KEY[kind]}
        self.kinds[cell] = Kind.FLOOR

    def note_open(self, door):
        self.unlocked.remove(door)
        self.clear.add(door)
        self.walkable.add(door)

    def watch_doors(self, enemies):
        """An enemy that has come up to the far side of a plain door opens it."""
        for door in [door for door in self.unlocked if self.kinds[door] == Kind.DOOR]:
            x, y = centre(door)
            for _, enemy_x, enemy_y in enemies:
                dx, dy = enemy_x - x, enemy_y - y
                if abs(dx) + abs(dy) <= 1 and dx * (self.place[0] - x) + dy * (self.place[1] - y) <= 0:
                    self.note_open(door)
                    break

    def choose_target(self, enemies):
        reach = FIGHT_RANGE if self.world.stats.ammo else 1.5
        near = [(x, y) for _, x, y in enemies if math.dist(self.place, (x, y)) < reach]
        seen = [point for point in near if is_clear(self.place, point, self.clear)]
        # Turning counts against a target, or the bot would dither between two and shoot neither.
        return min(seen, key=lambda at: math.dist(self.place, at) + 3 * abs(self.angle_to(at)), default=None)

    def angle_to(self, point):
        bearing = math.atan2(point[1] - self.place[1], point[0] - self.place[0])
        return math.remainder(bearing - self.angle, math.tau)

    def face(self, point):
        """Ease the turn toward a point, and return the angle that is left to turn through."""
        error = self.angle_to(point)
        wish = max(-1.0, min(1.0, error / TURN_RATE / 4))
        self.turn += (wish - self.turn) / 2
        return error

    def fight(self, target):
        error = self.face(target)
        distance = math.dist(self.place, target)
        # Weaving spoils an enemy's aim, but in a doorway it would only hide the target behind a jamb.
        hemmed_in = self.doorway and math.dist(self.place, self.doorway) < 1
        weave = 0.0 if hemmed_in else math.sin(self.world.ticks / 25)
        forward = -1.0 if distance < 2 and self.world.stats.ammo else 0.8 if distance > 4 else 0.0
        return Command(forward, weave, self.turn, fire=abs(error) * distance < 0.3)

    def travel(self):
        here = cell_of(self.place)
        if here not in self.route[:-1]:
            self.route = self.find_route(here)
        self.route = self.route[self.route.index(here) :]
        waypoint = self.route[1]
        if waypoint in self.unlocked:
            yield from self.open_door(waypoint)
            return
        for cell in self.route[2:6]:
            if not self.can_walk_to(centre(cell)):
                break
            waypoint = cell
        start = self.place
        yield from self.for_ticks(GLANCE, self.walk, centre(waypoint))
        if math.dist(start, self.place) < 0.01 and abs(self.turn) < 0.01:
            # Nothing stops a walk like this but a door that was taken for open.
            yield from self.push_door(centre(waypoint))

    def can_walk_to(self, point):
        x, y = self.place
        scale = SHOULDER / math.dist(self.place, point)
        dx, dy = (y - point[1]) * scale, (point[0] - x) * scale
        return all(
            is_clear(
                (x + side * dx, y + side * dy), (point[0] + side * dx, point[1] + side * dy), self.walkable
            )
            for side in (-1, 1)
        )

    def walk(self, point):
        error = self.face(point)
        pace = max(0.0, math.cos(error))  # so that it slows into a sharp turn
        return Command(pace * math.cos(error), pace * math.sin(error), self.turn, run=True)

    def open_door(self, door):
        point = centre(door)
        if abs(self.face(point)) > 0.2:
            yield from self.for_ticks(1, lambda: Command(turn=self.turn))
        else:
            yield from self.push_door(point)
            self.note_open(door)

    def push_door(self, point):
        self.doorway = point
        yield from self.for_ticks(1, lambda: Command(use=True))
        yield from self.for_ticks(DOOR_TICKS, lambda: self.walk(point)._replace(forward=0.3, run=False))

    def find_route(self, start):
        """The cells from here to the nearest thing worth having, breadth first."""
        stats = self.world.stats
        worth = {
            Kind.HEALTH: DETOUR * (stats.health <= 75) * (3 if stats.health <= 40 else 1),
            Kind.AMMO: DETOUR * (stats.ammo <= 70) * (3 if stats.ammo <= 10 else 1),
            Kind.ARMOR: DETOUR * (stats.armor <= 175),
            Kind.SCORE: DETOUR // 3,
            Kind.RED_KEY: math.inf,
            Kind.BLUE_KEY: math.inf,
            Kind.EXIT: math.inf,
        }
        routes, seen = deque([[start]]), {start}
        while routes:
            route = routes.popleft()
            x, y = route[-1]
            for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if cell not in seen and (cell in self.walkable or cell in self.unlocked):
                    if len(route) <= worth.get(self.kinds[cell], 0):
                        return [*route, cell]
                    seen.add(cell)
                    routes.append([*route, cell])
        raise AssertionError(f"no key or exit can be reached from {start}")
