"""Find and decode the files that a scene names."""

import os
from collections.abc import Iterable
from pathlib import Path

from cub3d.assets import STOCK_FOLDERS
from cub3d.files import TooLargeError, UnreadableError, irregular_kind, read_file
from cub3d.images.minilibx import minilibx_fault
from cub3d.images.pictures import Art, Picture, art_from, cleared, picture_from
from cub3d.images.pixels import MAX_IMAGE_BYTES, Colour
from cub3d.images.reading import SUFFIXES
from cub3d.scene.folders import STOCK_MUSIC, Folders, absolute, first_file, resolved, stock_path
from cub3d.scene.source import MAX_PER_CODE, FileName, Source
from cub3d.scene.text_detection import fix_for_value
from cub3d.text import printable, quoted

MAX_TEXELS = 6 * 8192 * 8192  # in all of a scene's images together
IMAGE_FIX = "Export the image again as XPM or PNG, or name another file."


def image_fault(error: UnreadableError) -> tuple[str, str]:
    """The code and the fix."""
    if isinstance(error, TooLargeError):
        return "too-large", "Use a smaller image."
    return "texture-invalid", IMAGE_FIX


class Lookup:
    """Reports what it cannot find or decode. Searches for each name once, and decodes each file once."""

    def __init__(self, source: Source, scene: Path | None) -> None:
        self.source = source
        self.watched: set[Path] = set()  # every path whose change could change the result
        self.folders = Folders(scene)
        self._found: dict[str, Path | None] = {}
        self._stocked: dict[str, Path | None] = {}
        self._decoded: dict[Path, Picture | None] = {}
        self._missing: set[str] = set()
        self._counted: set[Picture] = set()
        self._texels = 0

    @property
    def inputs(self) -> set[Path]:
        """Every file that was found, sound or not."""
        return set(filter(None, [*self._found.values(), *self._stocked.values(), *self._decoded]))

    def has(self, name: str) -> bool:
        return bool(self._search(name))

    def find(self, name: str) -> Path | None:
        """Where an image lies, if anywhere. Reports nothing."""
        return self._search(name) or stock_path(name)

    def scene_path(self, named: FileName) -> Path | None:
        path = self._search(named.name)
        if path is None:
            self._report_missing("next-missing", "The next level", named, ())
        elif path.suffix.lower() != ".cub":
            cause = f"The next level {quoted(named.name)} is not a .cub file"
            self.source.report("next-missing", named.offset, cause, "Name a scene.")
        return path and absolute(path)

    def music_path(self, named: FileName) -> Path | None:
        path = self._search(named.name) or self._stock(named, STOCK_MUSIC)
        if path is None:
            self._report_missing("music-missing", "The music", named, STOCK_MUSIC)
        return path and absolute(path)

    def image(self, named: FileName, animated: bool, clear: Colour | None = None) -> Art | None:
        path = self._search(named.name) or self._stock_image(named)
        if path is None:
            self._report_missing("texture-missing", "The texture", named, STOCK_FOLDERS)
            return None
        try:
            picture = self._decode(path, named)
            art = art_from(picture, named.name, absolute(path), animated) if picture else None
            if art and clear and self._texels <= MAX_TEXELS:
                art = cleared(art, clear)
                self._count(art.picture)
            return art
        except UnreadableError as error:
            code, fix = image_fault(error)
            self.source.report(code, named.offset, f"The texture {quoted(named.name)} {error}", fix)
            return None

    def image_above(self, sky: Art, named: FileName) -> Art | None:
        """`NAME_above`, if it lies beside the sky and has its size."""
        path = Path(sky.path or "")
        path = path.with_stem(f"{path.stem}_above")
        self.watched.add(path)
        if not first_file([path]):
            return None
        try:
            picture = self._decode(path, named._replace(name=path.name))
        except UnreadableError:
            return None  # the scene does not name it, so it is none of the scene's faults
        is_alike = picture and picture.pixels.shape == sky.picture.pixels.shape
        return Art(picture, path.name, path, sky.frame_count) if picture and is_alike else None

    def check_working_directory(self, names: list[FileName]) -> None:
        """A C program looks for its textures only from where it is started."""
        found = {named: path for named in names if (path := self._found.get(named.name))}

        def missed_from(folder: Path) -> list[FileName]:
            return [named for named, path in found.items() if resolved(folder / named.name) != resolved(path)]

        if missed := missed_from(Path()):
            start = next((folder for folder in self.folders.all if not missed_from(folder)), None)
            fix = "No one folder reaches all the textures: write each path from the same folder."
            if start:
                fix = (
                    f"Start the C program in {printable(start)}, or write the paths from where you start it."
                )
            cause = f"A C program that is started here would not find {quoted(found[missed[0]])} by this path"
            self.source.warn("working-directory", missed[0].offset, cause, fix)

    def _search(self, name: str) -> Path | None:
        if name not in self._found:
            self._found[name] = None
            for candidate in self.folders.candidates(name):
                self.watched.add(candidate)
                if first_file([candidate]):
                    self._found[name] = candidate
                    break
        return self._found[name]

    def _stock_image(self, named: FileName) -> Path | None:
        path = self._stock(named, STOCK_FOLDERS)
        if path and path.parent in STOCK_FOLDERS:
            cause = f"The texture {quoted(named.name)} was not found, except among cub3d's stock textures"
            fix = f"Copy it from {printable(path.parent)}."
            self.source.beyond_mandatory("stock textures", "texture-missing", named.offset, cause, fix)
        return path

    def _stock(self, named: FileName, stock: Iterable[Path]) -> Path | None:
        if named.name not in self._stocked:
            path = stock_path(named.name, stock)
            self._stocked[named.name] = path and self._own_or_stock(named, path)
        return self._stocked[named.name]

    def _own_or_stock(self, named: FileName, stock: Path) -> Path:
        """The stock never stands in silently for what looks like a file of the user's own."""
        folders, source = self.folders, self.source
        namesakes = list(folders.respelt(stock.name, folders.before_stock))
        if own := first_file(namesakes):
            self.watched.add(own)
            cause = f"No file is called {quoted(named.name)}, but {quoted(own)} differs only in case"
            fix = f"Write {quoted(own.name)}, or rename the file."
            if source.strict:
                source.refuse_if_strict("texture-missing", named.offset, cause, fix)
            else:
                source.warn(
                    "name-ambiguous", named.offset, f"{cause}, and is used in place of the stock", fix
                )
            return own
        endings = SUFFIXES if stock.suffix in SUFFIXES else ()
        namesakes += [
            path for ending in endings for path in folders.respelt(stock.stem + ending, folders.own)
        ]
        if namesakes:
            other = namesakes[0]
            is_file = first_file([other])
            cause = f"{quoted(named.name)} is taken from the stock, though there is {quoted(other)}"
            fix = (
                f"To use yours, write {quoted(other.name)}."
                if is_file
                else "That is no file: mend or remove it."
            )
            source.warn("name-ambiguous", named.offset, cause, fix)
        return stock

    def _decode(self, path: Path, named: FileName) -> Picture | None:
        """None for a file whose fault is already reported."""
        if path not in self._decoded and self._texels <= MAX_TEXELS:
            self._decoded[path] = None
            if path.suffix.lower() not in SUFFIXES:
                raise UnreadableError(f"has a name that ends in none of {', '.join(SUFFIXES)}")
            data = read_file(path, MAX_IMAGE_BYTES)
            picture = picture_from(data)
            self._count(picture)
            self._decoded[path] = picture
            self._check_mandatory(named, path, picture.file_format, data)
        return self._decoded.get(path)

    def _count(self, picture: Picture) -> None:
        self._texels += 0 if picture in self._counted else picture.pixels.size // 4
        self._counted.add(picture)
        if self._texels > MAX_TEXELS:
            raise TooLargeError(f"takes the scene's images past the limit of {MAX_TEXELS:,} pixels")

    def _check_mandatory(self, named: FileName, path: Path, file_format: str, data: bytes) -> None:
        source, texture = self.source, f"The texture {quoted(named.name)}"
        if file_format != "XPM":
            cause = f"{texture} is in the {file_format} format, not an XPM whose name ends in .xpm"
            fix = "Convert it with `cub3d convert IMAGE -o NAME.xpm`."
            source.beyond_mandatory(f"{file_format} textures", "texture-invalid", named.offset, cause, fix)
        elif path.suffix != ".xpm":
            cause = f"{texture} is an XPM whose name does not end in .xpm"
            source.beyond_mandatory(
                "textures not named .xpm", "texture-invalid", named.offset, cause, "Rename it."
            )
        elif source.strict and (fault := minilibx_fault(data)):
            source.refuse_if_strict("texture-invalid", named.offset, f"{texture} {fault.cause}", fault.fix)

    def _report_missing(self, code: str, what: str, named: FileName, stock: Iterable[Path]) -> None:
        if named.name in self._missing or len(self._missing) > MAX_PER_CODE + 1:
            return
        self._missing.add(named.name)
        cause = f"{what} {quoted(named.name)} was not found"
        if other := next(filter(os.path.exists, self.folders.candidates(named.name)), None):
            cause = f"{what} {quoted(named.name)} is {irregular_kind(other.stat().st_mode)}, not a file"
        fix = "Check the path." if Path(named.name).is_absolute() else f"It was looked for in {self.folders}."
        if guess := self.folders.likely_name(named.name, stock):
            fix = f"Did you mean {quoted(guess)}? {fix}"
        self.source.report(code, named.offset, cause, fix_for_value(named.name, fix))
