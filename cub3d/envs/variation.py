"""The art and the lamps with which the options `varied_art` and `varied_light` vary a level."""

import dataclasses
import functools
import itertools

import numpy as np

from cub3d.envs._layouts import add_lamps, next_random
from cub3d.scene.model import Scene
from cub3d.scene.theme import Theme
from cub3d.scene.tiles import WALL_GLYPHS, WALL_IMAGES, WALL_THEMES

LAMPS = {
    "G": "decor light=255,170,80,3 decor_lantern.xpm",
    "H": "decor light=120,170,255,3 decor_lamp.xpm",
    "I": "decor light=200,200,180,3 decor_chandelier_strip4.xpm",
}
# For each theme of the stock walls, the glyphs of its walls, the two plainest first.
WALL_SETS = tuple(
    "".join(
        glyph for glyph, image in zip(WALL_GLYPHS, WALL_IMAGES, strict=True) if image.startswith(f"{theme}_")
    ).encode()
    for theme in WALL_THEMES
)
FLOORS_AND_CEILINGS = (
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
# These walls are neither red, blue nor green, so that keys, kits and exits stand out.
PLAIN_WALLS = "NO castle_ashlar.xpm\nSO castle_ashlar.xpm\nWE temple_block.xpm\nEA temple_block.xpm\n"
PLAIN_FLOOR_AND_CEILING = "64,64,64", "135,206,235"


@functools.cache
def styles(tiles: tuple[tuple[str, str], ...], varied_art: bool, varied_light: bool) -> tuple[Scene, ...]:
    """For each floor and ceiling, a small scene that holds one of every tile that a generated level may use.

    `tiles` has pairs of a glyph and the rest of its TILE line.
    """
    declared = dict(tiles) | (LAMPS if varied_light else {})
    header = PLAIN_WALLS + "".join(f"TILE {glyph} {line}\n" for glyph, line in declared.items())
    header += "AMBIENT 255,255,255\n" if varied_light else ""
    row = f"1N0{''.join(declared)}1{WALL_GLYPHS if varied_art else ''}1"
    grid = ["1" * len(row), row, "1" * len(row)]
    return tuple(
        Theme(f"{header}F {floor}\nC {ceiling}\n", stock_only=True).build(grid)
        for floor, ceiling in (FLOORS_AND_CEILINGS if varied_art else [PLAIN_FLOOR_AND_CEILING])
    )


def with_varied_art(scene: Scene, number: int) -> Scene:
    """Replace the images of NO, SO, WE, EA, F and C.

    Tiles with art of their own keep it, as it may matter.
    """
    choices = styles((), True, False)
    bits, style_index = divmod(next_random(number)[0], len(choices))
    style, glyphs = choices[style_index], WALL_SETS[bits % len(WALL_SETS)]
    walls = tuple(style.tiles[glyph].image or style.walls[0] for glyph in 2 * glyphs[:1] + 2 * glyphs[1:2])
    return dataclasses.replace(scene, walls=walls, floor=style.floor, ceiling=style.ceiling)


def with_varied_light(scene: Scene, number: int) -> Scene:
    """Stand lamps on plain floor, under glyphs that the scene does not use, and choose the ambient light."""
    free = bytes(
        itertools.islice((code for code in b"GHIJKLMOPQRTUVXYZBCF" if code not in scene.tiles), len(LAMPS))
    )
    if len(free) < len(LAMPS):
        raise ValueError(
            "varied_light needs three capital letters that the scene does not use, for its lamps"
        )
    [style] = styles((), False, True)
    lamps = {
        code: style.tiles[ord(lamp)]._replace(glyph=chr(code)) for code, lamp in zip(free, LAMPS, strict=True)
    }
    grid = np.array(scene.grid, order="C")
    ambient = add_lamps(grid, free, next_random(~number % 2**64)[0])
    grid.flags.writeable = False
    return dataclasses.replace(scene, grid=grid, tiles={**scene.tiles, **lamps}, ambient=ambient)
