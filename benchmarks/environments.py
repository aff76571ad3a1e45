"""The learning environments: their speed beside ViZDoom, their memory, and the scores of simple players."""

import contextlib
import importlib.util
import itertools
import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import psutil

from benchmarks.players import at_random, play, scripted
from benchmarks.timing import best_seconds, heading, row
from cub3d.envs.tasks import TASKS

FRAME_SKIP, WORLDS, ROUNDS = 4, 256, 5
PEERS = {"Maze": "my_way_home", "Defend": "defend_the_center"}

Step = Callable[[], object]


@contextlib.contextmanager
def one_core() -> Iterator[None]:
    """ViZDoom's game is a second process, which is slower to answer from another core."""
    with contextlib.ExitStack() as leaving:
        if hasattr(os, "sched_setaffinity"):
            cores = os.sched_getaffinity(0)
            os.sched_setaffinity(0, {max(cores)})
            leaving.callback(os.sched_setaffinity, 0, cores)
        yield


@contextlib.contextmanager
def vizdoom_step(folder: Path, scenario: str, frame_skip: int) -> Iterator[Step]:
    """A step at random, in RGB at 160x120, which is its smallest size."""
    import vizdoom

    game = vizdoom.DoomGame()
    game.load_config(str(Path(vizdoom.scenarios_path, f"{scenario}.cfg")))
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_window_visible(False)
    buttons = np.eye(game.get_available_buttons_size(), dtype=int)
    actions = itertools.cycle(buttons[np.random.default_rng(0).integers(len(buttons), size=997)].tolist())

    def step() -> object:
        game.make_action(next(actions), frame_skip)
        if game.is_episode_finished():
            game.new_episode()
        return game.get_state().screen_buffer

    with contextlib.ExitStack() as leaving:
        leaving.callback(os.chdir, Path.cwd())
        os.chdir(folder)  # it writes its settings where it runs
        game.init()
        leaving.callback(game.close)
        yield step


def vector_step(task: str, worlds: int = WORLDS, threads: int = 1, **options: Any) -> Step:
    envs = gymnasium.make_vec(f"cub3d/{task}-v0", worlds, threads=threads, frame_skip=FRAME_SKIP, **options)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = itertools.cycle([envs.action_space.sample() for _ in range(997)])
    return lambda: envs.step(next(actions))


def single_step(task: str, **options: Any) -> Step:
    env = gymnasium.make(f"cub3d/{task}-v0", frame_skip=FRAME_SKIP, **options)
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = itertools.cycle([env.action_space.sample() for _ in range(997)])

    def step() -> object:
        outcome = env.step(next(actions))
        return env.reset() if outcome[2] or outcome[3] else outcome

    return step


def processor_seconds() -> float:
    """Of this process and its children."""
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(True))


def rate(step: Step, repeats: int, worlds: int = 1) -> float:
    """Steps a second of processor time, in the median round. A round spans whole episodes."""
    spans = []
    for _ in range(ROUNDS):
        start = processor_seconds()
        for _ in range(repeats):
            step()
        spans.append(processor_seconds() - start)
    return repeats * worlds / float(np.median(spans))


def speed(folder: Path) -> None:
    heading(
        "Steps a second on one core",
        "task",
        "size",
        f"{WORLDS} worlds",
        "/ ViZDoom",
        "one world",
        "/ ViZDoom",
    )
    with one_core():
        for task, scenario in PEERS.items():
            peer = None
            if importlib.util.find_spec("vizdoom"):
                with vizdoom_step(folder, scenario, FRAME_SKIP) as step:
                    peer = rate(step, 10_000)
            row(f"ViZDoom, {scenario}", "160x120", "", "", peer or "not installed", "")
            for width, height in (64, 64), (160, 120):
                many = rate(vector_step(task, width=width, height=height), 500, WORLDS)
                one = rate(single_step(task, width=width, height=height), 50_000)
                row(
                    task,
                    f"{width}x{height}",
                    many,
                    many / peer if peer else "",
                    one,
                    one / peer if peer else "",
                )


def options_cost(folder: Path) -> None:
    heading(f"Steps a second on one core, {WORLDS} worlds at 64x64", "task", "options", "steps")
    flags = (
        ("grey",),
        ("channels_first",),
        ("depth", "labels"),
        ("varied_art",),
        ("varied_art", "varied_light"),
    )
    cases = [(task, ()) for task in TASKS if task != "Scene"] + [("Maze", each) for each in flags]
    with one_core():
        for task, names in cases:
            row(task, ", ".join(names), rate(vector_step(task, **dict.fromkeys(names, True)), 500, WORLDS))


def threads(folder: Path) -> None:
    heading("Steps a second by the clock, 1,024 worlds at 64x64", "task", "one thread", "two", "two / one")
    for task in PEERS:
        steps = [vector_step(task, 1024, count) for count in (1, 2)]
        # In turns, so that both meet the same stretches of the episodes and the same load.
        one, two = 1024 / np.min([[best_seconds(step, 1, 10) for step in steps] for _ in range(50)], axis=0)
        row(task, one, two, two / one)


def measure_memory(task: str, is_varied: bool, episodes: int) -> None:
    process = psutil.Process()
    before = process.memory_info().rss
    looks: dict[str, Any] = {"varied_art": is_varied, "varied_light": is_varied}
    envs = gymnasium.make_vec(f"cub3d/{task}-v0", 4096, threads=1, max_episode_steps=2, **looks)
    observations = envs.reset(seed=0)[0]
    ended, sizes = 0, []
    while ended < episodes:
        del observations
        observations, _, terminated, truncated, _ = envs.step(envs.action_space.sample())
        ended += int((terminated | truncated).sum())
        sizes.append((process.memory_info().rss - before - observations.nbytes) / 1e6)
    row(task, "varied" if is_varied else "plain", f"{episodes:,}", sizes[len(sizes) // 10], sizes[-1])


def memory(folder: Path) -> None:
    title = "MB that 4,096 worlds take beyond their observations"
    heading(title, "task", "art and light", "episodes", "after a tenth", "after all")
    for task, case in itertools.product(PEERS, [(False, 1_000_000), (True, 8000)]):
        fresh = multiprocessing.get_context("spawn").Process(target=measure_memory, args=(task, *case))
        fresh.start()
        fresh.join()


def scores(folder: Path) -> None:
    heading("Over seeds 0 to 999", "task", "random: return", "success", "scripted: return", "success")
    for task in TASKS:
        if task != "Scene":
            env = gymnasium.make(f"cub3d/{task}-v0", depth=True, labels=True)
            means = [
                np.mean([play(env, player, seed) for seed in range(1000)], 0)
                for player in (at_random, scripted)
            ]
            row(task, *itertools.chain(*((total, f"{success:.1%}") for total, success in means)))


def run(folder: Path) -> None:
    for section in speed, options_cost, threads, memory:
        section(folder)
