"""The one way from text to a Scene or to its faults. `cub3d.loading` has the public `load` over it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from cub3d.assets import bundled_map
from cub3d.files import TooLargeError, UnreadableError, read_file
from cub3d.images.pictures import Art
from cub3d.images.pixels import Pixels
from cub3d.images.reading import read_image
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.doorways import assume_doors
from cub3d.scene.grid import Grid, read_grid
from cub3d.scene.header import read_header
from cub3d.scene.leaks import Leak, check_closure
from cub3d.scene.lights import check_lights
from cub3d.scene.loaded_header import LoadedHeader
from cub3d.scene.lookup import Lookup, image_fault
from cub3d.scene.model import Scene, Tile
from cub3d.scene.reachability import check_reach
from cub3d.scene.sections import RowBlock, read_layout
from cub3d.scene.source import Source
from cub3d.text import quoted

MAX_SCENE_BYTES = 64 << 20


@dataclass
class LoadResult:
    """All that could be learnt from a file, valid or not."""

    source: Source
    grid: Grid | None = None
    tiles: dict[int, Tile] = field(default_factory=dict)
    leaks: list[Leak] = field(default_factory=list)
    images: dict[str, Art | None] = field(default_factory=dict)  # by identifier
    watched: set[Path] = field(default_factory=set)
    inputs: set[Path] = field(default_factory=set)  # the files that were read or found
    scene: Scene | None = None

    def valid_scene(self) -> Scene:
        if self.scene is None:
            raise SceneError(self.source.diagnostics())
        return self.scene


def load_texture(path: str | os.PathLike[str]) -> Pixels:
    """Decode an XPM, XPM42, PNG, JPEG, BMP or TGA file to (height, width, 4) uint8 RGBA.

    Raises `SceneError` for a file that it cannot read.
    """
    try:
        return read_image(Path(path))[0]
    except UnreadableError as error:
        code, fix = image_fault(error) if os.path.isfile(path) else ("texture-missing", "Check the path.")  # noqa: PTH113
        raise SceneError([Diagnostic("error", code, os.fspath(path), f"The texture {error}", fix)]) from None


def read_source(path: Path, strict: bool) -> Source:
    """It has failed if the file cannot be read, or is not meant as a scene."""
    source = Source(str(path), b"", strict)
    try:
        source = Source(str(path), read_file(path, MAX_SCENE_BYTES), strict)
    except TooLargeError as error:
        source.report("too-large", None, f"The scene {error}", "Make the map smaller.")
    except UnreadableError as error:
        fix = "Give the path of a readable .cub file."
        if not os.path.lexists(path) and (bundled := bundled_map(path.stem)):
            in_python = f'cub3d.assets.MAPS / "{bundled.name}"'
            fix += f" The bundled map is just {quoted(bundled.stem)} in a command, and {in_python} in Python."
        source.report("file-unreadable", None, f"The scene {error}", fix)
    else:
        check_name(source, path)
    return source


def text_source(text: str, strict: bool, name: str = "<string>") -> Source:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    source = Source(name, text.encode(errors="surrogatepass"), strict)
    if len(source.text) > MAX_SCENE_BYTES:
        cause = f"The text is over the limit of {MAX_SCENE_BYTES >> 20} MiB"
        source.report("too-large", None, cause, "Shorten it.")
    return source


def check_name(source: Source, path: Path) -> None:
    if path.suffix.lower() != ".cub":
        source.report("file-name", None, "The file's name is not of the form NAME.cub", "Rename it.")


def load_text(
    source: Source, path: Path | None, finder: Callable[[Source, Path | None], Lookup] = Lookup
) -> LoadResult:
    """Read the text as if it lay at `path`."""
    own = {path} if path else set()
    layout = read_layout(source)
    if layout is None:
        return LoadResult(source, watched=own, inputs=own)
    if path and path.suffix != ".cub":
        cause = "The file's name must end in .cub, in lower case"
        source.beyond_mandatory("a name not in lower case", "file-name", None, cause, "Rename it.")
    lookup = finder(source, path)
    palette = LoadedHeader(read_header(source, layout, lookup.has), lookup)
    loaded = load_rows(source, layout.runs, palette, path)
    loaded.watched, loaded.inputs = own | lookup.watched, own | lookup.inputs
    return loaded


def load_rows(source: Source, runs: list[RowBlock], palette: LoadedHeader, path: Path | None) -> LoadResult:
    grid = read_grid(source, runs, palette.header)
    if grid is None:
        return LoadResult(source, images=palette.images)
    assume_doors(grid, palette.header)
    loaded = LoadResult(source, grid, palette.tiles_of(grid), check_closure(grid), palette.images)
    if palette.header.ambient:
        check_lights(grid, loaded.tiles)
    if not source.failed:
        check_reach(grid, loaded.tiles, palette)
        loaded.scene = palette.scene_of(grid, loaded.tiles, path)
    return loaded
