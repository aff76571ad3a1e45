"""The environments in scenes with switches, lifts, teleports and floors that hurt."""

import math
import random

import numpy as np
import pytest

import cub3d
from cub3d.scene.theme import STOCK_HEADER
from tests.support.environments import FORWARD, LEFT, episode, events, make, make_vec, scene_of
from tests.support.mechanisms import random_level

TILES = """TILE , floor top=3
TILE b floor z=1 top=3
TILE ^ lift to=1 top=3
TILE _ lift z=1 to=0 top=3
TILE = lift to=1 top=3
TILE ! switch target=D
TILE ? switch target==
TILE + switch target=X
TILE p floor target=D
TILE q floor target=r
TILE r lift to=1 top=3
TILE h health target=D
TILE s teleport target=t
TILE t teleport target=s
TILE ~ floor hurt=20
TILE # floor hurt=1000
TILE R rusher speed=0 damage=0 drop=K
TILE T rusher speed=0 damage=0 target=X
"""


def env_for(*rows):
    return make("Scene", scene=scene_of(*rows, tiles=TILES))


@pytest.mark.parametrize(
    ("rows", "event"),
    [
        (["!00E0DX"], "lever"),
        (["+00EX0"], "unseal"),
        (["E0X0+"], "unseal"),
        (["p00E0DX"], "plate"),
        (["h00E0DX"], "door"),
        (["E0s1t0X"], "teleport"),
        (["E,^bX"], "lift"),
        (["E,_bX"], "lift"),
        (["E,=bX", "11?11"], "lever"),
        (["R00E0LX"], "key"),
        (["T0T0E0X"], "unseal"),
        (["E0~0X"], "burn"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else value,
)
def test_the_expert_works_a_mechanism_to_reach_the_exit(rows, event):
    steps = episode(env_for(*rows))
    assert steps[-1][3]["is_success"]
    assert math.isfinite(steps[0][3]["shortest_path"])
    assert any(event in events(step[3]) for step in steps)


@pytest.mark.parametrize(
    "rows", [["EDX1!"], ["E0X1+"], ["E,=bX1?"], ["Es0X1t"], ["E0#0X"], ["Eq,rX"], ["E0X1T"]], ids=str
)
def test_no_path_is_claimed_where_there_is_none(rows):
    assert env_for(*rows).reset(seed=0)[1]["shortest_path"] == math.inf


def test_the_expert_keeps_off_a_floor_that_hurts_if_it_can():
    info = episode(env_for("E0~0X", "00~00", "00000"))[-1][3]
    assert (info["is_success"], info["health"]) == (True, 100)


def test_a_teleport_adds_nothing_to_the_length_of_a_path():
    info = episode(env_for("E0s" + "1" * 30 + "t0X"))[-1][3]
    assert info["shortest_path"] == 4
    assert 2.5 < info["path_length"] < 4


def test_the_expert_wins_the_random_levels_for_which_a_path_is_claimed():
    claimed = won = 0
    for seed in range(30, 70):
        env = make("Scene", scene=random_level(random.Random(seed), things="K*X"))
        if math.isfinite(env.reset(seed=0)[1]["shortest_path"]):
            claimed += 1
            won += episode(env)[-1][3]["is_success"]
    assert won == claimed >= 10


def test_worlds_that_share_a_scene_do_not_share_its_lifts():
    env = make_vec("Scene", 2, scene=scene_of("E^b", "0", tiles=TILES))
    env.reset(seed=0)
    for _ in range(30):
        info = env.step(np.array([FORWARD, LEFT]))[4]
    snapshot = env.unwrapped.snapshot()
    assert info["z"].tolist() == [1, 0]
    assert "lift_stop" not in events({"event_counts": info["event_counts"][1]})
    later = [env.step(np.array([LEFT, FORWARD]))[4]["z"].tolist() for _ in range(8)]
    assert 0 < later[-1][1] < 1
    env.unwrapped.restore(snapshot)
    assert [env.step(np.array([LEFT, FORWARD]))[4]["z"].tolist() for _ in range(8)] == later


def test_a_task_sees_a_switch_that_is_used_and_the_floor_under_a_thing():
    header = STOCK_HEADER + "TILE g floor\nTILE P decor\nTILE ! switch\n"
    scene = cub3d.Theme(header).build(["111111", "1Egg!1", "111111"], things=["", "../P"])
    touched, grids = [], []

    class Watching(cub3d.envs.Task):
        actions = cub3d.Command(forward=1), cub3d.Command(use=True)

        def level(self, number):
            return scene

        def reward(self, worlds):
            touched.append(chr(worlds.touched[0]))
            grids.append(bytes(worlds.grid[0, 1]))
            return worlds.default_reward, worlds.won

    env = make(Watching)
    env.reset(seed=0)
    for command in [0] * 25 + [1]:
        env.step(command)
    assert "".join(touched).replace("\0", "") == "/g!"
    assert (grids[0], grids[-1]) == (b"10/P!1", b"10gP!1")
