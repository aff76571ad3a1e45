"""A player for the tests. It knows the map and where the enemies are, but acts through Commands alone."""

import math
from collections import deque
from functools import cache
from itertools import islice

from cub3d import Command, Label
from cub3d.scene.body import CROUCHING_ROOM, LEDGE, STANDING_ROOM, STEP
from cub3d.scene.tiles import Kind
from cub3d.sim._access import heights_at

TURN_RATE = 0.05  # radians a tick at turn=1
RUN_SPEED = 1 / 15  # cells a tick
THINK_TICKS = 6  # The bot decides once in this many ticks, as deciding on every tick makes tests slow.
LOOKAHEAD_TICKS = 14  # ticks for which a move in a fight is judged
FIGHT_RANGE = 12  # cells
OPENING_RANGE = 9  # The bot starts no fight from further away, since a distant enemy would counterattack.
DETOUR = 10  # how many steps the bot goes out of its way for a pickup
CORNER_MARGIN = 0.3  # cells kept clear on each side when cutting a corner
EPSILON = 1e-6

STOP_SHOTS = {Label.WALL, Label.DOOR, Label.GLASS}
STOP_FEET = STOP_SHOTS | {Label.GRATE, Label.OBSTACLE, Label.BARREL}
NEVER_OPENS = STOP_FEET - {Label.DOOR}
COMPASS = [(math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)) for eighth in range(8)]
BEST_RANGE = {"rusher": 5, "bomber": 6, "warden": 5.5}  # and 3.5 for the rest


def commands(world, stands_still=False):
    """Yield the next Command until the level ends. The caller steps the world with each.

    With `stands_still`, the bot aims just as well but never moves while it has a target.
    """
    return Bot(world, stands_still).play()


def play(world, ticks=6 * 3600, stands_still=False):
    """Let the bot play until the level ends or the ticks run out, and return the world's status."""
    for command in islice(commands(world, stands_still), ticks):
        world.step(command)
    return world.status


def centre(cell):
    return cell[0] + 0.5, cell[1] + 0.5


def cell_of(point):
    return int(point[0]), int(point[1])


def neighbours(cell):
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


class BotMap:
    """What the bot knows of the map. It ignores secrets, so a level that it wins does not depend on them."""

    def __init__(self, world):
        self.world = world
        self.kinds = {
            (x, y): world.scene.tiles[code].kind
            for y, row in enumerate(world.scene.grid.tolist())
            for x, code in enumerate(row)
        }
        self.heights = {cell: heights_at(world.state, *cell) for cell in self.kinds}
        self.locks = [cell for cell, kind in self.kinds.items() if kind.lock]
        self.exits = {cell for cell, kind in self.kinds.items() if kind is Kind.EXIT}
        # These depend only on the heights, and they would otherwise take most of the bot's time.
        self.moves_from, self.is_walkable = cache(self.moves_from), cache(self.is_walkable)
        self.refresh()
        self.leads_to_exit = self.find_cells_that_lead_to_exit()

    def refresh(self):
        self.labels = self.world.grid.tolist()

    def label(self, cell):
        return self.labels[cell[1]][cell[0]] if cell in self.kinds else Label.WALL

    def rise(self, cell, to):
        return self.heights[to][0] - self.heights[cell][0]

    def room(self, cell, to):
        """Return the height of the opening between two cells."""
        (floor, ceiling), (other_floor, other_ceiling) = self.heights[cell], self.heights[to]
        return min(ceiling, other_ceiling) - max(floor, other_floor)

    def connects(self, cell, to):
        return self.label(to) not in NEVER_OPENS and self.heights_allow(cell, to)

    def heights_allow(self, cell, to):
        return self.rise(cell, to) <= LEDGE + EPSILON and self.room(cell, to) >= CROUCHING_ROOM - EPSILON

    def is_locked(self, cell):
        lock = self.kinds[cell].lock
        return lock and not getattr(self.world.stats, lock)

    def find_cells_that_lead_to_exit(self):
        """Return the cells from which an exit can be reached. The bot keeps to them, and so avoids pits."""
        found = set(self.exits)
        frontier = list(found)
        while frontier:
            to = frontier.pop()
            for cell in neighbours(to):
                if cell in self.kinds and cell not in found and self.connects(cell, to):
                    found.add(cell)
                    frontier.append(cell)
        return found

    def route(self, start, worth):
        """Return the path to the nearest cell that is at most `worth(cell)` steps away, or [].

        A drop that cannot be climbed back counts as many steps.
        """
        queue, came_from, labels = deque([(start, 0)]), {start: None}, self.labels
        locked = {cell for cell in self.locks if self.is_locked(cell)}
        while queue:
            here, cost = queue.popleft()
            for cell, steps in self.moves_from(here):
                if cell in came_from or cell in locked or labels[cell[1]][cell[0]] in NEVER_OPENS:
                    continue
                came_from[cell] = here
                if cost + steps <= worth(cell):
                    path = [cell]
                    while came_from[path[-1]]:
                        path.append(came_from[path[-1]])
                    return path[::-1]
                if cell not in self.exits:
                    queue.append((cell, cost + steps))
        return []

    def moves_from(self, cell):
        """Return each neighbour that the heights let the bot enter, with the steps that this counts as."""
        return [
            (to, 1 + 2 * DETOUR * (self.rise(cell, to) < -LEDGE - EPSILON))
            for to in neighbours(cell)
            if to in self.leads_to_exit and self.heights_allow(cell, to)
        ]

    def is_walkable(self, cell, to):
        """Whether the heights let the bot walk between two cells with no jump, drop or crouch."""
        return abs(self.rise(cell, to)) <= STEP + EPSILON and self.room(cell, to) >= STANDING_ROOM - EPSILON

    def can_walk_straight(self, start, end):
        """Whether a body gets along this line with no jump, drop or crouch."""
        length = math.dist(start, end) or 1
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        steps, last = int(length * 4) + 1, cell_of(start)
        for step in range(1, steps + 1):
            x, y = start[0] + dx * length * step / steps, start[1] + dy * length * step / steps
            margin = min(CORNER_MARGIN, 0.12 + 0.06 * step)  # It may start against a wall.
            west, east, north, south = int(x - margin), int(x + margin), int(y - margin), int(y + margin)
            for cell in {(west, north), (east, north), (west, south), (east, south)}:
                if self.label(cell) in STOP_FEET or not self.is_walkable(last, cell):
                    return False
            last = int(x), int(y)
        return True

    def is_in_line(self, start, end):
        """Whether a shot gets from one point in space to another, and bursts no barrel near its start."""
        length = math.dist(start[:2], end[:2])
        steps = int(length * 8) + 1
        dx, dy, dz = ((b - a) / steps for a, b in zip(start, end, strict=True))
        for step in range(1, steps):
            cell = int(start[0] + dx * step), int(start[1] + dy * step)
            label = self.label(cell)
            if label in STOP_SHOTS or (label == Label.BARREL and length * step / steps < 3):
                return False
            floor, ceiling = self.heights[cell]
            if not floor + 0.03 < start[2] + dz * step < ceiling - 0.03:
                return False
        return True


class Bot:
    """Fights what it sees, gathers what is near, and otherwise makes for a key, a warden or the exit."""

    def __init__(self, world, stands_still):
        self.world, self.stands_still, self.map = world, stands_still, BotMap(world)
        self.route = []
        self.turn = 0.0
        self.fight_direction = (0.0, 0.0)  # a unit vector, or zero to stand

    @property
    def place(self):
        return self.world.pose[:2]

    def play(self):
        while self.world.status == "playing":
            self.map.refresh()
            enemies = self.world.enemies
            target, height = self.choose_target(enemies)
            for command in self.fight(target, height, enemies) if target else self.travel(enemies):
                yield command
                if self.world.status != "playing":
                    return

    def angle_to(self, point):
        x, y, angle = self.world.pose
        return math.remainder(math.atan2(point[1] - y, point[0] - x) - angle, math.tau)

    def face(self, point, gain=1.0):
        """Ease the turn toward a point, and return the angle that is left to turn through."""
        error = self.angle_to(point)
        wanted = max(-gain, min(gain, error / TURN_RATE * gain / 4))
        self.turn += (wanted - self.turn) * (0.3 + gain / 5)
        return error

    def tilt_to(self, pitch):
        return max(-1.0, min(1.0, (pitch - self.world.pitch) / TURN_RATE / 2))

    def moving(self, heading, **rest):
        """Return a command that runs in this direction on the map, wherever the bot faces."""
        angle = self.world.pose.angle + self.turn * TURN_RATE
        c, s = math.cos(angle), math.sin(angle)
        return Command(
            heading[0] * c + heading[1] * s, heading[1] * c - heading[0] * s, self.turn, run=True, **rest
        )

    def direction_to(self, point):
        x, y = self.place
        length = math.dist((x, y), point) or 1
        return (point[0] - x) / length, (point[1] - y) / length

    def choose_target(self, enemies):
        """Return the most urgent enemy that can be shot, and the height above its feet to aim at."""
        place, eye = self.place, self.world.eye

        def urgency(enemy):
            # Turning counts against a target, or the bot would dither between two and shoot neither.
            rank = {"bomber": -3, "rusher": -2, "warden": 3}.get(enemy.kind, 0) + 4 * (not enemy.roused)
            return math.dist(place, enemy[1:]) + 2 * abs(self.angle_to(enemy[1:])) + rank

        reach = FIGHT_RANGE if self.world.can_fire else 2.5
        for enemy in sorted((it for it in enemies if math.dist(place, it[1:]) < reach), key=urgency):
            if not enemy.roused and math.dist(place, enemy[1:]) > OPENING_RANGE:
                continue
            for height in 0.45, 0.75:
                if abs(enemy.z + height - eye) > 0.7 * math.dist(place, enemy[1:]) + 0.2:
                    continue
                if self.map.is_in_line((*place, eye), (enemy.x, enemy.y, enemy.z + height)):
                    return enemy, height
        return None, 0

    def choose_weapon(self, target, distance):
        stats = self.world.stats
        if stats.scattergun and distance < (6 if target.kind == "warden" else 4) and target.health > 20:
            return 2 if stats.ammo >= 2 else 1
        if stats.launcher and distance > 4 and target.health > 100 and stats.ammo >= 4:
            x, y = self.place
            dx, dy = self.direction_to(target[1:])
            if self.map.can_walk_straight((x, y), (x + 3 * dx, y + 3 * dy)):
                return 3
        return 1

    def fight(self, target, height, enemies):
        """Yield the commands that aim, move and fire until the bot next thinks."""
        self.route = []
        weapon = self.choose_weapon(target, math.dist(self.place, target[1:]))
        self.fight_direction = (
            (0.0, 0.0) if self.stands_still else self.choose_fight_direction(target, enemies)
        )
        for _ in range(THINK_TICKS):
            last = target
            target = min(self.world.enemies, key=lambda it: math.dist(it[1:], last[1:]), default=None)
            if not target or math.dist(target[1:], last[1:]) > 0.3:
                return
            # Lead the target, since both it and the bot move before the shot is fired.
            aim_point = (
                2 * target.x - last.x - 2 * self.fight_direction[0] * RUN_SPEED,
                2 * target.y - last.y - 2 * self.fight_direction[1] * RUN_SPEED,
            )
            distance = math.dist(self.place, aim_point)
            self.face(aim_point, gain=2.5)
            x, y = (
                target.x - self.fight_direction[0] * RUN_SPEED,
                target.y - self.fight_direction[1] * RUN_SPEED,
            )
            miss = abs(self.angle_to((x, y)) - self.turn * TURN_RATE) * distance
            pitch = math.atan2(target.z + height - self.world.eye, distance)
            is_on_target = miss < 0.28 and abs(max(-0.6, min(0.6, pitch)) - self.world.pitch) < 0.08
            yield self.moving(
                self.fight_direction, fire=is_on_target, look=self.tilt_to(pitch), weapon=weapon
            )

    def danger(self, heading, projectiles):
        """Score how close the projectiles would come to the bot if it ran in this direction."""
        x, y = self.place
        total = 0.0
        for shot in projectiles:
            gap = min(
                math.dist(
                    (shot.x + shot.dx * ticks, shot.y + shot.dy * ticks),
                    (
                        x + heading[0] * RUN_SPEED * min(ticks, LOOKAHEAD_TICKS),
                        y + heading[1] * RUN_SPEED * min(ticks, LOOKAHEAD_TICKS),
                    ),
                )
                for ticks in range(2, 30, 3)
            )
            total += max(0.0, (1.5 if shot.kind == "shell" else 0.7) - gap) * 30
        return total

    def incoming(self):
        """Return the nearby projectiles that are flying toward the bot."""
        x, y = self.place
        return [
            shot
            for shot in self.world.projectiles
            if math.dist((x, y), shot[1:3]) < 7 and (x - shot.x) * shot.dx + (y - shot.y) * shot.dy > 0
        ]

    def choose_fight_direction(self, target, enemies):
        """Choose to stand or to run in one of eight directions, for safety, a good range and a clear shot."""
        (x, y), stats, projectiles = self.place, self.world.stats, self.incoming()
        best_range = BEST_RANGE.get(target.kind, 3.5) if stats.ammo else 1.1
        melee_enemies = [
            it[1:] for it in enemies if it.kind in ("rusher", "bomber") and it.roused and stats.ammo
        ]
        needs = {Label.HEALTH: 14 * (stats.health <= 50), Label.AMMO: 14 * (stats.ammo <= 12)}
        pickup_route = any(needs.values()) and self.map.route(
            cell_of(self.place), lambda cell: needs.get(self.map.label(cell), 0)
        )
        wanted = self.direction_to(centre(pickup_route[1])) if pickup_route else None

        def cost(heading):
            end = x + heading[0] * RUN_SPEED * LOOKAHEAD_TICKS, y + heading[1] * RUN_SPEED * LOOKAHEAD_TICKS
            if heading != (0, 0) and not self.map.can_walk_straight((x, y), end):
                return math.inf
            total = self.danger(heading, projectiles) + sum(
                3 * max(0, 3 - math.dist(end, it)) for it in melee_enemies
            )
            if wanted:
                return total - 5 * (heading[0] * wanted[0] + heading[1] * wanted[1])
            eye = self.map.heights[cell_of(end)][0] + 0.5
            total += 2.5 * (not self.map.is_in_line((*end, eye), (target.x, target.y, target.z + 0.7)))
            total += abs(math.dist(end, target[1:]) - best_range)
            # The bot prefers to keep moving, since that spoils an enemy's aim.
            return (
                total
                + 1.5 * (heading == (0, 0))
                - 1.5 * (heading[0] * self.fight_direction[0] + heading[1] * self.fight_direction[1])
            )

        return min([(0, 0), *COMPASS], key=cost)

    def find_route(self, start, enemies):
        """Return a path to a pickup that is worth the detour, or else to a key, the exit or a warden."""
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
            self.map.route(start, lambda cell: worth.get(self.map.label(cell), 0))
            or self.map.route(start, lambda cell: math.inf if goals.get(self.map.label(cell)) else 0)
            or self.map.route(start, lambda cell: math.inf if cell in bosses else 0)
        )
        assert route, f"no key or exit can be reached from {start}"
        return route

    def supporting_cell(self):
        """Return the cell that the bot stands on, which at the edge of a drop is not under its centre."""
        x, y = self.place
        cells = [(int(x + a), int(y + b)) for a in (0, -0.199, 0.199) for b in (0, -0.199, 0.199)]
        if cells[0] in self.route or cells[0] in self.map.leads_to_exit:
            return cells[0]
        return next((cell for cell in cells if cell in self.map.leads_to_exit), cells[0])

    def travel(self, enemies):
        """Yield the commands that follow the route until the bot next thinks."""
        here = self.supporting_cell()
        if here not in self.route[:-1] or self.world.ticks % 120 < THINK_TICKS:
            self.route = self.find_route(here, enemies)
        self.route = self.route[self.route.index(here) :]
        following = waypoint = self.route[1]
        for cell in self.route[2:6]:
            if not self.map.can_walk_straight(self.place, centre(cell)):
                break
            waypoint = cell
        is_shut = self.map.label(following) == Label.DOOR and following not in self.world.opened_doors
        projectiles = self.incoming()
        for tick in range(THINK_TICKS):
            error = self.face(centre(waypoint), gain=1.5)
            heading = self.direction_to(centre(waypoint))
            if tick == 0 and projectiles and self.danger(heading, projectiles):
                yield from self.sidestep(projectiles)
                return
            pace = 0.0 if is_shut else max(0.3, math.cos(error))  # so that it slows into a sharp turn
            yield self.moving(
                (heading[0] * pace, heading[1] * pace),
                use=is_shut and abs(error) < 0.15 and tick == THINK_TICKS - 1,
                look=self.tilt_to(0),
                jump=self.map.heights[following][0] - self.world.z > STEP + EPSILON,
                crouch=self.map.room(here, following) < STANDING_ROOM - EPSILON,
            )

    def sidestep(self, projectiles):
        x, y = self.place
        directions = [
            heading
            for heading in COMPASS
            if self.map.can_walk_straight((x, y), (x + heading[0], y + heading[1]))
        ]
        heading = min([(0, 0), *directions], key=lambda heading: self.danger(heading, projectiles))
        self.turn = 0.0
        for _ in range(THINK_TICKS):
            yield self.moving(heading)
