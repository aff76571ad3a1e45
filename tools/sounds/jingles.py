"""Jingles and fanfares. All are in or near D major, so that they do not clash when they overlap."""

from tools.sounds.instruments import Instrument, bell, brass, chip
from tools.sounds.mastering import Sounds
from tools.sounds.notation import tune
from tools.sounds.synth import Signal, burst, delayed, mix, thump, with_reverb


def _play(instrument: Instrument, score: str, step: float, ring: float) -> Signal:
    """Play a score of one bar, in which each word lasts `step` seconds and each note `ring` seconds more."""
    bar = step * len(score.split())
    return mix(
        *(delayed(note.start * bar, instrument(note.length * bar + ring, note.pitch)) for note in tune(score))
    )


def _fanfare(melody: str, chords: str, step: float) -> Signal:
    """Play a brass fanfare. Each chord lasts three steps and has a drum beat, and the last has a cymbal."""
    beats = [3 * step * i for i, word in enumerate(chords.split()) if word != "-"]
    band = mix(
        _play(brass, melody, step, 0.02),
        0.4 * _play(brass, chords, 3 * step, 0.02),
        *(delayed(beat, 1.2 * thump(0.25, 130, 73, 70)) for beat in beats),
        delayed(beats[-1], 0.5 * burst(0.8, 7000, 5000)),
    )
    return with_reverb(band, 0.4)


def compose() -> Sounds:
    level_done = _fanfare("D4 F#4 A4 B4 G4 C#5 D5 - - - - - - -", "D3+A3 G3+D4 D3+A3+F#4 - -", 0.1)
    ending = _fanfare(
        "A4 D5 A4 F5 - D5 G5 E5 G5 A5 - - - - - - - -",
        "D3+A3+F#4 Bb2+F4+Bb4 C3+G4+C5 D3+A4+D5+F#5 - -",
        0.12,
    )
    return {
        "menu": (_play(chip, "A5 D6", 0.025, 0.04), -23),
        "message": (with_reverb(_play(bell, "A5 E6", 0.09, 0.3), 0.3), -23),
        "health": (with_reverb(_play(bell, "D5 F#5 A5", 0.06, 0.2), 0.2), -17),
        "score": (with_reverb(_play(chip, "A5 D6 F#6 A6 - -", 0.04, 0.06), 0.2), -19),
        "key": (with_reverb(_play(bell, "A5 D6 - A5+E6 D6+F#6 - - -", 0.07, 0.2), 0.3), -16),
        "secret": (with_reverb(_play(bell, "D5 E5 G#5 A5 C#6 E6 A5+F#6 - - -", 0.085, 0.35), 0.5, 0.5), -16),
        "exit": (level_done, -14),
        "victory": (ending, -13),
    }
