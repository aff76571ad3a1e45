"""Refuse a scene whose lights would take too long to bake."""

from collections.abc import Mapping

import numpy as np

from cub3d.scene.grid import Grid
from cub3d.scene.model import Tile

MAX_LIT_CELLS = 4_000_000


def count_lit_cells(grid: Grid, reaches: dict[int, float]) -> int:
    """Sum, over all lights, the cells of the map in the square around each. `reaches` is by code."""
    spans = np.zeros(256, np.int64)  # by code, the whole cells that a light covers to each side
    spans[list(reaches)] = np.ceil(np.array(list(reaches.values())) - 0.5)
    cells = grid.cells
    if grid.layers and grid.layers.ground is not None:  # A floor shines from under a thing too.
        cells = np.where(spans[cells] >= spans[grid.layers.ground], cells, grid.layers.ground)
    is_light = np.isin(np.arange(256), list(reaches))
    positions = np.nonzero(is_light[cells])
    span = spans[cells[positions]]
    down, across = (
        np.minimum(position + span, last) - np.maximum(position - span, 1) + 1
        for position, last in zip(positions, grid.shape, strict=True)
    )
    return int((down * across).sum())


def check_lights(grid: Grid, tiles: Mapping[int, Tile]) -> None:
    """Report lights that cover too many cells. A quick upper bound spares most scenes the exact count."""
    reaches = {code: tile.light.reach for code, tile in tiles.items() if tile.light and code in grid.counts}
    upper_bounds = {code: grid.counts[code] * (2 * reach + 2) ** 2 for code, reach in reaches.items()}
    if sum(upper_bounds.values()) <= MAX_LIT_CELLS:
        return
    lights = sum(grid.counts[code] for code in reaches)
    if lights > MAX_LIT_CELLS or count_lit_cells(grid, reaches) > MAX_LIT_CELLS:
        worst = max(upper_bounds, key=upper_bounds.__getitem__)
        cause = f"The squares around the {lights:,} lights hold over {MAX_LIT_CELLS:,} cells in all"
        fix = f"Use fewer lights or shorter ones, starting with {grid.glyphs[worst]}, and more AMBIENT."
        grid.source.report("too-large", grid.offset_of(next(grid.find(worst))), cause, fix)
