"""Bots that try to win cheaply. A good level lets none of them win unharmed."""

import math
from collections import Counter

from cub3d import Command, Label
from cub3d.scene.body import STEP
from cub3d.scene.tiles import DOORS, Kind
from tests.support.bot.mover import THINK_TICKS
from tests.support.bot.navigation import SIDES, cell_of
from tests.support.bot.player import DETOUR, Bot
from tests.support.walkthrough import EPSILON, centre

HOLD_TICKS = 240  # how long a doorway is held after the last enemy was seen
PERCH_TRIES = 4  # how many perches are tried for one kill


class Stander(Bot):
    """It aims as well as any, but never moves while it has a target."""

    def choose_fight_direction(self, target, enemies):
        return 0.0, 0.0


class Sniper(Bot):
    """It fires as soon as any enemy is in line, however far, and backs away as it does."""

    fight_range = opening_range = 60

    def best_range(self, target):
        return self.fight_range


class PerchSniper(Sniper):
    """It goes out of its way to shoot through a grate or from a ledge, and moves there only to dodge."""

    def __init__(self, world, proof=None):
        super().__init__(world, proof)
        self.tries = Counter()  # how many perches it has made for, by its number of kills at the time

    def is_perch(self, cell):
        floor = self.map.heights[cell][0]
        return any(
            self.map.kinds[side] is Kind.GRATE
            or (side in self.map.open_cells and self.map.heights[side][0] < floor - STEP - EPSILON)
            for side in ((cell[0] + dx, cell[1] + dy) for dx, dy in SIDES)
        )

    def wants_to_fight(self, enemy, distance):
        is_safe = self.is_perch(self.supporting_cell())
        may_start = is_safe or enemy.roused or self.is_quarry(enemy)
        return may_start and super().wants_to_fight(enemy, distance)

    def find_detour(self, enemies):
        near = [enemy for enemy in enemies if math.dist(self.place, enemy[1:]) < 20]
        kills = self.world.stats.kills
        may_try = self.world.can_fire and self.tries[kills] < PERCH_TRIES
        route = may_try and self.route_to_shoot(near, self.is_perch, 2 * DETOUR)
        self.tries[kills] += bool(route)
        return route or super().find_detour(enemies)

    def choose_fight_direction(self, target, enemies):
        if self.is_perch(self.supporting_cell()) and not self.danger((0, 0), self.incoming()):
            return 0.0, 0.0
        return super().choose_fight_direction(target, enemies)


class DoorwayHolder(Bot):
    """It wakes a room, runs back through the last doorway, and shoots the enemies as they come through."""

    def __init__(self, world, proof=None):
        super().__init__(world, proof)
        self.post = None  # the cell before the last doorway that it has come to
        self.hold_until = 0
        self.lured = 0  # how many enemies were awake or dead when it last ran back

    def act(self, enemies):
        here, ticks = self.supporting_cell(), self.world.ticks
        if ticks >= self.hold_until and self.route and self.map.kinds[self.route[0].cell] in DOORS:
            self.post = self.route[0].start
        woken = self.world.stats.kills + sum(enemy.roused for enemy in enemies)
        if woken > self.lured:
            self.lured, self.hold_until = woken, ticks + HOLD_TICKS
        route = None
        if ticks < self.hold_until and self.world.on_ground:
            route = self.map.route(here, lambda cell, _: cell == self.post, 2 * DETOUR)
        if route is None:
            return super().act(enemies)
        if route:
            self.route = route
            return self.follow_route()
        target, height = self.choose_target(enemies)
        if not target:
            return [Command()] * THINK_TICKS
        self.hold_until = ticks + HOLD_TICKS
        return self.fight(target, height, enemies)

    def choose_fight_direction(self, target, enemies):
        if math.dist(self.place, centre(self.post or self.cell)) < 0.75 and self.post:
            return 0.0, 0.0
        return super().choose_fight_direction(target, enemies)


class Sprinter(Bot):
    """It runs round the enemies to each goal, and shoots only what it must kill or what blocks it."""

    def __init__(self, world, proof=None):
        super().__init__(world, proof)
        self.last_place, self.is_blocked = None, False

    def act(self, enemies):
        self.is_blocked = bool(self.last_place) and math.dist(self.last_place, self.place) < 0.1
        self.last_place = self.place
        near = (it for it in enemies if math.dist(self.place, it[1:]) < 8 and not self.is_quarry(it))
        cells = {cell_of((x + dx, y + dy)) for _, x, y in near for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        self.map.avoided = cells - {self.cell}
        if self.world.on_ground and any(move.cell in self.map.avoided for move in self.route[:4]):
            self.find_route(enemies)
        return super().act(enemies)

    def wants_to_fight(self, enemy, distance):
        must_fight = self.is_quarry(enemy) or (self.is_blocked and distance < 1.2)
        return must_fight and super().wants_to_fight(enemy, distance)

    def find_detour(self, enemies):
        if not self.world.can_fire:
            return super().find_detour(enemies)
        return self.route_to_pickup({Label.HEALTH: 4 * (self.world.stats.health <= 75), Label.ARMOR: 4})

    def way_to_cover(self):
        return None


CHEAP_TACTICS = {
    "sniping from afar": Sniper,
    "sniping from a grate or a ledge": PerchSniper,
    "holding a doorway": DoorwayHolder,
    "running past": Sprinter,
}
