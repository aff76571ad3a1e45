"""The table of scenes, files and arguments on which a parser is judged.

The subject, which is the school's assignment, makes each case VALID or INVALID, or leaves it OPEN to the
student.
"""

import itertools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from cub3d.tester.inputs.fixtures import HEADER, SCENE, SceneFixture, grid, header, scene_text
from cub3d.tester.inputs.rooms import COMPASS, room
from cub3d.tester.inputs.textures import FACES

Expectation = Literal["valid", "invalid", "open"]
Row = tuple[str, Expectation, str, str | SceneFixture]  # a name, the expectation, what it is, and the input

VALID: Expectation = "valid"
INVALID: Expectation = "invalid"
OPEN: Expectation = "open"

ROOM = ("1111111", "1000001", "100N001", "1000001", "1111111")
PLAIN = scene_text(ROOM)
LINES = header().splitlines()
RAGGED = (
    "      111111111111",
    "      100000100001",
    "      101100000001",
    "111111101000011111111",
    "100000000001000000001",
    "111011111001110N01111",
    "110000011000000001",
    "110111011111111111",
    "111111111",
)


@dataclass(frozen=True)
class ParserCase:
    """One row of the table.

    `what` describes the input in messages, and `topic` is the function that made the row.
    """

    name: str
    expectation: Expectation
    what: str
    fixture: SceneFixture
    topic: str


def with_header(**changes: str | None) -> str:
    """Return the plain scene with some header lines replaced or dropped."""
    return scene_text(ROOM, **changes)


def rows(*texts: str) -> str:
    """Return a scene with the usual header and these map rows."""
    return scene_text(texts)


def cells(glyphs: dict[tuple[int, int], str], base: Sequence[str] = ROOM) -> str:
    """Return the plain scene with other glyphs at these (x, y)."""
    return rows(*("".join(glyphs.get((x, y), c) for x, c in enumerate(row)) for y, row in enumerate(base)))


def with_player_at(x: int, y: int, letter: str = "N") -> str:
    return cells({(3, 2): "0", (x, y): letter})


def large(width: int, height: int) -> str:
    """Return a scene whose map is one empty room of this size."""
    return rows(*(row.replace("P", "N") for row in room(1, width - 4, 1, height - 4)))


def arguments() -> Iterator[Row]:
    yield "no-argument", INVALID, "no argument", SceneFixture("scene.cub", PLAIN, ())
    yield "empty-argument", INVALID, "an empty argument", SceneFixture("scene.cub", PLAIN, ("",))
    yield "two-arguments", OPEN, "a second argument", SceneFixture("scene.cub", PLAIN, (SCENE, SCENE))
    for name, expectation, file_name in [
        ("txt", INVALID, "scene.txt"),
        ("none", INVALID, "scene"),
        ("short", INVALID, "scene.cu"),
        ("long", INVALID, "scene.cube"),
        ("no-dot", INVALID, "scenecub"),
        ("inside", INVALID, "scene.cub.txt"),
        ("one-letter", INVALID, "s"),
        ("twice", VALID, "scene.cub.cub"),
        ("dots", VALID, "my.scene.cub"),
        ("brief", VALID, "s.cub"),
        ("alone", OPEN, ".cub"),
        ("capitals", OPEN, "scene.CUB"),
    ]:
        yield f"extension-{name}", expectation, f"a file called {file_name}", SceneFixture(file_name, PLAIN)


def files() -> Iterator[Row]:
    yield "file-missing", INVALID, "a file that does not exist", SceneFixture("missing.cub", "")
    yield "file-folder", INVALID, "a folder called folder.cub", SceneFixture("folder.cub", "")
    if os.geteuid():  # Root can read any file.
        yield "file-locked", INVALID, "a file that may not be read", SceneFixture("locked.cub", PLAIN)
    yield "file-empty", INVALID, "an empty file", ""
    yield "file-newlines", INVALID, "a file of empty lines", "\n\n\n\n"
    yield "file-spaces", INVALID, "a file of spaces", "    \n  \n"
    yield "file-prose", INVALID, "a file of prose", "Once upon a time\nthere was a maze.\n"
    yield "file-binary", INVALID, "a binary file", "\x7fELF\x02\x01\x01\0\0\udcff\udcfe\x03\n\udc80\0" * 20
    yield "file-long-line", INVALID, "one line of 5,000 letters", "x" * 5000 + "\n"
    yield "file-crlf", OPEN, "CRLF line ends", PLAIN.replace("\n", "\r\n")
    yield "file-bom", OPEN, "a byte order mark", "\ufeff" + PLAIN


def layout() -> Iterator[Row]:
    below = "\n" + grid(ROOM)
    yield "plain", VALID, "the plainest scene", PLAIN
    yield (
        "final-newline",
        VALID,
        "a newline after the last row",
        SceneFixture("scene.cub", PLAIN, keeps_ending=True),
    )
    yield "no-final-newline", VALID, "no newline after the last row", PLAIN[:-1]
    yield "no-empty-lines", VALID, "no empty line in the header", header() + below
    yield "empty-lines", VALID, "empty lines between the elements", header().replace("\n", "\n\n\n") + below
    yield "map-far-below", VALID, "many empty lines above the map", header() + "\n" * 9 + below
    yield "order-reversed", VALID, "the elements in reverse order", grid(LINES[::-1]) + below
    yield "order-colours-first", VALID, "the colours first", grid(LINES[4:] + LINES[:4]) + below
    yield "order-mixed", VALID, "colours among the textures", grid(LINES[::2] + LINES[1::2]) + below
    yield "spaces-before-path", VALID, "several spaces before a path", with_header(NO="NO    <no>")
    yield "spaces-before-colour", VALID, "several spaces before a colour", with_header(F="F    1,2,3")
    yield "empty-lines-first", OPEN, "empty lines at the top", "\n\n" + PLAIN
    yield "map-right-below", OPEN, "no empty line above the map", header() + grid(ROOM)
    yield "empty-lines-last", OPEN, "empty lines below the map", PLAIN + "\n\n"
    yield "line-of-spaces", OPEN, "a line of spaces above the map", header() + "   \n" + grid(ROOM)
    yield "indented", OPEN, "spaces before an identifier", with_header(SO="  SO <so>")
    yield "spaces-after-path", OPEN, "spaces after a path", with_header(WE="WE <we>  ")
    yield "spaces-after-colour", OPEN, "spaces after a colour", with_header(C="C 1,2,3  ")
    yield "tab-before-path", OPEN, "a tab before a path", with_header(EA="EA\t<ea>")
    yield "comment", OPEN, "a line that starts with #", "# a room\n" + PLAIN
    yield "resolution", OPEN, "the former subject's R line", "R 640 480\n" + PLAIN


def identifiers() -> Iterator[Row]:
    for key, value in HEADER.items():
        name, whole = key.lower(), f"{key} {value}"
        yield f"{name}-absent", INVALID, f"no {key} line", with_header(**{key: None})
        yield f"{name}-twice", INVALID, f"two {key} lines", with_header(**{key: f"{whole}\n{whole}"})
        yield f"{name}-bare", INVALID, f"{key} with nothing after it", with_header(**{key: key})
    yield "no-for-so", INVALID, "NO twice, in place of SO", with_header(SO="NO <so>")
    yield "f-for-c", INVALID, "F twice, in place of C", with_header(C="F 1,2,3")
    yield "seventh-line", INVALID, "NO again after all six", with_header(C="C 1,2,3\nNO <so>")
    yield "identifier-unknown", INVALID, "an unknown identifier", with_header(WE="XY <no>\nWE <we>")
    yield "identifier-word", INVALID, "a stray word in the header", with_header(WE="hello\nWE <we>")
    yield "identifier-longer", INVALID, "NOO in place of NO", with_header(NO="NOO <no>")
    yield "identifier-colour-longer", INVALID, "FF in place of F", with_header(F="FF 1,2,3")
    yield "identifier-shorter", INVALID, "N in place of NO", with_header(NO="N <no>")
    yield "identifier-lower", INVALID, "no in place of NO", with_header(NO="no <no>")
    yield "identifier-joined", OPEN, "no space after NO", with_header(NO="NO<no>")
    yield "identifier-colour-joined", OPEN, "no space after F", with_header(F="F1,2,3")
    yield "header-absent", INVALID, "a map with no header", grid(ROOM)


def textures() -> Iterator[Row]:
    for face in FACES:
        what = f"a texture for {face} that does not exist"
        yield f"{face.lower()}-missing", INVALID, what, with_header(**{face: f"{face} <missing>"})
    yield "texture-folder", INVALID, "a folder as a texture", with_header(NO="NO <folder>")
    yield "texture-empty", INVALID, "an empty file as a texture", with_header(SO="SO <empty>")
    yield "texture-prose", INVALID, "a text file as a texture", with_header(EA="EA <prose>")
    if os.geteuid():
        yield "texture-locked", INVALID, "a texture that may not be read", with_header(WE="WE <locked>")
    yield "texture-spaces", INVALID, "only spaces for a path", with_header(NO="NO   ")
    yield "texture-two-paths", INVALID, "two paths on one line", with_header(NO="NO <no> <so>")
    yield "texture-word-after", INVALID, "a word after a path", with_header(SO="SO <so> hello")
    yield "texture-swapped", VALID, "the files in another order", with_header(NO="NO <ea>", EA="EA <no>")
    yield "texture-shared", OPEN, "one file for two sides", with_header(SO="SO <no>")
    yield "texture-ending", OPEN, "an image whose name ends in .txt", with_header(NO="NO <wall.txt>")
    yield "texture-no-dot-slash", OPEN, "a path without ./", with_header(NO="NO <~no>")
    yield "texture-absolute", OPEN, "an absolute path", with_header(NO="NO <@no>")
    yield "texture-space-inside", OPEN, "a space inside a path", with_header(NO="NO <red brick>")


def colours() -> Iterator[Row]:
    table: list[tuple[str, Expectation, str]] = [
        ("black", VALID, "0,0,0"),
        ("white", VALID, "255,255,255"),
        ("256", INVALID, "256,0,0"),
        ("last-256", INVALID, "0,0,256"),
        ("negative", INVALID, "10,-1,10"),
        ("two-numbers", INVALID, "10,20"),
        ("four-numbers", INVALID, "10,20,30,40"),
        ("letters", INVALID, "a,b,c"),
    ]
    for key, (name, expectation, value) in itertools.product("FC", table):
        yield f"{key.lower()}-{name}", expectation, f"{key} {value}", with_header(**{key: f"{key} {value}"})
    table = [
        ("digits", VALID, "7,42,199"),
        ("middle-256", INVALID, "0,256,0"),
        ("thousand", INVALID, "1000,0,0"),
        ("wraps-32-bits", INVALID, "4294967316,20,20"),
        ("wraps-64-bits", INVALID, "18446744073709551636,20,20"),
        ("one-number", INVALID, "10"),
        ("letter-after", INVALID, "10,20,30x"),
        ("letter-inside", INVALID, "10,2x0,30"),
        ("fraction", INVALID, "10,2.5,30"),
        ("commas-only", INVALID, ",,"),
        ("gap", INVALID, "10,,30"),
        ("no-last", INVALID, "10,20,"),
        ("comma-first", INVALID, ",10,20,30"),
        ("comma-last", INVALID, "10,20,30,"),
        ("comma-doubled", INVALID, "10,,20,30"),
        ("no-commas", INVALID, "10 20 30"),
        ("semicolons", INVALID, "10;20;30"),
        ("split-number", INVALID, "1 0,20,30"),
        ("number-after", INVALID, "10,20,30 40"),
        ("sign-only", INVALID, "10,-,30"),
        ("spaces", OPEN, "10, 20, 30"),
        ("spaces-around", OPEN, "10 , 20 , 30"),
        ("plus", OPEN, "+10,20,30"),
        ("zeros", OPEN, "010,0020,030"),
    ]
    for name, expectation, value in table:
        yield f"colour-{name}", expectation, f"F {value}", with_header(F=f"F {value}")
    yield "colour-shared", OPEN, "one colour for F and C", with_header(F="F 9,9,9", C="C 9,9,9")


def placement() -> Iterator[Row]:
    yield "map-absent", INVALID, "a header with no map", header()
    yield "map-absent-lines", INVALID, "only empty lines for a map", header() + "\n\n\n"
    yield "map-first", INVALID, "the map above the header", grid(ROOM) + "\n" + header()
    yield "map-in-header", INVALID, "C below the map", with_header(C=None) + f"\n{LINES[-1]}\n"
    yield "map-then-element", INVALID, "F again below the map", PLAIN + "\nF 1,2,3\n"
    yield "map-then-word", INVALID, "a word below the map", PLAIN + "\nhello\n"
    yield "map-split", INVALID, "an empty line through the room", rows(*ROOM[:2], "", *ROOM[2:])
    yield "map-twice", OPEN, "more walls after an empty line", rows(*ROOM, "", "111", "111")


def glyphs() -> Iterator[Row]:
    for letter, direction in COMPASS.items():
        yield f"player-{direction}", VALID, f"a player {letter}", with_player_at(3, 2, letter)
    yield "player-top-left", VALID, "a player in the top left corner", with_player_at(1, 1, "S")
    yield "player-bottom-right", VALID, "a player in the bottom right corner", with_player_at(5, 3)
    yield "player-absent", INVALID, "no player", with_player_at(3, 2, "0")
    yield "player-twice", INVALID, "two players N", cells({(1, 1): "N"})
    yield "player-two-kinds", INVALID, "players N and E", cells({(5, 3): "E"})
    yield "player-same-row", INVALID, "two players in one row", cells({(4, 2): "S"})
    yield "player-lower", INVALID, "a player n", with_player_at(3, 2, "n")
    yield "walls-only", INVALID, "a map of walls alone", rows("111", "111", "111")
    yield "glyph-unknown", INVALID, "a ? in the room", cells({(1, 3): "?"})
    yield "glyph-in-wall", INVALID, "a ? in the outer wall", cells({(3, 0): "?"})
    yield "glyph-after-row", INVALID, "a ? after a row", rows(*ROOM[:3], "1000001?", ROOM[4])
    yield "glyph-accent", INVALID, "an accented letter in the room", cells({(1, 3): "\xe9"})
    yield "glyph-bonus", OPEN, "a 2 in the room, as bonuses have", cells({(1, 3): "2"})
    yield "glyph-tab", OPEN, "rows indented with a tab", rows(*(f"\t{row}" for row in ROOM))


def closure() -> Iterator[Row]:
    for side, at in {"top": (3, 0), "bottom": (3, 4), "left": (0, 2), "right": (6, 2)}.items():
        yield f"open-{side}", INVALID, f"a 0 in the {side} wall", cells({at: "0"})
        yield f"gap-{side}", INVALID, f"a space in the {side} wall", cells({at: " "})
        yield f"player-in-{side}", INVALID, f"the player in the {side} wall", with_player_at(*at)
    yield "open-all-round", INVALID, "no walls", rows("000", "0N0", "000")
    yield "open-one-row", INVALID, "a map of one row", rows("10N01")
    yield "open-one-cell", INVALID, "a player alone", rows("N")
    yield "open-no-bottom", INVALID, "no last row", rows(*ROOM[:-1])
    yield "open-short-top", INVALID, "a top wall that is too short", rows("1111", *ROOM[1:])
    yield "open-short-bottom", INVALID, "a bottom wall that is too short", rows(*ROOM[:-1], "1111")
    yield "open-long-row", INVALID, "floor past the rows around it", rows(*ROOM[:3], "1000000001", ROOM[4])
    yield "open-indented", INVALID, "floor below an indent", rows("   1111", *ROOM[1:])
    yield "open-far-away", INVALID, "a hole far from the player", cells({(3, 3): "0"}, RAGGED)
    yield "player-outside", INVALID, "the player outside the walls", rows("1111", "1001  N", "1111")
    yield "space-in-floor", INVALID, "a space in the middle of the floor", cells({(2, 2): " "})
    yield "sealed-open-room", OPEN, "an open room that cannot be reached", rows(*ROOM, "1000001", "1110111")
    yield "corner-floor", OPEN, "a 0 as the map's corner", cells({(0, 0): "0"})


def shapes() -> Iterator[Row]:
    court = ("111111111", "1000N0001", "101111101", "101   101", "101111101", "100000001", "111111111")
    yield "shape-ragged", VALID, "ragged and indented rows", rows(*RAGGED)
    yield "shape-indented", VALID, "every row indented", rows(*(f"    {row}" for row in ROOM))
    yield "shape-courtyard", VALID, "spaces that walls enclose", rows(*court)
    yield "shape-long-wall", VALID, "a wall that runs past the room", rows("1" * 14, *ROOM[1:])
    yield "shape-thick", VALID, "thick walls", rows("1" * 9, *(f"1{row}1" for row in ROOM), "1" * 9)
    yield "shape-pillars", VALID, "pillars", cells({(2, 2): "1", (4, 2): "1"})
    yield "shape-smallest", VALID, "a room of one cell", rows("111", "1N1", "111")
    yield "shape-wide", VALID, "a map of 40 x 5", large(40, 5)
    yield "shape-tall", VALID, "a map of 5 x 40", large(5, 40)
    yield "shape-sealed-room", VALID, "a closed room that cannot be reached", rows(*ROOM, "1000001", ROOM[0])
    yield "shape-no-corners", OPEN, "walls that meet only at corners", rows(" 11111", *ROOM[1:4], " 11111")
    yield "shape-spaces-after", OPEN, "spaces after the rows", rows(*(f"{row}   " for row in ROOM))
    yield "shape-islands", OPEN, "walls apart from the room", rows(*(f"{row}  11" for row in ROOM))
    yield "shape-large", OPEN, "a map of 201 x 201", large(201, 201)
    yield "shape-huge", OPEN, "a map of 600 x 600", large(600, 600)


# Each topic, and the usual cause of getting it wrong.
TOPICS = {
    arguments: "check argc, and compare exactly the last four characters of the name with .cub",
    files: "check what open and read return: a folder opens, but cannot be read, and a file may have no line",
    layout: "skip any number of empty lines and spaces, take the elements in any order, and let the last "
    "row end with or without a newline",
    identifiers: "compare the whole identifier, and refuse one that is unknown, already set or never set",
    textures: "take the whole rest of the line as the path, and check what the image loader returns",
    colours: "require exactly two commas and three runs of digits, and stop at 255 before atoi can overflow. "
    "ft_split hides doubled commas",
    placement: "require all six elements before the first row, and read on to the end of the file",
    glyphs: "allow only 0, 1, space and one of N, S, E and W, in every cell of every row",
    closure: "each 0 and the player need four neighbours that exist, even in a short row, and are no spaces",
    shapes: "rows differ in length and may hold spaces: check floor cells against their neighbours, "
    "and size the map by its longest row",
}
CAUSES = {topic.__name__: cause for topic, cause in TOPICS.items()}


def parser_cases() -> list[ParserCase]:
    return [
        ParserCase(
            name,
            expected,
            what,
            SceneFixture("scene.cub", given) if isinstance(given, str) else given,
            topic.__name__,
        )
        for topic in TOPICS
        for name, expected, what, given in topic()
    ]
