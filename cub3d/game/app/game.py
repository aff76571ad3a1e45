"""The whole game, without a window: its screen, the menus over it, and the changes from one to the next."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from cub3d.devices.events import Key, MusicError
from cub3d.files import real_path
from cub3d.game.app.notices import Notices
from cub3d.game.app.saving import Saving
from cub3d.game.app.watch import SceneFile
from cub3d.game.host import Host
from cub3d.game.input.actions import Action
from cub3d.game.input.bindings import Bindings
from cub3d.game.input.controls import Controls
from cub3d.game.model.campaign import chapters
from cub3d.game.model.field_of_view import CAMPAIGN_DEGREES, horizontal_degrees
from cub3d.game.model.level import CameraView, Level
from cub3d.game.model.run import Run, map_id_of
from cub3d.game.screens.death import DeathMenu
from cub3d.game.screens.ending import EndingMenu, Epilogue
from cub3d.game.screens.feedback import Feedback
from cub3d.game.screens.level_clear import LevelClearMenu
from cub3d.game.screens.menu import Menu
from cub3d.game.screens.pause import PauseMenu
from cub3d.game.screens.playing import PlayScreen
from cub3d.game.screens.prompts import Prompts
from cub3d.game.screens.screen import GameScreen, OverlayOptions
from cub3d.game.screens.start import StartBackdrop, StartMenu
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.records import Records
from cub3d.game.storage.save_store import SaveFile, SaveSlot
from cub3d.game.storage.settings import Settings
from cub3d.game.storage.user_data import UserData
from cub3d.images.pixels import Pixels
from cub3d.overlays.minimap import Minimap
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.model import Scene
from cub3d.text import printable

# The game logs each scene that it loads, for the scene's warnings, and each error that it survives.
LogEntry = Scene | Exception


class LaunchOptions(NamedTuple):
    """What the command line asks for. With no `path` and no `resume`, the start screen opens."""

    path: Path | None = None
    strict: bool = False
    guess: bool = False
    watch: bool = False
    resume: bool = False
    fov: float | None = None  # In horizontal degrees.
    difficulty: str = "normal"
    scene: Scene | None = None  # If it is given, it is played in place of the file at `path`.


class Game:
    """Joins the screens to the model, the input and the storage. Menus see it as a `GameContext`.

    The constructor raises SceneError or StorageError if the game cannot start. Later errors are shown to the
    player and passed to `log`.
    """

    def __init__(
        self, options: LaunchOptions, user_data: UserData, log: Callable[[LogEntry], None] = lambda _: None
    ) -> None:
        self.host, self.saving = Host(), Saving(user_data.saves)
        self.controls, self.notices, self.minimap = Controls(), Notices(), Minimap()
        self.screen: GameScreen
        self.menus: list[Menu] = []  # The last is on top, and takes the keys.
        self.holds_mouse = self.shows_minimap = False
        self.escape_quits = options.path is not None  # In `cub3d MAP`, Esc quits, as in the C program.
        self.level: Level | None = None  # This is None unless the screen is a PlayScreen.
        self._user_data, self._log, self._watches, self._fov = user_data, log, options.watch, options.fov
        self._watched: SceneFile | None = None
        # Under --watch, whether the author is in another window. A new window may never get the focus.
        self.is_author_away = options.watch
        self._prompts = Prompts(self._key_for)
        self._launch(options)
        for document in user_data.settings, user_data.records:
            with self.reporting_errors():
                document.read()
        self._apply_settings()
        if self.notices.report:
            self.pause_if_in_danger()

    def attach(self, host: Host) -> None:
        """Run on `host` from now on. Only then is the keyboard's layout known, to check the bindings by."""
        self.host = host
        if self.settings.bindings and (warnings := self.bindings.warnings(host.label_of)):
            self.report(StorageError(f"In {self._user_data.settings.path}: {'. '.join(warnings)}."))
            self.pause_if_in_danger()

    # Each frame

    @property
    def is_running(self) -> bool:
        """Whether a level is being played, with no menu over it."""
        return self.level is not None and not self.is_paused

    @property
    def is_paused(self) -> bool:
        return bool(self.menus) or self.is_author_away

    @property
    def shown_menu(self) -> Menu | None:
        """The top menu, unless a report hides it or the view must stay clear for the author."""
        return self.menus[-1] if self.menus and not (self.notices.report or self.is_author_away) else None

    @property
    def uses_pad(self) -> bool:
        return self.controls.uses_pad

    @property
    def title(self) -> str:
        """The window's title."""
        name = self.level and (self.level.world.scene.title or self.level.path.name)
        return f"cub3d - {printable(name)}" if name else "cub3d"

    def field_of_view(self, aspect: float) -> float | None:
        """Return the horizontal degrees for a frame of this shape, or None for the C program's."""
        default = CAMPAIGN_DEGREES if self.screen.uses_campaign_field_of_view else None
        vertical = self.settings.field_of_view or default
        return self._fov or (vertical and horizontal_degrees(vertical, aspect))

    def advance(self, seconds: float) -> None:
        self.notices.advance(seconds)
        if self._watched and self.level and self._watched.has_changed(seconds):
            self._reload(self._watched, self.level)
        if self.menus:
            self.menus[-1].advance(seconds)
        self.screen.advance(seconds, self.is_paused)
        if not self.menus:
            self._open_menu_if_over()

    def draw_overlays(self, frame: Pixels, view: CameraView, camera_plane: float) -> None:
        minimap = self.shows_minimap and not (self.is_paused or self.notices.report)
        self.screen.draw(
            frame, view, OverlayOptions(camera_plane, self.is_paused, minimap, self.settings.flashes)
        )

    def draw_menu_and_notices(self, frame: Pixels) -> None:
        if menu := self.shown_menu:
            menu.draw(frame)
        if self.is_author_away:
            self.notices.draw_banner(frame)
        else:
            self.notices.draw(frame, menu)

    # Errors

    @contextlib.contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """If the block fails on a bad scene or file, show the reason and let the game go on."""
        try:
            yield
        except (SceneError, StorageError, MusicError) as error:
            self.report(error)

    def report(self, error: Exception) -> None:
        self.notices.add(error)
        self._log(error)

    # Menus

    def open_menu(self, menu: Menu) -> None:
        self.menus.append(menu)
        if menu.covers_view:
            self.notices.say("")  # A message from the level would lie across the map.

    def close_menu(self) -> None:
        self.menus.pop()
        self.holds_mouse = True

    def pause(self) -> None:
        if self.level and not self.menus and self.level.world.status == "playing":
            self.open_menu(PauseMenu(self, self.level))

    def pause_if_in_danger(self) -> None:
        if self.level and self.level.is_dangerous and not self.is_author_away:
            self.pause()

    def lose_focus(self) -> None:
        """Under --watch the level then stands still with nothing over it. Otherwise it may be paused."""
        self.holds_mouse, self.is_author_away = False, self._watches
        self.pause_if_in_danger()

    def gain_focus(self) -> None:
        if self.is_author_away:
            self.is_author_away = False
            if self.notices.report:
                self.pause_if_in_danger()

    def _refresh_menus(self) -> None:
        for menu in self.menus:
            menu.refresh()

    def _open_menu_if_over(self) -> None:
        """Open the menu that follows a death, a win or the campaign's last cutscene."""
        level = self.level
        if isinstance(screen := self.screen, PlayScreen) and screen.world.status == "dead":
            last_save = self.saving.last_used(screen.level.run)
            self.open_menu(DeathMenu(self, screen.level, last_save, screen.feedback.killer))
        elif level and level.world.status == "won":
            best = None
            if level.chapter and level.run.is_campaign:
                name, difficulty, result = level.chapter.name, level.run.difficulty, level.result
                is_old = level.is_old_copy
                best = self.records.results_in(name, is_old).get(difficulty)
                self._change_records(lambda it: it.with_level_won(name, difficulty, result, is_old))
            self.open_menu(LevelClearMenu(self, level, best))
        elif isinstance(self.screen, Epilogue) and self.screen.is_over:
            self.open_menu(EndingMenu(self, self.screen.run))

    # Settings and records

    @property
    def settings(self) -> Settings:
        return self._user_data.settings.value

    @property
    def records(self) -> Records:
        return self._user_data.records.value

    def change_settings(self, **changes: Any) -> None:
        if "field_of_view" in changes:
            self._fov = None  # The player's new choice replaces --fov.
        if changes.get("vertical_mouse_look") is False:
            self.controls.level_view()
        self._edit_settings(lambda settings: replace(settings, **changes))

    def rebind(self, action: Action, key: Key) -> None:
        """Bind `key` to `action`, and warn if that takes the key from another action."""
        taken_from, keyless = (
            self.bindings.action_of(key),
            self.bindings.actions_without_key(self.host.label_of),
        )
        # The edit starts from the file's bindings, so that those which another game has stored are kept.
        self._edit_settings(lambda it: replace(it, bindings=Bindings(it.bindings).rebound(action, key)))
        lost = [each for each in self.bindings.actions_without_key(self.host.label_of) if each not in keyless]
        if lost:
            self.notices.say(f"{' and '.join(each.caption for each in lost)} now has no key", seconds=6)
        elif taken_from and taken_from is not action:
            self.notices.say(f"That is no longer: {taken_from.caption}")

    def toggle_fullscreen(self) -> None:
        wanted = not self.host.is_fullscreen()
        self.host.set_fullscreen(wanted)
        self.change_settings(fullscreen=wanted)

    def _key_for(self, action: Action) -> str:
        """Name the first input that does `action`, on the controller if the player is using that."""
        labels = self.bindings.describe(action, self.host.label_of)
        return ((self.uses_pad and labels.pad) or labels.keyboard or labels.pad).split(", ")[0]

    def _edit_settings(self, edit: Callable[[Settings], Settings]) -> None:
        earlier_bindings = self.settings.bindings
        with self.reporting_errors():
            self._user_data.settings.change(edit)
        self._apply_settings()
        if self.settings.bindings != earlier_bindings:
            self._refresh_menus()

    def _apply_settings(self) -> None:
        self.bindings = Bindings(self.settings.bindings)
        self.controls.mouse_speed = self.settings.mouse_speed
        self.controls.inverts_look = self.settings.invert_look
        self.controls.has_vertical_mouse_look = self.settings.vertical_mouse_look
        self.controls.always_runs = self.settings.always_run

    def _change_records(self, edit: Callable[[Records], Records]) -> None:
        with self.reporting_errors():
            self._user_data.records.change(edit)

    # Saves

    def saved_runs(self) -> list[list[SaveFile]]:
        return self.saving.store.runs()

    def quick_save(self) -> None:
        with self.reporting_errors():
            if self.level and self.saving.save(self.level, SaveSlot.QUICK):
                self.notices.say("Saved")
                self._refresh_menus()

    def quick_load(self) -> None:
        self.load(self.saving.for_quick_load(self.level.run if self.level else None))

    def load(self, files: Sequence[SaveFile]) -> None:
        """Play the first of these saves that opens."""
        if not files:
            self.notices.say("Nothing has been saved yet")
            return
        with self.reporting_errors():
            self._play_save(files)

    def delete_saves(self, files: Sequence[SaveFile]) -> None:
        with self.reporting_errors():
            self.saving.store.delete(files)
        self._refresh_menus()

    def _play_save(self, files: Sequence[SaveFile]) -> None:
        file, level, warnings = self.saving.open_first(files)
        stays_in_run = self.level is not None and self.level.run.id == level.run.id
        with contextlib.nullcontext() if stays_in_run else self._leaving_run():
            self._play(level)
            self.notices.say("Loaded")
        self.saving.mark_used(file)
        if warnings:
            self.report(StorageError(" ".join(warnings)))
            self.pause()

    @contextlib.contextmanager
    def _leaving_run(self) -> Iterator[None]:
        """Save before the block changes the screen. A new screen clears reports, so a failure shows after."""
        failure = None
        try:
            self.saving.save_on_leaving(self.level)
        except StorageError as error:
            failure = error
        yield
        if failure:
            self.report(failure)

    # Changes of screen

    def enter_level(self, path: Path, run: Run) -> None:
        """Start a level of `run`, record that it was reached, and autosave."""
        with self.reporting_errors():
            level = self._play_file(SceneFile(path, guess=run.guess), run)
            chapter, inventory = level.chapter, run.inventory
            if not inventory and (key := self._key_for(Action.CONTROLS)):
                self.notices.say(f"{key} lists the controls")
            if run.is_campaign and chapter and inventory:
                self._change_records(lambda records: records.with_level_reached(chapter.name, inventory))
            if run.is_campaign or inventory:
                self.saving.save(level, SaveSlot.LEVEL_START)

    def restart_level(self, level: Level) -> None:
        self._play(level.restarted())

    def finish_level(self, won: Level) -> None:
        """Go on to the next level, or to the ending."""
        run = won.run.after(won.world)
        if won.world.scene.next:
            self.enter_level(won.world.scene.next, run)
        elif won.chapter is chapters()[-1]:
            with self.reporting_errors(), self._leaving_run():
                self._show(Epilogue(run))
        else:
            self.menus[:] = [EndingMenu(self, run)]
            self.host.play_sound("victory")

    def return_to_start_screen(self) -> None:
        with self.reporting_errors(), self._leaving_run():
            self._show_start_screen()

    def _launch(self, options: LaunchOptions) -> None:
        path = self.saving.first_level = options.path
        if options.resume:
            if not (files := self.saving.for_continue(path)):
                of_map = f" of {path}" if path else ""
                raise StorageError(f"There is no save{of_map} to continue, in {self.saving.store.folder}.")
            self._play_save(files)
        elif path and options.scene:
            self._play(Level(options.scene, Run(map_id_of(path), options.difficulty)))
        elif path:
            run = Run(map_id_of(path), options.difficulty, options.guess)
            self._play_file(SceneFile(path, options.strict, options.guess), run)
        else:
            self._show_start_screen()

    def _show(self, screen: GameScreen) -> None:
        self.screen, self.menus = screen, []
        self.level = screen.level if isinstance(screen, PlayScreen) else None
        self.notices.clear()
        self.notices.show_problems(screen.world.scene.warnings if self._watches and self.level else ())

    def _show_start_screen(self) -> None:
        self._show(StartBackdrop())
        self.open_menu(StartMenu(self))
        self.escape_quits = False

    def _play(self, level: Level) -> None:
        if self.level is None or self.level.run.map_id != level.run.map_id:
            self.shows_minimap = level.world.scene.is_extended
        # The host is looked up for each sound, because the first level starts before `attach`.
        feedback = Feedback(level, lambda *sound: self.host.play_sound(*sound), self.notices.say)
        self._show(PlayScreen(level, self.controls, self.minimap, feedback, self._prompts))
        self.holds_mouse, self.escape_quits = True, self.escape_quits and not level.run.is_campaign
        self.controls.forget_taps()
        if self._watched and real_path(self._watched.path) != real_path(level.path):
            self._watched = SceneFile(level.path, guess=level.run.guess)
            with contextlib.suppress(SceneError):
                self._watched.load()  # This only finds out which files to watch.

    def _play_file(self, file: SceneFile, run: Run) -> Level:
        level = Level(file.load(), run)
        self._log(level.world.scene)
        self._watched = file if self._watches else None
        self._play(level)
        return level

    def _reload(self, file: SceneFile, earlier: Level) -> None:
        was_paused, held_mouse = bool(self.menus) and earlier.world.status == "playing", self.holds_mouse
        self.notices.clear()
        try:
            self._play_file(file, earlier.run).take_over_from(earlier)
        except SceneError as error:
            self.report(error)
            self.notices.show_problems(error.diagnostics)
            return
        self.holds_mouse = held_mouse  # The designer may be using the mouse in an editor.
        if was_paused:
            self.pause()
