"""Rewards and fanfares, all around D major so that they agree when they overlap."""

from collections.abc import Callable

from tools.sounds.mastering import Sounds
from tools.sounds.synth import SAW, SQUARE, Signal, after, burst, mix, reverberant, struck, thump, tone

Instrument = Callable[[float, float], Signal]

SCALE = ("C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#", "A", "Bb", "B")


def _pitch(note: str) -> float:
    semitones = SCALE.index(note[:-1]) - SCALE.index("A") + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** (semitones / 12)


def _bell(seconds: float, pitch: float) -> Signal:
    return mix(struck(tone((1, 0.3), seconds, pitch)), 0.3 * struck(tone((0, 0, 0.6, 1), seconds, pitch), 10))


def _chip(seconds: float, pitch: float) -> Signal:
    return struck(tone(SQUARE[:7], seconds, pitch), 3)


def _brass(seconds: float, pitch: float) -> Signal:
    # The bright layer dies first, as the blare of a horn does.
    blare = struck(tone(SAW, seconds, 1.004 * pitch), 2.5)
    return mix(0.6 * blare, struck(tone(SAW[:5], seconds, pitch, vibrato=0.004), 0.9))


def _play(instrument: Instrument, score: str, step: float, ring: float) -> Signal:
    """One word of the score for each step: a note, notes joined by `+`, or `-` to hold the last."""
    words = score.split()
    starts = [i for i, word in enumerate(words) if word != "-"]
    notes = [
        after(start * step, instrument((end - start) * step + ring, _pitch(note)))
        for start, end in zip(starts, [*starts[1:], len(words)], strict=True)
        for note in words[start].split("+")
    ]
    return mix(*notes)


def _fanfare(melody: str, chords: str, step: float) -> Signal:
    """Each chord lasts three steps of the melody and falls on a drum; a cymbal marks the last."""
    beats = [3 * step * i for i, word in enumerate(chords.split()) if word != "-"]
    band = mix(
        _play(_brass, melody, step, 0.02),
        0.4 * _play(_brass, chords, 3 * step, 0.02),
        *(after(beat, 1.2 * thump(0.25, 130, 73, 70)) for beat in beats),
        after(beats[-1], 0.5 * burst(0.8, 7000, 5000)),
    )
    return reverberant(band, 0.4)


def compose() -> Sounds:
    level_done = _fanfare("D4 F#4 A4 B4 G4 C#5 D5 - - - - - - -", "D3+A3 G3+D4 D3+A3+F#4 - -", 0.1)
    ending = _fanfare(
        "A4 D5 A4 F5 - D5 G5 E5 G5 A5 - - - - - - - -",
        "D3+A3+F#4 Bb2+F4+Bb4 C3+G4+C5 D3+A4+D5+F#5 - -",
        0.12,
    )
    return {
        "menu": (_play(_chip, "A5 D6", 0.025, 0.04), -23),
        "health": (reverberant(_play(_bell, "D5 F#5 A5", 0.06, 0.2), 0.2), -17),
        "score": (reverberant(_play(_chip, "A5 D6 F#6 A6 - -", 0.04, 0.06), 0.2), -19),
        "key": (reverberant(_play(_bell, "A5 D6 - A5+E6 D6+F#6 - - -", 0.07, 0.2), 0.3), -16),
        "secret": (reverberant(_play(_bell, "D5 E5 G#5 A5 C#6 E6 A5+F#6 - - -", 0.085, 0.35), 0.5, 0.5), -16),
        "exit": (level_done, -14),
        "victory": (ending, -13),
    }
