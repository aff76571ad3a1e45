"""Keep a copy of unsaved work in the user's data folder, so that it outlives a crash or a kill."""

import contextlib
import hashlib
import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import platformdirs
from filelock import FileLock

from cub3d.editor.model.map_file import MapFile
from cub3d.files import UnreadableError, read_file, real_path, replace_file
from cub3d.scene.loader import MAX_SCENE_BYTES


class Recovery:
    """The copy for one editor of one map. It is written on a thread, so that no edit waits for the disk.

    An editor holds a lock on its copy. The system releases the lock when the editor dies, and only then does
    the next editor of that map take the copy over.
    """

    def __init__(self, file: MapFile) -> None:
        self._folder = platformdirs.user_data_path("cub3d", appauthor=False) / "recovery"
        # Work on a protected file must not come back in an editor that would save over that file.
        identity = os.fsencode(real_path(file.path)) + b"\0" * file.is_protected
        self._key = hashlib.sha256(identity).hexdigest()[:16]
        self._scene = file.path
        self._path = self._folder / f"{self._key}-{os.urandom(4).hex()}.cub"
        self._lock = self._lock_for(self._path)
        self._thread = ThreadPoolExecutor(1)
        self._queued: Future[None] | None = None
        self.failure: OSError | None = None  # why the last copy could not be written

    def take_over(self) -> bytes | None:
        """Return the newest work that a dead editor has left, and keep it from now on. Call this first."""
        with contextlib.suppress(OSError):
            for path in sorted(self._folder.glob(f"{self._key}-*.cub"), key=os.path.getmtime, reverse=True):
                with contextlib.suppress(OSError, UnreadableError):  # A lock that is held gives an OSError.
                    lock = self._lock_for(path)
                    lock.acquire()
                    data = read_file(path, MAX_SCENE_BYTES)
                    self._path, self._lock = path, lock
                    return data
        return None

    def is_older_than_map(self) -> bool:
        """Whether the map has been saved, by any program, since the copy was made."""
        with contextlib.suppress(OSError):
            return self._path.stat().st_mtime < self._scene.stat().st_mtime
        return False

    def keep(self, data: bytes | None) -> None:
        """Replace the copy, or remove it if `data` is None."""
        if self._queued:
            self._queued.cancel()
        self._queued = self._thread.submit(self._write, data)

    def close(self) -> None:
        """Wait for the last write, and leave any copy to the next editor."""
        self._thread.shutdown()
        self._lock.release(force=True)
        if not self._path.exists():
            with contextlib.suppress(OSError):
                self._path.with_suffix(".lock").unlink()

    @staticmethod
    def _lock_for(path: Path) -> FileLock:
        return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)

    def _write(self, data: bytes | None) -> None:
        try:
            if data is None:
                self._path.unlink(missing_ok=True)
                return
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
            replace_file(self._path, data)
            self.failure = None
        except OSError as error:
            self.failure = error if data is not None else None
