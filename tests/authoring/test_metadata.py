"""Exported images look the same, and say nothing of where they came from."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, PngImagePlugin

import cub3d
from tests.support.scenes import HEADER, ROOM, write

SECRET = "12 Home Street"


def photo(file_format, orientation=1, mode="RGB", **options):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, SECRET
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (48.0, 53.0, 47.0)
    pixels, file = np.random.default_rng(0).integers(0, 256, (24, 40, 3), np.uint8), io.BytesIO()
    Image.fromarray(pixels).convert(mode).save(file, file_format, exif=exif, **options)
    return file.getvalue()


def png_text():
    info = PngImagePlugin.PngInfo()
    info.add_text("Comment", SECRET)
    return info


PHOTOS = {  # the file's name, its content, and its name in the export
    "JPEG": ("a.jpg", lambda: photo("JPEG", comment=SECRET), "a.jpg"),
    "progressive": ("a.jpg", lambda: photo("JPEG", progressive=True, restart_marker_rows=1), "a.jpg"),
    "CMYK": ("a.jpg", lambda: photo("JPEG", mode="CMYK"), "a.jpg"),
    "a second picture after the end": ("a.jpg", lambda: photo("JPEG") * 2, "a.jpg"),
    "turned JPEG": ("a_strip2.jpeg", lambda: photo("JPEG", 6), "a_strip2.png"),
    "PNG": ("a.png", lambda: photo("PNG", pnginfo=png_text()) + SECRET.encode(), "a.png"),
    "clear colour": ("a.png", lambda: photo("PNG", mode="P", transparency=0), "a.png"),
    "turned PNG": ("a.png", lambda: photo("PNG", 8), "a.png"),
    "TGA": ("a.tga", lambda: photo("TGA", id_section=SECRET.encode()), "a.png"),
    "plain TGA": ("a.tga", lambda: photo("TGA"), "a.tga"),
    "BMP": ("a.bmp", lambda: photo("BMP"), "a.bmp"),
}


@pytest.mark.parametrize(("name", "content", "exported"), PHOTOS.values(), ids=PHOTOS)
def test_an_exported_image_keeps_only_its_pixels(command, name, content, exported):
    original = write(name, content()).read_bytes()
    assert command("export", write("m.cub", HEADER.replace("tex1.xpm", name) + ROOM), "-o", "out")[0] == 0
    copy = cub3d.load("out/m.cub").walls[0].path
    assert (copy.name, SECRET.encode() in copy.read_bytes()) == (exported, False)
    with Image.open(copy) as image:
        assert not image.getexif()
    assert np.array_equal(cub3d.load_texture(copy), cub3d.load_texture(name))
    assert Path(name).read_bytes() == original


def test_a_sky_and_its_upper_image_stay_together_if_one_has_to_become_a_png(command):
    write("sky.jpg", photo("JPEG"))
    write("sky_above.jpg", photo("JPEG", 3))
    assert command("export", write("m.cub", f"{HEADER}SKY sky.jpg\n{ROOM}"), "-o", "out")[0] == 0
    original, copy = cub3d.load("m.cub"), cub3d.load("out/m.cub")
    assert np.array_equal(copy.sky_above.frames, original.sky_above.frames)
    assert not any(SECRET.encode() in path.read_bytes() for path in Path("out/textures").iterdir())
