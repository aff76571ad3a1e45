"""Time the menus in a large frame, and the saves of a large map."""

import functools
from pathlib import Path

import numpy as np

from benchmarks.scenes import OUTDOORS, walled, write_scene
from benchmarks.timing import best_seconds, frame_buffers, heading, row
from cub3d import Key, load
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.app.routing import Router
from cub3d.game.model.campaign import FIRST_LEVEL
from cub3d.game.storage.user_data import UserData

ULTRA_HD = 3840, 2160


def menus() -> None:
    heading("Menus", "3840x2160", "frame, ms", "frame / a frame of play", "with a step down it, ms")
    renderer, frame = (
        FrameRenderer(Game(LaunchOptions(FIRST_LEVEL), UserData())),
        frame_buffers(*ULTRA_HD)[0],
    )
    router, draw = Router(renderer.game), functools.partial(renderer.draw, frame)

    def step() -> None:
        router.press(Key("down"))
        draw()

    playing = best_seconds(draw, repeats=5)
    for name, key in ("pause", "p"), ("controls", "f1"):
        router.press(Key(key))
        seconds = best_seconds(draw, repeats=5)
        row(name, seconds * 1e3, seconds / playing, best_seconds(step, repeats=5) * 1e3)


def saves(folder: Path) -> None:
    heading("Saves", "map", "save, ms", "open, ms", "save / loading the map", "file, MB")
    grid = walled(4000, density=0.1)
    grid[1:301, 1:301] = np.resize(list(b"0*0@0/"), (300, 300))
    huge = write_scene(folder / "huge.cub", grid, OUTDOORS)
    for name, path in ("level one", FIRST_LEVEL), ("4,000 cells a side, 45,000 pickups", huge):
        game = Game(LaunchOptions(path), UserData(data=folder))
        saved, opened = best_seconds(game.quick_save), best_seconds(game.quick_load, rounds=2)
        loaded = best_seconds(functools.partial(load, path), rounds=2)
        row(
            name, saved * 1e3, opened * 1e3, saved / loaded, game.saved_runs()[0][0].path.stat().st_size / 1e6
        )


def run(folder: Path) -> None:
    menus()
    saves(folder)
