"""A player who follows the steps of a proof in the real simulation, and acts through Commands alone.

It takes no care in a fight: it stands still and shoots whatever it must kill, or whatever blocks its way.
"""

import copy
import math

from cub3d import Command, Label, Pose
from cub3d.scene.body import CROUCHING_ROOM, LEDGE, STEP
from cub3d.scene.proof.level import LevelMap
from cub3d.scene.tiles import Kind
from cub3d.sim._access import heights_at, living_enemies

TURN_RATE = 0.05  # radians a tick at turn=1
RUN_SPEED = 1 / 15  # cells a tick
PATIENCE = 1500  # ticks that one move may take
EPSILON = 1e-6


class StuckError(AssertionError):
    """A step of the proof could not be carried out."""


def follow(world, proof):
    """Play a proof's route until it or the level ends, and return the world's status."""
    for command in Walkthrough(world).commands(proof.route):
        world.step(command)
        if world.status != "playing":
            break
    return world.status


def centre(cell):
    return cell[0] + 0.5, cell[1] + 0.5


class Walkthrough:
    """Each method that yields Commands expects the caller to step the world with each of them."""

    def __init__(self, world):
        self.world, self.scene = world, world.scene
        level = LevelMap.of_scene(world.scene)
        self.regions = level.regions.of_cell.reshape(level.grid.shape)[1:-1, 1:-1]
        self.fired_lifts = level.fired_lifts

    @property
    def place(self):
        return self.world.pose[:2]

    @property
    def cell(self):
        return int(self.place[0]), int(self.place[1])

    def commands(self, route):
        for step in route:
            end = step.x, step.y
            if step.action == "kill":
                yield from self.kill_group(end)
            elif step.action != "teleport":  # The step onto a teleport has already moved the player.
                yield from self.walk_to(step.start)
            if step.action == "use":
                yield from self.use(end)
            elif step.action == "move" and math.dist(step.start, end) > 1:
                yield from self.leap(end)
            elif step.action == "move":
                yield from self.step_to(end)
            if step.action in ("use", "touch", "kill"):
                yield from self.wait_for_lifts()
        yield Command()

    def heights(self, cell):
        return heights_at(self.world.state, *centre(cell))

    def floor_of(self, cell):
        return self.scene.tiles.get(self.scene.area_at(*cell).code)

    def label(self, cell):
        return self.world.grid[cell[1], cell[0]]

    def paths_in_region(self):
        """Return a path to each cell of the player's region, nearest first."""
        region = self.regions[self.cell[::-1]]
        paths, queue = {self.cell: []}, [self.cell]
        for x, y in queue:
            floor, ceiling = self.heights((x, y))
            for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if cell not in paths and self.regions[cell[::-1]] == region:
                    other_floor, other_ceiling = self.heights(cell)
                    room = min(ceiling, other_ceiling) - max(floor, other_floor)
                    if abs(floor - other_floor) <= LEDGE + EPSILON and room >= CROUCHING_ROOM - EPSILON:
                        paths[cell] = [*paths[x, y], cell]
                        queue.append(cell)
        return paths

    def walk_to(self, goal):
        paths = self.paths_in_region()
        if goal not in paths:
            # A pickup or a trigger on a teleport has acted as the player passed through.
            if (floor := self.floor_of(goal)) and floor.kind is Kind.TELEPORT:
                return
            raise StuckError(f"{goal} is not in the region of {self.cell}")
        for cell in paths[goal]:
            yield from self.step_to(cell)

    def turn_to(self, point):
        x, y, angle = self.world.pose
        return math.remainder(math.atan2(point[1] - y, point[0] - x) - angle, math.tau) / TURN_RATE

    def run_to(self, point, **rest):
        """Return a command that faces a point and runs at it, crouching so as to fit anywhere."""
        distance = math.dist(self.place, point)
        turn = self.turn_to(point) if distance > EPSILON else 0
        return Command(min(distance / RUN_SPEED, 1), turn=turn, run=True, crouch=True, **rest)

    def step_to(self, cell):
        """Move to the centre of the next cell: open its door, call its lift, or shoot what stands in it."""
        floor = self.floor_of(cell)
        is_lift = floor and floor.kind is Kind.LIFT
        for tick in range(PATIENCE):
            before = self.place
            if math.dist(before, centre(cell)) < EPSILON and self.world.on_ground:
                return
            rise = self.heights(cell)[0] - self.world.z
            is_shut = self.label(cell) in (Label.DOOR, Label.WALL) and cell not in self.world.opened_doors
            is_at_rest = self.heights(cell)[0] == self.scene.area_at(*cell).z
            wants_use = is_shut or (
                is_lift and self.floor_of(self.cell) is not floor and is_at_rest and tick > 10
            )
            if self.label(cell) == Label.BARREL:
                yield self.aim_at(*centre(cell), self.heights(cell)[0] + 0.3)
                continue
            jump = STEP + EPSILON < rise <= LEDGE + EPSILON
            yield self.run_to(centre(cell), jump=jump, use=bool(wants_use) and tick % 2 == 0)
            if math.dist(before, self.place) > 0.5:
                return  # A teleport has moved the player.
            if math.dist(before, self.place) < RUN_SPEED / 2 or tick > 40:
                for _, x, y, z, *_ in living_enemies(self.world.state):
                    if math.dist(self.place, (x, y)) < 1 and (int(x), int(y)) in (cell, self.cell):
                        # A player who has landed on its head must first slide off.
                        yield from [Command()] * (0 if self.world.on_ground else 40)
                        yield self.aim_at(x, y, min(self.world.eye, z + 0.8))
        raise StuckError(f"cannot step from {self.cell} to {cell}")

    def leap(self, cell):
        """Run at a cell, and jump at the last moment before the edge."""
        start, has_jumped = self.place, False
        x, y = (at + (to > at) - (to < at) for at, to in zip(self.cell, cell, strict=True))
        # The player's box can overhang a drop, but its centre must keep off a level floor that hurts.
        edge = 0.7 if self.heights((x, y))[0] < self.world.z - STEP - EPSILON else 0.5
        for _ in range(PATIENCE):
            before = self.place
            if has_jumped and self.world.on_ground and math.dist(before, centre(cell)) < EPSILON:
                return
            jump = not has_jumped and math.dist(start, before) + 2 * RUN_SPEED >= edge
            has_jumped |= jump
            yield self.run_to(centre(cell), jump=jump)
            if math.dist(before, self.place) > 0.5:
                return
        raise StuckError(f"cannot leap from {start} to {cell}")

    def use(self, cell):
        yield Command(turn=self.turn_to(centre(cell)), crouch=True)
        yield Command(use=True, crouch=True)

    def wait_for_lifts(self):
        grid = self.scene.area_grid
        numbers = {area.code: n for n, area in enumerate(self.scene.areas) if area.code in self.fired_lifts}
        cells = [divmod(int((grid == number).argmax()), grid.shape[1])[::-1] for number in numbers.values()]
        last = None
        for _ in range(PATIENCE):
            if last == (last := [self.heights(cell) for cell in cells]):
                return
            yield from [Command(crouch=True)] * 2

    def aim_at(self, x, y, z, world=None):
        world = world or self.world
        own_x, own_y, angle = world.pose
        turn = math.remainder(math.atan2(y - own_y, x - own_x) - angle, math.tau)
        pitch = math.atan2(z - world.eye, math.dist((own_x, own_y), (x, y)))
        return Command(turn=turn / TURN_RATE, look=(pitch - world.pitch) / TURN_RATE, fire=True)

    def kill_group(self, cell):
        """Kill the enemies with this cell's glyph that are in its region, or else the nearest one that
        strayed.
        """
        code, region = self.scene.grid[cell[::-1]], self.regions[cell[::-1]]
        count = int(((self.scene.grid == code) & (self.regions == region)).sum())
        left_alive = int((self.scene.grid == code).sum()) - count

        def targets():
            alive = [(x, y, z) for glyph, x, y, z, *_ in living_enemies(self.world.state) if glyph == code]
            near = [it for it in alive if self.regions[int(it[1]), int(it[0])] == region]
            return sorted(
                near or alive * (len(alive) > left_alive), key=lambda it: math.dist(it[:2], self.place)
            )

        for _ in range(PATIENCE):
            if not targets():
                return
            x, y, z = targets()[0]
            aim = x, y, z + self.scene.tiles[code].size / 2
            paths = self.paths_in_region()
            spot = next((spot for spot in paths if self.can_hit(spot, aim)), (int(x), int(y)))
            if paths.get(spot):
                yield from self.step_to(paths[spot][0])
            else:
                yield from [Command()] * 20
                if targets():
                    x, y, z = targets()[0]
                    yield self.aim_at(x, y, z + self.scene.tiles[code].size / 2)
        raise StuckError(f"cannot kill the enemies of {cell}")

    def can_hit(self, cell, aim):
        """Try a shot from a cell in a copy of the world, and return whether it hits that enemy."""
        trial = copy.copy(self.world)
        trial.pose = Pose(*centre(cell), 0)
        for _ in range(20):
            trial.step()
        trial.step(self.aim_at(*aim, trial))
        hits = [event for event in trial.events if event.cue in ("hit", "death")]
        return any(math.dist((event.x, event.y), aim[:2]) < 0.9 for event in hits)
