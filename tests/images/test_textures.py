"""Decoding XPMs, and finding images."""

import os
from pathlib import Path

import numpy as np
import pytest

import cub3d
from tests.support.scenes import HEADER, ROOM, XPM, only_error, posix_only, texture_fault, write
from tools.xpm import write_xpm

CHECKS = [[[16, 32, 48, 255], [64, 80, 96, 255]], [[64, 80, 96, 255], [16, 32, 48, 255]]]


def decode(content, name="image.xpm"):
    return cub3d.load_texture(write(name, content)).tolist()


def naming(texture):
    return HEADER.replace("tex1.xpm", str(texture)) + "\n" + ROOM


@pytest.mark.parametrize(
    ("value", "rgba"),
    [
        ("c #1a2B3c", (26, 43, 60, 255)),
        ("c #f80", (255, 136, 0, 255)),
        ("c #123456789", (0x12, 0x45, 0x78, 255)),
        ("c #1111aaaaFFFF", (17, 170, 255, 255)),
        ("c rgb:f/80/1234", (255, 128, 18, 255)),
        ("c #FF102030", (16, 32, 48, 255)),
        ("c None", (0, 0, 0, 0)),
        ("c none", (0, 0, 0, 0)),
        ("c gray50", (127, 127, 127, 255)),
        ("c LightSteelBlue", (176, 196, 222, 255)),
        ("c light steel blue", (176, 196, 222, 255)),
        ("c MediumForestGreen", (50, 129, 75, 255)),
        ("c medium goldenrod", (209, 193, 102, 255)),
        ("c crimson", (220, 20, 60, 255)),
        ("c transparent", (0, 0, 0, 0)),
        ("c green", (0, 255, 0, 255)),
        ("s c m white\tc\tred g4 black", (255, 0, 0, 255)),
        ("s shadow m white g gray50", (127, 127, 127, 255)),
        ("m white", (255, 255, 255, 255)),
        ("c #None", (0, 0, 0, 255)),
        ("c FF8800", (0, 0, 0, 255)),
        ("c no-such-colour", (0, 0, 0, 255)),
    ],
)
def test_colour_forms(value, rgba):
    assert decode(f'"1 1 1 1", "  {value}", " "') == [[list(rgba)]]


@pytest.mark.parametrize(
    "text",
    [
        XPM,
        "\ufeff" + XPM.replace("\n", " \t\r\n"),
        XPM.replace("\n", "\r"),
        XPM.replace("\n", ""),
        XPM.removeprefix("/* XPM */\n"),
        XPM.replace(",\n", ', /* a "quoted" café */\n// and "another"\n'),
        XPM.replace("2 2 2 1", " 2\t2  2 1 0 0 XPMEXT").replace("\n}", ',\n"XPMEXT x",\n"XPMENDEXT"\n}'),
        '"2 2 2 2", "/* c #102030", "// c #405060", "/*//", "///*"',
        '"2 2 2 1", "\\ c #102030", "? c #405060", "\\?", "?\\"',
    ],
    ids=range(9),
)
def test_an_xpm_written_another_way_is_the_same_image(text):
    assert decode(text) == CHECKS


@pytest.mark.parametrize(("code", "kept"), [("a", 2), ("ab", 2), ("abc", 1)])
def test_a_repeated_code_reads_as_in_minilibx(code, kept):
    assert decode(f'"1 1 2 {len(code)}", "{code} c #000001", "{code} c #000002", "{code}"') == [
        [[0, 0, kept, 255]]
    ]


@pytest.mark.parametrize("colours", [2, 300, 20_000])
def test_palettes_of_one_to_three_characters(colours):
    rng = np.random.default_rng(colours)
    pixels = np.pad(rng.integers(0, 256, (colours, 3), np.uint8), ((0, 0), (0, 1)), constant_values=255)
    pixels = pixels[rng.integers(0, colours, (131, 217))]
    write_xpm(Path("image.xpm"), pixels)
    assert np.array_equal(cub3d.load_texture("image.xpm"), pixels)


def test_an_xpm_cut_anywhere_says_that_it_is_truncated():
    for length in range(len("/* XPM */"), XPM.rindex('"') + 1):
        assert "truncated" in texture_fault(XPM[:length]).message


@pytest.mark.parametrize(
    ("right", "wrong", "code", "words"),
    [
        ('"ba"', '"b"', "texture-invalid", "line 7, row 2 has 1 of its 2 pixels"),
        ('"ab"', '"az"', "texture-invalid", "line 6, pixel 2 of row 1"),
        ('"ab"', '"ab', "texture-invalid", "line 6, a string has no closing quote"),
        ("b c #405060", "b", "texture-invalid", "line 5, a colour line has no colour"),
        ("2 2 2 1", "2 2 2", "texture-invalid", "line 3"),
        ("2 2 2 1", "-2 2 2 1", "texture-invalid", "line 3"),
        ("2 2 2 1", "0 2 2 1", "texture-invalid", "no pixels"),
        ("2 2 2 1", "8192 8192 2 1", "texture-invalid", "8,192 pixels"),
        ("2 2 2 1", "2 2 16000000 3", "texture-invalid", "line 4"),
        ("2 2 2 1", "8193 2 2 1", "too-large", "8,192"),
        ("2 2 2 1", f"2 {10**30} 2 1", "too-large", "8,192"),
        ("2 2 2 1", "2 2 2000000000 1", "too-large", "colours"),
        ("2 2 2 1", "2 2 2 99", "too-large", "characters a pixel"),
    ],
)
def test_broken_xpms(right, wrong, code, words):
    found = texture_fault(XPM.replace(right, wrong))
    assert found.code == code
    assert words in found.message


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "empty"), (b"hello", "not an XPM"), (b"\x7fELF\0\0", "binary"), (XPM.encode("utf-16"), "UTF-16")],
)
def test_files_that_are_no_image(content, words):
    assert words in texture_fault(content).message


def test_the_search_goes_from_the_scene_s_folder_up_and_ends_in_the_working_directory(monkeypatch):
    path = write("project/maps/deep/scene.cub", naming("art é/my wall.xpm")).absolute()
    folders = [Path("elsewhere").absolute(), *list(path.parents)[2::-1]]
    folders[0].mkdir()
    monkeypatch.chdir(folders[0])
    (path.parent / "art é/my wall.xpm").mkdir(parents=True)
    for blue, folder in enumerate(folders[:-1]):
        write(folder / "art é/my wall.xpm", f'"1 1 1 1", "a c #00000{blue}", "a"')
        assert cub3d.load(path).walls[0].frames.ravel().tolist() == [0, 0, blue, 255]


def test_the_stock_serves_only_bare_names_and_only_last():
    found = only_error(naming("art/eagle.xpm"))
    assert (found.code, "Did you mean 'eagle.xpm'?" in found.message) == ("texture-missing", True)
    assert cub3d.loads(naming("./eagle.xpm")).walls[0].frames.shape == (1, 64, 64, 4)
    write("eagle.xpm", XPM)
    assert cub3d.loads(naming("./eagle.xpm")).walls[0].frames[0].tolist() == CHECKS


@pytest.mark.parametrize("typed", ["art/wal.xpm", '"art/wall.xpm"', "art/wall.xpm north"])
def test_a_missing_texture_gets_a_guess_and_the_folders_searched(typed, tmp_path):
    write("art/wall.xpm", XPM)
    found = only_error(write("maps/scene.cub", naming(typed)))
    assert (found.code, found.line, found.column) == ("texture-missing", 1, 4)
    assert "Did you mean 'art/wall.xpm'?" in found.message
    assert str(tmp_path.resolve() / "maps") in found.message


@posix_only
def test_a_texture_that_is_not_a_file():
    Path("folder.xpm").mkdir()
    os.mkfifo("pipe.xpm")
    for name, words in {
        "folder.xpm": "a folder",
        "pipe.xpm": "a pipe",
        "/dev/zero": "a device",
        "x" * 5000: "not found",
    }.items():
        assert words in only_error(naming(name)).message
        with pytest.raises(cub3d.SceneError):
            cub3d.load_texture(name)


def test_one_broken_texture_on_four_lines_is_one_fault():
    write("cut.xpm", XPM[:-9])
    found = only_error(
        "".join(f"{key} cut.xpm\n" for key in ("NO", "SO", "WE", "EA")) + "F 1,1,1\nC 1,1,1\n" + ROOM
    )
    assert (found.code, "truncated" in found.message) == ("texture-invalid", True)


def test_a_strip_must_divide_into_its_frames():
    write("fire_strip3.xpm", XPM)
    assert "strip of 3 frames" in only_error(f"{HEADER}TILE X decor fire_strip3.xpm\n{ROOM}").message
    assert cub3d.loads(naming("fire_strip3.xpm")).walls[0].frames.shape == (1, 2, 2, 4)
