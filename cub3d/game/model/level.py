"""One scene being played. The world runs in fixed ticks, and the camera moves smoothly between them."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cub3d.game.input.controls import MouseLook
from cub3d.game.model.campaign import chapter_at
from cub3d.game.model.run import LevelResult, Run, stored_path
from cub3d.scene.model import Pose, Scene
from cub3d.scene.proof._regions import MIN_HEADROOM
from cub3d.scene.tiles import COMBAT_KINDS, DOORS, ENEMIES, WALKABLE, Kind
from cub3d.sim._access import heights_at
from cub3d.sim._body import MAX_PITCH, TURN_PER_TICK
from cub3d.sim.world import TICK, Command, World

MAX_CATCH_UP = 0.25  # In seconds. After a longer stall, the game drops the rest of the lost time.
NO_MOUSE_LOOK = MouseLook()


class CameraView(NamedTuple):
    """All that the renderer needs for one frame."""

    world: World
    pose: Pose
    eye: float
    pitch: float
    lag: float = 0.0  # The fraction of a tick by which the frame runs behind the world.


class TickMotion(NamedTuple):
    """How far the last tick moved the camera, apart from the mouse motion that was already on screen."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    eye: float = 0.0
    pitch: float = 0.0


class Level:
    """A world, the run that it belongs to, and what the player has seen of its map."""

    def __init__(self, scene: Scene, run: Run) -> None:
        self.world, self.run = World(scene, difficulty=run.difficulty), run
        if run.inventory:
            run.inventory.give_to(self.world)
        self.path = scene.path or Path("scene.cub")
        self.stored_path = stored_path(self.path)  # This is resolved now, as the folder may be renamed later.
        self.title = scene.title or self.path.stem
        self.chapter = chapter_at(self.path)
        self.seen = np.zeros(scene.grid.shape, np.uint8)  # This is 1 for each cell that the minimap may show.
        self.is_dangerous = any(tile.kind in ENEMIES or tile.hurt for tile in scene.tiles.values())
        self.is_armed = not COMBAT_KINDS.isdisjoint(scene.kinds)  # Whether the player holds a weapon here.
        self._cells_walked = 0.0
        self._seconds_since_tick = 0.0
        self._motion = TickMotion()

    @property
    def is_old_copy(self) -> bool:
        """Whether this is a campaign level as a save of release 1.1 holds it. Only those have no PAR."""
        return self.chapter is not None and self.world.scene.par is None

    @property
    def lag(self) -> float:
        """The fraction of a tick by which the camera trails the world, so that it can interpolate."""
        if self.world.status != "playing":
            return 0.0
        return min(1.0, max(0.0, 1 - self._seconds_since_tick / TICK))

    @property
    def cells_walked(self) -> float:
        """How far the camera has moved on the ground. The weapon bobs in step with this."""
        return self._cells_walked - self._last_step_length() * self.lag

    @property
    def result(self) -> LevelResult:
        stats, brought = self.world.stats, self.run.inventory
        gained = max(0, stats.score - (brought.score if brought else 0))
        return LevelResult(self.world.ticks, gained, stats.kills, stats.treasure, stats.secrets)

    def advance(
        self,
        seconds: float,
        take_command: Callable[[World], Command],
        after_tick: Callable[["Level"], None],
        mouse_look: MouseLook = NO_MOUSE_LOOK,
    ) -> None:
        """Play the ticks that are due. `mouse_look` is the part of the first command already on screen."""
        self._seconds_since_tick += min(seconds, MAX_CATCH_UP)
        while self._seconds_since_tick >= TICK:
            self._seconds_since_tick -= TICK
            self._tick(self._allowed(take_command(self.world)), mouse_look)
            after_tick(self)
            mouse_look = NO_MOUSE_LOOK

    def view(self, mouse_look: MouseLook = NO_MOUSE_LOOK) -> CameraView:
        """Place the camera between the last two ticks. Mouse motion shows at once, ahead of its tick."""
        world, motion, lag = self.world, self._motion, self.lag
        x, y, angle = world.pose
        pose = Pose(x - motion.x * lag, y - motion.y * lag, angle - motion.angle * lag + mouse_look.right)
        pitch = self._tilted(world.pitch - motion.pitch * lag, mouse_look)
        return CameraView(world, pose, world.eye - motion.eye * lag, pitch, lag)

    def restarted(self) -> "Level":
        return Level(self.world.scene, self.run.restarted())

    def move_to(self, pose: Pose) -> bool:
        """Put the player there, and open a door in that cell. Return False if the player does not fit."""
        if self.world.scene.kind_at(pose.x, pose.y) not in WALKABLE | DOORS:
            return False
        floor, ceiling = heights_at(self.world.state, pose.x, pose.y)
        if ceiling - floor < MIN_HEADROOM:
            return False
        self.world.open_door(int(pose.x), int(pose.y))
        self.world.pose = pose
        return True

    def take_over_from(self, earlier: "Level") -> None:
        """After a reload, keep the keys, the opened doors, the minimap and, where it fits, the pose."""
        old, new = earlier.world, self.world
        new.stats.red_key, new.stats.blue_key = old.stats.red_key, old.stats.blue_key
        for x, y in old.opened_doors:
            new.open_door(x, y)
        if new.scene.kind_at(old.pose.x, old.pose.y) is not Kind.EXIT and self.move_to(old.pose):
            new.pitch = old.pitch if new.scene.is_extended else 0.0
        rows, columns = np.minimum(self.seen.shape, earlier.seen.shape)
        self.seen[:rows, :columns] = earlier.seen[:rows, :columns]

    def _allowed(self, command: Command) -> Command:
        """Remove from a command what this scene does not offer."""
        if not self.is_armed:
            command = command._replace(fire=False, weapon=0)
        if not self.world.scene.is_extended:  # A mandatory scene keeps the C program's level view.
            command = command._replace(look=0.0, jump=False, crouch=False)
        return command

    def _tilted(self, pitch: float, mouse_look: MouseLook) -> float:
        if not self.world.scene.is_extended:
            return pitch
        return min(max(pitch + mouse_look.up, -MAX_PITCH), MAX_PITCH)

    def _tick(self, command: Command, mouse_look: MouseLook) -> None:
        world = self.world
        (x, y, _), eye, pitch = world.pose, world.eye, self._tilted(world.pitch, mouse_look)
        world.step(command)
        turn = command.turn * TURN_PER_TICK - mouse_look.right
        self._motion = TickMotion(
            world.pose.x - x, world.pose.y - y, turn, world.eye - eye, world.pitch - pitch
        )
        # After a teleport, the camera must not fly through the walls.
        if any(event.cue == "teleport" for event in world.events):
            self._motion = self._motion._replace(x=0.0, y=0.0, eye=0.0)
        self._cells_walked += self._last_step_length()

    def _last_step_length(self) -> float:
        return math.hypot(self._motion.x, self._motion.y) if self.world.on_ground else 0.0
