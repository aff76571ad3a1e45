"""The warnings for a level's designer: what cannot be reached, what cannot be won, and dead ends."""

import pytest

import cub3d
from cub3d.assets import MAPS
from tests.support.scenes import GAME_TILES, HEADER, diagnostics, run, write

HEIGHTS = """TILE a floor z=0.25 top=3
TILE b floor z=0.5 top=3
TILE Q barrel
TILE M warden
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
    """Return the first word of the code, and the column, of each warning."""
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
        ("1NXKL1", [("goal", 4)]),
        ("1NXX*L1", []),
        ("1NX0LM1", [("exit", 6)]),  # The boss is behind a door that has no key.
        ("1KNX0LM1", []),
        ("1NXKLM1", []),  # The player can walk through a sealed exit.
        ("1MNX1M1", [("enemy", 6), ("exit", 6)]),
        ("1NX#M1", []),
        ("1N0LM1", []),  # With no exit there is nothing to win.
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
        ("1N,_,X1", [("dead", 4)]),  # A leap crosses the pit, but nothing leads out of it.
        ("1N,________,X1", [("goal", 13)]),
        ("1N,_,/1", []),
        ("1_,N,X1", [("dead", 2)]),
        ("1N,X,_1", []),  # The exit ends the level before the pit.
        ("1MN,X,_1", [("dead", 7)]),
        ("1XL,N,_____K1", [("goal", 2)]),  # no way back from the key
        ("1N,_____K_LX1", []),
        ("1K_____,N,UX1 1111111B11111", [("dead", 7)]),
        ("1K_____,N,_____B1 11111111L11111111 11111111U11111111 11111111X11111111", [("goal", 9)]),
    ],
)
def test_heights(rows, expected):
    assert warnings(rows) == expected


@pytest.mark.parametrize(
    ("rows", "words"),
    [("1K,N,_____LX1", "gets here without the red-key can"), ("1_,K,N,LX1", "gets here can")],
)
def test_a_dead_end_names_the_key_that_would_have_helped(rows, words):
    wall = "1" * len(rows)
    [found] = diagnostics(f"{HEADER}{GAME_TILES}{HEIGHTS}\n{wall}\n{rows}\n{wall}")
    assert (found.code, rows[found.column - 1], words in found.cause) == ("dead-end", "_", True)


@pytest.mark.parametrize(("floor", "is_cramped"), [("-", True), ("=", False)])
def test_the_spawn_is_cramped_exactly_where_the_player_cannot_move(floor, is_cramped):
    scene = cub3d.loads(f"{HEADER}{HEIGHTS}\n11111\n1E{floor * 2}1\n11111")
    world = cub3d.World(scene)
    run(world, 30, forward=1, crouch=True)
    assert (world.pose.x < 2) == is_cramped
    assert [(d.code, d.column) for d in scene.warnings] == [("spawn-cramped", 2)] * is_cramped


def test_past_the_limit_the_search_says_that_it_did_not_finish(monkeypatch):
    monkeypatch.setattr("cub3d.scene.proof.level.MAX_EDGES", 6)
    assert warnings("1N,_,_,_,X1") == warnings("1NLKLKLKLKX1") == [("search", 1)]


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.cub")), ids=lambda path: path.stem)
def test_a_bundled_map_has_no_warning(path):
    assert diagnostics(path) == []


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
    assert warnings("1N,_____1 1_______1 1____,X11") == [("dead", 2)]  # The exit is not unreachable.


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
