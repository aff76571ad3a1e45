"""What MiniLibX makes of an XPM, and writing one for it. Each verdict here is that of its real reader."""

import re
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.assets import TEXTURES
from cub3d.files import UnreadableError
from cub3d.images.minilibx import minilibx_fault
from cub3d.images.xpm import decode_xpm
from cub3d.images.xpm_writer import encode_xpm
from tests.support.fuzzing import mutants
from tests.support.scenes import XPM, write


def fault(text):
    data = text.encode("latin-1")
    decode_xpm(data)
    found = minilibx_fault(data)
    return found and f"{found.cause}. {found.fix}"


def coloured(value):
    return XPM.replace("c #405060", value)


@pytest.mark.parametrize(
    "value",
    [
        "c None", "c RED", "c gray50", "c Sky Blue", "c dark slate gray", "s x\tc blue", "c black m white",
        "c #102030 m white", "c #000", "c #00102030", "c #1234", "c #None", "c no-such-colour",
    ],
)  # fmt: skip
def test_colours_that_it_reads_as_we_do(value):
    assert fault(coloured(value)) is None


@pytest.mark.parametrize(
    ("value", "drawn", "meant"),
    [
        ("c #F00", "#000F00", "#FF0000"),
        ("c #111122223333", "#22223333", "#112233"),
        ("c #FFFFFFFFFFFF", "None", "#FFFFFF"),
        ("c #FF000000", "None", "#000000"),
        ("c #80102030", "#80102030", "#102030"),
        ("c red m white", "#000000", "#FF0000"),
        ("c none s mask", "#000000", "None"),
        ("c rgb:f/0/0", "#000000", "#FF0000"),
        ("c light slate blue", "#778899", "#8470FF"),
        ("c light goldenrod", "#FAFAD2", "#EEDD82"),
        ("c sky blue1", "#000000", "#87CEFF"),
        ("c MediumGoldenRod", "#000000", "#D1C166"),
    ],
)
def test_colours_that_it_misreads_where_a_pixel_has_them(value, drawn, meant):
    assert re.search(f"line 5, it takes '{value}' for {drawn}, .* Write `c {meant}`", fault(coloured(value)))
    assert fault(coloured(value).replace('"ab"', '"aa"').replace('"ba"', '"aa"')) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (coloured("g #808080"), "would not load in MiniLibX: at its line 5, a colour has no `c`"),
        ('"2 1 2 5", "axxxx c red", "bxxxx c blue", "axxxxbxxxx"', "only the last 4 characters"),
        ('"1 1 1 1", "\xe9 c red", "\xe9"', "not ASCII"),
        (XPM.replace('"ab"', '\0"ab"'), "zero byte in line 6"),
        (XPM.replace("2 2 2 1", "2\r2 2 1"), "control character"),
        (XPM.replace('"ab"', '// 2" wide\n/* "aa" */\n"ab"'), "// comment"),
        (XPM.replace('"ab"', '// see art/*\n"ab" /* a row */'), "// comment"),
        (XPM.replace('"ab"', '// "aa"\n"ab"').replace("\n", "\r"), "// comment"),
        (XPM.ljust(8192), "a multiple of 4,096 bytes"),
    ],
    ids=range(9),
)
def test_files_that_it_refuses_or_misreads(text, words):
    assert words in fault(text)


@pytest.mark.parametrize(
    "text",
    [
        "\xef\xbb\xbf" + XPM.replace("\n", "\r\n") + "\0",
        XPM.replace(",\n", ', /* a " and // */\n// "another"\n'),
        '"2 1 2 5", "xxxxa c red", "xxxxb c blue", "xxxxaxxxxb"',
        '"2 1 2 2", "/* c red", "// c blue", "/*//"',
        '"1 1 1 3", "\xe9\xe9\xe9 c red", "\xe9\xe9\xe9"',
    ],
    ids=range(5),
)
def test_oddities_that_it_reads_as_we_do(text):
    assert fault(text) is None


def test_it_reads_every_stock_texture():
    assert [path for path in TEXTURES.rglob("*.xpm") if minilibx_fault(path.read_bytes())] == []


def test_any_xpm_that_we_read_gets_a_verdict_and_can_be_written_again():
    originals = [
        XPM,
        coloured("c light steel blue s a") + "// x",
        '"1 1 1 6", "abcdef c #f00", /**/ "abcdef"',
    ]
    verdicts = []
    for data in mutants([text.encode() for text in originals], 3000):
        try:
            pixels = decode_xpm(data)
        except UnreadableError:
            continue
        verdicts.append(minilibx_fault(data))
        assert "".join(verdicts[-1] or "").isprintable(), data
        assert np.array_equal(decode_xpm(encode_xpm(pixels)), pixels), data
    assert 20 < verdicts.count(None) < len(verdicts) - 20


@pytest.mark.parametrize(("colours", "code_length"), [(1, 1), (90, 1), (91, 2), (8100, 2), (8101, 3)])
def test_convert_loses_no_colour(command, colours, code_length):
    numbers = np.resize(np.random.default_rng(0).permutation(colours) * 2063, (101, 83))
    pixels = np.dstack([numbers >> 16, numbers >> 8 & 255, numbers & 255, numbers * 0 + 255]).astype(np.uint8)
    cub3d.save_png("in.png", pixels)
    status, out, _ = command("convert", "in.png", "-o", "2 é.xpm")
    text = Path("2 é.xpm").read_text("ascii")
    assert (status, out) == (0, f"2 é.xpm: 83 x 101, {len(text):,} bytes\n")
    assert text.startswith("/* XPM */\nstatic char *_2___xpm[] = {")
    sizes, *strings = re.findall(r'"(.*)"', text)
    palette = dict(line.split(" c #") for line in strings[:colours])
    drawn = [
        [int(palette[code], 16) for code in re.findall("." * code_length, row)] for row in strings[colours:]
    ]
    assert (sizes, drawn) == (f"83 101 {colours} {code_length}", numbers.tolist())
    assert fault(text) is None


def test_convert_keeps_transparency_and_says_what_it_rounds(command):
    cub3d.save_png(
        "in.png", np.array([[[9, 9, 9, 0], [9, 9, 9, 127], [1, 2, 3, 128], [0, 0, 0, 255]]], np.uint8)
    )
    assert "2 partly transparent pixels" in command("convert", "in.png", "-o", "out.xpm")[1]
    assert cub3d.load_texture("out.xpm").tolist() == [[[0] * 4, [0] * 4, [1, 2, 3, 255], [0, 0, 0, 255]]]


def test_convert_resizes_without_blur_or_fringe(command):
    small = cub3d.load_texture(write("in.xpm", XPM))
    command("convert", "in.xpm", "-o", "large.xpm", "--size", "6x4")
    assert np.array_equal(cub3d.load_texture("large.xpm"), small.repeat(2, 0).repeat(3, 1))
    cub3d.save_png("in.png", np.array([[[0, 255, 0, 0], [90, 0, 0, 255], [210, 0, 0, 255]]], np.uint8))
    command("convert", "in.png", "-o", "small.xpm", "--size", "1x1")
    assert cub3d.load_texture("small.xpm").tolist() == [[[150, 0, 0, 255]]]


def test_no_written_xpm_fills_its_last_page():
    pixels = decode_xpm(XPM.encode())
    room = 4096 - len(encode_xpm(pixels, ""))
    assert len(encode_xpm(pixels, "x" * room)) == 4097


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("none.png -o a.xpm", 1, "The image 'none.png' does not exist"),
        ("notes.png -o a.xpm", 1, "is not an XPM"),
        ("in.xpm -o no/a.xpm", 1, "'no/a.xpm' cannot be written"),
        ("in.xpm -o a.png", 2, "does not end in .xpm"),
        ("in.xpm -o a.xpm --size 8193x1", 2, "from 1 to 8192"),
    ],
)
def test_convert_fails_with_the_cause_and_writes_nothing(command, arguments, status, words):
    inputs = {write("in.xpm", XPM), write("notes.png", "hello")}
    result = command("convert", *arguments.split())
    assert (result[0], result[2][:6], words in result[2]) == (status, "Error\n", True)
    assert set(Path().iterdir()) == inputs


def test_the_commonest_colour_comes_first_in_the_palette():
    pixels = np.array([[[level, 0, 0, 255] for level in (1, 3, 3, 2, 2, 2)]], np.uint8)
    assert re.findall(rb"c #(..)", encode_xpm(pixels)) == [b"02", b"03", b"01"]


@pytest.mark.parametrize(("colours", "warns"), [(8100, False), (65536, True)])
def test_convert_warns_when_minilibx_would_search_a_long_palette(command, colours, warns):
    numbers = np.arange(256 * 256, dtype=np.uint32).reshape(256, 256) % colours
    cub3d.save_png("in.png", (numbers << 8 | 255).astype(">u4").view(np.uint8).reshape(256, 256, 4))
    assert ("may be slow" in command("convert", "in.png", "-o", "out.xpm")[1]) == warns
