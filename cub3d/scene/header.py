"""Read a scene's header. `_parse.parse` reads the six mandatory lines, and hands the others to this module.

Files are only named here. `lookup.py` finds them, and `loaded_header.py` holds what was found.
"""

import difflib
import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from cub3d._parse import (
    MAX_LINE,
    NAMES_A_FILE,
    REQUIRED,
    FileName,
    all_attributes_assigned,
    assign_attribute,
    parse,
    read_colour,
)
from cub3d.images.pixels import Colour
from cub3d.scene.model import Fog
from cub3d.scene.sections import FileSections, Line
from cub3d.scene.source import Source
from cub3d.scene.text_detection import TRAILING_COMMENT
from cub3d.scene.tiles import DECLARABLE, MANDATORY, Kind
from cub3d.scene.unknown_lines import report_unknown_line
from cub3d.scene.values import (
    BadValueError,
    TileValues,
    check_values_for_kind,
    plain_text,
    read_number,
    read_values,
    warn_of_unused_values,
)
from cub3d.text import printable, quoted

MAX_WIDE_GLYPHS = 128
MAX_FOG_DISTANCE = 999_999_999.999  # A longer run of nines would round up to a billion, which is refused.
MAX_PAR = 86_400  # seconds
MAX_STORY = 1000  # characters
KIND_SYNONYMS = {"elevator": "lift", "platform": "lift", "button": "switch", "lever": "switch"}
OLD_SPRITE_GLYPH = "2"  # what the S line of the old 42 subject gives an image to
RESOLUTION = re.compile(r"R[ \t]+\d+[ \t]+\d+")
TILE_VALUE = re.compile(rb"([^ \t]+)[ \t]+([^ \t]+)[ \t]*(.*)")  # a glyph, a kind, and the rest
FOG_VALUE = re.compile(rb"(.*[^, \t])[ \t]+([^, \t]+)")  # a colour and a distance
DISTANCE = re.compile(rb"\d{1,9}(?:\.\d*)?|\.\d+")


class TileDeclaration(NamedTuple):
    """What a TILE line says of its glyph, and the offset of that glyph in the text."""

    kind: Kind
    values: TileValues
    offset: int


@dataclass
class Header:
    """What the lines of a header say. `files` and `colours` are by identifier, and `tiles` is by glyph."""

    files: dict[str, FileName] = field(default_factory=dict)
    colours: dict[str, Colour] = field(default_factory=dict)
    tiles: dict[str, TileDeclaration] = field(default_factory=dict)
    fog: Fog | None = None
    ambient: Colour | None = None
    title: str | None = None
    par: float | None = None
    story: str | None = None
    # Glyphs whose TILE line is reported as bad. They are not reported again where the grid uses them.
    bad_glyphs: set[str] = field(default_factory=set)

    @property
    def wide_glyphs(self) -> list[str]:
        """The declared glyphs outside ASCII, in the order of their codes."""
        return [glyph for glyph in self.tiles if not glyph.isascii()]


def read_header(source: Source, sections: FileSections, is_file: Callable[[str], bool]) -> Header:
    """Read every line that is not a row of the grid, and report the faults.

    `is_file` says whether a name is that of a file, which tells an oddly named image from TILE values.
    """
    header, grid_start = Header(), sections.grid_start
    old_lines = find_old_subject_lines(sections)
    read_other = functools.partial(read_extension, source, header, is_file)
    given = parse(source, [*sections.entries, *old_lines], header, read_other)
    if not source.failed:
        for tile in header.tiles.values():
            warn_of_unused_values(source, tile.kind, tile.values, header.ambient is not None)
    for line in sections.comments:
        cause = "The mandatory format has no comments"
        source.beyond_mandatory("comments", "key-unknown", line.word, cause, "Delete this line.")
    if grid_start is not None and (late := [line for line in sections.entries if line.start > grid_start]):
        keys = ", ".join(dict.fromkeys(line.first_word for line in late))
        cause = f"The grid starts at line {source.line_of(grid_start)}, before {keys}"
        source.report("key-misplaced", late[0].word, cause, "Move the grid below the whole header.")
    unknown = [line for line in sections.unknown_lines if line not in old_lines]
    given |= report_unknown_lines(source, sections, header, unknown, set(REQUIRED) - given)
    all_attributes_assigned(source, given, grid_start)
    return header


def find_old_subject_lines(sections: FileSections) -> list[Line]:
    """Return the lines `R width height` and `S image`, which an older version of the 42 subject required.

    If the header has no SO, a line that starts with S is more likely a mistyped SO.
    """
    has_south = any(line.identifier == "SO" for line in sections.entries)

    def is_sprite(line: Line) -> bool:
        starts_with_s = line.sample[:2] in ("S ", "S\t")
        return has_south and starts_with_s and bool(NAMES_A_FILE.match(line.sample[2:].lstrip().encode()))

    grid_start = sections.grid_start
    above = (line for line in sections.unknown_lines if grid_start is None or line.start < grid_start)
    return [line for line in above if RESOLUTION.fullmatch(line.sample) or is_sprite(line)]


def report_unknown_lines(
    source: Source, sections: FileSections, header: Header, lines: list[Line], missing: set[str]
) -> set[str]:
    """Report each line. Return those of the `missing` identifiers that these lines seem to misspell."""
    # A value that has slipped to the line below its identifier is reported once, at the identifier.
    slipped = {sections.line_from(line.end) for line in sections.entries if line.value == line.end}
    meant = set[str]()
    for line in lines:
        if line.sample.lower().startswith("tile"):
            header.bad_glyphs.update(line.sample[4:].split()[:1])
        after_grid = bool(sections.row_blocks) and line.start > sections.row_blocks[-1].start
        if line not in slipped and (key := report_unknown_line(source, line, missing - meant, after_grid)):
            meant.add(key)
    return meant


def read_extension(
    source: Source, header: Header, is_file: Callable[[str], bool], key: str, line: Line
) -> None:
    """Read a line that the mandatory format does not have."""
    value = source.text[line.value : line.end]
    if key in ("R", "S"):
        read_old_subject_line(source, header, key, line)
        return
    cause = f"{key} is not in the mandatory format"
    source.beyond_mandatory("extensions", "key-unknown", line.word, cause, "Delete this line.")
    if key == "TILE":
        read_tile(source, header, value, line.value, is_file)
    elif key == "TITLE":
        header.title = read_title(source, value, line.value)
    elif key == "PAR":
        header.par = read_par(source, value, line.value)
    elif key == "STORY":
        header.story = read_story(source, value, line.value)
    elif key == "AMBIENT":
        header.ambient = read_colour(source, key, value, line.value)
    elif key == "FOG":
        header.fog = read_fog(source, value, line.value)
    else:  # SKY, MUSIC and NEXT name a file, as NO does.
        assign_attribute(source, header, key, line)


def read_old_subject_line(source: Source, header: Header, key: str, line: Line) -> None:
    """Read R or S. R changes nothing, as the player chooses the window's size. A TILE line overrides S."""
    cause = f"The identifier {key} belongs to an old version of the subject"
    source.beyond_mandatory("the former subject", "key-unknown", line.word, cause, "Delete this line.")
    if key == "S":
        image = FileName(source.text[line.value : line.end].decode(), line.value)
        header.tiles.setdefault(OLD_SPRITE_GLYPH, TileDeclaration(Kind.DECOR, TileValues(image), line.word))


def read_title(source: Source, value: bytes, offset: int) -> str | None:
    """Return the title in a form that is safe to show, and that reads back the same once it is written.

    Blanks of any kind become spaces. Control characters are escaped, and the result is cut to fit a line.
    """
    if not value:
        fix = "Give the level's name on the same line, as in 'TITLE The Cellar'."
        source.report("title-invalid", offset, "TITLE has no text", fix)
    title = printable(re.sub(r"\s", " ", value.decode()))
    return title.encode()[: MAX_LINE - len("TITLE ")].decode(errors="ignore").strip() or None


def read_par(source: Source, value: bytes, offset: int) -> float | None:
    try:
        return read_number(value.decode(), 0, MAX_PAR, above=True)
    except BadValueError as error:
        cause = f"The time {quoted(value.decode())} {error.args[0]}" if value else "PAR has no time"
        fix = "Give the time to beat in seconds, as in 'PAR 90' for 1:30."
        source.report_value("par-invalid", offset, cause, fix, value)
        return None


def read_story(source: Source, value: bytes, offset: int) -> str | None:
    story = plain_text(value.decode())
    if not story:
        fix = "Give the text on the same line, as in 'STORY The cellar has flooded.'"
        source.report("story-invalid", offset, "STORY has no text", fix)
    elif len(story) > MAX_STORY:
        cause = f"The story has {len(story):,} characters, over the limit of {MAX_STORY:,}"
        source.report("story-invalid", offset, cause, "Shorten it.")
    return story or None


def read_fog(source: Source, value: bytes, offset: int) -> Fog | None:
    fix = "Give a colour and the number of cells at which it hides all, as in 'FOG 20,20,30 12'."
    parts = FOG_VALUE.fullmatch(value)
    if not parts or TRAILING_COMMENT.search(value.decode()):
        cause = "FOG needs a colour and a distance, and no more"
        source.report_value("fog-invalid", offset + len(value), cause, fix, value)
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
    """Read what follows the word TILE into `header.tiles`."""
    usage = "Write TILE <glyph> <kind> [name=value ...] [image], as in 'TILE X decor decor_barrel.xpm'."
    parts = TILE_VALUE.fullmatch(value)
    glyph = (parts[1] if parts else value).decode()
    if len(glyph) != 1 or not glyph.isprintable():
        cause = f"A glyph is one visible character, not {quoted(glyph)}" if glyph else "TILE names no glyph"
        source.report("tile-invalid", offset, cause, usage)
        header.bad_glyphs.update(word[:1] for word in value.decode().split()[:2])
    elif glyph in MANDATORY:
        fix = "Choose a glyph other than 0 1 N S E W."
        source.report("tile-invalid", offset, f"The glyph {quoted(glyph)} cannot be redefined", fix)
    elif glyph in header.tiles:
        source.report_duplicate(f"TILE {glyph}", offset, header.tiles[glyph].offset)
    elif not glyph.isascii() and len(header.wide_glyphs) == MAX_WIDE_GLYPHS:
        cause = f"Over {MAX_WIDE_GLYPHS} glyphs outside ASCII are declared"
        source.report("too-large", offset, cause, "Use fewer.")
    elif not parts:
        source.report("tile-invalid", offset + len(value), f"TILE {glyph} names no kind", usage)
        header.tiles[glyph] = TileDeclaration(Kind.WALL, TileValues(), offset)
        header.bad_glyphs.add(glyph)
    else:
        kind = read_kind(source, parts[2].decode(), offset + parts.start(2))
        values = read_values(source, offset + parts.start(3), offset + len(value), is_file)
        if parts[2].decode() in DECLARABLE:
            check_values_for_kind(source, kind, values, offset + parts.start(2))
        else:
            header.bad_glyphs.add(glyph)
            values.target, values.drop = (), None
        header.tiles[glyph] = TileDeclaration(kind, values, offset)


def read_kind(source: Source, word: str, offset: int) -> Kind:
    """Return the kind of this name. An unknown one counts as a wall, so its glyph causes no further fault."""
    if word not in DECLARABLE:
        close = difflib.get_close_matches(word[:40].lower(), [*DECLARABLE, *KIND_SYNONYMS], n=1)
        fix = f"Did you mean {KIND_SYNONYMS.get(close[0], close[0])}? " if close else ""
        if "=" in word:
            fix = f"The kind comes before the values, as in 'floor {printable(word[:40])}'. "
        cause = f"Unknown kind of tile {quoted(word)}"
        source.report("tile-invalid", offset, cause, f"{fix}The kinds are {', '.join(DECLARABLE)}.")
    return DECLARABLE.get(word, Kind.WALL)
