"""Make a scene ready to be played and drawn, sharing all that can be shared with other scenes."""

import dataclasses
import functools

import numpy as np
from numpy.typing import NDArray

from cub3d.draw._atlas import AtlasOwner
from cub3d.draw._lightmap import LightmapOwner
from cub3d.envs._levels import PreparedLevel
from cub3d.images.pictures import Picture
from cub3d.images.pixels import Colour
from cub3d.render.lightmaps import lightmap_for
from cub3d.scene.model import Scene, Tile
from cub3d.scene.tiles import Kind
from cub3d.sharing import kept_with_first_argument
from cub3d.sim._state import terrain_of

MAX_CACHED_APPEARANCES = 256
# How a scene's tiles look depends on each of its fields but these.
NOT_APPEARANCE = {"path", "grid", "spawn", "next", "features", "warnings", "title", "music", "aliases"}
NOT_APPEARANCE |= {"areas", "area_grid", "layers", "par", "story", "coarse_light"}
APPEARANCE = [field.name for field in dataclasses.fields(Scene) if field.name not in NOT_APPEARANCE]


class Appearance:
    """A scene as a cache key.

    It equals that of any scene with the same tiles and art, whatever their grids.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene: Scene | None = scene
        values = (getattr(scene, name) for name in APPEARANCE)
        self._key = tuple(frozenset(value.items()) if isinstance(value, dict) else value for value in values)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Appearance) and self._key == other._key


@functools.lru_cache(MAX_CACHED_APPEARANCES)
def art_for(appearance: Appearance) -> tuple[AtlasOwner, NDArray[np.uint32]]:
    """The atlas, and a pixel for each glyph in the view from above."""
    scene, appearance.scene = appearance.scene, None  # The cache must not keep a scene's grid alive.
    assert scene
    colours = np.full((256, 4), 255, np.uint8)
    colours[:, :3] = Kind.VOID.colour
    colours[ord("0"), :3] = Kind.FLOOR.colour
    for code, tile in scene.tiles.items():
        colours[code, :3] = map_colour(tile)
    return AtlasOwner(scene, False), colours.view(np.uint32)[:, 0]


def map_colour(tile: Tile) -> Colour:
    """The colour of a tile's kind or, where only their images tell two of a kind apart, of its image."""
    art = tile.area.floor if tile.kind is Kind.FLOOR and tile.area else tile.image
    if art and tile.kind in (Kind.FLOOR, Kind.DECOR, Kind.OBSTACLE):
        return mean_colour(art.picture)
    return tile.kind.colour


@kept_with_first_argument
def mean_colour(picture: Picture) -> Colour:
    pixels = picture.pixels.reshape(-1, 4)
    red, green, blue = np.average(pixels[:, :3], 0, pixels[:, 3] + 1e-6).astype(int).tolist()
    return red, green, blue


@kept_with_first_argument
def prepare(scene: Scene) -> PreparedLevel:
    return prepare_with_light(scene, None)


def prepare_with_light(scene: Scene, lightmap: LightmapOwner | None) -> PreparedLevel:
    """`lightmap` is that of a scene with the same grid and lamps, if there is one, which saves baking it."""
    atlas, colours = art_for(Appearance(scene))
    lightmap = lightmap or lightmap_for(scene, atlas, False)
    return PreparedLevel(terrain_of(scene), atlas, lightmap, colours, scene.spawn)
