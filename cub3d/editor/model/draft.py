"""Make a scene of a map with errors, so that the 3D view goes on showing it while it is being fixed."""

import copy
import dataclasses

from cub3d._parse import REQUIRED
from cub3d.authoring.swatches import INVALID
from cub3d.images.pictures import colour_art
from cub3d.scene.loader import LoadResult
from cub3d.scene.model import LAYER_STEP, Pose, Scene, Tile
from cub3d.scene.secret_walls import disguise_secrets
from cub3d.scene.tiles import FLOORS, Kind


def draft_scene(result: LoadResult) -> Scene | None:
    """Return a scene that is only fit to be drawn. What is missing or unknown shows in magenta."""
    if not (result.grid and result.loaded) or any(
        found.code == "too-large" for found in result.source.diagnostics()
    ):
        return None
    grid, loaded, missing = copy.copy(result.grid), copy.copy(result.loaded), colour_art(INVALID)
    loaded.images = loaded.images | {key: missing for key in REQUIRED if not loaded.images.get(key)}
    disguise_secrets(grid, result.tiles)

    def drawable(tile: Tile) -> Tile:
        """Take away all that would move, since its values may be at fault."""
        area = tile.area and tile.area._replace(top=max(tile.area.top, tile.area.z + LAYER_STEP))
        kind = Kind.FLOOR if tile.kind in FLOORS else tile.kind
        image = tile.image or (missing if kind.image else None)
        return Tile(
            tile.glyph, kind, image, area, tile.light, tile.size, tile.face, is_disguise=tile.is_disguise
        )

    tiles = {code: Tile("?", Kind.WALL, missing) for code in grid.counts}
    tiles |= {code: drawable(tile) for code, tile in result.tiles.items()}
    grid.areas = tuple(area._replace(top=max(area.top, area.z + LAYER_STEP)) for area in grid.areas)
    if not grid.spawns:  # A scene needs one, but the camera does not.
        grid.spawns, grid.pose_at = [0], lambda spawn: Pose(0.5, 0.5, 0)  # type: ignore[method-assign]
    return dataclasses.replace(loaded.scene_of(grid, tiles, None), layers=None)
