"""Levels with mechanisms, made by hand: the verdict, the warnings, their words and their places."""

import json

import pytest

import cub3d
from benchmarks.scenes import mechanism_level
from cub3d.assets import MAPS
from cub3d.scene.loader import load_text, text_source
from cub3d.scene.proof import prove
from cub3d.scene.proof.level import LevelMap
from cub3d.scene.proof.search import Search
from tests.support.scenes import HEADER, cli, write

TILES = {
    ",": "floor top=4",
    "^": "floor z=2 top=4",
    "=": "floor z=1 top=4",
    "_": "floor z=-2 top=4",
    "~": "floor top=4 hurt=80",
    "!": "floor top=4 hurt=1000",
    "X": "exit",
    "G": "door",
    "H": "door",
    "#": "grate",
    "K": "red-key",
    "U": "red-door",
    "L": "lift to=2 top=4",
    "Y": "floor",
    "T": "teleport target=Y",
    "M": "warden",
}


def scene_of(rows, **tiles):
    """Rows are given without their walls. A row that starts with `|` is a wall, with switches in it."""
    rows = rows.split()
    width = max(len(row.lstrip("|")) for row in rows)
    rows = [row.lstrip("|").ljust(width, "1") for row in rows]
    grid = "\n".join(f"1{row}1" for row in ["1" * width, *rows, "1" * width])
    lines = "".join(
        f"TILE {glyph} {line}\n" for glyph, line in (TILES | tiles).items() if glyph in grid + "K"
    )
    return cub3d.loads(f"{HEADER}{lines}\n{grid}\n")


def outcome(rows, **tiles):
    """Return the verdict, and the code and the glyph of each warning."""
    scene = scene_of(rows, **tiles)
    proof = prove(scene)
    loaded = sorted((d.code, d.cause, d.cell) for d in scene.warnings)
    assert sorted((it.code, it.cause, it.cell) for it in proof.findings) == loaded
    glyphs = (scene.tiles[scene.grid[cell[::-1]]].glyph for *_, cell in loaded)
    return proof.verdict, *(f"{code} {glyph}" for (code, *_), glyph in zip(loaded, glyphs, strict=True))


OPENS, MOVES = "switch target=G", "switch target=L"
NO_EXIT = "goal-unreachable X"


@pytest.mark.parametrize(
    ("rows", "tiles", "expected"),
    [
        ("AE,G,X", {"A": OPENS}, ("proved",)),
        ("E,G,X 111A", {"A": OPENS}, ("unwinnable", NO_EXIT, "trigger-unreachable A")),
        ("AE,#,X", {"A": "switch target=#"}, ("proved",)),
        ("E,KUX 1111A", {"A": "switch target=U"}, ("unwinnable", NO_EXIT, "trigger-unreachable A")),
        ("AE,G,X 1111B", {"A": OPENS, "B": OPENS}, ("proved", "switch-useless B")),
        ("AE,X", {"A": "switch"}, ("proved", "switch-useless A")),
        ("AE,X", {"A": 'switch say="Hello"'}, ("proved",)),
        ("AE,_____G_X", {"A": OPENS}, ("proved", "dead-end _")),
        ("E,PGX", {"P": "floor target=G"}, ("proved",)),
        ("E,QGX", {"Q": "health target=G"}, ("proved",)),
        ("E,X,P", {"P": "floor target=X"}, ("proved",)),  # A sealed exit is like any floor.
        ("E,X,1P", {"P": "floor target=X"}, ("unwinnable", "exit-sealed X", "trigger-unreachable P")),
        ("E,L^X", {}, ("proved",)),
        ("E,L^X 11A", {"A": MOVES}, ("proved",)),
        ("AE,,,,,,L^X", {"A": MOVES}, ("unwinnable", NO_EXIT)),
        ("AE,L^X", {"A": MOVES}, ("undecided",)),  # A quick player catches it as it starts to rise.
        ("E,L=X 1111 11A", {"A": "switch", "L": "lift to=0.25"}, ("unwinnable", NO_EXIT, "switch-useless A")),
        ("E,,,,,P,,,,,L,X", {"P": "floor target=L"}, ("unwinnable", NO_EXIT)),
        ("P,E,,,,,L,X", {"P": "floor target=L"}, ("proved", "dead-end P")),
        ("PE,,,,,,L,X 1A", {"P": "floor target=L", "A": MOVES}, ("proved",)),
        ("E,T1Y,X", {}, ("proved",)),
        ("E,T,X1Y", {}, ("unwinnable", NO_EXIT)),  # Nobody can jump over a teleport.
        ("T,E,X1Y", {}, ("proved", "dead-end T")),
        ("T,E,UX1V,K", {"T": "teleport target=V", "V": "teleport target=T"}, ("proved",)),
        ("R,E,UX", {"R": "rusher drop=K"}, ("proved",)),
        ("R#E,UX", {"R": "rusher drop=K"}, ("unwinnable", NO_EXIT)),
        ("R#E,GX", {"R": "rusher target=G"}, ("proved",)),
        ("R,E,G,RX", {"R": "rusher target=G"}, ("unwinnable", NO_EXIT, "trigger-unreachable R")),
        ("E,R,,,,,L,X", {"R": "rusher speed=0 target=L"}, ("undecided", "dead-end R")),
        ("E,R,,,,,L,X 1111111A", {"R": "rusher speed=0 target=L", "A": MOVES}, ("proved",)),
        (",#E,X ,1111 M1111", {}, ("undecided",)),
        ("MGE,X 1111A", {"A": OPENS}, ("proved",)),
        ("MGE,X1A", {"A": OPENS}, ("unwinnable", "exit-sealed M", "trigger-unreachable A")),
        ("E,~~~,X", {}, ("proved",)),
        ("E,!,X", {}, ("proved",)),
        ("E,!!!!,X", {}, ("unwinnable", NO_EXIT)),
        ("E,~~~~,~~~~,X", {}, ("undecided", "hurt-fatal ~")),
        ("E,~~~~,***,~~~~,X", {}, ("proved",)),
        ("ZE,X", {"Z": "floor z=-2 top=4 hurt=10"}, ("proved",)),  # Death starts the level again.
        ("E,__,_____ 1111____,X", {"_": "floor z=-9 top=4 hurt=99"}, ("unwinnable", NO_EXIT)),
    ],
)
def test_verdict_and_warnings(rows, tiles, expected):
    assert outcome(rows, **tiles) == expected


@pytest.mark.parametrize(
    ("rows", "tiles", "words"),
    [
        (
            "E,G,X 111A",
            {"A": OPENS},
            "the door 'G' in row 2, column 4 of the grid stays shut. Only the switch 'A' opens it, and the",
        ),
        ("E,UX", {}, "stays shut. The map has no key for it"),
        ("A_____,E,GX", {"A": OPENS}, "Only the switch 'A' opens it, and no path leads from there to here"),
        ("AE,,,,,,L^X", {"A": MOVES}, "the lift 'L' is at the wrong height"),
        ("E,!!!!,X", {}, "nobody survives the floor that hurts in row 2"),
        ("AE,_____G_X", {"A": OPENS}, "who gets here before using the switch 'A' can no longer"),
        ("P,E,,,,,L,X", {"P": "floor target=L"}, "who steps on this floor can no longer"),
        ("E,X,1P", {"P": "floor target=X"}, "Only the floor 'P' opens it"),
    ],
)
def test_a_warning_names_the_step_that_fails(rows, tiles, words):
    assert words in " ".join(d.cause for d in scene_of(rows, **tiles).warnings)


def test_the_steps_of_a_solution():
    scene = scene_of("AE,G,L^^T1Y,R,UX", A=OPENS, R="rusher drop=K", T="teleport z=2 top=4 target=Y")
    assert [(step.text, step.x) for step in prove(scene).steps] == [
        ("Use the switch 'A', which opens the door 'G'", 1),
        ("Go through the door 'G'", 4),
        ("Get on the lift 'L'", 6),
        ("Take the teleport 'T' to here", 11),
        ("Kill the rusher 'R'", 13),
        ("Take the red-key 'K'", 13),
        ("Go through the red-door 'U'", 15),
        ("Walk into the exit", 16),
    ]


@pytest.mark.parametrize("layout", ["doors", "closets", "bridges"])
def test_independent_switches_do_not_multiply_the_work(layout):
    nodes = []
    for count in 10, 20:
        scene = cub3d.loads(mechanism_level(layout, count))
        search = Search(LevelMap.of_scene(scene))
        assert (search.might_be_won, search.find_dead_ends(1), scene.warnings) == (True, [], ())
        nodes.append(search.conditions.count)
    assert nodes[1] < 12 * nodes[0]  # Listing the states would take 1,000 times as long.


@pytest.mark.parametrize("limit", ["flags.MAX_NODES", "flags.MAX_STEPS", "level.MAX_EDGES"])
def test_past_a_limit_nothing_is_claimed(monkeypatch, limit):
    monkeypatch.setattr(f"cub3d.scene.proof.{limit}", 64)
    scene = cub3d.loads(mechanism_level("closets", 15))
    proof = prove(scene)
    assert (proof.verdict, proof.steps) == ("unfinished", ())
    assert [d.code for d in scene.warnings] == [it.code for it in proof.findings] == ["search-unfinished"]


def test_the_search_can_be_put_off():
    text = cub3d.dumps(scene_of("E,UX"))
    scene = load_text(text_source(text, False), None, search=False).scene
    assert (scene.warnings, [it.cell for it in prove(scene).findings]) == ((), [(4, 1)])


@pytest.mark.parametrize("path", sorted(MAPS.glob("level*.cub")), ids=lambda path: path.stem)
def test_each_level_of_the_campaign_is_proved(path):
    assert prove(cub3d.load(path)).summary == "The level can be won, and no dead end was found."


def test_check_gives_the_verdict_and_the_steps():
    path = write("a.cub", cub3d.dumps(scene_of("KE,UX")))
    line, *steps = cli("check", "--solution", path).stdout.splitlines()
    assert line.endswith(". The level can be won, and no dead end was found.")
    assert steps[0] == "   1. Take the red-key 'K' (row 2, column 2)"
    proof = json.loads(cli("check", "--json", path).stdout)["proof"]
    assert (proof["verdict"], proof["steps"][-1]) == (
        "proved",
        {"text": "Walk into the exit", "x": 5, "y": 1},
    )
