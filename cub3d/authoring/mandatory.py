"""Reduce a scene to the mandatory format, or list what that would lose."""

import dataclasses

import numpy as np

from cub3d.draw.mips import opaque
from cub3d.images.minilibx import minilibx_fault
from cub3d.images.pictures import Art
from cub3d.images.xpm_writer import encode_xpm
from cub3d.scene.layer_sections import LAYER_NAMES
from cub3d.scene.model import Scene, Tile, TileArea
from cub3d.scene.tiles import MANDATORY, Kind


def plain_glyph(tile: Tile) -> str | None:
    """Return the mandatory glyph that looks and acts the same as this tile, if there is one."""
    if tile.glyph in MANDATORY:
        return tile.glyph
    is_plain = (
        not tile.image
        and not (tile.light or tile.above or tile.hurt or tile.fires)
        and tile.area in (None, TileArea())
    )
    return {Kind.WALL: "1", Kind.FLOOR: "0"}.get(tile.kind) if is_plain else None


def losses(scene: Scene) -> list[str]:
    """List the parts of the scene that the mandatory format cannot hold."""
    parts = {
        "the image of F": scene.floor.path, "the image of C": scene.ceiling.path, "SKY": scene.sky,
        "FOG": scene.fog, "AMBIENT": scene.ambient, "MUSIC": scene.music, "NEXT": scene.next,
        "PAR": scene.par, "STORY": scene.story,
    }  # fmt: skip
    found = [name for name, part in parts.items() if part]
    layers = zip(LAYER_NAMES, scene.layers or (), strict=False)
    found += [f"LAYER {name}" for name, cells in layers if cells is not None]
    glyphs: dict[Kind, list[str]] = {}
    for tile in scene.tiles.values():
        if not plain_glyph(tile):
            glyphs.setdefault(tile.kind, []).append(tile.glyph)
    found += [f"{kind.word} tiles ({' '.join(glyphs[kind])})" for kind in Kind if kind in glyphs]
    leaks = (warning for warning in scene.warnings if warning.code == "map-open")
    return found + [f"the open floor at line {leak.line}, column {leak.column}" for leak in leaks]


def plain_scene(scene: Scene) -> Scene:
    """Rewrite a scene that has no losses in mandatory glyphs, and drop its title."""
    codes = np.zeros(256, np.uint8)
    codes[list(scene.tiles)] = [ord(plain_glyph(tile) or " ") for tile in scene.tiles.values()]
    tiles = {code: tile for code, tile in scene.tiles.items() if tile.glyph in MANDATORY}
    return dataclasses.replace(scene, grid=codes[scene.grid], tiles=tiles, title=None)


def as_xpm(wall: Art, data: bytes, name: str) -> bytes:
    """Return the file's own `data` if MiniLibX draws it as we do, or else a new XPM of the wall's pixels."""
    if wall.picture.file_format == "XPM" and not minilibx_fault(data):
        return data
    return encode_xpm(opaque(wall.frames)[0], name)
