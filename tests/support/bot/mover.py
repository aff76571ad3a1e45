"""How the bot turns, runs, dodges and follows a route."""

import math

from cub3d import Command, Label
from cub3d.scene.body import CROUCHING_ROOM, LEDGE, STANDING_ROOM, STEP
from tests.support.bot.navigation import STOP_FEET
from tests.support.walkthrough import EPSILON, RUN_SPEED, TURN_RATE, Walkthrough, centre

THINK_TICKS = 6  # The bot decides once in this many ticks, as deciding on every tick makes tests slow.
LOOKAHEAD_TICKS = 14  # ticks for which a move in a fight is judged
COMPASS = [(math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)) for eighth in range(8)]


class Mover(Walkthrough):
    """Each method that yields Commands expects the caller to step the world with each of them."""

    def __init__(self, world, bot_map):
        super().__init__(world)
        self.map = bot_map
        self.route = []  # the moves that are still to be made
        self.tried_pickups = set()  # cells whose pickup it has stood on and not got
        self.turn = 0.0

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

    def edging_to(self, point, **rest):
        """Return a command that runs to a point and stops on it, without turning to it."""
        (dx, dy), pace = self.direction_to(point), min(math.dist(self.place, point) / RUN_SPEED, 1)
        return self.moving((dx * pace, dy * pace), **rest)

    def go_to_centre(self, cell):
        self.turn = 0.0
        for _ in range(20):
            if math.dist(self.place, centre(cell)) < EPSILON:
                return
            yield self.edging_to(centre(cell))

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

    def is_plain_walk(self, route):
        return all(self.map.label(it.cell) not in STOP_FEET and self.map.is_walkable(*it[:2]) for it in route)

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

    def incoming(self):
        """Return the nearby projectiles that are flying toward the bot."""
        x, y = self.place
        return [
            shot
            for shot in self.world.projectiles
            if math.dist((x, y), shot[1:3]) < 7 and (x - shot.x) * shot.dx + (y - shot.y) * shot.dy > 0
        ]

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
