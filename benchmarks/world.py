"""The time that tilt, light, heights and grates each add to a frame."""

from pathlib import Path

import numpy as np

import cub3d
from benchmarks.frames import FULL_HD, our_seconds
from benchmarks.scenes import FLOOR, WALL, Glyphs, poses_in, walled, world_of
from benchmarks.timing import best_seconds, frame_buffers, heading, row

HEADER = """NO castle_ashlar.xpm
SO castle_ashlar.xpm
WE brick_red.xpm
EA brick_red.xpm
F floor_flagstone.xpm
C ceiling_beams.xpm
FOG 12,10,24 32
"""
LIGHT = "AMBIENT 50,50,80\nTILE L decor light=255,170,80,6 decor_lamp.xpm\n"
HEIGHTS = "TILE H floor top=3\nTILE P floor z=-0.25 top=2 floor_sand.xpm\nTILE T floor z=0.25 top=2\n"
ROOM = 8  # cells from one wall to the next


def halls(has_heights: bool) -> Glyphs:
    """A grid of 25 rooms with doorways. Each room has a lamp, a window and a treasure.

    With heights, each also has a dais, and may be a tall hall or a pit.
    """
    grid, rng = walled(5 * ROOM + 1), np.random.default_rng(0)
    for top, left in (np.argwhere(np.ones((5, 5))) * ROOM).tolist():
        room = grid[top : top + ROOM, left : left + ROOM]
        room[1:, 1:] = ord(rng.choice(list("0HP"))) if has_heights else FLOOR
        room[2:4, 4:7] = ord("T") if has_heights else FLOOR
        room[0], room[:, 0], room[6, 2], room[5, 6] = WALL, WALL, ord("L"), ord("/")
        room[0, 3:5] = FLOOR if top else WALL
        room[4:6, 0], room[2, 0] = (FLOOR, ord("G")) if left else (WALL, WALL)
    grid[2 * ROOM + 5, 2 * ROOM + 4] = ord("N")
    return grid


def halls_with(folder: Path, features: str) -> cub3d.World:
    header = HEADER + (LIGHT if "light" in features else "TILE L decor decor_lamp.xpm\n")
    header += HEIGHTS * ("heights" in features) + ("TILE G grate" if "grates" in features else "TILE G wall")
    world = world_of(folder, halls("heights" in features), header)
    world.pitch = 0.3 * ("tilt" in features)
    return world


def run(folder: Path) -> None:
    heading("Light and height", "1920x1080, fog", "ms", "all threads, ms", "ours / fill", "160x120, µs")
    buffers, small = frame_buffers(*FULL_HD), frame_buffers(160, 120)
    fill = best_seconds(lambda: buffers[0].view(np.uint32).fill(0x12345678), rounds=50)
    poses = poses_in(halls_with(folder, "flat"), 48)
    for features in "flat", "tilt", "light", "heights", "tilt, light, heights, grates":
        world = halls_with(folder, features)
        one, every = (our_seconds(world, buffers, poses, threads) for threads in (1, None))
        row(features, one * 1e3, every * 1e3, one / fill, our_seconds(world, small, poses, 1) * 1e6)
