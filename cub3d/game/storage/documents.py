"""Versioned JSON files. A file that is broken, foreign or newer is reported, and is never written over."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from cub3d.files import UnreadableError, read_file, replace_file
from cub3d.sim.schema import convert

MAX_BYTES = 256 << 20  # A save holds its scene, and this is four times the largest scene.
LOCK_SECONDS = 3  # How long to wait for another game that is changing the same file.
# This is how msgspec's messages start when a file has a field or an action that we do not know.
UNKNOWN_NAME = "Object contains unknown field", "Invalid enum value"


class StorageError(Exception):
    """A file cannot be read or written. The text is a whole message for the player."""


class Document(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The content of one kind of file. On disk it also has a "format" and a "version"."""

    NOUN: ClassVar[str]  # What messages call the file.
    VERSION: ClassVar[int]  # The version that is written. Every earlier one must still be read.

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int, path: Path) -> dict[str, Any]:
        """Turn the fields of an earlier version into those of this one. New defaults need no code here."""
        return fields


D = TypeVar("D", bound=Document)


def read_error(kind: type[Document], path: Path, fault: str) -> StorageError:
    return StorageError(f"The {kind.NOUN} file {path} {fault}. It is left as it is.")


def read_document(kind: type[D], path: Path) -> D:
    """Read a file of this or any earlier version, or raise StorageError."""
    try:
        fields = json.loads(read_file(path, MAX_BYTES))
    except UnreadableError as error:
        raise read_error(kind, path, str(error)) from None
    except (ValueError, RecursionError) as error:
        raise read_error(kind, path, f"is not valid JSON: {error}") from None
    if not isinstance(fields, dict) or fields.pop("format", None) != f"cub3d {kind.NOUN}":
        raise read_error(kind, path, f'is not one of cub3d\'s: its "format" is not "cub3d {kind.NOUN}"')
    version = fields.pop("version", None)
    if type(version) is not int or version < 1:
        raise read_error(kind, path, 'is damaged: its "version" is not a whole number from 1')
    if version > kind.VERSION:
        fault = f"needs a newer cub3d: it has version {version}, and this one reads up to {kind.VERSION}"
        raise read_error(kind, path, fault)
    try:
        document: D = convert(kind.migrate(fields, version, path), kind)
    except ValueError as error:
        is_unknown = str(error).startswith(UNKNOWN_NAME)
        fault = "has a name that is misspelt, or comes from a newer cub3d" if is_unknown else "is damaged"
        raise read_error(kind, path, f"{fault}: {error}") from None
    return document


def encode(document: Document, indent: int | None = None) -> bytes:
    """Return the file's bytes. Raises StorageError for a document that could not be read back."""
    fields = msgspec.to_builtins(document)
    try:
        convert(fields, type(document))
    except ValueError as error:
        raise StorageError(
            f"The {document.NOUN} file is not written, as it would not open: {error}."
        ) from None
    heading = {"format": f"cub3d {document.NOUN}", "version": document.VERSION}
    return json.dumps(heading | fields, indent=indent).encode()


@contextlib.contextmanager
def writing(kind: type[Document], path: Path) -> Iterator[None]:
    """Make the file's folder, and turn any OSError in the block into a StorageError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = "another cub3d has it locked" if isinstance(error, TimeoutError) else error.strerror
        raise StorageError(f"The {kind.NOUN} file {path} cannot be written: {reason}.") from None


class StoredDocument(Generic[D]):
    """A document that is kept in step with its file. With no `path`, it lives only in memory."""

    def __init__(self, default: D, path: Path | None) -> None:
        self.value = self._default = default
        self.path = path

    def read(self) -> None:
        self.value = self._on_disk()

    def change(self, edit: Callable[[D], D]) -> None:
        """Apply `edit` in memory and then to the file. The first holds even if the second raises.

        The file is read again and edited under a lock, so that what another running game has stored is kept.
        """
        self.value = edit(self.value)
        if self.path:
            from filelock import FileLock  # It is slow to import, and most games change nothing.

            with writing(type(self.value), self.path):
                lock = FileLock(self.path.with_suffix(".lock"), timeout=LOCK_SECONDS)
                with lock:
                    replace_file(self.path, encode(edit(self._on_disk()), indent=2))

    def _on_disk(self) -> D:
        if self.path is None or not os.path.lexists(self.path):
            return self._default
        return read_document(type(self._default), self.path)
