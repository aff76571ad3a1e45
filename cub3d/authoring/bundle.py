"""The files of one export. They are collected in memory, and then written all together or not at all."""

import contextlib
import itertools
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from cub3d.authoring.manifest import MANIFEST, hash_of, read_manifest
from cub3d.files import (
    Drafts,
    UnreadableError,
    drafts_in,
    has_content,
    real_path,
    reason_of,
    remove_stale_drafts,
)
from cub3d.scene.folders import folded
from cub3d.text import quoted

MAX_NAME = 120  # characters


class ExportError(Exception):
    pass


def portable(name: str) -> str:
    """Make a name that every system and C parser accepts. A long one keeps its end, such as `_strip4.xpm`."""
    return re.sub(r"[^A-Za-z0-9_.-]", "-", name)[-MAX_NAME:]


def numbered(name: str) -> Iterator[str]:
    """Yield `name`, `2-name`, `3-name` and so on."""
    return itertools.chain([name], (f"{number}-{name}" for number in itertools.count(2)))


class ExportBundle:
    """Gives each file a name that is free in the output folder, and writes them all.

    Names that differ only in case count as the same, since the folder may be copied to any disk. With
    `force`, the files of an earlier export of the same first level give way, unless they have been changed,
    another export uses them, or they are among the `sources` that this one is made from.
    """

    def __init__(self, folder: Path, first_level: str, sources: set[Path], force: bool) -> None:
        self.folder, self.first_level, self.sources = folder, first_level, set(map(real_path, sources))
        self._force = force
        # The name and the content, by the folded name. A content of None means that no such file may exist.
        self._files: dict[str, tuple[str, bytes | None]] = {}
        try:
            self._manifest = read_manifest(folder)
        except UnreadableError as error:
            raise ExportError(f"{quoted(folder / MANIFEST)} {error}. Choose another folder.") from None
        # Three sets of unchanged files: of all exports, of this level's earlier export, and replaceable.
        self._exported = self._manifest.unchanged_files(folder)
        others = dict(self._manifest.exports)
        self._earlier = others.pop(first_level, {}).keys() & self._exported.keys()
        self._replaceable = set(filter(self._may_replace, self._earlier.difference(*others.values())))

    def contents(self) -> dict[str, bytes]:
        """The files by name, in the order in which they were added."""
        return {name: data for name, data in self._files.values() if data is not None}

    def add_asset(self, name: str, data: bytes, companion: tuple[str, bytes | None] | None = None) -> str:
        """Add an image or music, and return its name. If `name` is taken, a number is put before it.

        A companion is a second file that is found by the name of the first, as `sky_above.png` is. It is
        given as the ending that it adds to the stem, and its content or None if it must not exist.
        """
        path = PurePosixPath(name)
        for chosen in map(path.with_name, numbered(path.name)):
            files: dict[str, bytes | None] = {str(chosen): data}
            if companion:
                files[str(chosen.with_stem(chosen.stem + companion[0]))] = companion[1]
            if all(itertools.starmap(self._is_free, files.items())):
                break
        self._files |= {folded(each): (each, content) for each, content in files.items()}
        return str(chosen)

    def add_level(self, name: str, data: bytes) -> None:
        """Add a scene under exactly this name. Add the first level last."""
        if self._may_replace(name):
            self._replaceable.add(name)
        if not self._is_free(name, data):
            path = quoted(self.folder / name)
            if name in self._exported and not self._force:
                raise ExportError(
                    f"{path} is an earlier export. Replace it with --force, or choose another folder."
                )
            raise ExportError(
                f"{path} exists already, and is not replaced: no export is known to have written it as it is "
                "now. Choose another folder, or remove that file."
            )
        self._files[folded(name)] = name, data

    def _may_replace(self, name: str) -> bool:
        return self._force and name in self._exported and real_path(self.folder / name) not in self.sources

    def _is_free(self, name: str, data: bytes | None) -> bool:
        """Whether the name can hold this content, with nothing lost."""
        if folded(name) in self._files:
            return self._files[folded(name)] == (name, data)
        path = self.folder / name
        return (
            name in self._replaceable or not os.path.lexists(path) or bool(data and has_content(path, data))
        )

    def write(self) -> None:
        """Write the export. After any error or interrupt, the folder is as it was before."""
        try:
            with contextlib.ExitStack() as undo:
                make_folders(self.folder, undo)
                remove_stale_drafts(self.folder)
                with drafts_in(self.folder) as drafts:
                    self._write_through(drafts)
                undo.pop_all()
        except FileExistsError as error:
            raise ExportError(f"{quoted(error.filename)} is in the way. Choose another folder.") from None
        except OSError as error:
            raise ExportError(f"{quoted(self.folder)} cannot be written: {reason_of(error)}") from None

    def _write_through(self, drafts: Drafts) -> None:
        """Write every file as a draft, and only then rename them, which takes next to no time.

        The first level is taken away first and put in place last. So even if the process is killed, a
        folder that has the first level is whole.
        """
        contents = self.contents()
        kept = {name for name, data in contents.items() if has_content(self.folder / name, data)}
        outdated = self._replaceable - kept
        first_level = self.first_level
        if outdated and first_level in self._replaceable:
            kept.discard(first_level)
            outdated.add(first_level)
        new = {name: drafts.write(data) for name, data in contents.items() if name not in kept}
        during, after = map(drafts.write, self._manifests(kept, outdated))
        manifest = self.folder / MANIFEST
        with contextlib.ExitStack() as undo:
            if manifest.exists():
                undo.callback(attempt, drafts.write(manifest.read_bytes()).replace, manifest)
            else:
                undo.callback(attempt, manifest.unlink)
            during.replace(manifest)
            for name in sorted(outdated, key=lambda name: name != first_level):
                move(self.folder / name, drafts.new_path(), undo)
            for name, draft in new.items():
                make_folders((self.folder / name).parent, undo)
                move(draft, self.folder / name, undo)
            after.replace(manifest)
            undo.pop_all()
        for subfolder in {(self.folder / name).parent for name in outdated}:
            attempt(subfolder.rmdir)  # which fails unless it is empty

    def _manifests(self, kept: set[str], outdated: set[str]) -> list[bytes]:
        """Return two manifests: one that holds while the files are being renamed, and the final one."""
        # A kept file that came from no export is not recorded, so it stays the user's own.
        still_ours = (self._earlier - outdated) | (kept & self._exported.keys())
        after = {name: self._exported[name] for name in still_ours}
        after |= {name: [hash_of(data)] for name, data in self.contents().items() if name not in kept}
        during = after | {name: self._exported[name] + after.get(name, []) for name in outdated}
        return [self._manifest.with_record(self.first_level, record) for record in (during, after)]


# Each step below notes how to undo it before it acts, since an interrupt may come between any two lines.


def attempt(action: Callable[..., object], *arguments: object) -> None:
    with contextlib.suppress(OSError):
        action(*arguments)


def make_folders(folder: Path, undo: contextlib.ExitStack) -> None:
    for each in reversed([folder, *folder.parents]):
        if not each.is_dir():
            undo.callback(attempt, each.rmdir)
            each.mkdir()


def move(old: Path, new: Path, undo: contextlib.ExitStack) -> None:
    if os.path.lexists(new):
        raise FileExistsError(None, None, new)
    undo.callback(attempt, new.rename, old)
    old.rename(new)
