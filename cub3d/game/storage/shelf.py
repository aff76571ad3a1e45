"""The folder of saves.

Each save is a new file with the next number, so none is ever written over, and their order needs no clock.
"""

import contextlib
import enum
import os
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from cub3d.files import UnreadableError, read_file
from cub3d.game.level import Level
from cub3d.game.storage.documents import MAX_BYTES, encoded, write_document
from cub3d.game.storage.saves import Save, save_of

KEPT = 2  # for each episode and occasion: the latest, and the one before


class Occasion(enum.Enum):
    """Each keeps its own saves, so that the game's never displace the player's."""

    QUICK = "quick"
    LEVEL = "level"
    LEAVING = "leaving"


NAME = re.compile(rf"([0-9]{{1,18}})-([a-z0-9_]+)-({'|'.join(each.value for each in Occasion)})-.*\.json")


class SaveFile(NamedTuple):
    number: int
    episode: str
    occasion: Occasion
    path: Path


class Shelf:
    """With no `folder`, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def files(self, episode: str | None = None) -> list[SaveFile]:
        """The latest first."""
        if self.folder is None:
            return []
        names: list[str] = []
        with contextlib.suppress(OSError):
            names = os.listdir(self.folder)  # noqa: PTH208
        matches = filter(None, map(NAME.fullmatch, names))
        files = (SaveFile(int(m[1]), m[2], Occasion(m[3]), self.folder / m[0]) for m in matches)
        return sorted((file for file in files if episode in (None, file.episode)), key=lambda f: -f.number)

    def put(self, level: Level, occasion: Occasion) -> None:
        """Raises StorageError."""
        if self.folder is None:
            return
        earlier, episode = self.files(), level.run.episode
        number = earlier[0].number + 1 if earlier else 1
        data = encoded(save_of(level))
        name = f"{number:06}-{episode}-{occasion.value}-{seal_of(data)}.json"
        write_document(Save, self.folder / name, data)
        alike = [file.path for file in earlier if (file.episode, file.occasion) == (episode, occasion)]
        for path in list(filter(is_sealed, alike))[KEPT - 1 :]:
            with contextlib.suppress(OSError):
                path.unlink()


def seal_of(data: bytes) -> str:
    return f"{zlib.crc32(data, Save.VERSION):08x}"


def is_sealed(path: Path) -> bool:
    """Whether it is just as this version wrote it. No other file is ever removed."""
    try:
        return path.stem.endswith(seal_of(read_file(path, MAX_BYTES)))
    except UnreadableError:
        return False
