"""Record the expert as an offline dataset in Minari's format. It needs `pip install "minari[create,hdf5]"`.

Minari stores it in ~/.minari/datasets, or where MINARI_DATASETS_PATH says.
"""

from typing import Any

import gymnasium
import minari
import numpy as np

import cub3d.envs  # noqa: F401

NAME, EPISODES = "cub3d/maze/noisy-expert-v0", 100
NOISE = 0.1  # This share of actions is random, so that the data also shows how to recover from a mistake.

env: Any = minari.DataCollector(gymnasium.make("cub3d/Maze-v0", goal=True), record_infos=True)
rng = np.random.default_rng(0)
env.action_space.seed(0)
for seed in range(EPISODES):
    env.reset(seed=seed)
    terminated = truncated = False
    while not (terminated or truncated):
        action = env.action_space.sample() if rng.random() < NOISE else env.unwrapped.expert_actions()
        _, _, terminated, truncated, _ = env.step(action)
env.create_dataset(
    NAME, algorithm_name="shortest path", description="The expert in Maze, with some random actions."
)

dataset = minari.load_dataset(NAME)
print(f"{NAME} has {dataset.total_episodes} episodes and {dataset.total_steps} steps.")
