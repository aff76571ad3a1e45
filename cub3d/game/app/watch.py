"""For --watch: load a scene, and notice when its file or one of its textures changes."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from cub3d.loading import inspect_file
from cub3d.scene.model import Scene

POLL_SECONDS = 0.1

# For each file, values that change whenever the file does. A missing file has None.
Stamps = dict[Path, tuple[int, ...] | None]


def stamps_of(paths: Iterable[Path]) -> Stamps:
    stamps: Stamps = dict.fromkeys(paths)
    for path in stamps:
        with contextlib.suppress(OSError, ValueError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return stamps


class SceneFile:
    """A scene's path, with the state that its files were in when it was last loaded."""

    def __init__(self, path: Path, strict: bool = False, guess: bool = False) -> None:
        self.path, self._strict, self._guess = path, strict, guess
        self._loaded: Stamps = {}
        self._polled: Stamps = {}
        self._waited = 0.0

    def load(self) -> Scene:
        """Load the scene or raise SceneError. Either way, its files are watched from now on."""
        # Take the stamps before loading, so that a change made during loading is noticed later.
        before = stamps_of([self.path, *self._loaded])
        found = inspect_file(self.path, self._strict, self._guess)
        self._polled = self._loaded = {
            path: before.get(path, now) for path, now in stamps_of(found.watched).items()
        }
        return found.valid_scene()

    def has_changed(self, seconds: float) -> bool:
        """Let `seconds` pass, and say whether the scene should be loaded again.

        A change counts only once two polls in a row agree, because the file may still be half written.
        """
        self._waited += seconds
        if self._waited < POLL_SECONDS:
            return False
        self._waited, earlier, self._polled = 0.0, self._polled, stamps_of(self._loaded)
        return earlier == self._polled != self._loaded
