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
from cub3d.scene.tiles import MANDATORY, Kind, Light


class Pose(NamedTuple):
    """A position in cells and a heading in radians."""

    x: float
    y: float
    angle: float


class Fog(NamedTuple):
    colour: Colour
    distance: float


class Area(NamedTuple):
    """The floor and the ceiling of a cell."""

    z: float = 0.0
    top: float = 1.0
    floor: Art | None = None  # None means F.
    ceiling: Art | None = None  # None means the sky if there is one, and otherwise C.
    side: Art | None = None  # the image of a step up to this floor. None means NO, SO, WE and EA.


class Tile(NamedTuple):
    """What a code of the grid stands for, with its images loaded."""

    glyph: str
    kind: Kind
    image: Art | None = None  # If it is None, a solid tile shows NO, SO, WE and EA.
    area: Area | None = None  # If it is None, a tile that is not a wall takes the nearest floor's.
    light: Light | None = None
    size: float = 1.0
    face: float | None = None  # the heading of an enemy that looks one way until it notices the player
    patrols: bool = False  # whether that enemy walks while it waits, starting in that direction
    is_disguise: bool = False  # whether this is a copy of a secret's tile, made by `secret_walls.py`


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """A valid scene with its images decoded. It never changes; get one from `load`, `loads` or a `Theme`."""

    path: Path | None
    grid: NDArray[np.uint8]  # (height, width) codes, which are the glyphs themselves for ASCII
    tiles: Mapping[int, Tile]  # by code, for the codes in use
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
    def legend(self) -> dict[str, str]:
        """The kind of each glyph in use, as a TILE line names it."""
        kinds = {tile.glyph: tile.kind.word for tile in self.tiles.values() if tile.kind is not Kind.VOID}
        return kinds | {theirs: kinds[ours] for theirs, ours in self.aliases.items() if ours in kinds}

    @property
    def is_extended(self) -> bool:
        """Whether there is more to see or do than in a mandatory scene, however its file is written."""
        extras = self.sky, self.fog, self.next, self.ambient, self.floor.path, self.ceiling.path
        return any(extras) or any(tile.glyph not in MANDATORY for tile in self.tiles.values())

    def kind_at(self, x: float, y: float) -> Kind:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.tiles[int(self.grid[int(y), int(x)])].kind if inside else Kind.VOID

    def __repr__(self) -> str:
        return f"<Scene {self.path or 'from text'}, {self.width} x {self.height}>"

    def __setstate__(self, fields: dict[str, object]) -> None:
        vars(self).update(fields)
        self.grid.flags.writeable = False  # Pickling loses the flag.

    def __deepcopy__(self, memo: object) -> "Scene":
        return self
