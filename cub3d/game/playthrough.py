"""The game with no window: which screen is up, what each key does there, and what is drawn."""

import enum
from collections.abc import Callable
from pathlib import Path

from cub3d.game import pages
from cub3d.game.controls import Controls
from cub3d.game.feedback import Feedback, PlaySound
from cub3d.game.level import Level
from cub3d.game.menu import CAMPAIGN, Menu
from cub3d.game.watch import SceneFile
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import INK, tint
from cub3d.overlays.minimap import Minimap
from cub3d.overlays.panels import Row, draw_panel, draw_report
from cub3d.render.renderer import Renderer
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.model import Pose, Scene
from cub3d.scene.tiles import WALKABLE, Kind

CONFIRM = ("return", "keypad enter", "space", "e", "click")
SETTLE_SECONDS = 0.6  # in which a page ignores the keys of the fight that led to it
RETRY_AT_LEAST = {"health": 50, "ammo": 12}  # so that a level entered in tatters can still be won


class Screen(enum.Enum):
    MENU = enum.auto()
    PLAYING = enum.auto()
    PAUSED = enum.auto()
    DEAD = enum.auto()
    TALLY = enum.auto()
    ENDING = enum.auto()


SHADES = {Screen.DEAD: ((90, 0, 0), 150), Screen.TALLY: (INK, 130), Screen.ENDING: (INK, 200)}


class Playthrough:
    """With no `path` it starts at the start screen. Raises SceneError if the first scene is bad.

    `tell` is given each later error, and each scene that is loaded, for the terminal.
    """

    def __init__(
        self,
        path: Path | None,
        play_sound: PlaySound,
        tell: Callable[[Scene | SceneError], None],
        strict: bool = False,
        watch: bool = False,
    ) -> None:
        self.controls, self.feedback = Controls(), Feedback(play_sound)
        self.minimap, self.menu = Minimap(), Menu()
        self._tell, self._watch = tell, watch
        self._file = SceneFile(path or CAMPAIGN, strict and path is not None)
        self._problem = ""
        self._shows_help = False
        self._earlier_ticks = 0
        self._start(self._file.load(), Screen.PLAYING if path else Screen.MENU)
        self._shows_map = not self.level.is_plain

    @property
    def is_running(self) -> bool:
        return self.screen is Screen.PLAYING and not self._shows_help

    def press(self, key: str, label: str = "") -> None:
        """`label` is the letter on the key, which is what M and P go by."""
        was_running = self.is_running
        if key == "f1":
            self._shows_help = not self._shows_help
        elif (label or key) == "m":
            self._shows_map = not self._shows_map
        elif (label or key) == "p" and self.screen in (Screen.PLAYING, Screen.PAUSED):
            self._turn_to(Screen.PLAYING if self.screen is Screen.PAUSED else Screen.PAUSED)
        elif key == "backspace" and self.screen not in (Screen.PLAYING, Screen.MENU):
            self._open(CAMPAIGN, Screen.MENU)
        elif self.screen is Screen.MENU and self.menu.steer(key):
            self.feedback.play_sound("menu", 0, 0)
        elif key in CONFIRM and not was_running:
            self._confirm()
        if was_running or key not in CONFIRM:
            self.controls.press(key)

    def lose_focus(self) -> None:
        self.controls.release_all()
        if self.screen is Screen.PLAYING and self.level.has_enemies:
            self._turn_to(Screen.PAUSED)

    def advance(self, seconds: float) -> None:
        self._seconds_on_screen += seconds
        self.feedback.advance(seconds)
        self.menu.advance(seconds)
        if self._watch and self._file.was_saved(seconds):
            self._reload()
        if not self.is_running:
            self.controls.forget_taps()
            return
        self.level.advance(seconds, self.controls.take_command, self.controls.look)
        if self.level.world.status != "playing":
            self._turn_to(Screen.DEAD if self.level.world.status == "dead" else Screen.TALLY)

    def draw_view(self, renderer: Renderer, frame: Pixels) -> None:
        renderer.render_between(self.level.world, self._view_pose(), self.level.lag, frame)

    def draw_overlays(self, frame: Pixels, plane: float) -> None:
        if self.screen in SHADES:
            tint(frame, *SHADES[self.screen])
        if self.screen is not Screen.MENU:
            self.level.draw_hud(frame)
        if self._shows_map and self.screen in (Screen.PLAYING, Screen.PAUSED) and not self._problem:
            self.minimap.draw(frame, self.level.world, self._view_pose(), plane)
        if self._problem:
            draw_report(frame, self._problem)
        elif page := self._page():
            draw_panel(frame, page)
        elif self.screen is Screen.MENU:
            self.menu.draw(frame)
        else:
            self.feedback.draw_message(frame)

    def _page(self) -> tuple[Row, ...] | None:
        world = self.level.world
        if self._shows_help:
            return pages.HELP
        if self.screen is Screen.TALLY:
            return pages.tally(world)
        if self.screen is Screen.ENDING:
            return pages.ending(world.stats.score, self._earlier_ticks + world.ticks)
        return {Screen.PAUSED: pages.PAUSED, Screen.DEAD: pages.DEAD}.get(self.screen)

    def _view_pose(self) -> Pose:
        if self.screen is Screen.MENU:
            return self.menu.view_pose(self.level.world.scene.spawn)
        return self.level.view_pose(self.controls.look)

    def _turn_to(self, screen: Screen) -> None:
        self.screen, self._seconds_on_screen = screen, 0.0

    def _start(self, scene: Scene, screen: Screen, carried: dict[str, int] | None = None) -> None:
        self.level = Level(scene, self.feedback, carried)
        self._turn_to(screen)

    def _confirm(self) -> None:
        world = self.level.world
        if self._shows_help:
            self._shows_help = False
        elif self.screen is Screen.PAUSED:
            self._turn_to(Screen.PLAYING)
        elif self.screen is Screen.MENU:
            self._earlier_ticks = 0
            self._open(self.menu.choice, Screen.PLAYING)
            self._shows_map = not self.level.is_plain
            self.feedback.say("F1 lists the controls")
        elif self._seconds_on_screen < SETTLE_SECONDS:
            return
        elif self.screen is Screen.DEAD:
            carried = {
                name: max(value, RETRY_AT_LEAST.get(name, 0)) for name, value in self.level.carried.items()
            }
            self._start(world.scene, Screen.PLAYING, carried)
        elif self.screen is Screen.ENDING:
            self._open(CAMPAIGN, Screen.MENU)
        elif world.scene.next is None:
            self._turn_to(Screen.ENDING)
            self.feedback.play_sound("victory", 0, 0)
        elif self._open(world.scene.next, Screen.PLAYING, self.level.to_carry()):
            self._earlier_ticks += world.ticks

    def _load(self, file: SceneFile) -> Scene | None:
        """A bad scene leaves the game as it is, with the reason on the screen."""
        try:
            scene = file.load()
        except SceneError as error:
            self._problem = str(error)
            self._tell(error)
            return None
        self._problem = ""
        self._tell(scene)
        return scene

    def _open(self, path: Path, screen: Screen, carried: dict[str, int] | None = None) -> bool:
        file = SceneFile(path)
        if scene := self._load(file):
            self._file = file
            self._start(scene, screen, carried)
        return scene is not None

    def _reload(self) -> None:
        pose, was_paused = self.level.world.pose, self.screen is Screen.PAUSED
        if scene := self._load(self._file):
            self._start(scene, Screen.PAUSED if was_paused else Screen.PLAYING, self.level.carried)
            if scene.kind_at(pose.x, pose.y) in WALKABLE - {Kind.EXIT}:
                self.level.world.pose = pose
