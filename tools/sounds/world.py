"""Sounds of doors, mechanisms, equipment and footsteps."""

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
    enveloped,
    mix,
    noise,
    thump,
    tone,
    tremolo,
    with_reverb,
)


def _clunk(pitch: float) -> Signal:
    return mix(thump(0.12, pitch, pitch / 2), 0.35 * clang(0.12, 2.3 * pitch), 0.6 * burst(0.04, 10 * pitch))


def _door() -> Signal:
    rollers = tremolo(noise(0.5, 280, 620, 480, resonance=1.5), 22, 34)
    slide = mix(rollers, 0.3 * tone(SAW, 0.5, 62, 98, 104, 80), 0.18 * noise(0.5, 5000, 2500))
    return mix(0.7 * _clunk(190), enveloped(slide, 0, 0.6, 0.7, 0.7, 0.6, 0), delayed(0.45, _clunk(130)))


def _locked() -> Signal:
    def buzz(seconds: float, pitch: float) -> Signal:
        return decaying(mix(tone(SQUARE, seconds, pitch), tone(SAW, seconds, 1.06 * pitch)), 0.3)

    return mix(buzz(0.12, 155), delayed(0.16, buzz(0.22, 123)))


def _ammo() -> Signal:
    charge = enveloped(tone((1, 0.3), 0.14, 700, 2100), 0, 0.4, 0.3, 0)
    return mix(_clunk(330), delayed(0.08, _clunk(470)), delayed(0.1, charge))


def _armor() -> Signal:
    hum = mix(tone(SAW, 0.36, 110, 220, 220), tone(SAW, 0.36, 166, 331, 331))
    return mix(_clunk(200), delayed(0.07, 0.5 * clang(0.35, 440)), enveloped(hum, 0, 0.3, 0.35, 0))


def _step(pitch: float, roll: float) -> Signal:
    """Make a footstep: the heel lands, and the sole scrapes `roll` seconds later."""
    heel = mix(thump(0.08, pitch, 0.55 * pitch), 0.7 * burst(roll, 7 * pitch, 3 * pitch))
    return mix(heel, delayed(roll, 0.3 * burst(0.05 + roll, 18 * pitch, 9 * pitch)))


def _jump() -> Signal:
    return mix(0.6 * _step(170, 0.025), enveloped(noise(0.2, 500, 1500, resonance=1.5), 0, 0.5, 0.3, 0))


def _land() -> Signal:
    return mix(1.2 * thump(0.2, 115, 48), _step(125, 0.03), delayed(0.05, 0.1 * clang(0.12, 610)))


def _lever() -> Signal:
    """Three clicks of a ratchet lead to a heavy latch."""
    ratchet = (delayed(0.035 * i, 0.3 * clang(0.04, 900 + 130 * i)) for i in range(3))
    latch = mix(1.3 * _clunk(150), 0.3 * clang(0.3, 415))
    return with_reverb(mix(*ratchet, delayed(0.12, latch)), 0.2)


def _motor(seconds: float, *pitches: float) -> Signal:
    whine = 0.25 * tone(SINE, seconds, *(6 * pitch for pitch in pitches))
    chain = 0.5 * tremolo(noise(seconds, 700, resonance=2), 13, depth=0.9)
    return mix(0.6 * tone(SAW[:12], seconds, *pitches), whine, chain)


def _lift() -> Signal:
    return mix(0.8 * _clunk(120), enveloped(_motor(1, 45, 85, 98, 98, 98), 0, 0.6, 0.7, 0.6, 0.4, 0))


def _lift_stop() -> Signal:
    brake = mix(1.2 * thump(0.25, 105, 45), _clunk(140), delayed(0.06, 0.16 * burst(0.35, 5200, 3000)))
    return mix(enveloped(_motor(0.14, 98, 55), 0.4, 0.4, 0.1), delayed(0.09, brake))


def _teleport() -> Signal:
    """Two shimmering tones sweep up to a pop, and one falls away from it."""
    rise = mix(*(tone((1, 0.4, 0.2), 0.24, pitch, 8 * pitch) for pitch in (220, 331)))
    fall = mix(decaying(tone((1, 0.3), 0.5, 2350, 880, 587)), burst(0.35, 6000, 1200), thump(0.15, 180, 60))
    return with_reverb(tremolo(mix(enveloped(rise, 0.2, 0.5, 0.7), delayed(0.22, fall)), 38, 17), 0.4, 0.5)


def _plate() -> Signal:
    """A slab scrapes down and clicks home."""
    scrape = enveloped(tremolo(noise(0.13, 520, 300, resonance=2), 60), 0.2, 0.6, 0.2)
    return mix(0.35 * clang(0.04, 1250), scrape, delayed(0.11, _clunk(210)))


def _unseal() -> Signal:
    """Three bolts draw back, and the portal hums up to a chord of D, the key of the jingles."""
    bolts = (delayed(0.13 * i, _clunk(pitch)) for i, pitch in enumerate((130, 155, 185)))
    hum = mix(*(tone(SAW[:5], 1.1, pitch / 2, pitch, pitch, pitch) for pitch in (293.7, 440, 740)))
    return with_reverb(
        mix(*bolts, delayed(0.3, enveloped(tremolo(hum, 18, 7, depth=0.3), 0, 0.3, 0.25, 0))), 0.5
    )


def compose() -> Sounds:
    strides = (150, 0.045), (132, 0.055), (162, 0.04), (141, 0.05)
    steps = {f"step{number}": (_step(*stride), -25.0) for number, stride in enumerate(strides, 1)}
    return steps | {
        "jump": (_jump(), -23),
        "land": (_land(), -19),
        "switch": (
            mix(0.6 * _clunk(520), delayed(0.05, 0.3 * burst(0.08, 1800, 3600)), delayed(0.12, _clunk(360))),
            -21,
        ),
        "door": (_door(), -17),
        "lever": (_lever(), -16),
        "lift": (_lift(), -18),
        "lift_stop": (_lift_stop(), -17),
        "teleport": (_teleport(), -15),
        "plate": (_plate(), -19),
        "unseal": (_unseal(), -15),
        "locked": (_locked(), -17),
        "ammo": (_ammo(), -17),
        "armor": (_armor(), -16),
    }
