"""The different floors and ceilings of a scene, and which of them each cell has, in one byte."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from cub3d.scene._cells import inherit_areas
from cub3d.scene.grid import Grid
from cub3d.scene.model import Area, Tile
from cub3d.scene.tiles import SOLIDS, WALLS, Kind


def number_areas(tiles: Mapping[int, Tile]) -> tuple[list[tuple[Area, bool]], dict[int, int]]:
    """Each area with whether it glows, the default first; and the area's number for tiles that set one."""
    areas = {(Area(), False): 0}
    numbers = {
        code: areas.setdefault((tile.area, tile.kind is Kind.FLOOR and tile.light is not None), len(areas))
        for code, tile in tiles.items()
        if tile.area and tile.kind not in SOLIDS
    }
    return list(areas), numbers


def area_codes(grid: Grid, tiles: Mapping[int, Tile]) -> NDArray[np.uint8]:
    """A copy of the cells, in which each tile that sets no area has the code of the nearest floor."""
    lenders = bytes(code for code in grid.codes({Kind.FLOOR}) if tiles[code].area)
    borrowers = bytes(code for code, tile in tiles.items() if not tile.area and tile.kind not in WALLS)
    return inherit_areas(grid.cells, lenders, grid.codes(WALLS), borrowers)
