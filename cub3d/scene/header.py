"""Read the header's entries. Files are only named here; `lookup` finds them."""

import difflib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from cub3d._parse import ColourError, parse_color
from cub3d.images.pixels import Colour
from cub3d.scene.model import Fog
from cub3d.scene.sections import EXTENSIONS, REQUIRED, FileSections, Line
from cub3d.scene.source import FileName, Source
from cub3d.scene.text_detection import TRAILING_COMMENT, fix_for_value
from cub3d.scene.tiles import DECLARABLE, MANDATORY, Kind
from cub3d.scene.unknown_lines import report_unknown_line
from cub3d.scene.values import TileValues, check_uses, read_values
from cub3d.text import printable, quoted

MAX_LINE = 16_384
MAX_WIDE_GLYPHS = 128
MAX_FOG_DISTANCE = 999_999_999.999  # a longer run of nines would round up to a billion, which is refused
EXAMPLES = {
    "F": "220,100,0", "C": "225,30,0", "SKY": "sky_dusk.xpm", "NEXT": "level2.cub",
    "MUSIC": "music_temple.ogg", "TITLE": "The Cellar",
}  # fmt: skip
MISSING_CODES = {"NEXT": "next-missing", "MUSIC": "music-missing"}
FORMER_SPRITE = "2"
RESOLUTION = re.compile(r"R[ \t]+\d+[ \t]+\d+")
NAMES_A_FILE = re.compile(rb"(?![-+]?\d+\s*,)(?:.*\.[A-Za-z]\w*$|[^,]*/[^,]*[A-Za-z])")
TILE_VALUE = re.compile(rb"([^ \t]+)[ \t]+([^ \t]+)[ \t]*(.*)")
FOG_VALUE = re.compile(rb"(.*[^, \t])[ \t]+([^, \t]+)")
DISTANCE = re.compile(rb"\d{1,9}(?:\.\d*)?|\.\d+")


class TileDeclaration(NamedTuple):
    kind: Kind
    values: TileValues
    offset: int


@dataclass
class Header:
    files: dict[str, FileName] = field(default_factory=dict)
    colours: dict[str, Colour] = field(default_factory=dict)
    tiles: dict[str, TileDeclaration] = field(default_factory=dict)
    fog: Fog | None = None
    ambient: Colour | None = None
    title: str | None = None
    excused: set[str] = field(default_factory=set)  # glyphs whose TILE line is already reported as bad

    @property
    def wide_glyphs(self) -> list[str]:
        """Those outside ASCII, in the order of their codes."""
        return [glyph for glyph in self.tiles if not glyph.isascii()]


def example_of(key: str) -> str:
    return f"'{key} {EXAMPLES.get(key, './wall.xpm')}'"


def read_header(
    source: Source, layout: FileSections, is_file: Callable[[str], bool] = os.path.isfile
) -> Header:
    """`is_file` tells an image with an odd name from the values of a TILE line."""
    header, seen = Header(), dict[str, int]()
    grid_start = layout.runs[0].start if layout.runs else len(source.text)
    former = find_former_lines(layout, grid_start)
    for line in [*layout.entries, *former]:
        key = line.identifier or line.sample[0]
        if key in seen and key != "TILE":
            report_duplicate(source, key, line.word, seen[key])
            continue
        seen[key] = line.word
        if line.end - line.start > MAX_LINE:
            source.report("too-large", line.word, f"This line is over {MAX_LINE:,} bytes long", "Shorten it.")
        else:
            read_entry(source, header, key, line, is_file)
    for tile in header.tiles.values() if not source.failed else ():
        check_uses(source, tile.kind, tile.values, header.ambient is not None)
    for line in layout.comments:
        cause = "The mandatory format has no comments"
        source.beyond_mandatory("comments", "key-unknown", line.word, cause, "Delete this line.")
    if late := [line for line in layout.entries if line.start > grid_start]:
        keys = ", ".join(dict.fromkeys(line.identifier or "" for line in late))
        cause = f"The grid starts at line {source.line_of(grid_start)}, before {keys}"
        source.report("key-misplaced", late[0].word, cause, "Move the grid below the whole header.")
    report_strays(source, layout, header, [line for line in layout.strays if line not in former], set(seen))
    return header


def find_former_lines(layout: FileSections, grid_start: int) -> list[Line]:
    """`R width height` and `S image`. Where SO is missing, an S is more likely a slip."""
    has_south = any(line.identifier == "SO" for line in layout.entries)

    def is_sprite(line: Line) -> bool:
        is_keyed = line.sample[:2] in ("S ", "S\t")
        return has_south and is_keyed and bool(NAMES_A_FILE.match(line.sample[2:].lstrip().encode()))

    above = (line for line in layout.strays if line.start < grid_start)
    return [line for line in above if RESOLUTION.fullmatch(line.sample) or is_sprite(line)]


def report_strays(
    source: Source, layout: FileSections, header: Header, strays: list[Line], seen: set[str]
) -> None:
    """Report each stray line, and then each required one that no stray stands for."""
    missing = set(REQUIRED) - seen
    bare = [line.end for line in layout.entries if line.value == line.end]
    wrapped = {layout.line_from(end) for end in bare}  # a value on the line below its identifier is one fault
    for line in strays:
        if line.sample.lower().startswith("tile"):
            header.excused.update(line.sample[4:].split()[:1])
        if line not in wrapped:
            after_grid = bool(layout.runs) and line.start > layout.runs[-1].start
            missing -= {report_unknown_line(source, line, missing, after_grid)}
    for key in filter(missing.__contains__, REQUIRED):
        place = layout.runs[0].start if layout.runs else None
        source.report("key-missing", place, f"{key} is missing", f"Add {example_of(key)} above the grid.")


def report_duplicate(source: Source, what: str, offset: int, first: int) -> None:
    fix = f"It is first given at line {source.line_of(first)}. Keep one of the two."
    source.report("key-duplicate", offset, f"{what} is found more than once", fix)


def read_entry(source: Source, header: Header, key: str, line: Line, is_file: Callable[[str], bool]) -> None:
    value = source.text[line.value : line.end]
    if key in EXTENSIONS:
        cause = f"{key} is not in the mandatory format"
        source.beyond_mandatory("extensions", "key-unknown", line.word, cause, "Delete this line.")
    if key in ("R", "S"):
        read_former(source, header, key, line)
    elif key == "TILE":
        read_tile(source, header, value, line.value, is_file)
    elif key == "TITLE":
        header.title = read_title(source, value, line.value)
    elif key == "AMBIENT":
        header.ambient = read_colour(source, key, value, line.value)
    elif key == "FOG":
        header.fog = read_fog(source, value, line.value)
    elif key in ("F", "C") and not NAMES_A_FILE.match(value):
        header.colours[key] = read_colour(source, key, value, line.value)
    elif value:
        header.files[key] = FileName(value.decode(), line.value)
        if key in ("F", "C"):
            cause, fix = f"{key} is an image, not a colour", f"Write a colour, as in {example_of(key)}."
            source.beyond_mandatory("extensions", "colour-invalid", line.value, cause, fix)
    else:
        code = MISSING_CODES.get(key, "texture-missing")
        source.report(
            code, line.end, f"{key} names no file", f"Give a path on the same line, as in {example_of(key)}."
        )


def read_former(source: Source, header: Header, key: str, line: Line) -> None:
    """The window's size is the player's choice, so R changes nothing. A TILE line overrides S."""
    cause = f"The identifier {key} belongs to an old version of the subject"
    source.beyond_mandatory("the former subject", "key-unknown", line.word, cause, "Delete this line.")
    if key == "S":
        image = FileName(source.text[line.value : line.end].decode(), line.value)
        header.tiles.setdefault(FORMER_SPRITE, TileDeclaration(Kind.DECOR, TileValues(image), line.word))


def read_title(source: Source, value: bytes, offset: int) -> str | None:
    """Return the title in a form that is safe to show, and that reads back the same once it is written.

    Blanks of any kind become spaces and control characters are escaped, which may make it too long to fit.
    """
    if not value:
        fix = f"Give the level's name on the same line, as in {example_of('TITLE')}."
        source.report("title-invalid", offset, "TITLE has no text", fix)
    title = printable(re.sub(r"\s", " ", value.decode()))
    return title.encode()[: MAX_LINE - len("TITLE ")].decode(errors="ignore").strip() or None


def read_colour(source: Source, key: str, value: bytes, offset: int) -> Colour:
    try:
        colour = parse_color(value)
    except ColourError as error:
        reason, at = error.args
        fix = "Write three whole numbers from 0 to 255 with commas between them, as in 220,100,0."
        fix = fix_for_value(value.decode(), fix)
        source.report("colour-invalid", offset + at, f"The colour of {key} is not valid: {reason}", fix)
        return 0, 0, 0
    if blank := re.search(rb"\s", value):
        cause, fix = f"The colour of {key} has blanks in it", "Write {},{},{}.".format(*colour)
        source.beyond_mandatory("blanks in a colour", "colour-invalid", offset + blank.start(), cause, fix)
    return colour


def read_fog(source: Source, value: bytes, offset: int) -> Fog | None:
    fix = "Give a colour and the number of cells at which it hides all, as in 'FOG 20,20,30 12'."
    fix = fix_for_value(value.decode(), fix)
    parts = FOG_VALUE.fullmatch(value)
    if not parts or TRAILING_COMMENT.search(value.decode()):
        cause = "FOG needs a colour and a distance, and no more"
        source.report("fog-invalid", offset + len(value), cause, fix)
        return None
    colour = read_colour(source, "FOG", parts[1], offset)
    if not DISTANCE.fullmatch(parts[2]) or not float(parts[2]):
        cause = f"The distance {quoted(parts[2].decode())} is not a number above 0 and below a billion"
        source.report("fog-invalid", offset + parts.start(2), cause, fix)
        return None
    return Fog(colour, min(float(parts[2]), MAX_FOG_DISTANCE))


def read_tile(
    source: Source, header: Header, value: bytes, offset: int, is_file: Callable[[str], bool]
) -> None:
    usage = "Write TILE <glyph> <kind> [name=value ...] [image], as in 'TILE X decor decor_barrel.xpm'."
    parts = TILE_VALUE.fullmatch(value)
    glyph = (parts[1] if parts else value).decode()
    if len(glyph) != 1 or not glyph.isprintable():
        cause = f"A glyph is one visible character, not {quoted(glyph)}" if glyph else "TILE names no glyph"
        source.report("tile-invalid", offset, cause, usage)
        header.excused.update(word[:1] for word in value.decode().split()[:2])
    elif glyph in MANDATORY:
        fix = "Choose a glyph other than 0 1 N S E W."
        source.report("tile-invalid", offset, f"The glyph {quoted(glyph)} cannot be redefined", fix)
    elif glyph in header.tiles:
        report_duplicate(source, f"TILE {glyph}", offset, header.tiles[glyph].offset)
    elif not glyph.isascii() and len(header.wide_glyphs) == MAX_WIDE_GLYPHS:
        cause = f"Over {MAX_WIDE_GLYPHS} glyphs outside ASCII are declared"
        source.report("too-large", offset, cause, "Use fewer.")
    elif not parts:
        source.report("tile-invalid", offset + len(value), f"TILE {glyph} names no kind", usage)
        header.tiles[glyph] = TileDeclaration(Kind.WALL, TileValues(), offset)
    else:
        kind = read_kind(source, parts[2].decode(), offset + parts.start(2))
        values = read_values(source, offset + parts.start(3), offset + len(value), is_file)
        header.tiles[glyph] = TileDeclaration(kind, values, offset)


def read_kind(source: Source, word: str, offset: int) -> Kind:
    """An unknown kind counts as a wall, so that its glyph causes no further fault."""
    if word not in DECLARABLE:
        close = difflib.get_close_matches(word[:40].lower(), DECLARABLE, n=1)
        fix = f"Did you mean {close[0]}? " if close else ""
        if "=" in word:
            fix = f"The kind comes before the values, as in 'floor {printable(word[:40])}'. "
        cause = f"Unknown kind of tile {quoted(word)}"
        source.report("tile-invalid", offset, cause, f"{fix}The kinds are {', '.join(DECLARABLE)}.")
    return DECLARABLE.get(word, Kind.WALL)
