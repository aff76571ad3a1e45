"""One scene being played: fixed ticks under a free frame rate, and a smooth view between them."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cub3d.game.input.controls import MouseLook
from cub3d.game.run import Run
from cub3d.overlays.minimap import nothing_seen
from cub3d.scene.model import Pose, Scene
from cub3d.scene.reachability import MIN_HEADROOM
from cub3d.scene.tiles import COMBAT_KINDS, DOORS, ENEMIES, WALKABLE, Kind
from cub3d.sim._access import heights_at
from cub3d.sim._body import MAX_PITCH, TURN_PER_TICK
from cub3d.sim.world import TICK, Command, World

MAX_CATCH_UP = 0.25  # seconds; after a longer stall the game slows instead of leaping


class View(NamedTuple):
    """All that the renderer needs."""

    world: World
    pose: Pose
    eye: float
    pitch: float
    lag: float = 0.0  # the part of a tick by which the view runs behind the world


class Step(NamedTuple):
    """What the last tick changed, less what the mouse had already shown."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    eye: float = 0.0
    pitch: float = 0.0


class Level:
    def __init__(self, scene: Scene, run: Run) -> None:
        self.world, self.run = World(scene, difficulty=run.difficulty), run
        if run.kit:
            run.kit.give_to(self.world)
        self.path = scene.path or Path("scene.cub")
        self.title = scene.title or self.path.stem
        self.seen = nothing_seen(scene)
        self.has_enemies = not ENEMIES.isdisjoint(scene.kinds)
        self.is_armed = not COMBAT_KINDS.isdisjoint(scene.kinds)
        self.walked = 0.0  # cells, on the ground
        self._spare = 0.0  # seconds since the last tick
        self._step = Step()

    @property
    def lag(self) -> float:
        """The view runs this part of a tick behind the world, so that it always has two ticks to mix."""
        return min(1.0, max(0.0, 1 - self._spare / TICK)) if self.world.status == "playing" else 0.0

    @property
    def stride(self) -> float:
        """`walked`, as of the view."""
        return self.walked - self._pace() * self.lag

    def advance(
        self,
        seconds: float,
        take_command: Callable[[World], Command],
        after_tick: Callable[["Level"], None],
        glance: MouseLook = MouseLook(),  # noqa: B008
    ) -> None:
        """Play the ticks that are due. `glance` is what the view already shows of the first command."""
        self._spare += min(seconds, MAX_CATCH_UP)
        while self._spare >= TICK:
            self._spare -= TICK
            self._tick(self._allowed(take_command(self.world)), glance)
            after_tick(self)
            glance = MouseLook()

    def view(self, glance: MouseLook = MouseLook()) -> View:  # noqa: B008
        """Mouse motion shows at once, ahead of the tick that will take it."""
        world, step, lag = self.world, self._step, self.lag
        x, y, angle = world.pose
        pose = Pose(x - step.x * lag, y - step.y * lag, angle - step.angle * lag + glance.right)
        pitch = self._tilted(world.pitch - step.pitch * lag, glance)
        return View(world, pose, world.eye - step.eye * lag, pitch, lag)

    def restarted(self) -> "Level":
        return Level(self.world.scene, self.run.retried())

    def has_room_at(self, pose: Pose) -> bool:
        floor, ceiling = heights_at(self.world.state, pose.x, pose.y)
        return ceiling - floor >= MIN_HEADROOM

    def move_to(self, pose: Pose) -> bool:
        """Whether the player can stand there. A door there is opened."""
        kind = self.world.scene.kind_at(pose.x, pose.y)
        if kind not in WALKABLE | DOORS or not self.has_room_at(pose):
            return False
        self.world.open_door(int(pose.x), int(pose.y))
        self.world.pose = pose
        return True

    def take_over_from(self, earlier: "Level") -> None:
        """After a reload: keep the player's place where it is still floor, the keys and the opened doors."""
        old, new = earlier.world, self.world
        new.stats.red_key, new.stats.blue_key = old.stats.red_key, old.stats.blue_key
        for x, y in old.opened_doors:
            new.open_door(x, y)
        if new.scene.kind_at(old.pose.x, old.pose.y) is not Kind.EXIT and self.move_to(old.pose):
            new.pitch = old.pitch if new.scene.is_extended else 0.0
        rows, columns = map(min, self.seen.shape, earlier.seen.shape)
        self.seen[:rows, :columns] = earlier.seen[:rows, :columns]

    def _allowed(self, command: Command) -> Command:
        if not self.is_armed:
            command = command._replace(fire=False, weapon=0)
        if not self.world.scene.is_extended:  # the original's level view
            command = command._replace(look=0.0, jump=False, crouch=False)
        return command

    def _tilted(self, pitch: float, glance: MouseLook) -> float:
        return min(max(pitch + glance.up, -MAX_PITCH), MAX_PITCH) if self.world.scene.is_extended else pitch

    def _tick(self, command: Command, glance: MouseLook) -> None:
        world = self.world
        (x, y, _), eye, pitch = world.pose, world.eye, self._tilted(world.pitch, glance)
        world.step(command)
        turn = command.turn * TURN_PER_TICK - glance.right
        self._step = Step(world.pose.x - x, world.pose.y - y, turn, world.eye - eye, world.pitch - pitch)
        self.walked += self._pace()

    def _pace(self) -> float:
        return math.hypot(self._step.x, self._step.y) * self.world.on_ground
