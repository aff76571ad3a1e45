"""Write a Scene as the text of a `.cub` file."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from cub3d._parse import FIRST_WIDE
from cub3d.assets import STOCK_FOLDERS
from cub3d.images.pictures import Art
from cub3d.images.reading import frames_in_name
from cub3d.scene.folders import STOCK_MUSIC
from cub3d.scene.grid import text_of_cells
from cub3d.scene.header import NAMES_A_FILE
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.model import Area, Scene, Tile
from cub3d.scene.tiles import MANDATORY, Kind
from cub3d.scene.values import DIRECTIONS, OPENING_QUOTES, PAIR
from cub3d.text import quoted

NameOf = Callable[[Path, str], str]  # from a file, and what the scene called it, to what is written


def lasting_name(file: Path, name: str) -> str:
    """One that holds wherever the text is read: bare for a stock file, and otherwise the whole path."""
    return file.name if file.parent in (*STOCK_FOLDERS, *STOCK_MUSIC) else str(file)


def dumps(scene: Scene, name_of: NameOf = lasting_name) -> str:
    """The text that loads as this scene. `name_of(file, name)` gives the path to write for each file."""
    if not isinstance(scene, Scene):
        raise TypeError(f"scene must be a Scene from cub3d.load, not {type(scene).__name__}")
    return "\n".join([*HeaderWriter(name_of).lines(scene), "", grid_text(scene)])


def number(value: float) -> str:
    return np.format_float_positional(value, trim="-")


def numbers(*values: float) -> str:
    return ",".join(map(number, values))


def grid_text(scene: Scene) -> str:
    wide = {code: tile.glyph for code, tile in scene.tiles.items() if code >= FIRST_WIDE}
    text = text_of_cells(scene.grid, wide).decode()
    return "\n".join([row.rstrip(" ") for row in text.split("\n")]) if " \n" in text else text


class HeaderWriter:
    def __init__(self, name_of: NameOf) -> None:
        self._name_of = name_of

    def lines(self, scene: Scene) -> Iterator[str]:
        if scene.title:
            yield f"TITLE {scene.title}"
        arts = *scene.walls, scene.floor, scene.ceiling, scene.sky
        for key, art in zip((*WALL_KEYS, "F", "C", "SKY"), arts, strict=True):
            if art:
                name = self._image(art)
                is_colour_like = key in ("F", "C") and art.path and not NAMES_A_FILE.match(name.encode())
                yield f"{key} ./{name}" if is_colour_like else f"{key} {name}"
        if scene.fog:
            yield f"FOG {numbers(*scene.fog.colour)} {number(scene.fog.distance)}"
        if scene.ambient:
            yield f"AMBIENT {numbers(*scene.ambient)}"
        for key, file in ("MUSIC", scene.music), ("NEXT", scene.next):
            if file:
                yield f"{key} {self._file(file, file.name)}"
        for _, tile in sorted(scene.tiles.items()):
            if tile.glyph not in MANDATORY:
                yield " ".join(["TILE", tile.glyph, tile.kind.word, *self._tile_values(tile)])

    def _file(self, file: Path, name: str) -> str:
        written = self._name_of(file, name)
        if written != written.strip(" \t") or any(c in "\n\r" or "\ud800" <= c <= "\udfff" for c in written):
            raise ValueError(f"a scene cannot hold the path {quoted(written)}")
        return written

    def _image(self, art: Art) -> str:
        return self._file(art.path, art.name) if art.path else art.name

    def _tile_values(self, tile: Tile) -> Iterator[str]:
        image, area = tile.image, tile.area
        if area and tile.kind is Kind.FLOOR:
            image, area = area.floor, area._replace(floor=None)
        if area:
            # Any other tile that set nothing would take the nearest floor's.
            yield from list(self._area_values(area)) or ["z=0"] * (tile.kind is not Kind.FLOOR)
        if tile.light and tile.light != tile.kind.light:
            yield f"light={numbers(*tile.light.colour, tile.light.reach)}"
        if tile.size != tile.kind.size:
            yield f"size={number(tile.size)}"
        if tile.face is not None:
            yield f"{'patrol' if tile.patrols else 'face'}={DIRECTIONS[round(tile.face * 2 / math.pi) % 4]}"
        if image:
            name = self._image(image)
            if image.clear:
                yield f"clear={numbers(*image.clear)}"
            if image.frame_count != frames_in_name(Path(name)):
                yield f"frames={image.frame_count}"
            yield f"./{name}" if PAIR.match(name.encode()) else name

    def _area_values(self, area: Area) -> Iterator[str]:
        if area.z:
            yield f"z={number(area.z)}"
        if area.top != area.z + 1:
            yield f"top={number(area.top)}"
        for key, art in ("floor", area.floor), ("ceiling", area.ceiling), ("side", area.side):
            if art:
                name = self._image(art)
                needs_quotes = " " in name or "\t" in name or name[0] in OPENING_QUOTES
                if needs_quotes and '"' in name:
                    raise ValueError(f"a value cannot hold the path {quoted(name)}")
                yield f'{key}="{name}"' if needs_quotes else f"{key}={name}"
