"""A player for the tests. It knows the map and where the enemies are, but acts through Commands alone."""

import math
from collections import deque
from itertools import islice

from cub3d import Command, Label
from cub3d.scene.body import CROUCHING_ROOM, LEDGE, STANDING_ROOM, STEP
from cub3d.scene.tiles import Kind
from cub3d.sim._access import heights_at

TURN_RATE = 0.05  # radians a tick at turn=1
RUN = 1 / 15  # cells a tick
GLANCE = 6  # ticks between looks around; looking on every tick would make the tests slow
FORESIGHT = 14  # ticks for which a move in a fight is judged
FIGHT_RANGE = 12  # cells
DETOUR = 10  # steps that a pickup is worth
SHOULDER = 0.3  # cells kept clear on each side when cutting a corner
SLACK = 1e-6

STOP_SHOTS = {Label.WALL, Label.DOOR, Label.GLASS}
STOP_FEET = STOP_SHOTS | {Label.GRATE, Label.OBSTACLE, Label.BARREL}
COMPASS = [(math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)) for eighth in range(8)]
BEST_RANGE = {"rusher": 5, "bomber": 6, "warden": 5.5}  # and 3.5 for the rest


def commands(world, stands=False):
    """Yield the next Command until the level ends. The caller steps the world with each.

    One that `stands` aims as well, but never moves while it has a target.
    """
    return Bot(world, stands).play()


def play(world, ticks=6 * 3600, stands=False):
    for command in islice(commands(world, stands), ticks):
        world.step(command)
    return world.status


def centre(cell):
    return cell[0] + 0.5, cell[1] + 0.5


def cell_of(point):
    return int(point[0]), int(point[1])


def neighbours(cell):
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


class Chart:
    """The map as it stands. It leaves secrets alone, so a level that the bot wins does not depend on them."""

    def __init__(self, world):
        self.world = world
        self.kinds = {
            (x, y): world.scene.tiles[code].kind
            for y, row in enumerate(world.scene.grid.tolist())
            for x, code in enumerate(row)
        }
        self.heights = {cell: heights_at(world.state, *cell) for cell in self.kinds}
        self.refresh()
        self.homeward = self.cells_that_lead_out()

    def refresh(self):
        self.labels = self.world.grid.tolist()

    def label(self, cell):
        return self.labels[cell[1]][cell[0]] if cell in self.kinds else Label.WALL

    def rise(self, cell, to):
        return self.heights[to][0] - self.heights[cell][0]

    def room(self, cell, to):
        (floor, ceiling), (other_floor, other_ceiling) = self.heights[cell], self.heights[to]
        return min(ceiling, other_ceiling) - max(floor, other_floor)

    def connects(self, cell, to):
        if self.label(to) in STOP_FEET and self.label(to) != Label.DOOR:
            return False
        return self.rise(cell, to) <= LEDGE + SLACK and self.room(cell, to) >= CROUCHING_ROOM - SLACK

    def is_locked(self, cell):
        lock = self.kinds[cell].lock
        return lock and not getattr(self.world.stats, lock)

    def cells_that_lead_out(self):
        """So that it drops into no pit."""
        found = {cell for cell, kind in self.kinds.items() if kind is Kind.EXIT}
        frontier = list(found)
        while frontier:
            to = frontier.pop()
            for cell in neighbours(to):
                if cell in self.kinds and cell not in found and self.connects(cell, to):
                    found.add(cell)
                    frontier.append(cell)
        return found

    def route(self, start, worth):
        """The cells to the nearest one that is `worth(cell)` as many steps. A drop counts as a long way."""
        routes, seen = deque([([start], 0)]), {start}
        while routes:
            route, cost = routes.popleft()
            for cell in neighbours(route[-1]):
                if cell in seen or cell not in self.homeward or not self.connects(route[-1], cell):
                    continue
                if self.is_locked(cell):
                    continue
                further = cost + 1 + 2 * DETOUR * (self.rise(route[-1], cell) < -LEDGE - SLACK)
                if further <= worth(cell):
                    return [*route, cell]
                seen.add(cell)
                if self.kinds[cell] is not Kind.EXIT:
                    routes.append(([*route, cell], further))
        return []

    def is_level_way(self, start, end):
        """Whether a body gets along this line with no jump, drop or crouch."""
        way = math.dist(start, end) or 1
        dx, dy = (end[0] - start[0]) / way, (end[1] - start[1]) / way
        steps, last = int(way * 4) + 1, cell_of(start)
        for step in range(1, steps + 1):
            x, y = start[0] + dx * way * step / steps, start[1] + dy * way * step / steps
            margin = min(SHOULDER, 0.12 + 0.06 * step)  # it may start against a wall
            for cell in {(int(x + a), int(y + b)) for a in (-margin, margin) for b in (-margin, margin)}:
                if self.label(cell) in STOP_FEET or abs(self.rise(last, cell)) > STEP + SLACK:
                    return False
                if self.room(last, cell) < STANDING_ROOM - SLACK:
                    return False
            last = int(x), int(y)
        return True

    def is_in_line(self, start, end):
        """Whether a shot gets from one point in space to another, and bursts no barrel near its start."""
        way = math.dist(start[:2], end[:2])
        steps = int(way * 8) + 1
        dx, dy, dz = ((b - a) / steps for a, b in zip(start, end, strict=True))
        for step in range(1, steps):
            cell = int(start[0] + dx * step), int(start[1] + dy * step)
            label = self.label(cell)
            if label in STOP_SHOTS or (label == Label.BARREL and way * step / steps < 3):
                return False
            floor, ceiling = self.heights[cell]
            if not floor + 0.03 < start[2] + dz * step < ceiling - 0.03:
                return False
        return True


class Bot:
    """Fights what it sees, gathers what is near, and otherwise makes for a key, a warden or the exit."""

    def __init__(self, world, stands):
        self.world, self.stands, self.chart = world, stands, Chart(world)
        self.route = []
        self.turn = 0.0
        self.stride = (0.0, 0.0)  # its direction in a fight

    @property
    def place(self):
        return self.world.pose[:2]

    def play(self):
        while self.world.status == "playing":
            self.chart.refresh()
            enemies = self.world.enemies
            target, height = self.choose_target(enemies)
            for command in self.fight(target, height, enemies) if target else self.travel(enemies):
                yield command
                if self.world.status != "playing":
                    return

    def angle_to(self, point):
        x, y, angle = self.world.pose
        return math.remainder(math.atan2(point[1] - y, point[0] - x) - angle, math.tau)

    def face(self, point, haste=1.0):
        """Ease the turn toward a point, and return the angle that is left to turn through."""
        error = self.angle_to(point)
        wish = max(-haste, min(haste, error / TURN_RATE * haste / 4))
        self.turn += (wish - self.turn) * (0.3 + haste / 5)
        return error

    def tilt_to(self, pitch):
        return max(-1.0, min(1.0, (pitch - self.world.pitch) / TURN_RATE / 2))

    def moving(self, way, **rest):
        """A command that goes this way on the map, wherever the bot faces."""
        angle = self.world.pose.angle + self.turn * TURN_RATE
        c, s = math.cos(angle), math.sin(angle)
        return Command(way[0] * c + way[1] * s, way[1] * c - way[0] * s, self.turn, run=True, **rest)

    def way_to(self, point):
        x, y = self.place
        way = math.dist((x, y), point) or 1
        return (point[0] - x) / way, (point[1] - y) / way

    def choose_target(self, enemies):
        """An enemy, and the height above its feet at which it can be hit."""
        place, eye = self.place, self.world.eye

        def urgency(enemy):
            # Turning counts against a target, or the bot would dither between two and shoot neither.
            rank = {"bomber": -3, "rusher": -2, "warden": 3}.get(enemy.kind, 0) + 4 * (not enemy.roused)
            return math.dist(place, enemy[1:]) + 2 * abs(self.angle_to(enemy[1:])) + rank

        reach = FIGHT_RANGE if self.world.can_fire else 2.5
        for enemy in sorted((it for it in enemies if math.dist(place, it[1:]) < reach), key=urgency):
            for height in 0.45, 0.75:
                if abs(enemy.z + height - eye) > 0.7 * math.dist(place, enemy[1:]) + 0.2:
                    continue
                if self.chart.is_in_line((*place, eye), (enemy.x, enemy.y, enemy.z + height)):
                    return enemy, height
        return None, 0

    def choose_weapon(self, target, distance):
        stats = self.world.stats
        if stats.scattergun and distance < (6 if target.kind == "warden" else 4) and target.health > 20:
            return 2 if stats.ammo >= 2 else 1
        if stats.launcher and distance > 4 and target.health > 100 and stats.ammo >= 4:
            x, y = self.place
            dx, dy = self.way_to(target[1:])
            if self.chart.is_level_way((x, y), (x + 3 * dx, y + 3 * dy)):
                return 3
        return 1

    def fight(self, target, height, enemies):
        self.route = []
        weapon = self.choose_weapon(target, math.dist(self.place, target[1:]))
        self.stride = (0.0, 0.0) if self.stands else self.choose_stride(target, enemies)
        for _ in range(GLANCE):
            last = target
            target = min(self.world.enemies, key=lambda it: math.dist(it[1:], last[1:]), default=None)
            if not target or math.dist(target[1:], last[1:]) > 0.3:
                return
            # Its own motion and the target's move the mark before the shot leaves.
            mark = (
                2 * target.x - last.x - 2 * self.stride[0] * RUN,
                2 * target.y - last.y - 2 * self.stride[1] * RUN,
            )
            distance = math.dist(self.place, mark)
            self.face(mark, haste=2.5)
            x, y = target.x - self.stride[0] * RUN, target.y - self.stride[1] * RUN
            miss = abs(self.angle_to((x, y)) - self.turn * TURN_RATE) * distance
            pitch = math.atan2(target.z + height - self.world.eye, distance)
            is_on = miss < 0.28 and abs(max(-0.6, min(0.6, pitch)) - self.world.pitch) < 0.08
            yield self.moving(self.stride, fire=is_on, look=self.tilt_to(pitch), weapon=weapon)

    def danger(self, way, projectiles):
        """How badly those in flight would graze a run in this direction."""
        x, y = self.place
        total = 0.0
        for shot in projectiles:
            gap = min(
                math.dist(
                    (shot.x + shot.dx * ticks, shot.y + shot.dy * ticks),
                    (x + way[0] * RUN * min(ticks, FORESIGHT), y + way[1] * RUN * min(ticks, FORESIGHT)),
                )
                for ticks in range(2, 30, 3)
            )
            total += max(0.0, (1.5 if shot.kind == "shell" else 0.7) - gap) * 30
        return total

    def incoming(self):
        x, y = self.place
        return [
            shot
            for shot in self.world.projectiles
            if math.dist((x, y), shot[1:3]) < 7 and (x - shot.x) * shot.dx + (y - shot.y) * shot.dy > 0
        ]

    def choose_stride(self, target, enemies):
        """The best of eight ways and of standing: out of harm's way, at a good range, and still in line."""
        (x, y), stats, projectiles = self.place, self.world.stats, self.incoming()
        best_range = BEST_RANGE.get(target.kind, 3.5) if stats.ammo else 1.1
        biters = [it[1:] for it in enemies if it.kind in ("rusher", "bomber") and it.roused and stats.ammo]
        needs = {Label.HEALTH: 14 * (stats.health <= 50), Label.AMMO: 14 * (stats.ammo <= 12)}
        errand = any(needs.values()) and self.chart.route(
            cell_of(self.place), lambda cell: needs.get(self.chart.label(cell), 0)
        )
        wish = self.way_to(centre(errand[1])) if errand else None

        def cost(way):
            end = x + way[0] * RUN * FORESIGHT, y + way[1] * RUN * FORESIGHT
            if way != (0, 0) and not self.chart.is_level_way((x, y), end):
                return math.inf
            total = self.danger(way, projectiles) + sum(3 * max(0, 3 - math.dist(end, it)) for it in biters)
            if wish:
                return total - 5 * (way[0] * wish[0] + way[1] * wish[1])
            eye = self.chart.heights[cell_of(end)][0] + 0.5
            total += 2.5 * (not self.chart.is_in_line((*end, eye), (target.x, target.y, target.z + 0.7)))
            total += abs(math.dist(end, target[1:]) - best_range)
            # To keep going spoils an enemy's aim.
            return total + 1.5 * (way == (0, 0)) - 0.9 * (way[0] * self.stride[0] + way[1] * self.stride[1])

        return min([(0, 0), *COMPASS], key=cost)

    def find_route(self, start, enemies):
        stats = self.world.stats
        bosses = {cell_of(it[1:]) for it in enemies if it.kind == "warden"}
        worth = {
            Label.HEALTH: DETOUR * (stats.health <= 75) * (4 if stats.health <= 50 else 1),
            Label.AMMO: DETOUR * (stats.ammo <= 85) * (4 if stats.ammo <= 20 else 1),
            Label.ARMOR: DETOUR * (stats.armor <= 175),
            Label.SCORE: DETOUR // 3,
            Label.SCATTERGUN: 4 * DETOUR * (not stats.scattergun or stats.ammo <= 50),
            Label.LAUNCHER: 4 * DETOUR * (not stats.launcher or stats.ammo <= 50),
        }
        goals = {Label.RED_KEY: not stats.red_key, Label.BLUE_KEY: not stats.blue_key, Label.EXIT: not bosses}
        route = (
            self.chart.route(start, lambda cell: worth.get(self.chart.label(cell), 0))
            or self.chart.route(start, lambda cell: math.inf if goals.get(self.chart.label(cell)) else 0)
            or self.chart.route(start, lambda cell: math.inf if cell in bosses else 0)
        )
        assert route, f"no key or exit can be reached from {start}"
        return route

    def footing(self):
        """The cell that bears it, which at the edge of a drop is not the one under its middle."""
        x, y = self.place
        cells = [(int(x + a), int(y + b)) for a in (0, -0.199, 0.199) for b in (0, -0.199, 0.199)]
        if cells[0] in self.route or cells[0] in self.chart.homeward:
            return cells[0]
        return next((cell for cell in cells if cell in self.chart.homeward), cells[0])

    def travel(self, enemies):
        here = self.footing()
        if here not in self.route[:-1] or self.world.ticks % 120 < GLANCE:
            self.route = self.find_route(here, enemies)
        self.route = self.route[self.route.index(here) :]
        following = waypoint = self.route[1]
        for cell in self.route[2:6]:
            if not self.chart.is_level_way(self.place, centre(cell)):
                break
            waypoint = cell
        is_shut = self.chart.label(following) == Label.DOOR and following not in self.world.opened_doors
        projectiles = self.incoming()
        for tick in range(GLANCE):
            error = self.face(centre(waypoint), haste=1.5)
            way = self.way_to(centre(waypoint))
            if tick == 0 and projectiles and self.danger(way, projectiles):
                yield from self.sidestep(projectiles)
                return
            pace = 0.0 if is_shut else max(0.3, math.cos(error))  # so that it slows into a sharp turn
            yield self.moving(
                (way[0] * pace, way[1] * pace),
                use=is_shut and abs(error) < 0.15 and tick == GLANCE - 1,
                look=self.tilt_to(0),
                jump=self.chart.heights[following][0] - self.world.z > STEP + SLACK,
                crouch=self.chart.room(here, following) < STANDING_ROOM - SLACK,
            )

    def sidestep(self, projectiles):
        x, y = self.place
        ways = [way for way in COMPASS if self.chart.is_level_way((x, y), (x + way[0], y + way[1]))]
        way = min([(0, 0), *ways], key=lambda way: self.danger(way, projectiles))
        self.turn = 0.0
        for _ in range(GLANCE):
            yield self.moving(way)
