"""A loaded scene. Axes: x runs east and y south, in cells. Angle 0 is east, and a quarter turn is south."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pictures import Art
from cub3d.images.pixels import Colour
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.enemy_types import Attack, EnemyType
from cub3d.scene.tiles import CAN_FIRE, MANDATORY, Kind, Light, PickupEffect

LAYER_STEP = 0.25  # the height in cells of one step of a layer


class Pose(NamedTuple):
    """A position in cells and a heading in radians."""

    x: float
    y: float
    angle: float


class Fog(NamedTuple):
    colour: Colour
    distance: float


class TileArea(NamedTuple):
    """The floor and the ceiling that a TILE line gives its cells, before any layer raises them."""

    z: float = 0.0
    top: float = 1.0
    floor: Art | None = None  # None means F.
    ceiling: Art | None = None  # None means the sky if there is one, and otherwise C.
    side: Art | None = None  # the image of a step up to this floor. None means NO, SO, WE and EA.


class Area(NamedTuple):
    """The floor and the ceiling of a cell, with the layers applied. Cells that are alike share one area.

    `code` names the tile whose `area` has the images. If that tile is one of FLOORS, its light and its
    effects are the cell's too. The default, the code of `0`, need not be among the scene's tiles.
    """

    z: float = 0.0  # For a lift, this is the height at which it starts.
    top: float = 1.0
    code: int = ord("0")


class Layers(NamedTuple):
    """A scene's layers as they were written. Each array is by cell, or None if it would change nothing."""

    z: NDArray[np.uint8] | None  # steps of LAYER_STEP
    top: NDArray[np.uint8] | None
    ground: NDArray[np.uint8] | None  # the grid's codes before the layer `things` was stamped into it
    fixed_tops: frozenset[int]  # the codes whose tiles give top=, so that `z` leaves their ceilings alone


def scale_damage(damage: int, factor: float) -> int:
    """Round to a whole number, but to 0 only if the product is exactly that."""
    return max(round(damage * factor), 1) if damage * factor else 0


class Tile(NamedTuple):
    """What a code of the grid stands for, with its images loaded."""

    glyph: str
    kind: Kind
    image: Art | None = None  # If it is None, a solid tile shows NO, SO, WE and EA.
    area: TileArea | None = None  # If it is None, a tile that is not a wall takes the nearest floor's.
    light: Light | None = None
    size: float = 1.0
    face: float | None = None  # the heading of an enemy that looks one way until it notices the player
    patrols: bool = False  # whether that enemy walks while it waits, starting in that direction
    is_disguise: bool = False  # whether this is a copy of a secret's tile, made by `secret_walls.py`
    above: Art | None = None  # the wall above a door, or above a wall's image that then shows only once
    targets: tuple[int, ...] = ()  # the codes that it fires; for a teleport, the code of its destination
    destination: tuple[int, int] | None = None  # the x and y of the cell to which a teleport leads
    say: str | None = None
    hurt: float = 0.0  # the health lost each second while standing on it
    to: float | None = None  # a lift's other height, before any layer raises it
    name: str | None = None
    drop: int | None = None  # the code of the pickup that an enemy leaves
    # These four are as the TILE line gives them. The properties below apply them.
    health: int | None = None
    speed: float = 1.0
    damage: float = 1.0
    amount: int | None = None

    @property
    def fires(self) -> bool:
        """Whether it has targets to fire or something to say."""
        return self.kind in CAN_FIRE and bool(self.targets or self.say)

    @property
    def travel(self) -> float:
        """How far a lift moves from the height at which it starts, upward if positive. Otherwise 0."""
        return self.to - self.area.z if self.to is not None and self.area else 0.0

    @property
    def enemy_type(self) -> EnemyType | None:
        """Its kind's type of enemy, with health=, speed= and damage= applied."""
        usual = self.kind.enemy_type
        if usual is None or (self.health, self.speed, self.damage) == (None, 1, 1):
            return usual

        def scaled(attack: Attack) -> Attack:
            return attack._replace(damage=scale_damage(attack.damage, self.damage))

        return usual._replace(
            health=self.health or usual.health,
            speed=usual.speed * self.speed,
            usual_attacks=tuple(map(scaled, usual.usual_attacks)),
            counterattack=scaled(usual.counterattack),
        )

    @property
    def blast(self) -> int:
        """The damage at the centre of its explosion, with damage= applied."""
        return scale_damage(self.kind.blast, self.damage)

    @property
    def pickup_effect(self) -> PickupEffect | None:
        """Its kind's effect, with amount= applied. The amount of a weapon is the ammunition that it holds."""
        usual = self.kind.pickup_effect
        if usual is None or self.amount is None:
            return usual
        return usual._replace(ammo=self.amount) if usual.ammo else usual._replace(amount=self.amount)


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """A valid scene with its images decoded. It never changes; get one from `load`, `loads` or a `Theme`."""

    path: Path | None
    grid: NDArray[np.uint8]  # (height, width) codes, which are the glyphs themselves for ASCII
    tiles: Mapping[int, Tile]  # by code, for the codes in use, the floors under things, and what is dropped
    spawn: Pose
    walls: tuple[Art, ...]  # NO, SO, WE, EA
    jamb: Art | None  # the image of the walls on either side of a door
    floor: Art
    ceiling: Art
    sky: Art | None
    fog: Fog | None
    next: Path | None
    features: tuple[str, ...]  # what it uses beyond the mandatory format
    warnings: tuple[Diagnostic, ...]
    sky_above: Art | None = None  # continues the sky from its top edge to the zenith
    ambient: Colour | None = None  # If it is None, nothing is lit or shaded.
    title: str | None = None
    music: Path | None = None
    effects: Mapping[int, Tile] = field(default_factory=dict)  # sparks and shots, by codes that no grid holds
    aliases: Mapping[str, str] = field(default_factory=dict)  # the new glyph for each that --guess replaced
    areas: tuple[Area, ...] = (Area(),)  # The default is first, and walls and void have it.
    area_grid: NDArray[np.uint16] | None = None  # (height, width) indices in `areas`, or None if all are 0
    layers: Layers | None = None
    par: float | None = None  # the time to beat, in seconds
    story: str | None = None
    coarse_light: bool = False  # whether to bake light at fewer points, as generated levels do to save memory

    @property
    def width(self) -> int:
        """The width of the grid, in cells."""
        return int(self.grid.shape[1])

    @property
    def height(self) -> int:
        """The height of the grid, in cells."""
        return int(self.grid.shape[0])

    @property
    def kinds(self) -> set[Kind]:
        return {tile.kind for tile in self.tiles.values()}

    @property
    def targeted(self) -> set[int]:
        """The codes that some tile fires."""
        return {code for tile in self.tiles.values() if tile.fires for code in tile.targets}

    @property
    def legend(self) -> dict[str, str]:
        """The kind of each glyph in use, as a TILE line names it."""
        kinds = {tile.glyph: tile.kind.word for tile in self.tiles.values() if tile.kind is not Kind.VOID}
        return kinds | {theirs: kinds[ours] for theirs, ours in self.aliases.items() if ours in kinds}

    @property
    def is_extended(self) -> bool:
        """Whether there is more to see or do than in a mandatory scene, however its file is written."""
        extras = self.sky, self.fog, self.next, self.ambient, self.floor.path, self.ceiling.path, self.layers
        return any(extras) or any(tile.glyph not in MANDATORY for tile in self.tiles.values())

    def kind_at(self, x: float, y: float) -> Kind:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.tiles[int(self.grid[int(y), int(x)])].kind if inside else Kind.VOID

    def area_at(self, x: float, y: float) -> Area:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.areas[self.area_grid[int(y), int(x)] if inside and self.area_grid is not None else 0]

    def __repr__(self) -> str:
        return f"<Scene {self.path or 'from text'}, {self.width} x {self.height}>"

    def __setstate__(self, fields: dict[str, object]) -> None:
        vars(self).update(fields)
        for cells in (self.grid, self.area_grid, *(self.layers or ())):
            if isinstance(cells, np.ndarray):
                cells.flags.writeable = False  # Pickling loses the flag.

    def __deepcopy__(self, memo: object) -> "Scene":
        return self
