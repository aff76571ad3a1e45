"""The table of tasks. `_levels` lays out their levels, and `_rules` plays them."""

from collections.abc import Callable
from typing import NamedTuple

from cub3d.envs._levels import Glyph, Goal
from cub3d.sim.world import Command

MAX_SIZE = 255

WALKING = (
    Command(forward=1, run=True),
    Command(turn=-2),
    Command(turn=2),
    Command(forward=1, turn=-2, run=True),
    Command(forward=1, turn=2, run=True),
)
USE, FIRE = Command(use=True), Command(fire=True)
AIMING = (Command(turn=-0.4), Command(turn=0.4))
EVERYTHING = (
    *WALKING,
    USE,
    FIRE,
    *AIMING,
    Command(forward=-1, run=True),
    Command(strafe=-1, run=True),
    Command(strafe=1, run=True),
    Command(forward=1, run=True, jump=True),
    Command(forward=1, run=True, crouch=True),
    Command(look=0.4),
    Command(look=-0.4),
    Command(),
)


class Task(NamedTuple):
    goal: Goal
    actions: tuple[Command, ...]
    seconds: Callable[[int], float]  # the time limit, by size
    size: int = 0  # by default
    least_size: int = 0
    glyphs: tuple[Glyph, ...] = ()  # that its levels hold, besides floor, wall and spawn


TASKS = {
    "Room": Task(Goal.ROOM, WALKING, lambda size: 1 + size / 2, 9, 5, (Glyph.EXIT,)),
    "Maze": Task(Goal.MAZE, WALKING, lambda size: size * size / 4, 11, 5, (Glyph.EXIT,)),
    "KeyDoor": Task(
        Goal.KEY_DOOR,
        (*WALKING, USE),
        lambda size: 3 * size,
        9,
        7,
        (Glyph.EXIT, Glyph.RED_KEY, Glyph.RED_DOOR),
    ),
    "Memory": Task(
        Goal.MEMORY,
        WALKING,
        lambda size: size,
        13,
        11,
        (Glyph.EXIT, Glyph.BLUE_EXIT, Glyph.RED_KEY, Glyph.BLUE_KEY, Glyph.RED_WALL, Glyph.BLUE_WALL),
    ),
    "Gather": Task(Goal.GATHER, WALKING, lambda _: 60, 13, 5, (Glyph.KIT,)),
    "Defend": Task(
        Goal.DEFEND, (FIRE, *WALKING[1:3], *AIMING), lambda _: 60, 15, 7, (Glyph.RUSHER, Glyph.SHOOTER)
    ),
    "Scene": Task(Goal.SCENE, EVERYTHING, lambda _: 300),
}
