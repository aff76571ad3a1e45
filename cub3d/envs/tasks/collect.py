"""Fetch one ball after another in a maze of rooms, by the rules of Memory Maze.

Those are from Pasukonis, Lillicrap and Hafner, "Evaluating Long-Term Memory in 3D Mazes", 2022.
"""

import functools
import itertools
import math
import random
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

import cub3d
from cub3d.envs.task import WALKING, Task
from cub3d.envs.worlds import Worlds

Cell = tuple[int, int]
Item = TypeVar("Item")


class MazeSize(NamedTuple):
    balls: int
    steps: int  # in an episode, at the default frame skip
    max_rooms: int
    room_sides: tuple[int, ...]


SIZES = {
    9: MazeSize(3, 1000, 6, (3, 5)),
    11: MazeSize(4, 2000, 6, (3, 5)),
    13: MazeSize(5, 3000, 6, (3, 5)),
    15: MazeSize(6, 4000, 9, (3,)),
}
COLOURS = {
    "red": (216, 32, 32),
    "green": (36, 184, 56),
    "blue": (36, 104, 240),
    "purple": (152, 44, 216),
    "yellow": (236, 216, 40),
    "cyan": (36, 204, 220),
}
BALLS = np.frombuffer(b"PQRTUV", np.uint8)  # the glyph of each colour
BORDERS = np.zeros((256, 3), np.uint8)
BORDERS[BALLS] = list(COLOURS.values())
WALLS = "temple_block timber_planks steel_plate brick_worn lab_tile cave_rock garden_drystone castle_mossy"
STEPS_PER_SECOND = 15
ROOM_TRIES = 100
LOOP_CHANCE = 0.15  # that a room gets a doorway where one is not needed


class Collect(Task):
    """The image's border has the colour of the ball to fetch. Each pays 1, and then another is chosen."""

    actions = (cub3d.Command(), *WALKING)

    def __init__(self, size: int = 9) -> None:
        """`size` is the side of the maze without its outer wall, as in Memory Maze."""
        if size not in SIZES:
            raise ValueError(f"size must be 9, 11, 13 or 15, not {size!r}")
        self.size = int(size)
        self.time_limit, self.max_depth = SIZES[size].steps / STEPS_PER_SECOND, 1.5 * (size + 2)

    def level(self, number: int) -> cub3d.Scene:
        rng, side, count = random.Random(number), self.size + 2, SIZES[self.size].balls
        rooms: list[list[Cell]] = []
        while len(rooms) < count:
            rooms = place_rooms(rng, self.size)
        # Each ninth of the maze has walls of its own, as a landmark.
        walls, floor = shuffled(rng, list("123456789")), connect(rng, rooms, self.size)
        grid = [
            ["0" if (x, y) in floor else walls[3 * y // side * 3 + 3 * x // side] for x in range(side)]
            for y in range(side)
        ]
        for room, ball in zip(shuffled(rng, rooms), BALLS[:count].tolist(), strict=False):
            x, y = shuffled(rng, room)[0]
            grid[y][x] = chr(ball)
        x, y = shuffled(rng, [(x, y) for room in rooms for x, y in room if grid[y][x] == "0"])[0]
        grid[y][x] = "N"
        return theme().build(["".join(row) for row in grid])

    def start(self, worlds: Worlds) -> None:
        ball, turn = worlds.random(2).T
        worlds.goal = BALLS[(ball * SIZES[self.size].balls).astype(int)]
        worlds.move(np.column_stack([worlds.pose[:, :2], turn * math.tau]))

    def reward(self, worlds: Worlds) -> tuple[NDArray[np.bool_], bool]:
        is_fetched, count = worlds.touched == worlds.goal, SIZES[self.size].balls
        if is_fetched.any():
            other = np.searchsorted(BALLS, worlds.goal) + 1 + (worlds.random() * (count - 1)).astype(int)
            worlds.goal = np.where(is_fetched, BALLS[other % count], worlds.goal)
        return is_fetched, False

    def overlay(self, worlds: Worlds, images: NDArray[np.uint8]) -> None:
        height, width = images.shape[1:3]
        thickness = max(1, min(height, width) // 32)
        # To copy from a whole row of the colour is several times as fast as to broadcast three bytes.
        rows = np.tile(BORDERS[worlds.goal], width).reshape(-1, 1, width, 3)
        images[:, :thickness] = images[:, -thickness:] = rows
        images[:, :, :thickness] = images[:, :, -thickness:] = rows[:, :, :thickness]


@functools.cache
def theme() -> cub3d.Theme:
    lines = [f"{side} castle_ashlar.xpm" for side in ("NO", "SO", "WE", "EA")] + [
        "F 64,64,64",
        "C 170,170,170",
    ]
    lines += [f"TILE {digit} wall {name}.xpm" for digit, name in enumerate(WALLS.split(), 2)]
    lines += [
        f"TILE {chr(ball)} decor size=0.6 decor_orb_{name}.xpm"
        for ball, name in zip(BALLS, COLOURS, strict=True)
    ]
    return cub3d.Theme("\n".join(lines), stock_only=True)


def shuffled(rng: random.Random, items: list[Item]) -> list[Item]:
    """Python promises the same numbers in every release only from `random()`, so `shuffle` will not do."""
    return sorted(items, key=lambda _: rng.random())


def place_rooms(rng: random.Random, size: int) -> list[list[Cell]]:
    """Rooms that do not touch. Their corners are on odd cells, where corridors can meet them."""
    rooms: list[list[Cell]] = []
    taken: set[Cell] = set()
    sides = SIZES[size].room_sides
    for _ in range(ROOM_TRIES):
        width, height = (sides[int(rng.random() * len(sides))] for _ in range(2))
        west, north = (1 + 2 * int(rng.random() * ((size - side) // 2 + 1)) for side in (width, height))
        cells = itertools.product(range(west, west + width), range(north, north + height))
        if (west, north) not in taken and taken.isdisjoint(room := list(cells)):
            rooms.append(room)
            taken.update(room)
            if len(rooms) == SIZES[size].max_rooms:
                break
    return rooms


def connect(rng: random.Random, rooms: list[list[Cell]], size: int) -> set[Cell]:
    """All the floor: the rooms, joined by a random spanning tree of corridors and a few loops, with no dead
    ends.
    """
    junctions = [(x, y) for x in range(1, size + 1, 2) for y in range(1, size + 1, 2)]
    in_rooms = {cell for room in rooms for cell in room}
    groups = {cell: [cell] for cell in junctions}  # Kruskal's algorithm: the cells that are joined to each.
    for room in rooms:
        groups.update(dict.fromkeys(room, room.copy()))
    floor = in_rooms | {*junctions}
    links = [((x, y), (x + dx, y + dy)) for x, y in junctions for dx, dy in ((2, 0), (0, 2))]
    for first, second in shuffled(rng, [link for link in links if max(link[1]) <= size]):
        is_needed = groups[first] is not groups[second]
        if is_needed:
            groups[first] += groups[second]
            groups.update(dict.fromkeys(groups[second], groups[first]))
        if is_needed or ((first in in_rooms or second in in_rooms) and rng.random() < LOOP_CHANCE):
            floor.add(((first[0] + second[0]) // 2, (first[1] + second[1]) // 2))
    unchecked = list(floor - in_rooms)
    while unchecked:
        x, y = unchecked.pop()
        neighbours = floor.intersection([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
        if (x, y) in floor and len(neighbours) <= 1:
            floor.remove((x, y))
            unchecked += neighbours
    return floor
