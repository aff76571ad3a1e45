"""What the default reading takes beyond the mandatory format, and what strict mode says of it."""

from pathlib import Path

import pytest

import cub3d
from tests.support.scenes import HEADER, ROOM, XPM, diagnostics, errors, mandatory_header, only_error, write


def rows_of(scene):
    return [bytes(row).decode().rstrip() for row in scene.grid]


@pytest.mark.parametrize(
    "comment",
    ["# a note", "//note", "#", "# 10 x 10", "# ------", "  # 1 = wall", "# NO tex1.xpm", "# N 0 1",
     "// 1111", "# ----\n# NEW MAP\n# ----", "#\tné", "#\xa0note"],
)  # fmt: skip
@pytest.mark.parametrize("place", ["{c}\n{h}\n{r}", "{h}{c}\n\n{r}", "{h}\n{c}\n{r}", "{h}{c}\nTITLE A\n{r}"])
def test_a_comment_above_the_grid_changes_nothing(comment, place):
    text = place.format(c=comment, h=mandatory_header(), r=ROOM)
    assert rows_of(cub3d.loads(text)) == ROOM.split()
    assert {code for code, *_ in errors(text, strict=True)} == {"key-unknown"}


@pytest.mark.parametrize(
    "grid",
    [
        "# ###\n# #N#\n# ###",
        "# # #\n##N##\n#####",
        "# ###\n# #N#\n11111",
        "# 111\n# 1N1\n  111",
        "# 2aba2\n  2aN0b\n  2aba2",
    ],
)
def test_a_row_may_start_as_a_comment_does(grid):
    assert rows_of(cub3d.loads(f"{HEADER}\n{grid}")) == grid.split("\n")


def test_the_former_subject_s_sprite_is_glyph_2():
    write("barrel.xpm", XPM)
    text = f"R 1920 1080\n{HEADER}S ./barrel.xpm\n\n11111\n1N201\n11111"
    scene = cub3d.loads(text)
    assert scene.legend == {"1": "wall", "0": "floor", "N": "floor", "2": "decor"}
    assert (scene.tiles[ord("2")].image.name, scene.warnings) == ("./barrel.xpm", ())
    assert cub3d.loads("TILE 2 ammo\n" + text).legend["2"] == "ammo"
    assert errors("R 1 1\n" + text) == [("key-duplicate", 2, 1)]


@pytest.mark.parametrize(
    ("grid", "doors"),
    [
        ("11111 1N201 11111", "2"),
        ("111 1N1 1x1 101 111", "x"),
        ("11111 1N201 10201 11111", "2"),  # twins
        ("1111111 1N20301 1111111", "23"),
        ("1111111 1ND0201 1111111", "2"),
        ("11111 1N201 10201 10201 11111", ""),  # a wall between two rooms
        ("11111 1N201 10101 10001 11111", ""),  # there is a way round
        ("11121 1N201 11111", ""),  # it is also in a wall
        ("1111111 1N10201 1111111", ""),  # nobody gets to it
        ("1111 1N21 1111", ""),
    ],
)
def test_a_wall_glyph_that_only_makes_sense_as_a_door_is_one(grid, doors):
    text = HEADER + grid.replace(" ", "\n")
    scene = cub3d.loads(text)
    assert "".join(sorted(g for g, kind in scene.legend.items() if kind == "door" and g != "D")) == doors
    assert [d.code for d in scene.warnings if d.code != "door-possible"] == ["door-assumed"] * len(doors)
    for glyph in doors:
        assert cub3d.loads(f"TILE {glyph} wall\n{text}").legend[glyph] == "wall"


def test_an_assumed_door_opens():
    world = cub3d.World(cub3d.loads(f"{HEADER}11111\n1E201\n11111"))
    for tick in range(200):
        world.step(cub3d.Command(forward=1, use=tick == 20))
    assert world.pose.x > 3


@pytest.mark.parametrize(
    ("lines", "glyph", "is_extended"),
    [("TITLE a\n# b\nR 1 1\n", "0", False), ("", "*", True), ("FOG 1,2,3 4\n", "0", True),
     ("AMBIENT 0,0,0\n", "0", True)],
)  # fmt: skip
def test_only_what_changes_the_world_makes_a_scene_extended(lines, glyph, is_extended):
    assert cub3d.loads(f"{HEADER}{lines}1111\n1N{glyph}1\n1111").is_extended is is_extended


@pytest.mark.parametrize(
    ("right", "wrong", "code", "words"),
    [
        ("NO ", "\ufeffNO ", "file-encoding", "without BOM"),
        ("10N01\n", "10N01\r\n", "file-encoding", "LF line endings"),
        ("\n11111\n1", "\n11111\t1\n1", "glyph-invalid", "tab"),
        ("NO wall.xpm", "NO wall.xpm42", "texture-invalid", "cub3d convert"),
        ("NO wall.xpm", "NO short.xpm", "texture-invalid", "MiniLibX"),
    ],
)
def test_strict_refuses_what_a_c_program_would_misread(right, wrong, code, words):
    write("wall.xpm42", "!XPM42\n1 1 1 1 c\na #808080FF\na\n")
    write("short.xpm", XPM.replace("#102030", "#123"))
    text = f"{mandatory_header()}\n{ROOM}".replace(right, wrong, 1)
    for scene in text, write("a.cub", text):
        found = only_error(scene, strict=True)
        assert (found.code, words in found.message, diagnostics(scene)) == (code, True, [])


def test_strict_says_where_to_start_a_c_program(monkeypatch):
    write("project/art/wall.xpm", XPM)
    header = mandatory_header().replace("wall.xpm", "./art/wall.xpm")
    path = write("project/maps/a.cub", header + ROOM).resolve()
    write("art/wall.xpm", XPM)  # another file by the same path
    [found] = cub3d.load(path, strict=True).warnings
    assert (found.code, found.line, found.column) == ("working-directory", 1, 4)
    assert f"in {Path('project').resolve()}," in found.fix
    assert cub3d.load(path).warnings == ()
    monkeypatch.chdir("project")
    assert cub3d.load(path, strict=True).warnings == ()
