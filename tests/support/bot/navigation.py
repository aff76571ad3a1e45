"""What the bot knows of the map: where it can go, and what it can shoot."""

import heapq
import math
from functools import cache
from typing import NamedTuple

from cub3d import Label
from cub3d.scene.body import CROUCHING_ROOM, LEDGE, STANDING_ROOM, STEP
from cub3d.scene.tiles import DOORS, WALKABLE, Kind
from cub3d.sim._access import heights_at
from tests.support.walkthrough import EPSILON

CORNER_MARGIN = 0.3  # cells kept clear on each side when cutting a corner
SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
STOP_SHOTS = {int(label) for label in (Label.WALL, Label.DOOR, Label.GLASS, Label.SWITCH)}
STOP_FEET = STOP_SHOTS | {int(label) for label in (Label.GRATE, Label.OBSTACLE, Label.BARREL)}
BARREL = int(Label.BARREL)

# What each of these counts as, in steps, when routes are compared.
HEALTH_COST = 2  # a point of health
LEAP_COST, AVOIDED_COST, LIFT_COST, BARREL_COST = 4, 6, 10, 60
ONE_WAY_COST = 20  # on a detour, a move that cannot be taken back at once


class Move(NamedTuple):
    """A move from `start` into `cell`. The player is then at `end`, which differs only for a teleport."""

    start: tuple[int, int]
    cell: tuple[int, int]
    end: tuple[int, int]
    cost: float
    is_one_way: bool

    @property
    def is_leap(self):
        return math.dist(self.start, self.cell) > 1


def cell_of(point):
    return int(point[0]), int(point[1])


class BotMap:
    """It ignores secrets that no trigger opens, so a level that the bot wins does not depend on them.

    A lift that is a target counts as being where it is bound. `long_leaps` are pairs of cells between which
    the player can leap, besides the leaps over one cell, which the map finds for itself.
    """

    def __init__(self, world, level, long_leaps):
        self.world, scene = world, world.scene
        codes = {(x, y): code for y, row in enumerate(scene.grid.tolist()) for x, code in enumerate(row)}
        self.kinds = {cell: scene.tiles[code].kind for cell, code in codes.items()}
        self.gates = {cell: code in scene.targeted for cell, code in codes.items() if code in level.openers}
        passable = WALKABLE | DOORS - {Kind.SECRET} | {Kind.BARREL}
        cells = [cell for cell, kind in self.kinds.items() if kind in passable or cell in self.gates]
        self.open_cells = set(cells)
        areas = {cell: scene.area_at(*cell) for cell in codes}
        self.floors = {cell: level.floor_of(area) for cell, area in areas.items()}
        self.heights = {cell: (area.z, level.ceiling_of(area)) for cell, area in areas.items()}
        self.automatic_lifts, self.fired_lifts = set(), {}
        for cell in cells:
            if areas[cell].code in level.fired_lifts:
                self.fired_lifts.setdefault(self.floors[cell].glyph, []).append(cell)
            elif self.floors[cell].kind is Kind.LIFT:
                self.automatic_lifts.add(cell)
        self.hazards = {cell for cell in cells if self.floors[cell].hurt or self.floors[cell].destination}
        self.long_leaps, self.lift_states = long_leaps, None
        self.avoided = set()  # cells that a route goes round if it can
        # These change only with the lifts, and they would otherwise take most of the bot's time.
        self.moves_from, self.is_walkable = cache(self.moves_from), cache(self.is_walkable)
        self.refresh()

    def refresh(self):
        self.labels = self.world.grid.tolist()
        states = {glyph: self.state_of_lift(glyph) for glyph in self.fired_lifts}
        if states != self.lift_states:
            self.lift_states, self.unsteady = states, set(self.automatic_lifts)
            for glyph, (offset, is_moving) in states.items():
                for cell in self.fired_lifts[glyph]:
                    self.heights[cell] = self.world.scene.area_at(*cell).z + offset, self.heights[cell][1]
                self.unsteady.update(self.fired_lifts[glyph] * is_moving)
            self.moves_from.cache_clear()
            self.is_walkable.cache_clear()

    def state_of_lift(self, glyph):
        """Return how far from its start a lift is bound, and whether it is still on its way."""
        cell = self.fired_lifts[glyph][0]
        offset = self.floors[cell].travel * self.world.is_on(glyph)
        goal = self.world.scene.area_at(*cell).z + offset
        return offset, abs(self.world.floor_height(*cell) - goal) > EPSILON

    def label(self, cell):
        return self.labels[cell[1]][cell[0]] if cell in self.kinds else Label.WALL

    def heights_now(self, cell):
        return heights_at(self.world.state, *cell) if cell in self.unsteady else self.heights[cell]

    def shut_gates(self):
        """Return the doors and grates that need a key that the bot lacks, or a trigger that has not fired."""
        opened, stats = set(self.world.opened_doors), self.world.stats
        return {
            cell
            for cell, is_target in self.gates.items()
            if cell not in opened and (is_target or not getattr(stats, self.kinds[cell].lock))
        }

    def route(self, start, is_goal, limit=math.inf):
        """Return the moves to the nearest cell for which `is_goal(cell, cost)` is true, or None.

        With a `limit` on the cost the route is a detour, from which the bot will have to come back.
        """
        one_way_cost = ONE_WAY_COST * (limit < math.inf)
        queue, came_by, shut = [(0, start, None)], {}, self.shut_gates()
        while queue:
            cost, here, move = heapq.heappop(queue)
            if here in came_by:
                continue
            came_by[here] = move
            if is_goal(here, cost) or (move and move.cell != here and is_goal(move.cell, cost)):
                moves = []
                while move:
                    moves.append(move)
                    move = came_by[move.start]
                return moves[::-1]
            for move in self.moves_from(here):
                if move.end not in came_by and move.cell not in shut:
                    x, y = move.cell
                    extra = one_way_cost * move.is_one_way + BARREL_COST * (self.labels[y][x] == BARREL)
                    extra += AVOIDED_COST * (move.cell in self.avoided)
                    if cost + move.cost + extra <= limit:
                        heapq.heappush(queue, (cost + move.cost + extra, move.end, move))
        return None

    def moves_from(self, start):
        x, y = start
        cells = [(x + dx, y + dy) for dx, dy in SIDES if self.can_step(start, (x + dx, y + dy))]
        cells += [(x + 2 * dx, y + 2 * dy) for dx, dy in SIDES if self.can_leap(start, dx, dy)]
        cells += [cell for first, cell in self.long_leaps if first == start and self.can_step(start, cell)]
        return [self.move_into(start, cell) for cell in dict.fromkeys(cells)]

    def move_into(self, start, cell):
        floor, distance = self.floors[cell], math.dist(start, cell)
        boards_lift = cell in self.automatic_lifts and self.floors[start] is not floor
        cost = distance + LEAP_COST * (distance > 1) + LIFT_COST * boards_lift + HEALTH_COST * floor.hurt / 4
        is_drop = self.heights[start][0] - self.heights[cell][0] > LEDGE + EPSILON
        is_one_way = bool(is_drop or boards_lift or floor.destination)
        return Move(start, cell, floor.destination or cell, cost, is_one_way)

    def nearest_height(self, cell, height):
        """Return the floor of a cell, and for an automatic lift the nearest that it comes to this height."""
        floor = self.heights[cell][0]
        low, high = sorted((floor, floor + self.floors[cell].travel * (cell in self.automatic_lifts)))
        return min(max(height, low), high)

    def can_step(self, start, cell):
        """Whether the bot can get into a cell, perhaps by a jump, a drop, a crouch or a wait for a lift."""
        if cell not in self.open_cells:
            return False
        (floor, ceiling), (other_floor, other_ceiling) = self.heights[start], self.heights[cell]
        if self.floors[start] is not self.floors[cell]:
            floor = self.nearest_height(start, self.nearest_height(cell, floor))
            other_floor = self.nearest_height(cell, floor)
        room = min(ceiling, other_ceiling) - max(floor, other_floor)
        return other_floor - floor <= LEDGE + EPSILON and room >= CROUCHING_ROOM - EPSILON

    def can_leap(self, start, dx, dy):
        """Whether the next cell in this direction is a gap or hurts, and the bot can leap over it."""
        cells = _, gap, end = [(start[0] + dx * steps, start[1] + dy * steps) for steps in range(3)]
        if not all(cell in self.open_cells and cell not in self.unsteady for cell in cells):
            return False
        floor, gap_floor, end_floor = (self.heights[cell][0] for cell in cells)
        return (
            (gap_floor < floor - STEP - EPSILON or (self.floors[gap].hurt and gap_floor <= floor))
            and {self.kinds[gap], self.kinds[end]} <= WALKABLE
            and not self.floors[gap].destination
            and end_floor - floor <= STEP + EPSILON
            and min(self.heights[cell][1] for cell in cells) - floor >= 1 - EPSILON
        )

    def is_walkable(self, cell, to):
        """Whether the bot can safely walk between two cells with no jump, drop, crouch or wait."""
        if cell == to:
            return True
        is_on_other_floor = self.floors[cell] is not self.floors[to]
        if to in self.hazards or (is_on_other_floor and not self.unsteady.isdisjoint((cell, to))):
            return False
        (floor, ceiling), (other_floor, other_ceiling) = self.heights[cell], self.heights[to]
        room = min(ceiling, other_ceiling) - max(floor, other_floor)
        return abs(other_floor - floor) <= STEP + EPSILON and room >= STANDING_ROOM - EPSILON

    def can_walk_straight(self, start, end):
        """Whether a body gets safely along this line with no jump, drop, crouch or wait."""
        length = math.dist(start, end) or 1
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        steps, last = int(length * 4) + 1, cell_of(start)
        for step in range(1, steps + 1):
            x, y = start[0] + dx * length * step / steps, start[1] + dy * length * step / steps
            margin = min(CORNER_MARGIN, 0.12 + 0.06 * step)  # It may start against a wall.
            west, east, north, south = int(x - margin), int(x + margin), int(y - margin), int(y + margin)
            for cell in {(west, north), (east, north), (west, south), (east, south)}:
                if self.label(cell) in STOP_FEET or cell in self.avoided or not self.is_walkable(last, cell):
                    return False
            last = int(x), int(y)
        return True

    def is_in_line(self, start, end):
        """Whether a shot gets from one point in space to another, and bursts no barrel near its start."""
        length = math.dist(start[:2], end[:2])
        steps = int(length * 8) + 1
        dx, dy, dz = ((b - a) / steps for a, b in zip(start, end, strict=True))
        (x, y, z), column, row = start, None, None
        for step in range(1, steps):
            x, y, z = x + dx, y + dy, z + dz
            if x // 1 != column or y // 1 != row:
                cell = column, row = int(x), int(y)
                label = self.label(cell)
                if label in STOP_SHOTS or (label == BARREL and length * step / steps < 3):
                    return False
                floor, ceiling = self.heights_now(cell)
            if not floor + 0.03 < z < ceiling - 0.03:
                return False
        return True
