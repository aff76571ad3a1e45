"""What a MUSIC line may name."""

import io
import subprocess
import sys

import numpy as np
import pytest
import soundfile

import cub3d
from tests.support.scenes import HEADER, ROOM, only_error, write

ID3_TAG = b"ID3\3\0\0\0\0\1\0" + bytes(128)


def tone(file_format, subtype=None, samples=8000):
    file = io.BytesIO()
    soundfile.write(file, np.sin(np.arange(samples) / 9) / 2, 22050, subtype, format=file_format)
    return file.getvalue()


def scene_with(music):
    write("tune", music)
    return f"{HEADER}MUSIC tune\n{ROOM}"


@pytest.mark.parametrize(
    ("before", "file_format", "subtype"),
    [
        (b"", "OGG", None),
        (b"", "WAV", "MS_ADPCM"),
        (ID3_TAG, "FLAC", None),
        (bytes(64), "MP3", None),
        (ID3_TAG + bytes(9) + ID3_TAG, "MP3", None),
    ],
    ids=["Ogg", "ADPCM", "tagged FLAC", "padded MP3", "MP3 with two tags"],
)
def test_music_is_known_by_its_content(before, file_format, subtype):
    assert cub3d.loads(scene_with(before + tone(file_format, subtype))).music.name == "tune"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Dear diary, " * 100, "is not Ogg Vorbis"),
        (("Dear diary, " * 500).encode("utf-16"), "is not Ogg Vorbis"),  # it starts as an MP3 frame does
        (ID3_TAG + b"Dear diary", "is not Ogg Vorbis"),
        (tone("OGG")[:100], "is damaged"),
        (tone("WAV", samples=0), "holds no sound"),
        (tone("AU"), "AU format"),
    ],
    ids=["empty", "text", "UTF-16", "tagged text", "cut short", "no samples", "another format"],
)
def test_anything_else_is_an_error_and_no_decoder_prints(capfd, content, cause):
    error = only_error(scene_with(content))
    assert (error.code, error.line, cause in error.cause) == ("music-invalid", 7, True)
    assert capfd.readouterr().err == ""


def test_stock_music_loads_no_decoder_and_other_music_no_sdl():
    scenes = write("a.cub", f"{HEADER}MUSIC music_core.ogg\n{ROOM}"), write("b.cub", scene_with(tone("WAV")))
    script = """
import cub3d, sys
for path in sys.argv[1:]:
    cub3d.load(path)
    print(*{"soundfile", "sdl2"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script, *scenes], text=True) == "\nsoundfile\n"
