"""Read what follows the kind on a TILE line: `name=value` pairs, and then an image."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from cub3d._parse import ColourError, FileName, parse_color
from cub3d.images.pixels import Colour
from cub3d.scene.source import Source
from cub3d.scene.tiles import ENEMIES, Kind, Light, TileShape
from cub3d.text import quoted

MAX_Z, MAX_TOP, MAX_SIZE, MAX_REACH, MAX_FRAMES = 64, 128, 16, 100, 8192
DIRECTIONS = ("east", "south", "west", "north")  # in quarter turns from angle 0
EXAMPLES = {
    "z": "0.25", "top": "3", "floor": "floor_grass.xpm", "ceiling": "sky", "side": "castle_ashlar.xpm",
    "light": "255,160,60,5", "size": "0.6", "face": "north", "patrol": "east",
    "clear": "0,0,0", "frames": "4",
}  # fmt: skip
SYNONYMS = {"h": "z", "height": "z", "roof": "ceiling", "wall": "side", "scale": "size", "glow": "light"}
AREA_NAMES = ("z", "top", "floor", "ceiling", "side")
OPEN_SKY = "sky"  # ceiling=sky shows the SKY
OPENING_QUOTES = "\"'\u2018\u201c\u201e\xab"
# The groups are the name, any blanks before the `=`, the value, and any blanks after it.
PAIR = re.compile(rb'([A-Za-z]+)([ \t]*)=("[^"]*"?|[^ \t]*)([ \t]*)')
# Two common slips: a pair after the image, and a name with a blank or a colon in place of its `=`.
LATE_PAIR = re.compile(rb"[ \t](%b)=" % "|".join(EXAMPLES).encode())
UNJOINED_PAIR = re.compile(rb"(%b)[ \t:](?!.*\.[A-Za-z])" % "|".join(EXAMPLES).encode())
NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


class BadValueError(ValueError):
    """The arguments are the fault, worded as the end of a sentence, and its offset within the value."""


@dataclass
class TileValues:
    """The values of a TILE line. `places` has the offset in the text of each name that the line gives."""

    image: FileName | None = None
    z: float = 0.0
    top: float | None = None
    floor: FileName | None = None
    ceiling: FileName | None = None
    side: FileName | None = None
    light: Light | None = None
    size: float | None = None
    face: int | None = None
    patrol: int | None = None
    clear: Colour | None = None
    frames: int | None = None
    places: dict[str, int] = field(default_factory=dict)


def read_number(text: str, least: float, most: float, *, above: bool = False) -> float:
    """Read a number from `least` to `most`. With `above`, `least` itself is refused."""
    if not NUMBER.fullmatch(text):
        if text.endswith(","):
            raise BadValueError("ends in a comma, but only a blank separates values", 0)
        has_comma = NUMBER.fullmatch(text.replace(",", "."))
        raise BadValueError("has a comma for its decimal point" if has_comma else "is not a number", 0)
    value = float(text)
    if not least <= value <= most or (above and value == least):
        span = f"above {least} and at most {most:,}" if above else f"from {least} to {most}"
        raise BadValueError(f"is not {span}", 0)
    return value


def read_frame_count(text: str) -> int:
    value = read_number(text, 1, MAX_FRAMES)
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


READERS: dict[str, Callable[[str], object]] = {
    "z": lambda text: read_number(text, -MAX_Z, MAX_Z),
    "top": lambda text: read_number(text, -MAX_Z, MAX_TOP),
    "light": read_light,
    "size": lambda text: read_number(text, 0, MAX_SIZE, above=True),
    "face": read_direction,
    "patrol": read_direction,
    "clear": read_rgb,
    "frames": read_frame_count,
}


def how_to_write(name: str) -> str:
    return f"Write it as in {name}={EXAMPLES.get(name)}."


def read_values(source: Source, start: int, end: int, is_file: Callable[[str], bool]) -> TileValues:
    """Read the pairs and the image between these offsets, and report their faults.

    A file's name may hold blanks, quotes and `=`, so text that names an existing file is always the image.
    """
    values, text = TileValues(), source.text
    while (pair := PAIR.match(text, start, end)) and not is_file(text[start:end].decode()):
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
    elif (late := LATE_PAIR.search(text, start, end)) and not is_file(name):
        cause = f"The value {late[1].decode()}= comes after {quoted(text[start : late.start()].decode())}"
        fix = "Put the image last, and any value with blanks in double quotes."
        source.report("tile-invalid", late.start(1), cause, fix)
    elif (unjoined := UNJOINED_PAIR.match(text, start, end)) and not is_file(name):
        key = unjoined[1].decode()
        source.report("tile-invalid", unjoined.end(1), f"No = follows {key}", how_to_write(key))
    elif name:
        values.image = FileName(name, start)
    return values


def warn_of_unused_values(source: Source, kind: Kind, values: TileValues, is_lit: bool) -> None:
    """Warn of each value that changes nothing."""
    for name, offset in values.places.items():
        if name in AREA_NAMES and kind.shape is TileShape.BLOCK:
            why, fix = (
                "on a wall",
                "A low wall or a tower is a floor with a high z, as in 'floor z=0.5 top=2'.",
            )
        elif name == "size" and kind.shape is not TileShape.SPRITE:
            why, fix = f"on a {kind.word}, which is not a sprite", "Delete it."
        elif name in ("face", "patrol") and kind not in ENEMIES:
            why, fix = "on a tile that is not an enemy", "Delete it."
        elif name == "face" and values.patrol is not None:
            why, fix = "beside patrol=, which says where it looks", "Keep one of the two."
        elif name == "floor" and kind is Kind.FLOOR and values.image:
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
    fix = how_to_write(name)
    is_quoted = written.startswith('"')
    if name not in EXAMPLES:
        close = difflib.get_close_matches(name[:40].lower(), [*EXAMPLES, *SYNONYMS], n=1)
        fix = f"Did you mean {SYNONYMS.get(close[0], close[0])}=? " if close else ""
        fix += f"The values are {', '.join(EXAMPLES)}. If this is an image, check its path."
        source.report("tile-invalid", pair.start(), f"Unknown value {quoted(name)}", fix)
        return not pair[2] and bool(written) and not written.endswith(",")
    if pair[2] or not written.strip('"'):
        cause = f"A blank stands between {name} and its =" if pair[2] else f"Nothing follows {name}="
        source.report("tile-invalid", pair.start(2) if pair[2] else at, cause, fix)
        return False
    is_closed = written.endswith('"') and (pair[4] or pair.end() == pair.endpos)
    if written[0] in OPENING_QUOTES and not (is_quoted and is_closed):
        cause = f"The value of {name} does not stand between plain double quotes"
        source.report("tile-invalid", at, cause, 'Write it as in floor="my floor.png".')
        return False
    if name in values.places:
        source.report("tile-invalid", pair.start(), f"{name}= is given twice", "Keep one of the two.")
        return True
    value, at = (written[1:-1], at + 1) if is_quoted else (written, at)
    try:
        setattr(
            values, name, READERS[name](value) if name in READERS else FileName(read_image_name(value), at)
        )
    except BadValueError as error:
        reason, skip = error.args
        source.report("tile-invalid", at + skip, f"The value of {name}, {quoted(value)}, {reason}", fix)
        return not written.endswith(",")
    values.places[name] = pair.start()
    return True
