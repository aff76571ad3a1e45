"""Mazes and guessing."""

import itertools
from pathlib import Path

import numpy as np

from benchmarks.scenes import PLAIN, walled, write_scene
from benchmarks.timing import best_seconds, heading, row, run_process
from cub3d.authoring._maze import carve
from cub3d.loading import load

SIDE = 4000
THEIR_HEADER = "NO gone/n.xpm\nDO door_steel.xpm\nFT floor_sand.xpm 64,64\nC #87ceeb\n"


def time_mazes(folder: Path) -> None:
    heading("Mazes", "cells", "carving, µs", "ns a cell", "`cub3d maze`, s")
    for side in 15, 255, SIDE:
        cells, seeds = np.empty((side, side), np.uint8), itertools.count()
        seconds = best_seconds(lambda: carve(cells, next(seeds)), repeats=1 + 10**6 // cells.size)  # noqa: B023
        arguments = "maze", "--force", "-o", folder / "maze.cub", "--size", f"{side}x{side}"
        whole = min(run_process(*arguments)[1] for _ in range(3))
        row(f"{side:,} x {side:,}", seconds * 1e6, seconds * 1e9 / cells.size, whole)


def time_guessing(folder: Path) -> None:
    """Each map under another project's header, beside the same in our format."""
    plain = np.empty((SIDE, SIDE), np.uint8)
    carve(plain, 0)
    plain[1, 1] = ord("S")
    furnished = plain.copy()
    furnished[3:-1:10, 3:-1:10] = ord("M")
    dialects = {
        "an open room": (walled(SIDE),) * 2,
        "a maze": (plain, plain),
        "and sprites": (furnished, furnished),
        "and 2 for wall": (np.where(furnished == ord("1"), ord("2"), furnished),) * 2,
        "blanks for floor": (np.where(plain == ord("0"), ord(" "), plain), plain),
    }
    heading(f"Guessing, {SIDE:,} x {SIDE:,}", "dialect", "`load(guess=True)`, ms", "ours, ms", "ratio")
    for name, (their_cells, our_cells) in dialects.items():
        theirs = write_scene(folder / "theirs.cub", their_cells.astype(np.uint8), THEIR_HEADER)
        ours = write_scene(folder / "ours.cub", our_cells.astype(np.uint8), f"{PLAIN}TILE M decor\n")
        guessed = best_seconds(lambda: load(theirs, guess=True))  # noqa: B023
        checked = best_seconds(lambda: load(ours))  # noqa: B023
        row(name, guessed * 1e3, checked * 1e3, guessed / checked)


def run(folder: Path) -> None:
    time_mazes(folder)
    time_guessing(folder)
