"""Tasks that users write with `cub3d.envs.Task`."""

import copy
import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest

from tests.support.environments import FORWARD, LAYERS, LEFT, USE, VARIED, make, make_vec, run, same, scene_of

pytest.importorskip("gymnasium")

from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode

import cub3d
from cub3d.envs import Task
from cub3d.envs.tasks import KeyDoor, Maze
from cub3d.scene.theme import STOCK_HEADER

THEME = cub3d.Theme(f"{STOCK_HEADER}TILE g score\nTILE X exit\nTILE O obstacle\nTILE ~ floor floor_sand.xpm")


class Everything(Task):
    """Uses each part of the interface, with levels of several sizes."""

    time_limit = 2
    goal = "g"
    state = {"steps": 0, "trail": np.zeros(2, np.float32)}  # noqa: RUF012
    observations = {"steps": Discrete(1000), "trail": Box(0, 9, (2,))}  # noqa: RUF012

    def level(self, number):
        side = 3 + number % 3
        room = np.random.default_rng(number).permutation(list("Nggg~~O".ljust(side * side, "0")))
        return THEME.build(np.pad(room.reshape(side, side), 1, constant_values="1"))

    def start(self, worlds):
        worlds.state["trail"] = worlds.pose[:, :2]
        worlds.remove("O", where=worlds.random() < 0.5)

    def reward(self, worlds):
        worlds.state["steps"] += 1
        is_due = worlds.state["steps"] % 7 == 0
        worlds.move(np.column_stack([worlds.state["trail"], worlds.random()]), where=is_due)
        worlds.restore("g", where=is_due)
        worlds.goal = np.where(is_due, ord("~"), worlds.goal)
        gold_left = (worlds.grid == ord("g")).sum(axis=(1, 2))
        return (worlds.touched == ord("g")) + gold_left / 8, worlds.treasure >= 2

    def observe(self, worlds):
        return {"steps": worlds.state["steps"], "trail": worlds.state["trail"]}

    def overlay(self, worlds, images):
        images[:, 0, 0] = worlds.state["steps"][:, None] * (1, 2, 3)


def corridor_task(row, tiles="", **members):
    scene = scene_of(row, tiles=tiles)
    return type(
        "Corridor", (Task,), {"level": lambda self, number: scene, "actions": KeyDoor.actions} | members
    )


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options", [{}, {"frame_stack": 3, "goal": True, "top_view": True, **VARIED, **LAYERS}]
)
def test_make_and_make_vec_agree(mode, options):
    sync = make_vec(Everything, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    native = make_vec(Everything, threads=2, autoreset_mode=mode, **options)
    assert native.observation_space == sync.observation_space
    assert same(native.reset(seed=1), sync.reset(seed=1))
    endings = np.zeros(2, int)
    for actions in np.random.default_rng(0).integers(5, size=(80, 5)):
        expected = sync.step(actions)
        assert same(native.step(actions), expected)
        assert expected[0] in native.observation_space
        endings += expected[2].sum(), expected[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := expected[2] | expected[3]).any():
            assert same(*(envs.reset(options={"reset_mask": ended}) for envs in (native, sync)))
    assert endings.all()


@pytest.mark.parametrize("maker", [make, make_vec])
def test_snapshots_pickles_and_copies_hold_the_task_s_state(maker):
    env, other = (maker(Everything, frame_stack=2, goal=True, varied_art=True) for _ in range(2))
    env.reset(seed=2)
    observation, *_, info = run(env, 17)[-1]
    data, twins = env.snapshot(), [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = [*run(env, 40, 1), env.reset()]
    assert same(other.restore(data), (observation, info))
    for each in other, *twins:
        assert same([*run(each, 40, 1), each.reset()], expected)


def test_the_overlay_is_drawn_in_every_layout_and_in_what_is_rendered():
    def corner(**options):
        env = make(Everything, **options)
        env.reset(seed=0)
        image = run(env, 5)[-1][0]["image"]
        return (image[:, 0, 0] if options.get("channels_first") else image[0, 0]).tolist(), env

    assert corner()[0] == corner(channels_first=True)[0] == [5, 10, 15]
    assert corner(grey=True)[0] == corner(grey=True, channels_first=True)[0] == [9]
    assert corner(render_mode="rgb_array", render_scale=2)[1].render()[0, 0].tolist() == [5, 10, 15]


def test_touched_is_what_was_taken_used_or_newly_stepped_on():
    task = corridor_task(
        "E0/~~0P0D00", "TILE ~ floor\nTILE P decor", reward=lambda self, worlds: (worlds.touched, False)
    )
    env = make(task)
    env.reset(seed=0)
    there = [env.step(action)[1] for action in [FORWARD] * 30 + [USE] + [FORWARD] * 20]
    back = [env.step(action)[1] for action in [LEFT] * 8 + [FORWARD] * 45]
    assert "".join(chr(int(code)) for code in there if code) == "/~~PDD"
    assert "".join(chr(int(code)) for code in back if code) == "DP~~"


def test_things_come_and_go():
    def start(self, worlds):
        worlds.remove("O", where=worlds.level > 0)
        worlds.remove(cell=(3, 1), where=worlds.level > 1)
        worlds.remove(cell=(4, 1))
        worlds.restore("/", where=worlds.level == 2)

    envs = make_vec(
        corridor_task("EOX/0", "TILE O obstacle", start=start), 4, autoreset_mode="Disabled", labels=True
    )
    labels = envs.reset(options={"level": range(4)})[0]["labels"]
    assert (labels == cub3d.Label.OBSTACLE).any(axis=(1, 2)).tolist() == [True, False, False, False]
    *_, terminated, _, info = [envs.step([FORWARD] * 4) for _ in range(20)][-1]
    assert info["pose"][:, 0].astype(int).tolist() == [1, 3, 5, 5]
    assert (terminated.tolist(), info["score"].tolist()) == ([False, True, False, False], [0, 0, 100, 0])


def test_the_grid_shows_things_and_enemies_where_they_are_now():
    seen = []
    env = make(
        corridor_task("E/00000000U", reward=lambda self, worlds: (seen.append(worlds.grid) or 0, False))
    )
    env.reset(seed=0)
    for action in [FORWARD] * 3 + [USE] * 30:
        env.step(action)
    [enemy] = env.copy_world().enemies
    assert seen[0][0, 1].tobytes() == b"10/00000000U1"
    assert int(enemy.x) < 11
    assert (
        seen[-1][0, 1].tobytes()
        == b"1" + b"0" * (int(enemy.x) - 1) + b"U" + b"0" * (11 - int(enemy.x)) + b"1"
    )


def test_success_is_an_exit_or_an_ending_with_a_reward():
    task = corridor_task("E0X", reward=lambda self, worlds: (worlds.level - 1.0, worlds.level < 3))
    envs = make_vec(task, 4, autoreset_mode="Disabled")
    envs.reset(options={"level": range(4)})
    steps = [envs.step([FORWARD] * 4) for _ in range(10)]
    assert steps[0][1].tolist() == [-1, 0, 1, 2]
    assert steps[1][1].tolist() == [0, 0, 0, 2]
    assert steps[-1][4]["is_success"].tolist() == [False, False, True, True]


def test_random_numbers_are_even_and_unrelated():
    drawn = []
    envs = make_vec(
        corridor_task("E0", reward=lambda self, worlds: (drawn.append(worlds.random(2)) or 0, False)), 50
    )
    envs.reset(options={"level": range(50)})
    run(envs, 40)
    numbers = np.array(drawn).ravel()
    assert len(set(numbers)) == 4000
    assert (np.abs(np.histogram(numbers, 8, (0, 1))[0] - 500) < 80).all()


def test_our_tasks_can_be_subclassed():
    class Shaped(Maze):
        def reward(self, worlds):
            return 2 * worlds.default_reward - 0.25, False

    class Mirrored(Maze):
        def level(self, number):
            return THEME.build(super().level(number).grid[:, ::-1])

    plain, shaped, mirrored = (make(task, size=7) for task in ("Maze", Shaped, Mirrored))
    assert same(plain.reset(seed=4), shaped.reset(seed=4))
    mirrored.reset(seed=4)
    assert np.array_equal(mirrored.copy_world().scene.grid, plain.copy_world().scene.grid[:, ::-1])
    terminated = False
    while not terminated:
        action = plain.expert_actions()
        (_, reward, terminated, _, _), theirs = plain.step(action), shaped.step(action)
        assert theirs[1:3] == (2 * reward - 0.25, terminated)


def test_art_and_light_vary_and_the_renderer_draws_the_same():
    task = corridor_task("E0000/0000000")
    for options in {"varied_art": True}, {"varied_light": True}, VARIED:
        envs = make_vec(task, 12, **options)
        images = envs.reset(options={"level": range(12)})[0]
        assert len({image.tobytes() for image in images}) >= 10
        for index, image in enumerate(images):
            assert np.array_equal(image, cub3d.Renderer(32, 24).render(envs.copy_world(index))[..., :3])


class Faulty(Task):
    time_limit, observations = 0.2, {"one": Box(0, 1)}
    faults = {}  # noqa: RUF012

    def level(self, number):
        return self.faults.get("level", lambda: THEME.build(["11111", "1EgD1", "11111"]))()

    def start(self, worlds):
        self.faults.get("start", id)(worlds)

    def reward(self, worlds):
        return self.faults.get("reward", lambda _: (1, False))(worlds)

    def observe(self, worlds):
        return self.faults.get("observe", lambda _: {"one": [1]})(worlds)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize(
    ("method", "fault", "error", "cause"),
    [
        ("level", lambda: 1 / 0, ZeroDivisionError, "division"),
        ("level", lambda: ["111"], TypeError, r"Faulty.level\(\d+\) must return a cub3d.Scene"),
        ("level", lambda: THEME.build(["1111", "1E00", "1111"]), cub3d.SceneError, "map-open"),
        ("start", lambda worlds: 1 / 0, ZeroDivisionError, "division"),
        ("start", lambda worlds: worlds.move((0.5, 0.5, 0)), ValueError, "inside a wall"),
        ("reward", lambda worlds: worlds.move((np.nan, 1.5, 0)), ValueError, "not on the map"),
        ("reward", lambda worlds: worlds.move((1.5, 1.5)), ValueError, r"pose must have the shape \(5, 3\)"),
        ("reward", lambda worlds: worlds.remove("D"), ValueError, "'D' is a wall, a door or an enemy"),
        ("reward", lambda worlds: worlds.remove(300), ValueError, "from 0 to 255"),
        ("reward", lambda worlds: worlds.remove("g", where=[0, 1]), TypeError, "where must be booleans"),
        ("reward", lambda worlds: worlds.heath, AttributeError, "no 'heath', but they have .* health"),
        ("reward", lambda worlds: np.copyto(worlds.pose, 0), ValueError, "read-only"),
        ("reward", lambda worlds: np.zeros(5), TypeError, "Faulty.reward must return a pair"),
        (
            "reward",
            lambda worlds: (np.zeros((5, 1)), False),
            ValueError,
            r"rewards .* shape \(5,\).* not \(5, 1\)",
        ),
        ("reward", lambda worlds: (0, [True]), ValueError, r"terminated .* shape \(5,\)"),
        ("reward", lambda worlds: (np.nan, False), ValueError, "must be finite"),
        ("reward", lambda worlds: (0, 0.5), TypeError, "must be booleans"),
        ("observe", lambda worlds: {}, ValueError, r"keys \['one'\]"),
        (
            "observe",
            lambda worlds: {"one": [1, 2]},
            ValueError,
            "'one' from Faulty.observe must have the shape",
        ),
    ],
)
def test_a_task_s_fault_is_named_and_the_batch_goes_on(mode, method, fault, error, cause):
    envs = make_vec(Faulty, autoreset_mode=mode, frame_stack=2)
    envs.reset(seed=0)
    envs.task.faults = {method: fault}
    with pytest.raises(error, match=cause):
        run(envs, 5)
    envs.task.faults = {}
    envs.restore(envs.snapshot())
    steps = run(envs, 12)
    assert all(step[0] in envs.observation_space for step in steps)
    assert (sum(step[1] for step in steps) >= 8).all()


def test_a_level_that_cannot_be_made_is_skipped_and_named():
    def level(self, number):
        return scene_of("E0") if number else None

    envs = make_vec(corridor_task("E0", level=level), 1, levels=[0, 1], time_limit=0.05)
    envs.reset(seed=0, options={"level": 1})
    notes = []
    for _ in range(30):
        try:
            envs.step([0])
        except TypeError as error:
            notes += error.__notes__
    assert set(notes) == {"This came from level 0 of the task Corridor."}
    assert len(notes) < 20


def test_an_unknown_option_and_a_task_that_is_none_are_named():
    with pytest.raises(TypeError, match="Everything has no option 'size'"):
        make(Everything, size=3)
    with pytest.raises(TypeError, match="subclass"):
        cub3d.envs.register("tests/Instance-v0", Everything())


def test_the_example_is_a_whole_task_in_under_40_lines():
    example = Path(__file__).parents[2] / "examples" / "own_task.py"
    assert len(example.read_text().splitlines()) < 40
    assert runpy.run_path(example)["total"] > 64 * 8


def test_the_manual_s_task_runs():
    page = (Path(__file__).parents[2] / "docs" / "own-tasks.md").read_text(encoding="utf-8")
    names = {}
    exec(page.split("```python\n")[1].split("```")[0], names)
    assert names["total"] > 256 * 2 * 3
