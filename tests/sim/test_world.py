"""Motion, collision, doors and pickups."""

import copy
import math
import pickle
import random

import pytest

import cub3d
from cub3d import Command, Label, Pose
from tests.support.scenes import HEADER, ROOM, errors, run, world_of

HALL = [
    "1" * 21,
    *["1" + "0" * 19 + "1"] * 9,
    "1" + "0" * 9 + "E" + "0" * 9 + "1",
    *["1" + "0" * 19 + "1"] * 9,
    "1" * 21,
]
CORRIDOR = "1111111", "1E0D001", "1111111"


@pytest.mark.parametrize(
    ("glyph", "angle"), [("E", 0), ("S", math.pi / 2), ("W", math.pi), ("N", 3 * math.pi / 2)]
)
def test_the_spawn(glyph, angle):
    world = world_of("1111", "1001", f"10{glyph}1", "1111")
    assert world.pose == pytest.approx((2.5, 2.5, angle))
    assert (world.stats.health, world.stats.armor, world.stats.ammo, world.stats.score) == (100, 0, 24, 0)
    assert world.status == "playing"


@pytest.mark.parametrize(
    ("command", "moved"),
    [
        ({"forward": 1}, (1, 0, 0)),
        ({"forward": -0.5}, (-0.5, 0, 0)),
        ({"strafe": 1}, (0, 1, 0)),
        ({"forward": 1, "strafe": -1}, (math.sqrt(0.5), -math.sqrt(0.5), 0)),
        ({"forward": 1e308, "strafe": 1e308}, (math.sqrt(0.5), math.sqrt(0.5), 0)),
        ({"forward": 1, "run": True}, (2, 0, 0)),
        ({"turn": 1}, (0, 0, 1.5)),
        ({"turn": -1}, (0, 0, math.tau - 1.5)),
    ],
)
def test_thirty_ticks_of_motion(command, moved):
    world = world_of(*HALL)
    run(world, 30, **command)
    assert (world.pose.x - 10.5, world.pose.y - 10.5, world.pose.angle) == pytest.approx(moved)


@pytest.mark.parametrize("angle", [-1e-20, math.tau, -math.tau, 7, 1e300])
def test_angles_stay_in_range(angle):
    world = world_of(ROOM)
    world.pose = Pose(2, 2, angle)
    assert 0 <= world.pose.angle < math.tau


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_numbers_must_be_finite(bad):
    world = world_of(ROOM)
    for field in "forward", "strafe", "turn", "look":
        with pytest.raises(ValueError, match="finite"):
            world.step(Command(**{field: bad}))
    for field in Pose._fields:
        with pytest.raises(ValueError, match="finite"):
            world.pose = world.pose._replace(**{field: bad})
    assert (world.pose, world.ticks) == (world.scene.spawn, 0)


def test_the_player_slides_along_a_wall_and_stops_a_fifth_of_a_cell_from_it():
    world = world_of(ROOM)
    world.pose = Pose(1.5, 1.2, -math.pi / 4)
    run(world, 30, forward=1)
    assert world.pose[:2] == pytest.approx((1.5 + math.sqrt(0.5), 1.2))
    run(world, 200, forward=1)
    assert world.pose[:2] == pytest.approx((3.8, 1.2))


def test_nobody_passes_between_walls_that_touch_at_a_corner():
    world = world_of("1111", "1N11", "1101", "1111")
    for angle in range(20, 71):
        world.pose = Pose(1.5, 1.5, math.radians(angle))
        run(world, 60, forward=1, run=True)
        assert max(world.pose[:2]) <= 1.8


@pytest.mark.parametrize(
    ("glyphs", "stops_fill", "blocks", "ray_meets"),
    [
        ("AD", True, True, Label.DOOR),
        ("29az", True, True, Label.WALL),
        ("!#%&+-[\\]~", True, True, Label.WALL),
        ("*", False, False, Label.HEALTH),
        ("@", False, False, Label.AMMO),
        (")", False, False, Label.ARMOR),
        ("/", False, False, Label.SCORE),
    ],
)
def test_what_each_class_of_tile_does(glyphs, stops_fill, blocks, ray_meets):
    for glyph in glyphs:
        assert (errors(f"{HEADER}\n1111\n1E0{glyph}\n1111") == []) == stops_fill
        world, renderer = world_of("111111", f"1E0{glyph}01", f"{glyph}11111"), cub3d.Renderer(120, 120)
        assert ray_meets in renderer.labels(world)[:, 60]
        assert (renderer.depth(world)[59, 60] < 2.1) == blocks
        run(world, 200, forward=1)
        assert world.pose.x == pytest.approx(2.8 if blocks else 4.8)


def test_decor_is_walked_through_and_an_obstacle_is_not():
    world = world_of("111111", "1EPO01", "111111")
    run(world, 200, forward=1)
    assert world.pose.x == pytest.approx(2.8)


def test_a_door_can_be_passed_at_nine_tenths_of_half_a_second():
    world = world_of(*CORRIDOR)
    run(world, 60, forward=1)
    run(world, 27, forward=1, use=True)
    assert world.pose.x == pytest.approx(2.8)
    run(world, 1, forward=1)
    assert world.pose.x == pytest.approx(2.8 + 1 / 30)


@pytest.mark.parametrize(("x", "angle", "opens"), [(1.5, 0, True), (1.45, 0, False), (2.5, math.pi, False)])
def test_use_reaches_a_cell_and_a_half_ahead(x, angle, opens):
    world = world_of(*CORRIDOR)
    world.pose = Pose(x, 1.5, angle)
    run(world, 40, use=True)
    world.pose = Pose(x, 1.5, 0)
    run(world, 200, forward=1)
    assert (world.pose.x > 4) == opens


def test_use_closes_an_open_door():
    world = world_of(*CORRIDOR)
    for _ in range(2):
        run(world, 1, use=True)
        run(world, 40)
    run(world, 200, forward=1)
    assert world.pose.x == pytest.approx(2.8)


@pytest.mark.parametrize("x", [2.79, 2.9])
def test_a_door_never_closes_on_the_player(x):
    world = world_of(*CORRIDOR)
    run(world, 1, use=True)
    run(world, 40)
    world.pose = Pose(x, 1.5, 0)
    run(world, 1, use=True)
    run(world, 2, forward=1)
    run(world, 60)
    run(world, 200, forward=1)
    assert world.pose.x == pytest.approx(5.8)


def test_twin_doors_open_from_the_middle():
    world = world_of("111111", "100001", "11DD11", "10N001", "111111")
    for x in 2.5, 3.5:
        world.pose = Pose(x, 3.5, 1.5 * math.pi)
        run(world, 1, use=True)
        run(world, 4)
    world.pose = Pose(3, 3.5, 1.5 * math.pi)
    labels = cub3d.Renderer(101, 51).labels(world)[25]
    assert list(labels[[0, 50, 100]]) == [Label.DOOR, Label.WALL, Label.DOOR]


@pytest.mark.parametrize(
    ("key", "door", "passes"), [("K", "L", True), ("B", "U", True), ("B", "L", False), ("0", "U", False)]
)
def test_a_locked_door_needs_its_own_key(key, door, passes):
    world = world_of("1111111", f"1E{key}{door}0X1", "1111111")
    run(world, 60, forward=1)
    run(world, 200, forward=1, use=True)
    assert world.status == ("won" if passes else "playing")


def test_a_secret_counts_once():
    world = world_of("11111", "1EZ01", "11111")
    for _ in range(3):
        run(world, 1, use=True)
        run(world, 70)
    run(world, 100, forward=1)
    assert (world.stats.secrets, world.pose.x) == (1, pytest.approx(3.8))


@pytest.mark.parametrize(
    ("glyph", "stat", "before", "after", "stays"),
    [
        ("*", "health", 50, 75, False), ("*", "health", 90, 100, False), ("*", "health", 100, 100, True),
        (")", "armor", 0, 25, False), (")", "armor", 190, 200, False), (")", "armor", 200, 200, True),
        ("@", "ammo", 24, 36, False), ("@", "ammo", 95, 99, False), ("@", "ammo", 99, 99, True),
        ("/", "score", 0, 100, False),
    ],
)  # fmt: skip
def test_pickups(glyph, stat, before, after, stays):
    world = world_of("11111", f"1E0{glyph}1", "11111")
    setattr(world.stats, stat, before)
    run(world, 90, forward=1)
    world.pose = world.scene.spawn
    assert getattr(world.stats, stat) == after
    assert (Label[stat.upper()] in cub3d.Renderer(80, 80).labels(world)) == stays


@pytest.mark.parametrize("seed", range(40))
def test_random_walks_among_doors_beside_void_never_leave_the_floor(seed):
    rng = random.Random(seed)
    # Void and the map's edge are ringed with doors and walls alone, so every scene is closed.
    rows = [[rng.choice("00000000*/1DAZOR") for _ in range(9)] for _ in range(9)]
    holes = [(rng.randrange(6, 9), rng.randrange(9)) for _ in range(2)]
    for y, row in enumerate(rows):
        for x in range(9):
            nearest = min(abs(x - a) + abs(y - b) for a, b in [*holes, (-1, y), (9, y), (x, -1), (x, 9)])
            row[x] = " " if nearest == 0 else rng.choice("DDAZ1") if nearest == 1 else row[x]
    rows[2][2] = "N"
    world, renderer = world_of(*map("".join, rows), seed=seed), cub3d.Renderer(48, 31)
    world.stats.health = 10**6
    for _ in range(150):
        command = Command(
            rng.choice([1, 1, 0, -1]),
            rng.randint(-1, 1),
            rng.uniform(-2, 2),
            *(rng.random() < 0.5 for _ in "ufr"),
        )
        for _ in range(12):
            world.step(command)
            corners = [(world.pose.x + dx, world.pose.y + dy) for dx in (-0.2, 0.2) for dy in (-0.2, 0.2)]
            assert all(0 <= x < 9 and 0 <= y < 9 and rows[int(y)][int(x)] not in " 1O" for x, y in corners)
        assert (renderer.render(world)[..., 3] == 255).all()


def test_no_health_is_death():
    world = world_of(ROOM)
    world.stats.health = 0
    world.step()
    assert world.status == "dead"


@pytest.mark.parametrize("quarter", range(4))
@pytest.mark.parametrize("gap", [0.001, 0.1, 0.199])
def test_from_a_pose_close_to_a_wall_the_player_walks_along_it_and_away_but_never_further_in(quarter, gap):
    world, angle = world_of(*HALL), quarter * math.pi / 2
    c, s = round(math.cos(angle)), round(math.sin(angle))
    x, y = 10.5 + c * (9.5 - gap), 10.5 + s * (9.5 - gap)
    for forward, strafe, ahead, right in (
        (1, 0, 0, 0),
        (0, 1, 0, 3),
        (0, -1, 0, -3),
        (-1, 0, -3, 0),
        (0.6, 0.8, 0, 2.4),
    ):
        world.pose = Pose(x, y, angle)
        run(world, 90, forward=forward, strafe=strafe)
        assert world.pose[:2] == pytest.approx((x + c * ahead - s * right, y + s * ahead + c * right))


def test_from_a_pose_close_to_a_corner_the_player_gets_no_further_in():
    world = world_of("1111", "1N01", "1011", "1111")
    world.pose = Pose(1.9, 1.9, math.pi / 4)
    run(world, 30, forward=1)
    assert world.pose[:2] == (1.9, 1.9)


def test_walking_goes_the_way_that_the_player_faces():
    world = world_of(*HALL)
    for angle in [n / 37 for n in range(-240, 240)]:
        world.pose = Pose(2, 2, angle)
        run(world, 1, forward=1)
        assert world.pose[:2] == pytest.approx(
            (2 + math.cos(angle) / 30, 2 + math.sin(angle) / 30), abs=1e-15
        )


def test_looking_up_and_down():
    world = world_of(ROOM)
    run(world, 4, look=1)
    assert world.pitch == pytest.approx(0.2)
    run(world, 1, look=-1e308)
    assert world.pitch == -0.6
    world.pitch = 2
    assert world.pitch == 0.6
    with pytest.raises(ValueError, match="finite"):
        world.pitch = math.nan


class NamedWorld(cub3d.World):
    __slots__ = ("player",)

    def __init__(self, player, *, rows):
        super().__init__(world_of(*rows).scene)
        self.player, self.log, self.itself = player, [1], self


@pytest.mark.parametrize(
    "clone",
    [copy.copy, copy.deepcopy, *(lambda it, n=n: pickle.loads(pickle.dumps(it, n)) for n in (0, 2, 5))],
)
def test_a_clone_keeps_attributes_and_goes_its_own_way(clone):
    world = NamedWorld("Ada", rows=HALL)
    run(world, 5, forward=1, look=1, jump=True)
    twin, before = clone(world), (world.pose, world.z, world.pitch)
    assert (type(twin), twin.player, twin.log) == (NamedWorld, "Ada", [1])
    assert (twin.pose, twin.z, twin.pitch) == before
    assert (twin.log is world.log, twin.itself is not twin) == (clone is copy.copy,) * 2
    run(twin, 5, forward=1)
    assert (world.pose, world.z, world.pitch) == before != (twin.pose, twin.z, twin.pitch)


def test_a_taken_obstacle_frees_its_cell_and_a_taken_exit_does_nothing():
    world = world_of("111111", "1EOX01", "111111")
    world.from_fields(world.to_fields() | {"taken": [[2, 1], [3, 1]]})
    run(world, 200, forward=1)
    assert (world.status, world.pose.x) == ("playing", pytest.approx(4.8))
