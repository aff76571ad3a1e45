"""Run a game with a window, a speaker and a controller, through the window's public hooks."""

import time

import numpy as np

from cub3d.devices.events import WHEEL_UP, Event, Key
from cub3d.devices.gamepad import Gamepad
from cub3d.devices.speaker import Speaker
from cub3d.devices.window import Window
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.routing import Router
from cub3d.game.app.screenshot import save_screenshot
from cub3d.game.host import Host
from cub3d.game.input.names import MOUSE_BUTTONS


class WindowHost(Host):
    """The host of a game on a desktop. With a `frame_limit`, the game ends after that many frames."""

    def __init__(
        self, window: Window, renderer: FrameRenderer, is_muted: bool, frame_limit: int | None
    ) -> None:
        self._window, self._renderer, self._game = window, renderer, renderer.game
        self._router, self._speaker, self._gamepad = Router(renderer.game), Speaker(), Gamepad()
        self._is_muted, self._frame_limit = is_muted, frame_limit
        self._last_time = time.perf_counter()
        self._level_in_title = self._game.level
        self._game.attach(self)
        window.hook(Event.KEY_PRESS, self._router.press)
        window.hook(Event.KEY_RELEASE, self._router.release)
        window.hook(Event.BUTTON_PRESS, self.press_button)
        window.hook(Event.BUTTON_RELEASE, self.release_button)
        window.hook(Event.MOTION, self.handle_motion)
        window.hook(Event.FOCUS_IN, self._game.gain_focus)
        window.hook(Event.FOCUS_OUT, self._router.lose_focus)
        window.loop_hook(self.game_loop)

    def run(self) -> None:
        """Play until the window closes. The game saves however that happens, or raises StorageError."""
        self._renderer.timer.lap(None)
        self._window.loop(self._finish)

    def _finish(self) -> None:
        self._gamepad.close()
        self._speaker.close()
        self._game.saving.save_on_leaving(self._game.level)

    def is_fullscreen(self) -> bool:
        return self._window.fullscreen

    def set_fullscreen(self, wanted: bool) -> None:
        self._window.fullscreen = wanted

    def play_sound(self, name: str, distance: float = 0.0, bearing: float = 0.0) -> None:
        self._speaker.play(name, distance, bearing)

    def label_of(self, position: str) -> str:
        return self._window.key_label(position)

    def take_screenshot(self) -> None:
        width, height = self._window.size
        frame = np.empty((height, width, 4), np.uint8)
        self._renderer.draw(frame)
        self._game.notices.say(save_screenshot(frame))

    def quit(self) -> None:
        self._window.close()

    def press_button(self, button: int, x: int, y: int) -> None:
        if button < WHEEL_UP and not self._window.captured:
            self._router.point_at(x, y)
        self._router.press(Key(MOUSE_BUTTONS[button]))

    def release_button(self, button: int, x: int, y: int) -> None:
        self._router.release(Key(MOUSE_BUTTONS[button]))

    def handle_motion(self, x: int, y: int) -> None:
        if self._window.captured:
            self._game.controls.move_mouse(x, y)
        else:
            self._router.point_at(x, y)

    def game_loop(self) -> None:
        """Play and draw one frame."""
        timer, now = self._renderer.timer, time.perf_counter()
        self._router.update_pad(self._gamepad.poll())
        self._renderer.advance(now - self._last_time)
        self._last_time = now
        self._update_devices()
        if self._window.visible:
            self._window.paint(self._renderer.draw)
        timer.lap("present")
        timer.end_frame()
        if timer.frames == self._frame_limit:
            self._window.close()
        elif timer.frames == 1:
            self._open_devices()

    def _update_devices(self) -> None:
        """Bring the window and the speaker into line with the game's state."""
        game, window, speaker = self._game, self._window, self._speaker
        if window.captured != (captured := game.is_running and game.holds_mouse):
            window.captured = captured
            self._router.forget_pointer()
        window.keeps_awake = game.is_running and window.visible
        if game.level is not self._level_in_title:
            self._level_in_title, window.title = game.level, game.title
        volumes = game.settings.effects_volume / 100, game.settings.music_volume / 100
        if volumes != (speaker.effects_volume, speaker.music_volume):
            speaker.effects_volume, speaker.music_volume = volumes
        speaker.paused = not window.visible
        with game.reporting_errors():
            speaker.play_music(game.screen.world.scene.music)

    def _open_devices(self) -> None:
        """Open the controller and the speaker. They can be slow, so this waits for the first frame."""
        self._gamepad.open()
        if not self._is_muted:
            with self._game.reporting_errors():
                self._speaker.open()
        self._last_time = time.perf_counter()
        self._renderer.timer.lap(None)
