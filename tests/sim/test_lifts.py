"""Lifts: how they move, what they carry, and that they never crush."""

import math

import pytest

from cub3d import Command, Pose
from tests.support.fights import armed, cues, events, press, walled
from tests.support.scenes import run

TILES = """TILE ^ lift to=1 top=3
TILE _ lift z=1 to=0 top=3
TILE = lift to=1 top=3
TILE ! switch target==
TILE ~ lift to=1 top=1.5
TILE - lift to=1 top=1.2
"""


def level(*rows, things=None, extra=""):
    """A single row gets plain floor beside its first cell, from which a spawn there takes its heights."""
    if len(rows) == 1:
        rows += ("0".ljust(len(rows[0]), "1"),)
    return walled(*rows, extra=TILES + extra, things=things)


def test_a_lift_that_is_stood_on_rises_a_cell_a_second_waits_and_returns():
    world = level("E^d")
    world.pose = Pose(2.5, 1.5, 0)
    heights, seen = [], []
    for _ in range(300):
        seen += events(world, 1)
        heights.append(world.z)
        assert world.on_ground
        assert world.eye - world.z == pytest.approx(0.5)
    up = [tick / 60 for tick in range(1, 61)]
    assert heights == pytest.approx(up + [1] * 180 + [1 - z for z in up])
    assert [(cue, tick) for cue, _, tick in seen] == [
        ("lift", 1), ("lift_stop", 60), ("lift", 240), ("lift_stop", 300),
    ]  # fmt: skip
    assert [tick for cue, _, tick in events(world, 190) if cue == "lift"] == [481]


def test_walking_forward_is_enough_to_ride_up_to_an_exit():
    world = level("E^dX")
    run(world, 200, forward=1)
    assert (world.status, world.z) == ("won", 1)


@pytest.mark.parametrize(("row", "x", "angle", "end"), [("E_d", 1.5, 0, 0), ("E^d", 3.5, math.pi, 1)])
def test_a_lift_is_called_from_below_or_from_above(row, x, angle, end):
    world = level(row)
    world.pose = Pose(x, 1.5, angle)
    assert world.usable[:4] == ("lift", "lift", 2, 1)
    press(world)
    assert world.usable is None
    run(world, 60)
    assert world.floor_height(2, 1) == end


@pytest.mark.parametrize("between", "1GFd")
def test_a_lift_is_not_called_through_a_wall_a_pane_or_a_ledge(between):
    world = level(f"0{between}_", "E11")
    world.pose = Pose(1.79, 1.5, 0)
    assert (world.usable, press(world)) == (None, [])


def test_a_lift_that_is_a_target_moves_only_when_fired_and_turns_round_in_mid_travel():
    world = level("E=!")
    world.pose = Pose(2.5, 1.5, 0)
    assert cues(world, 30) == []
    assert [event.cue for event in press(world)] == ["lever", "lift"]
    run(world, 400)
    assert (world.z, world.is_on("="), world.is_on("!")) == (1, True, True)
    press(world)
    run(world, 28)
    assert world.z == pytest.approx(0.5)
    press(world)
    run(world, 28)
    assert world.z == 1


def test_the_cells_of_a_lift_move_together_each_from_its_own_height():
    world = walled("E^^,^", extra=TILES, z=["..1.2"])
    press(world)
    run(world, 28)
    assert [world.floor_height(x, 1) for x in (2, 3, 5)] == pytest.approx([0.5, 0.75, 1])


def test_a_lift_carries_enemies_wrecks_drops_and_pickups():
    extra = "TILE s rusher speed=0 damage=0 health=1 drop=/\nTILE t heavy speed=0 damage=0\n"
    extra += "TILE ? switch target==\n"
    world = armed(level("E,==", "?11=", things=["..st", ".../"], extra=extra))
    run(world, 1, fire=True)
    world.pose = Pose(1.5, 1.5, math.pi / 2)
    press(world)
    for _ in range(70):
        world.step()
        assert world.enemies[0].z == world.drops[0].z == world.floor_height(3, 1)
    assert world.drops[0].z == 1
    world.pose = Pose(4.5, 2.5, 0)
    assert cues(world, 1) == [("score", "score")]


@pytest.mark.parametrize(("x", "rides"), [(2.05, True), (1.95, False)])
def test_a_player_half_under_a_low_ceiling_is_moved_wholly_on_or_off(x, rides):
    world = level("E^d")
    world.pose = Pose(x, 1.5, 0)
    press(world)
    for _ in range(70):
        world.step()
        assert world.pose.x >= 2.2 or world.z + 0.7 <= 1 + 1e-6
    assert (world.floor_height(2, 1), world.z) == (1, rides)
    assert world.pose.x == pytest.approx(2.2 if rides else 1.8)


def test_walking_into_a_low_doorway_does_not_hold_a_lift_for_ever():
    world = level("E^0")
    world.pose = Pose(2.5, 1.5, 0)
    run(world, 14)
    run(world, 50, forward=1, run=True)
    assert world.floor_height(2, 1) == 1


def test_a_player_half_on_a_lift_in_a_tall_room_is_carried():
    world = level(",,^d", "E111")
    world.pose = Pose(2.9, 1.5, 0)
    press(world)
    run(world, 60)
    assert (world.pose.x, world.z) == (2.9, 1)


def test_a_rider_ducks_under_a_low_ceiling_and_stands_up_again():
    world = level("E~")
    world.pose = Pose(2.5, 1.5, 0)
    run(world, 100)
    assert (world.z, world.eye) == pytest.approx((1, 1.25))
    run(world, 230)
    assert (world.z, world.eye) == pytest.approx((0, 0.5))


@pytest.mark.parametrize("jump", [False, True])
def test_a_lift_turns_back_before_it_would_crush(jump):
    world = level("E-")
    world.pose = Pose(2.5, 1.5, 0)
    heights = []
    for _ in range(150):
        world.step(Command(jump=jump))
        heights.append(world.floor_height(2, 1))
        assert heights[-1] - 1e-9 <= world.z <= 0.8 + 1e-6
        assert world.z < world.eye < 1.2
    assert (max(heights), heights[-1], world.stats.health) == (pytest.approx(0.8), 0, 100)


def test_a_blocked_target_tries_again_once_the_enemy_on_it_is_dead():
    world = armed(
        level("E,-", "?11", things=["..s"], extra="TILE s rusher speed=0 health=1\nTILE ? switch target=-\n")
    )
    world.pose = Pose(1.5, 1.5, math.pi / 2)
    press(world)
    heights = [run(world, 1) or world.floor_height(3, 1) for _ in range(100)]
    assert (max(heights), heights[-1]) == (pytest.approx(0.5), 0)
    world.pose = Pose(1.5, 1.5, 0)
    run(world, 1, fire=True)
    run(world, 300)
    assert world.floor_height(3, 1) == 1


def test_a_raised_lift_stops_shots_and_feet():
    world = armed(level("E_,s", extra="TILE s heavy speed=0 damage=0\n"))
    run(world, 60, fire=True, forward=1)
    assert (world.enemies[0].health, world.pose.x) == (170, pytest.approx(1.8))
    press(world)
    run(world, 80, fire=True)
    assert world.enemies[0].health < 170


@pytest.mark.parametrize("row", ["R,,^dd", "R,,_dd", "R,^^dd"])
def test_a_hunting_enemy_calls_a_lift_and_rides_it(row):
    world = armed(level(row, "11111E"))
    world.pose = Pose(6.5, 1.5, 0)
    run(world, 1, fire=True)
    for _ in range(700):
        world.step()
        enemy = world.enemies[0]
        assert abs(enemy.z - world.floor_height(enemy.x, enemy.y)) <= 0.27
    assert enemy.z == 1
    assert world.stats.health < 10**6


def test_a_slow_enemy_turns_back_from_a_lift_that_has_left():
    world = armed(level("s=,E?", extra="TILE s rusher speed=0.1\nTILE ? switch target==\n"))
    run(world, 50)
    assert 1.5 < world.enemies[0].x < 1.8
    press(world)
    run(world, 400)
    assert (world.enemies[0].x, world.enemies[0].z) == (1.5, 0)


def test_worlds_of_one_scene_have_lifts_of_their_own():
    world = level("E^d")
    other = type(world)(world.scene)
    press(world)
    run(world, 60)
    run(other, 60)
    assert (world.floor_height(2, 1), other.floor_height(2, 1)) == (1, 0)
    assert type(world)(world.scene).floor_height(2, 1) == 0
