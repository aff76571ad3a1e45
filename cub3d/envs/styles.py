"""The art of the tasks' levels. A style is a small scene that holds one of each tile that a level may use."""

import dataclasses
import functools

import numpy as np
from numpy.typing import NDArray

from cub3d.envs._levels import Glyph
from cub3d.images.pixels import Colour
from cub3d.scene.model import Pose, Scene
from cub3d.scene.theme import Theme
from cub3d.scene.tiles import WALL_GLYPHS, WALL_IMAGES, WALL_THEMES

TILES = {
    Glyph.EXIT: "exit",
    Glyph.BLUE_EXIT: "exit",
    Glyph.RED_KEY: "red-key",
    Glyph.BLUE_KEY: "blue-key",
    Glyph.RED_DOOR: "red-door",
    Glyph.RED_WALL: "wall door_red.xpm",
    Glyph.BLUE_WALL: "wall door_blue.xpm",
    Glyph.KIT: "health",
    Glyph.RUSHER: "rusher",
    Glyph.SHOOTER: "shooter",
    Glyph.WARM_LAMP: "decor light=255,170,80,3 decor_lantern.xpm",
    Glyph.COLD_LAMP: "decor light=120,170,255,3 decor_lamp.xpm",
    Glyph.WHITE_LAMP: "decor light=200,200,180,3 decor_chandelier_strip4.xpm",
}
LAMPS = Glyph.WARM_LAMP, Glyph.COLD_LAMP, Glyph.WHITE_LAMP

# Neither red, blue nor green, so that keys, kits and exits stand out.
PLAIN_WALLS = "NO castle_ashlar.xpm", "SO castle_ashlar.xpm", "WE temple_block.xpm", "EA temple_block.xpm"
PLAIN_FLATS = (("64,64,64", "135,206,235"),)

WALL_FAMILIES = tuple(
    "".join(
        glyph for glyph, image in zip(WALL_GLYPHS, WALL_IMAGES, strict=True) if image.startswith(f"{theme}_")
    ).encode()
    for theme in WALL_THEMES
)
FLATS = (
    ("floor_flagstone.xpm", "ceiling_beams.xpm"),
    ("floor_planks.xpm", "ceiling_beams.xpm"),
    ("floor_carpet.xpm", "ceiling_panels.xpm"),
    ("floor_lab.xpm", "ceiling_panels.xpm"),
    ("floor_tread.xpm", "ceiling_reactor.xpm"),
    ("floor_grate.xpm", "ceiling_reactor.xpm"),
    ("floor_sand.xpm", "ceiling_rock.xpm"),
    ("floor_mosaic.xpm", "ceiling_rock.xpm"),
    ("floor_grass.xpm", "135,206,235"),
    ("floor_cobble.xpm", "84,36,104"),
)


@functools.cache
def styles_for(glyphs: tuple[Glyph, ...], varied_art: bool, varied_light: bool) -> tuple[Scene, ...]:
    glyphs += LAMPS if varied_light else ()
    lines = [*PLAIN_WALLS, *(f"TILE {glyph:c} {TILES[glyph]}" for glyph in glyphs)]
    lines += ["AMBIENT 255,255,255"] if varied_light else []
    row = f"1N0{bytes(glyphs).decode()}1{WALL_GLYPHS if varied_art else ''}1"
    grid = ["1" * len(row), row, "1" * len(row)]
    return tuple(
        Theme("\n".join([*lines, f"F {floor}", f"C {ceiling}", ""]), stock_only=True).build(grid)
        for floor, ceiling in (FLATS if varied_art else PLAIN_FLATS)
    )


def scene_in(style: Scene, grid: NDArray[np.uint8], ambient: Colour) -> Scene:
    """A level as a scene of its own. It keeps the tiles of enemies, which come without being in the grid."""
    [[y, x]] = np.argwhere(grid == Glyph.SPAWN).tolist()
    codes = {ord(" "), *grid.tobytes()}
    return dataclasses.replace(
        style,
        grid=grid,
        tiles={code: tile for code, tile in style.tiles.items() if code in codes or tile.kind.enemy_type},
        spawn=Pose(x + 0.5, y + 0.5, style.spawn.angle),
        ambient=style.ambient and ambient,
        warnings=(),
    )
