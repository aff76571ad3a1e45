"""Delayed match to sample: see a ball, wait, and then go to the ball of the same colour."""

import functools
import math
import numbers
import random

import numpy as np
from numpy.typing import NDArray

import cub3d
from cub3d.envs.task import Task
from cub3d.envs.worlds import Worlds

HEADER = """\
NO castle_ashlar.xpm
SO castle_ashlar.xpm
WE castle_ashlar.xpm
EA castle_ashlar.xpm
F 64,64,64
C 170,170,170
TILE 2 wall temple_block.xpm
TILE 3 wall timber_planks.xpm
TILE 4 wall steel_plate.xpm
TILE P decor size=0.6 decor_orb_red.xpm
TILE Q decor size=0.6 decor_orb_blue.xpm
TILE R decor size=0.8 decor_orb_red.xpm
TILE B decor size=0.8 decor_orb_blue.xpm
"""
# `?` is the cue, which is P or Q. `<` and `>` are the choices, R and B in either order.
ROOM = """\
#########
#0000000#
#00<0>00#
#0000000#
#0000000#
#000?000#
#000N000#
#########"""
CUE_SECONDS, CHOICE_SECONDS = 0.5, 5
TICKS_PER_SECOND = 60


class Memory(Task):
    """The player is held still until the choice, so that no pose can stand in for a memory of the cue.

    Levels 2n and 2n + 1 differ only in the cue.
    """

    state = {"pose": (0.0, 0.0, 0.0), "is_choosing": False}  # noqa: RUF012
    max_depth = 14

    def __init__(self, delay: float = 2) -> None:
        if isinstance(delay, bool) or not isinstance(delay, numbers.Real):
            raise TypeError(f"delay must be a number of seconds, not {type(delay).__name__}")
        if not 0 <= delay <= 3600:
            raise ValueError(f"delay must be from 0 to 3,600 seconds, not {delay}")
        self.delay: float = float(delay)
        self.time_limit = CUE_SECONDS + self.delay + CHOICE_SECONDS

    def level(self, number: int) -> cub3d.Scene:
        rng = random.Random(number // 2)
        left, right = "RB" if rng.random() < 0.5 else "BR"
        room = ROOM.replace("?", "PQ"[number % 2]).replace("<", left).replace(">", right)
        room = "".join("11234"[int(5 * rng.random())] if glyph == "#" else glyph for glyph in room)
        return theme().build(room.splitlines())

    def start(self, worlds: Worlds) -> None:
        # The start must not give the cue away. The cue is the lowest bit of the level's number, and
        # `worlds.random` depends on that bit, so it is not used here.
        for row, number in enumerate(worlds.level.tolist()):
            rng = random.Random(f"pose {number // 2}")
            x, y, turn = (rng.uniform(-1, 1) for _ in range(3))
            worlds.state["pose"][row] = 4.5 + 0.15 * x, 6.6 + 0.15 * y, 1.5 * math.pi + 0.1 * turn
        worlds.move(worlds.state["pose"])
        worlds.goal = np.where(worlds.level % 2, ord("B"), ord("R"))
        for glyph in "RB":
            worlds.remove(glyph)

    def reward(self, worlds: Worlds) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        is_held, seconds = ~worlds.state["is_choosing"], worlds.ticks / TICKS_PER_SECOND
        has_chosen = (worlds.touched == ord("R")) | (worlds.touched == ord("B"))
        rewards = np.select([worlds.touched == worlds.goal, has_chosen], [1.0, -1.0])
        worlds.move(worlds.state["pose"], where=is_held)
        for glyph in "PQ":
            worlds.remove(glyph, where=is_held & (seconds >= CUE_SECONDS))
        is_due = is_held & (seconds >= CUE_SECONDS + self.delay)
        for glyph in "RB":
            worlds.restore(glyph, where=is_due)
        worlds.state["is_choosing"] |= is_due
        return rewards, has_chosen


@functools.cache
def theme() -> cub3d.Theme:
    return cub3d.Theme(HEADER, stock_only=True)
