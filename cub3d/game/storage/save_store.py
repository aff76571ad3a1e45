"""The folder of saves.

Each save is a new file named `NUMBER-MAP-SLOT-RUN-CHECKSUM.json`. The number counts up, so no save is ever
written over, and their order needs no clock. The files of version 1 have no RUN in their names.
"""

import contextlib
import dataclasses
import enum
import functools
import os
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cub3d.assets import MAPS
from cub3d.files import UnreadableError, read_file, replace_file
from cub3d.game.model.level import Level
from cub3d.game.model.run import MAP_ID_PATTERN, RUN_ID_PATTERN, Amount, Count, Run, map_id_of, map_name_in
from cub3d.game.storage.documents import (
    MAX_BYTES,
    StorageError,
    encode,
    read_document,
    read_error,
    writing,
)
from cub3d.game.storage.saves import BadSaveError, Save, level_of, save_of
from cub3d.sim.schema import convert

SAVES_KEPT = 2  # Each run keeps this many saves in each slot.


class SaveSlot(enum.Enum):
    """Why a save was made. Each slot keeps its own saves, so an autosave never displaces the player's."""

    QUICK = "quick"
    LEVEL_START = "level"
    LEAVING = "leaving"


FILE_NAME = re.compile(
    rf"(?P<number>[0-9]+)-(?P<map>{MAP_ID_PATTERN})-(?P<slot>{'|'.join(it.value for it in SaveSlot)})-"
    rf"(?:(?P<run>{RUN_ID_PATTERN})-)?.*\.json"
)


class SaveSummary(NamedTuple):
    """What a menu shows of a save."""

    title: str
    saved_at: int
    ticks: int  # The time played in the whole run.
    health: int
    run: Run


@dataclasses.dataclass(frozen=True)
class SaveFile:
    """One file in the folder. The fields come from its name, and the file is read only when needed."""

    path: Path
    number: int
    map_id: str
    slot: SaveSlot
    named_run_id: str | None

    @functools.cached_property
    def summary(self) -> SaveSummary | None:
        """This is None if the file cannot be read."""
        try:
            save = read_document(Save, self.path)
            ticks = save.run.earlier_ticks + convert(save.world["ticks"], Count)
            health = convert(save.world["stats"]["health"], Amount)
        except (StorageError, KeyError, TypeError, ValueError):
            return None
        return SaveSummary(save.scene.title, save.saved_at, ticks, health, save.run)

    @property
    def run_id(self) -> str:
        """A file of version 1 must be read to tell its run. If it cannot be, it is a run by itself."""
        return self.named_run_id or (self.summary.run.id if self.summary else self.path.name)

    def is_of_map(self, first_level: Path) -> bool:
        """Whether this is a save of the map that starts at `first_level`, even if that has moved since."""
        wanted = map_id_of(first_level)
        if self.map_id == wanted or map_name_in(self.map_id) != map_name_in(wanted):
            return self.map_id == wanted
        try:
            save = read_document(Save, self.path)
        except StorageError:
            return False
        move = save.find_move(first_level)
        return move.map_id(save.run.map_id, MAPS / save.scene.file, first_level) == wanted

    def open(self, first_level: Path | None = None) -> Level:
        return open_save(self.path, first_level)


def open_save(path: Path, first_level: Path | None = None) -> Level:
    """Open a save, or raise StorageError. `first_level` helps to find a map whose folder has moved."""
    save = read_document(Save, path)
    try:
        return level_of(save, save.find_move(first_level), first_level)
    except BadSaveError as error:
        raise read_error(Save, path, str(error)) from None


class SaveStore:
    """Lists, adds and deletes saves. With no `folder`, it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def files(self) -> list[SaveFile]:
        """List every save, the newest first."""
        paths: list[Path] = []
        if self.folder:
            with contextlib.suppress(OSError):
                paths = [self.folder / name for name in os.listdir(self.folder)]  # noqa: PTH208
        files = filter(None, map(parse_name, paths))
        return sorted(files, key=lambda file: (file.number, file.path.name), reverse=True)

    def runs(self) -> list[list[SaveFile]]:
        """List the saves of each run. The newest run comes first, and so does each run's newest save."""
        by_run: dict[str, list[SaveFile]] = {}
        for file in self.files():
            by_run.setdefault(file.run_id, []).append(file)
        return list(by_run.values())

    def add(self, level: Level, slot: SaveSlot) -> SaveFile | None:
        """Write a save, and then remove the oldest of the same run and slot. Raises StorageError."""
        if self.folder is None:
            return None
        try:
            data = encode(save_of(level))
        except BadSaveError as error:
            raise StorageError(f"The game is not saved, as the save would not open: it {error}.") from None
        if len(data) > MAX_BYTES:
            raise StorageError(f"The game is not saved, as the save would be over {MAX_BYTES >> 20} MiB.")
        earlier, run = self.files(), level.run
        number = earlier[0].number + 1 if earlier else 1
        path = self.folder / f"{number:06}-{run.map_id}-{slot.value}-{run.id}-{checksum(data)}.json"
        with writing(Save, path):
            replace_file(path, data)
        same_slot = [file.path for file in earlier if (file.named_run_id, file.slot) == (run.id, slot)]
        for old in list(filter(is_unchanged, same_slot))[SAVES_KEPT - 1 :]:
            with contextlib.suppress(OSError):
                old.unlink()
        return SaveFile(path, number, run.map_id, slot, run.id)

    def delete(self, files: Iterable[SaveFile]) -> None:
        """Delete saves that the player has chosen to delete. Raises StorageError."""
        for file in files:
            try:
                file.path.unlink(missing_ok=True)
            except OSError as error:
                raise StorageError(
                    f"The save file {file.path} cannot be deleted: {error.strerror}."
                ) from None


def parse_name(path: Path) -> SaveFile | None:
    found = FILE_NAME.fullmatch(path.name)
    return found and SaveFile(path, int(found["number"]), found["map"], SaveSlot(found["slot"]), found["run"])


def checksum(data: bytes) -> str:
    """The version seeds it, so that a file of any other version counts as changed."""
    return f"{zlib.crc32(data, Save.VERSION):08x}"


def is_unchanged(path: Path) -> bool:
    """Whether a file is just as this version wrote it. No other file is removed to make room."""
    try:
        return path.stem.endswith(checksum(read_file(path, MAX_BYTES)))
    except UnreadableError:
        return False
