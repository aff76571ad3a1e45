"""Small frames as arrays, beside ViZDoom."""

import importlib.util
import itertools
from pathlib import Path

import numpy as np

import cub3d
from benchmarks.environments import vizdoom_step
from benchmarks.scenes import poses_in, walled, world_of
from benchmarks.timing import best_seconds, heading, row
from cub3d.assets import MAPS

SIZE = 160, 120
STEPS, BATCH = 2000, 256


def vizdoom_rate(folder: Path) -> float:
    """Steps a second in `my_way_home`, in RGB with a frame skip of 1."""
    with vizdoom_step(folder, "my_way_home", 1) as step:
        return 1 / best_seconds(step, repeats=STEPS)


def loop_rate(world: cub3d.World) -> float:
    renderer = cub3d.Renderer(*SIZE, threads=1)
    moves = itertools.cycle(np.random.default_rng(0).integers(-1, 2, (99, 2)).tolist())

    def step() -> object:
        world.step(cub3d.Command(1, *next(moves)))
        return renderer.render(world)

    return 1 / best_seconds(step, repeats=STEPS)


def batch_rate(world: cub3d.World, threads: int) -> float:
    renderer, poses = cub3d.Renderer(*SIZE, threads=threads), np.array(poses_in(world, BATCH))
    out = renderer.render_batch(world, poses)
    return BATCH / best_seconds(lambda: renderer.render_batch(world, poses, out), rounds=10, repeats=5)


def run(folder: Path) -> None:
    peer = vizdoom_rate(folder) if importlib.util.find_spec("vizdoom") else None
    heading(
        "Frames a second at 160x120",
        "scene",
        "step + render",
        "/ ViZDoom",
        "batch",
        "two threads",
        "two / one",
    )
    worlds = {
        "Dommed": cub3d.World(cub3d.load(MAPS / "Dommed.cub")),
        "maze": world_of(folder, walled(33, 0.35)),
        "rooms": world_of(folder, walled(33, 0.12)),
        "courtyard": cub3d.World(cub3d.load(MAPS / "courtyard.cub")),
    }
    for name, world in worlds.items():
        loop, one, two = loop_rate(world), batch_rate(world, 1), batch_rate(world, 2)
        row(name, loop, loop / peer if peer else "", one, two, two / one)
    row("ViZDoom, my_way_home", peer or "not installed", "", "", "", "")
