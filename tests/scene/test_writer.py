"""`dumps` writes any valid scene as text that loads as the same scene, with the same codes."""

import random

import numpy as np
import pytest

import cub3d
from cub3d.scene.tiles import CAN_RESPOND, DECLARABLE, THINGS, Kind
from cub3d.scene.values import NEEDED_VALUES
from cub3d.scene.values import VALUES as RULES
from tests.support.scenes import HEADER, ROOM, XPM, described, write

GLYPHS = "♣☠é█①②🌲XYZCF#;/ab?2D*"
TITLES = ["A hall", "\xa0", "\u3000x\u2003", "a\tb", "\x1b[0m", "\\n", "# x", "\x01" * 9000, "é\x7f" * 5000]
FOGS = ["12", ".5", "0.000000001", "999999999.99999999999", "3."]
IMAGES = ["", "", "tex1.xpm", "./tex2.xpm", "my art.xpm", "floor_lava_strip4.xpm", "frames=2 tex1.xpm"]
VALUES = [
    "z=0", "z=-0.1", "z=1e-30", "z=-64", "top=65", "top=1", "size=1", "size=0.3", "light=1,2,3,0.1",
    "face=west", "patrol=north", "ceiling=tex3.xpm", 'side="my art.xpm"', "floor=tex4.xpm", "clear=0,0,0",
]  # fmt: skip
STILL_KINDS = [word for word, kind in DECLARABLE.items() if kind not in NEEDED_VALUES]


def random_text(rng):
    lines = HEADER.splitlines()
    lines += rng.sample(
        [f"TITLE {rng.choice(TITLES)}", f"FOG 0,0,0 {rng.choice(FOGS)}", "AMBIENT 0,0,0", "SKY sky_dusk.xpm"],
        rng.randrange(5),
    )
    declared = rng.sample(GLYPHS, rng.randrange(9))
    for glyph in declared:
        values = " ".join(rng.sample(VALUES, rng.randrange(3)))
        lines.append(f"TILE {glyph} {rng.choice(STILL_KINDS)} {values} {rng.choice(IMAGES)}")
    rng.shuffle(lines)
    used = ["0", "0", "1", "2", "D", *rng.sample(declared, rng.randint(0, len(declared)))]
    inside = ["".join(rng.choices(used, k=5)) for _ in range(3)]
    rows = ["1" * 7, "1N" + inside[0][1:] + "1", *(f"1{row}1" for row in inside), "1" * 7]
    outside = ["".join(rng.choices(["#", ";", "//", "\t", " ", "abc", "1"], k=4)) for _ in rows]
    return "\n".join(
        [
            *lines,
            "",
            *(row + rng.choice(["", "", "1" + rest]) for row, rest in zip(rows, outside, strict=True)),
        ]
    )


def random_moving_text(rng):
    """Return a scene with layers and mechanisms, whose values suit their kinds."""
    choices = [*DECLARABLE.values(), *[Kind.FLOOR, Kind.LIFT, Kind.SWITCH, Kind.TELEPORT, Kind.SECRET] * 4]
    kinds = {glyph: rng.choice(choices) for glyph in rng.sample(GLYPHS + "\"'=", 9)}
    responders = [glyph for glyph, kind in kinds.items() if kind in CAN_RESPOND] or ["A"]
    pickups = [glyph for glyph, kind in kinds.items() if kind.pickup_effect] or ["@"]
    lines = [*HEADER.splitlines(), *rng.sample(["PAR 12.5", "STORY Go.\tNow # 1,2,3", "AMBIENT 9,9,9"], 2)]
    for glyph, kind in kinds.items():
        values = {
            "target": "N" if kind is Kind.TELEPORT else "".join(rng.choices(responders, k=2)),
            "drop": rng.choice(pickups), "say": rng.choice(['"a  b=c // d"', "Hé", '"\x1b"']),
            "hurt": "0.5", "to": rng.choice(["-1", "3"]), "health": "7", "speed": "0", "damage": "1.5",
            "name": '"tex1.xpm"', "side": "tex2.xpm", "above": '"my art.xpm"',
            "amount": "3", "z": rng.choice(["0", "0.3"]), "top": rng.choice(["1", "4", "12"]),
        }  # fmt: skip
        names = [name for name in values if kind in RULES[name].kinds and rng.random() < 0.4]
        pairs = (f"{name}={values[name]}" for name in sorted({*names, NEEDED_VALUES.get(kind, "z")}))
        lines.append(f"TILE {glyph} {kind.word} {' '.join(pairs)} {rng.choice(IMAGES)}")
    used = ["0", "0", "0", "3", *rng.sample(list(kinds), 7)]
    rows = ["1" * 8, "1N111111", *(f"1{''.join(rng.choices(used, k=6))}1" for _ in range(3)), "1" * 8]
    things = [".", *(glyph for glyph, kind in kinds.items() if kind in THINGS)]
    floors = {"0", *(glyph for glyph, kind in kinds.items() if kind in (Kind.FLOOR, Kind.LIFT))}
    layers = {
        "z": ["".join(rng.choices(" .012", k=rng.randrange(9))) for _ in rows],
        "top": ["".join(rng.choices(" .5z", k=rng.randrange(9))) for _ in rows],
        "things": ["".join(rng.choice(things) if glyph in floors else "." for glyph in row) for row in rows],
    }
    chosen = rng.sample(list(layers), rng.randrange(4))
    return "\n".join(
        [*lines, "", *rows, *(row for name in chosen for row in ["", f"LAYER {name}", *layers[name]])]
    )


def assert_round_trip(scene):
    again = cub3d.loads(cub3d.dumps(scene))
    assert np.array_equal(again.grid, scene.grid)
    assert described(again) == described(scene)
    assert cub3d.dumps(again) == cub3d.dumps(scene)


@pytest.mark.parametrize("make_text", [random_text, random_moving_text])
def test_any_valid_scene_is_the_same_once_written(make_text):
    write("my art.xpm", XPM)
    rng, valid = random.Random(0), []  # While a scene is kept, its images need not be decoded again.
    for _ in range(400):
        try:
            scene = cub3d.loads(make_text(rng))
        except cub3d.SceneError:
            continue
        valid.append(scene)
        assert_round_trip(scene)
    assert len(valid) > 150


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}TILE ♣ decor\nTILE ☠ rusher\n1111\n1E☠1\n1111",
        f"{HEADER}TITLE \xa0\n{ROOM}",
        f"{HEADER}{ROOM}#\tab11111\n11111",
        f"{HEADER}{ROOM}11111 #\tabc\n11111",
        f"{HEADER}{ROOM}1111 //\tabc\n11111",
    ],
    ids=["unused glyph", "blank title", "tab after #", "tab after # in a row", "tab after //"],
)
def test_what_the_loader_normalises_reads_back(text):
    assert_round_trip(cub3d.loads(text))


def test_a_path_in_the_header_does_not_change_which_lines_are_rows():
    write("level1N.xpm", XPM)
    assert_round_trip(cub3d.loads(f"{HEADER.replace('tex1', 'level1N')}\nabcde\naNbcd\n11111\n"))
