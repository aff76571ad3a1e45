"""What a header may hold in each mode, and what is said of each fault."""

import numpy as np
import pytest

import cub3d
from tests.support.scenes import HEADER, ROOM, diagnostics, errors, mandatory_header, only_error, write

SCENE = f"{HEADER}\n{ROOM}"

RESAVED = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM, CRLF, no final newline": lambda text: "\ufeff" + text.rstrip().replace("\n", "\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 9),
    "trailing blanks": lambda text: text.replace("\n", " \t \n"),
    "tabs": lambda text: text.replace(" ", "\t\t"),
    "indented header": lambda text: "  " + text.replace("\n", "\n \t", 5),
    "no empty line": lambda text: text.replace("\n\n", "\n"),
    "empty lines all round": lambda text: "\n\n" + text.replace("xpm\n", "xpm\n \n\n") + "\n  \n\n",
    "another order": lambda text: "\n".join(text.split("\n")[5::-1] + text.split("\n")[6:]),
    "leading zeros": lambda text: text.replace("220,100,0", "0220,0000000000000000000000000100,00"),
}


NOT_FOR_C = {
    "BOM": [("file-encoding", 1, 1)],
    "CRLF": [("file-encoding", 1, 12)],
    "BOM, CRLF, no final newline": [("file-encoding", 1, 1), ("file-encoding", 1, 12)],
    "mixed line ends": [("file-encoding", 1, 12)],
    "trailing blanks": [("glyph-invalid", 8, 7)],
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_scene_saved_another_way_is_the_same_scene(way):
    path = write("saved.cub", RESAVED[way](f"{mandatory_header()}\n{ROOM}"))
    assert errors(path, strict=True) == NOT_FOR_C.get(way, [])
    scene = cub3d.load(path)
    assert [bytes(row).decode() for row in scene.grid] == ROOM.split()
    assert (scene.floor.frames.ravel().tolist(), scene.ceiling.frames.ravel().tolist()) == (
        [220, 100, 0, 255],
        [225, 30, 0, 255],
    )
    assert scene.features == scene.warnings == ()


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (b"", "file-empty", "empty"),
        (b"\xef\xbb\xbf \r\n", "file-empty", "empty"),
        (SCENE.encode("utf-16"), "file-encoding", "UTF-16"),
        (SCENE.encode("utf-16-be"), "file-encoding", "UTF-16"),
        (np.random.default_rng(0).bytes(5000), "file-encoding", "binary"),
        (SCENE.replace("10N", "1\0N").encode(), "file-encoding", "NUL"),
        (SCENE.replace("tex1", "téx1").encode("cp1252"), "file-encoding", "0xE9"),
        (SCENE.replace("\n", "\r").encode(), "file-encoding", "carriage return"),
    ],
    ids=range(8),
)
def test_a_file_that_is_not_a_scene_s_text(content, code, words):
    found = only_error(write("odd.cub", content))
    assert (found.code, words in found.message) == (code, True)


@pytest.mark.parametrize(
    ("name", "default", "strict"),
    [
        ("a.b.cub", 0, 0),
        ("été 1.cub", 0, 0),
        ("a.CUB", 0, 1),
        (".cub", 1, 1),
        ("a.cube", 1, 1),
        ("cub", 1, 1),
    ],
)
def test_file_names(name, default, strict):
    path = write(name, f"{mandatory_header()}\n{ROOM}")
    assert (errors(path), errors(path, True)) == (
        [("file-name", 1, 1)] * default,
        [("file-name", 1, 1)] * strict,
    )


@pytest.mark.parametrize(
    ("colour", "column", "words"),
    [
        ("256,0,0", 3, "red value is over 255"),
        ("1," + "9" * 30 + ",0", 5, "green value is over 255"),
        ("4294967297,0,0", 3, "over 255"),
        ("+1,2,3", 3, "sign"),
        ("1,2.5,3", 6, "decimal point"),
        ("1,,3", 5, "green value is missing"),
        ("1,2,", 7, "blue value is missing"),
        ("1,2,3,", 8, "comma follows"),
        ("1,2,3 grey", 9, "text follows"),
        ("1,2,3 // see floor.xpm", 9, "text follows"),
        ("1 2 3", 5, "comma must follow"),
        ("#ff0000", 3, "not a number"),
        ("\uff11,2,3", 3, "not a number"),
        ("", 2, "red value is missing"),
    ],
)
def test_bad_colours(colour, column, words):
    found = only_error(SCENE.replace("220,100,0", colour))
    assert (found.code, found.line, found.column) == ("colour-invalid", 5, column)
    assert words in found.message


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("NO ", "N0 ", 1, "Did you mean NO?"),
        ("NO ", "no ", 1, "Did you mean NO?"),
        ("NO ", "NO: ", 1, "Did you mean NO?"),
        ("SO ", "south ", 2, "Did you mean SO?"),
        ("WE ", "EW ", 3, "Did you mean WE?"),
        ("C ", "c ", 6, "Did you mean C?"),
        ("NO ", "NO./", 1, "Put a plain space"),
        ("EA ", "EA", 4, "Put a plain space"),
        ("C ", "C", 6, "Put a plain space"),
        ("F ", "F\xa0", 5, "\\xa0"),
        ("NO ", "My first map\nby me\nin May\n\nNO ", 1, "title"),
        ("NO ", "/* a banner */\nNO ", 1, "Start each line of it with '# '"),
        ("NO ", "R 1920x1080\nNO ", 1, "R 1920 1080"),
        ("SO ", "S ./", 2, "Did you mean SO?"),
        ("\n\n", "\nDO ./door.xpm\n\n", 7, "Unknown identifier 'DO'"),
        ("\n\n", "\nsky sky_day.xpm\n", 7, "Did you mean SKY?"),
        ("NO ", "#note\nNO ", 1, "Start each line of it with '# '"),
        ("\n\n", "\n\nthe map\n\n", 8, "title"),
        ("\n\n", "\n\nMap:\n", 8, "title"),
        ("\n\n", "\n\nlevel one\n", 8, "title"),
    ],
)
def test_a_line_that_is_no_entry_is_one_fault_with_its_fix(right, wrong, line, words):
    found = diagnostics(SCENE.replace(right, wrong, 1))
    assert {d.code for d in found} == {"key-unknown"}
    assert (found[0].line, found[0].column) == (line, 1)
    assert words in found[0].message


def test_a_duplicate_names_the_first_place():
    found = only_error(SCENE.replace("\n\n", "\n  SO tex1.xpm\n"))
    assert (found.code, found.line, found.column, "line 2" in found.message) == ("key-duplicate", 7, 3, True)


def test_entries_after_the_grid_are_misplaced_and_not_missing():
    assert errors(ROOM + HEADER) == [("key-misplaced", 6, 1)]
    assert errors(SCENE.replace("C 225,30,0\n", "") + "\nC 225,30,0") == [("key-misplaced", 13, 1)]


def test_all_independent_faults_come_in_one_run():
    text = (
        "NO nowhere.xpm\nSO tex1.xpm\nSO tex2.xpm\nwe tex1.xpm\nF 1,2\nC 1,2,3\n\n11111\n1NX01\n100S0\n11111"
    )
    assert errors(text) == [
        ("texture-missing", 1, 4),
        ("key-duplicate", 3, 1),
        ("key-unknown", 4, 1),
        ("colour-invalid", 5, 6),
        ("key-missing", 8, 1),
        ("glyph-invalid", 9, 3),
        ("player-count", 10, 4),
        ("map-open", 10, 5),
    ]


@pytest.mark.parametrize(
    ("right", "beyond", "code", "feature"),
    [
        ("220,100,0", "220, 100 ,0", "colour-invalid", "blanks in a colour"),
        ("220,100,0", "wall.xpm", "colour-invalid", "extensions"),
        ("NO wall.xpm", "NO wall.png", "texture-invalid", "PNG textures"),
        ("NO wall.xpm", "NO ./eagle.xpm", "texture-missing", "stock textures"),
        ("10N", "1DN", "glyph-invalid", "bonus tiles"),
        ("\n\n", "\nSKY wall.xpm\n", "key-unknown", "extensions"),
        ("\n\n", "\nFOG 1,2,3 4.5\n", "key-unknown", "extensions"),
        ("\n\n", "\nTILE X wall\n", "key-unknown", "extensions"),
        ("\n\n", "\nNEXT scene.cub\n", "key-unknown", "extensions"),
        ("\n\n", "\nTITLE E1M1\n", "key-unknown", "extensions"),
        ("\n\n", "\nAMBIENT 1,2,3\n", "key-unknown", "extensions"),
        ("\n\n", "\nMUSIC music_core.ogg\n", "key-unknown", "extensions"),
        ("\n\n", "\n# a note\n", "key-unknown", "comments"),
        ("\n\n", "\nR 1920 1080\n", "key-unknown", "the former subject"),
        ("\n\n", "\nS wall.xpm\n", "key-unknown", "the former subject"),
    ],
)
def test_what_only_strict_refuses_says_so(right, beyond, code, feature):
    cub3d.save_png("wall.png", np.full((2, 2, 4), 255, np.uint8))
    path = write("scene.cub", f"{mandatory_header()}\n{ROOM}".replace(right, beyond))
    assert cub3d.load(path).features == (feature,)
    found = only_error(path, strict=True)
    assert (found.code, "plays without --strict" in found.message) == (code, True)


@pytest.mark.parametrize(
    ("line", "code", "column", "words"),
    [
        ("TILE", "tile-invalid", 5, "no glyph"),
        ("TILE XY wall", "tile-invalid", 6, "one visible character"),
        ("TILE 1 door", "tile-invalid", 6, "cannot be redefined"),
        ("TILE X", "tile-invalid", 7, "no kind"),
        ("TILE X helth", "tile-invalid", 8, "Did you mean health?"),
        ("TILE X decor nowhere.png", "texture-missing", 14, "not found"),
        ("FOG 1,2,3", "fog-invalid", 10, "distance"),
        ("FOG 1, 2, 3", "fog-invalid", 12, "distance"),
        ("FOG 1,2,3 0", "fog-invalid", 11, "above 0"),
        ("FOG 1,2,3 -4", "fog-invalid", 11, "above 0"),
        ("FOG 1,2,3 nan", "fog-invalid", 11, "above 0"),
        ("FOG 1,2,300 4", "colour-invalid", 9, "over 255"),
        ("SKY", "texture-missing", 4, "names no file"),
        ("NEXT nowhere.cub", "next-missing", 6, "not found"),
        ("MUSIC nowhere.ogg", "music-missing", 7, "not found"),
        ("MUSIC", "music-missing", 6, "names no file"),
        ("TITLE", "title-invalid", 6, "no text"),
        ("AMBIENT 40", "colour-invalid", 11, "green value is missing"),
    ],
)
def test_bad_extensions(line, code, column, words):
    found = only_error(f"{HEADER}{line}\n{ROOM}")
    assert (found.code, found.line, found.column) == (code, 7, column)
    assert words in found.message


@pytest.mark.parametrize("line", ["TILE X wal", "TILE X", "tile X exit", "TILE X: exit", "TILE exit X"])
def test_a_bad_tile_line_does_not_make_its_glyph_a_second_fault(line):
    assert only_error(f"{HEADER}{line}\n\n1X1\n1N1\n111").line == 7


def test_the_glyph_of_a_bad_tile_line_hides_no_other_bad_glyph():
    found = errors(f"{HEADER}tile X wall\n\n1{'X' * 30}\n1NY\n111")
    assert found == [("key-unknown", 7, 1), ("glyph-invalid", 10, 3)]


def test_a_path_on_the_line_below_is_one_fault():
    assert "same line" in only_error(SCENE.replace("NO ", "NO\n./")).message


def test_control_characters_are_escaped():
    found = diagnostics(SCENE.replace("tex1", "\x1b]0;title\x07\x9b\u202e").replace("10N", "1\x1bN"))
    assert len(found) == 2
    assert all(c.isprintable() or c == "\n" for d in found for c in str(d) + d.message)


def test_the_caret_stands_under_the_fault_on_a_long_line_with_tabs():
    lines = str(only_error(f"{HEADER}\n{'1' * 900}\n1N1\t{'1' * 400}X{'1' * 400}\n111")).splitlines()
    assert len(lines[1]) < 150
    assert lines[1][lines[2].index("^")] == "X"
