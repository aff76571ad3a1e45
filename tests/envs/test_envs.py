"""The learning environments, held to Gymnasium's contracts and to cub3d's own renderer."""

import copy
import logging
import multiprocessing
import pickle
import subprocess
import sys
import threading
import tracemalloc
import warnings
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("gymnasium", reason="the environments need it: pip install '.[gym]'")

import gymnasium
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from PIL import Image

import cub3d
import cub3d.envs
from cub3d.assets import MAPS
from cub3d.devices.sdl import sdl2
from cub3d.envs.options import Options
from tests.support.environments import IDS, LAYERS, VARIED, make, make_vec, run, same


@pytest.mark.parametrize("task", IDS)
@pytest.mark.parametrize(
    "options",
    [{}, {"grey": True, "channels_first": True, "goal": True, "top_view": True, **LAYERS}],
    ids=["rgb", "dict"],
)
def test_gymnasium_s_checker_finds_nothing(task, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(task, **options))


def test_the_defaults():
    env = gymnasium.make("cub3d/Maze-v0")
    assert env.observation_space == gymnasium.spaces.Box(0, 255, (64, 64, 3), np.uint8)
    assert env.action_space == gymnasium.spaces.Discrete(5)
    env.reset()
    assert env.step(1)[4]["ticks"] == 4


@pytest.mark.parametrize(
    ("task", "options"),
    [(task, {}) for task in IDS if task != "Collect"] + [("Gather", VARIED), ("Defend", VARIED)],
)
def test_an_observation_is_what_the_renderer_draws_of_that_world(task, options):
    env, renderer = make(task, fov=80, **LAYERS, **options), cub3d.Renderer(32, 24, fov=80)
    env.reset(seed=1)
    for turn in range(8):
        observation, world = run(env, 12, turn)[-1][0], env.copy_world()
        farthest = env.observation_space["depth"].high
        assert np.array_equal(observation["image"], renderer.render(world)[..., :3])
        assert np.array_equal(
            observation["depth"], np.nan_to_num(renderer.depth(world), posinf=farthest.max())
        )
        assert np.array_equal(observation["labels"], renderer.labels(world))
        assert observation in env.observation_space


def test_the_sky_s_depth_is_the_most_that_the_space_holds():
    env = make("Scene", **LAYERS)
    observation = env.reset()[0]
    is_sky = observation["labels"] == cub3d.Label.SKY
    assert is_sky.any()
    assert np.array_equal(observation["depth"] == env.observation_space["depth"].high, is_sky)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (7, 5), (64, 64), (84, 84), (301, 3)])
def test_grey_and_either_layout(width, height):
    def first(**options):
        return make_vec(width=width, height=height, varied_art=True, **options).reset(seed=4)[0]

    rgb, grey = first(), first(grey=True)
    assert (rgb.shape, grey.shape) == ((5, height, width, 3), (5, height, width, 1))
    assert np.array_equal(first(channels_first=True), rgb.transpose(0, 3, 1, 2))
    assert np.array_equal(first(channels_first=True, grey=True), grey.transpose(0, 3, 1, 2))
    theirs = np.array([np.asarray(Image.fromarray(frame).convert("L")) for frame in rgb], int)
    assert np.abs(grey[..., 0] - theirs).max() <= 1


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("task", "options"),
    [(task, {"time_limit": 2}) for task in IDS]
    + [("Room", {"size": 5, "max_episode_steps": 9, **VARIED, **LAYERS}), ("Defend", {"frame_skip": 30})],
)
def test_the_vector_form_equals_sync_vector_env(task, options, mode):
    sync = make_vec(task, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    natives = [make_vec(task, threads=threads, autoreset_mode=mode, **options) for threads in (1, 2, 3, 8)]
    for envs in natives:
        assert (envs.observation_space, envs.action_space) == (sync.observation_space, sync.action_space)
        assert envs.metadata == sync.metadata

    def on_all(call):
        expected = call(sync)
        assert all(same(call(envs), expected) for envs in natives)
        return expected

    on_all(lambda envs: envs.reset(seed=7))
    endings = 0
    for actions in np.random.default_rng(0).integers(sync.single_action_space.n, size=(70, 5)):
        _, _, terminated, truncated, _ = on_all(lambda envs, actions=actions: envs.step(actions))
        ended = terminated | truncated
        endings += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            on_all(lambda envs, ended=ended: envs.reset(options={"reset_mask": ended}))
    assert endings >= 5
    on_all(lambda envs: envs.reset(seed=[3, None, 2**70, None, 0]))
    on_all(lambda envs: envs.reset(options={"level": 12}))
    on_all(lambda envs: envs.reset(seed=1, options={"reset_mask": np.arange(5) > 2}))


def test_each_world_can_be_given_its_level():
    assert make_vec().reset(options={"level": range(5, 10)})[1]["level"].tolist() == [5, 6, 7, 8, 9]


def test_gymnasium_s_vector_wrappers_work():
    wrappers = gymnasium.wrappers.vector
    # Gymnasium 1.1 cannot put one of these around the other, whatever the environment.
    recorded = wrappers.RecordEpisodeStatistics(make_vec("Gather", time_limit=1))
    listed = wrappers.DictInfoToList(make_vec("Gather", time_limit=1))
    recorded.reset(seed=0)
    listed.reset(seed=0)
    assert list(run(recorded, 15)[-1][4]["episode"]["r"]) == pytest.approx([1] * 5)
    assert [info["ticks"] for info in run(listed, 15)[-1][4]] == [60] * 5


def test_the_batch_s_space_is_gymnasium_s_but_takes_no_room():
    envs = make_vec(**LAYERS)
    space = pickle.loads(pickle.dumps(envs.observation_space))
    assert space == batch_space(envs.single_observation_space, 5)
    assert space.sample() in space
    assert envs.reset()[0] in space
    tracemalloc.start()
    make_vec(count=4096)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4096 * 32 * 24


@pytest.mark.parametrize("maker", [make, make_vec])
def test_nothing_that_was_handed_out_is_overwritten(maker):
    env = maker("Defend", time_limit=1, **LAYERS)
    kept = [env.reset(seed=0), *run(env, 3)]
    copies = copy.deepcopy(kept)
    run(env)
    env.reset()
    assert same(kept, copies)


@pytest.mark.parametrize("maker", [make, make_vec])
@pytest.mark.parametrize(("task", "options"), [(task, {}) for task in IDS] + [("KeyDoor", VARIED)])
def test_a_snapshot_goes_on_the_same_here_and_elsewhere(maker, task, options):
    env, other = (maker(task, time_limit=8, **options) for _ in range(2))
    env.reset(seed=1)
    observation, *_, info = run(env, 70)[-1]
    data = env.snapshot()
    expected = [*run(env, 70, 1), env.reset()]
    for each in env, other:
        assert same(each.restore(data), (observation, info))
        assert same([*run(each, 70, 1), each.reset()], expected)


def test_a_snapshot_can_be_seen_at_another_size():
    small, large = make(), make(width=320, height=240)
    small.reset(seed=1)
    run(small, 9)
    frame = cub3d.Renderer(320, 240).render(small.copy_world())
    assert np.array_equal(large.restore(small.snapshot())[0], frame[..., :3])


def test_a_foreign_or_damaged_snapshot_is_refused_and_changes_nothing():
    def snapshot_of(env):
        env.reset(seed=0)
        return env.snapshot()

    env = make()
    data = snapshot_of(env)
    others = {
        "task": make("Room", size=11),
        "size": make(size=9),
        "num_envs": make_vec(),
        "art": make(**VARIED),
    }
    for cause, other in others.items():
        with pytest.raises(ValueError, match=cause):
            env.restore(snapshot_of(other))
    flipped = [data[:i] + bytes([data[i] ^ 1]) + data[i + 1 :] for i in range(len(data))]
    for bad in b"", bytes(4), data[:-1], env.copy_world().snapshot(), *flipped:
        with pytest.raises(ValueError, match="damaged"):
            env.restore(bad)
    with pytest.raises(TypeError, match="bytes"):
        env.restore("text")
    assert env.snapshot() == data


def test_a_snapshot_of_another_scene_is_refused():
    env, other = make_vec("Scene"), make_vec("Scene", scene=MAPS / "Dommed.cub")
    env.reset()
    other.reset()
    before = env.snapshot()
    with pytest.raises(ValueError, match="scene"):
        env.restore(other.snapshot())
    assert env.snapshot() == before


@pytest.mark.parametrize("task", ["Defend", "Scene"])
@pytest.mark.parametrize("maker", [make, make_vec])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_the_same_by_itself(task, maker, duplicate):
    env = duplicate(maker(task, time_limit=3, threads=2))
    env.reset(seed=2)
    run(env, 30)
    twin = duplicate(env)
    assert same([*run(twin), twin.reset()], [*run(env), env.reset()])


def run_and_answer(envs, answers):
    answers.put(run(envs))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()}))
def test_it_goes_on_in_another_process(method):
    envs, context = make_vec("Defend", threads=3, time_limit=2), multiprocessing.get_context(method)
    envs.reset(seed=0)
    run(envs, 10)
    answers = context.Queue()
    child = context.Process(target=run_and_answer, args=(envs, answers), daemon=True)
    child.start()
    assert same(answers.get(timeout=120), run(envs))
    child.join()


def test_two_callers_at_once_take_turns_or_are_refused():
    envs, played = make_vec("Gather", 64, threads=2, frame_skip=1), []
    envs.reset(seed=0)

    def call():
        for _ in range(100):
            try:
                played.append(envs.step([1] * 64))
            except RuntimeError as error:
                played.append(str(error))

    callers = [threading.Thread(target=call) for _ in range(3)]
    for caller in callers:
        caller.start()
    for caller in callers:
        caller.join()
    refused = played.count("an environment serves one caller at a time")
    assert envs.step([1] * 64)[4]["ticks"].tolist() == [301 - refused] * 64


@pytest.mark.parametrize(
    ("maker", "call", "error", "cause"),
    [
        (make, lambda env: env.step(5), ValueError, "from 0 to 4, not 5"),
        (make, lambda env: env.step(-1), ValueError, "from 0 to 4, not -1"),
        (make, lambda env: env.step(2**64), ValueError, "from 0 to 4"),
        (make, lambda env: env.step(1.0), TypeError, "whole number, not float"),
        (make, lambda env: env.step(None), TypeError, "whole number"),
        (make, lambda env: env.step([1, 2]), TypeError, "whole number"),
        (make, lambda env: env.reset(seed=-1), ValueError, "seed must be 0 or more"),
        (make, lambda env: env.reset(seed="1"), TypeError, "seed must be a whole number"),
        (make, lambda env: env.reset(seed=1, options={"size": 9}), ValueError, "no option 'size'"),
        (make, lambda env: env.reset(seed=1, options=[1]), TypeError, "must be a dict"),
        (make, lambda env: env.reset(seed=1, options={"level": 2**63}), ValueError, "level must be under"),
        (make, lambda env: env.copy_world(1), IndexError, "from 0 to 0"),
        (make_vec, lambda envs: envs.step([0, 0, 0, 0, 5]), ValueError, "from 0 to 4, not 5"),
        (make_vec, lambda envs: envs.step([0, 0, 0, 0, -3]), ValueError, "not -3"),
        (make_vec, lambda envs: envs.step(np.full(5, 2**64 - 1, np.uint64)), ValueError, "not 1844"),
        (make_vec, lambda envs: envs.step([0] * 4), ValueError, r"shape \(5,\)"),
        (make_vec, lambda envs: envs.step(0), ValueError, "shape"),
        (make_vec, lambda envs: envs.step([0.0] * 5), TypeError, "whole numbers"),
        (make_vec, lambda envs: envs.reset(seed=[1, 2]), ValueError, "a seed for each of 5"),
        (make_vec, lambda envs: envs.reset(seed=[1, 2, 3, 4, -5]), ValueError, "0 or more"),
        (make_vec, lambda envs: envs.reset(seed=1.5), TypeError, "whole number"),
        (make_vec, lambda envs: envs.reset(seed=1, options={"level": [0] * 4 + [0.5]}), TypeError, "level"),
        (make_vec, lambda envs: envs.reset(seed=1, options={"reset_mask": [1] * 5}), TypeError, "booleans"),
        (make_vec, lambda envs: envs.reset(seed=1, options={"reset_mask": [True]}), ValueError, "shape"),
        (make_vec, lambda envs: envs.copy_world(-1), IndexError, "from 0 to 4"),
    ],
)
def test_a_bad_call_says_why_and_changes_nothing(maker, call, error, cause):
    env = maker()
    env.reset(seed=0)
    before = env.snapshot(), env.np_random_seed
    with pytest.raises(error, match=cause):
        call(env)
    assert (env.snapshot(), env.np_random_seed) == before


@pytest.mark.parametrize(
    ("task", "options", "error"),
    [
        ("Maze", {"width": 0}, ValueError),
        ("Maze", {"height": 64.0}, TypeError),
        ("Maze", {"fov": 180}, ValueError),
        ("Maze", {"frame_skip": 0}, ValueError),
        ("Maze", {"size": 4}, ValueError),
        ("Memory", {"delay": -1}, ValueError),
        ("Collect", {"size": 10}, ValueError),
        ("Maze", {"frame_stack": 0}, ValueError),
        ("Maze", {"difficulty": "extreme"}, ValueError),
        ("Scene", {"spawn": "anywhere"}, ValueError),
        ("Scene", {"scene": []}, ValueError),
        ("Maze", {"size": 256}, ValueError),
        ("Maze", {"size": "9"}, TypeError),
        ("Maze", {"grey": "no"}, TypeError),
        ("Maze", {"gray": True}, TypeError),
        ("Maze", {"levels": 100}, TypeError),
        ("Maze", {"levels": range(0)}, ValueError),
        ("Maze", {"levels": [3, -1]}, ValueError),
        ("Maze", {"time_limit": 0}, ValueError),
        ("Maze", {"time_limit": float("nan")}, ValueError),
        ("Maze", {"actions": []}, ValueError),
        ("Maze", {"actions": [1, 2]}, TypeError),
        ("Maze", {"threads": 0}, ValueError),
        ("Maze", {"max_episode_steps": 0}, ValueError),
        ("Maze", {"autoreset_mode": "soon"}, ValueError),
        ("Maze", {"render_mode": "ansi"}, ValueError),
        ("Maze", {"render_scale": 1000}, ValueError),
        ("Maze", {"scene": "a.cub"}, TypeError),
        ("Scene", {"scene": None}, TypeError),
        ("Scene", {"size": 9}, TypeError),
    ],
)
def test_a_bad_option_is_named(task, options, error):
    with pytest.raises(error, match=next(iter(options))):
        make_vec(task, **options)


def test_other_bad_arguments():
    with pytest.raises(ValueError, match="num_envs"):
        make_vec(count=0)
    with pytest.raises(ValueError, match="GiB"):
        make_vec(count=10_000, width=4000, height=4000)
    with pytest.raises(ValueError, match="finite"):
        make(actions=[cub3d.Command(turn=float("inf"))])
    with pytest.raises(cub3d.SceneError):
        make("Scene", scene="missing.cub")


def test_nothing_can_be_played_before_a_reset():
    env, envs = make(render_mode="rgb_array"), make_vec()
    calls = [env.snapshot, env.render, env.copy_world, lambda: env.step(0), lambda: envs.step([0] * 5)]
    for call in *calls, lambda: envs.reset(options={"reset_mask": np.arange(5) > 2}):
        with pytest.raises(ResetNeeded):
            call()


def test_rendering_gives_rgb_at_any_scale_whatever_the_observation():
    options = {"render_mode": "rgb_array", "render_scale": 3, "grey": True, "frame_skip": 2, **LAYERS}
    env, envs, renderer = make(**options), make_vec(**options), cub3d.Renderer(96, 72)
    env.reset(seed=0)
    envs.reset(seed=0)
    assert env.metadata["render_fps"] == 30
    assert np.array_equal(env.render(), renderer.render(env.copy_world())[..., :3])
    assert same(envs.render(), [renderer.render(envs.copy_world(i))[..., :3] for i in range(5)])


@pytest.mark.parametrize("maker", [make, make_vec])
def test_a_human_sees_each_step_until_the_window_is_closed(maker, monkeypatch):
    shown = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(cub3d.Window, "put_image", lambda _, frame: shown.append(frame))
    env = maker(render_mode="human", frame_skip=1)
    env.reset(seed=0)
    run(env, 2)
    assert len(shown) == 3
    assert np.array_equal(shown[-1], cub3d.Renderer(32, 24).render(env.copy_world()))
    sdl2.SDL_PushEvent(sdl2.SDL_Event(type=sdl2.SDL_QUIT))
    run(env, 2)
    assert len(shown) == 3
    assert not sdl2.SDL_WasInit(sdl2.SDL_INIT_VIDEO)


def test_with_no_display_a_human_is_told_once(monkeypatch, caplog):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    env = make(render_mode="human")
    with caplog.at_level(logging.WARNING):
        env.reset()
        run(env, 2)
    assert caplog.text.count("no display") == 1


def test_without_gymnasium_the_import_names_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import cub3d; cub3d.World; import cub3d.envs"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "extra `gym`" in ran.stderr.splitlines()[-1]


def test_the_manual_s_example_runs():
    page = (Path(__file__).parents[2] / "docs" / "learning.md").read_text(encoding="utf-8")
    names = {}
    exec(page.split("```python\n")[1].split("```")[0], names)
    assert (names["frames"].shape, set(names["observation"])) == ((1024, 64, 64, 3), {"image", "depth"})
    assert [field.name for field in fields(Options)[1:] if field.init and f"`{field.name}" not in page] == []
