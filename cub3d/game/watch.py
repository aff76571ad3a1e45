"""Load a scene, and notice when it or one of its textures is saved."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from cub3d.loading import inspect_file
from cub3d.scene.model import Scene

POLL_SECONDS = 0.1

Stamps = dict[Path, tuple[int, ...] | None]


def stamps_of(paths: Iterable[Path]) -> Stamps:
    stamps: Stamps = dict.fromkeys(paths)
    for path in stamps:
        with contextlib.suppress(OSError, ValueError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return stamps


class SceneFile:
    def __init__(self, path: Path, strict: bool = False, guess: bool = False) -> None:
        self.path, self._strict, self._guess = path, strict, guess
        self._loaded: Stamps = {}
        self._polled: Stamps = {}
        self._waited = 0.0

    def load(self) -> Scene:
        """Raises SceneError, and goes on watching all the same."""
        before = stamps_of([self.path, *self._loaded])  # first, so that a save during loading is noticed
        found = inspect_file(self.path, self._strict, self._guess)
        self._polled = self._loaded = {
            path: before.get(path, now) for path, now in stamps_of(found.watched).items()
        }
        return found.valid_scene()

    def was_saved(self, seconds: float) -> bool:
        """Whether a file has changed and then stood still for a poll, as a half-written one does not."""
        self._waited += seconds
        if self._waited < POLL_SECONDS:
            return False
        self._waited, earlier, self._polled = 0.0, self._polled, stamps_of(self._loaded)
        return earlier == self._polled != self._loaded
