"""Join a playthrough to a window, a speaker and a controller, through the window's public hooks."""

import time

import numpy as np

from cub3d.devices.events import Event, Key
from cub3d.devices.gamepad import Gamepad
from cub3d.devices.speaker import Speaker
from cub3d.devices.window import WHEEL_DOWN, WHEEL_UP, Window
from cub3d.game.film import Film
from cub3d.game.screenshot import save_screenshot

LEFT_BUTTON = 1


class Game:
    """`speaker` is None when muted. With a `frame_limit`, the game ends after that many frames."""

    def __init__(self, window: Window, film: Film, speaker: Speaker | None, frame_limit: int | None) -> None:
        self._window, self._film, self._playthrough = window, film, film.playthrough
        self._speaker, self._gamepad, self._frame_limit = speaker, Gamepad(), frame_limit
        self._last_time = time.perf_counter()
        window.hook(Event.KEY_PRESS, self.handle_key)
        window.hook(Event.KEY_RELEASE, self._playthrough.controls.release)
        window.hook(Event.BUTTON_PRESS, self.handle_button)
        window.hook(Event.BUTTON_RELEASE, self.release_button)
        window.hook(Event.MOTION, self.handle_motion)
        window.hook(Event.FOCUS_OUT, self.lose_focus)
        window.loop_hook(self.game_loop)

    def run(self) -> None:
        self._film.profile.lap(None)
        try:
            self._window.loop()
        finally:
            self._gamepad.close()
            if self._speaker:
                self._speaker.close()

    def handle_key(self, key: Key) -> None:
        if key == "escape" or key.label == "escape":
            self._window.close()
        elif key == "tab":
            self._window.captured = False
        elif key == "f11":
            self._window.fullscreen = not self._window.fullscreen
        elif key == "f12":
            width, height = self._window.size
            frame = np.empty((height, width, 4), np.uint8)
            self._film.draw(frame)
            self._playthrough.feedback.say(save_screenshot(frame))
        else:
            # On a layout without Latin letters, M and P go by their place too.
            self._playthrough.press(key, key.label if key.label.isascii() else key)

    def handle_button(self, button: int, x: int, y: int) -> None:
        if button in (WHEEL_UP, WHEEL_DOWN):
            self._playthrough.minimap.zoom(1 if button == WHEEL_UP else -1)
        elif button == LEFT_BUTTON:
            if self._window.captured or not self._playthrough.is_running:
                self._playthrough.press("click")
            self._window.captured = self._playthrough.is_running

    def release_button(self, button: int, x: int, y: int) -> None:
        if button == LEFT_BUTTON:
            self._playthrough.controls.release("click")

    def handle_motion(self, dx: int, dy: int) -> None:
        if self._window.captured:
            self._playthrough.controls.move_mouse(dx)

    def lose_focus(self) -> None:
        self._window.captured = False
        self._playthrough.lose_focus()

    def game_loop(self) -> None:
        profile, now = self._film.profile, time.perf_counter()
        self._read_gamepad()
        self._film.advance(now - self._last_time)
        self._last_time = now
        if self._window.captured and not self._playthrough.is_running:
            self._window.captured = False
        if self._window.visible:
            self._window.paint(self._film.draw)
        profile.lap("present")
        profile.end_frame()
        if profile.frames == self._frame_limit:
            self._window.close()
        elif profile.frames == 1:
            self._open_devices()

    def _open_devices(self) -> None:
        """They can be slow to start, so they wait until the first frame is up."""
        self._gamepad.open()
        if self._speaker:
            self._speaker.open()
        self._film.profile.lap(None)

    def _read_gamepad(self) -> None:
        controls = self._playthrough.controls
        before, controls.pad = controls.pad.keys, self._gamepad.read()
        for key in controls.pad.keys - before:
            self._playthrough.press(key)
        for key in before - controls.pad.keys:
            controls.release(key)
