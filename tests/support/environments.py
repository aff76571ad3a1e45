"""Ways to make the learning environments and to play them.

Importing this skips a test file without Gymnasium.
"""

import pytest

pytest.importorskip("gymnasium", reason="the environments need it: pip install '.[gym]'")

import gymnasium
from gymnasium.utils.env_checker import data_equivalence

import cub3d
import cub3d.envs
from cub3d.assets import MAPS
from cub3d.envs.tasks import TASKS
from cub3d.scene.theme import STOCK_HEADER

IDS = {id.partition("-")[0]: f"cub3d/{id}" for id in TASKS}
FORWARD, LEFT, RIGHT, FORWARD_LEFT, FORWARD_RIGHT, USE = range(6)
LAYERS = {"depth": True, "labels": True}
VARIED = {"varied_art": True, "varied_light": True}
TILES = "TILE X exit\nTILE U rusher\nTILE K red-key\nTILE L red-door\n"


def id_of(task):
    """`task` is the name of one of ours, or a class, which is then registered."""
    if isinstance(task, str):
        return IDS[task]
    id = f"tests/{task.__name__}-v0"
    gymnasium.registry.pop(id, None)
    cub3d.envs.register(id, task)
    return id


def keywords(task, options):
    scene = {"scene": MAPS / "courtyard.cub"} if task == "Scene" else {}
    return {"width": 32, "height": 24} | scene | options


def make(task="Maze", **options):
    return gymnasium.make(id_of(task), **keywords(task, options)).unwrapped


def make_vec(task="Maze", count=5, **options):
    return gymnasium.make_vec(id_of(task), count, **keywords(task, options))


def scene_of(*rows, tiles=""):
    """The rows are put inside a wall."""
    wall = "1" * (max(map(len, rows)) + 2)
    grid = "\n".join([wall, *(f"1{row}".ljust(len(wall), "1") for row in rows), wall])
    return cub3d.loads(f"{STOCK_HEADER}{TILES}{tiles}\n\n{grid}\n")


def run(env, steps=60, seed=0):
    env.action_space.seed(seed)
    return [env.step(env.action_space.sample()) for _ in range(steps)]


def episode(env, action=None, seed=0, **reset_options):
    """The reward, the two endings and the info of each step. With no action to repeat, the expert plays."""
    env.reset(seed=seed, options=reset_options)
    steps = []
    while not steps or not any(steps[-1][1:3]):
        steps.append(env.step(env.expert_actions() if action is None else action)[1:])
    return steps


def events(info):
    return {name for name, count in zip(cub3d.envs.EVENTS, info["event_counts"], strict=True) if count}


def same(first, second):
    return data_equivalence(tuple(first), tuple(second), exact=True)
