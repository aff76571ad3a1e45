"""Write a Scene as the text of a `.cub` file."""

import itertools
import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import FIRST_WIDE, NAMES_A_FILE, TAB_STOP
from cub3d.assets import STOCK_FOLDERS
from cub3d.images.pictures import Art
from cub3d.images.reading import frames_in_name
from cub3d.scene.folders import STOCK_MUSIC
from cub3d.scene.grid import text_of_cells
from cub3d.scene.layers import HEIGHT_DIGITS, translate
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.model import Scene, Tile, TileArea
from cub3d.scene.tiles import FLOORS, LIFT_SIDE_IMAGE, MANDATORY, Kind, tile_spec
from cub3d.scene.values import DIRECTIONS, OPENING_QUOTES, PAIR, default_top
from cub3d.text import quoted

NameOf = Callable[[Path, str], str]  # takes a file and the scene's name for it, and gives the path to write
LIKE_A_COMMENT = re.compile(r"(?:[#;]|//) +(?=[A-Za-z]{2})")
MAX_UNTRIMMED = 1_000_000  # cells
CODE_OF_STEPS = f".{HEIGHT_DIGITS[1:]}".encode().ljust(256)
FIRST_PLACEHOLDER = 0x2460  # the circled digits and letters, which are all printable


def portable_name(file: Path, name: str) -> str:
    """Return a name that works from any folder: the bare name of a stock file, or else the whole path."""
    return file.name if file.parent in (*STOCK_FOLDERS, *STOCK_MUSIC) else str(file)


def dumps(scene: Scene, name_of: NameOf = portable_name) -> str:
    """Return text that loads as this scene. `name_of(file, name)` gives the path to write for each file."""
    if not isinstance(scene, Scene):
        raise TypeError(f"scene must be a Scene from cub3d.load, not {type(scene).__name__}")
    return "\n".join([*HeaderWriter(name_of).lines(scene), "", grid_text(scene), *layer_texts(scene)])


def number(value: float) -> str:
    return np.format_float_positional(value, trim="-")


def numbers(*values: float) -> str:
    return ",".join(map(number, values))


def text_of(scene: Scene, cells: NDArray[np.uint8]) -> str:
    wide = {code: tile.glyph for code, tile in scene.tiles.items() if code >= FIRST_WIDE}
    return text_of_cells(cells, wide).decode()


def grid_text(scene: Scene) -> str:
    ground = scene.layers.ground if scene.layers else None
    text = text_of(scene, scene.grid if ground is None else ground)
    if " " not in text:
        return text
    return "\n".join([LIKE_A_COMMENT.sub(with_tab, row.rstrip(" ")) for row in text.split("\n")])


def layer_texts(scene: Scene) -> Iterator[str]:
    """Yield each layer, with its LAYER line. A cell that it leaves alone is a dot."""
    z, top, ground, _ = scene.layers or (None, None, None, None)
    for name, steps in ("z", z), ("top", top):
        if steps is not None:
            yield f"LAYER {name}\n{layer_rows(scene, translate(steps, CODE_OF_STEPS))}"
    if ground is not None:
        things = np.where(scene.grid == ground, np.uint8(ord(".")), scene.grid)
        yield f"LAYER things\n{layer_rows(scene, things)}"


def layer_rows(scene: Scene, cells: NDArray[np.uint8]) -> str:
    text = text_of(scene, cells)
    # Past this size, the dots at the ends of the rows could take the text over the limit for a file.
    return text if cells.size < MAX_UNTRIMMED else "".join(f"{row.rstrip('.')}\n" for row in text.split("\n"))


def with_tab(match: re.Match[str]) -> str:
    """Put back a tab after a wall such as `#`, since with spaces the row could read as a comment."""
    mark = match[0].rstrip(" ")
    column = match.start() + len(mark)
    spaces_left = match.end() - (column + TAB_STOP - column % TAB_STOP)
    return match[0] if spaces_left < 0 else f"{mark}\t{' ' * spaces_left}"


def tiles_to_declare(scene: Scene) -> Iterator[Tile]:
    """Yield the tiles that need a TILE line, in the order of their codes.

    A glyph outside ASCII gets its code from the order of these lines, and a saved world refers to tiles
    by code. So where the scene declared such a glyph and never used it, a placeholder takes up its code.
    """
    used = {tile.glyph for tile in scene.tiles.values()}
    placeholders = (glyph for glyph in map(chr, itertools.count(FIRST_PLACEHOLDER)) if glyph not in used)
    declared = {code: tile for code, tile in scene.tiles.items() if not tile.is_disguise}
    for code in sorted({*declared, *range(FIRST_WIDE, max(declared))}):
        tile = declared.get(code) or Tile(next(placeholders), Kind.WALL)
        if tile.glyph not in MANDATORY:
            yield tile


def behaviour_values(scene: Scene, tile: Tile) -> Iterator[str]:
    """Yield the values that say what a tile does."""
    if tile.targets:
        yield "target=" + "".join(dict.fromkeys(scene.tiles[code].glyph for code in tile.targets))
    if tile.drop is not None:
        yield f"drop={scene.tiles[tile.drop].glyph}"
    for name in "to", "hurt", "health", "speed", "damage", "amount", "name", "say":
        if (value := getattr(tile, name)) != Tile._field_defaults[name]:
            yield f'{name}="{value}"' if isinstance(value, str) else f"{name}={number(value)}"


class HeaderWriter:
    """Writes the lines above the grid. A path that no line can hold raises ValueError."""

    def __init__(self, name_of: NameOf) -> None:
        self._name_of = name_of

    def lines(self, scene: Scene) -> Iterator[str]:
        if scene.title:
            yield f"TITLE {scene.title}"
        if scene.story:
            yield f"STORY {scene.story}"
        if scene.par:
            yield f"PAR {number(scene.par)}"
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
        fixed_tops = {scene.tiles[code].glyph for code in scene.layers.fixed_tops} if scene.layers else ()
        for tile in tiles_to_declare(scene):
            values = *behaviour_values(scene, tile), *self._look_values(tile, tile.glyph in fixed_tops)
            yield " ".join(["TILE", tile.glyph, tile.kind.word, *values])

    def _file(self, file: Path, name: str) -> str:
        written = self._name_of(file, name)
        if written != written.strip(" \t") or any(c in "\n\r" or "\ud800" <= c <= "\udfff" for c in written):
            raise ValueError(f"a scene cannot hold the path {quoted(written)}")
        return written

    def _image(self, art: Art) -> str:
        return self._file(art.path, art.name) if art.path else art.name

    def _is_default(self, art: Art, default: str | None) -> bool:
        """Return whether this is the stock image `default`, and would be written under that name.

        It is then left out, as the name would find a user's own file before the stock.
        """
        if not (
            art.path and art.path.parent in STOCK_FOLDERS and art.path.name == self._image(art) == default
        ):
            return False
        return art.clear is None and art.frame_count == frames_in_name(art.path)

    def _look_values(self, tile: Tile, has_fixed_top: bool) -> Iterator[str]:
        """Yield the values that say how a tile looks and stands, and then its image."""
        image, area = tile.image, tile.area
        if area and tile.kind in FLOORS:
            image, area = area.floor, area._replace(floor=None)
        if area and area.side and tile.kind is Kind.LIFT and self._is_default(area.side, LIFT_SIDE_IMAGE):
            area = area._replace(side=None)
        if area:
            gives_top = has_fixed_top or area.top != default_top(area.z, tile.to)
            # Without z=0, a tile other than a floor would take the nearest floor's area when it is read.
            yield from list(self._area_values(area, gives_top)) or ["z=0"] * (tile.kind not in FLOORS)
        if tile.above:
            yield self._image_value("above", tile.above)
        if tile.light and tile.light != tile.kind.light:
            yield f"light={numbers(*tile.light.colour, tile.light.reach)}"
        if tile.size != tile.kind.size:
            yield f"size={number(tile.size)}"
        if tile.face is not None:
            yield f"{'patrol' if tile.patrols else 'face'}={DIRECTIONS[round(tile.face * 2 / math.pi) % 4]}"
        usual = spec.image if (spec := tile_spec(tile.glyph, tile.kind)) else None
        if image and not self._is_default(image, usual):
            name = self._image(image)
            if image.clear:
                yield f"clear={numbers(*image.clear)}"
            if image.frame_count != frames_in_name(Path(name)):
                yield f"frames={image.frame_count}"
            yield f"./{name}" if PAIR.match(name.encode()) else name

    def _area_values(self, area: TileArea, gives_top: bool) -> Iterator[str]:
        if area.z:
            yield f"z={number(area.z)}"
        if gives_top:
            yield f"top={number(area.top)}"
        for key, art in ("floor", area.floor), ("ceiling", area.ceiling), ("side", area.side):
            if art:
                yield self._image_value(key, art)

    def _image_value(self, key: str, art: Art) -> str:
        name = self._image(art)
        needs_quotes = " " in name or "\t" in name or name[0] in OPENING_QUOTES
        if needs_quotes and '"' in name:
            raise ValueError(f"a value cannot hold the path {quoted(name)}")
        return f'{key}="{name}"' if needs_quotes else f"{key}={name}"
