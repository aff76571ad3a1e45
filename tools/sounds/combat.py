"""Sounds of weapons, injuries and explosions. The player's pistol is bright; enemies' guns buzz or boom."""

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
    with_reverb,
)


def _shot() -> Signal:
    zap = decaying(tone(SAW, 0.2, 2200, 520, 240, 130, 90))
    return with_reverb(distorted(mix(0.7 * zap, thump(0.18, 190, 70, 50), burst(0.11, 5000, 900)), 1.8), 0.2)


def _punch() -> Signal:
    swing = enveloped(noise(0.08, 500, 2200, resonance=2), 0, 0.3, 0.4, 0)
    impact = mix(thump(0.18, 170, 70, 55), burst(0.08, 1400, 300), 0.15 * clang(0.12, 380))
    return mix(swing, delayed(0.06, distorted(impact, 2)))


def _groan(seconds: float, *pitches: float) -> Signal:
    """Make a rough voice, whose harmonics peak where those of an open vowel do."""
    vowel = (0.7, 0.5, 0.6, 0.9, 0.6, 0.25, 0.35, 0.4, 0.15, 0.05, 0.05, 0.04, 0.06, 0.1, 0.08)
    voice = tremolo(tone(vowel, seconds, *pitches, vibrato=0.02), 48, 27, depth=0.35)
    breathy = enveloped(0.35 * voice + 0.2 * noise(seconds, 1300, 600), 0.4, 1, 0.8, 0.5, 0.2, 0)
    return mix(breathy, thump(0.12, 140, 55), 0.6 * burst(0.05, 1800, 500))


def _death() -> Signal:
    fall = mix(1.3 * thump(0.45, 110, 45), 0.7 * burst(0.3, 700, 150), 0.15 * clang(0.4, 210))
    return with_reverb(mix(_groan(0.85, 180, 165, 120, 85, 58), delayed(0.68, fall)), 0.5)


def _alert() -> Signal:
    chirps = (
        decaying(tone(SQUARE, 0.08, 520, 620), 1),
        delayed(0.1, decaying(tone(SQUARE, 0.2, 700, 1040, 990), 1.5)),
    )
    return with_reverb(tremolo(mix(*chirps), 95, depth=0.7), 0.15)


def _windup() -> Signal:
    whine = mix(
        tone(SAW, 0.42, 170, 420, 1300),
        0.6 * tone(SINE, 0.42, 345, 850, 2640),
        0.4 * noise(0.42, 600, 4500, resonance=4),
    )
    return enveloped(tremolo(whine, 16, 55), 0.15, 0.3, 0.5, 0.75, 1)


def _slash() -> Signal:
    teeth = tremolo(tone(SAW, 0.3, 950, 1250, 700, 420), 130, 70, depth=0.9)
    cut = enveloped(mix(0.5 * teeth, noise(0.3, 2000, 6000, 1500, resonance=2)), 0.3, 1, 0.6, 0.3, 0.1, 0)
    return mix(cut, delayed(0.04, 0.3 * clang(0.25, 1480)))


def _enemy_shot() -> Signal:
    bolt = tremolo(mix(tone(SQUARE, 0.26, 1150, 480, 260), tone(SQUARE, 0.26, 1220, 505, 270)), 75, depth=0.8)
    return with_reverb(mix(decaying(bolt), burst(0.05, 3000, 1500)), 0.18)


def _cannon() -> Signal:
    barrel = distorted(
        mix(1.3 * thump(0.45, 150, 58, 44, 38), burst(0.4, 2200, 400, 160), 0.2 * clang(0.3, 165)), 2.4
    )
    return with_reverb(mix(barrel, delayed(0.08, 0.8 * barrel)), 0.3)


def _explosion() -> Signal:
    roar = tremolo(burst(0.75, 2600, 600, 260, 120), 34, 11, depth=0.35)
    blast = distorted(mix(1.4 * roar, thump(0.55, 120, 48, 36), burst(0.06, 5500, 2500)), 2.2)
    debris = (
        delayed(time, 0.09 * clang(0.14, pitch))
        for time, pitch in ((0.27, 1130), (0.39, 780), (0.47, 1510), (0.6, 940))
    )
    return mix(blast, *debris)


def _scattergun() -> Signal:
    blast = distorted(
        mix(1.3 * burst(0.34, 4200, 1100, 350), thump(0.3, 170, 60, 45), burst(0.04, 6500)), 2.6
    )
    pump = (
        delayed(when, 0.22 * mix(clang(0.07, pitch), burst(0.06, 2400)))
        for when, pitch in ((0.4, 540), (0.52, 760))
    )
    return with_reverb(mix(blast, *pump), 0.3)


def _launcher() -> Signal:
    tube = distorted(mix(1.4 * thump(0.22, 95, 230, 80), 0.6 * burst(0.06, 900)), 1.8)
    return with_reverb(mix(tube, enveloped(noise(0.6, 700, 2600, 1300, 600), 0.1, 0.6, 0.35, 0.15, 0)), 0.25)


def _bolt() -> Signal:
    hum = mix(tone((1, 0.5, 0.3), 0.55, 260, 620, 470, 380), 0.6 * noise(0.55, 900, 3400, 1500, resonance=5))
    return with_reverb(enveloped(tremolo(hum, 24, 11, depth=0.7), 0.2, 1, 0.7, 0.3, 0), 0.3, 0.5)


def _spark() -> Signal:
    ricochet = decaying(tone(SINE, 0.16, 3900, 2300, 1900))
    return mix(burst(0.03, 5200), 0.5 * tremolo(burst(0.1, 6500, 4000), 140, depth=1), 0.3 * ricochet)


def _burst() -> Signal:
    """Make a fuel explosion, which is deeper and longer than an enemy's."""
    fire = tremolo(burst(1.1, 1700, 380, 170, 90), 19, 7, depth=0.4)
    blast = distorted(mix(1.6 * fire, 1.3 * thump(0.8, 95, 42, 32), burst(0.09, 4500, 1200)), 2.6)
    return with_reverb(mix(blast, delayed(0.03, 0.25 * clang(0.5, 147))), 0.4)


def _repeater() -> Signal:
    """The shot is dry and ends within a tenth of a second, so that rapid shots stay distinct."""
    zap = decaying(tone(SAW, 0.08, 1700, 420, 190))
    return distorted(mix(0.6 * zap, thump(0.095, 220, 85, 65), burst(0.06, 4600, 1300)), 2)


def _burn() -> Signal:
    sizzle = tremolo(noise(0.24, 5200, 3000), 90, 47, depth=0.8)
    return mix(
        enveloped(sizzle, 0.5, 0.8, 0.4, 0.15, 0), 0.7 * burst(0.16, 700, 250), 0.6 * thump(0.1, 150, 70)
    )


def compose() -> Sounds:
    return {
        "shot": (_shot(), -12),
        "punch": (_punch(), -13),
        "hurt": (_groan(0.26, 175, 150, 105), -12),
        "death": (_death(), -11),
        "alert": (_alert(), -18),
        "windup": (_windup(), -16),
        "slash": (_slash(), -14),
        "enemy_shot": (_enemy_shot(), -15),
        "cannon": (_cannon(), -9),
        "hit": (mix(clang(0.2, 720), 0.6 * clang(0.15, 1075), 0.7 * thump(0.06, 320, 150)), -17),
        "explosion": (_explosion(), -9),
        "scattergun": (_scattergun(), -9),
        "repeater": (_repeater(), -15),
        "burn": (_burn(), -17),
        "launcher": (_launcher(), -11),
        "bolt": (_bolt(), -16),
        "spark": (_spark(), -24),
        "burst": (_burst(), -8),
    }
