"""Set a signal's loudness, fade its ends unless it is a loop, and save it."""

import io
import wave
from pathlib import Path

import numpy as np
import soundfile

from tools.sounds.synth import RATE, Signal

# Each signal comes with the level of its loudest tenth of a second, in decibels below full scale.
Sounds = dict[str, tuple[Signal, float]]

CEILING = 0.89
LOUDNESS_WINDOW = RATE // 10
DRIFT_WINDOW = RATE // 30
FADE_IN, FADE_OUT = RATE // 1000, RATE // 60
TAIL_THRESHOLD = 0.004
LOOP_LOUDNESS = -17  # over the whole loop
LOWEST_HERTZ = 30
VORBIS_COMPRESSION = 0.9


def master(signal: Signal, loudness: float) -> Signal:
    """Prepare an effect: remove its DC offset and silent tail, set its loudness, and fade its ends."""
    weights = np.hanning(DRIFT_WINDOW)
    signal = signal - np.convolve(signal, weights / weights.sum(), "same")
    signal = signal[: np.flatnonzero(np.abs(signal) > TAIL_THRESHOLD * np.abs(signal).max())[-1]]
    level = np.sqrt(np.convolve(signal**2, np.ones(LOUDNESS_WINDOW)).max() / LOUDNESS_WINDOW)
    limited = CEILING * np.tanh(signal * 10 ** (loudness / 20) / level / CEILING)
    index = np.arange(signal.size)
    return np.asarray(limited * np.minimum(np.minimum(index / FADE_IN, index[::-1] / FADE_OUT), 1))


def master_loop(loop: Signal) -> Signal:
    """Prepare a music loop: remove inaudible bass, set its loudness, and soften its peaks."""
    spectrum = np.fft.rfft(loop, axis=0)
    spectrum *= np.minimum(np.fft.rfftfreq(len(loop), 1 / RATE) / LOWEST_HERTZ, 1)[:, None] ** 4
    loop = np.fft.irfft(spectrum, len(loop), axis=0)
    return np.asarray(CEILING * np.tanh(loop * 10 ** (LOOP_LOUDNESS / 20) / loop.std() / CEILING))


def write_ogg(path: Path, loop: Signal) -> None:
    encoded = io.BytesIO()
    with soundfile.SoundFile(
        encoded, "w", RATE, 2, format="OGG", compression_level=VORBIS_COMPRESSION
    ) as file:
        for start in range(0, len(loop), RATE):  # libvorbis keeps each write on the stack
            file.write(loop[start : start + RATE])
    encoded.seek(0)
    # Each encoding has a random serial number, so a file that sounds the same is left as it is.
    if not (path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(encoded)[0])):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(encoded.getvalue())


def write_wav(path: Path, signal: Signal) -> None:
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, signal.size, "NONE", ""))
        file.writeframes(np.rint(signal * 32767).astype(np.int16).tobytes())
