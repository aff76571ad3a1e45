"""Choose the lines by which the top view joins what fires to its targets, and teleports to their ends."""

import functools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.scene.grid import Grid
from cub3d.scene.model import Tile
from cub3d.scene.tiles import FLOORS, Kind

MAX_PATCHES = 32  # of one glyph; more lines than this would only hide the map


class Link(NamedTuple):
    """A line between two cells, each of which is given as x + iy."""

    start: complex
    end: complex
    is_teleport: bool


def find_patches(grid: Grid, code: int, kind: Kind) -> NDArray[np.complex128]:
    """Return the north-west corners of the first few patches of cells with this code."""
    ground = grid.layers.ground if grid.layers and kind in FLOORS else None
    is_code = (grid.cells if ground is None else ground) == code
    ys, xs = np.nonzero(is_code[1:, 1:] & ~is_code[:-1, 1:] & ~is_code[1:, :-1])
    return np.asarray(xs[:MAX_PATCHES] + 1j * ys[:MAX_PATCHES], np.complex128)


def find_links(grid: Grid, tiles: Mapping[int, Tile]) -> Iterator[Link]:
    """Join each patch of a glyph to the nearest patch of each of its targets, and the other way round."""
    patches = functools.cache(lambda code: find_patches(grid, code, tiles[code].kind))
    for code, tile in tiles.items():
        if not tile.targets:
            continue
        # A pickup that is only ever dropped has no cell, so its lines start at the enemies that drop it.
        owners = [code, *(other for other, enemy in tiles.items() if enemy.drop == code)]
        starts = np.concatenate([patches(owner) for owner in owners])
        for ends in map(patches, tile.targets):
            if len(starts) and len(ends):
                distances = abs(starts[:, None] - ends)
                pairs = {*zip(starts, ends[distances.argmin(axis=1)], strict=True)}
                pairs |= {*zip(starts[distances.argmin(axis=0)], ends, strict=True)}
                yield from (Link(start, end, tile.kind is Kind.TELEPORT) for start, end in pairs)
