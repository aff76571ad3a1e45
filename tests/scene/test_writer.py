"""`dumps` writes any valid scene as text that loads as the same scene, with the same codes."""

import random

import numpy as np
import pytest

import cub3d
from cub3d.scene.tiles import DECLARABLE
from tests.support.scenes import HEADER, ROOM, XPM, described, write

GLYPHS = "♣☠é█①②🌲XYZCF#;/ab?2D*"
TITLES = ["A hall", "\xa0", "\u3000x\u2003", "a\tb", "\x1b[0m", "\\n", "# x", "\x01" * 9000, "é\x7f" * 5000]
FOGS = ["12", ".5", "0.000000001", "999999999.99999999999", "3."]
IMAGES = ["", "", "tex1.xpm", "./tex2.xpm", "my art.xpm", "floor_lava_strip4.xpm", "frames=2 tex1.xpm"]
VALUES = [
    "z=0", "z=-0.1", "z=1e-30", "z=-64", "top=65", "top=1", "size=1", "size=0.3", "light=1,2,3,0.1",
    "face=west", "patrol=north", "ceiling=tex3.xpm", 'side="my art.xpm"', "floor=tex4.xpm", "clear=0,0,0",
]  # fmt: skip


def random_text(rng):
    lines = HEADER.splitlines()
    lines += rng.sample(
        [f"TITLE {rng.choice(TITLES)}", f"FOG 0,0,0 {rng.choice(FOGS)}", "AMBIENT 0,0,0", "SKY sky_dusk.xpm"],
        rng.randrange(5),
    )
    declared = rng.sample(GLYPHS, rng.randrange(9))
    for glyph in declared:
        values = " ".join(rng.sample(VALUES, rng.randrange(3)))
        lines.append(f"TILE {glyph} {rng.choice(list(DECLARABLE))} {values} {rng.choice(IMAGES)}")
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


def assert_round_trip(scene):
    again = cub3d.loads(cub3d.dumps(scene))
    assert np.array_equal(again.grid, scene.grid)
    assert described(again) == described(scene)


def test_any_valid_scene_is_the_same_once_written():
    write("my art.xpm", XPM)
    rng, valid = random.Random(0), 0
    for _ in range(400):
        try:
            scene = cub3d.loads(random_text(rng))
        except cub3d.SceneError:
            continue
        valid += 1
        assert_round_trip(scene)
    assert valid > 150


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
