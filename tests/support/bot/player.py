"""The bot itself: how it walks and how it fights."""

import math

from cub3d import Command, Label
from cub3d.scene.body import CROUCHING_ROOM, LEDGE, STANDING_ROOM, STEP
from cub3d.scene.enemy_types import CANNON
from cub3d.scene.proof import prove
from cub3d.scene.proof.level import Level
from cub3d.scene.tiles import ENEMIES, Kind
from cub3d.sim._access import living_enemies
from tests.support.bot.goals import Goals
from tests.support.bot.navigation import STOP_FEET, BotMap, cell_of
from tests.support.walkthrough import EPSILON, RUN_SPEED, TURN_RATE, StuckError, Walkthrough, centre

THINK_TICKS = 6  # The bot decides once in this many ticks, as deciding on every tick makes tests slow.
LOOKAHEAD_TICKS = 14  # ticks for which a move in a fight is judged
DETOUR_TICKS = 30  # ticks between its looks for a pickup
STALEMATE_TICKS = 240  # It leaves an enemy that it has not hurt in this time, for as long again.
LOST_TICKS = 600  # It gives up after this long with no route.
COVER_STEPS = 3  # how far it can run while a heavy winds up
DETOUR = 10  # how many steps the bot goes out of its way for a pickup

COMPASS = [(math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)) for eighth in range(8)]
BEST_RANGE = {"rusher": 5, "bomber": 6, "warden": 5.5, "heavy": 7}  # and 3.5 for the rest
WEAPON_LABELS = Label.SCATTERGUN, Label.LAUNCHER, Label.REPEATER


class Bot(Walkthrough):
    """Fights what it sees, gathers what is near, and otherwise runs to its nearest goal."""

    fight_range = 12  # cells
    opening_range = 9  # It starts no fight from further away, since a distant enemy would counterattack.

    def __init__(self, world, proof=None):
        super().__init__(world)
        level, proof = Level.of_scene(world.scene), proof or prove(world.scene)
        moves = [(step.start, (step.x, step.y)) for step in proof.route if step.action == "move"]
        self.map = BotMap(world, level, [move for move in moves if math.dist(*move) > 1])
        self.goals = Goals(world, level, proof)
        self.goal = None  # what the route leads to, or None on a detour
        self.route = []  # the moves that are still to be made
        self.tried_pickups = set()  # cells whose pickup it has stood on and not got
        self.next_detour_tick = self.last_route_tick = self.fruitless_ticks = 0
        self.spared = {}  # for each cell whose enemy it could not hurt, the tick until which it is left
        self.turn = 0.0
        self.fight_direction = (0.0, 0.0)  # a unit vector, or zero to stand
        self.cannon, self.cannon_tick = None, 0  # where a heavy last wound up, and when its shot is due
        self.cannon_aim = self.place  # where the bot stood then

    def play(self):
        """Yield the next Command until the level ends. The caller steps the world with each."""
        while self.world.status == "playing":
            self.map.refresh()
            started = self.world.ticks
            for command in self.act(self.world.enemies):
                yield command
                if self.world.status != "playing":
                    return
                self.watch()
            if self.world.ticks == started:
                yield Command()

    def watch(self):
        """Note what a player would have seen in the last tick."""
        for cue, kind, x, y in self.world.events:
            if cue == "windup" and kind == "heavy":
                self.cannon = x, y, self.world.floor_height(x, y) + 0.5
                self.cannon_tick, self.cannon_aim = self.world.ticks + CANNON.wind_up, self.place
            elif cue in ("hit", "death"):
                self.fruitless_ticks = 0

    def act(self, enemies):
        """Return the commands for the time until the bot next thinks."""
        can_stay = self.world.on_ground and not self.map.floors[self.supporting_cell()].hurt
        target, height = self.choose_target(enemies) if can_stay else (None, 0)
        if target:
            return self.fight(target, height, enemies)
        if can_stay and (cover := self.way_to_cover()):
            self.route, self.turn = [], 0.0
            return (self.edging_to(cover) for _ in range(THINK_TICKS))
        return self.travel(enemies)

    def way_to_cover(self):
        """While a heavy winds up, return the next point on the way out of its sight, if there is one."""
        if self.world.ticks >= self.cannon_tick:
            return None

        def is_hidden(cell, _):
            return not self.map.is_in_line((*centre(cell), self.map.heights[cell][0] + 0.5), self.cannon)

        here = self.supporting_cell()
        route = self.map.route(here, is_hidden, COVER_STEPS)
        if route is None or not self.is_plain_walk(route):
            return None
        return centre(route[0].cell if route else here)

    def is_plain_walk(self, route):
        return all(self.map.label(it.cell) not in STOP_FEET and self.map.is_walkable(*it[:2]) for it in route)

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

    def is_quarry(self, enemy):
        """Whether the bot's goal is to kill this enemy."""
        return self.goal is not None and self.goal.tile.glyph == enemy.glyph

    def wants_to_fight(self, enemy, distance):
        if distance >= self.fight_range:
            return False
        if not self.world.can_fire:
            return distance < 2.5
        return distance < self.opening_range or enemy.roused or self.is_quarry(enemy)

    def aim_height(self, place, eye, enemy):
        """Return a height above an enemy's feet at which it can be hit from this place, or 0."""
        for height in 0.45, 0.75:
            is_too_steep = abs(enemy.z + height - eye) > 0.7 * math.dist(place, enemy[1:]) + 0.2
            if not is_too_steep and self.map.is_in_line((*place, eye), (enemy.x, enemy.y, enemy.z + height)):
                return height
        return 0

    def choose_target(self, enemies):
        """Return the most urgent enemy that can be shot, and the height above its feet to aim at."""
        place, eye = self.place, self.world.eye

        def urgency(enemy):
            # Turning counts against a target, or the bot would dither between two and shoot neither.
            rank = {"bomber": -3, "rusher": -2, "warden": 3}.get(enemy.kind, 0) + 4 * (not enemy.roused)
            return math.dist(place, enemy[1:]) + 2 * abs(self.angle_to(enemy[1:])) + rank

        wanted = (it for it in enemies if self.wants_to_fight(it, math.dist(place, it[1:])))
        for enemy in sorted(wanted, key=urgency):
            is_spared = self.spared.get(cell_of(enemy[1:]), 0) > self.world.ticks
            if not is_spared and (height := self.aim_height(place, eye, enemy)):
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
        return 4 if stats.repeater and stats.ammo > 30 else 1

    def fight(self, target, height, enemies):
        """Yield the commands that aim, move and fire until the bot next thinks."""
        self.route, self.last_route_tick = [], self.world.ticks
        weapon = self.choose_weapon(target, math.dist(self.place, target[1:]))
        self.fight_direction = self.choose_fight_direction(target, enemies)
        self.fruitless_ticks += THINK_TICKS
        if self.fruitless_ticks > STALEMATE_TICKS:
            self.fruitless_ticks, self.spared[cell_of(target[1:])] = 0, self.world.ticks + STALEMATE_TICKS
        last_x, last_y = target[1:]
        for _ in range(THINK_TICKS):
            places = (
                enemy[1:4]
                for enemy in living_enemies(self.world.state)
                if abs(enemy[1] - last_x) < 0.3 and abs(enemy[2] - last_y) < 0.3
            )
            if not (place := next(places, None)):
                return
            x, y, z = place
            # Lead the target, since both it and the bot move before the shot is fired.
            run_x, run_y = self.fight_direction[0] * RUN_SPEED, self.fight_direction[1] * RUN_SPEED
            aim_point = 2 * x - last_x - 2 * run_x, 2 * y - last_y - 2 * run_y
            last_x, last_y, distance = x, y, math.dist(self.place, aim_point)
            self.face(aim_point, gain=2.5)
            miss = abs(self.angle_to((x - run_x, y - run_y)) - self.turn * TURN_RATE) * distance
            pitch = math.atan2(z + height - self.world.eye, distance)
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

    def best_range(self, target):
        # The view tilts only so far, so the bot stands well back from an enemy that is high above it.
        return max(BEST_RANGE.get(target.kind, 3.5), 2 * abs(target.z - self.world.z))

    def choose_fight_direction(self, target, enemies):
        """Choose to stand or to run in one of eight directions, for safety, a good range and a clear shot."""
        (x, y), stats, projectiles = self.place, self.world.stats, self.incoming()
        best_range = self.best_range(target) if stats.ammo else 1.1
        melee_enemies = [
            it[1:] for it in enemies if it.kind in ("rusher", "bomber") and it.roused and stats.ammo
        ]
        needs = {Label.HEALTH: 14 * (stats.health <= 50), Label.AMMO: 14 * (stats.ammo <= 12)}
        waypoint = self.way_to_cover()
        if not waypoint and any(needs.values()):
            route = self.route_to_pickup(needs)
            waypoint = route and self.is_plain_walk(route) and centre(route[0].cell)
        wanted = waypoint and self.direction_to(waypoint)

        def cost(heading):
            end = x + heading[0] * RUN_SPEED * LOOKAHEAD_TICKS, y + heading[1] * RUN_SPEED * LOOKAHEAD_TICKS
            if heading != (0, 0) and not self.map.can_walk_straight((x, y), end):
                return math.inf
            total = self.danger(heading, projectiles) + sum(
                3 * max(0, 3 - math.dist(end, it)) for it in melee_enemies
            )
            if wanted:
                return total - 5 * (heading[0] * wanted[0] + heading[1] * wanted[1])
            eye = self.map.heights_now(cell_of(end))[0] + 0.5
            total += 2.5 * (not self.map.is_in_line((*end, eye), (target.x, target.y, target.z + 0.7)))
            total += abs(math.dist(end, target[1:]) - best_range)
            if self.world.ticks < self.cannon_tick:  # Being far from its aim halves a heavy's chance.
                total += 4 * max(0, 1.5 - math.dist(end, self.cannon_aim))
            # The bot prefers to keep moving, since that spoils an enemy's aim.
            return (
                total
                + 1.5 * (heading == (0, 0))
                - 1.5 * (heading[0] * self.fight_direction[0] + heading[1] * self.fight_direction[1])
            )

        return min([(0, 0), *COMPASS], key=cost)

    def supporting_cell(self):
        """Return the cell that the bot stands on, which at the edge of a drop is not under its centre."""
        (x, y), z = self.place, self.world.z
        cells = ((int(x + a), int(y + b)) for a in (0, -0.199, 0.199) for b in (0, -0.199, 0.199))
        bearing = (it for it in cells if it in self.map.open_cells and self.map.heights_now(it)[0] > z - 0.01)
        return next(bearing, self.cell)

    def route_to_pickup(self, worth):
        """Return the route to the nearest pickup that is at most `worth[its label]` steps away, or None."""

        def is_worth_it(cell, cost):
            return cost < worth.get(self.map.label(cell), 0) and cell not in self.tried_pickups

        # The search is the slowest thing that the bot does, so it goes no further than it has to.
        x, y = here = self.supporting_cell()
        grid, limit = self.world.grid, 0
        for label, steps in worth.items():
            if (
                steps > limit
                and int(label) in grid[max(y - steps, 0) : y + steps, max(x - steps, 0) : x + steps]
            ):
                limit = steps
        return self.map.route(here, is_worth_it, limit)

    def find_detour(self, enemies):
        stats = self.world.stats
        worth = {
            Label.HEALTH: DETOUR * (stats.health <= 75) * (4 if stats.health <= 50 else 1),
            Label.AMMO: DETOUR * (stats.ammo <= 85) * (4 if stats.ammo <= 20 else 1),
            Label.ARMOR: DETOUR * (stats.armor <= 175),
            Label.SCORE: DETOUR // 3,
        }
        for label in WEAPON_LABELS:
            worth[label] = worth[Label.AMMO] if getattr(stats, label.name.lower()) else 4 * DETOUR
        return self.route_to_pickup(worth)

    def find_route(self, enemies):
        """Choose the nearest goal, and set the route to it. Return False if there is none."""
        here = self.supporting_cell()
        for goals in self.goals.choices(enemies):
            goal_at = {cell: goal for goal in goals for cell in self.goals.cells_of(goal, enemies)}
            route = self.map.route(here, lambda cell, _: cell in goal_at) if goal_at else None  # noqa: B023
            if route is not None:
                last = route[-1] if route else (here, here, here)
                self.route, self.goal = route, goal_at.get(last[2]) or goal_at[last[1]]
                return True
            for goal in (goal for goal in goals if goal.tile.kind in ENEMIES):
                quarry = [enemy for enemy in enemies if enemy.glyph == goal.tile.glyph]
                if (route := self.route_to_shoot(quarry)) is not None:
                    self.route, self.goal = route, goal
                    return True
        return False

    def route_to_shoot(self, enemies, is_fit=lambda cell: True, limit=math.inf):
        """Return the route to the nearest safe cell from which one of these enemies can be shot, or None."""

        def has_shot(cell, _):
            if cell in self.map.hazards or not is_fit(cell):
                return False
            place, eye = centre(cell), self.map.heights[cell][0] + 0.5
            near = (enemy for enemy in enemies if math.dist(place, enemy[1:]) < self.fight_range - 1)
            return any(self.aim_height(place, eye, enemy) for enemy in near)

        return self.map.route(self.supporting_cell(), has_shot, limit)

    def is_on_route(self):
        """Strike out the moves that have been made, and return whether the next can be made from here."""
        here = self.supporting_cell()
        if self.route and self.route[0].end == here:
            del self.route[0]
        if not self.route:
            return False
        return self.route[0].start == here or self.can_run_to(self.route[0])

    def can_run_to(self, move):
        """Whether a move is a plain step, and the bot can cut straight across to its end."""
        is_plain = not move.is_leap and self.map.is_walkable(move.start, move.cell)
        return is_plain and self.map.can_walk_straight(self.place, centre(move.cell))

    def travel(self, enemies):
        """Yield the commands that follow the route until the bot next thinks."""
        ticks = self.world.ticks
        if not self.world.on_ground:
            yield from self.follow_route() if self.route else [Command()]
            return
        is_on_route = self.is_on_route()
        if not is_on_route or (self.goal and ticks >= self.next_detour_tick):
            self.next_detour_tick, detour = ticks + DETOUR_TICKS, self.find_detour(enemies)
            if detour == []:
                self.tried_pickups.add(self.supporting_cell())
            if detour:
                self.route, self.goal = detour, None
            elif not is_on_route and not self.find_route(enemies):
                self.route = []
                if ticks - self.last_route_tick > LOST_TICKS:
                    wanted = ", ".join(map(str, next(self.goals.choices(enemies)))) or "an exit"
                    raise StuckError(f"no route to {wanted}")
                yield from [Command()] * DETOUR_TICKS
                return
        self.last_route_tick = ticks
        yield from self.follow_route() if self.route else self.arrive()

    def arrive(self):
        """Go to the middle of the goal's cell, and use the switch if that is the goal."""
        here = self.supporting_cell()
        yield from self.go_to_centre(here)
        if self.goal.tile.kind is Kind.SWITCH:
            yield from self.use(self.goal.places[here])
            if any(event.cue == "lever" for event in self.world.events):
                self.goals.note_use(self.goal)
                if self.goal.moves_lift and self.map.floors[here].kind is Kind.LIFT:
                    yield from self.wait_for_lifts()
        else:
            yield from [Command()] * THINK_TICKS

    def go_to_centre(self, cell):
        self.turn = 0.0
        for _ in range(20):
            if math.dist(self.place, centre(cell)) < EPSILON:
                return
            yield self.edging_to(centre(cell))

    def edging_to(self, point, **rest):
        """Return a command that runs to a point and stops on it, without turning to it."""
        (dx, dy), pace = self.direction_to(point), min(math.dist(self.place, point) / RUN_SPEED, 1)
        return self.moving((dx * pace, dy * pace), **rest)

    def follow_route(self):
        move = self.route[0]
        if move.is_leap and self.world.on_ground:
            yield from self.go_to_centre(move.start)
            if math.dist(self.place, centre(move.start)) < EPSILON:
                yield from self.leap_until_landed(move.cell)
            return
        if self.map.label(move.cell) == Label.BARREL:
            yield self.aim_at(*centre(move.cell), self.heights(move.cell)[0] + 0.3)
            return
        while len(self.route) > 1 and math.dist(self.place, self.route[1].cell) < 5:
            following = self.route[1]
            if not (self.map.is_walkable(*move[:2]) and not move.is_leap and self.can_run_to(following)):
                break
            del self.route[0]
            move = following
        is_shut = self.map.label(move.cell) == Label.DOOR and move.cell not in self.world.opened_doors
        projectiles, waypoint = self.incoming(), centre(move.cell)
        is_threatened = self.world.on_ground and self.danger(self.direction_to(waypoint), projectiles)
        if is_threatened and self.map.can_walk_straight(self.place, self.place):
            yield from self.sidestep(projectiles)
            return
        for tick in range(THINK_TICKS):
            before, error = self.place, self.face(waypoint, gain=1.5)
            floor, ceiling = self.map.heights_now(move.cell)
            room = min(ceiling, self.map.heights_now(move.start)[1]) - max(floor, self.world.z)
            rise = floor - self.world.z
            must_wait = self.world.on_ground and (rise > LEDGE + EPSILON or room < CROUCHING_ROOM - EPSILON)
            use = (is_shut or must_wait) and tick % 2 == 1 and self.should_use(move)
            if must_wait:
                yield self.edging_to(centre(move.start), use=use)
                continue
            dx, dy = self.direction_to(waypoint)
            pace = max(0.3, math.cos(error))  # so that it slows into a sharp turn
            if move.start in self.map.hazards or not self.world.on_ground:
                pace = 1
            yield self.moving(
                (dx * pace, dy * pace),
                use=use,
                look=self.tilt_to(0),
                jump=rise > STEP + EPSILON and math.dist(before, waypoint) < 1.1 and not is_shut,
                crouch=room < STANDING_ROOM - EPSILON,
            )
            if math.dist(before, self.place) > 0.5 or math.dist(self.place, waypoint) < RUN_SPEED:
                return

    def leap_until_landed(self, cell):
        """Leap, and stop on landing: a leap that an enemy has spoiled must not be pressed on with."""
        has_jumped = False
        for _, command in zip(range(120), self.leap(cell), strict=False):
            has_jumped |= not self.world.on_ground
            if has_jumped and self.world.on_ground:
                return
            yield command

    def should_use(self, move):
        """Whether `use` would open the door, or call the lift, that this move needs."""
        usable = self.world.usable
        if usable and usable.action == "lift":
            return usable.glyph == self.map.floors[move.cell].glyph != self.map.floors[move.start].glyph
        return bool(usable and usable.action == "open")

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
