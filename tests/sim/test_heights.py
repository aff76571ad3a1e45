"""Steps, jumps, falls and crouching, and how heights, grates and glass bear on everything else."""

import itertools
import math
import random

import pytest

from cub3d import Command, Pose
from tests.support.fights import armed, cues, room, walled, world_of
from tests.support.scenes import run


@pytest.mark.parametrize(
    ("ledge", "jump", "z"),
    [("a", False, 0.25), ("b", False, 0), ("b", True, 0.5), ("c", True, 0), ("p", False, -2)],
)
@pytest.mark.parametrize("running", [False, True])
def test_what_can_be_climbed(ledge, jump, z, running):
    world = walled(f"E,,{ledge * 2}")
    run(world, 200, forward=1, jump=jump, run=running)
    run(world, 60)
    assert (world.z, world.pose.x > 4, world.stats.health) == (z, z != 0, 100)


@pytest.mark.parametrize(
    ("roof", "crouch", "passes"),
    [("w", False, True), ("x", False, False), ("u", True, True), ("v", True, False)],
)
def test_the_room_that_the_player_needs(roof, crouch, passes):
    world = walled(f"E0{roof}0")
    run(world, 200, forward=1, crouch=crouch)
    assert world.pose.x == pytest.approx(4.8 if passes else 2.8)


def test_a_step_under_a_low_edge_needs_room_between_the_two():
    world = walled("E0b")
    run(world, 200, forward=1, jump=True)
    assert world.pose.x < 3
    run(world, 200, forward=1, jump=True, crouch=True)
    assert world.pose.x > 3.5


def test_the_player_stands_up_only_where_there_is_room():
    world = walled("E0uu0")
    run(world, 75, forward=1, crouch=True)
    run(world, 30, jump=True)
    assert world.eye == 0.25
    run(world, 100, forward=1)
    assert world.eye == 0.5


@pytest.mark.parametrize(("sky", "peak"), [("", 0.3), ("SKY sky_dusk.xpm\n", 0.555)])
def test_a_ceiling_cuts_a_jump_short_and_the_sky_does_not(sky, peak):
    world, heights = walled("E0", extra=sky), []
    for tick in range(40):
        world.step(Command(jump=tick == 0))
        heights.append(world.z)
    assert (max(heights), heights[-1], world.on_ground) == (pytest.approx(peak), 0, True)


def test_the_eye_follows_stairs_and_crouching_smoothly():
    world, eyes = walled("E,abcdcba,,"), []
    for tick in range(220):
        world.step(Command(forward=1, run=True, crouch=tick > 170))
        eyes.append(world.eye)
        assert world.on_ground
    assert max(abs(a - b) for a, b in itertools.pairwise(eyes)) < 0.06
    assert (max(eyes), eyes[-1]) == (pytest.approx(1.5, abs=0.01), 0.25)


def test_a_pose_stands_the_player_on_that_floor():
    world = walled("E,dpu")
    run(world, 5, jump=True)
    for x, z, eye in (3.5, 1, 1.5), (4.5, -2, -1.5), (5.5, 0, 0.25), (1.5, 0, 0.5):
        world.pose = Pose(x, 1.5, 0)
        run(world, 3)
        assert (world.z, world.eye) == (z, eye)


def test_footsteps_jumps_and_landings_are_heard():
    world = walled("E" + "," * 9)
    assert cues(world, 105, forward=1) == [("step", "")] * 3
    assert cues(world, 1, jump=True) + cues(world, 40) == [("jump", ""), ("land", "")]


@pytest.mark.parametrize("seed", range(30))
def test_random_walks_with_jumps_never_end_inside_anything(seed):
    rng = random.Random(seed)
    spans = {"0": (0, 1)}
    for glyph in "efghijklm":
        z = rng.choice([-0.5, -0.25, 0, 0.1, 0.25, 0.3, 0.5, 0.75])
        spans[glyph] = z, round(z + rng.choice([0.3, 0.45, 0.7, 1, 1.2, 2, 3]), 2)
    extra = "".join(f"TILE {g} floor z={z} top={top}\n" for g, (z, top) in spans.items() if g != "0")
    rows = [[rng.choice("00efghijklm" * 2 + "1OGF") for _ in range(7)] for _ in range(7)]
    # The spawn takes its heights from the floor beside it.
    rows[3][2:5], rows[2][3], rows[4][3], spans["N"] = "0N0", "0", "0", (0, 1)
    world, visited = walled(*map("".join, rows), extra=extra), set()
    for _ in range(200):
        command = Command(rng.choice([1, 1, 0, -1]), rng.randint(-1, 1), rng.uniform(-1, 1))
        command = command._replace(**{name: rng.random() < 0.5 for name in ("run", "jump", "crouch")})
        for _ in range(12):
            world.step(command)
            (x, y, _), room_needed = world.pose, 0.4 if world.state.player["crouched"] else 0.7
            for cell in {(int(x + dx) - 1, int(y + dy) - 1) for dx in (-0.2, 0.2) for dy in (-0.2, 0.2)}:
                floor, ceiling = spans[rows[cell[1]][cell[0]]]
                assert min(cell) >= 0
                assert floor <= world.z <= ceiling - room_needed + 1e-6
                assert floor < world.eye < ceiling
                visited.add(cell)
    assert len(visited) > 1


def test_a_pickup_in_a_pit_is_not_taken_from_its_edge_but_one_is_in_a_jump():
    world = walled("E,i", extra="TILE i score z=-2 top=3\n")
    world.pose = Pose(2.9, 1.5, 0)
    run(world, 6, forward=1)
    assert (int(world.pose.x), world.z, world.stats.score) == (3, 0, 0)
    run(world, 60, forward=1)
    assert world.stats.score == 100
    world = walled("E,/,,,")
    run(world, 100, forward=1, jump=True, run=True)
    assert world.stats.score == 100


@pytest.mark.parametrize(("z", "opens"), [(0.25, True), (2, False), (-2, False)])
def test_a_door_is_used_only_from_near_its_height(z, opens):
    world = walled("E,i,", extra=f"TILE i door z={z}\n")
    world.pose = Pose(2.5, 1.5, 0)
    run(world, 1, use=True)
    assert bool(world.opened_doors) == opens


@pytest.mark.parametrize(
    ("between", "seen", "shot"),
    [("0", True, True), ("G", True, True), ("F", True, False), ("d", False, False)],
)
def test_what_stops_sight_and_shots_each_way(between, seen, shot):
    world = armed(walled(f"E0{between}00H"))
    happened = cues(world, 400)
    assert (("alert", "heavy") in happened, ("hurt", "heavy") in happened) == (seen, shot)
    assert (("hit", "heavy") in cues(world, 1, fire=True)) == shot


def test_crouching_behind_a_low_wall_is_cover():
    for crouch in False, True:
        world = armed(walled("E,i,,,H", extra="TILE i floor z=0.45 top=3\n"))
        assert (("hurt", "heavy") in cues(world, 500, crouch=crouch)) != crouch


@pytest.mark.parametrize(
    ("z", "pitch", "hits"),
    [
        (0, 0, True),
        (0, 0.4, False),
        (0, -0.4, False),
        (1, 0, True),
        (3, 0, False),
        (3, 0.5, True),
        (3, 0.47, True),
        (3, 0.2, False),
        (-3, -0.5, True),
        (-3, 0, False),
    ],
)
def test_aim_follows_the_tilt_and_forgives_a_little(z, pitch, hits):
    extra = f"TILE i heavy z={z} top=9\nTILE j floor z=-4 top=9\nTILE k floor top=9\n"
    world = walled("kEjjjji", extra=extra)
    world.pitch = pitch
    assert (("hit", "heavy") in cues(world, 1, fire=True)) == hits


@pytest.mark.parametrize(("stairs", "arrives"), [("abcd", True), ("aacd", False), ("p,,,", False)])
def test_enemies_take_stairs_but_no_ledge(stairs, arrives):
    extra = f"TILE i rusher z={1 if 'd' in stairs else 0} top=3\n"
    world = armed(walled(f"E,{stairs}i", extra=extra))
    world.pitch = 0.6
    happened = cues(world, 1, fire=True) + cues(world, 400)
    assert ("alert", "rusher") in happened
    assert (("hurt", "rusher") in happened) == arrives
    assert not arrives or world.enemies[0].z == 0


def test_an_enemy_goes_round_what_it_cannot_climb():
    world = armed(walled("E,bb,R", ",,,,,,"))
    world.pitch = 0.6
    run(world, 1, fire=True)
    for _ in range(300):
        world.step()
        assert world.enemies[0].z == 0
    assert world.stats.health < 10**6


def test_a_low_ledge_is_no_refuge_from_a_rusher():
    world = armed(room("E,b,,,,,R", floor=","))
    world.pose = Pose(3.5, 4.5, math.pi)
    assert ("hurt", "rusher") in cues(world, 400)


@pytest.mark.parametrize(
    ("between", "heard"), [("G", True), ("O", True), ("b", True), ("F", False), ("d", False)]
)
def test_what_stops_noise(between, heard):
    world = world_of("111111", f"1W0{between}01", "111101", "1111R1", "111111")
    assert (("alert", "rusher") in cues(world, 1, fire=True)) == heard
