"""Scores as text. A note is a name such as `F#4` or `Bb2`, and a chord a name such as `D` or `F#m`."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

NATURALS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
FORCES = {"X": 1.0, "x": 0.6, "o": 0.3}
HOLD, REST = "-", "."


class Note(NamedTuple):
    start: float  # in bars
    length: float
    pitch: float  # in hertz
    force: float = 1.0


def _degree(name: str) -> int:
    return NATURALS[name[0]] + name[1:].count("#") - name[1:].count("b")


def _semitones(note: str) -> int:
    """Above C0."""
    return _degree(note) + 12 * int(note[-1])


def _hertz(semitones: int) -> float:
    return 440 * 2 ** ((semitones - _semitones("A4")) / 12)


def _words(bar: str) -> Iterator[tuple[float, float, str]]:
    """The words share the bar equally. Each is a sound, sounds joined by `+`, a hold or a rest."""
    words = bar.split()
    starts = [i for i, word in enumerate(words) if word != HOLD]
    for start, end in itertools.pairwise([*starts, len(words)]):
        if words[start] != REST:
            for sound in words[start].split("+"):
                yield start / len(words), (end - start) / len(words), sound


def tune(score: str, at: int = 0, octaves: int = 0) -> list[Note]:
    """Bars of notes, divided by `|`, the first of which is bar `at`."""
    return [
        Note(number + start, length, _hertz(_semitones(note) + 12 * octaves))
        for number, bar in enumerate(score.split("|"), at)
        for start, length, note in _words(bar)
    ]


def figure(chords: str, pattern: str, lowest: str, at: int = 0, inverted: bool = False) -> list[Note]:
    """Play the pattern's bars in turn over the chords, one a bar. It counts up the chord's notes from 0.

    Note 0 is the root or, if `inverted`, whichever is next above `lowest`, so that the voices move little.
    """
    notes, floor = [], _semitones(lowest)
    for number, (chord, bar) in enumerate(zip(chords.split(), itertools.cycle(pattern.split("|"))), at):
        root = (_degree(chord) - floor) % 12
        triad = [root, root + (3 if chord.endswith("m") else 4), root + 7]
        if inverted:
            triad = sorted(step % 12 for step in triad)
        for start, length, index in _words(bar):
            octave, member = divmod(int(index), 3)
            notes.append(Note(number + start, length, _hertz(floor + triad[member] + 12 * octave)))
    return notes


def beat(pattern: str, bars: range) -> list[Note]:
    """Play the pattern's bars in turn. Each character is a step: a stroke of one of the FORCES, or a rest."""
    return [
        Note(number + stroke.start() / len(bar), 0, 0, FORCES[stroke.group()])
        for number, bar in zip(bars, itertools.cycle(pattern.replace(" ", "").split("|")))
        for stroke in re.finditer(r"[^.]", bar)
    ]
