"""The game with no window: its stage, the menus over it, and the ways from one stage to the next."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from cub3d.devices.events import MusicError
from cub3d.files import real_path
from cub3d.game.campaign import CHAPTERS, chapter_at
from cub3d.game.host import Failure, Host, News
from cub3d.game.input.actions import Action
from cub3d.game.input.bindings import Bindings
from cub3d.game.input.controls import Controls
from cub3d.game.lens import USUAL_DEGREES, degrees_across
from cub3d.game.level import Level, View
from cub3d.game.notices import Notices
from cub3d.game.run import Run, episode_of
from cub3d.game.saving import Saving
from cub3d.game.screens.ending import EndingMenu, Epilogue
from cub3d.game.screens.menu import Menu
from cub3d.game.screens.pause import PauseMenu
from cub3d.game.screens.playing import Playing
from cub3d.game.screens.stage import Stage
from cub3d.game.screens.start import Backdrop, StartMenu
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.home import Home
from cub3d.game.storage.records import Records
from cub3d.game.storage.settings import Settings
from cub3d.game.storage.shelf import Occasion
from cub3d.game.watch import SceneFile
from cub3d.images.pixels import Pixels
from cub3d.loading import load
from cub3d.overlays.minimap import Minimap
from cub3d.scene.diagnostics import SceneError
from cub3d.sim.world import World
from cub3d.text import printable


class Launch(NamedTuple):
    """What the command line asks for. With no `path` and no `resume`, the start screen."""

    path: Path | None = None
    strict: bool = False
    guess: bool = False
    watch: bool = False
    resume: bool = False
    fov: float | None = None  # horizontal


class Playthrough:
    """Raises SceneError or StorageError if it cannot start.

    `tell` is given each later error, and each scene that is loaded, for the terminal.
    """

    def __init__(self, launch: Launch, home: Home, tell: Callable[[News], None] = lambda _: None) -> None:
        self.host, self.saving = Host(), Saving(self, home.shelf)
        self.controls, self.notices, self.minimap = Controls(), Notices(), Minimap()
        self.stage: Stage
        self.level: Level | None = None  # that of the stage, if it is one of play
        self.menus: list[Menu] = []
        self.pointer = 0, 0
        self.holds_mouse = self.shows_minimap = False
        self.escape_quits = launch.path is not None
        self._home, self._tell, self._watches, self._fov = home, tell, launch.watch, launch.fov
        self._watched: SceneFile | None = None
        self._begin(launch)
        for kept in home.settings, home.records:
            with self.reporting():
                kept.read()
        self._apply_settings()
        if self.notices.report:
            self.pause_among_enemies()

    @property
    def settings(self) -> Settings:
        return self._home.settings.value

    @property
    def records(self) -> Records:
        return self._home.records.value

    @property
    def is_running(self) -> bool:
        return self.level is not None and not self.menus

    @property
    def title(self) -> str:
        """For the window."""
        name = self.level and (self.level.world.scene.title or self.level.path.name)
        return f"cub3d - {printable(name)}" if name else "cub3d"

    def field_of_view(self, aspect: float) -> float | None:
        """Across, for a frame of this shape. None is the original's."""
        vertical = self.settings.field_of_view or (USUAL_DEGREES if self.stage.has_campaign_view else None)
        return self._fov or (vertical and degrees_across(vertical, aspect))

    def advance(self, seconds: float) -> None:
        self.notices.advance(seconds)
        if self._watched and self.level and self._watched.was_saved(seconds):
            self._reload(self._watched, self.level)
        if self.menus:
            self.menus[-1].advance(seconds)
        self.stage.advance(seconds)

    def draw_overlays(self, frame: Pixels, view: View, plane: float) -> None:
        self.stage.draw(frame, view, plane)
        if self.menus and not self.notices.report:
            self.menus[-1].draw(frame)
        self.notices.draw(frame, over_menu=bool(self.menus))

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """A bad scene or file leaves the game as it is, with the reason on the screen."""
        try:
            yield
        except (SceneError, StorageError, MusicError) as error:
            self.report(error)

    def report(self, error: Failure) -> None:
        self.notices.add(error)
        self._tell(error)

    def change_settings(self, **changes: Any) -> None:
        if "field_of_view" in changes:
            self._fov = None
        with self.reporting():
            self._home.settings.change(lambda settings: replace(settings, **changes))
        self._apply_settings()

    def change_records(self, edit: Callable[[Records], Records]) -> None:
        with self.reporting():
            self._home.records.change(edit)

    def toggle_fullscreen(self) -> None:
        wanted = not self.host.is_fullscreen()
        self.host.set_fullscreen(wanted)
        self.change_settings(fullscreen=wanted)

    def open_menu(self, menu: Menu) -> None:
        self.menus.append(menu)

    def close_menu(self) -> None:
        self.menus.pop()
        self.holds_mouse = True

    def pause(self) -> None:
        if self.level and self.is_running and self.level.world.status == "playing":
            self.open_menu(PauseMenu(self, self.level))

    def pause_among_enemies(self) -> None:
        if self.level and self.level.has_enemies:
            self.pause()

    def play(self, level: Level) -> None:
        if self.level is None or self.level.run.episode != level.run.episode:
            self.shows_minimap = level.world.scene.is_extended
        self._show(Playing(self, level))
        self.holds_mouse, self.escape_quits = True, self.escape_quits and not level.run.is_campaign
        self.controls.forget_taps()
        if self._watched and real_path(self._watched.path) != real_path(level.path):
            self._watched = SceneFile(level.path, guess=level.run.guess)
            with contextlib.suppress(SceneError):
                self._watched.load()  # to learn which files to watch

    def enter(self, path: Path, run: Run) -> None:
        """Start a level, and note that it was reached."""
        with self.reporting():
            level = self._play_file(SceneFile(path, guess=run.guess), run)
            chapter, kit = chapter_at(path), run.kit
            if not kit and (keys := self.bindings.describe(Action.CONTROLS, self.host.label_of).keyboard):
                self.notices.say(f"{keys} lists the controls")
            if run.is_campaign and chapter and kit:
                self.change_records(lambda records: records.having_reached(chapter.name, kit))
            if run.is_campaign or kit:
                self.saving.shelf.put(level, Occasion.LEVEL)

    def go_on(self, won: Level) -> None:
        run = won.run.after(won.world)
        if won.world.scene.next:
            self.enter(won.world.scene.next, run)
        elif chapter_at(won.path) is CHAPTERS[-1]:
            with self.reporting(), self.saving.leaving():
                self._show(Epilogue(self, run))
        else:
            self.menus[:] = [EndingMenu(self, run)]
            self.host.play_sound("victory")

    def to_start_screen(self) -> None:
        with self.reporting(), self.saving.leaving():
            self._show_start_screen()

    def _begin(self, launch: Launch) -> None:
        episode = episode_of(launch.path) if launch.path else None
        if launch.resume:
            shelf, whose = self.saving.shelf, f" of {launch.path}" if launch.path else ""
            if not (files := shelf.files(episode)):
                raise StorageError(f"There is no save{whose} to continue, in {shelf.folder}.")
            self.saving.play(files)
        elif launch.path and episode:
            file = SceneFile(launch.path, launch.strict, launch.guess)
            self._play_file(file, Run(episode, guess=launch.guess))
        else:
            self._show_start_screen()

    def _apply_settings(self) -> None:
        self.bindings = Bindings(self.settings.bindings)
        self.controls.mouse_speed = self.settings.mouse_speed
        self.controls.inverts_look = self.settings.invert_look

    def _show(self, stage: Stage) -> None:
        self.stage, self.menus = stage, []
        self.level = stage.level if isinstance(stage, Playing) else None
        self.notices.clear()

    def _show_start_screen(self) -> None:
        self._show(Backdrop(self, World(load(CHAPTERS[0].path))))
        self.open_menu(StartMenu(self))
        self.escape_quits = False

    def _play_file(self, file: SceneFile, run: Run) -> Level:
        level = Level(file.load(), run)
        self._tell(level.world.scene)
        self._watched = file if self._watches else None
        self.play(level)
        return level

    def _reload(self, file: SceneFile, earlier: Level) -> None:
        was_paused, held_mouse = bool(self.menus) and earlier.world.status == "playing", self.holds_mouse
        self.notices.clear()
        with self.reporting():
            self._play_file(file, earlier.run).take_over_from(earlier)
            self.holds_mouse = held_mouse  # it may be at work in the editor
            if was_paused:
                self.pause()
