"""The one way from a file to a Scene, for playing, checking and scripts alike."""

import codecs
import os
from dataclasses import dataclass, field
from pathlib import Path

from cub3d.files import TooLargeError, UnreadableError, read_file
from cub3d.images.pictures import Art, colour_art, read_art
from cub3d.images.pixels import Pixels
from cub3d.images.reading import read_image
from cub3d.scene.closure import Leak, check_closure
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.encoding import check_encoding
from cub3d.scene.grid import Grid, read_grid
from cub3d.scene.header import Header, read_header
from cub3d.scene.layout import scan_layout
from cub3d.scene.lookup import Lookup, image_fault, stock_path
from cub3d.scene.model import Area, Scene, Tile
from cub3d.scene.reach import check_reach
from cub3d.scene.source import Source
from cub3d.scene.tiles import DOORS, JAMB_IMAGE

MAX_BYTES = 64 << 20
WALL_KEYS = ("NO", "SO", "WE", "EA")


@dataclass
class Survey:
    """All that could be learnt from a file, valid or not."""

    source: Source
    grid: Grid | None = None
    tiles: dict[int, Tile] = field(default_factory=dict)
    leaks: list[Leak] = field(default_factory=list)
    images: dict[str, Art | None] = field(default_factory=dict)  # by identifier
    watched: set[Path] = field(default_factory=set)
    scene: Scene | None = None

    def valid_scene(self) -> Scene:
        if self.scene is None:
            raise SceneError(self.source.diagnostics())
        return self.scene


def load(path: str | os.PathLike[str], strict: bool = False) -> Scene:
    """Read a `.cub` file and its textures, or raise `SceneError`. `strict` is the mandatory format."""
    return survey_file(Path(path), strict).valid_scene()


def loads(text: str, strict: bool = False) -> Scene:
    """Like `load`, from a string. Relative paths start at the working directory."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    source = Source("<string>", text.removeprefix("\ufeff").encode(errors="surrogatepass"), strict)
    if len(source.text) > MAX_BYTES:
        source.report(
            "too-large", None, f"The text is over the limit of {MAX_BYTES >> 20} MiB", "Shorten it."
        )
        return Survey(source).valid_scene()
    return survey_text(source, None).valid_scene()


def load_texture(path: str | os.PathLike[str]) -> Pixels:
    """Decode an XPM, PNG, JPEG or BMP file to (height, width, 4) uint8 RGBA, or raise `SceneError`."""
    try:
        return read_image(Path(path))[0]
    except UnreadableError as error:
        code, fix = image_fault(error) if os.path.isfile(path) else ("texture-missing", "Check the path.")  # noqa: PTH113
        raise SceneError([Diagnostic("error", code, os.fspath(path), f"The texture {error}", fix)]) from None


def survey_file(path: Path, strict: bool) -> Survey:
    source = Source(str(path), b"", strict)
    try:
        source.text = read_file(path, MAX_BYTES).removeprefix(codecs.BOM_UTF8)
    except TooLargeError as error:
        source.report("too-large", None, f"The scene {error}", "Make the map smaller.")
    except UnreadableError as error:
        source.report("file-unreadable", None, f"The scene {error}", "Give the path of a readable .cub file.")
    survey = survey_text(source, path) if not source.failed and check_name(source, path) else Survey(source)
    survey.watched.add(path)
    return survey


def check_name(source: Source, path: Path) -> bool:
    """Whether it is meant as a scene. Any other file's faults as a scene would only be noise."""
    if path.suffix.lower() != ".cub":
        source.report("file-name", None, "The file's name is not of the form NAME.cub", "Rename it.")
        return False
    if path.suffix != ".cub":
        cause = "The file's name must end in .cub, in lower case"
        source.beyond_mandatory("a name not in lower case", "file-name", None, cause, "Rename it.")
    return True


def survey_text(source: Source, path: Path | None) -> Survey:
    layout = scan_layout(source) if check_encoding(source) else None
    if layout is None:
        return Survey(source)
    header = read_header(source, layout)
    grid = read_grid(source, layout.runs, header)
    survey = Survey(source, grid, leaks=check_closure(grid) if grid else [])
    if grid and not source.failed:
        check_reach(grid)
    lookup = Lookup(source, path and path.parent)
    files = dict(header.files)
    following = lookup.scene_path(files.pop("NEXT")) if "NEXT" in files else None
    survey.images = {key: lookup.image(name, key not in WALL_KEYS) for key, name in files.items()}
    survey.tiles = load_tiles(header, grid, lookup)
    survey.watched = lookup.watched
    if grid and not source.failed:
        survey.scene = assemble(survey, grid, header, path, following)
    return survey


def stock(name: str | None) -> Art | None:
    path = stock_path(name) if name else None
    return read_art(path) if path else None


def load_tiles(header: Header, grid: Grid | None, lookup: Lookup) -> dict[int, Tile]:
    """Check every image that a TILE line names, and load stock art only for the glyphs in use."""
    own = {glyph: lookup.image(line.image, True) for glyph, line in header.tiles.items() if line.image}
    if grid is None:
        return {}
    return {
        code: Tile(
            character := grid.characters[code],
            glyph.kind,
            own[character] if character in own else stock(glyph.image),
            Area() if character == "0" else None,
            glyph.kind.light,
            glyph.kind.size,
        )
        for code, glyph in grid.glyphs.items()
    }


def assemble(survey: Survey, grid: Grid, header: Header, path: Path | None, following: Path | None) -> Scene:
    images = {key: colour_art(colour) for key, colour in header.colours.items()}
    images |= {key: art for key, art in survey.images.items() if art}
    cells = grid.cells[1:-1, 1:-1]
    cells.flags.writeable = False
    return Scene(
        path=path,
        grid=cells,
        tiles=survey.tiles,
        spawn=grid.pose_at(grid.spawns[0]),
        walls=tuple(images[key] for key in WALL_KEYS),
        jamb=stock(JAMB_IMAGE) if grid.codes(DOORS) else None,
        floor=images["F"],
        ceiling=images["C"],
        sky=images.get("SKY"),
        fog=header.fog,
        next=following,
        features=tuple(sorted(survey.source.features)),
        warnings=tuple(survey.source.diagnostics()),
    )
