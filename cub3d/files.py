"""Read files without hanging or swallowing memory, and write them without damage."""

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from cub3d.text import quoted

NOT_REGULAR = {stat.S_IFDIR: "a folder", stat.S_IFIFO: "a pipe", stat.S_IFSOCK: "a socket"}


class UnreadableError(Exception):
    """Its text ends a sentence whose subject is the file: "is a folder, not a file"."""


class TooLargeError(UnreadableError):
    """The input is past one of the stated limits."""


class OverwriteError(OSError):
    """An output would replace one of the files that it is made from."""


def irregular_kind(mode: int) -> str:
    return NOT_REGULAR.get(stat.S_IFMT(mode), "a device")


def real_path(path: Path) -> Path:
    """Absolute and with no links or, where the working directory has been deleted, as it is."""
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError, RecursionError):  # the last from a chain of a thousand links
        return path


def lost_working_directory() -> bool:
    try:
        Path.cwd()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def reason_of(error: OSError) -> str:
    """Why a call failed, without its number."""
    relative = not Path(str(error.filename or "")).is_absolute()
    if isinstance(error, FileNotFoundError) and relative and lost_working_directory():
        return "The working directory has been deleted"
    return error.strerror or str(error)


def read_file(path: Path, limit: int) -> bytes:
    """The bytes of a regular file of at most `limit` bytes."""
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


def is_same_file(one: Path, other: Path) -> bool:
    """Under whatever names: through links, hard links, or another case where the disk ignores case."""
    with contextlib.suppress(OSError, ValueError):
        # replace_file() resolves `missing/../a.png` too, where the system would not.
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
    """Write `data` so that a failure leaves any earlier file whole."""
    target = real_path(path)
    if target.exists() and not target.is_file():
        path.write_bytes(data)  # such as /dev/null, which must stay what it is
        return
    draft = target.with_name(f".cub3d-{os.urandom(6).hex()}.tmp")
    try:
        if target.exists():
            target.open("ab").close()  # a rename would replace even a file that is write-protected
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
