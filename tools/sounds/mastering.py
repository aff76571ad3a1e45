"""Bring a signal to its loudness, with silent ends, and save it."""

import wave
from pathlib import Path

import numpy as np

from tools.sounds.synth import RATE, Signal

# Each signal comes with the level of its loudest tenth of a second, in decibels below full scale.
Sounds = dict[str, tuple[Signal, float]]

CEILING = 0.89
LOUDNESS_WINDOW = RATE // 10
DRIFT_WINDOW = RATE // 30
FADE_IN, FADE_OUT = RATE // 1000, RATE // 60
TAIL_THRESHOLD = 0.004


def master(signal: Signal, loudness: float) -> Signal:
    weights = np.hanning(DRIFT_WINDOW)
    signal = signal - np.convolve(signal, weights / weights.sum(), "same")
    signal = signal[: np.flatnonzero(np.abs(signal) > TAIL_THRESHOLD * np.abs(signal).max())[-1]]
    level = np.sqrt(np.convolve(signal**2, np.ones(LOUDNESS_WINDOW)).max() / LOUDNESS_WINDOW)
    limited = CEILING * np.tanh(signal * 10 ** (loudness / 20) / level / CEILING)
    index = np.arange(signal.size)
    return np.asarray(limited * np.minimum(np.minimum(index / FADE_IN, index[::-1] / FADE_OUT), 1))


def write_wav(path: Path, signal: Signal) -> None:
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, signal.size, "NONE", ""))
        file.writeframes(np.rint(signal * 32767).astype(np.int16).tobytes())
