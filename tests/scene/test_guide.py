"""Every example in the C programs' guides. Those in guide/ are as printed; bare grids got a header."""

from pathlib import Path

import pytest

import cub3d
from cub3d.assets import MAPS
from tests.support.scenes import GRID_LINE, HEADER, ROOM, diagnostics, errors, write

GUIDE = Path(__file__).parent / "guide"


def as_typed(name):
    """Away from the repository, where only the stock textures can be found."""
    return write(f"{name}.cub", (GUIDE / f"{name}.cub").read_bytes())


@pytest.mark.parametrize(
    ("name", "size", "spawn"),
    [
        ("structure", (6, 5), (3.5, 2.5)),
        ("COME", (3, 3), (1.5, 1.5)),
        ("template", (20, 11), (11.5, 8.5)),
        ("first_room", (10, 7), (4.5, 3.5)),
        ("two_rooms", (16, 7), (4.5, 3.5)),
        ("three_rooms", (27, 8), (12.5, 6.5)),
        ("irregular", (19, 8), (10.5, 5.5)),
        ("open_area", (25, 11), (13.5, 5.5)),
    ],
)
def test_good_examples_run_as_typed(name, size, spawn):
    scene = cub3d.load(as_typed(name))
    assert ((scene.width, scene.height), scene.spawn[:2], scene.warnings) == (size, spawn, ())


def test_dommed_as_printed_is_open():
    found = [(d.severity, d.code, d.line - 8, d.column) for d in diagnostics(as_typed("Dommed"))]
    assert found == [("error", "map-open", 13, 33), ("warning", "map-open", 11, 14)]


def test_doomguy_as_printed_has_a_stray_floor_that_only_strict_refuses():
    path = as_typed("DOOMGUY")
    assert [(d.severity, d.code, d.line - 8, d.column) for d in diagnostics(path)] == [
        ("warning", "map-open", 9, 43)
    ]
    assert ("map-open", 17, 43) in errors(path, strict=True)


@pytest.mark.parametrize("name", ["Dommed", "DOOMGUY", "COME", "example", "compass"])
def test_the_bundled_classics_pass_strict(name, monkeypatch):
    monkeypatch.chdir(MAPS.parent)
    assert diagnostics(MAPS / f"{name}.cub", strict=True) == []


# The guide prints its closure examples with no player, so each gets one.
@pytest.mark.parametrize(
    ("grid", "faults"),
    [
        ("111111 1N0001 100001 111111", []),
        ("111111 1N0000 100000 111111", [("map-open", 2, 6)]),
        ("11111 1N001 10_01 10001 11111", [("map-open", 2, 3)]),
        ("____111 ____101 111111 1N0001 111111", []),
        ("11111 1N001 10_01 11111", [("map-open", 2, 3)]),
        ("11111 1N001 10101 11111", []),
        ("11111 10001 10001 11111", [("player-count", 1, 1)]),
        ("11111 1N0E1 10001 11111", [("player-count", 2, 4)]),
        ("11111 10N01 10001 11111", []),
    ],
)
def test_grid_examples(grid, faults):
    rows = grid.replace(" ", "\n").replace("_", " ")
    assert errors(f"{HEADER}\n{rows}") == [
        (code, row + GRID_LINE - 1, column) for code, row, column in faults
    ]


@pytest.mark.parametrize(
    ("lines", "faults"),
    [
        ("F 256,100,0\nC -10,30,0", [("colour-invalid", 5, 3), ("colour-invalid", 6, 3)]),
        ("F 255,100,0\nC 10,30,0", []),
        ("F 220,100\nC 225,30,0,255", [("colour-invalid", 5, 10), ("colour-invalid", 6, 11)]),
        ("F 220,100,0\nC 225,30,0", []),
        ("F 255,128,0\nC 1,1,1\nNO ./tex2.xpm", [("key-duplicate", 7, 1)]),
    ],
)
def test_header_examples(lines, faults):
    assert errors(f"{HEADER.partition('F ')[0]}{lines}\n\n{ROOM}") == faults
