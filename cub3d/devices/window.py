"""A window with hooks, after MiniLibX."""

import ctypes
import locale
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from cub3d._core import MAX_SIDE
from cub3d.devices.events import DisplayError, Event, Key
from cub3d.devices.presenters import TexturePresenter, choose_presenter
from cub3d.images.pixels import Pixels, check_rgba
from cub3d.render.arguments import whole_number
from cub3d.sdl import last_error, sdl2

USUAL_REFRESH = 60  # for a display that does not say
HIDDEN_PAUSE = 0.05  # seconds between turns of the loop while nothing can be seen
WHEEL_UP, WHEEL_DOWN = 4, 5


def start_video() -> None:
    asked = os.environ.get("SDL_VIDEODRIVER")
    if not asked and sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        sdl2.SDL_SetHint(b"SDL_VIDEODRIVER", b"x11,KMSDRM")  # trying Wayland would print its complaints
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "cub3d")  # or the desktop calls it Python
    started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO) == 0
    if started and (asked or sdl2.SDL_GetCurrentVideoDriver() not in (b"offscreen", b"dummy", b"evdev")):
        return
    if started:
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
    raise DisplayError("There is no display to open a window on" + (f": {last_error()}" if asked else ""))


def retitle_plainly(window: Any, title: bytes) -> None:
    """Under a UTF-8 locale, SDL gives X11 the title in a form that xdotool and plain window managers miss."""
    if sdl2.SDL_GetCurrentVideoDriver() == b"x11" and title.isascii():
        saved = locale.setlocale(locale.LC_CTYPE)
        locale.setlocale(locale.LC_CTYPE, "C")
        sdl2.SDL_SetWindowTitle(window, title)
        locale.setlocale(locale.LC_CTYPE, saved)


class Window:
    """A resizable window. Set hooks, then call `loop`. Raises `DisplayError` where there is no display.

    Unless `capped` is false, the loop turns no faster than the display refreshes. Open one window at a time,
    on the main thread.
    """

    def __init__(
        self, width: int, height: int, title: str = "cub3d", *, fullscreen: bool = False, capped: bool = True
    ) -> None:
        size = whole_number("width", width, MAX_SIDE), whole_number("height", height, MAX_SIDE)
        if not isinstance(title, str):
            raise TypeError(f"title must be a str, not {type(title).__name__}")
        name = title.encode(errors="replace")
        flags = sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI | sdl2.SDL_WINDOW_HIDDEN
        start_video()
        self._window: Any = sdl2.SDL_CreateWindow(name, *[sdl2.SDL_WINDOWPOS_CENTERED] * 2, *size, flags)
        if not self._window:
            reason = last_error()
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
            raise DisplayError(f"The window cannot be opened: {reason}")
        self._presenter = choose_presenter(self._window, vsync=capped)
        self._capped = capped
        self._spare_frame: Pixels = np.empty((0, 0, 4), np.uint8)
        self._hooks: dict[Event, Callable[..., object]] = {}
        self._each_turn: Callable[[], object] | None = None
        self._looping = self._closing = False
        sdl2.SDL_StopTextInput()  # or holding a key would open an input method's accent menu
        retitle_plainly(self._window, name)
        sdl2.SDL_ShowWindow(self._window)
        self.fullscreen = fullscreen

    def hook(self, event: Event | int, fn: Callable[..., object]) -> None:
        """Call `fn` on each such event, in place of any earlier hook. `Event` lists the arguments."""
        self._hooks[Event(event)] = fn

    def loop_hook(self, fn: Callable[[], object]) -> None:
        """Call `fn()` once each turn of the loop, after the events."""
        self._each_turn = fn

    def put_image(self, frame: Pixels) -> None:
        """Show (height, width, 4) uint8 RGBA. A frame that is not of the window's `size` is scaled to fit."""
        check_rgba(frame, "frame")
        self._handle()
        self._presenter.show(np.require(frame, requirements="C"))

    def paint(self, draw: Callable[[Pixels], object]) -> None:
        """For the game: like `put_image`, but `draw` fills the window's own memory, and must not keep it."""
        width, height = self.size
        frame = self._presenter.own_memory()
        if frame is None:
            if self._spare_frame.shape[:2] != (height, width):
                self._spare_frame = np.empty((height, width, 4), np.uint8)
            frame = self._spare_frame
        draw(frame)
        self.put_image(frame)

    def loop(self) -> None:
        """Run the hooks until `close` is called or the user closes the window, which is then gone."""
        self._handle()
        self._looping, event, due = True, sdl2.SDL_Event(), time.perf_counter()
        try:
            while not self._closing:
                while not self._closing and sdl2.SDL_PollEvent(event):
                    self._dispatch(event)
                if not self._closing and self._each_turn:
                    self._each_turn()
                now = time.perf_counter()
                due = max(due + self._period(), now)
                if due > now:
                    time.sleep(due - now)
        finally:
            self._destroy()

    def close(self) -> None:
        """End the loop once the running hook returns or, outside the loop, close the window now."""
        self._closing = True
        if not self._looping:
            self._destroy()

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in real pixels, which on a HiDPI display are more than were asked for."""
        self._handle()
        width, height = self._presenter.size
        return max(width, 1), max(height, 1)

    @property
    def visible(self) -> bool:
        """False while minimised or closed, when drawing would be wasted."""
        return bool(self._window) and not sdl2.SDL_GetWindowFlags(self._window) & sdl2.SDL_WINDOW_MINIMIZED

    @property
    def fullscreen(self) -> bool:
        """Whether it fills the display. Assign to change it."""
        return bool(sdl2.SDL_GetWindowFlags(self._handle()) & sdl2.SDL_WINDOW_FULLSCREEN)

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        sdl2.SDL_SetWindowFullscreen(self._handle(), sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if wanted else 0)

    @property
    def captured(self) -> bool:
        """Whether the pointer is hidden and held, so that MOTION reports distances. Assign to change it."""
        return bool(sdl2.SDL_GetRelativeMouseMode())

    @captured.setter
    def captured(self, wanted: bool) -> None:
        sdl2.SDL_SetRelativeMouseMode(wanted)

    def _handle(self) -> Any:
        if not self._window:
            raise DisplayError("The window is closed")
        return self._window

    def _destroy(self) -> None:
        self._looping = False
        if self._window:
            self.captured = False
            self._presenter.close()
            sdl2.SDL_DestroyWindow(self._window)
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
            self._window = None

    def _period(self) -> float:
        if not self.visible:
            return HIDDEN_PAUSE
        if not self._capped and self._each_turn:
            return 0
        mode = sdl2.SDL_DisplayMode()
        sdl2.SDL_GetCurrentDisplayMode(sdl2.SDL_GetWindowDisplayIndex(self._window), mode)
        # Where vsync may set the pace, stay a little ahead of it, or the two would beat against each other.
        lead = 0.98 if isinstance(self._presenter, TexturePresenter) else 1
        return lead / (int(mode.refresh_rate) or USUAL_REFRESH)

    def _call(self, event: Event, *arguments: object) -> None:
        if event in self._hooks:
            self._hooks[event](*arguments)

    def _dispatch(self, event: Any) -> None:
        match event.type:
            case sdl2.SDL_KEYDOWN if not event.key.repeat:
                self._call(Event.KEY_PRESS, key_of(event.key.keysym))
            case sdl2.SDL_KEYUP:
                self._call(Event.KEY_RELEASE, key_of(event.key.keysym))
            case sdl2.SDL_MOUSEBUTTONDOWN if event.button.button < WHEEL_UP:
                self._call(Event.BUTTON_PRESS, event.button.button, event.button.x, event.button.y)
            case sdl2.SDL_MOUSEBUTTONUP if event.button.button < WHEEL_UP:
                self._call(Event.BUTTON_RELEASE, event.button.button, event.button.x, event.button.y)
            case sdl2.SDL_MOUSEWHEEL if event.wheel.y:
                x, y = ctypes.c_int(), ctypes.c_int()
                sdl2.SDL_GetMouseState(x, y)
                self._call(
                    Event.BUTTON_PRESS, WHEEL_UP if event.wheel.y > 0 else WHEEL_DOWN, x.value, y.value
                )
            case sdl2.SDL_MOUSEMOTION if self.captured:
                self._call(Event.MOTION, event.motion.xrel, event.motion.yrel)
            case sdl2.SDL_MOUSEMOTION:
                self._call(Event.MOTION, event.motion.x, event.motion.y)
            case sdl2.SDL_WINDOWEVENT if event.window.event == sdl2.SDL_WINDOWEVENT_FOCUS_GAINED:
                self._call(Event.FOCUS_IN)
            case sdl2.SDL_WINDOWEVENT if event.window.event == sdl2.SDL_WINDOWEVENT_FOCUS_LOST:
                self._call(Event.FOCUS_OUT)
            case sdl2.SDL_WINDOWEVENT if event.window.event == sdl2.SDL_WINDOWEVENT_SIZE_CHANGED:
                self._call(Event.RESIZE, *self.size)
            case sdl2.SDL_QUIT:
                self._call(Event.DESTROY)
                self.close()


def key_of(keysym: Any) -> Key:
    place, label = sdl2.SDL_GetScancodeName(keysym.scancode), sdl2.SDL_GetKeyName(keysym.sym)
    return Key(place.decode().lower(), label.decode(errors="replace").lower())
