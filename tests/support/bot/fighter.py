"""How the bot chooses a target, a weapon and a place to stand."""

import math

from cub3d import Label
from cub3d.scene.enemy_types import CANNON
from cub3d.sim._access import living_enemies
from tests.support.bot.mover import COMPASS, LOOKAHEAD_TICKS, THINK_TICKS, Mover
from tests.support.bot.navigation import SIDES, cell_of
from tests.support.walkthrough import RUN_SPEED, TURN_RATE, centre

STALEMATE_TICKS = 240  # It leaves an enemy that it has not hurt in this time, for as long again.
STOMP_RANGE = 3  # the warden's, with a margin
COVER_STEPS = 3  # how far it can run while a heavy winds up
BEST_RANGE = {"rusher": 5, "bomber": 6, "warden": 5.5, "heavy": 7}  # and 3.5 for the rest


class Fighter(Mover):
    fight_range = 12  # cells
    opening_range = 9  # It starts no fight from further away, since a distant enemy would counterattack.

    def __init__(self, world, bot_map):
        super().__init__(world, bot_map)
        self.goal = None  # what the route leads to, or None on a detour
        self.fruitless_ticks = 0  # how long it has fought without hurting anything
        self.spared = {}  # for each cell whose enemy it could not hurt, the tick until which it is left
        self.fight_direction = (0.0, 0.0)  # a unit vector, or zero to stand
        self.cannon, self.cannon_tick = None, 0  # where a heavy last wound up, and when its shot is due
        self.cannon_aim = self.place  # where the bot stood then

    def watch(self):
        """Note what a player would have seen in the last tick."""
        for cue, kind, x, y in self.world.events:
            if cue == "windup" and kind == "heavy":
                self.cannon = x, y, self.world.floor_height(x, y) + 0.5
                self.cannon_tick, self.cannon_aim = self.world.ticks + CANNON.wind_up, self.place
            elif cue in ("hit", "death"):
                self.fruitless_ticks = 0

    def is_quarry(self, enemy):
        """Whether the bot's goal is to kill this enemy."""
        return self.goal is not None and self.goal.tile.glyph == enemy.glyph

    def wants_to_fight(self, enemy, distance):
        if distance >= self.fight_range:
            return False
        if not self.world.can_fire:  # A fist is no match for a heavy, so it goes for ammo if there is any.
            return distance < 2.5 and not (enemy.health > 60 and self.route_to_pickup({Label.AMMO: 40}))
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
        # The repeater does less with each round, so it is for when there is ammo to spare.
        return 4 if stats.repeater and stats.ammo > 70 else 1

    def fight(self, target, height, enemies):
        """Yield the commands that aim, move and fire until the bot next thinks."""
        self.route = []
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
        wardens = [it[1:] for it in enemies if it.kind == "warden" and stats.ammo]
        needs = {Label.HEALTH: 14 * (stats.health <= 50), Label.AMMO: 14 * (stats.ammo <= 24)}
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
            total += sum(12 * max(0, STOMP_RANGE - math.dist(end, it)) for it in wardens)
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

    def way_to_cover(self):
        """While a heavy winds up, return the next point on the way out of its sight, if there is one."""
        if self.world.ticks >= self.cannon_tick:
            return None

        def is_hidden(cell, _):
            # A heavy can fire from a shoulder that sticks out, so none of it may be in line.
            eye, (x, y, z) = (*centre(cell), self.map.heights[cell][0] + 0.5), self.cannon
            return not any(self.map.is_in_line(eye, (x + 0.4 * dx, y + 0.4 * dy, z)) for dx, dy in SIDES)

        here = self.supporting_cell()
        route = self.map.route(here, is_hidden, COVER_STEPS)
        if route is None or not self.is_plain_walk(route):
            return None
        return centre(route[0].cell if route else here)

    def route_to_shoot(self, enemies, is_fit=lambda cell: True, limit=math.inf):
        """Return the route to the nearest safe cell from which one of these enemies can be shot, or None."""

        def has_shot(cell, _):
            if cell in self.map.hazards or not is_fit(cell):
                return False
            place, eye = centre(cell), self.map.heights[cell][0] + 0.5
            near = (enemy for enemy in enemies if math.dist(place, enemy[1:]) < self.fight_range - 1)
            return any(self.aim_height(place, eye, enemy) for enemy in near)

        return self.map.route(self.supporting_cell(), has_shot, limit)
