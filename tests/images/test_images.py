"""Images other than XPM3, from files that are put together here byte by byte."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import cub3d
from tests.support.fuzzing import is_safe_to_print, mutants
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


def png(width, height, depth, colour_type, row, **chunks):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + bytes.fromhex(row)), "IEND": b""}
    bodies = [name.encode() + body for name, body in chunks.items()]
    framed = [
        struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body)) for body in bodies
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def bmp(width, height, depth, rows, file_size=0):
    info = struct.pack("<IiiHH24x", 40, width, height, 1, depth)
    return b"BM" + struct.pack("<III", file_size, 0, 54) + info + bytes.fromhex(rows)


def tga(width, height, kind, depth, flags, body):
    return struct.pack("<2xB9xHHBB", kind, width, height, depth, flags) + bytes.fromhex(body)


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
    originals += [saved(small, kind, "P") for kind in ("BMP", "TGA", "PNG")]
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
