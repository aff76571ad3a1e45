"""`World`, the simulation's Python interface, and the values that it takes and returns."""

import copy
import operator
from typing import Any, Literal, NamedTuple, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from cub3d.scene.labels import Label
from cub3d.scene.model import Pose, Scene, Tile
from cub3d.scene.tiles import EFFECTS, Kind
from cub3d.sim import _access, _doors, _fields, _use
from cub3d.sim._state import DIFFICULTIES, STAT_LIMIT, STATUSES, StateOwner, Stats
from cub3d.sim._tick import tick
from cub3d.sim._tiles import EVENT_NAMES
from cub3d.sim._weapons import WEAPONS

__all__ = [
    "DIFFICULTIES",
    "STAT_LIMIT",
    "TICK",
    "WEAPONS",
    "Command",
    "Drop",
    "Enemy",
    "Projectile",
    "Usable",
    "World",
    "WorldEvent",
]

TICK = 1 / 60  # seconds


class Command(NamedTuple):
    """What the player does for one tick.

    `forward` and `strafe` (to the right) are fractions of full speed, 1/30 cell per tick. Together they never
    exceed it, unless `run` doubles it. `turn=1` is 0.05 radians to the right, and may be any size.
    `use` acts on the tick in which it becomes true. `fire` and `jump` repeat while they are held.
    `look=1` tilts the view up by 0.05 radians. `crouch` lasts while it is held, and after that
    until there is room to stand.
    `weapon` is 1 to 4 to take the pistol, the scattergun, the launcher or the repeater, if the player has it.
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
    weapon: int = 0


class EnemyTuple(NamedTuple):
    """The three fields that an `Enemy` unpacks as."""

    kind: str
    x: float
    y: float


class Enemy(EnemyTuple):
    """A living enemy. It unpacks as `kind`, `x` and `y`. `roused` says whether it has noticed the player.

    `name` is the name= of its TILE line, or "" if it has none.
    """

    z: float = 0.0
    health: int = 0
    roused: bool = False
    glyph: str = ""
    name: str = ""
    max_health: int = 0


class Drop(NamedTuple):
    """A pickup that lies where an enemy fell."""

    kind: str
    x: float
    y: float
    z: float
    glyph: str


class Usable(NamedTuple):
    """What `use` would act on. `action` is "open", "close", "locked", "switch" or "lift".

    `x` and `y` are its cell. `needs` is as in a WorldEvent.
    """

    action: str
    kind: str
    x: int
    y: int
    glyph: str
    needs: str


class Projectile(NamedTuple):
    """A "bolt" or a "shell": its centre, and how far it moves in a tick."""

    kind: str
    x: float
    y: float
    z: float
    dx: float
    dy: float
    dz: float


class EventTuple(NamedTuple):
    """The four fields that a `WorldEvent` unpacks as."""

    cue: str
    kind: str
    x: float
    y: float


class WorldEvent(EventTuple):
    """Something that happened in a tick. It unpacks as `cue`, `kind`, `x` and `y`.

    `cue` names what happened, such as "hit". `kind`, `glyph` and `name` are those of the tile concerned, and
    are "" for the player. `text` is what a "message" says. `needs` is what would open a "locked" door or
    exit: "red_key", "blue_key", "boss" or "trigger".
    """

    glyph: str = ""
    name: str = ""
    text: str = ""
    needs: str = ""


class DefaultCopy:
    """Wraps an object, so that `copy.copy` of the wrapper copies the object as if it had no `__copy__`."""

    def __init__(self, original: object) -> None:
        self.original = original

    def __reduce__(self) -> str | tuple[Any, ...]:
        return self.original.__reduce_ex__(4)


class World:
    """A scene in play. The same scene, seed and commands always give the same world.

    It can be copied and pickled.
    """

    def __init__(self, scene: Scene, seed: int = 0, difficulty: str = "normal") -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"scene must be a Scene from cub3d.load, not {type(scene).__name__}")
        if difficulty not in DIFFICULTIES:
            raise ValueError(f"difficulty must be one of {', '.join(DIFFICULTIES)}, not {difficulty!r}")
        self._scene = scene
        # The renderer and the overlays read this. It is not part of the public interface.
        self.state = StateOwner(scene, operator.index(seed) % 2**64, DIFFICULTIES.index(difficulty))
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
        _access.set_pose(self.state, x, y, angle)

    @property
    def pitch(self) -> float:
        """The tilt of the view in radians; up is positive. An assigned value is clamped to ±0.6."""
        return float(self.state.player["pitch"])

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        _access.set_pitch(self.state, pitch)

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
        """Whether the level is still being played. Once the player has won or died, `step` does nothing."""
        return STATUSES[self.state.status]

    @property
    def ticks(self) -> int:
        """How many ticks have been played."""
        return self.state.ticks

    @property
    def enemies(self) -> list[Enemy]:
        """The enemies that still live."""
        enemies = []
        for code, x, y, z, health, max_health, roused in _access.living_enemies(self.state):
            tile = self._scene.tiles[code]
            enemy = Enemy(tile.kind.word, x, y)
            enemy.glyph, enemy.name, enemy.max_health = tile.glyph, tile.name or "", max_health
            enemy.z, enemy.health, enemy.roused = z, health, roused
            enemies.append(enemy)
        return enemies

    @property
    def projectiles(self) -> list[Projectile]:
        """The projectiles in flight."""
        return [Projectile(EFFECTS[code].word, *rest) for code, *rest in _access.projectiles(self.state)]

    @property
    def events(self) -> list[WorldEvent]:
        """What happened in the last tick, in order."""
        events = []
        for number, code, x, y in _access.last_events(self.state):
            tile = self._scene.tiles.get(code)
            event = WorldEvent(EVENT_NAMES[number], tile.kind.word if tile else "", x, y)
            if tile:
                event.glyph, event.name = tile.glyph, tile.name or ""
                if event.cue == "message":
                    event.text = tile.say or ""
                elif event.cue == "locked":
                    event.needs = self._needed_for(code)
            events.append(event)
        return events

    def _needed_for(self, code: int) -> str:
        """Say what opens a locked door or exit. For an exit that a boss seals, `code` is the boss's."""
        kind = self._scene.tiles[code].kind
        if kind.enemy_type:
            return "boss"
        return kind.lock if kind.lock and code not in self._scene.targeted else "trigger"

    @property
    def usable(self) -> Usable | None:
        """What `use` would act on now, or None."""
        number, code, x, y = _use.use_target(self.state)
        action = _use.USE_ACTIONS[number]
        if action == "nothing" or self.status != "playing":
            return None
        tile, needs = self._scene.tiles[code], self._needed_for(code) if action == "locked" else ""
        return Usable(action, tile.kind.word, x, y, tile.glyph, needs)

    @property
    def drops(self) -> list[Drop]:
        """The pickups that enemies have dropped, and that have not been taken."""
        tiles = self._scene.tiles
        return [
            Drop(tiles[code].kind.word, x, y, z, tiles[code].glyph)
            for code, x, y, z in _access.drops(self.state)
        ]

    def floor_height(self, x: float, y: float) -> float:
        """Return the height of a cell's floor now, which changes if it is a lift."""
        return _access.heights_at(self.state, x, y)[0]

    def is_on(self, glyph: str) -> bool:
        """Whether a switch is on, a trigger has fired, or a lift is at or bound for its to=."""
        return _access.is_on(self.state, self._find(glyph)[0])

    def is_sealed(self, glyph: str) -> bool:
        """Whether this glyph is an exit that a boss or an unfired trigger keeps shut."""
        code, tile = self._find(glyph)
        return tile.kind is Kind.EXIT and _access.is_sealed(self.state, code)

    def _find(self, glyph: str) -> tuple[int, Tile]:
        for code, tile in self._scene.tiles.items():
            if tile.glyph == glyph:
                return code, tile
        raise ValueError(f"the scene has no glyph {glyph!r}")

    @property
    def grid(self) -> NDArray[np.uint8]:
        """A new (height, width) array of each cell's `Label`. What is open or gone shows its floor."""
        labels = bytearray([Label.WALL] * 256)
        for code, tile in self._scene.tiles.items():
            labels[code] = tile.kind.label
        grid = np.empty(self._scene.grid.shape, np.uint8)
        _access.label_cells(self.state, bytes(labels), Label.FLOOR, grid)
        return grid

    @property
    def difficulty(self) -> str:
        """One of "easy", "normal" and "hard"."""
        return DIFFICULTIES[self.state.difficulty]

    @property
    def weapons(self) -> tuple[str, ...]:
        """The names of the weapons that the player has."""
        return tuple(name for name in WEAPONS if name == "pistol" or getattr(self.stats, name))

    @property
    def weapon(self) -> str:
        """The name of the weapon in hand. Any of `weapons` can be assigned."""
        return WEAPONS[int(self.state.player["weapon"])]

    @weapon.setter
    def weapon(self, name: str) -> None:
        if name not in self.weapons:
            raise ValueError(f"weapon must be one of {', '.join(self.weapons)}, not {name!r}")
        _access.set_weapon(self.state, WEAPONS.index(name))

    @property
    def can_fire(self) -> bool:
        """Whether the player has any ammo. A player with none punches."""
        return self.stats.ammo > 0

    @property
    def attack(self) -> tuple[int, int, bool]:
        """The player's last attack: ticks since it began, its length (0 once over), and if it was a punch."""
        player = self.state.player
        lasts = player["attack_ticks"]
        return lasts - player["reload"], lasts if player["reload"] else 0, player["punching"]

    @property
    def totals(self) -> tuple[int, int, int]:
        """How many enemies, treasures and secrets the level starts with."""
        return self.state.totals()

    @property
    def boss_health(self) -> float | None:
        """The fraction of its health that a boss has left, or None unless one has noticed the player."""
        return _access.boss_health(self.state)

    def is_boss(self, kind: str) -> bool:
        """Whether enemies of this kind, as `events` and `enemies` name it, keep the exits sealed."""
        types = (tile.kind.enemy_type for tile in self._scene.tiles.values() if tile.kind.word == kind)
        return any(enemy_type and enemy_type.is_boss for enemy_type in types)

    @property
    def opened_doors(self) -> list[tuple[int, int]]:
        """The cells of the doors that are open or opening."""
        return _doors.opened_doors(self.state)

    def open_door(self, x: float, y: float) -> None:
        """Open the door in this cell fully and at once, whatever its lock. Any other cell is ignored."""
        _doors.open_at_once(self.state, x, y)

    def snapshot(self) -> bytes:
        """Return the state of the world as bytes. They do not include the scene."""
        return _fields.snapshot(self.state)

    def restore(self, data: bytes) -> None:
        """Load a snapshot of any world of the same scene, or raise ValueError and change nothing."""
        _fields.restore(self.state, data)

    def to_fields(self) -> dict[str, Any]:
        """Return what a snapshot holds as plain values for JSON. `schema.py` lists them."""
        return _fields.to_fields(self.state)

    def from_fields(self, fields: object) -> None:
        """Load what `to_fields` returned, or raise ValueError and change nothing."""
        _fields.from_fields(self.state, fields)

    def step(self, command: Command = Command()) -> None:  # noqa: B008
        """Play one tick, 1/60 s."""
        if not isinstance(command, Command):
            raise TypeError(f"command must be a Command, not {type(command).__name__}")
        tick(self.state, command)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return super().__reduce_ex__(2)  # Protocol 2 is the first that keeps a subclass's slots.

    def __copy__(self) -> "World":
        """Make a shallow copy with a state of its own, so that the two worlds play on separately."""
        clone: Any = copy.copy(DefaultCopy(self))
        clone.state = copy.copy(self.state)
        return cast(World, clone)
