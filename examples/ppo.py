"""Learn a task from pixels with PPO. It needs PyTorch and cub3d's extra `gym`.

    python examples/ppo.py Maze --steps 410000
    torchrun --nproc-per-node 2 --master-addr 127.0.0.1 --master-port 29500 examples/ppo.py Room

Under torchrun, each process plays worlds of its own, and their gradients are averaged.
"""

import argparse
import os
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from torch import distributed, nn
from torch.distributions import Categorical

import cub3d.envs  # noqa: F401

WORLDS, HORIZON, EPOCHS, MINIBATCH = 64, 32, 2, 256
LEARNING_RATE, GAMMA, LAMBDA, CLIP, ENTROPY = 1e-3, 0.98, 0.9, 0.2, 0.01
TRAINING_LEVELS, TEST_LEVELS = range(1000, 10**9), range(1000)


def make_network(actions: int) -> Any:
    """From (n, 64, 64, 3) pixels to the logits of the actions and, last, the value."""
    layers = [nn.Conv2d(3, 16, 4, 4), nn.ReLU(), nn.Conv2d(16, 32, 4, 2), nn.ReLU(), nn.Flatten()]
    return nn.Sequential(*layers, nn.Linear(32 * 7 * 7, 128), nn.ReLU(), nn.Linear(128, actions + 1))


def judge(network: Any, frames: Any) -> tuple[Any, Any]:
    outputs = network(torch.as_tensor(frames).permute(0, 3, 1, 2).float().div_(64).sub_(2))
    return Categorical(logits=outputs[:, :-1], validate_args=False), outputs[:, -1]


@torch.no_grad()  # type: ignore[untyped-decorator]
def collect(network: Any, envs: Any, frames: Any, tally: Any) -> tuple[Any, list[Any]]:
    """Play on from `frames`. Returns the last frames, and the columns of a table with a row for each step."""
    steps = []
    for _ in range(HORIZON):
        policy, value = judge(network, frames)
        action = policy.sample()
        later, reward, terminated, truncated, info = envs.step(action.numpy())
        reward, ended = torch.tensor(reward, dtype=torch.float32), terminated | truncated
        if (cut := truncated & ~terminated).any():  # these would have gone on
            reward[cut] += GAMMA * judge(network, np.stack(info["final_obs"][cut]))[1]
        if ended.any():
            tally += torch.tensor([info["final_info"]["is_success"].sum(), ended.sum()])
        steps.append(
            (torch.as_tensor(frames), action, policy.log_prob(action), value, reward, torch.tensor(~ended))
        )
        frames = later
    seen, actions, log_odds, values, rewards, goes_on = map(torch.stack, zip(*steps, strict=True))
    advantages, advantage, next_value = torch.zeros_like(values), 0, judge(network, frames)[1]
    for t in reversed(range(HORIZON)):
        advantage = rewards[t] - values[t] + GAMMA * goes_on[t] * (next_value + LAMBDA * advantage)
        advantages[t], next_value = advantage, values[t]
    return frames, [
        column.flatten(0, 1) for column in (seen, actions, log_odds, advantages, advantages + values)
    ]


def improve(network: Any, optimiser: Any, table: list[Any]) -> None:
    for _ in range(EPOCHS):
        for rows in torch.randperm(WORLDS * HORIZON).split(MINIBATCH):
            frames, actions, log_odds, advantages, returns = (column[rows] for column in table)
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            policy, values = judge(network, frames)
            ratios = (policy.log_prob(actions) - log_odds).exp()
            gain = torch.minimum(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
            optimiser.zero_grad()
            ((values - returns).square() - gain - ENTROPY * policy.entropy()).mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimiser.step()


@torch.no_grad()  # type: ignore[untyped-decorator]
def success_on_test_levels(name: str, network: Any) -> float:
    """With no network, it plays at random."""
    envs = gymnasium.make_vec(name, len(TEST_LEVELS), threads=1, autoreset_mode="Disabled")
    frames, info = envs.reset(options={"level": TEST_LEVELS})
    envs.action_space.seed(0)
    playing = np.ones(envs.num_envs, bool)
    while playing.any():
        actions = envs.action_space.sample()
        if network:
            actions[playing] = judge(network, frames[playing])[0].sample()
        frames, _, terminated, truncated, info = envs.step(actions)
        playing = ~(terminated | truncated)
    return float(info["is_success"].mean())


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn a task from pixels with PPO.")
    parser.add_argument("task", nargs="?", default="Room")
    parser.add_argument("--steps", type=int, default=82_000, help="over all processes")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    name = f"cub3d/{arguments.task}-v0"
    rank, processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    seed = arguments.seed * processes + rank
    torch.set_num_threads(1)
    torch.manual_seed(seed)

    envs: Any = gymnasium.make_vec(name, WORLDS, threads=1, levels=TRAINING_LEVELS, autoreset_mode="SameStep")
    frames, _ = envs.reset(seed=seed * WORLDS)  # its worlds take this seed and those that follow
    network = shared = make_network(envs.single_action_space.n).to(memory_format=torch.channels_last)
    if processes > 1:
        distributed.init_process_group("gloo")
        shared = nn.parallel.DistributedDataParallel(network)
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, eps=1e-5)

    steps_a_round = WORLDS * HORIZON * processes
    rounds = max(1, arguments.steps // steps_a_round)
    tally = torch.zeros(2)  # successes and episodes
    for done in range(1, rounds + 1):
        frames, table = collect(network, envs, frames, tally)
        improve(shared, optimiser, table)
        if done % max(1, rounds // 10) == 0:
            if processes > 1:
                distributed.all_reduce(tally)
            if rank == 0 and tally[1]:
                clock, share = time.process_time(), tally[0] / tally[1]
                print(
                    f"{done * steps_a_round:9} steps {clock:6.1f} s {share:6.1%} of {tally[1]:.0f}",
                    flush=True,
                )
            tally.zero_()
    if processes > 1:
        distributed.destroy_process_group()
    if rank == 0:
        trained, untrained = success_on_test_levels(name, network), success_on_test_levels(name, None)
        print(f"On {len(TEST_LEVELS)} unseen levels: {trained:.1%}, against {untrained:.1%} at random")


if __name__ == "__main__":
    main()
