"""Each instrument is a function from a length in seconds and a pitch to one note. Most drums ignore both."""

from collections.abc import Callable

import numpy as np

from tools.sounds.synth import (
    RATE,
    SAW,
    SINE,
    SQUARE,
    Signal,
    burst,
    clang,
    decaying,
    delayed,
    distorted,
    mix,
    noise,
    thump,
    tone,
    vowel,
)

Instrument = Callable[[float, float], Signal]

MELLOW = tuple(1 / n**1.7 for n in range(1, 13))


def _faded(signal: Signal, attack: float, release: float) -> Signal:
    """Fade the signal in over `attack` seconds and out over `release` seconds."""
    since = np.arange(signal.size) / RATE
    return np.asarray(signal * np.minimum(since / attack, 1) * np.minimum(since[::-1] / release, 1) ** 2)


def _section(harmonics: tuple[float, ...], seconds: float, pitch: float, spread: float) -> Signal:
    """Mix three slightly detuned copies of a note, which sound like several players."""
    high = delayed(0.007, tone(harmonics, seconds, pitch * (1 + spread), vibrato=0.002))
    low = delayed(0.013, tone(harmonics, seconds, pitch * (1 - 0.8 * spread)))
    return mix(tone(harmonics, seconds + 0.013, pitch), 0.6 * high, 0.6 * low)


def bell(seconds: float, pitch: float) -> Signal:
    return mix(
        decaying(tone((1, 0.3), seconds, pitch)), 0.3 * decaying(tone((0, 0, 0.6, 1), seconds, pitch), 10)
    )


def chip(seconds: float, pitch: float) -> Signal:
    return decaying(tone(SQUARE[:7], seconds, pitch), 3)


def brass(seconds: float, pitch: float) -> Signal:
    # The bright layer dies first, as the blare of a horn does.
    blare = decaying(tone(SAW, seconds, 1.004 * pitch), 2.5)
    return mix(0.6 * blare, decaying(tone(SAW[:5], seconds, pitch, vibrato=0.004), 0.9))


def chime(seconds: float, pitch: float) -> Signal:
    return bell(seconds + 1.2, pitch)


def horn(seconds: float, pitch: float) -> Signal:
    seconds += 0.06
    blare = decaying(tone(SAW[:14], seconds, pitch), 2)
    return _faded(mix(tone(MELLOW, seconds, pitch, vibrato=0.003), 0.8 * blare), 0.035, 0.1)


def flute(seconds: float, pitch: float) -> Signal:
    seconds += 0.08
    breath = 0.12 * decaying(noise(seconds, 2 * pitch, resonance=5), 2)
    return _faded(mix(tone((1, 0.3, 0.14, 0.04), seconds, pitch, vibrato=0.005), breath), 0.05, 0.14)


def strings(seconds: float, pitch: float) -> Signal:
    return _faded(_section(SAW[:9], seconds + 0.3, pitch, 0.004), 0.22, 0.45)


def choir(seconds: float, pitch: float) -> Signal:
    return _faded(_section(vowel(pitch, 520, 900, 2600), seconds + 0.7, pitch, 0.005), 0.6, 0.9)


def organ(seconds: float, pitch: float) -> Signal:
    pipes = (1, 0.8, 0.45, 0.5, 0, 0.25, 0, 0.25)
    return _faded(tone(pipes, seconds + 0.04, pitch, vibrato=0.002), 0.012, 0.06)


def harp(seconds: float, pitch: float) -> Signal:
    seconds += 0.9
    return mix(decaying(tone(MELLOW[:3], seconds, pitch)), 0.5 * decaying(tone(SAW[:10], seconds, pitch), 14))


def lead(seconds: float, pitch: float) -> Signal:
    return _faded(_section(SAW[:12], seconds + 0.03, pitch, 0.003), 0.01, 0.08)


def reed(seconds: float, pitch: float) -> Signal:
    seconds += 0.02
    pulse = mix(tone(SQUARE[:11], seconds, pitch, vibrato=0.005), 0.3 * tone(SINE, seconds, 2 * pitch))
    return _faded(decaying(pulse, 0.5), 0.008, 0.04)


def guitar(seconds: float, pitch: float) -> Signal:
    """Play a note and its fifth, distorted together."""
    fifth = mix(tone(MELLOW[:4], seconds, pitch), tone(MELLOW[:4], seconds, 1.498 * pitch))
    return _faded(distorted(decaying(fifth, 2.5), 4), 0.004, 0.04)


def round_bass(seconds: float, pitch: float) -> Signal:
    """Play a bass note with enough harmonics to be heard on a laptop's speakers."""
    return _faded(decaying(tone((1, 0.7, 0.4, 0.2, 0.1, 0.05), seconds, pitch), 1.3), 0.008, 0.04)


def growling_bass(seconds: float, pitch: float) -> Signal:
    bite = decaying(tone(SAW, seconds, pitch), 5)
    return _faded(distorted(mix(0.6 * tone(SINE, seconds, pitch), bite), 1.6), 0.003, 0.03)


def timpani(seconds: float, pitch: float) -> Signal:
    modes = (decaying(tone(SINE, 1.1, pitch * ratio), 3 * ratio) / ratio for ratio in (1, 1.5, 1.98, 2.44))
    return mix(*modes, 0.5 * burst(0.06, 500))


def kick(*_: float) -> Signal:
    return mix(distorted(thump(0.24, 150, 58, 50, 46, 44), 1.5), 0.25 * burst(0.015, 2500))


def snare(*_: float) -> Signal:
    return mix(burst(0.19, 3200, 2200), 0.7 * thump(0.1, 240, 180))


def hat(*_: float) -> Signal:
    return decaying(noise(0.06, 7800, resonance=2), 6)


def shaker(*_: float) -> Signal:
    return _faded(decaying(noise(0.11, 5800, resonance=2)), 0.02, 0.02)


def cymbal(*_: float) -> Signal:
    return burst(1.6, 6500, 4800)


def anvil(*_: float) -> Signal:
    return mix(clang(0.4, 659), 0.5 * clang(0.25, 988))


def hand_drum(*_: float) -> Signal:
    return mix(thump(0.4, 140, 96, 92, 92), 0.3 * burst(0.03, 1100))


def gong(*_: float) -> Signal:
    partials = (
        decaying(tone(SINE, 5, 61.7 * ratio), 4) / ratio**0.5 for ratio in (1, 2, 2.93, 4.21, 5.6, 7.9)
    )
    return mix(*partials, 0.15 * _faded(burst(3, 900, 1500), 0.3, 0.1))
