"""Join a playthrough to a window, a speaker and a controller, through the window's public hooks."""

import time

import numpy as np

from cub3d.devices.events import WHEEL_UP, Event, Key
from cub3d.devices.gamepad import Gamepad
from cub3d.devices.speaker import Speaker
from cub3d.devices.window import Window
from cub3d.game.film import Film
from cub3d.game.host import Host
from cub3d.game.input.names import MOUSE_BUTTONS
from cub3d.game.routing import Router
from cub3d.game.screenshot import save_screenshot


class WindowHost(Host):
    """With a `frame_limit`, the game ends after that many frames."""

    def __init__(self, window: Window, film: Film, is_muted: bool, frame_limit: int | None) -> None:
        self._window, self._film, self._playthrough = window, film, film.playthrough
        self._router, self._speaker, self._gamepad = Router(film.playthrough), Speaker(), Gamepad()
        self._is_muted, self._frame_limit = is_muted, frame_limit
        self._last_time = time.perf_counter()
        self._titled = self._playthrough.level
        self._playthrough.host = self
        window.hook(Event.KEY_PRESS, self._router.press)
        window.hook(Event.KEY_RELEASE, self._router.release)
        window.hook(Event.BUTTON_PRESS, self.press_button)
        window.hook(Event.BUTTON_RELEASE, self.release_button)
        window.hook(Event.MOTION, self.handle_motion)
        window.hook(Event.FOCUS_OUT, self._router.lose_focus)
        window.loop_hook(self.game_loop)

    def run(self) -> None:
        self._film.profile.lap(None)
        try:
            self._window.loop()
        finally:
            self._gamepad.close()
            self._speaker.close()

    def is_fullscreen(self) -> bool:
        return self._window.fullscreen

    def set_fullscreen(self, wanted: bool) -> None:
        self._window.fullscreen = wanted

    def play_sound(self, name: str, distance: float = 0.0, bearing: float = 0.0) -> None:
        self._speaker.play(name, distance, bearing)

    def label_of(self, place: str) -> str:
        return self._window.key_label(place)

    def take_screenshot(self) -> None:
        width, height = self._window.size
        frame = np.empty((height, width, 4), np.uint8)
        self._film.draw(frame)
        self._playthrough.notices.say(save_screenshot(frame))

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
            self._playthrough.controls.move_mouse(x, y)
        else:
            self._router.point_at(x, y)

    def game_loop(self) -> None:
        profile, now = self._film.profile, time.perf_counter()
        self._router.hold_pad(self._gamepad.poll())
        self._film.advance(now - self._last_time)
        self._last_time = now
        self._follow_playthrough()
        if self._window.visible:
            self._window.paint(self._film.draw)
        profile.lap("present")
        profile.end_frame()
        if profile.frames == self._frame_limit:
            self._window.close()
        elif profile.frames == 1:
            self._open_devices()

    def _follow_playthrough(self) -> None:
        game, window, speaker = self._playthrough, self._window, self._speaker
        if window.captured != (captured := game.is_running and game.holds_mouse):
            window.captured = captured
            self._router.forget_pointer()
        window.keeps_awake = game.is_running and window.visible
        if game.level is not self._titled:
            self._titled, window.title = game.level, game.title
        volumes = game.settings.effects_volume / 100, game.settings.music_volume / 100
        if volumes != (speaker.effects_volume, speaker.music_volume):
            speaker.effects_volume, speaker.music_volume = volumes
        speaker.paused = not window.visible
        with game.reporting():
            speaker.play_music(game.stage.world.scene.music)

    def _open_devices(self) -> None:
        """They can be slow to start, so they wait until the first frame is up."""
        self._gamepad.open()
        if not self._is_muted:
            with self._playthrough.reporting():
                self._speaker.open()
        self._last_time = time.perf_counter()
        self._film.profile.lap(None)
