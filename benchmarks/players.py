"""Scripted players for the learning tasks. Each is made for one episode, and maps observations to actions."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from cub3d import Label
from cub3d.render.arguments import PLANE

FORWARD, LEFT, RIGHT, FORWARD_LEFT, FORWARD_RIGHT, USE = range(6)
FIRE, AIM_LEFT, AIM_RIGHT = 0, 3, 4
TURN = 0.4  # A turning action turns by this many radians.

Info = dict[str, Any]
Cell = tuple[int, int]
Player = Callable[[Any, Info], int]


def steer(bearing: float, distance: float) -> int:
    """Head for a point `bearing` radians to the right. Turn on the spot if running would circle it."""
    if abs(bearing) <= TURN / 2 + 0.01:
        return FORWARD
    if abs(bearing) < 1.5 * TURN and distance > 0.8:
        return FORWARD_LEFT if bearing < 0 else FORWARD_RIGHT
    return LEFT if bearing < 0 else RIGHT


class Navigator:
    """Reads the map, and takes the shortest path to the key, if there is one, and then to the right exit."""

    def __init__(self, env: Any) -> None:
        scene = env.unwrapped.copy_world().scene
        legend = scene.legend
        self.glyphs = {
            (x, y): chr(code) for y, row in enumerate(scene.grid.tolist()) for x, code in enumerate(row)
        }
        self.kinds = {cell: legend[glyph] for cell, glyph in self.glyphs.items()}
        self.has_key_to_fetch = any(kind.endswith("key") for kind in self.kinds.values())
        self.paths: dict[str, dict[Cell, Cell]] = {}
        self.has_opened = False

    def path_to(self, glyphs: str) -> dict[Cell, Cell]:
        """Map each cell to the next cell on its shortest path to one of these glyphs."""
        if glyphs not in self.paths:
            next_cell = self.paths[glyphs] = {
                cell: cell for cell, glyph in self.glyphs.items() if glyph in glyphs
            }
            waiting = deque(next_cell)
            while waiting:
                x, y = waiting.popleft()
                for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                    if near not in next_cell and self.kinds[near] != "wall":
                        next_cell[near] = x, y
                        waiting.append(near)
        return self.paths[glyphs]

    def __call__(self, observation: Any, info: Info) -> int:
        x, y, angle = info["pose"].tolist()
        fetching = self.has_key_to_fetch and not (info["red_key"] or info["blue_key"])
        cell = self.path_to("KL" if fetching else "Y" if info["blue_key"] else "X")[int(x), int(y)]
        east, south = cell[0] + 0.5 - x, cell[1] + 0.5 - y
        action = steer(math.remainder(math.atan2(south, east) - angle, math.tau), math.hypot(east, south))
        self.has_opened |= "door" in info["events"]
        is_at_door = self.kinds[cell] == "red-door" and not self.has_opened
        return USE if is_at_door and action == FORWARD else action


def nearest(observation: Any, *labels: Label) -> tuple[float, float] | None:
    """Return the bearing and the depth of the nearest thing in view that has one of these labels."""
    shown = np.logical_or.reduce([observation["labels"] == label for label in labels])
    if not shown.any():
        return None
    depths = np.where(shown, observation["depth"], np.inf).min(axis=0)
    middle = np.flatnonzero(depths == depths.min()).mean() + 0.5
    return math.atan(PLANE * (2 * middle / len(depths) - 1)), float(depths.min())


def gatherer(observation: Any, info: Info) -> int:
    """Runs at the nearest health kit in view, or looks for one."""
    kit = nearest(observation, Label.HEALTH)
    return RIGHT if kit is None else steer(*kit)


def defender(observation: Any, info: Info) -> int:
    """Shoots the nearest enemy in view, or looks for one."""
    bearing, depth = nearest(observation, Label.RUSHER, Label.SHOOTER) or (math.pi, 1)
    if abs(bearing) <= max(0.25 / depth, 0.045):
        return FIRE
    if abs(bearing) < 0.6 * TURN:
        return AIM_LEFT if bearing < 0 else AIM_RIGHT
    return LEFT if bearing < 0 else RIGHT


def scripted(env: Any) -> Player:
    """Return the player for this task. Gather and Defend must have depth and labels in their observations."""
    return {"Gather": gatherer, "Defend": defender}.get(env.spec.kwargs["task"]) or Navigator(env)


def at_random(env: Any) -> Player:
    return lambda *_: int(env.action_space.sample())


def play(env: Any, make_player: Callable[[Any], Player], seed: int) -> tuple[float, bool]:
    """Play one episode. Give its total reward, and whether it was a success."""
    observation, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    player, total = make_player(env), 0.0
    while True:
        observation, reward, terminated, truncated, info = env.step(player(observation, info))
        total += reward
        if terminated or truncated:
            return total, info["is_success"]
