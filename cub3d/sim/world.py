"""The public face of the simulation."""

import copy
import operator
from typing import Any, Literal, NamedTuple, SupportsIndex, cast

from cub3d.scene.model import Pose, Scene
from cub3d.sim._state import StateOwner, Stats
from cub3d.sim._tick import place, tick, tilt

TICK = 1 / 60  # seconds
STATUSES: tuple[Literal["playing"], Literal["won"], Literal["dead"]] = ("playing", "won", "dead")


class Command(NamedTuple):
    """What the player does for one tick.

    `forward` and `strafe` (to the right) are parts of full speed, 1/30 cell a tick; together they never
    exceed it, unless `run` doubles it. `turn=1` is 0.05 radians to the right, and may be any size.
    `use` acts on the tick in which it becomes true. `fire` and `jump` repeat while they are held.
    `look=1` tilts the view up by 0.05 radians. `crouch` lasts while it is held, or until there is room.
    """

    forward: float = 0.0
    strafe: float = 0.0
    turn: float = 0.0
    use: bool = False
    fire: bool = False
    run: bool = False
    look: float = 0.0
    jump: bool = False
    crouch: bool = False


class Enemy(NamedTuple):
    """A living enemy: its kind as on a TILE line, and its place."""

    kind: str
    x: float
    y: float


class Recipe:
    """Stands in for an object, so that `copy.copy` builds that as it would with no `__copy__`."""

    def __init__(self, original: object) -> None:
        self.original = original

    def __reduce__(self) -> str | tuple[Any, ...]:
        return self.original.__reduce_ex__(4)


class World:
    """A scene in play. The same scene, seed and commands always give the same world.

    It can be copied and pickled.
    """

    def __init__(self, scene: Scene, seed: int = 0) -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"scene must be a Scene from cub3d.load, not {type(scene).__name__}")
        self._scene = scene
        self.state = StateOwner(scene, operator.index(seed) % 2**64)  # for the package's other stages
        self.pose = scene.spawn

    @property
    def scene(self) -> Scene:
        """The scene that it was made from."""
        return self._scene

    @property
    def pose(self) -> Pose:
        """Where the player is. Any finite pose can be assigned; its angle is brought into [0, 2π)."""
        return Pose(*self.state.pose)

    @pose.setter
    def pose(self, pose: Pose) -> None:
        x, y, angle = pose
        place(self.state, x, y, angle)

    @property
    def pitch(self) -> float:
        """The tilt of the view in radians; up is positive. What is assigned is brought within ±0.6."""
        return float(self.state.player["pitch"])

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        tilt(self.state, pitch)

    @property
    def z(self) -> float:
        """The height of the feet. Assigning `pose` stands them on that cell's floor."""
        return float(self.state.player["z"])

    @property
    def eye(self) -> float:
        """The height of the eye, which follows steps and crouching smoothly."""
        return float(self.state.player["eye"])

    @property
    def on_ground(self) -> bool:
        """False during a jump or a fall."""
        return bool(self.state.player["on_ground"])

    @property
    def stats(self) -> Stats:
        """Health, armor, ammo, score, keys and the tallies, which can also be assigned to."""
        return self.state.stats

    @property
    def status(self) -> Literal["playing", "won", "dead"]:
        """Once it is not "playing", `step` changes nothing."""
        return STATUSES[self.state.status]

    @property
    def ticks(self) -> int:
        """How many ticks have been played."""
        return self.state.ticks

    @property
    def enemies(self) -> list[Enemy]:
        """The enemies that still live."""
        return [Enemy(self._scene.tiles[code].kind.word, x, y) for code, x, y in self.state.living_enemies()]

    def step(self, command: Command = Command()) -> None:  # noqa: B008
        """Play one tick, 1/60 s."""
        if not isinstance(command, Command):
            raise TypeError(f"command must be a Command, not {type(command).__name__}")
        tick(self.state, *command)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return super().__reduce_ex__(2)  # the first that keeps a subclass's slots

    def __copy__(self) -> "World":
        twin: Any = copy.copy(Recipe(self))
        twin.state = copy.copy(self.state)
        return cast(World, twin)
