"""The values of TILE lines, and the lines that come with light and sound."""

import math

import numpy as np
import pytest

import cub3d
from cub3d.assets import SOUNDS
from cub3d.scene.model import TileArea
from tests.support.scenes import HEADER, XPM, diagnostics, errors, noise, only_error, posix_only, write

LIT = HEADER + "AMBIENT 40,40,70\n"


def text_with(line, header=LIT):
    return f"{header}TILE X {line}\n\n1111\n1NX1\n1111"


def tile(line, header=LIT):
    scene = cub3d.loads(text_with(line, header))
    assert scene.warnings == ()
    return scene.tiles[ord("X")]


def test_a_floor_takes_its_heights_and_its_images():
    write("my side.xpm", XPM)
    found = tile('floor z=-.25\ttop=3 ceiling=tex2.xpm side="my side.xpm" floor_grass.xpm')
    assert found.area[:2] == (-0.25, 3)
    assert [art.name for art in found.area[2:]] == ["floor_grass.xpm", "tex2.xpm", "my side.xpm"]
    assert found.image is None


@pytest.mark.parametrize(
    ("line", "area"),
    [
        ("floor", TileArea(0, 1)),
        ("floor z=2", TileArea(2, 3)),
        ("floor z=-64 top=-63.5", TileArea(-64, -63.5)),
        ("decor top=2", TileArea(0, 2)),
        ("door z=0", TileArea(0, 1)),
        ("decor size=2", None),
        ("floor ceiling=sky", TileArea(0, 1)),
    ],
)
def test_what_an_area_leaves_out_has_its_default(line, area):
    assert tile(line, LIT + "SKY sky_dusk.xpm\n").area == area


def test_light_size_and_headings():
    lamp = tile('obstacle light="255, 160, 60, 5.5" size=0.6')
    assert (lamp.light, lamp.size) == (((255, 160, 60), 5.5), 0.6)
    enemies = map(tile, ["rusher face=north", "rusher patrol=east", "rusher"])
    assert [(each.face, each.patrols) for each in enemies] == [
        (3 * math.pi / 2, False),
        (0, True),
        (None, False),
    ]


def test_clear_and_frames_act_on_the_image():
    pixels = noise(np.random.default_rng(0), 6, 2, "ghost_strip4.png")
    frames = tile("decor clear={},{},{} frames=3 ghost_strip4.png".format(*pixels[1, 3])).image.frames
    pixels[1, 3] = 0
    assert np.array_equal(frames, np.split(pixels, 3, axis=1))


def test_clear_spares_a_colour_that_differs_in_any_channel():
    pixels = np.array(
        [[(255, 0, 255, 255), (0, 0, 255, 255), (255, 9, 255, 255), (255, 0, 0, 255)]], np.uint8
    )
    cub3d.save_png("ghost.png", pixels)
    assert tile("decor clear=255,0,255 ghost.png").image.frames[0, 0, :, 3].tolist() == [0, 255, 255, 255]


@posix_only
@pytest.mark.parametrize(
    "name", ["two words.xpm", "a=b.xpm", "z=1 b.xpm", "size=2.xpm", "big size=2 .xpm", '"a.xpm', "x = y.xpm"]
)
def test_an_image_s_name_may_look_like_values(name):
    write(name, XPM)
    assert tile(f"decor {name}")[2:4] == (tile(f"decor size=3 {name}").image, None)
    assert (tile(f"decor {name}").image.name, tile(f"decor {name}").size) == (name, 1)


def test_an_image_may_stand_in_quotes():
    write("two words.xpm", XPM)
    assert tile('decor "two words.xpm"').image.name == "two words.xpm"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("floor z=^abc", "not a number"),
        ("floor z=^nan", "not a number"),
        ("floor z=^1e999", "from -64 to 64"),
        ("floor z=^-64.01", "from -64 to 64"),
        ("floor z=^0,5", "decimal point"),
        ("floor z=^\uff11", "not a number"),
        ("floor z=^", "Nothing follows"),
        ("floor z=^ 1", "Nothing follows"),
        ("floor z^ = 1", "blank stands"),
        ("floor ^height=1", "Did you mean z="),
        ("decor ^scale=2", "Did you mean size="),
        ("floor ^Z=1", "Did you mean z="),
        ("floor ^celing=tex1.xpm", "Did you mean ceiling="),
        ("floor z=1 ^z=2", "twice"),
        ("floor ^top=1 z=1", "top=2 leaves"),
        ("floor top=^129", "to 128"),
        ("floor ceiling=^sky", "no SKY"),
        ('floor side=^"a b.xpm', "double quote"),
        ("floor tex1.xpm ^z=1", "image last"),
        ("floor side=^\u201ca b.xpm\u201d", "plain double quotes"),
        ("floor z^:1", "No = follows"),
        ("floor z=^1, top=2", "ends in a comma"),
        ("floor floor=^10,20,30", "is a colour"),
        ("^z=1", "kind comes before"),
        ("decor size=^0", "above 0"),
        ("decor size=^16.5", "at most 16"),
        ("decor light=^255,160,60", "four numbers"),
        ("decor light=^255, 160, 60, 5", "no blanks"),
        ("decor light=255,^256,60,5", "green value is over 255"),
        ("decor light=1,2,3,^101", "at most 100"),
        ("decor light=1,2,3,^0", "above 0"),
        ("rusher face=^up", "north, south"),
        ("decor frames=^1.5 tex1.xpm", "whole number"),
        ("decor ^frames=7 tex1.xpm", "does not divide"),
        ("decor clear=1,2^ tex1.xpm", "blue value is missing"),
    ],
)
def test_a_bad_value_is_one_error_at_its_column(line, words):
    found = only_error(text_with(line.replace("^", "")))
    assert (found.code, found.line, found.column) == ("tile-invalid", 8, 8 + line.index("^"))
    assert words in found.message


@pytest.mark.parametrize("line", ["TILE Y floor z=1", "TILE Y decor tex1.xpm", "SKY tex1.xpm", "FOG 1,2,3 4"])
@pytest.mark.parametrize("comment", [" # far", "\t//far"])
def test_a_comment_after_a_value_is_named_as_the_cause(line, comment):
    found = diagnostics(text_with("decor", f"{LIT}{line}{comment}\n"))
    assert [d.fix.startswith("A comment needs a line of its own.") for d in found] == [True]


def test_each_bad_value_of_a_line_is_reported():
    assert errors(text_with('floor z=x side="é.xpm" size=99')) == [
        ("tile-invalid", 8, 16),
        ("texture-missing", 8, 24),
        ("tile-invalid", 8, 36),
    ]


@pytest.mark.parametrize(
    ("line", "header"),
    [
        ("wall ^z=1", LIT),
        ("door ^size=2", LIT),
        ("decor ^face=east", LIT),
        ("rusher ^face=east patrol=west", LIT),
        ("floor ^floor=tex1.xpm tex2.xpm", LIT),
        ("decor ^frames=2", LIT),
        ("decor ^light=1,2,3,4", HEADER),
    ],
)
def test_a_value_that_changes_nothing_is_a_warning(line, header):
    [found] = cub3d.loads(text_with(line.replace("^", ""), header)).warnings
    assert (found.code, found.column) == ("value-unused", 8 + line.index("^"))


@pytest.mark.parametrize(
    ("lights", "reach", "is_refused"), [(400, 100, False), (401, 100, True), (9000, 3, False)]
)
def test_lights_are_limited_by_the_cells_of_the_map_around_them(lights, reach, is_refused):
    grid = np.full((100, 100), "1")
    grid[1:-1, 1:-1].flat = ["N", *"L" * lights, *"0" * 98 * 98][: 98 * 98]
    text = f"{LIT}TILE L floor light=9,9,9,{reach}\n" + "\n".join(map("".join, grid))
    assert [d.code for d in diagnostics(text)] == ["too-large"] * is_refused


def test_title_music_and_ambient():
    music = (SOUNDS / "music" / "music_core.ogg").read_bytes()
    write("level/loop.ogg", music)
    lines = "TITLE  The\tCellar, né 1 \x1b[0m \nMUSIC loop.ogg\nAMBIENT 0, 0, 0\n"
    scene = cub3d.load(write("level/a.cub", f"{lines}{HEADER}111\n1N1\n111"))
    assert (scene.title, scene.ambient) == ("The Cellar, né 1 \\x1b[0m", (0, 0, 0))
    assert scene.music.read_bytes() == music


def test_a_sky_goes_on_above_only_with_an_image_of_its_size():
    rng, text = np.random.default_rng(0), f"{HEADER}SKY day.png\n111\n1N1\n111"
    noise(rng, 8, 2, "day.png")
    assert cub3d.loads(text).sky_above is None
    above = noise(rng, 8, 2, "day_above.png")
    assert np.array_equal(cub3d.loads(text).sky_above.frames[0], above)
    noise(rng, 8, 3, "day_above.png")
    assert cub3d.loads(text).sky_above is None
    write("day_above.png", b"broken")
    assert cub3d.loads(text).sky_above is None
