"""Scores as text. A note is a name such as `F#4` or `Bb2`, and a chord a name such as `D` or `F#m`."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

NATURALS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
VELOCITIES = {"X": 1.0, "x": 0.6, "o": 0.3}
HOLD, REST = "-", "."


class Note(NamedTuple):
    start: float  # in bars
    length: float
    pitch: float  # in hertz
    velocity: float = 1.0


def _pitch_class(name: str) -> int:
    """Return how many semitones a note or a chord's root lies above C."""
    return NATURALS[name[0]] + name[1:].count("#") - name[1:].count("b")


def _semitones(note: str) -> int:
    """Return how many semitones a note lies above C0."""
    return _pitch_class(note) + 12 * int(note[-1])


def _hertz(semitones: int) -> float:
    return 440 * 2 ** ((semitones - _semitones("A4")) / 12)


def _parse_bar(bar: str) -> Iterator[tuple[float, float, str]]:
    """Yield the start, length and name of each sound in a bar.

    The bar's words take equal time. A word is a sound, several joined by `+`, a HOLD or a REST.
    """
    words = bar.split()
    starts = [i for i, word in enumerate(words) if word != HOLD]
    for start, end in itertools.pairwise([*starts, len(words)]):
        if words[start] != REST:
            for sound in words[start].split("+"):
                yield start / len(words), (end - start) / len(words), sound


def tune(score: str, at: int = 0, octaves: int = 0) -> list[Note]:
    """Parse bars of notes that are separated by `|`. They start at bar `at`, transposed up by `octaves`."""
    return [
        Note(number + start, length, _hertz(_semitones(note) + 12 * octaves))
        for number, bar in enumerate(score.split("|"), at)
        for start, length, note in _parse_bar(bar)
    ]


def accompaniment(chords: str, pattern: str, lowest: str, at: int = 0, inverted: bool = False) -> list[Note]:
    """Play a pattern over chords, with one chord for each bar. The pattern's bars repeat.

    A number in the pattern counts up the chord's notes from 0, so 3 is an octave above 0. Note 0 is the first
    root at or above `lowest`. If `inverted`, it is the first of any of the chord's notes, so that the voices
    move little between chords.
    """
    notes, floor = [], _semitones(lowest)
    for number, (chord, bar) in enumerate(zip(chords.split(), itertools.cycle(pattern.split("|"))), at):
        root = (_pitch_class(chord) - floor) % 12
        triad = [root, root + (3 if chord.endswith("m") else 4), root + 7]
        if inverted:
            triad = sorted(step % 12 for step in triad)
        for start, length, index in _parse_bar(bar):
            octave, member = divmod(int(index), 3)
            notes.append(Note(number + start, length, _hertz(floor + triad[member] + 12 * octave)))
    return notes


def drum_pattern(pattern: str, bars: range) -> list[Note]:
    """Repeat a drum pattern over `bars`. Each character is a hit from VELOCITIES, or "." for a rest."""
    return [
        Note(number + stroke.start() / len(bar), 0, 0, VELOCITIES[stroke.group()])
        for number, bar in zip(bars, itertools.cycle(pattern.replace(" ", "").split("|")))
        for stroke in re.finditer(r"[^.]", bar)
    ]
