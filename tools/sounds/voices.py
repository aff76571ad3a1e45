"""The sounds that each enemy makes when it sees the player and when it dies, in that order.

Each enemy has its own pitch and rhythm, so that the player can tell them apart by ear.
"""

from tools.sounds.mastering import Sounds
from tools.sounds.synth import (
    SAW,
    SINE,
    SQUARE,
    Signal,
    burst,
    clang,
    decaying,
    delayed,
    distorted,
    enveloped,
    mix,
    noise,
    thump,
    tone,
    tremolo,
    vowel,
    with_reverb,
)

AH, OH, OO, EE = (730, 1090, 2440), (520, 860, 2410), (320, 800, 2240), (280, 2250, 3000)


def _say(seconds: float, start: tuple[int, ...], end: tuple[int, ...], *pitches: float) -> Signal:
    """Slide from one vowel to another."""
    first, last = (tone(vowel(pitches[0], *each), seconds, *pitches, vibrato=0.012) for each in (start, end))
    return mix(enveloped(first, 0, 1, 0.9, 0.5, 0.2, 0, 0), enveloped(last, 0, 0, 0.2, 0.6, 0.9, 0.7, 0))


def _collapse(weight: float) -> Signal:
    """Make the sound of metal hitting the floor. A greater `weight` makes it lower and slower."""
    pieces = ((0, 1, 520), (0.09, 0.5, 810), (0.21, 0.3, 660), (0.28, 0.15, 1120))
    clatter = (delayed(when * weight**0.5, size * clang(0.2, pitch / weight)) for when, size, pitch in pieces)
    return mix(1.5 * thump(0.2 * weight, 130, 50), 0.4 * mix(*clatter))


def _rusher() -> tuple[Signal, Signal]:
    """The rusher sounds like a saw that revs."""

    def rev(seconds: float, *pitches: float) -> Signal:
        blade = mix(
            tone(SAW, seconds, *pitches), 0.6 * noise(seconds, *(4 * p for p in pitches), resonance=3)
        )
        return enveloped(tremolo(blade, 60, 110, depth=0.8), 0.2, 1, 1, 0.7, 0)

    return (
        mix(rev(0.14, 380, 760), delayed(0.16, rev(0.36, 420, 1050, 1150, 900))),
        mix(rev(0.5, 1100, 520, 170, 70), delayed(0.32, _collapse(0.8))),
    )


def _shooter() -> tuple[Signal, Signal]:
    """The shooter sounds like clipped words over a radio."""

    def word(start: tuple[int, ...], end: tuple[int, ...], *pitches: float) -> Signal:
        return distorted(tremolo(_say(0.15, start, end, *pitches), 310, depth=0.6), 2)

    squelch = 0.5 * burst(0.05, 3200)
    stutter = (delayed(0.11 * i, 0.8**i * word(AH, OO, 230 * 0.8**i, 200 * 0.8**i)) for i in range(4))
    return (
        mix(squelch, delayed(0.05, word(AH, EE, 180, 190)), delayed(0.22, word(OH, AH, 240, 270))),
        mix(*stutter, delayed(0.45, squelch), delayed(0.42, _collapse(1.1))),
    )


def _heavy() -> tuple[Signal, Signal]:
    """The heavy sounds like a ship's horn and escaping steam."""

    def horn(seconds: float, *pitches: float) -> Signal:
        reeds = mix(tone(SAW, seconds, *pitches), tone(SAW, seconds, *(1.19 * p for p in pitches)))
        return enveloped(distorted(reeds, 1.2), 0, 1, 1, 1, 0.9, 0.6, 0)

    steam = 0.45 * burst(0.6, 5200, 2600)
    return (
        with_reverb(mix(horn(0.6, 82, 98, 98, 98, 94), delayed(0.5, steam)), 0.3),
        with_reverb(mix(horn(0.8, 98, 80, 50, 30), delayed(0.2, steam), delayed(0.6, _collapse(2.2))), 0.3),
    )


def _caster() -> tuple[Signal, Signal]:
    """The caster sounds like two distant voices a tritone apart."""

    def chant(seconds: float, *pitches: float) -> Signal:
        voices = (_say(seconds, OO, AH, *(ratio * p for p in pitches)) for ratio in (1, 1.414))
        return mix(*voices, enveloped(0.25 * noise(seconds, 2500, 5000, resonance=3), 0, 1, 0))

    shards = (delayed(0.4 + 0.07 * i, 0.3 * decaying(tone(SINE, 0.25, 3100 * 0.84**i))) for i in range(6))
    return (
        with_reverb(chant(0.6, 294, 311, 415), 0.6, 0.7),
        with_reverb(mix(chant(0.75, 520, 620, 390, 200), *shards), 0.6, 0.7),
    )


def _bomber() -> tuple[Signal, Signal]:
    """The bomber beeps faster and faster, over the hiss of a fuse."""
    times = (0, 0.17, 0.3, 0.4, 0.48, 0.54)
    beeps = (delayed(when, decaying(tone(SQUARE[:3], 0.05, 1500 + 900 * when), 1)) for when in times)
    fuse = enveloped(tremolo(noise(0.62, 5500), 31, 47), 0, 0.15, 0.25, 0)
    squeal = decaying(tone(SQUARE[:5], 0.3, 1900, 2600, 900, 250), 1.5)
    return mix(*beeps, fuse), mix(squeal, delayed(0.2, 0.7 * _collapse(0.6)))


def _warden() -> tuple[Signal, Signal]:
    """The warden roars, with the reverberation of a large hall."""

    def roar(seconds: float, start: tuple[int, ...], end: tuple[int, ...], *pitches: float) -> Signal:
        throats = (_say(seconds, start, end, *(ratio * p for p in pitches)) for ratio in (1, 1.03, 1.5))
        breath = enveloped(noise(seconds, 500, 1100, 400), 0, 1, 0.7, 0)
        return distorted(tremolo(mix(*throats, breath), 34, 21, depth=0.5), 1.1)

    blasts = (delayed(when, mix(burst(0.5, 1800, 200), thump(0.4, 110, 40))) for when in (0.5, 0.95, 1.25))
    return (
        with_reverb(roar(1.2, OH, AH, 55, 78, 82, 62), 0.8, 0.5),
        with_reverb(
            mix(roar(1.7, AH, OO, 88, 96, 66, 44, 30), *blasts, delayed(1.6, _collapse(3.5))), 0.8, 0.5
        ),
    )


def compose() -> Sounds:
    cast = {
        "rusher": (_rusher, -17),
        "shooter": (_shooter, -16),
        "heavy": (_heavy, -13),
        "caster": (_caster, -16),
        "bomber": (_bomber, -17),
        "warden": (_warden, -10),
    }
    return {
        f"{moment}_{kind}": (signal, loudness)
        for kind, (voice, loudness) in cast.items()
        for moment, signal in zip(("alert", "death"), voice(), strict=True)
    }
