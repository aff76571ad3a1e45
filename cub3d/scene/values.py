"""Read what follows the kind on a TILE line: `name=value` pairs, and then an image."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from cub3d._parse import ColourError, FileName, parse_color
from cub3d.images.pixels import Colour
from cub3d.scene.source import Source
from cub3d.scene.tiles import (
    CAN_FIRE,
    DECLARABLE,
    DOORS,
    ENEMIES,
    FLOORS,
    PICKUPS,
    SOLIDS,
    THINGS,
    WALLS,
    Kind,
    Light,
)
from cub3d.text import printable, quoted

MAX_Z, MAX_TOP, MAX_SIZE, MAX_REACH, MAX_FRAMES = 64, 128, 16, 100, 8192
MAX_HURT, MAX_HEALTH, MAX_SPEED, MAX_DAMAGE, MAX_AMOUNT = 1000, 1_000_000, 5, 100, 1_000_000
MAX_SAY, MAX_NAME = 200, 40  # characters
DIRECTIONS = ("east", "south", "west", "north")  # in quarter turns from angle 0
SYNONYMS = {
    "h": "z", "height": "z", "roof": "ceiling", "wall": "side", "scale": "size", "glow": "light",
    "hp": "health", "tag": "target", "message": "say", "text": "say",
}  # fmt: skip
AREA_NAMES = ("z", "top", "floor", "ceiling", "side")
OPEN_SKY = "sky"  # ceiling=sky shows the SKY
OPENING_QUOTES = "\"'\u2018\u201c\u201e\xab"
# The groups are the name, any blanks before the `=`, the value, and any blanks after it.
PAIR = re.compile(rb'([A-Za-z]+)([ \t]*)=("[^"]*"?|[^ \t]*)([ \t]*)')
# A quote is a glyph too, so it opens nothing in these values.
GLYPH_PAIR = re.compile(rb"(target|drop)()=([^ \t]*)([ \t]*)")
NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


class BadValueError(ValueError):
    """The arguments are the fault, worded as the end of a sentence, and its offset within the value."""


class NamedGlyph(NamedTuple):
    """A glyph that a value names, and its offset in the text."""

    glyph: str
    offset: int


@dataclass
class TileValues:
    """The values of a TILE line. `places` has the offset in the text of each name that the line gives."""

    image: FileName | None = None
    z: float = 0.0
    top: float | None = None
    floor: FileName | None = None
    ceiling: FileName | None = None
    side: FileName | None = None
    above: FileName | None = None
    light: Light | None = None
    size: float | None = None
    face: int | None = None
    patrol: int | None = None
    clear: Colour | None = None
    frames: int | None = None
    target: tuple[NamedGlyph, ...] = ()
    say: str | None = None
    hurt: float = 0.0
    to: float | None = None
    health: int | None = None
    speed: float = 1.0
    damage: float = 1.0
    name: str | None = None
    drop: NamedGlyph | None = None
    amount: int | None = None
    places: dict[str, int] = field(default_factory=dict)


def default_top(z: float, to: float | None) -> float:
    """Return the ceiling of a tile that gives no top=: one cell above the highest that its floor goes."""
    return (z if to is None else max(z, to)) + 1


def read_number(text: str, least: float, most: float, *, above: bool = False) -> float:
    """Read a number from `least` to `most`. With `above`, `least` itself is refused."""
    if not NUMBER.fullmatch(text):
        if text.endswith(","):
            raise BadValueError("ends in a comma, but only a blank separates values", 0)
        has_comma = NUMBER.fullmatch(text.replace(",", "."))
        raise BadValueError("has a comma for its decimal point" if has_comma else "is not a number", 0)
    value = float(text)
    if not least <= value <= most or (above and value == least):
        span = f"above {least} and at most {most:,}" if above else f"from {least} to {most:,}"
        raise BadValueError(f"is not {span}", 0)
    return value


def read_count(text: str, most: int) -> int:
    value = read_number(text, 1, most)
    if not value.is_integer():
        raise BadValueError("is not a whole number", 0)
    return int(value)


def read_rgb(text: str) -> Colour:
    try:
        return parse_color(text.encode())
    except ColourError as error:
        raise BadValueError(f"is not valid: {error.args[0]}", error.args[1]) from None


def read_light(text: str) -> Light:
    if text.count(",") != 3 or text.endswith(","):
        raise BadValueError("is not four numbers, red, green, blue and cells, with commas and no blanks", 0)
    channels, _, reach = text.rpartition(",")
    colour = read_rgb(channels)
    try:
        return Light(colour, read_number(reach.strip(), 0, MAX_REACH, above=True))
    except BadValueError as error:
        raise BadValueError(f"has a distance that {error.args[0]}", len(channels) + 1) from None


def read_image_name(text: str) -> str:
    if re.fullmatch(r"[\d, ]+|#[0-9a-fA-F]+", text):
        raise BadValueError("is a colour, where only an image can stand", 0)
    return text


def read_direction(text: str) -> int:
    if text not in DIRECTIONS:
        raise BadValueError("is not north, south, west or east", 0)
    return DIRECTIONS.index(text)


def plain_text(text: str) -> str:
    """Make text safe to show: blanks of any kind become spaces, and control characters are escaped."""
    return printable(re.sub(r"\s", " ", text)).strip()


def read_text(text: str, most: int) -> str:
    if '"' in text:
        raise BadValueError("holds a double quote", len(text[: text.index('"')].encode()))
    if not 0 < len(text := plain_text(text)) <= most:
        raise BadValueError(f"is not 1 to {most} characters long", 0)
    return text


def read_glyphs(text: str, offset: int) -> tuple[NamedGlyph, ...]:
    """Return each different glyph of the text, which starts at `offset`."""
    if len(text) > 256:
        raise BadValueError("is longer than any list of glyphs", 0)
    return tuple(NamedGlyph(c, offset + len(text[: text.index(c)].encode())) for c in dict.fromkeys(text))


def read_glyph(text: str, offset: int) -> NamedGlyph:
    if len(text) != 1:
        raise BadValueError("is not one glyph", 0)
    return NamedGlyph(text, offset)


def read_file_name(text: str, offset: int) -> FileName:
    return FileName(read_image_name(text), offset)


class ValueRule(NamedTuple):
    """How a value of a TILE line is written, and which kinds can use it."""

    example: str
    read: Callable[[str, int], object]  # takes the value's text and its offset, and may raise BadValueError
    kinds: frozenset[Kind]
    # Those kinds in words, for the error on any other kind. Without this, another kind gets only a warning.
    only_on: str = ""


def number_from(least: float, most: float, *, above: bool = False) -> Callable[[str, int], float]:
    return lambda text, _: read_number(text, least, most, above=above)


ANY = frozenset(DECLARABLE.values())
UNWALLED = ANY - SOLIDS
FIRING = "a switch, a floor, a pickup or an enemy"
VALUES = {
    "z": ValueRule("0.25", number_from(-MAX_Z, MAX_Z), UNWALLED),
    "top": ValueRule("3", number_from(-MAX_Z, MAX_TOP), UNWALLED),
    "floor": ValueRule("floor_grass.xpm", read_file_name, UNWALLED),
    "ceiling": ValueRule("sky", read_file_name, UNWALLED),
    "side": ValueRule("castle_ashlar.xpm", read_file_name, UNWALLED),
    "above": ValueRule("castle_ashlar.xpm", read_file_name, WALLS | DOORS, "a wall, a switch or a door"),
    "light": ValueRule("255,160,60,5", lambda text, _: read_light(text), ANY),
    "size": ValueRule("0.6", number_from(0, MAX_SIZE, above=True), THINGS),
    "face": ValueRule("north", lambda text, _: read_direction(text), ENEMIES),
    "patrol": ValueRule("east", lambda text, _: read_direction(text), ENEMIES),
    "clear": ValueRule("0,0,0", lambda text, _: read_rgb(text), ANY),
    "frames": ValueRule("4", lambda text, _: read_count(text, MAX_FRAMES), ANY),
    "target": ValueRule("GH", read_glyphs, CAN_FIRE | {Kind.TELEPORT}, f"a teleport, {FIRING}"),
    "say": ValueRule('"A door opens"', lambda text, _: read_text(text, MAX_SAY), CAN_FIRE, FIRING),
    "hurt": ValueRule(
        "20", number_from(0, MAX_HURT), frozenset({Kind.FLOOR, Kind.LIFT}), "a floor or a lift"
    ),
    "to": ValueRule("2", number_from(-MAX_Z, MAX_Z), frozenset({Kind.LIFT}), "a lift"),
    "health": ValueRule("200", lambda text, _: read_count(text, MAX_HEALTH), ENEMIES, "an enemy"),
    "speed": ValueRule("1.5", number_from(0, MAX_SPEED), ENEMIES, "an enemy"),
    "damage": ValueRule("2", number_from(0, MAX_DAMAGE), ENEMIES, "an enemy"),
    "name": ValueRule('"The Keeper"', lambda text, _: read_text(text, MAX_NAME), ENEMIES, "an enemy"),
    "drop": ValueRule("@", read_glyph, ENEMIES, "an enemy"),
    "amount": ValueRule(
        "50", lambda text, _: read_count(text, MAX_AMOUNT), PICKUPS, "a pickup other than a key"
    ),
}
NEEDED_VALUES = {Kind.LIFT: "to", Kind.TELEPORT: "target"}
# Two common slips: a pair after the image, and a name with a blank or a colon in place of its `=`.
LATE_PAIR = re.compile(rb"[ \t](%b)=" % "|".join(VALUES).encode())
UNJOINED_PAIR = re.compile(rb"(%b)[ \t:](?!.*\.[A-Za-z])" % "|".join(VALUES).encode())
UNQUOTED_TEXT = re.compile(rb'(say|name)=[^" \t]+[ \t]+$')
LONE_GLYPHS = re.compile(r"\S(?:[ \t]+\S)*(?:$|[ \t]+[a-z]+=)")  # the `H J` of `target=G H J`
LIKE_A_PATH = re.compile(r"\.[A-Za-z]\w*$")


def how_to_write(name: str) -> str:
    return f"Write it as in {name}={VALUES[name].example}."


def read_values(source: Source, start: int, end: int, is_file: Callable[[str], bool]) -> TileValues:
    """Read the pairs and the image between these offsets, and report their faults.

    A file's name may hold blanks, quotes and `=`, so text that names an existing file is always the image.
    """
    values, text, first = TileValues(), source.text, start
    while pair := GLYPH_PAIR.match(text, start, end) or PAIR.match(text, start, end):
        if is_file(text[start:end].decode()):
            break
        if not read_pair(source, pair, values):
            return values  # What follows may be the rest of the bad value, and one fault is enough.
        start = pair.end()
    if values.top is not None and values.top <= values.z:
        cause = f"The ceiling, at top={values.top:g}, is not above the floor, at z={values.z:g}"
        fix = f"Both count from height 0, so top={values.z + 1:g} leaves one cell of room."
        source.report("tile-invalid", values.places["top"], cause, fix)
    name = text[start:end].decode()
    if len(name) > 2 and name[0] == name[-1] == '"' and not is_file(name):
        values.image = FileName(name[1:-1], start + 1)
    elif values.target and LONE_GLYPHS.match(name) and not is_file(name):
        fix = "Write the glyphs with nothing between them, as in target=GH."
        source.report("tile-invalid", start - 1, "A blank stands between the glyphs of target=", fix)
    elif (late := LATE_PAIR.search(text, start, end)) and not is_file(name):
        cause = f"The value {late[1].decode()}= comes after {quoted(text[start : late.start()].decode())}"
        fix = "Put the image last, and any value with blanks in double quotes."
        source.report("tile-invalid", late.start(1), cause, fix)
    elif (unjoined := UNJOINED_PAIR.match(text, start, end)) and not is_file(name):
        key = unjoined[1].decode()
        source.report("tile-invalid", unjoined.end(1), f"No = follows {key}", how_to_write(key))
    elif (
        name
        and (unquoted := UNQUOTED_TEXT.search(text, first, start))
        and not LIKE_A_PATH.search(name)
        and not is_file(name)
    ):
        key = unquoted[1].decode()
        cause = f"The text of {key}= has blanks, but no double quotes around it"
        source.report("tile-invalid", start, cause, how_to_write(key))
    elif name:
        values.image = FileName(name, start)
    return values


def check_values_for_kind(source: Source, kind: Kind, values: TileValues, offset: int) -> None:
    """Report and forget each value that this kind cannot take, and report what it lacks at `offset`."""
    for name, place in list(values.places.items()):
        if VALUES[name].only_on and kind not in VALUES[name].kinds:
            cause = f"{kind.with_article.capitalize()} tile cannot take {name}="
            fix = (
                "Write hurt= instead." if name == "damage" and kind in VALUES["hurt"].kinds else "Delete it."
            )
            source.report("tile-invalid", place, cause, f"{fix} {name}= is for {VALUES[name].only_on}.")
            setattr(values, name, getattr(TileValues(), name))
            del values.places[name]
    needed = NEEDED_VALUES.get(kind)
    if needed and needed not in values.places and not source.has_error("tile-invalid", offset):
        what = "to=2, its other height" if kind is Kind.LIFT else "target=Y, the glyph of the cell of arrival"
        source.report(
            "tile-invalid", offset, f"A {kind.word} needs {needed}=", f"Add a value such as {what}."
        )
    if values.to == values.z:
        cause = f"The lift cannot move, as it starts at z={values.z:g} and goes to={values.to:g}"
        source.report(
            "tile-invalid", values.places["to"], cause, "Both count from height 0. Make them differ."
        )
    elif values.to is not None and values.top is not None and values.z < values.top <= values.to:
        cause = f"The ceiling, at top={values.top:g}, is not above the lift at to={values.to:g}"
        fix = f"Both count from height 0, so top={values.to + 1:g} leaves one cell of room."
        source.report("tile-invalid", values.places["top"], cause, fix)


def warn_of_unused_values(source: Source, kind: Kind, values: TileValues, is_lit: bool) -> None:
    """Warn of each value that changes nothing."""
    for name, offset in values.places.items():
        is_usable = kind in VALUES[name].kinds
        if name in AREA_NAMES and not is_usable:
            why = "on a wall"
            fix = "A low wall or a tower is a floor with a high z, as in 'floor z=0.5 top=2'."
        elif name == "size" and not is_usable:
            why, fix = f"on {kind.with_article}, which is not a sprite", "Delete it."
        elif not is_usable:
            why, fix = "on a tile that is not an enemy", "Delete it."
        elif name == "face" and values.patrol is not None:
            why, fix = "beside patrol=, which says where it looks", "Keep one of the two."
        elif name == "floor" and kind in FLOORS and values.image:
            why, fix = "on a floor that has an image", "Keep one of the two."
        elif name in ("clear", "frames") and not values.image:
            why, fix = "on a line that names no image", "End the line with the image."
        elif name == "light" and not is_lit:
            why, fix = "in a scene with no AMBIENT", "Add a line such as 'AMBIENT 40,40,70'."
        else:
            continue
        source.warn("value-unused", offset, f"{name}= changes nothing {why}", fix)


def read_pair(source: Source, pair: re.Match[bytes], values: TileValues) -> bool:
    """Store one pair in `values`, or report it. Return whether it is clear where the next one starts."""
    name, written, at = pair[1].decode(), pair[3].decode(), pair.start(3)
    if name not in VALUES:
        close = difflib.get_close_matches(name[:40].lower(), [*VALUES, *SYNONYMS], n=1)
        fix = f"Did you mean {SYNONYMS.get(close[0], close[0])}=? " if close else ""
        fix += f"The values are {', '.join(VALUES)}. If this is an image, check its path."
        source.report("tile-invalid", pair.start(), f"Unknown value {quoted(name)}", fix)
        return not pair[2] and bool(written) and not written.endswith(",")
    fix, is_quoted = how_to_write(name), written.startswith('"')
    is_bare = pair.re is GLYPH_PAIR and not (is_quoted and len(written) > 2 and written.endswith('"'))
    if pair[2] or not (written if is_bare else written.strip('"')):
        cause = f"A blank stands between {name} and its =" if pair[2] else f"Nothing follows {name}="
        source.report("tile-invalid", pair.start(2) if pair[2] else at, cause, fix)
        return False
    is_closed = written.endswith('"') and (pair[4] or pair.end() == pair.endpos)
    if is_bare:
        is_quoted = False
    elif written[0] in OPENING_QUOTES and not (is_quoted and is_closed):
        cause = f"The value of {name} does not stand between plain double quotes"
        fix = fix if name in ("say", "name") else 'Write it as in floor="my floor.png".'
        source.report("tile-invalid", at, cause, fix)
        return False
    if name in values.places:
        source.report("tile-invalid", pair.start(), f"{name}= is given twice", "Keep one of the two.")
        return True
    value, at = (written[1:-1], at + 1) if is_quoted else (written, at)
    try:
        setattr(values, name, VALUES[name].read(value, at))
    except BadValueError as error:
        reason, skip = error.args
        fix += " A teleport names its cell with target=." * (name == "to" and value.isalpha())
        source.report("tile-invalid", at + skip, f"The value of {name}, {quoted(value)}, {reason}", fix)
        return not written.endswith(",")
    values.places[name] = pair.start()
    return True
