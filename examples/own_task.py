"""A whole task of one's own: take the gold, keep off the lava, and be quick."""

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

import cub3d
import cub3d.envs

WALLS = "".join(f"{side} cave_rock.xpm\n" for side in ("NO", "SO", "WE", "EA"))
THEME = cub3d.Theme(f"{WALLS}F floor_sand.xpm\nC 30,20,20\nTILE g score\nTILE ~ floor floor_lava_strip4.xpm")


class Gold(cub3d.envs.Task):
    time_limit, goal, state = 20, "g", {"taken": 0}

    def __init__(self, coins: int = 3) -> None:
        self.coins = coins

    def level(self, number: int) -> cub3d.Scene:
        cells = list(("N~~~" + "g" * self.coins).ljust(49, "0"))
        room = np.random.default_rng(number).permutation(cells).reshape(7, 7)
        return THEME.build(np.pad(room, 1, constant_values="1"))

    def reward(self, worlds: cub3d.envs.Worlds) -> tuple[ArrayLike, ArrayLike]:
        has_gold, is_burnt = worlds.touched == ord("g"), worlds.touched == ord("~")
        worlds.state["taken"] += has_gold
        return 1.0 * has_gold - 0.5 * is_burnt - 0.001, worlds.state["taken"] == self.coins


cub3d.envs.register("lab/Gold-v0", Gold)

envs = gymnasium.make_vec("lab/Gold-v0", 64, coins=4, varied_art=True)
envs.reset(seed=0)
total = sum(envs.step(envs.unwrapped.expert_actions())[1].sum() for _ in range(300))  # type: ignore[attr-defined]
print(f"In 300 steps the expert, which knows nothing of lava, earned {total / 64:.1f} in each world.")
