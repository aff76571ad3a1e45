"""Find and decode the files that a scene names."""

import os
from pathlib import Path

from cub3d._parse import MAX_PER_CODE, FileName
from cub3d.assets import STOCK_FOLDERS
from cub3d.files import TooLargeError, UnreadableError, irregular_kind, read_file
from cub3d.images.minilibx import minilibx_fault
from cub3d.images.pictures import Art, Picture, art_from, cleared, picture_from
from cub3d.images.pixels import MAX_IMAGE_BYTES, Colour
from cub3d.images.reading import SUFFIXES
from cub3d.music import read_music
from cub3d.scene.folders import STOCK_MUSIC, Folders, absolute, first_file, resolved, stock_path
from cub3d.scene.source import Source
from cub3d.scene.text_detection import fix_for_value
from cub3d.text import printable, quoted

MAX_TEXELS = 6 * 8192 * 8192  # in all of a scene's images together
IMAGE_FIX = "Export the image again as XPM or PNG, or name another file."


def image_fault(error: UnreadableError) -> tuple[str, str]:
    """Return the diagnostic code and the fix for an image that cannot be used."""
    if isinstance(error, TooLargeError):
        return "too-large", "Use a smaller image."
    return "texture-invalid", IMAGE_FIX


class Lookup:
    """Finds the files of one scene, and reports those that are missing or cannot be decoded.

    Each name is searched for once, and each file is decoded once.
    """

    def __init__(self, source: Source, scene: Path | None) -> None:
        self.source = source
        self.watched: set[Path] = set()  # every path whose change could change the result
        self.folders = Folders(scene)
        self._found: dict[str, Path | None] = {}
        self._from_stock: dict[str, Path | None] = {}
        self._decoded: dict[Path, Picture | None] = {}
        self._missing: set[str] = set()
        self._counted: set[Picture] = set()
        self._texels = 0

    @property
    def inputs(self) -> set[Path]:
        """Every file that was found, whether or not it could be used."""
        return set(filter(None, [*self._found.values(), *self._from_stock.values(), *self._decoded]))

    def has(self, name: str) -> bool:
        """Whether the name leads to a file outside the stock."""
        return bool(self._search(name))

    def find(self, name: str) -> Path | None:
        """Find an image, in the stock too, and report nothing."""
        return self._search(name) or stock_path(name)

    def scene_path(self, named: FileName) -> Path | None:
        """Find the level that NEXT names."""
        path = self._search(named.name)
        if path is None:
            self._report_missing("next-missing", "The next level", named, ())
        elif path.suffix.lower() != ".cub":
            cause = f"The next level {quoted(named.name)} is not a .cub file"
            self.source.report("next-missing", named.offset, cause, "Name a scene.")
        return path and absolute(path)

    def music_path(self, named: FileName) -> Path | None:
        """Find the file that MUSIC names, and check that it is music."""
        path = self._search(named.name) or self._stock(named, STOCK_MUSIC)
        if path is None:
            self._report_missing("music-missing", "The music", named, STOCK_MUSIC)
        elif path.parent not in STOCK_MUSIC:
            try:
                read_music(path)
            except UnreadableError as error:
                code = "too-large" if isinstance(error, TooLargeError) else "music-invalid"
                fix = "Save it as Ogg Vorbis, or name another file."
                self.source.report(code, named.offset, f"The music {quoted(named.name)} {error}", fix)
        return path and absolute(path)

    def image(self, named: FileName, animated: bool, clear: Colour | None = None) -> Art | None:
        """Load an image. `animated` cuts a `_strip4` into frames, and `clear` becomes transparent."""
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
        """Load the sky's upper image, `NAME_above`, if it lies beside the sky and has the same size."""
        path = Path(sky.path or "")
        path = path.with_stem(f"{path.stem}_above")
        self.watched.add(path)
        if not first_file([path]):
            return None
        try:
            picture = self._decode(path, named._replace(name=path.name))
        except UnreadableError:
            return None  # the scene does not name it, so the scene is not at fault
        is_alike = picture and picture.pixels.shape == sky.picture.pixels.shape
        return Art(picture, path.name, path, sky.frame_count) if picture and is_alike else None

    def check_working_directory(self, names: list[FileName]) -> None:
        """Warn if a C program, which looks only from its working directory, would miss a texture."""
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
        if not (path and path.parent in STOCK_FOLDERS):
            return path
        self.source.features.add("stock textures")
        if (
            self.source.strict
        ):  # Building these messages for every image would take a tenth of a level's loading time.
            cause = f"The texture {quoted(named.name)} was not found, except among cub3d's stock textures"
            fix = f"Copy it from {printable(path.parent)}."
            self.source.refuse_if_strict("texture-missing", named.offset, cause, fix)
        return path

    def _stock(self, named: FileName, stock: tuple[Path, ...]) -> Path | None:
        if named.name not in self._from_stock:
            path = stock_path(named.name, stock)
            self._from_stock[named.name] = path and self._own_or_stock(named, path)
        return self._from_stock[named.name]

    def _own_or_stock(self, named: FileName, stock: Path) -> Path:
        """Choose between a stock file and a user's file of a similar name, and warn if there is one."""
        folders, source = self.folders, self.source
        similar = list(folders.in_any_case(stock.name, folders.before_stock))
        if own := first_file(similar):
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
        similar += [
            path for ending in endings for path in folders.in_any_case(stock.stem + ending, folders.own)
        ]
        if similar:
            other = similar[0]
            is_file = first_file([other])
            cause = f"{quoted(named.name)} is taken from the stock, though there is {quoted(other)}"
            fix = (
                f"To use yours, write {quoted(other.name)}."
                if is_file
                else "That is not a file: fix or remove it."
            )
            source.warn("name-ambiguous", named.offset, cause, fix)
        return stock

    def _decode(self, path: Path, named: FileName) -> Picture | None:
        """Return None for a file whose fault has been reported already."""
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
        """Add the picture to the scene's total of pixels, once, and enforce the limit."""
        self._texels += 0 if picture in self._counted else picture.pixels.size // 4
        self._counted.add(picture)
        if self._texels > MAX_TEXELS:
            raise TooLargeError(f"takes the scene's images past the limit of {MAX_TEXELS:,} pixels")

    def _check_mandatory(self, named: FileName, path: Path, file_format: str, data: bytes) -> None:
        """Note what would keep a C program with MiniLibX from loading this texture."""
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

    def _report_missing(self, code: str, what: str, named: FileName, stock: tuple[Path, ...]) -> None:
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
