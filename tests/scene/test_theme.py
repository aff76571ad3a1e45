"""Scenes from arrays, and back to text."""

import os
import random
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS, SOUNDS
from cub3d.scene.theme import Theme
from cub3d.scene.writer import dumps
from tests.support.scenes import (
    GAME_TILES,
    HEADER,
    ROOM,
    XPM,
    described,
    diagnostics,
    noise,
    posix_only,
    write,
)

ROWS = ROOM.split()
CODES = np.array([list(row.encode()) for row in ROWS], np.uint8)
AREAS = """SKY sky_dusk.xpm
FOG 1,2,3 0.00001
AMBIENT 40,40,70
TITLE A hall
TILE a floor z=0.1 top=0.7 ceiling=tex2.xpm floor_grass.xpm
TILE b floor z=-1e-7 side="my side.png" light=9,200,9,2.5
TILE é decor z=0 size=0.3 clear=1,2,3 frames=2 my side.png
TILE 2 wall light=200,9,9,4
TILE V shooter patrol=west
"""


def frame_of(scene):
    return cub3d.Renderer(96, 60).render(cub3d.World(scene))


@pytest.mark.parametrize(
    "grid",
    [ROWS, tuple(ROWS), np.array(ROWS), [list(row) for row in ROWS], CODES, CODES.tolist(), CODES.view("S1"),
     CODES.astype(">i8"), np.asfortranarray(CODES), CODES[::-1, ::-1]],
    ids=range(10),
)  # fmt: skip
def test_each_form_of_grid_gives_the_scene_of_the_same_text(grid):
    assert described(Theme(HEADER).build(grid)) == described(cub3d.loads(HEADER + ROOM))


def test_a_scene_keeps_its_own_copy_of_the_array_and_shares_the_theme_s_art():
    theme, cells = Theme(), CODES.copy()
    first = theme.build(cells)
    cells[1, 1] = ord("1")
    assert (first.grid[1, 1], theme.build(cells).grid[1, 1]) == (ord("0"), ord("1"))
    assert theme.build(cells).walls[0].picture is first.walls[0].picture


def test_an_array_has_the_faults_that_its_text_has():
    rng, header, seen = random.Random(0), HEADER + GAME_TILES, set()
    theme, shift = Theme(header), header.count("\n")
    for _ in range(300):
        rows = [
            "1" + "".join(rng.choices("01 2DKLXR*Y", [40, 9, 1, *[1] * 7, 0.2], k=6)) + "1" for _ in range(4)
        ]
        rows = ["1" * 8, "1" + rng.choice("NNNN0") + "0" * 5 + "1", *rows, "1" * 8]
        try:
            found = theme.build(np.array([list(row.encode()) for row in rows])).warnings
        except cub3d.SceneError as error:
            found = error.diagnostics
        expected = diagnostics(header + "\n".join(rows))
        assert [(d.code, d.line + shift, d.column) for d in found] == [
            (d.code, d.line, d.column) for d in expected
        ]
        seen.update(d.code for d in found)
    assert len(seen) >= 5


@pytest.mark.parametrize(
    ("grid", "error", "words"),
    [
        (ROOM, TypeError, "not one string"),
        (CODES[0], TypeError, r"shape \(5,\)"),
        (CODES / 2, TypeError, "float64"),
        (CODES > 0, TypeError, "bool"),
        (CODES & 1, ValueError, r"ord\('0'\)"),
        (CODES.astype(int) + 256, ValueError, "no glyph"),
        (["111\n1N1", "111"], ValueError, "line break"),
        ([], cub3d.SceneError, "grid-missing"),
        (np.zeros((0, 3), int), cub3d.SceneError, "grid-missing"),
        ([*ROWS, "  ", "1"], cub3d.SceneError, "grid-gap"),
        (["// 1", *ROWS], cub3d.SceneError, "read as text"),
        (["1\ud800", *ROWS], cub3d.SceneError, "file-encoding"),
        (np.broadcast_to(CODES[0, 0], (10**6, 10**6)), cub3d.SceneError, "too-large"),
    ],
    ids=range(13),
)
def test_a_bad_grid_is_refused_with_its_cause(grid, error, words):
    with pytest.raises(error, match=words):
        Theme().build(grid)


@pytest.mark.parametrize("header", ["", "NO tex1.xpm", HEADER + ROOM, HEADER + "TILE X floor z=x"])
def test_a_bad_header_is_refused(header):
    with pytest.raises(cub3d.SceneError):
        Theme(header)


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.cub")), ids=lambda path: path.stem)
def test_a_bundled_map_is_the_same_once_written(path):
    scene = cub3d.load(path)
    again = cub3d.loads(dumps(scene))
    assert described(again) == described(scene)
    assert np.array_equal(frame_of(again), frame_of(scene))


def test_a_generated_scene_is_the_same_once_written_and_read_elsewhere(monkeypatch):
    rng, here = np.random.default_rng(0), Path.cwd()
    noise(rng, 4, 4, "my side.png")
    theme = Theme(HEADER + GAME_TILES + AREAS)
    monkeypatch.chdir(write("elsewhere/file", "").parent)
    for _ in range(30):
        grid = np.full((7, 9), "1")
        grid[1:-1, 1:-1] = rng.choice(list("00000011abé23VD*KLZ"), (5, 7))
        grid[3, 3], grid[0, 0] = "E", " "
        scene = theme.build(grid)
        again = cub3d.loads(dumps(scene))
        assert described(again) == described(scene)
        assert described(theme.build(np.where(grid == "Z", ord("Z"), scene.grid))) == described(scene)
        assert np.array_equal(frame_of(again), frame_of(scene))
    assert f"{here}{os.sep}my side.png" in dumps(scene)


def test_the_writer_lets_its_caller_name_each_file():
    write("next.cub", "")
    write("loop.ogg", (SOUNDS / "music" / "music_core.ogg").read_bytes())
    scene = cub3d.loads(f"{HEADER}NEXT next.cub\nMUSIC loop.ogg\nTILE X exit\n1111\n1NX1\n1111")
    lines = dumps(scene, lambda file, name: f"art/{file.stem}.new").splitlines()
    assert {"NO art/tex1.new", "F 220,100,0", "NEXT art/next.new", "MUSIC art/loop.new"} <= set(lines)


@posix_only
@pytest.mark.parametrize("name", ["1,2.xpm", "z=1.xpm", "a b.xpm"])
def test_odd_names_are_written_so_that_they_read_back(name):
    write(name, XPM)
    text = f'{HEADER}TILE X decor side="./{name}" ./{name}\n1111\n1NX1\n1111'.replace(
        "220,100,0", f"./{name}"
    )
    scene = cub3d.loads(text)
    assert described(cub3d.loads(dumps(scene, lambda file, _: file.name))) == described(scene)


def test_a_path_that_no_line_can_hold_is_refused():
    with pytest.raises(ValueError, match="cannot hold the path"):
        dumps(Theme().build(ROWS), lambda file, name: "a\nb.xpm")


def test_only_a_scene_can_be_written():
    with pytest.raises(TypeError, match="not str"):
        dumps("a.cub")
