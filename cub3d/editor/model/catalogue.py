"""The brushes that the palette offers: the kinds, the stock images, the author's own, and the map's tiles."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from cub3d.assets import TEXTURES
from cub3d.editor.model.cells import Cell
from cub3d.editor.model.definition import IMAGE, Definition
from cub3d.editor.model.map_file import name_from
from cub3d.editor.model.painting import FLOOR_BRUSH, WALL_BRUSH, Brush, spawn_brush
from cub3d.editor.model.session import Session
from cub3d.images.reading import SUFFIXES
from cub3d.scene.folders import FRAME_COUNT
from cub3d.scene.tiles import DECLARABLE, ENEMIES, THINGS, Kind

MAX_OWN_IMAGES, MAX_FOLDERS = 300, 50
# The kind that a stock image is for, by how its name starts. Other sprites are the kinds' own pictures.
KIND_OF_PREFIX = {
    "switch": Kind.SWITCH, "door": Kind.DOOR, "glass": Kind.GLASS, "grate": Kind.GRATE,
    "floor": Kind.FLOOR, "ceiling": Kind.FLOOR, "decor": Kind.DECOR,
}  # fmt: skip


def image_brush(kind: Kind, name: str) -> Brush:
    return Brush(Path(FRAME_COUNT.sub("", name)).stem, Definition(kind.word).with_values({IMAGE: name}))


def stock_names(folder: str) -> list[str]:
    return sorted(path.name for path in (TEXTURES / folder).iterdir() if path.suffix in SUFFIXES)


def stock_brushes(folder: str, default: Kind | None = None) -> list[Brush]:
    kinds = {name: KIND_OF_PREFIX.get(name.partition("_")[0], default) for name in stock_names(folder)}
    return [image_brush(kind, name) for name, kind in kinds.items() if kind]


def own_images(scene: Path) -> list[str]:
    """Return the names of the images in the scene's folder and in the folders below it, within limits."""

    def walk() -> Iterator[str]:
        for folder, below, files in itertools.islice(os.walk(scene.parent), MAX_FOLDERS):
            below[:] = sorted(name for name in below if not name.startswith("."))
            images = (
                name for name in sorted(files) if name.lower().endswith(SUFFIXES) and name.isprintable()
            )
            yield from (name_from(scene, Path(folder, name)) for name in images)

    return list(itertools.islice(walk(), MAX_OWN_IMAGES))


def kind_brushes(strict: bool) -> list[Brush]:
    directions = {"N": "north", "E": "east", "S": "south", "W": "west"}
    spawns = [spawn_brush(glyph)._replace(name=f"player {word}") for glyph, word in directions.items()]
    kinds = [kind for kind in DECLARABLE.values() if kind not in (Kind.WALL, Kind.FLOOR) and not strict]
    kinds.sort(key=lambda kind: (kind in THINGS, kind is not Kind.EXIT, kind not in ENEMIES))
    return [WALL_BRUSH, FLOOR_BRUSH, *(Brush(kind.word, Definition(kind.word)) for kind in kinds), *spawns]


def map_brushes(session: Session) -> list[Brush]:
    tiles = session.document.definitions.items()
    return [Brush(f"{tile.kind.word} {glyph}", tile, Cell(glyph)) for glyph, tile in tiles]


PAGES = ("Kinds", "Walls", "Floors and ceilings", "Doors and grates", "Decor", "Your images", "In this map")
MANDATORY_PAGES = ("Kinds", "Walls", "Your images")


def brushes(session: Session, page: str) -> list[Brush]:
    """Return the brushes on one of PAGES."""
    match page:
        case "Kinds":
            return kind_brushes(session.strict)
        case "Walls":
            walls = stock_brushes("walls", Kind.WALL) + stock_brushes("", Kind.WALL)
            return [brush for brush in walls if not (session.strict and "_strip" in brush.image)]
        case "Floors and ceilings":
            return sorted(stock_brushes("flats"), key=lambda brush: brush.name.startswith("ceiling"))
        case "Doors and grates":
            return stock_brushes("doors")
        case "Decor":
            return stock_brushes("sprites")
        case "Your images":
            return [image_brush(Kind.WALL, name) for name in own_images(session.file.path)]
    return map_brushes(session)
