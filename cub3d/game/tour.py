"""For --fps with no display: walk about off screen."""

import numpy as np

from cub3d.game.film import Film
from cub3d.sim.world import TICK

TOUR_FRAMES = 600
STUCK = 0.03  # cells a tick, below which the walker turns away


def take_tour(film: Film, size: tuple[int, int], frames: int | None) -> None:
    playthrough, frame = film.playthrough, np.empty((size[1], size[0], 4), np.uint8)
    playthrough.press("return")  # leaves the start screen, if it is up
    playthrough.press("w")
    film.profile.lap(None)
    for _ in range(frames or TOUR_FRAMES):
        before = playthrough.level.world.pose
        film.advance(TICK)
        after = playthrough.level.world.pose
        is_stuck = abs(after.x - before.x) + abs(after.y - before.y) < STUCK
        (playthrough.controls.press if is_stuck else playthrough.controls.release)("right")
        film.draw(frame)
        film.profile.end_frame()
