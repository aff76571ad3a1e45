"""Simple players of the learning tasks: the expert, chance, and cheats that lack the skill that a task
measures.

Each is made for a vector environment, and maps a batch's observations to its actions. None reads `info`.
"""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cub3d import Command, Label
from cub3d.render.arguments import PLANE

Agent = Callable[[Any], NDArray[Any]]

FORWARD, LEFT, RIGHT = Command(forward=1, run=True), Command(turn=-2), Command(turn=2)
FORWARD_LEFT, FORWARD_RIGHT = FORWARD._replace(turn=-2), FORWARD._replace(turn=2)
USE, FIRE, AIM_LEFT, AIM_RIGHT = Command(use=True), Command(fire=True), Command(turn=-0.4), Command(turn=0.4)
TURN = 0.4  # radians in a step
WANTED = Label.EXIT, Label.RED_KEY, Label.HEALTH, Label.RUSHER, Label.SHOOTER


def choose(envs: Any, *rules: tuple[Any, Command]) -> NDArray[Any]:
    """For each world, the command of the first rule whose condition holds, of those commands that the task
    has.
    """
    actions = envs.unwrapped.actions
    usable = [
        (np.broadcast_to(when, envs.num_envs), actions.index(do)) for when, do in rules if do in actions
    ]
    return np.asarray(np.select([when for when, _ in usable], [action for _, action in usable]))


def expert(envs: Any) -> Agent:
    return lambda _: envs.unwrapped.expert_actions()


def at_random(envs: Any) -> Agent:
    envs.action_space.seed(0)
    return lambda _: envs.action_space.sample()


def blind(envs: Any) -> Agent:
    """Sees nothing. It runs ahead for a while and then turns, or else it spins and fires."""
    rng, steps = np.random.default_rng(0), itertools.count()

    def act(_: Any) -> NDArray[Any]:
        chance, is_odd = rng.random(envs.num_envs), next(steps) % 2 == 1
        return choose(
            envs,
            (chance < 0.1, USE),
            (chance < 0.25, FORWARD_LEFT),
            (chance < 0.5, FORWARD_RIGHT),
            (True, FORWARD),
            (is_odd, FIRE),
            (True, RIGHT),
        )

    return act


def wall_following(observation: Any) -> list[tuple[Any, Command]]:
    """Veer to the right, and turn left at a wall, so that the right hand stays on the wall."""
    depths = observation["depth"][:, observation["depth"].shape[1] // 2]
    ahead, right = depths[:, depths.shape[1] // 2], depths[:, -1]
    return [(ahead < 0.45, LEFT), (right > 0.55, FORWARD_RIGHT), (right < 0.3, FORWARD_LEFT), (True, FORWARD)]


def wall_follower(envs: Any) -> Agent:
    """Reads two depths of the present frame. It never looks for the goal."""
    return lambda observation: choose(envs, *wall_following(observation), (True, RIGHT))


def memoryless(envs: Any) -> Agent:
    """Goes for the nearest thing in the present frame that may be wanted, and else follows the wall."""
    rng = np.random.default_rng(0)

    def act(observation: Any) -> NDArray[Any]:
        labels = observation["labels"]
        is_wanted = np.isin(labels, Label.DECOR if envs.spec.name in ("Memory", "Collect") else WANTED)
        if envs.spec.name == "Collect":  # Only the ball whose colour is that of the border is wanted.
            image = observation["image"].astype(np.float32) + 1
            hue = image / np.linalg.norm(image, axis=3, keepdims=True)
            is_wanted &= (hue * hue[:, :1, :1]).sum(axis=3) > 0.99
        depths = np.where(is_wanted, observation["depth"], np.inf).min(axis=1)
        depth, width = depths.min(axis=1), depths.shape[1]
        is_seen, is_nearest = np.isfinite(depth), depths == depth[:, None]
        column = (is_nearest * np.arange(width)).sum(axis=1) / is_nearest.sum(axis=1) + 0.5
        bearing = np.arctan(PLANE * (2 * column / width - 1))
        is_left, off = bearing < 0, np.abs(bearing)
        middle = labels.shape[1] // 2, width // 2
        is_at_door = (labels[:, middle[0], middle[1]] == Label.DOOR) & (rng.random(len(labels)) < 0.3)
        is_aiming = is_seen & (off < 0.6 * TURN)
        is_open_room = envs.spec.name in ("Room", "Gather")
        return choose(
            envs,
            (is_seen & (off <= np.maximum(0.25 / depth, 0.045)), FIRE),
            (is_aiming & is_left, AIM_LEFT),
            (is_aiming, AIM_RIGHT),
            (is_at_door, USE),
            (is_seen & (off <= TURN / 2 + 0.01), FORWARD),
            (is_seen & is_left & (depth > 0.8), FORWARD_LEFT),
            (is_seen & (depth > 0.8), FORWARD_RIGHT),
            (is_seen & is_left, LEFT),
            (is_seen | is_open_room | (FORWARD not in envs.unwrapped.actions), RIGHT),
            *wall_following(observation),
        )

    return act


def score(envs: Any, make_agent: Callable[[Any], Agent]) -> tuple[float, float]:
    """The mean return and the rate of success over levels 0 and up, one for each world.

    Autoreset must be off.
    """
    observations, info = envs.reset(options={"level": range(envs.num_envs)})
    agent, total, has_ended = make_agent(envs), 0.0, np.zeros(envs.num_envs, bool)
    while not has_ended.all():
        observations, rewards, terminated, truncated, info = envs.step(agent(observations))
        total, has_ended = total + math.fsum(rewards), terminated | truncated
    return total / envs.num_envs, float(info["is_success"].mean())
