"""The end of a run. That of the campaign is a walk out into the dawn, and then the sum of it all."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cub3d.devices.events import Key
from cub3d.game.campaign import CHAPTERS
from cub3d.game.input.actions import MENU_MOVES, MenuMove
from cub3d.game.input.names import look_up
from cub3d.game.level import View
from cub3d.game.run import Run
from cub3d.game.screens.menu import Item, Menu
from cub3d.game.screens.stage import Showpiece
from cub3d.game.screens.wording import clock_time
from cub3d.images.pixels import Pixels
from cub3d.loading import load
from cub3d.overlays.canvas import GREY, INK, box, stretch, tint
from cub3d.overlays.panels import Panel, Text
from cub3d.overlays.signals import draw_message
from cub3d.scene.model import Pose
from cub3d.sim.world import World

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough

SCENE = Path(__file__).with_name("ending.cub")
# The camera's way: the second, x, y, the angle, the height of the eye and the pitch.
SHOTS = np.array(
    [
        (0, 2.0, 12.5, 0.0, 0.5, 0.0),
        (6, 8.5, 12.5, 0.0, 0.5, 0.15),
        (11, 14.5, 12.5, 0.0, 2.0, 0.1),
        (16, 19.5, 12.5, -0.35, 2.0, 0.05),
        (21, 23.0, 12.5, 0.3, 2.1, 0.0),
        (26, 24.5, 12.5, 0.2, 2.6, 0.05),
    ]
)
EASING = np.linspace(-1.5, 1.5, 31)  # seconds over which the way is averaged, to round its corners
STORY = (
    "The Warden is down, and the core is cold.",
    "Beyond the garden, there is one last stair.",
    "Far below, the last portal closes.",
    "It is morning.",
)
LINE_SECONDS, FADE_SECONDS, SKIPPABLE_AFTER = 5.5, 2.0, 1.0
BAR_SHARE = 0.1  # of the frame's height, for each of the bars above and below


class Epilogue(Showpiece):
    def __init__(self, game: Playthrough, run: Run) -> None:
        super().__init__(game, World(load(SCENE)))
        self._run = run

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.seconds > SHOTS[-1, 0] and not self.game.menus:
            self.game.open_menu(EndingMenu(self.game, self._run))

    def press(self, key: Key) -> None:
        is_skip = key == "mouse left" or look_up(MENU_MOVES, key) in (MenuMove.CHOOSE, MenuMove.BACK)
        if is_skip and self.seconds > SKIPPABLE_AFTER:
            self.seconds = SHOTS[-1, 0] + EASING[-1]

    def view(self) -> View:
        times, *tracks = SHOTS.T
        x, y, angle, eye, pitch = (np.interp(self.seconds + EASING, times, track).mean() for track in tracks)
        return View(self.world, Pose(x, y, angle), eye, pitch)

    def draw(self, frame: Pixels, view: View, plane: float) -> None:
        if self.seconds < FADE_SECONDS:
            tint(frame, INK, round(255 * (1 - self.seconds / FADE_SECONDS)))
        height, width, _ = frame.shape
        bar = max(1, round(height * BAR_SHARE))
        for top in 0, height - bar:
            stretch(frame, box(1, 1, INK), 0, top, width, bar)
        line, seconds = divmod(self.seconds, LINE_SECONDS)
        if line < len(STORY) and seconds > 0.7 and not self.game.menus:
            draw_message(frame, STORY[int(line)], 0.84)


class EndingMenu(Menu):
    title = "YOU MADE IT OUT"
    settles_in = 0.6

    def __init__(self, game: Playthrough, run: Run) -> None:
        """`run` is as it would go into a next level."""
        super().__init__(game)
        self._run = run

    def head(self) -> tuple[Text, ...]:
        run = self._run
        lines = [Text(f"Score {run.kit.score if run.kit else 0:,} in {clock_time(run.earlier_ticks)}")]
        if run.is_campaign:
            lines.append(Text(f"Your best, on {run.difficulty}", ("par", "time"), GREY))
            for chapter in CHAPTERS:
                if best := self.game.records.best_in(chapter.name, run.difficulty):
                    star = " *" * (best.ticks <= chapter.par_ticks)
                    lines.append(
                        Text(chapter.title + star, (clock_time(chapter.par_ticks), clock_time(best.ticks)))
                    )
        return tuple(lines)

    def panel(self) -> Panel:
        return super().panel()._replace(down=0.95)  # clear of the sun

    def items(self) -> list[Item]:
        return [Item("Start screen", self.back), Item("Quit", self.game.host.quit)]

    def back(self) -> None:
        self.game.to_start_screen()
