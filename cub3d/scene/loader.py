"""Run the parser's steps in order, from text to a Scene or to its faults.

`load_text` is the C program's `main`. The public `load`, which may also guess, is in `cub3d.loading`.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from cub3d._parse import check, check_file_name
from cub3d.assets import bundled_map
from cub3d.files import TooLargeError, UnreadableError, read_file
from cub3d.images.pictures import Art
from cub3d.images.pixels import Pixels
from cub3d.images.reading import read_image
from cub3d.scene.areas import assign_areas
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.doorways import assume_doors
from cub3d.scene.grid import Grid, read_grid
from cub3d.scene.header import read_header
from cub3d.scene.layer_sections import LayerBlock
from cub3d.scene.layers import read_layers
from cub3d.scene.leaks import Leak, check_closure
from cub3d.scene.lights import check_lights
from cub3d.scene.loaded_header import LoadedHeader
from cub3d.scene.lookup import Lookup, image_fault
from cub3d.scene.model import Scene, Tile
from cub3d.scene.reachability import check_reachability
from cub3d.scene.secret_walls import disguise_secrets
from cub3d.scene.sections import RowBlock, read_sections
from cub3d.scene.source import Source
from cub3d.scene.tiles import Kind
from cub3d.text import quoted

MAX_SCENE_BYTES = 64 << 20


@dataclass
class LoadResult:
    """All that the loader learnt from a file. `scene` is None unless the file is valid."""

    source: Source
    grid: Grid | None = None
    tiles: dict[int, Tile] = field(default_factory=dict)
    leaks: list[Leak] = field(default_factory=list)
    images: dict[str, Art | None] = field(default_factory=dict)  # by identifier
    watched: set[Path] = field(default_factory=set)  # every path whose change could change the result
    inputs: set[Path] = field(default_factory=set)  # the files that were read or found
    loaded: LoadedHeader | None = None  # It is None only if `grid` is.
    scene: Scene | None = None

    def valid_scene(self) -> Scene:
        """Return the scene, or raise SceneError."""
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
    """Read a scene's file. If it cannot be read or is not named `.cub`, the source holds the error."""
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
        check_file_name(source, path)
    return source


def text_source(text: str, strict: bool, name: str = "<string>") -> Source:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    source = Source(name, text.encode(errors="surrogatepass"), strict)
    if len(source.text) > MAX_SCENE_BYTES:
        cause = f"The text is over the limit of {MAX_SCENE_BYTES >> 20} MiB"
        source.report("too-large", None, cause, "Shorten it.")
    return source


def load_text(
    source: Source,
    path: Path | None,
    finder: Callable[[Source, Path | None], Lookup] = Lookup,
    *,
    search: bool = True,
) -> LoadResult:
    """Load the text as if it were in a file at `path`. `finder` makes the object that finds its images.

    Without `search`, the warnings about the player's paths are left out. `prove` can find them later.
    """
    own = {path} if path else set()
    sections = read_sections(source)
    if sections is None:
        return LoadResult(source, watched=own, inputs=own)
    if path and path.suffix != ".cub":
        cause = "The file's name must end in .cub, in lower case"
        source.beyond_mandatory("a name not in lower case", "file-name", None, cause, "Rename it.")
    lookup = finder(source, path)
    header = LoadedHeader(read_header(source, sections, lookup.has), lookup)
    loaded = load_rows(source, sections.row_blocks, sections.layers, header, path, search=search)
    loaded.watched, loaded.inputs = own | lookup.watched, own | lookup.inputs
    return loaded


def load_rows(
    source: Source,
    blocks: list[RowBlock],
    layers: list[LayerBlock],
    loaded: LoadedHeader,
    path: Path | None,
    *,
    search: bool = True,
) -> LoadResult:
    """Read the grid, check it, flood fill it and, if there is no error, make the scene."""
    grid = read_grid(source, blocks, loaded.header)
    if grid is None:
        return LoadResult(source, images=loaded.images)
    check(source, grid, loaded.header)
    assume_doors(grid, loaded.header)
    leaks = check_closure(grid)
    grid.layers = read_layers(grid, layers, loaded.header)
    result = LoadResult(source, grid, loaded.tiles_of(grid), leaks, loaded.images, loaded=loaded)
    assign_areas(grid, result.tiles)
    if loaded.header.ambient:
        check_lights(grid, result.tiles)
    if not source.failed:
        if search:
            check_reachability(grid, result.tiles, has_sky="SKY" in loaded.images)
        check_next(grid, loaded)
        disguise_secrets(grid, result.tiles)
        result.scene = loaded.scene_of(grid, result.tiles, path)
    return result


def check_next(grid: Grid, loaded: LoadedHeader) -> None:
    if loaded.next and not grid.codes({Kind.EXIT}):
        # A Theme's header is not in the same text as its grid, so there is no line to point at.
        offset = loaded.header.files["NEXT"].offset if grid.source is loaded.source else None
        fix = "Add 'TILE X exit' and put an X in the grid, or delete NEXT."
        grid.source.warn("exit-missing", offset, "NEXT names a level, but no exit leads to it", fix)
