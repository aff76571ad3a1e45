"""Oscillators, envelopes and filters. Times are in seconds and pitches in hertz."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 22050
SINE = (1.0,)
SAW = tuple(1 / n for n in range(1, 33))
SQUARE = tuple(n % 2 / n for n in range(1, 33))
# The modes of a free bar: they are not harmonic, which is what makes metal sound like metal.
BAR_MODES = (1, 2.76, 5.4, 8.93)


def sample_times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def glide(seconds: float, *stops: float) -> Signal:
    """Return a curve through evenly spaced positive values, with exponential steps between them."""
    return np.asarray(
        np.exp(np.interp(sample_times(seconds), np.linspace(0, seconds, len(stops)), np.log(stops)))
    )


def tone(harmonics: Sequence[float], seconds: float, *pitches: float, vibrato: float = 0) -> Signal:
    """Sum sines with the amplitudes in `harmonics`, gliding through `pitches`. Any that would alias fade."""
    pitch = glide(seconds, *pitches) * (1 + vibrato * np.sin(2 * np.pi * 7 * sample_times(seconds)))
    orders = np.arange(1, len(harmonics) + 1)[:, None]
    audible = np.clip((0.45 * RATE - orders * pitch) / 1500, 0, 1)
    return np.asarray(np.array(harmonics) @ (audible * np.sin(orders * 2 * np.pi * np.cumsum(pitch) / RATE)))


def vowel(pitch: float, *formants: float) -> tuple[float, ...]:
    """Return harmonics for `tone` that peak at the formants, which are the resonances of a mouth."""
    partials = pitch * np.arange(1, 4000 // pitch + 1)
    peaks = [0.6**i / (1 + ((partials - formant) / 110) ** 2) for i, formant in enumerate(formants)]
    harmonics = np.sum(peaks, axis=0) + 0.4 * (pitch / partials) ** 2
    return tuple(harmonics / np.linalg.norm(harmonics))


def noise(seconds: float, *centres: float, resonance: float = 1) -> Signal:
    """Return band-passed noise that glides through `centres`. A higher `resonance` narrows the band."""
    warps = np.tan(np.pi * glide(seconds, *centres) / RATE)
    white = np.random.default_rng(warps.size).normal(size=warps.size)
    output = np.empty_like(white)
    band_state = low_state = 0.0
    for i, (sample, warp) in enumerate(zip(white, warps, strict=True)):
        output[i] = band = (band_state + warp * (sample - low_state)) / (1 + warp * (warp + 1 / resonance))
        band_state, low_state = 2 * band - band_state, low_state + 2 * warp * band
    return output / (2 * float(output.std()))


def enveloped(signal: Signal, *levels: float) -> Signal:
    """Multiply the signal by a volume that passes through evenly spaced `levels`."""
    return signal * np.interp(np.linspace(0, len(levels) - 1, signal.size), range(len(levels)), levels)


def decaying(signal: Signal, damping: float = 4) -> Signal:
    """Make the signal start at once and die away to nothing, as a struck object does."""
    progress = np.linspace(0, 1, signal.size)
    attack = np.minimum(np.arange(signal.size) / (0.001 * RATE), 1)
    return np.asarray(signal * attack * np.exp(-damping * progress) * (1 - progress**4))


def tremolo(signal: Signal, *rates: float, depth: float = 0.5) -> Signal:
    """Make the volume wobble, at a frequency that glides through `rates`."""
    return signal * (1 + depth * tone(SINE, signal.size / RATE, *rates))


def distorted(signal: Signal, gain: float) -> Signal:
    return np.tanh(gain * signal)


def delayed(seconds: float, signal: Signal) -> Signal:
    return np.pad(signal, (round(seconds * RATE), 0))


def mix(*signals: Signal) -> Signal:
    total = np.zeros(max(signal.size for signal in signals))
    for signal in signals:
        total[: signal.size] += signal
    return total


def with_reverb(signal: Signal, seconds: float, wetness: float = 0.3) -> Signal:
    impulse = decaying(noise(seconds, 2200, 700, resonance=0.5), 5)
    return mix(signal, delayed(0.02, wetness * np.convolve(signal, impulse / np.linalg.norm(impulse))))


def thump(seconds: float, *pitches: float) -> Signal:
    """Return a short, low tone that glides through `pitches`, like a drum."""
    return decaying(tone((1, 0.35, 0.15), seconds, *pitches))


def burst(seconds: float, *centres: float) -> Signal:
    """Return noise that dies away."""
    return decaying(noise(seconds, *centres))


def clang(seconds: float, pitch: float) -> Signal:
    """Return the sound of a struck metal bar."""
    modes = (decaying(tone(SINE, seconds, pitch * ratio), 3 + ratio) / ratio**0.5 for ratio in BAR_MODES)
    return mix(*modes, burst(0.02, 4000))
