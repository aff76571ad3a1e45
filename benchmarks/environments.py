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

import cub3d.envs
from benchmarks import agents
from benchmarks.timing import best_seconds, heading, row
from cub3d.authoring.maze import maze
from cub3d.envs.tasks import TASKS, Maze

FRAME_SKIP, WORLDS, ROUNDS = 4, 256, 5
PEERS = {"Maze": "my_way_home", "Defend": "defend_the_center"}
IDS = {id.partition("-")[0]: f"cub3d/{id}" for id in TASKS}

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
    envs = gymnasium.make_vec(IDS.get(task, task), worlds, threads=threads, frame_skip=FRAME_SKIP, **options)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = itertools.cycle([envs.action_space.sample() for _ in range(997)])
    return lambda: envs.step(next(actions))


def single_step(task: str, **options: Any) -> Step:
    env = gymnasium.make(IDS.get(task, task), frame_skip=FRAME_SKIP, **options)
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


def memory_maze(folder: Path) -> None:
    """It needs `pip install memory-maze gym` and, with no GPU, the system's OSMesa."""
    heading("Steps a second on one core at 64x64", "task", f"{WORLDS} worlds", "one world")
    with one_core():
        row("Collect", rate(vector_step("Collect"), 100, WORLDS), rate(single_step("Collect"), 2000))
        if importlib.util.find_spec("memory_maze"):
            os.environ.setdefault("MUJOCO_GL", "osmesa")
            from memory_maze import tasks

            env, rng = tasks.memory_maze_9x9(image_only_obs=True, seed=0), np.random.default_rng(0)
            env.reset()
            row("Memory Maze, 9x9", "", rate(lambda: env.step(int(rng.integers(6))), 30))
            env.close()


def options_cost(folder: Path) -> None:
    heading(f"Steps a second on one core, {WORLDS} worlds at 64x64", "task", "options", "steps")
    flags = (
        ("grey",),
        ("channels_first",),
        ("depth", "labels"),
        ("goal",),
        ("top_view",),
        ("varied_art",),
        ("varied_art", "varied_light"),
    )
    cases = [(task, ()) for task in IDS if task != "Scene"] + [("Maze", each) for each in flags]
    with one_core():
        for task, names in cases:
            row(task, ", ".join(names), rate(vector_step(task, **dict.fromkeys(names, True)), 500, WORLDS))


class RoomsInPython(cub3d.envs.Task):
    """A new level of 11 x 11 cells every 100 steps, made in Python, and a reward in numpy."""

    theme = cub3d.Theme()
    time_limit = 100 * FRAME_SKIP / 60

    def level(self, number: int) -> cub3d.Scene:
        rng = np.random.default_rng(number)
        grid = np.full((11, 11), ord("1"), np.uint8)
        grid[1:-1, 1:-1] = np.where(rng.random((9, 9)) < 0.25, ord("1"), ord("0"))
        grid[5, 5], grid[5, 6] = ord("N"), ord("/")
        return self.theme.build(grid)

    def reward(self, worlds: cub3d.envs.Worlds) -> tuple[Any, Any]:
        return worlds.touched == ord("/"), False


class MazeWithReward(Maze):
    def reward(self, worlds: cub3d.envs.Worlds) -> tuple[Any, Any]:
        return worlds.won - 0.001, False


def own_tasks(folder: Path) -> None:
    """Each case takes turns with Maze, so that both meet the same load on the machine."""
    heading(f"Own tasks on one core, {WORLDS} worlds at 64x64", "case", "steps a second", "share of Maze")
    for task in RoomsInPython, MazeWithReward:
        cub3d.envs.register(f"benchmarks/{task.__name__}-v0", task)
    scenes = [maze(11, 11, seed) for seed in range(500)]
    cases = {
        "Maze with a reward in numpy": vector_step("benchmarks/MazeWithReward-v0"),
        "Scene with a list of 500 scenes": vector_step(
            "Scene", scene=scenes, actions=Maze.actions, time_limit=30
        ),
        "a new level in Python every 100 steps": vector_step("benchmarks/RoomsInPython-v0"),
        "Maze with a frame stack of four": vector_step("Maze", frame_stack=4),
    }
    plain = vector_step("Maze")
    with one_core():
        for name, step in cases.items():
            ours, theirs = np.median(
                [[rate(each, 100, WORLDS) for each in (step, plain)] for _ in range(3)], 0
            )
            row(name, ours, f"{ours / theirs:.0%}")
        ours, theirs = (rate(single_step(task), 10_000) for task in ("benchmarks/MazeWithReward-v0", "Maze"))
        row("one world of Maze with a reward in numpy", ours, f"{ours / theirs:.0%}")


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
    envs = gymnasium.make_vec(IDS.get(task, task), 4096, threads=1, max_episode_steps=2, **looks)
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
    cases = [*itertools.product(PEERS, [(False, 1_000_000), (True, 8000)]), ("Memory", (False, 1_000_000))]
    for task, case in cases:
        fresh = multiprocessing.get_context("spawn").Process(target=measure_memory, args=(task, *case))
        fresh.start()
        fresh.join()


def scores(folder: Path) -> None:
    players = agents.expert, agents.at_random, agents.blind, agents.wall_follower, agents.memoryless
    heading(
        "Return and success over the first levels", "task", "levels", *(each.__name__ for each in players)
    )
    cases: list[tuple[str, int, dict[str, Any]]] = [
        (task, 1000, {}) for task in IDS if task not in ("Scene", "Collect")
    ]
    cases += [("Collect", 50, {"size": size}) for size in (9, 11, 13, 15)]
    for task, count, options in cases:
        scored = []
        for player in players:
            # To draw less for the players that do not look makes this much quicker.
            looks = player in (agents.wall_follower, agents.memoryless)
            view: dict[str, Any] = {"depth": True, "labels": True} if looks else {"width": 1, "height": 1}
            envs = gymnasium.make_vec(IDS[task], count, autoreset_mode="Disabled", **view | options)
            scored.append("{:.2f}, {:.0%}".format(*agents.score(envs, player)))
        row(" ".join([task, *map(str, options.values())]), count, *scored)


def run(folder: Path) -> None:
    for section in speed, memory_maze, options_cost, own_tasks, threads, memory:
        section(folder)
