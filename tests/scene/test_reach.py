"""The designer's warnings: what cannot be reached, and holes that can."""

import random

import numpy as np
import pytest

import cub3d
from cub3d.scene._cells import inherit_areas
from tests.support.scenes import GAME_TILES, HEADER, diagnostics, write

HEIGHTS = """TILE a floor z=0.25 top=3
TILE b floor z=0.5 top=3
TILE Q barrel
TILE c floor z=0.75 top=3
TILE d floor z=1 top=3
TILE , floor top=3
TILE _ floor z=-2 top=3
TILE = floor top=0.4
TILE - floor top=0.3
TILE # grate tex1.xpm
TILE % glass tex1.xpm
"""


def warnings(rows, header=""):
    """The code and the column of each."""
    wall = "1" * len(rows.split()[0])
    found = diagnostics(f"{HEADER}{GAME_TILES}{HEIGHTS}{header}\n" + "\n".join([wall, *rows.split(), wall]))
    assert {d.severity for d in found} <= {"warning"}
    return [(d.code.partition("-")[0], d.column) for d in found]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1N*D@Z/L)1", []),
        ("1N01*1", [("pickup", 5)]),
        ("1NO/1", [("pickup", 4)]),
        ("1NQ/1", []),
        ("1N#/1", [("pickup", 4)]),
        ("1N%/1", [("pickup", 4)]),
        ("1NKLBUX1", []),
        ("1KUBNLX1", []),
        ("1NLKX1", [("goal", 4), ("goal", 5)]),
        ("1BLNUK1", [("goal", 2), ("goal", 6)]),
        ("1NXK1", [("goal", 4)]),
    ],
)
def test_flat_ground(row, expected):
    assert warnings(row) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1N,b,X1", []),
        ("1N,c,X1", [("goal", 6)]),
        ("1N,bd,X1", []),
        ("1N,abcd*1", []),  # the pickup stands on the top step
        ("1N,d*1", [("pickup", 5)]),
        ("1N0=0X1", []),
        ("1N0-0X1", [("goal", 6)]),
        ("1N=a,X1", [("goal", 6)]),  # the step leaves no room under the low ceiling
        ("1N,_X1", []),
        ("1N,_,X1", []),  # a leap
        ("1N,________,X1", [("goal", 13)]),
        ("1XL,N,_____K1", [("goal", 2)]),  # no way back from the key
        ("1N,_____K_LX1", []),
        ("1K_____,N,UX1 1111111B11111", []),
        ("1K_____,N,_____B1 11111111L11111111 11111111U11111111 11111111X11111111", [("goal", 9)]),
    ],
)
def test_heights(rows, expected):
    assert warnings(rows) == expected


def crosses(world, take_off):
    world.pose = cub3d.Pose(1.5, 1.5, 0)
    for tick in range(200):
        world.step(cub3d.Command(forward=1, run=True, jump=tick == take_off))
    return world.pose.x > world.scene.width - 3 and world.z > -9


@pytest.mark.parametrize("gap", range(5))
@pytest.mark.parametrize("rise", [-4, -2, -1.25, -0.5, 0, 0.25, 0.5, 0.75])
def test_the_warning_comes_exactly_where_no_jump_gets_across(gap, rise):
    row = f"1E,,{'v' * gap}^^/1"
    lines = f"SKY sky_dusk.xpm\nTILE v floor z=-20\nTILE ^ floor z={rise}\nTILE , floor\n"
    scene = cub3d.loads(f"{HEADER}{lines}{'1' * len(row)}\n{row}\n{'1' * len(row)}")
    assert any(crosses(cub3d.World(scene), take_off) for take_off in range(15, 45)) == (not scene.warnings)


def test_a_leap_may_be_diagonal():
    assert warnings("1N,_____1 1_______1 1____,X11") == []


def test_the_sky_is_no_ceiling():
    assert warnings("1N0-0X1", "SKY sky_dusk.xpm") == []


@pytest.mark.parametrize(
    ("row", "is_sealed"),
    [
        ("1N1R1", True),
        ("1N%R1", True),
        ("1N#R1", False),
        ("1NLR1", False),
        ("1NOR1", False),
        ("1NdR1", False),
    ],
)
def test_an_enemy_is_sealed_in_when_no_shot_gets_to_it(row, is_sealed):
    assert warnings(row) == [("enemy", 4)] * is_sealed


def test_next_needs_an_exit():
    write("next.cub", "")
    assert (warnings("1N01", "NEXT next.cub"), warnings("1NX1", "NEXT next.cub")) == ([("exit", 6)], [])


@pytest.mark.parametrize(
    ("row", "is_reachable"),
    [("1N0D00", True), ("1N0Z00", True), ("1NKL00", True), ("1N000D", True), ("1N0L00", False),
     ("1N0100", False), ("1N0#00", False)],
)  # fmt: skip
def test_a_hole_behind_a_door_says_whether_the_player_gets_there(row, is_reachable):
    [found] = diagnostics(f"{HEADER}{GAME_TILES}{HEIGHTS}\n111111\n{row}\n111111")
    assert (found.severity, found.code, found.column) == ("warning", "map-open", 6)
    assert ("can reach it" in found.cause, "cannot get here" in found.cause) == (
        is_reachable,
        not is_reachable,
    )


def floors_by_distance(grid, start):
    """Those at the least walking distance."""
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
        areas = inherit_areas(grid, b"0ab", b"1", b"*")
        for cell in np.ndindex(grid.shape):
            assert areas[cell] in (floors_by_distance(grid, cell) if grid[cell] == ord("*") else {grid[cell]})


@pytest.mark.parametrize(
    ("rows", "winner"), [("1a1 b*c 1d1", "a"), ("111 b*c 1d1", "b"), ("111 1*c 1d1", "c")]
)
def test_ties_go_north_west_east_south(rows, winner):
    grid = np.pad(
        np.array([list(row.encode()) for row in rows.split()], np.uint8), 1, constant_values=ord(" ")
    )
    assert chr(inherit_areas(grid, b"abcd", b"1", b"*")[2, 2]) == winner
