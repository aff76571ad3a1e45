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
CLIFFS = (
    PLAIN
    + "TILE X exit\n"
    + "".join(f"TILE {glyph} floor z={z} top=5\n" for glyph, z in {",": 0, "a": 0.5, "b": 1, "_": -1}.items())
)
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


def cliffs(side: int) -> Glyphs:
    """Random ledges and pits of the floors in CLIFFS, between the player and an exit in two corners."""
    grid = walled(side)
    grid[1:-1, 1:-1] = np.random.default_rng(0).choice(list(b",,,ab_"), (side - 2, side - 2))
    grid[1, 1], grid[-2, -2] = b"NX"
    return grid


def mechanism_level(layout: str, count: int) -> str:
    """Return the text of a corridor with `count` barriers before its exit, and a switch for each.

    "doors" has every switch before the first door. "closets" shuts each of those behind a door with a switch
    of its own. "bridges" has lifts with a switch on either side. In "tangle", each switch moves three lifts
    at random.
    """
    rng, glyphs = np.random.default_rng(0), map(chr, range(0x100, 0x200))
    lines = ["TILE X exit", "TILE , floor top=4"]

    def tile(line: str) -> str:
        lines.append(f"TILE {(glyph := next(glyphs))} {line}")
        return glyph

    has_lifts = layout in ("bridges", "tangle")
    barriers = [tile("lift z=2 to=0 top=4" if has_lifts else "door") for _ in range(count)]
    columns = ["1E111"]  # each from north to south
    for barrier in rng.permutation(barriers).tolist() * (layout != "bridges"):
        others = "".join(rng.choice([it for it in barriers if it != barrier], 2, False)) * (
            layout == "tangle"
        )
        switch = tile(f"switch target={barrier}{others}")
        if layout == "closets":
            door = tile("door")
            columns += [f"{tile(f'switch target={door}')},{door},{switch}", "1,111"]
        else:
            columns.append(f"{switch},111")
    for barrier in barriers:
        before, after = (tile(f"switch target={barrier}") if layout == "bridges" else "1" for _ in range(2))
        columns += [f"{before},111", f"1{barrier}111", f"{after},111"]
    rows = map("".join, zip("11111", *columns, "1X111", "11111", strict=True))
    return PLAIN + "\n".join([*lines, "", *rows, ""])
