"""The options and methods that every task has: stacks, goals, the top view, the expert, poses and specs."""

import collections
import json
import math

import numpy as np
import pytest

from tests.support.environments import FORWARD, IDS, LAYERS, episode, make, make_vec, run, same, scene_of

pytest.importorskip("gymnasium")

import gymnasium
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode

import cub3d
from cub3d.assets import MAPS


@pytest.mark.parametrize("options", [{}, {"goal": True, **LAYERS}])
def test_a_frame_stack_is_gymnasium_s(options):
    ours = make("Room", frame_stack=4, **options)
    theirs = gymnasium.wrappers.FrameStackObservation(make("Room", **options), 4)
    assert ours.observation_space == theirs.observation_space
    for seed in range(2):
        assert same([ours.reset(seed=seed), *run(ours, 7)], [theirs.reset(seed=seed), *run(theirs, 7)])


def test_threads_share_the_copying_of_a_large_frame_stack():
    options = {"count": 7, "width": 160, "height": 120, "frame_stack": 8, "max_episode_steps": 5}
    ours = make_vec("Room", threads=3, **options)
    theirs = make_vec("Room", vectorization_mode="sync", **options)
    assert np.array_equal(ours.reset(seed=0)[0], theirs.reset(seed=0)[0])
    for our_step, their_step in zip(run(ours, 8), run(theirs, 8), strict=True):
        assert np.array_equal(our_step[0], their_step[0])


def test_the_goal_is_the_key_and_then_the_exit():
    env = make("Scene", scene=scene_of("0E0L0X", "0", "K"), goal=True)
    observation, info = env.reset(seed=0)
    assert observation["goal"] == pytest.approx([math.hypot(1, 2), math.atan2(2, -1)])
    while not info["red_key"]:
        observation, *_, info = env.step(env.expert_actions())
    x, y, angle = info["pose"]
    bearing = math.remainder(math.atan2(1.5 - y, 6.5 - x) - angle, math.tau)
    assert observation["goal"] == pytest.approx([math.hypot(6.5 - x, 1.5 - y), bearing], abs=1e-5)


def test_the_goal_is_the_nearest_by_path_and_zero_if_there_is_none():
    assert make("Scene", scene=scene_of("X1E000X", "010", "000"), goal=True).reset()[0]["goal"].tolist() == [
        4,
        0,
    ]
    observation, info = make("Scene", scene=scene_of("E0L0X"), goal=True).reset()
    assert (observation["goal"].tolist(), info["shortest_path"]) == ([0, 0], math.inf)


@pytest.mark.parametrize(
    ("rows", "length"),
    [
        (["E000X"], 4),
        (["E000", "0000", "0000", "0000", "000X"], 5),
        (["E00", "110", "X00"], 6),
        (["K00E0L0X"], 3 + 7),
        (["E0^0X", "01110", "00000"], 4),  # A step of 0.5 is jumped.
        (["E0!0X", "01110", "00000"], 8),
    ],
)
def test_the_shortest_path(rows, length):
    scene = scene_of(*rows, tiles="TILE ^ floor z=0.5 top=3\nTILE ! floor z=0.75 top=3\nSKY sky_dusk.xpm")
    steps = episode(make("Scene", scene=scene))
    _, terminated, _, info = steps[-1]
    assert terminated
    assert {step[3]["shortest_path"] for step in steps} == {length}
    assert 0.6 * length < info["path_length"] < 1.1 * length


def test_the_shortest_path_lies_between_the_straight_line_and_the_steps_of_a_search():
    env = make("Maze", size=21)
    for seed in range(30):
        info = env.reset(seed=seed)[1]
        grid, start = env.copy_world().scene.grid, tuple(info["pose"][:2].astype(int))
        steps, queue = {start: 0}, collections.deque([start])
        while grid[queue[0][::-1]] != ord("X"):
            x, y = queue.popleft()
            for cell in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if grid[cell[::-1]] != ord("1") and cell not in steps:
                    steps[cell] = steps[x, y] + 1
                    queue.append(cell)
        most = steps[queue[0]]
        assert (
            max(math.dist(start, queue[0]), most / math.sqrt(2)) - 1e-9
            <= info["shortest_path"]
            <= most + 1e-9
        )


@pytest.mark.parametrize(
    "options",
    [
        {"actions": "continuous"},
        {"frame_skip": 1},
        {"frame_skip": 7},
        {
            "actions": [
                cub3d.Command(use=True),
                cub3d.Command(turn=1),
                cub3d.Command(turn=-1),
                cub3d.Command(forward=1),
            ],
            "time_limit": 200,
        },
    ],
)
@pytest.mark.parametrize("task", ["Maze", "KeyDoor"])
def test_the_expert_wins_with_other_actions(task, options):
    env = make(task, width=1, height=1, **options)
    assert all(episode(env, seed=seed)[-1][3]["is_success"] for seed in range(25))


def test_the_expert_crawls_and_kills_the_boss_that_seals_the_exit():
    scene = scene_of("E0_0X", tiles="TILE _ floor top=0.5")
    assert episode(make("Scene", scene=scene))[-1][3]["is_success"]
    env = make("Scene", scene=scene_of("X0E000000Z", tiles="TILE Z warden"), goal=True)
    assert env.reset()[0]["goal"].tolist() == [7, 0]
    assert env.actions[env.expert_actions()].fire


def test_continuous_actions_are_forward_strafe_and_turn():
    env = make("Scene", scene=scene_of("00000", "00E00", "00000"), actions="continuous", frame_skip=3)
    assert env.action_space == gymnasium.spaces.Box(-1, 1, (3,), np.float32)
    for action, pose in {
        (1, 0, 0): (3.7, 2.5, 0),
        (-0.5, 0, 0): (3.4, 2.5, 0),
        (0, 1, 0): (3.5, 2.7, 0),
        (0, 0, 0.5): (3.5, 2.5, 0.15),
        (0, 0, 7): (3.5, 2.5, 0.3),
    }.items():
        env.reset()
        assert env.step(action)[4]["pose"] == pytest.approx(pose)
    with pytest.raises(ValueError, match="finite"):
        env.step([0, math.nan, 0])


def test_each_of_scene_s_actions_does_what_the_manual_says():
    env = make("Scene", scene=scene_of("00000", "00E00", "00000", tiles="SKY sky_dusk.xpm"))
    changes = []
    for action in range(env.action_space.n):
        env.reset()
        info = env.step(action)[4]
        x, y, angle = info["pose"]
        change = x - 3.5, y - 2.5, math.remainder(angle, math.tau), info["eye_height"] - 0.5, info["pitch"]
        changes.append("".join("0+-"[int(np.sign(round(each, 6)))] for each in change))
    # The signs are those of ahead, to the right, turning right, rising, and looking up.
    assert " ".join(changes[:9]) == "+0000 00-00 00+00 +--00 +++00 00000 00000 00-00 00+00"
    assert " ".join(changes[9:]) == "-0000 0-000 0+000 +00+0 +00-0 0000+ 0000- 00000"


def test_the_top_view_is_north_up_and_follows_the_world():
    env = make("Scene", scene=scene_of("E/00", "0110", "000X"), top_view=True, width=60, height=60)

    def colour(view, x, y):
        return tuple(view[10 * y + 5, 10 * x + 5])

    view = env.reset()[0]["top_view"]
    wall, floor, gold, exit = (colour(view, *cell) for cell in ((2, 2), (1, 3), (2, 1), (4, 3)))
    assert len({wall, floor, gold, exit, (255, 255, 255)}) == 5
    assert (colour(view, 1, 1), colour(view, 4, 1), colour(view, 0, 4)) == ((255, 255, 255), floor, wall)
    assert (tuple(view[15, 18]), tuple(view[15, 11])) == ((255, 255, 255), floor)
    view = [env.step(FORWARD) for _ in range(8)][-1][0]["top_view"]
    assert [colour(view, x, 1) for x in (1, 2, 3)] == [floor, floor, (255, 255, 255)]


def test_the_intrinsics_the_pitch_and_the_height_put_the_floor_s_pixels_on_the_floor():
    scene = scene_of("E.....", tiles="TILE . floor z=0.25 top=2")
    env = make("Scene", scene=scene, width=48, height=40, fov=75, **LAYERS)
    env.reset(options={"pose": (2.5, 1.5, 0)})
    observation, *_, info = [env.step(15) for _ in range(2)][-1]
    rows, columns = np.nonzero(observation["labels"] == cub3d.Label.FLOOR)
    matrix = env.intrinsics.copy()
    matrix[1, 2] += matrix[1, 1] * math.tan(info["pitch"])
    pixels = np.stack([columns + 0.5, rows + 0.5, np.ones(len(rows))])
    _, down, _ = np.linalg.inv(matrix) @ pixels * observation["depth"][rows, columns]
    assert (info["z"], info["pitch"], len(rows) > 100) == (0.25, pytest.approx(-0.16), True)
    assert info["eye_height"] - down == pytest.approx(0.25, abs=0.03)


def test_info_is_numeric():
    env, envs = make("Defend", frame_skip=60), make_vec("Defend", frame_skip=60)
    for each in env, envs:
        for info in each.reset(seed=0)[1], run(each, 1)[0][4]:
            assert {np.asarray(value).dtype.kind for value in info.values()} <= set("bif")
    env.reset(seed=0)
    assert env.step(0)[4]["event_counts"][cub3d.envs.EVENTS.index("shot")] == 3


def test_a_list_of_scenes_is_picked_from_by_the_level_s_number():
    scenes = [scene_of("E" + "0" * length + "X") for length in range(3)] + [MAPS / "compass.cub"]
    envs = make_vec("Scene", 6, scene=scenes)
    info = envs.reset(options={"level": range(6)})[1]
    assert info["shortest_path"].tolist() == [1, 2, 3, math.inf, 1, 2]
    assert envs.copy_world(5).scene is scenes[1]


def test_a_random_spawn_is_any_free_cell_from_which_the_level_can_be_won():
    scene = scene_of("0E/0D0K0L0X", "v1", "010", tiles="TILE v floor z=-1 top=1")
    poses = make_vec("Scene", 200, scene=scene, spawn="random").reset(seed=0)[1]["pose"]
    assert {(int(x), int(y)) for x, y, _ in poses} == {(1, 1), (2, 1), (4, 1), (6, 1), (8, 1)}
    assert np.histogram(poses[:, 2], 4, (0, math.tau))[0].min() > 30


@pytest.mark.parametrize(("difficulty", "ammo"), [("easy", 42), ("normal", 36)])
def test_difficulty(difficulty, ammo):
    env = make("Scene", scene=scene_of("E@X"), difficulty=difficulty)
    assert (episode(env, FORWARD)[-1][3]["ammo"], env.copy_world().difficulty) == (ammo, difficulty)


def test_reset_takes_a_pose_for_each_world():
    envs, poses = make_vec("Room", 2), [(1.5, 2.25, 1), (3.5, 3.5, 2)]
    images, info = envs.reset(seed=0, options={"pose": poses})
    assert np.array_equal(info["pose"], poses)
    assert np.array_equal(images[1], cub3d.Renderer(32, 24).render(envs.copy_world(1))[..., :3])
    before = envs.snapshot()
    for bad in (0.5, 0.5, 0), (math.nan, 2, 0), (2, 2, math.inf), (99, 2, 0):
        with pytest.raises(ValueError, match="pose"):
            envs.reset(seed=1, options={"pose": [poses[0], bad]})
    assert envs.snapshot() == before


@pytest.mark.parametrize("task", ["Defend", "Collect"])
def test_one_world_s_state_is_copied_to_others(task):
    envs, env = (maker(task, frame_stack=2, varied_light=True) for maker in (make_vec, make))
    envs.reset(seed=0)
    before = run(envs, 30)[-1][0]
    assert np.array_equal(envs.copy_state(1, [0, 3])[0], before[[1, 1, 2, 1, 4]])
    after = [envs.step([2] * 5) for _ in range(30)][-1][0]
    assert [np.array_equal(each, after[1]) for each in after] == [True, True, False, True, False]
    env.reset(seed=9)
    run(env, 5)
    envs.restore(env.snapshot())
    assert np.array_equal(envs.step([1] * 5)[0], [env.step(1)[0]] * 5)


def test_levels_can_be_a_list_or_any_range():
    for levels in [3, 2**40, 5], range(20, 0, -7), np.array([1, 4]):
        env = make("Maze", levels=levels)
        env.reset(seed=1)
        assert {env.reset()[1]["level"] for _ in range(60)} == set(levels)


@pytest.mark.parametrize(
    ("task", "options"),
    [
        ("Maze", {"levels": range(5, 1000), "actions": [cub3d.Command(turn=1), cub3d.Command(fire=True)]}),
        (
            "Scene",
            {"scene": [MAPS / "compass.cub", scene_of("E0X")], "width": np.int64(9), "time_limit": math.inf},
        ),
        ("Memory", {"delay": 1}),
    ],
)
def test_a_spec_survives_json(task, options):
    env = gymnasium.make(IDS[task], **options)
    envs = gymnasium.make_vec(IDS[task], 3, autoreset_mode=AutoresetMode.SAME_STEP, **options)
    for first, maker in (env, gymnasium.make), (envs, gymnasium.make_vec):
        again = maker(EnvSpec.from_json(first.spec.to_json()))
        assert same([again.reset(seed=1), *run(again, 9)], [first.reset(seed=1), *run(first, 9)])
    assert json.loads(gymnasium.spec(IDS[task]).to_json())["id"] == IDS[task]


def test_time_aware_observation_counts_up_to_the_time_limit():
    env = gymnasium.make("cub3d/Room-v0", time_limit=0.5)
    env = gymnasium.wrappers.TimeAwareObservation(env, flatten=False, normalize_time=True)
    env.reset(seed=0)
    steps = [env.step(1) for _ in range(8)]
    assert [(step[0]["time"].item(), step[3]) for step in steps[-2:]] == [(7 / 8, False), (1, True)]


def test_call_get_attr_and_set_attr_answer_for_each_world():
    native, sync = make_vec("Memory", 3), make_vec("Memory", 3, vectorization_mode="sync")
    for envs in native, sync:
        envs.reset(seed=0)
        envs.set_attr("note", [1, 2, 3])
    for name in "note", "action_space", "observation_space", "render_mode", "expert_actions":
        assert native.get_attr(name) == sync.get_attr(name)
    assert [world.pose for world in native.call("copy_world")] == [
        world.pose for world in sync.call("copy_world")
    ]
    native.set_attr("delay", 1)
    assert (native.task.delay, native.get_attr("delay")) == (1, (1, 1, 1))
    with pytest.raises(ValueError, match="same for all"):
        native.set_attr("delay", [1, 2, 3])
