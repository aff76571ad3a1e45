"""A level in play as a document, and back."""

import base64
import dataclasses
import zlib
from pathlib import Path
from typing import Annotated, Any, ClassVar

import numpy as np
from msgspec import Meta, Struct

from cub3d.assets import MAPS
from cub3d.files import real_path
from cub3d.game.level import Level
from cub3d.game.run import Run
from cub3d.game.storage.documents import Document, read_document, refusal
from cub3d.game.storage.stand_ins import StandIns
from cub3d.overlays.minimap import Seen
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.loader import load_text
from cub3d.scene.model import Scene
from cub3d.scene.source import Source
from cub3d.scene.writer import dumps

FileName = Annotated[str, Meta(pattern=r"\A[^\0]+\Z")]


class SavedScene(Struct, frozen=True):
    """A bundled map goes by its file's name alone, so that the save outlives the installation."""

    title: str
    file: FileName
    next: FileName | None  # apart from the text, which then loads whatever has become of that file
    text: str


class Save(Document, frozen=True):
    NOUN: ClassVar[str] = "save"
    VERSION: ClassVar[int] = 1

    run: Run
    world: dict[str, Any]
    seen: str  # a bit for each cell, row by row, deflated and in base 64
    scene: SavedScene


def save_of(level: Level) -> Save:
    scene = level.world.scene
    text = text_of(dataclasses.replace(scene, next=None))
    saved = SavedScene(level.title, name_of(level.path), name_of(scene.next) if scene.next else None, text)
    seen = base64.b64encode(zlib.compress(np.packbits(level.seen).tobytes(), 1)).decode()
    return Save(level.run, level.world.to_fields(), seen, saved)


def open_save(path: Path) -> Level:
    """Raises StorageError."""
    save = read_document(Save, path)
    try:
        level = Level(scene_of(save.scene), save.run)
        level.world.from_fields(save.world)
        level.seen = unpacked(save.seen, level.seen)
    except SceneError as error:
        raise refusal(Save, path, f"holds a level that does not load: {error.diagnostics[0].cause}") from None
    except (ValueError, zlib.error) as error:
        raise refusal(Save, path, f"is damaged: {error}") from None
    return level


def name_of(path: Path) -> str:
    path = real_path(path)
    return path.name if path.parent == MAPS else str(path)


def text_of(scene: Scene) -> str:
    try:
        return dumps(scene)
    except ValueError:  # a folder's name that a scene cannot hold, so keep the names that it gave
        return dumps(scene, lambda _, name: name)


def scene_of(saved: SavedScene) -> Scene:
    source = Source(saved.file, saved.text.encode(errors="surrogateescape"), strict=False)
    scene = load_text(source, MAPS / saved.file, StandIns).valid_scene()
    return dataclasses.replace(scene, next=MAPS / saved.next if saved.next else None)


def unpacked(text: str, like: Seen) -> Seen:
    length = -(-like.size // 8)
    bits = zlib.decompressobj().decompress(base64.b64decode(text), length + 1)
    if len(bits) != length:
        raise ValueError('"seen" is not of the size of the map')
    return np.unpackbits(np.frombuffer(bits, np.uint8), count=like.size).reshape(like.shape)
