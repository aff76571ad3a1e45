"""A window with hooks, after MiniLibX."""

import ctypes
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from cub3d.checks import whole_number
from cub3d.devices.events import MOUSE_BACK, WHEEL_DOWN, WHEEL_UP, DisplayError, Event
from cub3d.devices.fullscreen import choose_fullscreen
from cub3d.devices.keyboard import key_from_keysym, label_at
from cub3d.devices.presenters import TexturePresenter, choose_presenter
from cub3d.devices.sdl import sdl2
from cub3d.devices.video import open_hidden_window, retitle
from cub3d.images.pixels import Pixels, check_rgba

MAX_WINDOW_SIDE = 16384  # SDL's own limit
USUAL_REFRESH = 60  # for a display that does not say
HIDDEN_PAUSE = 0.05  # seconds between turns of the loop while nothing can be seen


def encoded(title: str) -> bytes:
    if not isinstance(title, str):
        raise TypeError(f"title must be a str, not {type(title).__name__}")
    return title.encode(errors="replace")


def x11_button(button: int) -> int:
    """Renumber one of SDL's mouse buttons as X11 does, which keeps 4 to 7 for the wheel."""
    return button if button < sdl2.SDL_BUTTON_X1 else int(button - sdl2.SDL_BUTTON_X1 + MOUSE_BACK)


class Window:
    """A resizable window. Set hooks, then call `loop`. Raises `DisplayError` where there is no display.

    Unless `capped` is false, the loop turns no faster than the display refreshes. Open one window at a time,
    on the main thread.
    """

    def __init__(
        self, width: int, height: int, title: str = "cub3d", *, fullscreen: bool = False, capped: bool = True
    ) -> None:
        size = whole_number("width", width, MAX_WINDOW_SIDE), whole_number("height", height, MAX_WINDOW_SIDE)
        self._window: Any = open_hidden_window(*size, encoded(title))
        self._presenter = choose_presenter(self._window, vsync=capped)
        self._capped = capped
        self._fullscreen = choose_fullscreen(self._window)
        self._last_image: Pixels | None = None
        self._is_damaged = False  # whether the desktop has lost what was last shown
        self._hooks: dict[Event, Callable[..., object]] = {}
        self._each_turn: Callable[[], object] | None = None
        self._looping = self._closing = False
        self.title = title
        sdl2.SDL_ShowWindow(self._window)
        self.fullscreen = fullscreen

    def hook(self, event: Event | int, fn: Callable[..., object]) -> None:
        """Call `fn` on each such event, in place of any earlier hook. `Event` lists the arguments."""
        self._hooks[Event(event)] = fn

    def loop_hook(self, fn: Callable[[], object]) -> None:
        """Call `fn()` once each turn of the loop, after the events."""
        self._each_turn = fn

    def put_image(self, frame: Pixels) -> None:
        """Show (height, width, 4) uint8 RGBA until the next. It is scaled to fit the window's `size`."""
        check_rgba(frame, "frame")
        self._handle()
        # A loop hook's next frame is on its way, so it is spared the copy.
        is_moving = self._looping and self._each_turn is not None
        self._last_image = np.ascontiguousarray(frame) if is_moving else np.array(frame, order="C")
        self._show(self._last_image)

    def paint(self, draw: Callable[[Pixels], object]) -> None:
        """For the game, on every turn: `draw` fills the window's own memory, and must not keep it."""
        frame = self._presenter.canvas(*self.size)
        draw(frame)
        self._last_image = None
        self._show(frame)

    def key_label(self, place: str) -> str:
        """What the user's layout has at a place: "z" for "w" on AZERTY. Other names stay as they are."""
        self._handle()
        return label_at(place)

    def poll(self) -> bool:
        """For a caller with a loop of its own: run the hooks of waiting events. False once it is closed."""
        event = sdl2.SDL_Event()
        while not self._closing and sdl2.SDL_PollEvent(event):
            self._dispatch(event)
        return not self._closing

    def loop(self) -> None:
        """Run the hooks until `close` is called or the user closes the window, which is then gone."""
        self._handle()
        self._looping, due = True, time.perf_counter()
        try:
            while not self._closing:
                self.poll()
                if not self._closing and self._each_turn:
                    self._each_turn()
                if self._is_damaged and self._last_image is not None:
                    self._show(self._last_image)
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
    def title(self) -> str:
        """Assign to change it."""
        return str(sdl2.SDL_GetWindowTitle(self._handle()).decode())

    @title.setter
    def title(self, title: str) -> None:
        retitle(self._handle(), encoded(title))

    @property
    def visible(self) -> bool:
        """False while minimised or closed, when drawing would be wasted."""
        return bool(self._window) and not sdl2.SDL_GetWindowFlags(self._window) & sdl2.SDL_WINDOW_MINIMIZED

    @property
    def fullscreen(self) -> bool:
        """Whether it fills the display. Assign to change it."""
        self._handle()
        return self._fullscreen.get()

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        if bool(wanted) != self.fullscreen:
            self._fullscreen.set(bool(wanted))

    @property
    def keeps_awake(self) -> bool:
        """Whether it holds off the screensaver, as a game played by controller must. Assign to change it."""
        return bool(self._window) and not sdl2.SDL_IsScreenSaverEnabled()

    @keeps_awake.setter
    def keeps_awake(self, wanted: bool) -> None:
        (sdl2.SDL_DisableScreenSaver if wanted else sdl2.SDL_EnableScreenSaver)()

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

    def _show(self, frame: Pixels) -> None:
        self._is_damaged = False
        self._presenter.show(frame)

    def _in_pixels(self, x: int, y: int) -> tuple[int, int]:
        """SDL places the pointer in points, which on a HiDPI display are larger."""
        across, down = ctypes.c_int(), ctypes.c_int()
        sdl2.SDL_GetWindowSize(self._window, across, down)
        width, height = self.size
        return x * width // max(across.value, 1), y * height // max(down.value, 1)

    def _destroy(self) -> None:
        self._looping = False
        if self._window:
            self.captured = self.keeps_awake = False
            self._presenter.close()
            sdl2.SDL_DestroyWindow(self._window)
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
            self._window = self._last_image = None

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
        if event in self._hooks and not self._closing:
            self._hooks[event](*arguments)

    def _dispatch(self, event: Any) -> None:
        match event.type:
            case sdl2.SDL_KEYDOWN if not event.key.repeat:
                self._call(Event.KEY_PRESS, key_from_keysym(event.key.keysym))
            case sdl2.SDL_KEYUP:
                self._call(Event.KEY_RELEASE, key_from_keysym(event.key.keysym))
            case sdl2.SDL_MOUSEBUTTONDOWN | sdl2.SDL_MOUSEBUTTONUP:
                kind = Event.BUTTON_PRESS if event.type == sdl2.SDL_MOUSEBUTTONDOWN else Event.BUTTON_RELEASE
                self._call(
                    kind, x11_button(event.button.button), *self._in_pixels(event.button.x, event.button.y)
                )
            case sdl2.SDL_MOUSEWHEEL:
                button = WHEEL_UP if event.wheel.y > 0 else WHEEL_DOWN
                for kind in (Event.BUTTON_PRESS, Event.BUTTON_RELEASE) * abs(event.wheel.y):
                    self._call(kind, button, *self._in_pixels(event.wheel.mouseX, event.wheel.mouseY))
            case sdl2.SDL_MOUSEMOTION if self.captured:
                self._call(Event.MOTION, event.motion.xrel, event.motion.yrel)
            case sdl2.SDL_MOUSEMOTION:
                self._call(Event.MOTION, *self._in_pixels(event.motion.x, event.motion.y))
            case sdl2.SDL_WINDOWEVENT:
                self._dispatch_change(event.window.event)
            case sdl2.SDL_QUIT:
                self._call(Event.DESTROY)
                self.close()

    def _dispatch_change(self, change: int) -> None:
        match change:
            case sdl2.SDL_WINDOWEVENT_FOCUS_GAINED:
                self._call(Event.FOCUS_IN)
            case sdl2.SDL_WINDOWEVENT_FOCUS_LOST:
                self._call(Event.FOCUS_OUT)
            case sdl2.SDL_WINDOWEVENT_EXPOSED:
                self._is_damaged = True
                self._call(Event.EXPOSE)
            case sdl2.SDL_WINDOWEVENT_SIZE_CHANGED:
                self._is_damaged = True
                self._call(Event.RESIZE, *self.size)
            case sdl2.SDL_WINDOWEVENT_RESTORED | sdl2.SDL_WINDOWEVENT_MAXIMIZED:
                self._is_damaged = True  # SDL's renderers draw nothing while minimised
