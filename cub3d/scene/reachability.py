"""Give a scene that is being loaded the warnings of the search in `proof/`."""

from collections.abc import Mapping

from cub3d.scene.grid import Grid
from cub3d.scene.model import Tile
from cub3d.scene.proof.level import LevelMap
from cub3d.scene.proof.verdict import check_level


def check_reachability(grid: Grid, tiles: Mapping[int, Tile], has_sky: bool) -> None:
    """The scene must have no errors."""
    level = LevelMap(grid.cells, grid.counts, grid.area_cells, grid.areas, tiles, grid.spawns[0], has_sky)
    for code, cause, fix, cell in check_level(level):
        grid.source.warn(code, grid.offset_of(level.cell_at(*cell)) if cell else None, cause, fix)
