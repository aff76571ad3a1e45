"""Where a scene's files are looked for: around the scene, in the working directory, and in the stock."""

import contextlib
import difflib
import functools
import itertools
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from cub3d.assets import MAPS, PACKAGE, SOUNDS, STOCK_FOLDERS
from cub3d.files import real_path
from cub3d.text import printable

STOCK_MUSIC = (SOUNDS / "music",)
MAX_LISTED = 50_000  # how many entries of a folder are searched for another spelling
MAX_NEIGHBOURS = 2000  # how many of them are compared with a name that was not found
MAX_NAMED = 8  # how many folders a message lists
FRAME_COUNT = re.compile(r"_strip\d+(?=\.\w+$)")  # in the name of an animated image


def first_file(paths: Iterable[Path]) -> Path | None:
    """Return the first path that is a regular file."""
    # os.path answers False where Path raises an error, as it does for a name that is too long.
    return next(filter(os.path.isfile, paths), None)


@functools.lru_cache(maxsize=512)  # The stock does not change while the program runs.
def stock_path(name: str, folders: tuple[Path, ...] = STOCK_FOLDERS) -> Path | None:
    """Find the stock file that a bare name such as `./greystone.xpm` stands for."""
    return first_file(folder / name for folder in folders) if Path(name).parent == Path() else None


def absolute(path: Path) -> Path:
    """Make the path absolute, or return it unchanged if the working directory has been deleted."""
    with contextlib.suppress(OSError):
        return path.absolute()
    return path


def resolved(path: Path) -> Path:
    """Resolve the path, unless only its given form works, as in a deleted or very deep folder."""
    real = real_path(path)
    return real if os.path.exists(real) or not os.path.exists(path) else path  # noqa: PTH110


def folded(name: str) -> str:
    """Fold case and Unicode form, so that names which macOS takes for the same are equal."""
    return unicodedata.normalize("NFC", name).casefold()


def entries_of(folder: Path) -> dict[str, str]:
    """Map the folded name of each entry in the folder to its real name. An unreadable folder gives none."""
    with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
        return {folded(entry.name): entry.name for entry in itertools.islice(entries, MAX_LISTED)}
    return {}


class Folders:
    """The folders in which one scene's relative paths are tried.

    `own` is the scene's folder and, if the scene is a link, the folder of its real file. `all` adds their
    parents and then the working directory. `before_stock` holds those that can override a stock file.
    """

    def __init__(self, scene: Path | None) -> None:
        own = [resolved(scene.parent)] if scene else []
        own += [resolved(scene).parent] if scene and os.path.islink(scene) else []  # noqa: PTH114
        above = [parent for start in own for parent in absolute(start).parents]
        self.all = list(dict.fromkeys([*own, *above, Path()]))
        self.own = own or [Path()]
        self.before_stock = self.all
        # A bundled map must look the same whatever files the user has, so none of theirs overrides the stock.
        if self.own[0] == MAPS:
            self.before_stock = [MAPS, MAPS.parent]
        elif self.own[0].is_relative_to(PACKAGE):
            self.before_stock = self.own
        self._entries_of = functools.cache(entries_of)

    def candidates(self, name: str) -> Iterator[Path]:
        """Yield the paths to try for a name, in order."""
        is_bundled = self.before_stock is not self.all and stock_path(name, (*STOCK_FOLDERS, *STOCK_MUSIC))
        return (folder / name for folder in (self.before_stock if is_bundled else self.all))

    def in_any_case(self, name: str, folders: Iterable[Path]) -> Iterator[Path]:
        """Yield what these folders hold under a bare name, ignoring case."""
        found = ((folder, self._entries_of(folder).get(folded(name))) for folder in folders)
        return (folder / entry for folder, entry in found if entry)

    def likely_name(self, name: str, stock: tuple[Path, ...]) -> str | None:
        """Suggest an existing name for one with quotes, backslashes, a comment after it or a typo."""
        cleaned = name.strip("\"'").replace("\\", "/")
        for guess in (cleaned, cleaned.split(" ")[0], os.path.expanduser(cleaned)):  # noqa: PTH111
            if guess != name and (first_file(self.candidates(guess)) or stock_path(guess, stock)):
                return guess
        parent, slash, wanted = cleaned.rpartition("/")
        if close := self._closest(wanted, self.candidates(parent or slash)):
            return parent + slash + close
        if stock_path(wanted, stock):
            return wanted
        return self._closest(wanted, stock) if parent in ("", ".") else None

    def _closest(self, name: str, folders: Iterable[Path]) -> str | None:
        """Find the file with the most similar name. People often leave out the `_strip4` of an animation."""
        files: dict[str, tuple[Path, str]] = {}  # by folded name; the nearest folder wins
        for folder in folders:
            for key, entry in itertools.islice(self._entries_of(folder).items(), MAX_NEIGHBOURS):
                files.setdefault(key, (folder, entry))
        files = {FRAME_COUNT.sub("", key): file for key, file in files.items()} | files
        wanted = folded(name[:255])
        for spelling in dict.fromkeys([wanted, FRAME_COUNT.sub("", wanted)]):
            for close in difflib.get_close_matches(spelling, files, cutoff=0.85):
                folder, entry = files[close]
                if first_file([folder / entry]):
                    return entry
        return None

    def __str__(self) -> str:
        shown = self.all if len(self.all) <= MAX_NAMED else [*self.own, Path()]
        names = ", ".join(dict.fromkeys(printable(resolved(folder)) for folder in shown))
        return names if shown is self.all else f"{names}, and each folder above the scene"
