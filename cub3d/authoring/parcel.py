"""Files that go into a folder together: all of them or none, and never over a file that is there."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from cub3d.files import UnreadableError, read_file, reason_of, replace_file
from cub3d.scene.folders import folded
from cub3d.text import quoted

MAX_NAME = 120  # characters


class ExportError(Exception):
    pass


def portable(name: str) -> str:
    """One that every system, and every C parser, takes. Its end is kept, as `_strip4` has a meaning."""
    return re.sub(r"[^A-Za-z0-9_.-]", "-", name)[-MAX_NAME:]


def numbered(name: str) -> Iterator[str]:
    """The name, and then those that may stand in for it."""
    return itertools.chain([name], (f"{number}-{name}" for number in itertools.count(2)))


class Parcel:
    """Names that differ only in case count as the same, since the folder may be copied to any disk."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[str, tuple[str, bytes | None]] = {}  # by folded name; None keeps a name empty

    def names(self) -> list[str]:
        return [name for name, data in self._files.values() if data is not None]

    def add(self, name: str, data: bytes, companion: tuple[str, bytes | None] | None = None) -> str:
        """Returns the name that it gets: its own, or that with a number before it where that is taken.

        A companion is the ending that its stem adds, and its content, or None if it must not exist.
        """
        path = PurePosixPath(name)
        for chosen in map(path.with_name, numbered(path.name)):
            files: dict[str, bytes | None] = {str(chosen): data}
            if companion:
                files[str(chosen.with_stem(chosen.stem + companion[0]))] = companion[1]
            if all(itertools.starmap(self._has_room, files.items())):
                break
        self._files |= {folded(each): (each, content) for each, content in files.items()}
        return str(chosen)

    def add_exactly(self, name: str, data: bytes) -> None:
        if not self._has_room(name, data):
            raise ExportError(
                f"{quoted(self.folder / name)} exists already, and export overwrites nothing. "
                "Choose another folder, or remove that file."
            )
        self._files[folded(name)] = name, data

    def _has_room(self, name: str, data: bytes | None) -> bool:
        """Whether the name is free, or holds the same already."""
        if folded(name) in self._files:
            return self._files[folded(name)] == (name, data)
        if not os.path.lexists(self.folder / name):
            return True
        with contextlib.suppress(UnreadableError):
            return data is not None and read_file(self.folder / name, len(data)) == data
        return False

    def write(self) -> None:
        """In the order of adding. Whatever stops it, what it has made so far is removed."""
        with contextlib.ExitStack() as undo:
            for name, data in self._files.values():
                path = self.folder / name
                if data is None or os.path.lexists(path):
                    continue
                try:
                    for folder in reversed(path.parents):
                        if not folder.is_dir():
                            folder.mkdir()
                            undo.callback(folder.rmdir)
                    path.touch(exist_ok=False)
                    undo.callback(path.unlink)
                    replace_file(path, data)
                except FileExistsError as error:
                    raise ExportError(
                        f"{quoted(error.filename)} is in the way. Choose another folder."
                    ) from None
                except OSError as error:
                    raise ExportError(f"{quoted(path)} cannot be written: {reason_of(error)}") from None
            undo.pop_all()
