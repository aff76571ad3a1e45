"""Images other than XPM3, from files that are put together here byte by byte."""

import io
import re
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import cub3d
from cub3d.images.pictures import cleared, read_art
from tests.support.fuzzing import is_safe_to_print, mutants
from tests.support.image_files import bmp, png, tga
from tests.support.scenes import texture_fault, write

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]
XPM42 = "!XPM42\n2 2 2 1 c\n  #FF0000FF\nb #0000FF80\n b\nb \n"
RAMP = np.add.outer(np.arange(23) * 3, np.arange(37) * 2)
COLOURS = np.dstack([RAMP, 200 - RAMP, RAMP // 2, 255 - RAMP]).astype(np.uint8)


def decode(content):
    return cub3d.load_texture(write("image", content))


def saved(pixels, kind, mode=None, **options):
    file = io.BytesIO()
    Image.fromarray(pixels).convert(mode).save(file, kind, **options)
    return file.getvalue()


def jpeg_of_size(width, height):
    data = saved(COLOURS, "JPEG", "RGB")
    at = data.index(b"\xff\xc0") + 5
    return data[:at] + struct.pack(">HH", height, width) + data[at + 4 :]


def grey(level, alpha=255):
    return [level, level, level, alpha]


FILES = {
    "grey 16": (png(3, 1, 16, 0, "0000 8080 ffff"), [[grey(0), grey(128), grey(255)]]),
    "grey 16 with a clear": (png(2, 1, 16, 0, "8080 8081", tRNS=b"\x80\x80"), [[grey(128, 0), grey(128)]]),
    "grey 8 with a clear": (png(2, 1, 8, 0, "01 02", tRNS=b"\0\2"), [[grey(1), grey(2, 0)]]),
    "grey 2 with a clear": (png(2, 1, 2, 0, "60", tRNS=b"\0\2"), [[grey(85), grey(170, 0)]]),
    "grey and alpha 16": (png(1, 1, 16, 4, "4040 8080"), [[grey(64, 128)]]),
    "colour 16 with a clear": (
        png(2, 1, 16, 2, "ffff00000000 101020203001", tRNS=bytes.fromhex("101020203001")),
        [[RED, [16, 32, 48, 0]]],
    ),
    "colour and alpha 16": (png(1, 1, 16, 6, "1010 2020 3030 4040"), [[[16, 32, 48, 64]]]),
    "palette with alpha": (
        png(2, 1, 4, 3, "01", PLTE=b"\1\2\3\xff\0\0", tRNS=b"\x40"),
        [[[1, 2, 3, 64], RED]],
    ),
    "png with a damaged text": (
        png(1, 1, 8, 2, "ff0000", tEXt=b"a\0text").replace(b"text", b"next"),
        [[RED]],
    ),
    "png with a long text": (
        png(1, 1, 8, 2, "ff0000", zTXt=b"a\0\0" + zlib.compress(bytes(2 << 20))),
        [[RED]],
    ),
    "wholly clear png": (png(1, 1, 8, 6, "01020300"), [[[1, 2, 3, 0]]]),
    "bmp with a wrong size field": (bmp(1, 2, 24, "ff000000 0000ff00", 9999), [[RED], [BLUE]]),
    "bmp from the top": (bmp(1, -2, 24, "ff000000 0000ff00"), [[BLUE], [RED]]),
    "bmp with alpha": (bmp(2, 1, 32, "0000ffff 03020100"), [[RED, [1, 2, 3, 0]]]),
    "bmp with no alpha set": (bmp(2, 1, 32, "0000ff00 ff000000"), [[RED, BLUE]]),
    "tga from the bottom": (tga(1, 2, 2, 24, 0, "ff0000 0000ff"), [[RED], [BLUE]]),
    "tga with runs": (tga(2, 2, 10, 32, 0x28, "81 ff0000ff 81 03020140"), [[BLUE] * 2, [[1, 2, 3, 64]] * 2]),
    "tga with no alpha set": (tga(1, 1, 2, 32, 0, "0000ff00"), [[RED]]),
    "tga 16 with no alpha bits": (tga(2, 1, 2, 16, 0, "00fc 1f00"), [[RED, BLUE]]),
    "tga 16 with an alpha bit": (tga(2, 1, 2, 16, 1, "00fc 1f00"), [[[255, 0, 0, 0], BLUE]]),
    "tga 15": (tga(2, 1, 2, 15, 0, "00fc 1f00"), [[RED, BLUE]]),
    "tga 15 with runs": (tga(3, 1, 10, 15, 0, "81 00fc 00 1f00"), [[RED, RED, BLUE]]),
    "tga with a palette of 15": (tga(2, 1, 1, 8, 0, "01 00", 15, "00fc 1f00"), [[BLUE, RED]]),
    "tga with a palette of 16": (tga(2, 1, 1, 8, 0, "01 00", 16, "00fc 1f00"), [[BLUE, RED]]),
    "tga with an unused palette": (tga(1, 1, 2, 24, 0, "0000ff", 24, "010203"), [[RED]]),
    "tga of grey and alpha": (tga(2, 1, 3, 16, 0, "10ff 2040"), [[grey(16), grey(32, 64)]]),
    "tga with a run over rows": (tga(2, 2, 10, 24, 0, "82 0000ff 00 ff0000"), [[RED, BLUE], [RED, RED]]),
    "xpm42 in grey": (b"!XPM42\n1 1 1 3 m\nabc #FF8040C0\nabc", [[grey(76 + 75 + 7, 192)]]),
    "xpm42 with a repeated code": (b"!XPM42\n1 1 2 3c\nabc #00000000\nabc #ff0000ff\nabc\n", [[RED]]),
    "xpm42 from its converter": (b"!XPM42\n1 1 1 1 c\na #30303FF\na\n", [[[0x30, 0x30, 0x3F, 0xF]]]),
}


@pytest.mark.parametrize(("content", "pixels"), FILES.values(), ids=FILES)
def test_pixels(content, pixels):
    assert decode(content).tolist() == pixels


@pytest.mark.parametrize(
    ("orientation", "upright"),
    {
        1: lambda stored: stored,
        2: np.fliplr,
        3: lambda stored: np.rot90(stored, 2),
        4: np.flipud,
        5: lambda stored: stored.swapaxes(0, 1),
        6: lambda stored: np.rot90(stored, -1),
        7: lambda stored: np.rot90(stored, 2).swapaxes(0, 1),
        8: np.rot90,
    }.items(),
)
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_exif_turns_the_picture_upright(kind, orientation, upright):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIH6x", 8, 1, 0x112, 3, 1, orientation)
    turned, stored = decode(saved(COLOURS, kind, "RGB", exif=exif)), decode(saved(COLOURS, kind, "RGB"))
    assert np.array_equal(turned, upright(stored))


def test_padding_or_damaged_metadata_in_a_jpeg_changes_nothing(recwarn):
    clean = saved(COLOURS, "JPEG", "RGB")
    assert abs(decode(clean)[..., :3] - COLOURS[..., :3].astype(int)).max() <= 8
    padded = clean.replace(b"\xff\xc0", b"\0\0\0\xff\xff\xff\xc0", 1) + b"\0" * 9
    damaged = [
        saved(COLOURS, "JPEG", "RGB", exif=b"Exif\0\0" + x) for x in (b"junk", b"MM\0*\0\0\0\x08\0\x09x")
    ]
    for content in padded, *damaged:
        assert np.array_equal(decode(content), decode(clean))
    assert not recwarn


@pytest.mark.parametrize("kind", ["PNG", "BMP", "TGA"])
def test_a_tall_image_keeps_every_row(kind):
    pixels = np.random.default_rng(0).integers(0, 256, (301, 5, 4), np.uint8)
    assert np.array_equal(decode(saved(pixels, kind)), pixels)


@pytest.mark.parametrize("corner", [0, 0x10, 0x20, 0x30])
@pytest.mark.parametrize(("kind", "depth"), [(1, 8), (2, 15), (2, 16), (2, 24), (2, 32), (3, 8), (3, 16)])
def test_a_tga_whose_packets_cross_rows_equals_the_uncompressed_one(kind, depth, corner):
    random, size, packets, plain = np.random.default_rng(depth), (depth + 7) // 8, b"", b""
    for number, length in enumerate([7, 9, 128, 1, 2, 3]):
        is_run = number % 2 == 0
        data = random.bytes(size if is_run else size * length)
        packets += bytes([128 * is_run + length - 1]) + data
        plain += data * length if is_run else data
    palette = (24, random.bytes(768).hex()) if kind == 1 else ()
    expected = decode(tga(5, 30, kind, depth, corner, plain.hex(), *palette))
    assert np.array_equal(decode(tga(5, 30, kind + 8, depth, corner, packets.hex(), *palette)), expected)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tga(2, 2, 10, 24, 0, "82 0000ff"), "is a truncated TGA"),
        (tga(2, 2, 10, 24, 0, "84 0000ff"), "a run goes past the last pixel"),
        (tga(1, 1, 1, 16, 0, "0000", 24, "010203"), "a palette TGA of 16 bits a pixel, .*as XPM or PNG"),
        (tga(1, 2, 2, 24, 0x40, "00" * 6), "interleaved rows, .*as XPM or PNG"),
        (bmp(1, 1, 64, "00" * 8), "rare kind of BMP .*depth.*as XPM or PNG"),
        (saved(COLOURS, "GIF"), "is a GIF, .*as XPM or PNG"),
        (saved(COLOURS, "TIFF"), "is a TIFF, .*as XPM or PNG"),
        (b"RIFF\x24\0\0\0WEBPVP8 ", "is a WebP image, .*as XPM or PNG"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_is_refused_for_its_real_cause(content, cause):
    assert re.search(cause, texture_fault(content).message)


def test_convert_says_what_to_save_an_unsupported_image_as(command):
    status, _, err = command("convert", write("wall.png", saved(COLOURS, "GIF")), "-o", "wall.xpm")
    assert (status, "is a GIF" in err, "Save it as PNG" in " ".join(err.split())) == (1, True, True)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP", "TGA"])
def test_a_file_cut_short_says_so(kind):
    whole = saved(COLOURS, kind, "RGB")
    for length in 20, 30, len(whole) // 2, len(whole) - 40:
        assert f"is a truncated {kind}" in texture_fault(whole[:length]).message


@pytest.mark.parametrize(
    "content",
    [
        png(60_000, 60_000, 8, 6, ""),
        png(8193, 1, 8, 6, ""),
        jpeg_of_size(5, 60_000),
        bmp(5, -60_000, 24, ""),
        tga(60_000, 5, 2, 24, 0, ""),
        b"!XPM42\n9000 1 1 1 c\n",
    ],
    ids=["png", "png just over", "jpeg", "bmp", "tga", "xpm42"],
)
def test_a_huge_size_is_refused_before_decoding(content):
    assert texture_fault(content).code == "too-large"


@pytest.mark.parametrize(
    "text",
    [
        XPM42,
        XPM42[:-1],
        "\ufeff" + XPM42.replace("\n", " \t\r\n"),
        XPM42.replace("\n", "\r"),
        "\n" + XPM42.replace("\n", "\n\n"),
        XPM42.replace(" #", "\t#").replace("2 2 2 1 c", " 2\t2  2 1"),
    ],
    ids=range(6),
)
def test_an_xpm42_saved_another_way_is_the_same_image(text):
    assert decode(text).tolist() == [[RED, [0, 0, 255, 128]], [[0, 0, 255, 128], RED]]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("1 c", "1 x", "line 2, the sizes are not"),
        ("#0000FF80", "#0000FF", "line 4, a colour line lacks its four channels"),
        ("\nb \n", "\nb\n", "line 6, row 2 has 1 of its 2 pixels"),
        ("\n b\n", "\n bb\n", "line 5, row 1 is longer"),
        ("\n b\n", "\n z\n", "line 5, pixel 2 of row 1"),
        ("\nb \n", "\n", "truncated"),
        (XPM42[6:], "", "truncated"),
    ],
)
def test_broken_xpm42s(right, wrong, words):
    assert words in texture_fault(XPM42.replace(right, wrong)).message


def test_a_saved_png_holds_the_pixels():
    cub3d.save_png("saved.png", COLOURS[::-1, ::2])
    with Image.open("saved.png") as image:
        assert (image.format, np.array_equal(image, COLOURS[::-1, ::2])) == ("PNG", True)


def test_mutated_files_give_pixels_or_an_error(recwarn):
    originals = [content for content, _ in FILES.values()] + [XPM42.encode()] * 8
    small, exif = COLOURS[:6, :9], Image.Exif()
    exif[0x112] = 6
    originals += [saved(small, "JPEG", "RGB", exif=exif), saved(small, "JPEG", "CMYK", progressive=True)]
    originals += [saved(small[..., :3], kind, "P") for kind in ("BMP", "TGA", "PNG")]
    loaded = 0
    for data in mutants(originals, 2500):
        try:
            pixels = decode(data)
        except cub3d.SceneError as error:
            assert is_safe_to_print(error), data  # noqa: PT017
        else:
            loaded += 1
            assert (pixels.dtype, pixels.shape[2], max(pixels.shape) <= 8192) == (np.uint8, 4, True), data
    assert loaded > 100
    assert not recwarn


def test_only_the_exact_colour_is_made_transparent():
    art = read_art(write("wall.png", png(3, 1, 8, 2, "ff00ff ff0000 0000ff")))
    assert cleared(art, (255, 0, 255)).picture.pixels.tolist() == [[[0, 0, 0, 0], RED, BLUE]]
    assert art.picture.pixels[0, 0].tolist() == [255, 0, 255, 255]
