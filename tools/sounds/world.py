"""Doors, gear and boots."""

from tools.sounds.mastering import Sounds
from tools.sounds.synth import (
    SAW,
    SQUARE,
    Signal,
    after,
    burst,
    clang,
    fluttered,
    mix,
    noise,
    shaped,
    struck,
    thump,
    tone,
)


def _clunk(pitch: float) -> Signal:
    return mix(thump(0.12, pitch, pitch / 2), 0.35 * clang(0.12, 2.3 * pitch), 0.6 * burst(0.04, 10 * pitch))


def _door() -> Signal:
    rollers = fluttered(noise(0.5, 280, 620, 480, focus=1.5), 22, 34)
    slide = mix(rollers, 0.3 * tone(SAW, 0.5, 62, 98, 104, 80), 0.18 * noise(0.5, 5000, 2500))
    return mix(0.7 * _clunk(190), shaped(slide, 0, 0.6, 0.7, 0.7, 0.6, 0), after(0.45, _clunk(130)))


def _locked() -> Signal:
    def buzz(seconds: float, pitch: float) -> Signal:
        return struck(mix(tone(SQUARE, seconds, pitch), tone(SAW, seconds, 1.06 * pitch)), 0.3)

    return mix(buzz(0.12, 155), after(0.16, buzz(0.22, 123)))


def _ammo() -> Signal:
    charge = shaped(tone((1, 0.3), 0.14, 700, 2100), 0, 0.4, 0.3, 0)
    return mix(_clunk(330), after(0.08, _clunk(470)), after(0.1, charge))


def _armor() -> Signal:
    hum = mix(tone(SAW, 0.36, 110, 220, 220), tone(SAW, 0.36, 166, 331, 331))
    return mix(_clunk(200), after(0.07, 0.5 * clang(0.35, 440)), shaped(hum, 0, 0.3, 0.35, 0))


def _step(pitch: float, roll: float) -> Signal:
    """The heel, and `roll` seconds later the sole, with its grit."""
    heel = mix(thump(0.08, pitch, 0.55 * pitch), 0.7 * burst(roll, 7 * pitch, 3 * pitch))
    return mix(heel, after(roll, 0.3 * burst(0.05 + roll, 18 * pitch, 9 * pitch)))


def _jump() -> Signal:
    return mix(0.6 * _step(170, 0.025), shaped(noise(0.2, 500, 1500, focus=1.5), 0, 0.5, 0.3, 0))


def _land() -> Signal:
    return mix(1.2 * thump(0.2, 115, 48), _step(125, 0.03), after(0.05, 0.1 * clang(0.12, 610)))


def compose() -> Sounds:
    strides = (150, 0.045), (132, 0.055), (162, 0.04), (141, 0.05)
    steps = {f"step{number}": (_step(*stride), -25.0) for number, stride in enumerate(strides, 1)}
    return steps | {
        "jump": (_jump(), -23),
        "land": (_land(), -19),
        "switch": (
            mix(0.6 * _clunk(520), after(0.05, 0.3 * burst(0.08, 1800, 3600)), after(0.12, _clunk(360))),
            -21,
        ),
        "door": (_door(), -17),
        "locked": (_locked(), -17),
        "ammo": (_ammo(), -17),
        "armor": (_armor(), -16),
    }
