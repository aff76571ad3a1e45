"""The scores of the music: one piece for each level, and one for the ending."""

from tools.sounds import instruments
from tools.sounds.mixer import Part, Piece
from tools.sounds.notation import accompaniment, drum_pattern, tune

WHOLE_CHORD = "0+1+2"


def _fortress() -> Piece:
    """A march in D minor. The horns state the theme, a fife answers, and then both play it."""
    chords = "Dm Dm Bb C Dm Dm Gm A  F C Gm Dm Bb F Gm A  Dm Dm Bb C Dm Bb Gm A"
    opening = """D4 - - A3 D4 - E4 F4 | A4 - - - - - G4 F4 | Bb4 - - A4 F4 - D4 F4 | G4 - - - E4 - C4 - |
        D4 - - A3 D4 - F4 A4 |"""
    theme = opening + "D5 - - - - - C5 A4 | Bb4 - - A4 G4 - D4 G4 | A4 - - - - - . ."
    answer = """A5 - - - C6 - A5 F5 | G5 - - - E5 - C5 E5 | G5 - Bb5 - D6 - C6 Bb5 | A5 - - - F5 - D5 - |
        F5 - - G5 Bb5 - D6 - | C6 - - Bb5 A5 - F5 - | G5 - A5 Bb5 D6 - Bb5 G5 | A5 - - - E5 - C#5 -"""
    reprise = opening + "D5 - - - F5 - D5 Bb4 | G4 - Bb4 - D5 - C5 Bb4 | A4 - - - E4 - C#4 -"
    march = "....X..o....X.oo | ....X..o..o.X... | ....X..o....X.oo | ....X..oX.ooXoxx"
    parts = [
        Part(instruments.horn, tune(theme) + tune(reprise, 16), 0, -0.15, 0.4),
        Part(instruments.flute, tune(answer, 8) + tune(reprise, 16, octaves=1), -4, 0.3, 0.4),
        Part(instruments.strings, accompaniment(chords, WHOLE_CHORD, "F3", inverted=True), -7, -0.4, 0.4),
        Part(
            instruments.brass, accompaniment(chords, ". 1+2 . 1+2 . 1+2 . 0+2", "A3", inverted=True), -12, 0.5
        ),
        Part(
            instruments.round_bass,
            accompaniment(chords, "0 - . 0 2 - 0 . | 0 - . 0 2 - 3 2", "G1"),
            -1,
            reverb=0.05,
        ),
        Part(instruments.timpani, accompaniment(chords, "0 . . . | 0 . . . . . 0 0", "F2"), -7, 0.1, 0.3),
        Part(instruments.snare, drum_pattern(march, range(24)), -10, 0.2),
        Part(instruments.cymbal, drum_pattern("X", range(0, 24, 8)), -15, -0.3),
    ]
    return Piece(tempo=104, beats=4, bars=24, reverb_seconds=1.8, parts=parts)


def _foundry() -> Piece:
    """A riff in E Phrygian, under hammers."""
    verse, bridge = "Em Em F Em Em Em F Dm", "Am Am G G F F Dm F"
    chords = f"Em Em F Em  {verse}  {bridge}  {verse}"
    theme = """E4 - - G4 - - B4 - | A4 - G4 - F4 - E4 - | F4 - - A4 - - C5 - | B4 - - - - - . . |
        E4 - - G4 - - B4 - | E5 - D5 - B4 - G4 - | A4 - - C5 - - A4 - | F4 - - - D4 - F4 -"""
    climb = """A4 - - - C5 - E5 - | E5 - - D5 C5 - A4 - | B4 - - - D5 - G5 - | G5 - - F5 D5 - B4 - |
        C5 - - - F5 - A5 - | A5 - - G5 F5 - C5 - | D5 - F5 - A5 - F5 D5 | F5 - - - - - - -"""
    riff = "0 - . 0 . . 0 - . 0 3 . 0 . 2 . | 0 - . 0 . . 0 - . 0 . 0 2 . 1 ."
    backbeat = "....X.......X... | ....X..o....X... | ....X.......X... | ....X....o..X.xx"
    parts = [
        Part(instruments.reed, tune(theme, 4) + tune(climb, 12) + tune(theme, 20), -2, 0.1, 0.25, 0.25),
        Part(instruments.lead, tune(theme, 20, octaves=1), -9, -0.4),
        Part(
            instruments.guitar,
            accompaniment(chords, "0 - - 0 - - 0 - | 0 - - 0 - - . .", "D3"),
            -7,
            -0.5,
            0.15,
        ),
        Part(
            instruments.strings,
            accompaniment(f"{bridge} {verse}", WHOLE_CHORD, "G3", 12, inverted=True),
            -10,
            0.5,
        ),
        Part(instruments.growling_bass, accompaniment(chords, riff, "A1"), 0, reverb=0),
        Part(
            instruments.kick, drum_pattern("X..x..X...X..... | X..x..X..xX.....", range(28)), -2, reverb=0.03
        ),
        Part(instruments.snare, drum_pattern(backbeat, range(2, 28)), -6),
        Part(
            instruments.anvil, drum_pattern("..X....x..X..... | ..X....x......X.", range(28)), -12, 0.6, 0.5
        ),
        Part(instruments.hat, drum_pattern("X.x.X.x.X.x.X.xo", range(4, 28)), -20, -0.3, 0.1),
        Part(instruments.cymbal, drum_pattern("X", range(4, 28, 8)), -14, 0.3),
    ]
    return Piece(tempo=126, beats=4, bars=28, reverb_seconds=1.2, parts=parts)


def _temple() -> Piece:
    """A slow procession in three, on the Phrygian dominant scale of B."""
    verse = "B B C B Am Am C B"
    chords = f"{verse}  Em Em Am Am C Am C B  {verse}"
    theme = """B4 - - - C5 D#5 | F#5 - - - - - | G5 - E5 - C5 E5 | D#5 - - - B4 - |
        C5 - - - E5 - | A5 - - G5 E5 C5 | E5 - - - C5 - | B4 - - - - ."""
    answer = """G5 - - - B5 - | B5 - A5 G5 F#5 G5 | E5 - - - A5 - | C6 - - B5 A5 - |
        G5 - - - E5 G5 | A5 - E5 - C5 - | E5 - G5 - E5 C5 | D#5 - C5 - B4 -"""
    parts = [
        Part(instruments.chime, tune(theme), -4, 0.3, 0.7, 0.3),
        Part(instruments.flute, tune(answer, 8) + tune(theme, 16), -2, -0.15, 0.6),
        Part(instruments.choir, accompaniment(chords, WHOLE_CHORD, "E3", inverted=True), -5, 0, 0.8),
        Part(instruments.harp, accompaniment(chords, "0 2 3 4 3 2 | 0 2 3 5 4 2", "E2"), -6, -0.5, 0.5),
        Part(instruments.round_bass, accompaniment(chords, "0 | 0 - - - 2 -", "A1"), -2, reverb=0.1),
        Part(instruments.hand_drum, drum_pattern("X.....x...o. | X...o.x.x.oo", range(24)), -6, 0.25, 0.5),
        Part(instruments.shaker, drum_pattern("..x.X.o.x.Xo", range(8, 24)), -23, 0.6),
        Part(instruments.gong, drum_pattern("X", range(0, 24, 8)), -6, -0.2, 0.5),
    ]
    return Piece(tempo=72, beats=3, bars=24, reverb_seconds=3.5, parts=parts)


def _reactor() -> Piece:
    """Sequenced synthesisers in F sharp minor, which enter one by one."""
    verse = "F#m F#m D D Bm Bm C#m C#m"
    chords = f"{verse}  {verse}  D E F#m F#m D E C# C#  {verse}"
    theme = """C#5 - - - - - A4 C#5 | F#5 - - E5 - - C#5 - | D5 - - - - - A4 D5 | F#5 - - E5 - - D5 - |
        B4 - - - D5 - F#5 - | B5 - - A5 - - F#5 - | G#5 - - - E5 - C#5 - | E5 - - - - - . ."""
    siren = "A5 - F#5 A5 - F#5 A5 - | B5 - G#5 B5 - G#5 E5 - |"
    chorus = f"{siren} C#6 - - B5 A5 - G#5 A5 | F#5 - - . | {siren} G#5 - E#5 G#5 | C#6 - - ."
    backbeat = "....X.......X... | ....X.......X... | ....X.......X... | ....X.......Xoxx"
    parts = [
        Part(instruments.lead, tune(theme, 8) + tune(chorus, 16) + tune(theme, 24), -2, 0, 0.3, 0.3),
        Part(instruments.chime, tune(theme, 24, octaves=1), -12, 0.5, 0.5),
        Part(
            instruments.chip,
            accompaniment(chords, "0 2 3 0 2 4 0 2 3 0 2 5 4 3 2 1", "F#3"),
            -7,
            -0.3,
            0.2,
            0.4,
        ),
        Part(instruments.strings, accompaniment(chords, WHOLE_CHORD, "G#3", inverted=True), -8, 0.4, 0.5),
        Part(
            instruments.growling_bass,
            accompaniment(chords, ". . 0 0 . . 0 0 . . 0 0 . . 3 0", "A1"),
            -2,
            reverb=0,
        ),
        Part(
            instruments.kick,
            drum_pattern("X.X.", range(4)) + drum_pattern("XXXX", range(4, 32)),
            -2,
            reverb=0,
        ),
        Part(instruments.snare, drum_pattern(backbeat, range(8, 32)), -8, reverb=0.4),
        Part(instruments.hat, drum_pattern("ooXoooXoooXoooXx", range(4, 32)), -19, 0.3, 0.1),
        Part(instruments.cymbal, drum_pattern("X", range(0, 32, 8)), -15, -0.3),
    ]
    return Piece(tempo=138, beats=4, bars=32, reverb_seconds=2.0, parts=parts)


def _core() -> Piece:
    """The last fight: an organ in C minor, with an unsettling seven quavers to the bar."""
    verse = "Cm Cm Db Cm Cm Cm Ab G"
    chords = f"{verse}  {verse}  Fm Fm Cm Cm Db Db G G  {verse}"
    theme = """C5 - G4 - C5 D5 Eb5 | G5 - - - Eb5 D5 C5 | Db5 - F5 - Ab5 G5 F5 | G5 - - - - - . |
        C5 - G4 - C5 Eb5 G5 | C6 - - - Bb5 Ab5 G5 | Ab5 - Eb5 - C5 Eb5 Ab5 | G5 - D5 - B4 - -"""
    chorale = """F4 - - - Ab4 - - | C5 - - - Ab4 - F4 | G4 - - - C5 - - | Eb5 - - - D5 - C5 |
        Db5 - - - F5 - - | Ab5 - - - F5 - Db5 | D5 - - - G5 - - | B5 - - - G5 - D5"""
    backbeat = "....X.....X... | ....X.....X..o | ....X.....X... | ....X...xxXxXx"
    parts = [
        Part(instruments.organ, tune(theme, 8) + tune(theme, 24), -2, 0.15, 0.45),
        Part(instruments.horn, tune(chorale, 16) + tune(theme, 24, octaves=-1), -2, -0.2, 0.4),
        Part(instruments.organ, accompaniment(chords, "3 2 4 2 5 4 2", "F3"), -11, 0.5, 0.4),
        Part(instruments.choir, accompaniment(chords, WHOLE_CHORD, "G3", inverted=True), -7, 0, 0.6),
        Part(instruments.guitar, accompaniment(chords, "0 - 0 0 0 - 0 0 0 - 0 - 0 -", "F2"), -5, -0.5, 0.1),
        Part(instruments.growling_bass, accompaniment(chords, "0 0 3 0 0 3 2", "F1"), -2, reverb=0),
        Part(instruments.kick, drum_pattern("X.xx..xxX...x.", range(32)), -3, reverb=0),
        Part(instruments.snare, drum_pattern(backbeat, range(32)), -6),
        Part(instruments.hat, drum_pattern("XoXoXoo", range(32)), -19, 0.35, 0.1),
        Part(
            instruments.timpani, accompaniment(chords, "0 . . . . . . | . . . . 0 0 0", "F2"), -9, -0.1, 0.4
        ),
        Part(instruments.cymbal, drum_pattern("X", range(0, 32, 4)), -13, -0.3),
    ]
    return Piece(tempo=152, beats=3.5, bars=32, reverb_seconds=2.2, parts=parts)


def _mine() -> Piece:
    """A work song in G minor with a swung beat. A harp climbs and falls like the lifts, over picks."""
    verse = "Gm Gm Cm Gm Eb Cm D D"
    chords = f"{verse}  Eb Bb Cm D  {verse}"
    theme = """G3 - - - - Bb3 D4 - - - - - | D4 - C4 Bb3 - C4 G3 - - - - . | C4 - - - - Eb4 G4 - - F4 - Eb4 |
        D4 - - . | Eb4 - - - - G4 Bb4 - - G4 - - | G4 - F4 Eb4 - D4 C4 - - Eb4 - - |
        D4 - - - - C4 A3 - - F#3 - A3 | D4 - - ."""
    whistle = "G5 - - Bb5 - G5 | F5 - - D5 - F5 | Eb5 - G5 C6 - Bb5 | A5 - - F#5 - D5"
    climb_and_fall = "0 1 2 3 4 5 6 7 8 . . . | 8 7 6 5 4 3 2 1 0 . . ."
    parts = [
        Part(instruments.reed, tune(theme) + tune(theme, 12), -2, -0.1, 0.5),
        Part(instruments.flute, tune(whistle, 8) + tune(theme, 12, octaves=1), -5, 0.3, 0.7),
        Part(instruments.harp, accompaniment(chords, climb_and_fall, "F2"), -7, 0.5, 0.6),
        Part(instruments.choir, accompaniment(chords, WHOLE_CHORD, "D3", inverted=True), -7, -0.4, 0.7),
        Part(instruments.round_bass, accompaniment(chords, "0 - - . . 0 2 - - 3 - 2", "F1"), -1, reverb=0.05),
        Part(instruments.kick, drum_pattern("X....oX.....", range(20)), -7, reverb=0.2),
        Part(instruments.anvil, drum_pattern("...X.....X.. | ...X.....X.o", range(20)), -12, -0.6, 0.8),
        Part(instruments.shaker, drum_pattern("x.oX.ox.oX.o", range(20)), -18, 0.4),
    ]
    return Piece(tempo=96, beats=4, bars=20, reverb_seconds=3.0, parts=parts)


def _caldera() -> Piece:
    """War drums and low brass in F minor, with five beats to the bar."""
    verse = "Fm Fm Gb Fm Db Bbm Gb C"
    chords = f"{verse}  Bbm Db Gb C  {verse}"
    theme = """F3 - - Ab3 - - C4 - - - | C4 - - Db4 - - C4 - Ab3 - | Bb3 - - Db4 - - Gb4 - - - | F4 - - - . |
        F4 - - Ab4 - - F4 - Db4 - | Db4 - - F4 - - Db4 - Bb3 - | Bb3 - - Db4 - - Bb3 - Gb3 - | G3 - - E3 -"""
    lament = "F5 - - Db5 Bb4 | Ab5 - - F5 Db5 | Bb5 - - Gb5 Db5 | G5 - - E5 C5"
    parts = [
        Part(instruments.horn, tune(theme) + tune(theme, 12) + tune(theme, 12, octaves=1), 0, -0.15, 0.45),
        Part(instruments.strings, tune(lament, 8), -2, 0.2, 0.5),
        Part(instruments.brass, accompaniment(chords, "0+2 . . 0+2 . . 0+2 . 1+3 .", "E3"), -9, 0.5, 0.3),
        Part(instruments.choir, accompaniment(chords, WHOLE_CHORD, "Ab3", inverted=True), -7, -0.4, 0.6),
        Part(instruments.growling_bass, accompaniment(chords, "0 - - 0 - - 0 - 2 -", "F1"), -3, reverb=0),
        Part(instruments.timpani, accompaniment(chords, "0 . . 0 . . 0 . 0 .", "E2"), -5, 0, 0.35),
        Part(instruments.hand_drum, drum_pattern("X.oox.X.oox.X.x.X.xx", range(20)), -6, 0.35, 0.3),
        Part(instruments.shaker, drum_pattern("XooXooXoXo", range(20)), -20, -0.5),
        Part(instruments.cymbal, drum_pattern("X", range(0, 20, 4)), -14, -0.3),
    ]
    return Piece(tempo=116, beats=5, bars=20, reverb_seconds=2.4, parts=parts)


def _gates() -> Piece:
    """Bells call from alternate sides, over minor chords a third apart that never settle in a key."""
    verse = "Am Am Fm Fm C#m C#m Am E"
    chords = f"{verse}  Cm Cm Ebm Ebm F#m F#m Fm E  {verse}"
    call = "A5 E5 C6 - | . | Ab5 F5 C6 - | . | G#5 E5 C#6 - | . | A5 E5 C6 E6 | ."
    reply = ". | C5 E5 A4 - | . | C5 F5 Ab4 - | . | C#5 E5 G#4 - | . | B4 G#4 E4 -"
    theme = """G4 - - C5 | Eb5 - D5 C5 | Bb4 - - Eb5 | Gb5 - F5 Eb5 |
        C#5 - - F#5 | A5 - G#5 F#5 | F5 - C5 Ab4 | B4 - - ."""
    parts = [
        Part(instruments.chime, tune(call) + tune(call, 16), -4, -0.8, 0.5, 0.4),
        Part(instruments.chime, tune(reply) + tune(reply, 16), -4, 0.8, 0.5, 0.4),
        Part(instruments.flute, tune(theme, 8), -2, 0, 0.6, 0.3),
        Part(
            instruments.chip,
            accompaniment(chords, "0 . 5 . 1 . . 6 . 2 . . 4 . 3 .", "G3"),
            -10,
            0.2,
            0.3,
            0.5,
        ),
        Part(instruments.organ, accompaniment(chords, WHOLE_CHORD, "G3", inverted=True), -11, -0.2, 0.8),
        Part(instruments.round_bass, accompaniment(chords, "0 - - 0 - - 3 -", "G1"), -2, reverb=0.05),
        Part(instruments.kick, drum_pattern("X..x..x.", range(24)), -7, reverb=0.1),
        Part(instruments.hat, drum_pattern("oXoXoXoX", range(24)), -20, 0.3, 0.2),
    ]
    return Piece(tempo=110, beats=4, bars=24, reverb_seconds=3.0, parts=parts)


def _ending() -> Piece:
    """The fortress's theme returns, slower and in D major, which is the key of the fanfares."""
    chords = "D D G A D Bm Em A  G A F#m Bm G D Em A"
    theme = """D4 - - A3 D4 - E4 F#4 | A4 - - - - - G4 F#4 | B4 - - A4 G4 - D4 G4 | A4 - - - E4 - C#4 - |
        D4 - - A3 D4 - F#4 A4 | D5 - - - - - C#5 B4 | B4 - - A4 G4 - E4 G4 | A4 - - - - - . ."""
    farewell = """B5 - - - D6 - B5 G5 | A5 - - - E5 - A5 B5 | C#6 - - B5 A5 - F#5 - | B5 - - - F#5 - D5 - |
        G5 - - A5 B5 - D6 - | A5 - - G5 F#5 - D5 - | E5 - F#5 G5 B5 - G5 E5 | E5 - - - C#5 - A4 -"""
    descant = "D4 G4 | E4 C#4 | F#4 A4 | F#4 D4 | D4 G4 | F#4 A4 | G4 E4 | E4"
    parts = [
        Part(
            instruments.horn,
            tune(theme) + [note._replace(velocity=0.5) for note in tune(descant, 8)],
            -1,
            -0.2,
            0.5,
        ),
        Part(instruments.flute, tune(farewell, 8), -2, 0.2, 0.5),
        Part(instruments.chime, tune(theme, octaves=1), -12, 0.5, 0.6),
        Part(instruments.strings, accompaniment(chords, WHOLE_CHORD, "F#3", inverted=True), -6, -0.35, 0.6),
        Part(instruments.harp, accompaniment(chords, "0 2 3 4 5 4 3 2", "A2"), -7, 0.45, 0.5),
        Part(instruments.round_bass, accompaniment(chords, "0 - - 0 2 - 0 -", "G1"), -2, reverb=0.1),
        Part(instruments.kick, drum_pattern("X....xX.", range(16)), -11, reverb=0.2),
        Part(instruments.shaker, drum_pattern("o.xoX.xoo.xoX.xo", range(4, 16)), -23, 0.5),
        Part(instruments.cymbal, drum_pattern("X", range(0, 16, 8)), -19, -0.3),
    ]
    return Piece(tempo=84, beats=4, bars=16, reverb_seconds=2.6, parts=parts)


def compose() -> dict[str, Piece]:
    return {
        "fortress": _fortress(),
        "foundry": _foundry(),
        "temple": _temple(),
        "reactor": _reactor(),
        "core": _core(),
        "mine": _mine(),
        "caldera": _caldera(),
        "gates": _gates(),
        "ending": _ending(),
    }
