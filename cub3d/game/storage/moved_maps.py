"""Find a saved level again after its folder has been renamed or moved.

A save holds the absolute path of its level. When that file has gone, we look for one of the same name whose
grid is much the same: around the map that the player has opened, and in the folders beside the missing one.
"""

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cub3d.files import UnreadableError, read_file, real_path
from cub3d.game.model.run import map_id_of
from cub3d.loading import load
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.loader import MAX_SCENE_BYTES
from cub3d.scene.writer import dumps

MAX_LISTED = 2000  # The most entries of one folder that are searched.
LEAST_SIMILARITY = 0.5  # A level is the same if it still has more than this share of the saved grid's rows.


class FolderMove(NamedTuple):
    """What was under the folder `old` is now under `new`."""

    old: Path
    new: Path

    def apply(self, path: Path) -> Path:
        """Return where a file is now. One that is still in its old place has not moved."""
        if path.is_relative_to(self.old) and not os.path.lexists(path):
            return self.new / path.relative_to(self.old)
        return path

    def map_id(self, old_id: str, old_level: Path, first_level: Path | None) -> str:
        """Return the new id of a map, which depends on the path of its first level.

        That level is `first_level`, or lies beside the saved level, if its old path gives the old id.
        """
        if self != NOT_MOVED:
            beside = entries_of(self.apply(old_level).parent)
            for path in filter(None, itertools.chain([first_level], beside)):
                folder = real_path(path.parent)
                if folder.is_relative_to(self.new):
                    old_path = self.old / folder.relative_to(self.new) / path.name
                    if map_id_of(old_path) == old_id:
                        return map_id_of(path)
        return old_id


NOT_MOVED = FolderMove(Path(), Path())


def find_move(level: Path, saved_text: str, guess: bool, first_level: Path | None) -> FolderMove:
    """Find the move that took the file `level` away, or return NOT_MOVED."""
    if os.path.lexists(level):
        return NOT_MOVED
    rows = set(saved_text.partition("\n\n")[2].splitlines())  # An empty line ends a saved header.
    for paths in places_near(level, first_level), places_after_a_rename(level):
        scores = {path: similarity(path, rows, guess) for path in paths if os.path.isfile(path)}  # noqa: PTH113
        best = max(scores, key=scores.__getitem__, default=None)
        if best and scores[best] > LEAST_SIMILARITY:
            old, new = level, best
            while old.name and old.name == new.name:
                old, new = old.parent, new.parent
            return FolderMove(old, new)
    return NOT_MOVED


def places_near(level: Path, first_level: Path | None) -> Iterator[Path]:
    """Yield where `level` may be, if it lies in or below the folder of `first_level`."""
    if first_level:
        folder = real_path(first_level).parent
        yield from (folder / level.relative_to(parent) for parent in level.parents)


def places_after_a_rename(level: Path) -> Iterator[Path]:
    """Yield where `level` may be, if the highest folder that is missing from its path has a new name."""
    missing = [folder for folder in level.parents if not os.path.lexists(folder)]
    if missing:
        yield from (folder / level.relative_to(missing[-1]) for folder in entries_of(missing[-1].parent))


def entries_of(folder: Path) -> list[Path]:
    with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
        return sorted(Path(entry.path) for entry in itertools.islice(entries, MAX_LISTED))
    return []


def similarity(path: Path, rows: set[str], guess: bool) -> float:
    """Return the share of a saved grid's distinct rows that this scene file has."""
    try:
        if guess:  # Guessing changes glyphs, so compare what it makes of the file.
            text = dumps(load(path, guess=True), lambda _, name: name)
        else:
            text = read_file(path, MAX_SCENE_BYTES).decode(errors="replace")
    except (UnreadableError, SceneError, ValueError):
        return 0.0
    return len(rows.intersection(line.rstrip() for line in text.splitlines())) / max(1, len(rows))
