"""Frame times for the worst cases: the scenes and views that cost the renderer most."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import cub3d
from benchmarks.frames import FULL_HD, our_seconds
from benchmarks.scenes import FLOOR, OUTDOORS, PLAIN, Glyphs, walled, world_of
from benchmarks.timing import best_seconds, frame_buffers, heading, row

TURNS = np.linspace(-0.6, 0.6, 12) - np.pi / 2
LIT = f"{OUTDOORS}AMBIENT 40,40,60\n"
CLEAR_AIR = OUTDOORS.partition("FOG")[0]
STAIRS = "TILE A floor z=0.125 top=3\nTILE B floor z=0.25 top=3\nTILE C floor top=3\n"


def filled(side: int, glyphs: bytes, every: int = 1) -> Glyphs:
    """A walled square in which one row of every `every` is filled, with each of the glyphs in turn."""
    grid = walled(side)
    rows = grid[1:-3:every, 1:-1]
    np.copyto(rows, np.resize(np.frombuffer(glyphs, np.uint8), (len(rows), 1)), where=rows == FLOOR)
    return grid


def scattered(side: int, glyphs: bytes) -> Glyphs:
    """A walled square in which each cell has one of the glyphs, at random."""
    grid = walled(side)
    np.copyto(
        grid,
        np.random.default_rng(0).choice(np.frombuffer(glyphs, np.uint8), grid.shape),
        where=grid == FLOOR,
    )
    return grid


def hills(side: int) -> tuple[Glyphs, str]:
    """Return rolling ground of 24 heights, and the TILE lines for it."""
    down, across = np.indices((side, side)) / 13
    levels = ((2 + np.sin(across + np.sin(down / 3)) + np.sin(down * 0.7)) * 5.99).astype(np.uint8)
    grid = walled(side)
    np.copyto(grid, levels + ord("a"), where=grid == FLOOR)
    return grid, "".join(f"TILE {ord('a') + level:c} floor z={level / 8}\n" for level in range(24))


def cases() -> Iterator[tuple[str, Glyphs, str]]:
    """Yield the name, the grid and the header of each scene. It is seen from the middle of its south edge."""
    yield "nose against a wall", walled(3), PLAIN
    grid = walled(9)
    grid[[2, 3, 6], 4] = ord("T")
    yield "a sprite that fills the screen, before two more", grid, f"{PLAIN}TILE T decor decor_tree.xpm"
    yield "rays across 4,000 open cells", walled(4000), PLAIN
    yield "a floor of 10,000 pickups", filled(103, b"/"), PLAIN
    grid = walled(131)
    grid[2:-2:4, 2:-2:4] = ord("L")
    yield "1,024 lamps", grid, f"{LIT}TILE L decor light=255,160,60,5 decor_lamp.xpm"
    yield "a corridor of 200 panes of glass", filled(403, b"G", 2)[:, 199:204], f"{PLAIN}TILE G glass"
    yield "a hall with 100 walls of glass", filled(403, b"G", 4), f"{PLAIN}TILE G glass"
    yield "a hall with 100 walls of grates", filled(403, b"G", 4), f"{PLAIN}TILE G grate"
    yield "stairs across 4,000 cells, roofed", filled(4000, b"ABAC"), PLAIN + STAIRS
    tiles = "TILE a floor top=2\nTILE b floor top=2.25\nTILE c floor z=0.125 top=2.5"
    yield "a random floor and ceiling in each of 300 x 300 cells", scattered(300, b"abc"), PLAIN + tiles
    for name, grid, tiles in landscapes():
        yield f"{name}, in fog", grid, OUTDOORS + tiles
        yield f"{name}, in clear air", grid, CLEAR_AIR + tiles


def landscapes() -> Iterator[tuple[str, Glyphs, str]]:
    """Yield the name, the grid and the TILE lines of each scene under the sky."""
    grid = walled(200)
    grid[(np.indices(grid.shape).sum(axis=0) % 2 == 0) & (grid == FLOOR)] = ord("T")
    yield "a chequered floor, 200 cells a side", grid, "TILE T floor floor_sand.xpm"
    yield "hills of 24 heights, 500 cells a side", *hills(500)
    yield "stairs across 4,000 cells", filled(4000, b"ABAC"), STAIRS
    tiles = "TILE a lift z=0.1 to=2 top=3\nTILE b lift z=0.2 to=3 top=4\nTILE c lift z=-0.1 to=1 top=3"
    yield "30,000 lifts", scattered(200, b"0abc"), tiles
    grid = walled(4000, 0.2)
    grid[-2, 1999:2002] = ord("T")
    yield "a maze of 4,000 cells a side, from a tower", grid, "TILE T floor z=3 top=3.1"
    grid = scattered(200, b"1" * 8 + b"0" * 31 + b"P")
    grid[-2, 99:102] = ord("T")
    tiles = "AMBIENT 200,200,200\nTILE T floor z=3 top=3.1\nTILE P decor size=1.5 decor_tree.xpm"
    yield "a maze with 1,000 trees, from a tower", grid, tiles


def run(folder: Path) -> None:
    heading("Worst cases", "1920x1080", "ms", "all threads, ms", "fills")
    buffers = frame_buffers(*FULL_HD)[:2]
    fill = best_seconds(lambda: buffers[0].view(np.uint32).fill(0x12345678), rounds=50)
    for name, grid, header in cases():
        grid[:, [0, -1]] = grid[0, 0]
        world = world_of(folder, grid, header)
        poses = [cub3d.Pose(grid.shape[1] / 2, len(grid) - 1.8, turn) for turn in TURNS]
        one, every = (our_seconds(world, buffers, poses, threads) for threads in (1, None))
        row(name, one * 1e3, every * 1e3, one / fill)
