"""Find and decode the files that a scene names."""

import contextlib
import difflib
import functools
import itertools
import os
from pathlib import Path

from cub3d.assets import STOCK_FOLDERS
from cub3d.files import TooLargeError, UnreadableError, irregular_kind, read_file
from cub3d.images.pictures import Art, Picture, art_from, picture_from, read_art
from cub3d.images.pixels import Frames
from cub3d.images.reading import MAX_BYTES, SUFFIXES
from cub3d.scene.header import FileName
from cub3d.scene.source import MAX_OF_A_CODE, Source
from cub3d.text import printable, quoted

MAX_TEXELS = 6 * 8192 * 8192  # in all of a scene's images together
MAX_NEIGHBOURS = 2000  # files compared with a name that is not found
IMAGE_FIX = "Export the image again as XPM or PNG, or name another file."


def first_file(paths: list[Path]) -> Path | None:
    # os.path answers False where Path raises, as for a name that is too long.
    return next(filter(os.path.isfile, paths), None)


def stock_path(name: str) -> Path | None:
    """The stock texture that a bare name such as `./greystone.xpm` stands for."""
    return first_file([folder / name for folder in STOCK_FOLDERS]) if Path(name).parent == Path() else None


@functools.cache
def stock_frames(path: Path) -> Frames:
    return read_art(path).frames


def image_fault(error: UnreadableError) -> tuple[str, str]:
    """The code and the fix."""
    if isinstance(error, TooLargeError):
        return "too-large", "Use a smaller image."
    return "texture-invalid", IMAGE_FIX


class Lookup:
    """Searches the scene's folder, its parents and the working directory. Decodes each file once."""

    def __init__(self, source: Source, folder: Path | None) -> None:
        self.source = source
        self.watched: set[Path] = set()  # every path whose change could change the result
        start = [] if folder is None else [Path(os.path.realpath(folder))]
        self._folders = [*start, *(start[0].parents if start else ()), Path()]
        self._decoded: dict[Path, Picture | None] = {}
        self._missing: set[str] = set()
        self._counted: set[Picture] = set()
        self._texels = 0

    def scene_path(self, named: FileName) -> Path | None:
        path = self._search(named.name)
        if path is None:
            self._report_missing("next-missing", "The next level", named)
        elif path.suffix.lower() != ".cub":
            cause = f"The next level {quoted(named.name)} is not a .cub file"
            self.source.report("next-missing", named.offset, cause, "Name a scene.")
        return path and path.absolute()

    def image(self, named: FileName, animated: bool) -> Art | None:
        path = self._search(named.name) or self._stock(named)
        if path is None:
            self._report_missing("texture-missing", "The texture", named)
            return None
        try:
            picture = self._decode(path, named)
            return art_from(picture, named.name, path.absolute(), animated) if picture else None
        except UnreadableError as error:
            code, fix = image_fault(error)
            self.source.report(code, named.offset, f"The texture {quoted(named.name)} {error}", fix)
            return None

    def _candidates(self, name: str) -> list[Path]:
        return [folder / name for folder in self._folders]

    def _search(self, name: str) -> Path | None:
        candidates = self._candidates(name)
        self.watched.update(candidates)
        return first_file(candidates)

    def _stock(self, named: FileName) -> Path | None:
        path = stock_path(named.name)
        if path:
            cause = f"The texture {quoted(named.name)} was not found, except among cub3d's stock textures"
            fix = f"Copy it from {printable(path.parent)}."
            self.source.beyond_mandatory("stock textures", "texture-missing", named.offset, cause, fix)
        return path

    def _decode(self, path: Path, named: FileName) -> Picture | None:
        """None for a file whose fault is already reported."""
        if path not in self._decoded and self._texels <= MAX_TEXELS:
            self._decoded[path] = None
            if path.suffix.lower() not in SUFFIXES:
                raise UnreadableError(f"has a name that ends in none of {', '.join(SUFFIXES)}")
            picture = picture_from(read_file(path, MAX_BYTES))
            kind = picture.file_format
            self._texels += 0 if picture in self._counted else picture.pixels.size // 4
            self._counted.add(picture)
            if self._texels > MAX_TEXELS:
                raise TooLargeError(f"takes the scene's images past the limit of {MAX_TEXELS:,} pixels")
            self._decoded[path] = picture
            if kind != "XPM" or path.suffix != ".xpm":
                cause = f"The texture {quoted(named.name)} is a {kind}, not an XPM whose name ends in .xpm"
                feature = f"{kind} textures" if kind != "XPM" else "textures not named .xpm"
                self.source.beyond_mandatory(feature, "texture-invalid", named.offset, cause, "Convert it.")
        return self._decoded.get(path)

    def _report_missing(self, code: str, what: str, named: FileName) -> None:
        if named.name in self._missing or len(self._missing) > MAX_OF_A_CODE + 1:
            return
        self._missing.add(named.name)
        cause = f"{what} {quoted(named.name)} was not found"
        if other := next(filter(os.path.exists, self._candidates(named.name)), None):
            cause = f"{what} {quoted(named.name)} is {irregular_kind(other.stat().st_mode)}, not a file"
        fix = "Check the path."
        if not Path(named.name).is_absolute():
            folders = dict.fromkeys(printable(os.path.realpath(folder)) for folder in self._folders)
            fix = f"It was looked for in {', '.join(folders)}."
        if guess := self._likely_name(named.name):
            fix = f"Did you mean {quoted(guess)}? {fix}"
        self.source.report(code, named.offset, cause, fix)

    def _likely_name(self, name: str) -> str | None:
        """Undo quotes, backslashes, a remark or a slip of the finger."""
        mended = name.strip("\"'").replace("\\", "/")
        for guess in (mended, mended.split(" ")[0], os.path.expanduser(mended)):  # noqa: PTH111
            if guess != name and (first_file(self._candidates(guess)) or stock_path(guess)):
                return guess
        parent, slash, wanted = mended.rpartition("/")
        for folder in self._candidates(parent or slash):
            with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
                names = {
                    e.name.lower(): e.name for e in itertools.islice(entries, MAX_NEIGHBOURS) if e.is_file()
                }
                if close := difflib.get_close_matches(wanted[:255].lower(), names, n=1, cutoff=0.85):
                    return parent + slash + names[close[0]]
        return wanted if stock_path(wanted) else None
