"""One scene being played: fixed ticks under a free frame rate, and what is drawn over its view."""

import math
from collections.abc import Callable

from cub3d.game.feedback import Feedback
from cub3d.images.pixels import Pixels
from cub3d.overlays.hud import draw_crosshair, draw_status_bar, draw_weapon
from cub3d.scene.model import Pose, Scene
from cub3d.scene.tiles import ENEMIES, Kind
from cub3d.sim._tick import RADIANS_A_TURN
from cub3d.sim.world import TICK, Command, World

MAX_CATCH_UP = 0.25  # seconds; after a longer stall the game slows instead of leaping
CARRIED = ("health", "armor", "ammo", "score")


class Level:
    def __init__(self, scene: Scene, feedback: Feedback, carried: dict[str, int] | None = None) -> None:
        self.world = World(scene)
        self.carried = carried or {}
        for name, value in self.carried.items():
            setattr(self.world.stats, name, value)
        self.has_enemies = not ENEMIES.isdisjoint(scene.kinds)
        self.is_plain = {"bonus tiles", "extensions"}.isdisjoint(scene.features)
        self._is_armed = self.has_enemies or Kind.AMMO in scene.kinds
        self._feedback = feedback
        self._spare = 0.0  # seconds since the last tick
        self._last_step = (0.0, 0.0, 0.0)  # of x, y and the angle
        self._stride = 0.0

    @property
    def lag(self) -> float:
        """The view runs this part of a tick behind the world, so that it always has two ticks to mix."""
        return min(1.0, max(0.0, 1 - self._spare / TICK)) if self.world.status == "playing" else 0.0

    def to_carry(self) -> dict[str, int]:
        return {name: getattr(self.world.stats, name) for name in CARRIED}

    def advance(self, seconds: float, take_command: Callable[[], Command], look: float = 0.0) -> None:
        """Play the ticks that are due. `look` is the part of the first turn that the view already shows."""
        self._spare += min(seconds, MAX_CATCH_UP)
        while self._spare >= TICK:
            self._spare -= TICK
            command, before = take_command(), self.world.pose
            self.world.step(command if self._is_armed else command._replace(fire=False))
            self._feedback.respond(self.world)
            after = self.world.pose
            self._last_step = after.x - before.x, after.y - before.y, command.turn * RADIANS_A_TURN - look
            self._stride += math.hypot(*self._last_step[:2])
            look = 0.0

    def view_pose(self, look: float = 0.0) -> Pose:
        """Mouse motion shows at once, ahead of the tick that will take it."""
        x, y, angle = (
            now - step * self.lag for now, step in zip(self.world.pose, self._last_step, strict=True)
        )
        return Pose(x, y, angle + look)

    def draw_hud(self, frame: Pixels) -> None:
        if self._is_armed and self.world.status == "playing":
            draw_weapon(frame, self.world, self._stride - math.hypot(*self._last_step[:2]) * self.lag)
            draw_crosshair(frame, self._feedback.just_hit)
        self._feedback.draw_flash(frame)
        if not self.is_plain:
            draw_status_bar(frame, self.world.stats)
