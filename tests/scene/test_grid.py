"""The grid, its closure, and what can be reached."""

import os
import random

import numpy as np
import pytest

import cub3d
from cub3d.scene._fill import FloodFill
from tests.support.scenes import (
    GRID_LINE,
    HEADER,
    ROOM,
    diagnostics,
    errors,
    mandatory_header,
    only_error,
    write,
)


def plain_fill(rows, start):
    reached, frontier = {start}, [start]
    for x, y in frontier:
        for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if near not in reached and glyph(rows, *near) in "0N*":
                reached.add(near)
                frontier.append(near)
    return reached


def glyph(rows, x, y):
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else " "


def touches_void(rows, x, y):
    return " " in [glyph(rows, *near) for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))]


def random_grid(rng):
    width, height, walls = rng.randint(2, 14), rng.randint(1, 10), rng.choice([1, 8, 20])
    rows = [["1", *rng.choices("01 ", [20, walls, rng.random() * 0.6], k=width), "1"] for _ in range(height)]
    spawn = rng.randint(1, width), rng.randint(1, height)
    rows[spawn[1] - 1][spawn[0]] = "N"
    return ["1" * (width + rng.choice([0, 2, 2, 2])), *map("".join, rows), "1" * (width + 2)], spawn


def test_closure_agrees_with_a_plain_fill():
    rng, header, verdicts = random.Random(0), mandatory_header(), set()
    for _ in range(500):
        rows, spawn = random_grid(rng)
        leaky = {
            (x, y)
            for y, row in enumerate(rows)
            for x, c in enumerate(row)
            if c in "0N" and touches_void(rows, x, y)
        }
        inside, text = leaky & plain_fill(rows, spawn), header + "\n" + "\n".join(rows)
        for strict, expected in (False, inside), (True, leaky):
            found = {(column - 1, line - GRID_LINE) for _, line, column in errors(text, strict)}
            assert found <= expected
            assert bool(found) == bool(expected)
        verdicts.add((bool(inside), bool(leaky)))
    assert len(verdicts) == 3


def test_the_fill_reaches_the_same_cells_as_a_plain_one_and_knows_the_path_back():
    rng = random.Random(1)
    for _ in range(200):
        rows, (x, y) = random_grid(rng)
        rows = ["", *(" " + row for row in rows), ""]
        grid = np.array([list(row.ljust(20).encode()) for row in rows], np.uint8)
        origin, fill = (y + 1) * 20 + x + 1, FloodFill(grid, b"0N", [(y + 1) * 20 + x + 1])
        ways = {
            (cell % 20, cell // 20): way for cell in range(grid.size) if len(way := fill.path_back(cell, 999))
        }
        assert set(ways) == plain_fill(rows, (x + 1, y + 1))
        for way in ways.values():
            assert way[-1] == origin
            assert set(abs(np.diff(way))) <= {1, 20}


def test_the_fill_s_queue_grows():
    comb = ["1" * 200_003, "1N" + "0" * 200_000 + "1", *["1" + "01" * 100_001] * 2, "1" * 200_001]
    assert errors(HEADER + "\n" + "\n".join(comb)) == [("map-open", GRID_LINE + 3, 200_002)]


def test_a_leak_is_drawn_with_the_way_to_it():
    found = only_error(f"{HEADER}\n111111\n1N1001\n100010\n111010\n111011")
    assert [line.partition("| ")[2] for line in found.drawing[1:]] == [
        "111111",
        "1N1001",
        "1...10",
        "111.10",
        "111X11",
    ]


def test_the_drawing_of_a_large_map_is_cropped():
    rows = ["1" * 500, "1N" + "0" * 497 + "1", *["1" + "0" * 498 + "1"] * 300, "1" * 400 + "0" + "1" * 99]
    found = only_error(HEADER + "\n" + "\n".join(rows))
    assert (found.line, found.column) == (GRID_LINE + 302, 401)
    assert len(found.drawing) < 20
    assert max(map(len, found.drawing[1:])) < 80
    assert "X" in found.drawing[-1]


def test_a_missing_wall_is_one_fault_and_two_holes_are_two():
    assert len(errors(f"{HEADER}\n1000001\n10N0001\n1111111")) == 1
    assert len(errors(f"{HEADER}\n1011101\n10N0001\n1111111")) == 2


def test_a_tab_runs_to_the_next_stop_of_four():
    assert cub3d.loads(f"{HEADER}\n    111\n1\t1N1\n  \t111").spawn[:2] == (5.5, 1.5)
    assert errors(f"{HEADER}\n\t111\n\t1N0\n\t111") == [("map-open", GRID_LINE + 1, 4)]


@pytest.mark.parametrize(
    ("grid", "faults"),
    [
        ("", [("grid-missing", 6, 11)]),
        ("111\n1N1\n\n101\n111", [("grid-gap", 10, 1)]),
        ("111\n1N1\n  \n111", [("grid-gap", 10, 1)]),
        (f"{ROOM}\nthe end", [("after-grid", 14, 1)]),
        (f"{ROOM}// the end", [("after-grid", 13, 1)]),
        (f"{ROOM}the end", [("after-grid", 13, 1)]),
        (f"{ROOM}EOF", [("after-grid", 13, 1)]),
        (f"{ROOM}Made by Sam\nSee NOTES", [("after-grid", 13, 1), ("after-grid", 14, 1)]),
        (f"{ROOM}\none\ntwo\nthree", [("after-grid", line, 1) for line in (14, 15, 16)]),
        (f"my map\nin May\n{ROOM}", [("key-unknown", 8, 1), ("key-unknown", 9, 1)]),
        (f"lvl 1\n{ROOM}", [("key-unknown", 8, 1)]),
        (f"one\ntwo\nthree\n\n{ROOM}", [("key-unknown", line, 1) for line in (8, 9, 10)]),
        ("111\n1N1 // Spawn\n111", [("key-unknown", 9, 5)]),
        ("111\n1N1\t# player here\n111", [("key-unknown", 9, 5)]),
        ("111\n1N1\n// middle\n101\n111", [("key-unknown", 10, 1)]),
        ("1111\n1000\n1111", [("player-count", 8, 1), ("map-open", 9, 4)]),
        ("abc\naNa\n111", []),
        ("abc\ndNe\nfgh", []),
        ("11111\n1N//1\n1#%ab\n11111", []),
        ("1111\n1NO1\n1111", [("glyph-invalid", 9, 3)]),
        ("1X11\n1N01\n1111", [("glyph-invalid", 8, 2)]),
        ("111\n1P1\n111", [("glyph-invalid", 9, 2)]),
        ("11111\n1é\xa0N1\n11111", [("glyph-invalid", 9, 2), ("glyph-invalid", 9, 3)]),
        (" 1\n1N1\n 1", []),
        ("dead\n1N01\nbeef", []),
        ("#####\n#N*D#\n#####", []),
        ("aaa bbb\naNa b0b\naaa bbb", []),
        ("abcdefg\n1N00001\nhijklmn", []),
    ],
)
def test_grids(grid, faults):
    assert errors(f"{HEADER}\n{grid}") == faults


def test_any_character_can_be_declared_even_an_identifier():
    scene = cub3d.loads(
        f"{HEADER}TILE █ wall\nTILE 🌲 decor\nTILE C wall\nTILE a ammo\n\nCC████\n █N🌲a█\nC█████"
    )
    assert [scene.kind_at(x, 1).word for x in range(6)] == ["void", "wall", "floor", "decor", "ammo", "wall"]


def test_a_flood_of_one_fault_is_capped_and_hides_no_other():
    found = diagnostics(f"{HEADER}\n{'1' * 1002}\n1{'X' * 1000}1\n1N0\n111")
    assert [d.code for d in found] == ["glyph-invalid"] * 8 + ["map-open"]
    assert "not shown" in found[7].message


@pytest.mark.parametrize(
    "text",
    ["1" * 6000 + "\n1" * 6000, "NO x.xpm\n" * 5000, "1\n\n" * 5000],
    ids=["cells", "entries", "gaps"],
)
def test_limits(text):
    assert "too-large" in [code for code, *_ in errors(f"{HEADER}\n{text}")]


def test_a_file_over_the_limit_is_not_read():
    path = write("huge.cub", "")
    os.truncate(path, (64 << 20) + 1)
    assert only_error(path).code == "too-large"


def test_a_fault_far_down_a_tall_grid_has_its_line():
    rows = ["111", "1N1", *["101"] * 9000, "10", *["101"] * 5, "111"]
    assert errors(HEADER + "\n" + "\n".join(rows)) == [("map-open", GRID_LINE + 9002, 2)]
