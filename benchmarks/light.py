"""The time to the first frame of lit scenes, up to the worst that the limits allow."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import cub3d
from benchmarks.frames import FULL_HD
from benchmarks.scenes import FLOOR, OUTDOORS, PLAIN, PLAYER, Glyphs, walled, write_scene
from benchmarks.timing import best_seconds, frame_buffers, heading, row

HILLS = "abcdefgh"
TILES = "AMBIENT 20,20,30\nTILE G grate\nTILE D door\nTILE R floor top=2 ceiling=ceiling_beams.xpm\n"
TILES += "".join(f"TILE {glyph} floor z={i / 16} top={3 + i / 8}\n" for i, glyph in enumerate(HILLS))


def scattered(side: int, glyphs: str, share: float, lamps: int) -> Glyphs:
    """A square with `glyphs` on this share of its floor, and so many lamps, all at random."""
    grid, rng = walled(side), np.random.default_rng(side)
    is_chosen = (grid == FLOOR) & (rng.random(grid.shape) < share)
    grid[is_chosen] = rng.choice(list(glyphs.encode()), is_chosen.sum())
    grid.flat[rng.choice(np.flatnonzero(~np.isin(grid, list(b"1N"))), lamps, replace=False)] = ord("L")
    return grid


def spaced(side: int, gap: int, glyphs: str = "0", share: float = 1) -> Glyphs:
    """The same as `scattered`, with a lamp every `gap` cells."""
    grid = scattered(side, glyphs, share, 0)
    lamps = grid[1:-1, 1:-1][gap // 2 :: gap, gap // 2 :: gap]
    lamps[lamps != PLAYER] = ord("L")
    return grid


def lit(kind: str, reach: float, header: str = PLAIN) -> str:
    """A header in which L is a lamp."""
    image = {"decor": "decor_lamp.xpm", "wall": "brick_red.xpm", "floor": ""}[kind]
    return f"{header}{TILES}TILE L {kind} light=40,25,10,{reach} {image}\n"


def cases() -> Iterator[tuple[str, Glyphs, str]]:
    """Yield each case's name, grid and header. All but the first two come close to the limit on light."""
    rough, lifts = HILLS + "R", OUTDOORS + "TILE U lift to=1 top=3\n"
    yield "1,024 lamps of reach 6", spaced(194, 6), lit("decor", 6)
    # This is about the most light that still gets the best shadows.
    yield "3,969 of them, 10% pillars", spaced(821, 13, "1", 0.1), lit("decor", 6)
    yield "23,409 of them among hills and roofs", spaced(1990, 13, rough), lit("decor", 6, OUTDOORS)
    for name, glyphs in ("grates", "G"), ("pillars", "1"), ("doors", "D"):
        yield f"90 wall lights of reach 100, 5% {name}", scattered(201, glyphs, 0.05, 90), lit("wall", 100)
    yield "the same among hills", scattered(201, HILLS, 1, 90), lit("wall", 100)
    yield "the same among hills and roofs", scattered(201, rough, 1, 90), lit("wall", 100, OUTDOORS)
    yield "the same with lifts", scattered(201, rough + "U", 1, 90), lit("wall", 100, lifts)
    yield "150 x 150 of glowing floor, reach 6", spaced(152, 1), lit("floor", 6)
    yield "660 x 660 of glowing floor, reach 1.5", spaced(662, 1), lit("floor", 1.5)
    yield "2,000 x 2,000 of glowing floor, reach 0.5", spaced(2001, 1), lit("floor", 0.5)
    yield "100 lamps of reach 99 on 2,000 x 2,000", spaced(2002, 200), lit("decor", 99)
    yield "100 wall lights there, hills and roofs", spaced(2002, 200, rough), lit("wall", 99, OUTDOORS)
    yield "440,000 wall lights of reach 1.5 there", spaced(2001, 3, rough), lit("wall", 1.5, OUTDOORS)
    yield "440,000 lamps of reach 1.5, 50% doors", spaced(2001, 3, "D", 0.5), lit("decor", 1.5)
    yield "23,000 lamps of reach 6 on 5,600 x 5,600", spaced(5600, 37), lit("decor", 6)


def run(folder: Path) -> None:
    heading("The first frame of a lit scene", "1920x1080", "ms", "fills", "loaded again, fills")
    frame = frame_buffers(*FULL_HD)[0]
    fill = best_seconds(lambda: frame.view(np.uint32).fill(0x12345678), rounds=50)
    renderer = cub3d.Renderer(*FULL_HD, threads=1)
    for name, grid, header in cases():
        path, seconds = write_scene(folder / "lit.cub", grid, header), []
        for _ in range(2):
            world, start = cub3d.World(cub3d.load(path)), time.thread_time()
            renderer.render(world, frame)
            seconds.append(time.thread_time() - start)
        row(name, seconds[0] * 1e3, seconds[0] / fill, seconds[1] / fill)
