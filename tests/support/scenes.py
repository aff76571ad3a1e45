"""Small scenes for tests, and helpers that load them and list their diagnostics."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cub3d

HEADER = "NO tex1.xpm\nSO tex2.xpm\nWE tex3.xpm\nEA tex4.xpm\nF 220,100,0\nC 225,30,0\n"
ROOM = "11111\n10001\n10N01\n10001\n11111\n"
GRID_LINE = 8  # where the grid starts, after HEADER and an empty line
XPM = '/* XPM */\nstatic char *x[] = {\n"2 2 2 1",\n"a c #102030",\n"b c #405060",\n"ab",\n"ba"\n};\n'
GAME_TILES = """TILE R rusher
TILE T shooter
TILE H heavy
TILE K red-key
TILE L red-door
TILE B blue-key
TILE U blue-door
TILE Z secret
TILE X exit
TILE O obstacle
TILE P decor
"""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes, devices, signals or odd file names")


def world_of(*rows, header=HEADER + GAME_TILES, seed=0):
    return cub3d.World(cub3d.loads(header + "\n" + "\n".join(rows)), seed)


def run(world, ticks, **command):
    for _ in range(ticks):
        world.step(cub3d.Command(**command))


def mandatory_header():
    """Return a header that passes --strict, and write its texture to the working directory."""
    Path("wall.xpm").write_text(XPM)
    return "NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA wall.xpm\nF 220,100,0\nC 225,30,0\n"


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def diagnostics(scene, strict=False):
    """Return the diagnostics of a scene, valid or not, which is given as a path or as text."""
    try:
        return list((cub3d.load if isinstance(scene, Path) else cub3d.loads)(scene, strict).warnings)
    except cub3d.SceneError as error:
        return error.diagnostics


def described(scene):
    """Return all that a scene holds, except the names and paths of its files."""

    def plain(value):
        if hasattr(value, "picture"):
            return value.picture.digest, value.frame_count
        return tuple(map(plain, value)) if isinstance(value, tuple) else value

    fields = "spawn walls jamb floor ceiling sky sky_above fog ambient title music next par story"
    tiles = {code: plain(tile) for code, tile in scene.tiles.items()}
    areas = [
        (area.z, area.top, tiles.get(area.code) if area.code != ord("0") else None) for area in scene.areas
    ]
    numbers = np.zeros_like(scene.grid) if scene.area_grid is None else scene.area_grid
    cells = np.stack([scene.grid, numbers], axis=-1).tolist()
    rows = [[(tiles[code], areas[number]) for code, number in row] for row in cells]
    return rows, [plain(getattr(scene, name)) for name in fields.split()]


def errors(scene, strict=False):
    """Return the code, line and column of each error."""
    return [(d.code, d.line, d.column) for d in diagnostics(scene, strict) if d.severity == "error"]


def only_error(scene, strict=False):
    [found] = [d for d in diagnostics(scene, strict) if d.severity == "error"]
    return found


def texture_fault(content, name="image.xpm"):
    """Return the one diagnostic that loading an image with this content gives."""
    with pytest.raises(cub3d.SceneError) as caught:
        cub3d.load_texture(write(name, content))
    [found] = caught.value.diagnostics
    return found


def noise(rng, width, height, name):
    """Save an opaque image of random pixels, and return them."""
    pixels = rng.integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = 255
    cub3d.save_png(name, pixels)
    return pixels


def command_line(*arguments):
    return [sys.executable, "-m", "cub3d", *map(str, arguments)]


def cli(*arguments, **options):
    return subprocess.run(command_line(*arguments), capture_output=True, text=True, timeout=60, **options)
