"""Hold a scene's lights to the limit on the work of shading it."""

from collections.abc import Mapping

import numpy as np

from cub3d.scene.grid import Grid
from cub3d.scene.model import Tile

MAX_LIT_CELLS = 4_000_000


def count_lit_cells(grid: Grid, reaches: dict[int, float]) -> int:
    """The cells of the map within each light's bounding square, summed over the lights."""
    spans = np.zeros(256, np.int64)  # whole cells to each side
    spans[list(reaches)] = np.ceil(np.array(list(reaches.values())) - 0.5)
    is_light = np.isin(np.arange(256), list(reaches))
    places = np.nonzero(is_light[grid.cells])
    span = spans[grid.cells[places]]
    down, across = (
        np.minimum(place + span, last) - np.maximum(place - span, 1) + 1
        for place, last in zip(places, grid.shape, strict=True)
    )
    return int((down * across).sum())


def check_lights(grid: Grid, tiles: Mapping[int, Tile]) -> None:
    reaches = {code: tile.light.reach for code, tile in tiles.items() if tile.light}
    at_most = {code: grid.counts[code] * (2 * reach + 2) ** 2 for code, reach in reaches.items()}
    if sum(at_most.values()) <= MAX_LIT_CELLS:
        return
    lights = sum(grid.counts[code] for code in reaches)
    if lights > MAX_LIT_CELLS or count_lit_cells(grid, reaches) > MAX_LIT_CELLS:
        worst = max(at_most, key=at_most.__getitem__)
        cause = f"The squares around the {lights:,} lights hold over {MAX_LIT_CELLS:,} cells in all"
        fix = f"Use fewer lights or shorter ones, starting with {grid.glyphs[worst]}, and more AMBIENT."
        grid.source.report("too-large", grid.offset_of(next(grid.find(worst))), cause, fix)
