"""Seeded scenes and poses to time."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import cub3d
from tools.xpm import write_xpm

Glyphs = NDArray[np.uint8]

PLAIN = "NO tex1.xpm\nSO tex2.xpm\nWE tex3.xpm\nEA tex4.xpm\nF 220,100,0\nC 25,30,90\n"
OUTDOORS = PLAIN.replace("220,100,0", "floor_cobble.xpm") + "SKY sky_dusk.xpm\nFOG 200,120,90 24\n"
WALL, FLOOR, PLAYER = b"10N"


def walled(side: int, density: float = 0.0) -> Glyphs:
    """A square with the player in the middle and this share of pillars."""
    grid = np.full((side, side), WALL, np.uint8)
    grid[1:-1, 1:-1] = FLOOR
    if density:
        grid[np.random.default_rng(side).random(grid.shape, np.float32) < density] = WALL
    grid[side // 2, side // 2] = PLAYER
    return grid


def spiral(side: int) -> Glyphs:
    """One corridor, a cell wide, that winds from a corner to the middle."""
    grid = np.full((side, side), WALL, np.uint8)
    for near in range(1, side // 2 - 1, 2):
        far = side - 1 - near
        grid[near, max(1, near - 2) : far + 1] = grid[near:far, far] = FLOOR
        grid[far, near : far + 1] = grid[near + 2 : far, near] = FLOOR
    grid[1, 1] = PLAYER
    return grid


def write_scene(path: Path, grid: Glyphs, header: str = PLAIN) -> Path:
    rows = np.pad(grid, ((0, 0), (0, 1)), constant_values=ord("\n"))
    path.write_bytes(f"{header}\n".encode() + rows.tobytes())
    return path


def world_of(folder: Path, grid: Glyphs, header: str = PLAIN) -> cub3d.World:
    return cub3d.World(cub3d.load(write_scene(folder / "scene.cub", grid, header)))


def noise_texture(path: Path, width: int, height: int, colours: int) -> Path:
    if not path.exists():
        rng = np.random.default_rng(list(path.name.encode()))
        palette = rng.integers(0, 256, (colours, 3), np.uint8)
        write_xpm(path, palette[rng.integers(0, colours, (height, width))])
    return path


def noise_header(folder: Path, width: int, height: int, flats: bool = False) -> str:
    keys = ["NO", "SO", "WE", "EA", *["F", "C"] * flats]
    lines = [f"{key} {noise_texture(folder / f'{key}{width}.xpm', width, height, 80)}" for key in keys]
    return "\n".join(lines + PLAIN.splitlines()[len(keys) :])


def poses_in(world: cub3d.World, count: int) -> list[cub3d.Pose]:
    """On floor within 16 cells of the spawn, facing all round."""
    rng, spawn = np.random.default_rng(1), world.scene.spawn
    corner = np.maximum(0, [int(spawn.x) - 16, int(spawn.y) - 16])
    near = world.scene.grid[corner[1] :, corner[0] :][:33, :33]
    cells = np.argwhere(np.isin(near.T, list(b"0NSEW"))) + corner
    places = rng.choice(cells, count) + rng.uniform(0.3, 0.7, (count, 2))
    return [cub3d.Pose(x, y, (i + 0.37) * math.tau / count) for i, (x, y) in enumerate(places.tolist())]
