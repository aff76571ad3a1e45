"""What a save holds, and how a level in play becomes a save and back."""

import base64
import dataclasses
import functools
import time
import zlib
from pathlib import Path
from typing import Annotated, Any, ClassVar
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from cub3d.assets import MAPS
from cub3d.game.model.campaign import chapter_at
from cub3d.game.model.level import Level
from cub3d.game.model.run import Run, stored_path
from cub3d.game.storage.documents import Document
from cub3d.game.storage.migration import LATEST_TIME, from_version_1
from cub3d.game.storage.moved_maps import NOT_MOVED, FolderMove, find_move
from cub3d.game.storage.placeholders import PlaceholderLookup
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.loader import load_text
from cub3d.scene.model import Scene
from cub3d.scene.source import Source
from cub3d.scene.writer import dumps
from cub3d.sim.world import World

# This is absolute, or is the bare name of a bundled map. Either way, `MAPS / it` is the file.
StoredPath = Annotated[str, Meta(pattern=r"\A[^\0]+\Z")]


class BadSaveError(Exception):
    """A save makes no level. The text ends a sentence about the save, such as "is damaged: ..."."""


class SavedScene(Struct, frozen=True):
    """The level's own text, so that the save opens whatever becomes of the level's file."""

    title: str
    file: StoredPath
    next: StoredPath | None  # This is kept out of the text, where a missing file would be an error.
    text: str


class Save(Document, frozen=True):
    NOUN: ClassVar[str] = "save"
    VERSION: ClassVar[int] = 2

    saved_at: Annotated[int, Meta(ge=0, le=LATEST_TIME)]  # In seconds since 1970.
    run: Run
    world: dict[str, Any]  # As `World.to_fields` gives it.
    seen: str  # The minimap: a bit for each cell, row by row, deflated and in base 64.
    scene: SavedScene

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int, path: Path) -> dict[str, Any]:
        return from_version_1(fields, path) if version == 1 else fields

    def find_move(self, first_level: Path | None) -> FolderMove:
        """Find out where the map's folder is now. `first_level` is the map that the player has opened."""
        return find_move(MAPS / self.scene.file, self.scene.text, self.run.guess, first_level)


# The scenes whose saved form is known to load. Proving that takes ten times as long as the rest of a save.
_proven_scenes: WeakKeyDictionary[Scene, SavedScene] = WeakKeyDictionary()


def save_of(level: Level) -> Save:
    """Make a save. The first of each scene is opened as a check, and raises BadSaveError if that fails.

    Later saves differ only in the world's state, and a world can always restore its own state.
    """
    scene = level.world.scene
    saved_scene = _proven_scenes.get(scene)
    if saved_scene is None:
        next_level = stored_path(scene.next) if scene.next else None
        saved_scene = SavedScene(level.title, level.stored_path, next_level, text_of(scene))
    now = min(max(int(time.time()), 0), LATEST_TIME)
    save = Save(now, level.run, level.world.to_fields(), pack_bits(level.seen), saved_scene)
    if scene not in _proven_scenes:
        level_of(save, NOT_MOVED)
        _proven_scenes[scene] = saved_scene
    return save


def level_of(save: Save, move: FolderMove, first_level: Path | None = None) -> Level:
    """Rebuild the level, with its files taken from where `move` has put them. Raises BadSaveError."""
    try:
        run = replace(save.run, map_id=move.map_id(save.run.map_id, MAPS / save.scene.file, first_level))
        level = Level(scene_of(save.scene, move), run)
        restore(level.world, save.world)
        level.seen = unpack_bits(save.seen, level.seen.shape)
    except SceneError as error:
        raise BadSaveError(f"holds a level that does not load: {error.diagnostics[0].cause}") from None
    except (ValueError, zlib.error) as error:
        raise BadSaveError(f"is damaged: {error}") from None
    return level


def text_of(scene: Scene) -> str:
    scene = dataclasses.replace(scene, next=None)
    try:
        try:
            return dumps(scene)
        except ValueError:  # A whole path cannot be written in a scene, so keep the scene's own names.
            return dumps(scene, lambda _, name: name)
    except ValueError as error:
        raise BadSaveError(f"cannot hold the level: {error}") from None


def scene_of(saved: SavedScene, move: FolderMove) -> Scene:
    source = Source(saved.file, saved.text.encode(errors="surrogateescape"), strict=False)
    lookup = functools.partial(PlaceholderLookup, move=move)
    scene = load_text(source, move.apply(MAPS / saved.file), lookup).valid_scene()
    # The campaign may have gained levels since the save was made.
    if chapter := chapter_at(MAPS / saved.file):
        return dataclasses.replace(scene, next=chapter.next)
    return dataclasses.replace(scene, next=move.apply(MAPS / saved.next) if saved.next else None)


def restore(world: World, fields: dict[str, Any]) -> None:
    """Put a new world in the saved state, or raise ValueError.

    A glyph outside ASCII has a code that depends on the scene's TILE lines, and release 1.1 left unused lines
    out of the saved text. Enemies keep their order, so comparing the two lists gives each one's new code.
    """
    try:
        world.from_fields(fields)
    except ValueError as error:
        try:
            pairs = zip(fields["enemies"], world.to_fields()["enemies"], strict=False)
            codes = {old["glyph"]: new["glyph"] for old, new in pairs if new["glyph"] > 127}
            enemies = [it | {"glyph": codes.get(it["glyph"], it["glyph"])} for it in fields["enemies"]]
            effects = [it | {"source": codes.get(it["source"], it["source"])} for it in fields["effects"]]
        except (KeyError, TypeError):
            raise error from None
        world.from_fields(fields | {"enemies": enemies, "effects": effects})


def pack_bits(cells: NDArray[np.uint8]) -> str:
    return base64.b64encode(zlib.compress(np.packbits(cells).tobytes(), 1)).decode()


def unpack_bits(text: str, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    count = shape[0] * shape[1]
    length = (count + 7) // 8
    bits = zlib.decompressobj().decompress(base64.b64decode(text), length + 1)
    if len(bits) != length:
        raise ValueError('"seen" is not of the size of the map')
    return np.unpackbits(np.frombuffer(bits, np.uint8), count=count).reshape(shape)
