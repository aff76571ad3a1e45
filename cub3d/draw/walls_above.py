"""Decide which tiles show their image only once in a tall room, and what plain wall stands above them."""

from pathlib import PurePath

from cub3d.images.pictures import Art
from cub3d.scene.loaded_header import stock_art
from cub3d.scene.model import Tile
from cub3d.scene.tiles import DOORS, WALL_THEMES, Kind

# The stock walls that show one thing on a background of their theme's first wall.
SINGLE_WALLS = {
    "castle": "banner bars cracked shield torch_strip4 window",
    "brick": "arch furnace_strip4 ivy worn",
    "timber": "portrait",
    "steel": "fan_strip4 hazard lamp vent",
    "lab": "console_strip4 server_strip4 sign stripe tank_strip4",
    "temple": "brazier_strip4 glyphs gold mask",
    "cave": "crystal props",
    "garden": "fence fountain_strip4 statue",
    "reactor": "core_strip4 warning",
}
BACKGROUNDS = {
    image: f"{theme}_{WALL_THEMES[theme].split()[0]}.xpm"
    for theme, names in SINGLE_WALLS.items()
    for image in [*(f"{theme}_{name}.xpm" for name in names.split()), f"switch_{theme}_strip2.xpm"]
}
# With no image above them, these kinds take the wall beside them. Any other kind then repeats its own image.
ALWAYS_SINGLE = DOORS - {Kind.SECRET} | {Kind.SWITCH}


def image_above(tile: Tile) -> Art | None:
    """Return the image that a tile names with `above=`, or else the background of its stock image."""
    if not (tile.image and tile.kind in {Kind.WALL, Kind.SECRET, *ALWAYS_SINGLE}):
        return None
    return tile.above or stock_art(BACKGROUNDS.get(PurePath(tile.image.name).name))
