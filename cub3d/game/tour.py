"""For --fps with no display: walk about off screen."""

import numpy as np

from cub3d.game.campaign import CHAPTERS
from cub3d.game.film import Film
from cub3d.game.input.actions import Action
from cub3d.game.run import Run, episode_of
from cub3d.sim.world import TICK

TOUR_FRAMES = 600
STUCK = 0.03  # cells a tick, below which the walker turns away


def take_tour(film: Film, size: tuple[int, int], frames: int | None) -> None:
    playthrough, frame = film.playthrough, np.empty((size[1], size[0], 4), np.uint8)
    if playthrough.level is None:
        playthrough.enter(CHAPTERS[0].path, Run(episode_of(CHAPTERS[0].path)))
    controls = playthrough.controls
    controls.press("walking", Action.FORWARD)
    film.profile.lap(None)
    for _ in range(frames or TOUR_FRAMES):
        before = playthrough.stage.world.pose
        film.advance(TICK)
        after = playthrough.stage.world.pose
        controls.release("turning")
        if abs(after.x - before.x) + abs(after.y - before.y) < STUCK:
            controls.press("turning", Action.TURN_RIGHT)
        film.draw(frame)
        film.profile.end_frame()
