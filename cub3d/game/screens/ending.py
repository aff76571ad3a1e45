"""The end of a run. The campaign ends with a cutscene at dawn, and every run with a menu of its totals."""

from pathlib import Path

import numpy as np

from cub3d.devices.events import Key
from cub3d.game.input.actions import MENU_MOVES, MenuMove
from cub3d.game.input.names import look_up
from cub3d.game.model.campaign import chapters
from cub3d.game.model.level import CameraView
from cub3d.game.model.run import Run
from cub3d.game.screens.formatting import clock_time, is_within_par, par_time
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.game.screens.screen import Cutscene, OverlayOptions
from cub3d.images.pixels import Pixels
from cub3d.loading import load
from cub3d.overlays.canvas import GREY, INK, box, stretch, tint
from cub3d.overlays.panels import Panel, Text
from cub3d.overlays.signals import draw_message
from cub3d.scene.model import Pose
from cub3d.sim.world import World

SCENE = Path(__file__).with_name("ending.cub")
# The camera's path. Each row is the time in seconds, x, y, the angle, the height of the eye and the pitch.
KEYFRAMES = np.array(
    [
        (0, 4.5, 12.5, 0.0, 2.0, 0.0),
        (5, 11.0, 12.5, 0.0, 2.0, 0.0),
        (10, 18.0, 12.5, -0.45, 1.6, -0.05),
        (16, 26.0, 13.0, 0.35, 1.5, 0.0),
        (21, 32.0, 13.0, 0.1, 2.2, 0.05),
        (26, 35.0, 13.0, 0.2, 2.8, 0.05),
    ]
)
# The path is averaged over these offsets in time, to round its corners.
SMOOTHING = np.linspace(-1.5, 1.5, 31)
STORY = (
    "The Warden is down, and the core is cold.",
    "Everywhere, the machines stand still.",
    "Far below, the last gate closes.",
    "It is morning.",
)
LINE_SECONDS, LINE_GAP_SECONDS, FADE_SECONDS, SKIPPABLE_AFTER = 5.5, 0.7, 2.0, 1.0
LETTERBOX = 0.1  # The black bars at the top and the bottom each take this share of the frame's height.


class Epilogue(Cutscene):
    """The campaign's last cutscene, a flight from the garden out over a lake. `run` is the finished run."""

    def __init__(self, run: Run) -> None:
        super().__init__(World(load(SCENE)))
        self.run = run

    @property
    def is_over(self) -> bool:
        return bool(self.seconds > KEYFRAMES[-1, 0])

    def press(self, key: Key) -> None:
        is_skip = key == "mouse left" or look_up(MENU_MOVES, key) in (MenuMove.CHOOSE, MenuMove.BACK)
        if is_skip and self.seconds > SKIPPABLE_AFTER:
            self.seconds = KEYFRAMES[-1, 0] + SMOOTHING[-1]

    def view(self) -> CameraView:
        times, *tracks = KEYFRAMES.T
        x, y, angle, eye, pitch = (np.interp(self.seconds + SMOOTHING, times, it).mean() for it in tracks)
        return CameraView(self.world, Pose(x, y, angle), eye, pitch)

    def draw(self, frame: Pixels, view: CameraView, options: OverlayOptions) -> None:
        if self.seconds < FADE_SECONDS:
            tint(frame, INK, round(255 * (1 - self.seconds / FADE_SECONDS)))
        height, width, _ = frame.shape
        bar = max(1, round(height * LETTERBOX))
        for top in 0, height - bar:
            stretch(frame, box(1, 1, INK), 0, top, width, bar)
        line, seconds = divmod(self.seconds, LINE_SECONDS)
        if line < len(STORY) and seconds > LINE_GAP_SECONDS and not options.is_paused:
            draw_message(frame, STORY[int(line)], 0.84)


class EndingMenu(Menu):
    """Shows the totals of `run`, which must include its last level, as `Run.after` gives it."""

    title = "YOU MADE IT OUT"
    input_delay = 0.6

    def __init__(self, game: GameContext, run: Run) -> None:
        super().__init__(game)
        self._run = run

    def head(self) -> tuple[Text, ...]:
        run = self._run
        score = run.inventory.score if run.inventory else 0
        lines = [Text(f"Score {score:,} in {clock_time(run.earlier_ticks)}")]
        if run.is_campaign:
            lines.append(Text(f"Your best, on {run.difficulty}", ("par", "time"), GREY))
            for chapter in chapters():
                if best := self.game.records.results_in(chapter.name).get(run.difficulty):
                    star = " *" if is_within_par(best.ticks, chapter.par) else ""
                    times = par_time(chapter.par), clock_time(best.ticks)
                    lines.append(Text(chapter.title + star, times))
        return tuple(lines)

    def panel(self) -> Panel:
        return super().panel()._replace(down=0.95)  # Keep the menu low, so that it does not hide the sun.

    def items(self) -> list[MenuItem]:
        return [MenuItem("Start screen", self.back), MenuItem("Quit", self.game.host.quit)]

    def back(self) -> None:
        self.game.return_to_start_screen()
