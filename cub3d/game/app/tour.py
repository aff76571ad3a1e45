"""For --fps with no display: walk about a level and draw it off screen."""

import numpy as np

from cub3d.game.app.frames import FrameRenderer
from cub3d.game.input.actions import Action
from cub3d.game.model.campaign import FIRST_LEVEL
from cub3d.game.model.run import Run, map_id_of
from cub3d.sim.world import TICK

TOUR_FRAMES = 600
STUCK = 0.03  # When the player moves fewer cells than this in a tick, something is in the way, so they turn.


def take_tour(renderer: FrameRenderer, size: tuple[int, int], frames: int | None) -> None:
    game, frame = renderer.game, np.empty((size[1], size[0], 4), np.uint8)
    if game.level is None:
        game.enter_level(FIRST_LEVEL, Run(map_id_of(FIRST_LEVEL)))
    game.gain_focus()
    game.controls.press("walking", Action.FORWARD)
    renderer.timer.lap(None)
    for _ in range(frames or TOUR_FRAMES):
        before = game.screen.world.pose
        renderer.advance(TICK)
        after = game.screen.world.pose
        game.controls.release("turning")
        if abs(after.x - before.x) + abs(after.y - before.y) < STUCK:
            game.controls.press("turning", Action.TURN_RIGHT)
        renderer.draw(frame)
        renderer.timer.end_frame()
