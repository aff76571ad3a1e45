"""Decide whether a file is music. Loading a scene, exporting it and playing it all ask here.

libsndfile makes the decision, through the soundfile package, so it needs no SDL and no sound device.
"""

import contextlib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from cub3d.files import UnreadableError, read_file
from cub3d.sharing import BUILDING

if TYPE_CHECKING:
    from soundfile import SoundFile

MAX_MUSIC_BYTES = 64 << 20
FORMATS = {"OGG", "MP3", "FLAC", "WAV", "WAVEX", "RF64", "AIFF"}  # as libsndfile names them
NOT_MUSIC = "is damaged, or is not Ogg Vorbis, MP3, FLAC or WAV"
# The header of an ID3v2 tag: its version, its flags, and the length of the rest at 7 bits a byte.
ID3_HEADER = re.compile(rb"ID3..(.)([\0-\x7f]{4})", re.DOTALL)
ID3_HAS_FOOTER, ID3_FOOTER_BYTES = 0x10, 10
MAX_ID3_TAGS = 16
PADDING = re.compile(rb"\0*")


def read_music(path: Path) -> bytes:
    """Return the file's audio stream, without the ID3 tags and zero padding that may come before it.

    Raises UnreadableError unless the start of the stream decodes to sound.
    """
    data = read_file(path, MAX_MUSIC_BYTES)
    if not data:
        raise UnreadableError("is empty")
    stream = data[stream_start(data) :]
    with open_stream(stream) as sound:
        if sound.format not in FORMATS:
            raise UnreadableError(f"is in the {sound.format} format, not Ogg Vorbis, MP3, FLAC or WAV")
        if not len(sound.read(1)):
            raise UnreadableError("holds no sound")
    return stream


def stream_start(data: bytes) -> int:
    """Skip what taggers put first. Decoders tell a format by its first bytes, and would not know the file."""
    start = 0
    for _ in range(MAX_ID3_TAGS):
        padding = PADDING.match(data, start)
        start = padding.end() if padding else start
        tag = ID3_HEADER.match(data, start)
        if not tag:
            break
        length = sum(byte << 7 * place for place, byte in enumerate(reversed(tag[2])))
        start = tag.end() + length + (ID3_FOOTER_BYTES if tag[1][0] & ID3_HAS_FOOTER else 0)
    return start


@contextlib.contextmanager
def open_stream(stream: bytes) -> Iterator["SoundFile"]:
    """Open an audio stream for decoding. A failure to open it or to read it raises UnreadableError."""
    import soundfile  # here, as most scenes have no music of their own

    try:
        with muffled_stderr(), soundfile.SoundFile(io.BytesIO(stream)) as sound:
            yield sound
    except soundfile.SoundFileError:
        raise UnreadableError(NOT_MUSIC) from None


@contextlib.contextmanager
def muffled_stderr() -> Iterator[None]:
    """Discard what C libraries such as mpg123 and ALSA write straight to the file descriptor of stderr."""
    with BUILDING, contextlib.ExitStack() as restore:  # two threads would restore each other's descriptor
        with contextlib.suppress(OSError):  # stderr is closed already
            saved = os.dup(2)
            restore.callback(os.close, saved)
            restore.callback(os.dup2, saved, 2)
            with open(os.devnull, "wb") as sink:  # noqa: PTH123
                os.dup2(sink.fileno(), 2)
        yield
