"""Which floor a thing stands on, when its TILE line gives it none."""

import random

import numpy as np
import pytest

import cub3d
from cub3d.scene._cells import inherit_areas
from tests.support.scenes import HEADER


def floors_by_distance(grid, start):
    """Return the floors at the least walking distance."""
    ring, seen = {start}, {start}
    while ring and not (floors := {grid[cell] for cell in ring if grid[cell] in b"0ab"}):
        around = {(y + dy, x + dx) for y, x in ring for dy, dx in ((-1, 0), (1, 0), (0, -1), (0, 1))}
        ring = {cell for cell in around - seen if grid[cell] not in b"1 "}
        seen |= ring
    return floors or {ord("0")}


def test_a_tile_has_the_area_of_the_nearest_floor():
    rng = random.Random(0)
    for _ in range(100):
        cells = np.array(rng.choices(b"0ab1*D", [1, 1, 1, 6, 12, 3], k=48), np.uint8).reshape(6, 8)
        grid = np.pad(cells, 1, constant_values=ord(" "))
        areas = inherit_areas(grid, dict.fromkeys(b"0ab", 0), b"1", b"*")
        for cell in np.ndindex(grid.shape):
            assert areas[cell] in (floors_by_distance(grid, cell) if grid[cell] == ord("*") else {grid[cell]})


@pytest.mark.parametrize(
    ("rows", "winner"),
    [
        ("1a1 b*c 1d1", "a"),
        ("111 b*c 1d1", "b"),
        ("111 1*c 1d1", "c"),
        ("1a1 b*c 1c1", "c"),
        ("1_1 _*c 1d1", "_"),
        ("1_1 1*1 1d1", "d"),
    ],
)
def test_most_neighbours_win_and_ties_avoid_pits_and_then_go_north_west_east_south(rows, winner):
    grid = np.pad(
        np.array([list(row.encode()) for row in rows.split()], np.uint8), 1, constant_values=ord(" ")
    )
    assert chr(inherit_areas(grid, dict.fromkeys(b"abcd", 0) | {ord("_"): -1}, b"1", b"*")[2, 2]) == winner


@pytest.mark.parametrize(
    "rows", ["1___1 1.*.1 1.E.1", "1_*.1 11.11 11E11", "1_*.1 111E1", "1___1 1***1 1...1 1.E.1"]
)
def test_a_thing_beside_a_pit_does_not_sink_into_it(rows):
    rows = ["11111", *rows.split(), "11111"]
    world = cub3d.World(
        cub3d.loads(f"{HEADER}TILE . floor top=3\nTILE _ floor z=-0.5 top=3\n" + "\n".join(rows))
    )
    world.pose = cub3d.Pose(2.5, next(y for y, row in enumerate(rows) if "*" in row) + 0.5, 0)
    assert world.z == 0
