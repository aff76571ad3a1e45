"""What SDL really sends to the device, as its disk driver records it."""

import io
import os
import struct
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest
import soundfile

from cub3d.assets import SOUNDS
from cub3d.devices.events import MusicError
from cub3d.devices.sdl import sdl2
from cub3d.devices.speaker import LOUDEST_MUSIC, RATE, VOICES, Speaker
from tests.support.desktop import eventually
from tests.support.scenes import GAME_TILES, HEADER, cli, posix_only, write

RECORDING = Path("sound.raw")
FRAME = 8  # bytes: two floats


@pytest.fixture(autouse=True)
def driver(own_folder, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(RECORDING))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")  # milliseconds a buffer: several times real time


@pytest.fixture
def speaker():
    speaker = Speaker()
    yield speaker
    speaker.close()


def recorded():
    data = RECORDING.read_bytes() if RECORDING.exists() else b""
    return np.frombuffer(data, np.float32, len(data) // FRAME * 2).reshape(-1, 2)


def listen(seconds):
    """Wait until this many more seconds of sound are recorded, and return them."""
    start = RECORDING.stat().st_size // FRAME
    end = start + round(seconds * RATE)
    assert eventually(lambda: RECORDING.stat().st_size >= end * FRAME, 60)
    return recorded()[start:end]


def settled(seconds=0.2):
    """Listen, after skipping what SDL may have mixed before the last change."""
    listen(0.15)
    return listen(seconds)


def peaks_of(speaker, *sound):
    start = len(recorded())
    speaker.play(*sound)
    listen(0.4)
    return abs(recorded()[start:]).max(axis=0)


def sine(name="sine.wav", level=0.9):
    """A tenth of a second of 440 Hz, which is a whole number of cycles."""
    samples = level * 32767 * np.sin(2 * np.pi * 440 * np.arange(RATE // 10) / RATE)
    with wave.open(name, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype(np.int16).tobytes())
    return Path(name)


def test_sound_is_placed_by_distance_and_direction(speaker):
    speaker.open()
    near, far, right = (peaks_of(speaker, "menu", *place) for place in [(1, 0), (12, 0), (2, np.pi / 2)])
    assert near[0] == near[1] > 0.03
    assert far == pytest.approx(near / 4, rel=0.1)
    assert right[1] > 4 * right[0] > 0


def test_a_sound_underfoot_is_in_both_ears_whatever_its_bearing(speaker):
    speaker.open()
    left, right = peaks_of(speaker, "menu", 0, np.pi / 2)
    assert left == right > 0.03


def test_the_mixer_is_stereo_whatever_the_device_prefers(speaker, monkeypatch):
    speaker.open()
    speaker.close()
    mixer, allowed = sys.modules["sdl2.sdlmixer"], []
    monkeypatch.setattr(mixer, "Mix_OpenAudioDevice", lambda *asked: allowed.append(asked) or -1)
    speaker.open()
    ((_, _, channels, _, _, changes),) = allowed
    assert channels == 2
    assert not changes & (sdl2.SDL_AUDIO_ALLOW_CHANNELS_CHANGE | sdl2.SDL_AUDIO_ALLOW_FORMAT_CHANGE)


@pytest.mark.parametrize("names", [["cannon"] * 2, ["explosion"] * 100, "all"], ids=["two", "hundred", "all"])
def test_no_burst_of_effects_clips_the_mix(speaker, names):
    speaker.play_music(sine(level=1))
    speaker.open()
    for name in sorted(path.stem for path in SOUNDS.glob("*.wav")) if names == "all" else names:
        speaker.play(name)
    listen(1)
    mix = abs(recorded()).max(axis=1)
    assert 0.6 < mix.max() < 0.9
    # A wave may touch the ceiling, but one that stays there has been clipped all the same.
    assert (mix > 0.9999 * mix.max()).mean() < 0.005


def test_music_alone_loops_undistorted_and_comes_back_after_a_burst_of_effects(speaker):
    speaker.open()
    speaker.play_music(sine())
    before = settled(0.5)[:, 0]
    spectrum = abs(np.fft.rfft(before))
    assert spectrum[220] > 1000 * np.delete(spectrum, 220).max()
    for _ in range(20):
        speaker.play("cannon")
    listen(2.5)
    assert listen(0.5)[:, 0].std() == pytest.approx(before.std(), rel=0.01)


@pytest.mark.parametrize("path", sorted(SOUNDS.glob("music/*.ogg")), ids=lambda path: path.stem)
def test_sdl_plays_each_stock_loop_round_without_a_gap(speaker, monkeypatch, path):
    about = soundfile.info(path)
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "0")
    speaker.open()
    speaker.play_music(path)
    listen(about.duration + 2)
    speaker.close()
    sound = recorded()
    start, period = sound.any(axis=1).argmax(), about.frames * RATE // about.samplerate
    first, second = (sound[start + lap * period :][RATE // 100 : RATE] for lap in (0, 1))
    assert first.std() > 0.01
    assert abs(second - first).max() < 1e-4
    RECORDING.unlink()  # it is large


def test_with_every_voice_busy_a_new_effect_replaces_the_oldest(speaker):
    speaker.open()
    for _ in range(VOICES):
        speaker.play("explosion", 10**6)  # too far away to be heard
    assert peaks_of(speaker, "menu").min() > 0.03


def test_each_volume_rules_its_own_sound(speaker):
    speaker.music_volume = 0
    speaker.play_music(sine())
    speaker.open()
    assert not settled().any()
    full = peaks_of(speaker, "menu")
    speaker.effects_volume = 0.5
    assert peaks_of(speaker, "menu") == pytest.approx(full / 4, rel=0.05)
    speaker.effects_volume, levels = 0, []
    for speaker.music_volume in 1, 0.5, 0.05:
        speaker.play("cannon")
        levels.append(settled().std())
    assert levels[0] == pytest.approx(4 * levels[1], rel=0.05)
    assert levels[1] > levels[2] > 0


def test_a_pause_holds_the_music_and_not_the_effects(speaker):
    speaker.open()
    speaker.paused = True
    speaker.play_music(path := sine())
    assert not settled().any()
    speaker.play_music(path)
    assert peaks_of(speaker, "menu").all()
    speaker.paused = False
    assert settled().any()
    speaker.play_music(None)
    assert not settled().any()


def test_the_same_music_carries_on(speaker):
    speaker.open()
    speaker.play_music(path := sine())
    path.unlink()
    speaker.play_music(path)
    assert settled().any()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        (b"", "is empty"),
        (b"OggS", "is damaged"),
        (b"OggS" + bytes(500), "is damaged"),
        (b"RIFF\x24\0\0\0WAVEfmt " + bytes(30), "is damaged"),
        (b"ID3" + bytes(500), "is damaged"),
        (b"fLaC" + bytes(500), "is damaged"),
        (b"<html>Not found</html>", "is not Ogg Vorbis"),
    ],
    ids=range(8),
)
def test_bad_music_is_named_once_and_the_effects_go_on(speaker, content, cause):
    path = Path("tune.ogg")
    if content is not None:
        path.write_bytes(content)
    speaker.play_music(path)
    with pytest.raises(MusicError, match=rf"'tune\.ogg' .*{cause}"):
        speaker.open()
    speaker.play_music(path)
    assert peaks_of(speaker, "menu").all()
    speaker.play_music(sine())
    assert settled().any()


def encoded(file_format, subtype, channels=2, rate=48000):
    """A second of 440 Hz at half of full level."""
    samples = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    file = io.BytesIO()
    soundfile.write(file, np.stack([samples] * channels, axis=1), rate, subtype, format=file_format)
    return file.getvalue()


def plays_the_tone(speaker, content):
    speaker.open()
    speaker.play_music(write("tune", content))
    sound = settled(0.5)[:, 0]
    assert abs(np.fft.rfft(sound)).argmax() == 220
    assert sound.std() == pytest.approx(0.5 / np.sqrt(2) * LOUDEST_MUSIC / 128, rel=0.2)


ENCODINGS = [
    *(("WAV", f"PCM_{bits}") for bits in ("U8", 16, 24, 32)),
    *(("WAV", name) for name in ("FLOAT", "DOUBLE", "ULAW", "ALAW", "MS_ADPCM", "IMA_ADPCM")),
    ("WAV", "GSM610", 1, 8000),
    ("WAV", "G721_32", 1, 8000),
    ("WAVEX", "PCM_24"),
    ("WAVEX", "FLOAT"),
    ("WAVEX", "PCM_16", 6),
    ("RF64", "PCM_16"),
    ("RF64", "FLOAT"),
    ("AIFF", "PCM_16"),
    ("AIFF", "FLOAT"),
    ("FLAC", "PCM_24", 2, 96000),
    ("OGG", "VORBIS"),
    ("OGG", "OPUS"),
    ("MP3", "MPEG_LAYER_III"),
    ("MP3", "MPEG_LAYER_III", 1, 8000),
]


@pytest.mark.parametrize("encoding", ENCODINGS, ids=str)
def test_every_encoding_that_is_valid_music_plays_at_its_pitch_and_level(speaker, encoding):
    plays_the_tone(speaker, encoded(*encoding))


ID3_TAG = b"ID3\3\0\0\0\0\1\0" + bytes(128)


@pytest.mark.parametrize(
    "before", [ID3_TAG, bytes(64), ID3_TAG * 2 + bytes(5000)], ids=["tag", "zeros", "both"]
)
@pytest.mark.parametrize("encoding", [("FLAC", "PCM_16"), ("MP3", "MPEG_LAYER_III")], ids=str)
def test_tags_and_padding_before_the_music_are_skipped(speaker, encoding, before):
    plays_the_tone(speaker, before + encoded(*encoding))


def test_music_too_long_to_decode_is_refused_with_advice(speaker, monkeypatch):
    monkeypatch.setattr("cub3d.devices.speaker.MAX_DECODED_BYTES", 1000)
    speaker.open()
    with pytest.raises(MusicError, match=r"too long to play as GSM.*save it as Ogg Vorbis"):
        speaker.play_music(write("tune", encoded("WAV", "GSM610", 1, 8000)))


def test_music_that_holds_nothing_is_reported(speaker):
    speaker.open()
    with pytest.raises(MusicError, match=r"'header\.wav' holds no sound"):
        speaker.play_music(write("header.wav", sine().read_bytes()[:44]))


def test_music_that_stops_by_itself_is_reported_once_when_next_asked_for(speaker):
    speaker.open()
    speaker.play_music(path := sine())
    sys.modules["sdl2.sdlmixer"].Mix_HaltMusic()  # as the mixer does when a decoder fails
    with pytest.raises(MusicError, match=r"'sine\.wav' is damaged or cut short"):
        speaker.play_music(path)
    speaker.play_music(path)


def test_music_of_wild_floats_cannot_reach_the_device(speaker):
    data = np.tile(np.array([np.nan, np.inf, -1e30, 50, -0.5], np.float32), 2000).tobytes()
    layout = struct.pack("<4sIHHIIHH", b"fmt ", 16, 3, 2, RATE, RATE * FRAME, FRAME, 32)
    body = b"WAVE" + layout + b"data" + struct.pack("<I", len(data)) + data
    Path("wild.wav").write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    speaker.open()
    speaker.play_music(Path("wild.wav"))
    assert 0 < abs(settled()).max() < 0.9


@posix_only
def test_a_program_may_have_no_stderr_and_end_while_music_plays():
    script = (
        "import pathlib; from cub3d.devices.speaker import Speaker\n"
        f"speaker = Speaker(); speaker.open(); speaker.play_music(pathlib.Path('{sine()}'))\n"
        "print(speaker.has('shot'), speaker.has('no such sound'))"
    )
    out = subprocess.check_output([sys.executable, "-c", script], preexec_fn=lambda: os.close(2), text=True)
    assert out == "True False\n"


@pytest.mark.parametrize("mute", [False, True])
def test_the_game_is_heard_unless_muted(monkeypatch, mute):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    path = write("fight.cub", f"{HEADER}{GAME_TILES}\n11111\n1E0R1\n11111")
    result = cli(path, "--size", "64x48", "--frames", "70", *["--mute"] * mute)
    assert (result.returncode, result.stderr, recorded().any()) == (0, "", not mute)
