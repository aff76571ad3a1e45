"""The bundled sounds and music, read by decoders that are not SDL's."""

import numpy as np
import pytest
import soundfile

from cub3d.assets import SOUNDS

NOTES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
# Each piece's opening chord, and its tempo in beats a minute.
PIECES = {
    "fortress": ({"D", "F", "A"}, 104),
    "foundry": ({"E", "G", "B"}, 126),
    "temple": ({"B", "D#", "F#"}, 72),
    "reactor": ({"F#", "A", "C#"}, 138),
    "core": ({"C", "D#", "G"}, 152),
    "mine": ({"G", "A#", "D"}, 96),
    "caldera": ({"F", "G#", "C"}, 116),
    "gates": ({"A", "C", "E"}, 110),
    "ending": ({"D", "F#", "A"}, 84),
}
each_piece = pytest.mark.parametrize("name", PIECES)


def piece(name):
    return soundfile.read(SOUNDS / "music" / f"music_{name}.ogg")


def levels(sound, window):
    """Return the level of each window, in decibels."""
    return 10 * np.log10(
        (sound[: len(sound) // window * window] ** 2).reshape(len(sound) // window, -1).mean(1)
    )


@each_piece
def test_a_loop_is_long_small_steady_and_unclipped(name):
    sound, rate = piece(name)
    assert len(sound) > 40 * rate
    assert (SOUNDS / "music" / f"music_{name}.ogg").stat().st_size < 350_000
    assert -23 < levels(sound, rate).min() < levels(sound, rate).max() < -13
    assert abs(sound).max() < 0.9


@each_piece
def test_a_loop_s_end_runs_into_its_start(name):
    sound, rate = piece(name)
    assert abs(sound[0] - sound[-1]).max() < np.percentile(abs(np.diff(sound, axis=0)), 90)
    assert levels(np.roll(sound, rate // 10, axis=0)[: rate // 5], rate // 50).min() > -45


@each_piece
def test_a_loop_opens_on_its_own_chord_and_keeps_its_own_tempo(name):
    (sound, rate), (chord, tempo) = piece(name), PIECES[name]
    opening = sound[: 2 * rate].mean(axis=1)
    hertz, power = np.fft.rfftfreq(len(opening), 1 / rate), abs(np.fft.rfft(opening)) ** 2
    heard = (hertz > 150) & (hertz < 1500)
    classes = np.rint(12 * np.log2(hertz[heard] / 261.63)).astype(int) % 12
    assert {NOTES[i] for i in np.bincount(classes, power[heard]).argsort()[-2:]} < chord
    onsets = np.maximum(np.diff(levels(np.diff(sound, axis=0), 100)), 0)
    times = np.arange(len(onsets)) * 100 / rate
    quavers = [abs(onsets @ np.exp(2j * np.pi * times * other / 30)) for _, other in PIECES.values()]
    assert list(PIECES.values())[np.argmax(quavers)][1] == tempo


def test_the_script_makes_the_bundled_music():
    from tools.sounds import mastering, mixer, music

    made, (bundled, _) = mastering.master_loop(mixer.play(music.compose()["core"])), piece("core")
    assert (made - bundled).std() < made.std() / 4  # what Vorbis leaves out


def test_effects_are_audible_distinct_and_end_without_a_click():
    effects = {path.stem: soundfile.read(path)[0] for path in SOUNDS.glob("*.wav")}
    enemies = "rusher", "shooter", "heavy", "caster", "bomber", "warden"
    assert {f"{cry}_{enemy}" for cry in ("alert", "death") for enemy in enemies} < set(effects)
    assert {"step1", "step2", "step3", "step4", "jump", "land"} < set(effects)
    assert {"lever", "lift", "lift_stop", "teleport", "plate", "burn", "unseal", "message"} < set(effects)
    assert len(effects["repeater"]) < 2205  # A shot ends within a tenth of a second, before the next.
    assert len({sound.tobytes() for sound in effects.values()}) == len(effects)
    for name, sound in effects.items():
        assert (sound[0], sound[-1], 0.05 < abs(sound).max() < 0.9) == (0, 0, True), name
