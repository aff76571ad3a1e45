"""A loaded scene. Axes: x runs east and y south, in cells. Angle 0 is east, and a quarter turn is south."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Colour, Frames
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.tiles import Kind


class Pose(NamedTuple):
    """A place in cells and a heading in radians."""

    x: float
    y: float
    angle: float


class Fog(NamedTuple):
    colour: Colour
    distance: float


class Tile(NamedTuple):
    kind: Kind
    frames: Frames | None  # with none, a solid tile shows the scene's four walls


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """A valid scene with its images decoded. It never changes; get one from `load` or `loads`."""

    path: Path | None
    grid: NDArray[np.uint8]  # (height, width) codes, which are the glyphs themselves for ASCII
    tiles: Mapping[int, Tile]  # by code, for the codes in use
    spawn: Pose
    walls: tuple[Frames, ...]  # NO, SO, WE, EA
    jamb: Frames | None
    floor: Frames
    ceiling: Frames
    sky: Frames | None
    fog: Fog | None
    next: Path | None
    features: tuple[str, ...]  # what it uses beyond the mandatory format
    warnings: tuple[Diagnostic, ...]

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

    def kind_at(self, x: float, y: float) -> Kind:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.tiles[int(self.grid[int(y), int(x)])].kind if inside else Kind.VOID

    def __repr__(self) -> str:
        return f"<Scene {self.path or 'from text'}, {self.width} x {self.height}>"

    def __setstate__(self, fields: dict[str, object]) -> None:
        vars(self).update(fields)
        self.grid.flags.writeable = False  # pickling loses the flag

    def __deepcopy__(self, memo: object) -> "Scene":
        return self
