"""Whether memory stays flat over frames, reloads and resizes. It reads /proc, so it needs Linux."""

import multiprocessing
import os
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import heading, row
from cub3d.devices.sdl import sdl2
from cub3d.devices.window import Window
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.app.tour import take_tour
from cub3d.game.model.campaign import FIRST_LEVEL
from cub3d.game.storage.user_data import UserData

STATUS = Path("/proc/self/statm")


def resident() -> float:
    return int(STATUS.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def growth(name: str, job: Callable[[int], object], count: int) -> None:
    for turn in range(count // 10):
        job(turn)
    warm = resident()
    for turn in range(count // 10, count + count // 10):
        job(turn)
    row(name, warm, resident(), resident() / warm)


def measure(folder: Path) -> None:
    first = FIRST_LEVEL
    path, text = folder / "watched.cub", first.read_text().replace("NEXT ", f"NEXT {first.parent}/")
    path.write_text(text)
    renderer = FrameRenderer(Game(LaunchOptions(path, watch=True), UserData()), shows_rate=True)

    os.environ["SDL_VIDEODRIVER"] = "dummy"
    window = Window(1280, 720)

    def reload(turn: int) -> None:
        path.write_text(text + "\n" * turn)
        for _ in range(2):
            renderer.advance(0.2)
        window.paint(renderer.draw)

    def resize(turn: int) -> None:
        sdl2.SDL_SetWindowSize(
            sdl2.SDL_GetWindowFromID(1), 1920 - 53 * (-turn % 20), 1080 - 31 * (-turn % 20)
        )
        window.paint(renderer.draw)

    heading("Memory", "level one", "after a tenth as many, MB", "after all, MB", "ratio")
    growth("100,000 frames", lambda _: take_tour(renderer, (640, 360), 1000), 100)
    growth("200 reloads", reload, 200)
    growth("200 resizes", resize, 200)


def run(folder: Path) -> None:
    if STATUS.exists():
        fresh = multiprocessing.get_context("spawn").Process(target=measure, args=(folder,))
        fresh.start()
        fresh.join()
