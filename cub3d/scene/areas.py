"""Number a scene's areas, and find which one each cell has. An area is a floor and a ceiling."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from cub3d.scene._cells import inherit_areas
from cub3d.scene.grid import Grid
from cub3d.scene.model import Area, Tile
from cub3d.scene.tiles import SOLIDS, WALLS, Kind


def number_areas(tiles: Mapping[int, Tile]) -> tuple[list[tuple[Area, bool]], dict[int, int]]:
    """Return the list of different areas, and the index in it for the code of each tile that sets an area.

    Each item of the list is an area and whether its floor glows. The default area comes first.
    """
    areas = {(Area(), False): 0}
    numbers = {
        code: areas.setdefault((tile.area, tile.kind is Kind.FLOOR and tile.light is not None), len(areas))
        for code, tile in tiles.items()
        if tile.area and tile.kind not in SOLIDS
    }
    return list(areas), numbers


def area_codes(grid: Grid, tiles: Mapping[int, Tile]) -> NDArray[np.uint8]:
    """Return a copy of the cells, in which each tile that sets no area has the code of its nearest floor."""
    floors = {code: tile.area.z for code, tile in tiles.items() if tile.kind is Kind.FLOOR and tile.area}
    heirs = bytes(code for code, tile in tiles.items() if not tile.area and tile.kind not in WALLS)
    return inherit_areas(grid.cells, floors, grid.codes(WALLS), heirs)
