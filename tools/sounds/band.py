"""Play a piece into a loop. Whatever rings on past the last bar sounds in the first, so there is no seam."""

import functools
from typing import NamedTuple

import numpy as np

from tools.sounds.instruments import Instrument
from tools.sounds.notation import Note
from tools.sounds.synth import RATE, Signal, after, noise, struck

SEED = 42
LOOSENESS = 0.06  # the spread of the force of one note about what is written
ECHO_BEATS, ECHOES = 0.75, 4
AUDIBLE_WINDOW = RATE // 4


class Part(NamedTuple):
    instrument: Instrument
    notes: list[Note]
    level: float  # in decibels against the other parts, while it plays
    pan: float = 0  # from -1, the left, to 1
    room: float = 0.25  # how much of it reverberates
    echo: float = 0  # the size of each repeat against the last


class Piece(NamedTuple):
    tempo: float  # beats a minute
    beats: float  # in a bar
    bars: int
    hall: float  # seconds of reverberation
    parts: list[Part]


def _perform(part: Part, bar_seconds: float, size: int, chance: np.random.Generator) -> Signal:
    track, sound_of = np.zeros(size), functools.cache(part.instrument)
    for note in part.notes:
        sound = sound_of(note.length * bar_seconds, note.pitch)
        places = round(note.start * bar_seconds * RATE) + np.arange(sound.size)
        track[places % size] += note.force * chance.normal(1, LOOSENESS) * sound
    powers = (track[: size - size % AUDIBLE_WINDOW].reshape(-1, AUDIBLE_WINDOW) ** 2).mean(axis=1)
    return np.asarray(track * 10 ** (part.level / 20) / np.sqrt(powers[powers > powers.max() / 30].mean()))


def _reverberation(track: Signal, seconds: float) -> Signal:
    """A convolution by the Fourier transform is circular, which is just what a loop needs."""
    room = after(0.025, struck(noise(seconds, 1800, 900, 600, focus=0.4), 6))
    response = np.fft.rfft(room, track.size)
    response /= np.sqrt(np.mean(abs(response[: response.size // 5]) ** 2))
    return np.fft.irfft(np.fft.rfft(track) * response, track.size)


def play(piece: Piece) -> Signal:
    """As rows of left and right."""
    beat_seconds, chance = 60 / piece.tempo, np.random.default_rng(SEED)
    size = round(piece.bars * piece.beats * beat_seconds * RATE)
    dry, send = np.zeros((size, 2)), np.zeros(size)
    for part in piece.parts:
        track = _perform(part, piece.beats * beat_seconds, size, chance)
        angle = (part.pan + 1) * np.pi / 4
        dry += np.outer(track, [np.cos(angle), np.sin(angle)])
        for repeat in range(1, ECHOES + 1):
            delay = round(repeat * ECHO_BEATS * beat_seconds * RATE)
            dry[:, repeat % 2] += part.echo**repeat * np.roll(track, delay)
        send += part.room * track
    # A room of its own for each ear gives the width.
    return dry + np.column_stack([_reverberation(send, piece.hall * scale) for scale in (1, 1.03)])
