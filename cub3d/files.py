"""Read files without hanging or using unbounded memory, and write them whole or not at all."""

import contextlib
import functools
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from cub3d.text import quoted

NOT_REGULAR = {stat.S_IFDIR: "a folder", stat.S_IFIFO: "a pipe", stat.S_IFSOCK: "a socket"}
# A writer's lock file is `.cub3d-ID.tmp`, and its drafts are `.cub3d-ID-1.tmp` and so on.
DRAFT_NAME = re.compile(r"(\.cub3d-[0-9a-f]{12})(-[0-9]+)?\.tmp")


class UnreadableError(Exception):
    """A file cannot be used. The text follows the file's name in a sentence: "is a folder, not a file"."""


class TooLargeError(UnreadableError):
    """The input is past one of the stated limits."""


class OverwriteError(OSError):
    """An output would replace one of the files that it is made from."""


def irregular_kind(mode: int) -> str:
    """Say what something that is not a regular file is, from its `st_mode`."""
    return NOT_REGULAR.get(stat.S_IFMT(mode), "a device")


def real_path(path: Path) -> Path:
    """Make the path absolute and resolve its links. Return it unchanged if that is not possible."""
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError, RecursionError):  # a chain of a thousand links gives RecursionError
        return path


def lost_working_directory() -> bool:
    try:
        Path.cwd()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def reason_of(error: OSError) -> str:
    """Say why a call failed, without the error number."""
    relative = not Path(str(error.filename or "")).is_absolute()
    if isinstance(error, FileNotFoundError) and relative and lost_working_directory():
        return "The working directory has been deleted"
    return error.strerror or str(error)


def read_file(path: Path, limit: int) -> bytes:
    """Read a regular file of at most `limit` bytes, or raise UnreadableError."""
    try:
        # Look before opening: a pipe would block, and a device may never end.
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(f"is {irregular_kind(status.st_mode)}, not a file")
        if status.st_size > limit:
            raise TooLargeError(f"is {status.st_size:,} bytes long, over the limit of {limit >> 20} MiB")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except FileNotFoundError:
        lost = not path.is_absolute() and lost_working_directory()
        raise UnreadableError("does not exist" + ": the working directory has been deleted" * lost) from None
    except (OSError, ValueError) as error:
        raise UnreadableError(f"cannot be read: {getattr(error, 'strerror', error)}") from None


def has_content(path: Path, data: bytes) -> bool:
    """Whether the file exists and holds exactly these bytes."""
    with contextlib.suppress(UnreadableError):
        return read_file(path, len(data)) == data
    return False


def is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file: by links, by hard links, or on a disk that ignores case."""
    with contextlib.suppress(OSError, ValueError):
        # The system cannot open `missing/../a.png`, but replace_file() resolves it and would write there.
        return real_path(one).samefile(other)
    return False


def protect_inputs(output: Path, inputs: Iterable[Path]) -> None:
    """Raise OverwriteError if writing to `output` would replace one of `inputs`."""
    for given in inputs:
        if is_same_file(output, given):
            raise OverwriteError(
                f"{quoted(output)} is not written: that would overwrite the input {quoted(given)}. "
                "Choose another name."
            )


def replace_file(path: Path, data: bytes) -> None:
    """Write `data` to `path`. If that fails or the process is killed, any earlier file stays whole."""
    target = real_path(path)
    if target.exists() and not target.is_file():
        path.write_bytes(data)  # such as /dev/null, which must stay what it is
        return
    try:
        if target.exists():
            target.open("ab").close()  # a rename would replace even a file that is write-protected
        _remove_stale_drafts_once(target.parent)
        with drafts_in(target.parent) as drafts:
            draft = drafts.write(data)
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


class Drafts:
    """Hidden temporary files that one writer fills, and then renames to their final names."""

    def __init__(self, lock_file: Path) -> None:
        self._lock_file = lock_file
        self.paths: list[Path] = []

    def new_path(self) -> Path:
        self.paths.append(self._lock_file.with_stem(f"{self._lock_file.stem}-{len(self.paths) + 1}"))
        return self.paths[-1]

    def write(self, data: bytes) -> Path:
        """Return a new draft that holds `data`, once the data is on the disk."""
        path = self.new_path()
        with path.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        return path


@contextlib.contextmanager
def drafts_in(folder: Path) -> Iterator[Drafts]:
    """Give a writer its drafts, and remove those that are left at the end.

    The writer holds a lock file meanwhile. The system releases the lock if the writer is killed, which is
    how `remove_stale_drafts` tells its drafts from those of a live writer.
    """
    while True:
        lock_file = folder / f".cub3d-{os.urandom(6).hex()}.tmp"
        drafts = Drafts(lock_file)
        try:
            with lock_file.open("xb") as lock:
                with contextlib.suppress(OSError):  # on a disk without locks, no draft counts as stale
                    _lock(lock.fileno(), wait=True)
                if lock_file.exists():  # or else another process removed it just before it was locked
                    yield drafts
                    return
        finally:
            for path in [*drafts.paths, lock_file]:
                with contextlib.suppress(OSError):
                    path.unlink()


def remove_stale_drafts(folder: Path) -> None:
    """Remove the drafts that killed writers have left in this folder. Never raises."""
    names: list[re.Match[str]] = []
    with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
        matches = ((DRAFT_NAME.fullmatch(entry.name), entry) for entry in entries)
        names = [name for name, entry in matches if name and entry.is_file(follow_symlinks=False)]
    for name in sorted(names, key=lambda name: bool(name[2])):  # the lock files come first
        path, lock_file = folder / name[0], folder / f"{name[1]}.tmp"
        with contextlib.suppress(OSError):
            if path == lock_file:
                _remove_unless_locked(lock_file)
            elif not lock_file.exists():
                path.unlink()


# Listing the folder at each write would make it quadratic to save many pictures there.
_remove_stale_drafts_once = functools.lru_cache(maxsize=256)(remove_stale_drafts)


def _remove_unless_locked(lock_file: Path) -> None:
    """Raises OSError if a writer holds the file."""
    if sys.platform == "win32":
        lock_file.unlink()  # Windows refuses while any process has the file open
    else:
        with lock_file.open("rb") as lock:
            _lock(lock.fileno(), wait=False)
            lock_file.unlink()


def _lock(descriptor: int, wait: bool) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
