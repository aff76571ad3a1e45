"""Versioned JSON files. One that is broken, foreign or newer is reported, and never written over."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

import msgspec

from cub3d.files import UnreadableError, read_file, replace_file

MAX_BYTES = 256 << 20  # four times the largest scene, which a save holds


class StorageError(Exception):
    """Its text is a whole message."""


class Document(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    NOUN: ClassVar[str]
    VERSION: ClassVar[int]  # the one that is written; every earlier one must still be read


D = TypeVar("D", bound=Document)


def refusal(kind: type[Document], path: Path, fault: str) -> StorageError:
    return StorageError(f"The {kind.NOUN} file {path} {fault}. It is left as it is.")


def read_document(kind: type[D], path: Path) -> D:
    try:
        fields = json.loads(read_file(path, MAX_BYTES))
    except UnreadableError as error:
        raise refusal(kind, path, str(error)) from None
    except (ValueError, RecursionError) as error:
        raise refusal(kind, path, f"is not valid JSON: {error}") from None
    if not isinstance(fields, dict) or fields.pop("format", None) != f"cub3d {kind.NOUN}":
        raise refusal(kind, path, f'is not one of cub3d\'s: its "format" is not "cub3d {kind.NOUN}"')
    version = fields.pop("version", None)
    if type(version) is not int or version < 1:
        raise refusal(kind, path, 'is damaged: its "version" is not a whole number from 1')
    if version > kind.VERSION:
        raise refusal(
            kind, path, f"needs a newer cub3d: it has version {version}, and this reads {kind.VERSION}"
        )
    try:
        return msgspec.convert(fields, kind)
    except ValueError as error:
        raise refusal(kind, path, f"is damaged: {error}") from None


def encoded(document: Document, indent: int | None = None) -> bytes:
    heading = {"format": f"cub3d {document.NOUN}", "version": document.VERSION}
    return json.dumps(heading | msgspec.to_builtins(document), indent=indent).encode()


def write_document(kind: type[Document], path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    except OSError as error:
        raise StorageError(f"The {kind.NOUN} file {path} cannot be written: {error.strerror}.") from None


class Kept(Generic[D]):
    """A document with defaults, kept in step with its file. With no `path`, it is only in memory."""

    def __init__(self, default: D, path: Path | None) -> None:
        self.value = self._default = default
        self._path = path

    def read(self) -> None:
        self.value = self._on_disk()

    def change(self, edit: Callable[[D], D]) -> None:
        """The change holds for this process even if it raises. Others' changes to the file are kept."""
        self.value = edit(self.value)
        if self._path:
            write_document(type(self.value), self._path, encoded(edit(self._on_disk()), indent=2))

    def _on_disk(self) -> D:
        if self._path is None or not os.path.lexists(self._path):
            return self._default
        return read_document(type(self._default), self._path)
