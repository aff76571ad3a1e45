"""Where a scene's files are looked for: around the scene, in the working directory, and in the stock."""

import contextlib
import difflib
import functools
import itertools
import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from cub3d.assets import MAPS, PACKAGE, SOUNDS, STOCK_FOLDERS
from cub3d.files import real_path
from cub3d.text import printable

STOCK_MUSIC = (SOUNDS / "music",)
MAX_LISTED = 50_000  # entries of a folder among which another spelling is looked for
MAX_NEIGHBOURS = 2000  # files compared with a name that is not found
MAX_NAMED = 8  # folders in a message


def first_file(paths: Iterable[Path]) -> Path | None:
    # os.path answers False where Path raises, as for a name that is too long.
    return next(filter(os.path.isfile, paths), None)


def stock_path(name: str, folders: Iterable[Path] = STOCK_FOLDERS) -> Path | None:
    """The stock file that a bare name such as `./greystone.xpm` stands for."""
    return first_file(folder / name for folder in folders) if Path(name).parent == Path() else None


def absolute(path: Path) -> Path:
    """As it is, where the working directory has been deleted."""
    with contextlib.suppress(OSError):
        return path.absolute()
    return path


def resolved(path: Path) -> Path:
    """Without links; or as it is, where only that reaches it, as from a deleted or very deep folder."""
    real = real_path(path)
    return real if os.path.exists(real) or not os.path.exists(path) else path  # noqa: PTH110


def folded(name: str) -> str:
    """What names have in common that macOS takes for the same."""
    return unicodedata.normalize("NFC", name).casefold()


def entries_of(folder: Path) -> dict[str, str]:
    """Its names, by their folded form."""
    with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
        return {folded(entry.name): entry.name for entry in itertools.islice(entries, MAX_LISTED)}
    return {}


class Folders:
    """The scene's folder, that of its real file if it is a link, their parents, and the working directory."""

    def __init__(self, scene: Path | None) -> None:
        own = [resolved(scene.parent)] if scene else []
        own += [resolved(scene).parent] if scene and os.path.islink(scene) else []  # noqa: PTH114
        above = [parent for start in own for parent in absolute(start).parents]
        self.all = list(dict.fromkeys([*own, *above, Path()]))
        self.own = own or [Path()]
        self.before_stock = self.all
        # What comes with cub3d looks the same whatever lies around the user.
        if self.own[0] == MAPS:
            self.before_stock = [MAPS, MAPS.parent]
        elif self.own[0].is_relative_to(PACKAGE):
            self.before_stock = self.own
        self._entries_of = functools.cache(entries_of)

    def candidates(self, name: str) -> Iterator[Path]:
        is_ours = self.before_stock is not self.all and stock_path(name, (*STOCK_FOLDERS, *STOCK_MUSIC))
        return (folder / name for folder in (self.before_stock if is_ours else self.all))

    def respelt(self, name: str, folders: Iterable[Path]) -> Iterator[Path]:
        """What these folders hold under a bare name, in whatever case."""
        found = ((folder, self._entries_of(folder).get(folded(name))) for folder in folders)
        return (folder / entry for folder, entry in found if entry)

    def likely_name(self, name: str, stock: Iterable[Path]) -> str | None:
        """Undo quotes, backslashes, a remark or a slip of the finger."""
        mended = name.strip("\"'").replace("\\", "/")
        for guess in (mended, mended.split(" ")[0], os.path.expanduser(mended)):  # noqa: PTH111
            if guess != name and (first_file(self.candidates(guess)) or stock_path(guess, stock)):
                return guess
        parent, slash, wanted = mended.rpartition("/")
        if close := self._closest(wanted, self.candidates(parent or slash)):
            return parent + slash + close
        if stock_path(wanted, stock):
            return wanted
        return self._closest(wanted, stock) if parent in ("", ".") else None

    def _closest(self, name: str, folders: Iterable[Path]) -> str | None:
        for folder in folders:
            entries = self._entries_of(folder)
            neighbours = itertools.islice(entries, MAX_NEIGHBOURS)
            for close in difflib.get_close_matches(folded(name[:255]), neighbours, cutoff=0.85):
                if first_file([folder / entries[close]]):
                    return entries[close]
        return None

    def __str__(self) -> str:
        shown = self.all if len(self.all) <= MAX_NAMED else [*self.own, Path()]
        names = ", ".join(dict.fromkeys(printable(resolved(folder)) for folder in shown))
        return names if shown is self.all else f"{names}, and each folder above the scene"
