"""Render music as a stereo loop. Sound that lasts past the end wraps to the start, to hide the seam."""

import functools
from typing import NamedTuple

import numpy as np

from tools.sounds.instruments import Instrument
from tools.sounds.notation import Note
from tools.sounds.synth import RATE, Signal, decaying, delayed, noise

SEED = 42
VELOCITY_SPREAD = 0.06  # the standard deviation of a note's random change in volume
ECHO_BEATS, ECHOES = 0.75, 4
AUDIBLE_WINDOW = RATE // 4


class Part(NamedTuple):
    """One instrument's notes, and how they are mixed."""

    instrument: Instrument
    notes: list[Note]
    level: float  # in decibels against the other parts, while it plays
    pan: float = 0  # from -1, the left, to 1
    reverb: float = 0.25  # how much of it reverberates
    echo: float = 0  # the volume of each repeat, as a share of the one before


class Piece(NamedTuple):
    tempo: float  # beats a minute
    beats: float  # in a bar
    bars: int
    reverb_seconds: float
    parts: list[Part]


def _perform(part: Part, bar_seconds: float, size: int, rng: np.random.Generator) -> Signal:
    """Return one part as a mono loop of `size` samples, at its level while it is audible."""
    track, sound_of = np.zeros(size), functools.cache(part.instrument)
    for note in part.notes:
        sound = sound_of(note.length * bar_seconds, note.pitch)
        places = round(note.start * bar_seconds * RATE) + np.arange(sound.size)
        track[places % size] += note.velocity * rng.normal(1, VELOCITY_SPREAD) * sound
    powers = (track[: size - size % AUDIBLE_WINDOW].reshape(-1, AUDIBLE_WINDOW) ** 2).mean(axis=1)
    return np.asarray(track * 10 ** (part.level / 20) / np.sqrt(powers[powers > powers.max() / 30].mean()))


def _reverberation(track: Signal, seconds: float) -> Signal:
    """Return the track's reverberation. Convolution by FFT is circular, so the tail wraps to the start."""
    impulse = delayed(0.025, decaying(noise(seconds, 1800, 900, 600, resonance=0.4), 6))
    response = np.fft.rfft(impulse, track.size)
    response /= np.sqrt(np.mean(abs(response[: response.size // 5]) ** 2))
    return np.fft.irfft(np.fft.rfft(track) * response, track.size)


def play(piece: Piece) -> Signal:
    """Return the mixed piece, with one row of left and right for each sample."""
    beat_seconds, rng = 60 / piece.tempo, np.random.default_rng(SEED)
    size = round(piece.bars * piece.beats * beat_seconds * RATE)
    dry, send = np.zeros((size, 2)), np.zeros(size)
    for part in piece.parts:
        track = _perform(part, piece.beats * beat_seconds, size, rng)
        angle = (part.pan + 1) * np.pi / 4
        dry += np.outer(track, [np.cos(angle), np.sin(angle)])
        for repeat in range(1, ECHOES + 1):
            delay = round(repeat * ECHO_BEATS * beat_seconds * RATE)
            dry[:, repeat % 2] += part.echo**repeat * np.roll(track, delay)
        send += part.reverb * track
    # Each ear gets a slightly different reverberation, which makes the sound wide.
    return dry + np.column_stack([_reverberation(send, piece.reverb_seconds * scale) for scale in (1, 1.03)])
