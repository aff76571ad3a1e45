"""A window that calls hooks for its events, as MiniLibX's does."""

import contextlib
import ctypes
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from cub3d.checks import whole_number
from cub3d.devices.events import MOUSE_BACK, WHEEL_DOWN, WHEEL_UP, DisplayError, Event
from cub3d.devices.keyboard import key_from_keysym, label_at
from cub3d.devices.presenters import TexturePresenter, choose_presenter
from cub3d.devices.sdl import sdl2
from cub3d.devices.video import check_display, open_hidden_window, set_title
from cub3d.devices.x11 import is_display_lost, x11_window
from cub3d.images.pixels import Pixels, check_rgba

MAX_WINDOW_SIDE = 16384  # SDL's own limit
DEFAULT_REFRESH_RATE = 60  # in Hz, for a display that does not report its own
HIDDEN_PAUSE = 0.05  # seconds between iterations of the loop while the window is minimised


def encode_title(title: str) -> bytes:
    if not isinstance(title, str):
        raise TypeError(f"title must be a str, not {type(title).__name__}")
    return title.encode(errors="replace")


def x11_button(button: int) -> int:
    """Renumber one of SDL's mouse buttons as X11 does, which keeps 4 to 7 for the wheel."""
    return button if button < sdl2.SDL_BUTTON_X1 else int(button - sdl2.SDL_BUTTON_X1 + MOUSE_BACK)


class Window:
    """A resizable window. Set hooks, then call `loop`.

    Unless `capped` is false, the loop runs no faster than the display refreshes. Open one window at a time,
    on the main thread. `DisplayError` is raised if there is no display, or if it goes away.
    """

    def __init__(
        self, width: int, height: int, title: str = "cub3d", *, fullscreen: bool = False, capped: bool = True
    ) -> None:
        size = whole_number("width", width, MAX_WINDOW_SIDE), whole_number("height", height, MAX_WINDOW_SIDE)
        self._window: Any = open_hidden_window(*size, encode_title(title))
        self._presenter = choose_presenter(self._window, vsync=capped)
        self._capped = capped
        self._x11 = x11 = x11_window(self._window)
        # Fullscreen goes through an X11 window manager where there is one, and otherwise through SDL.
        self._managed = x11 if x11 and x11.supports_fullscreen() else None
        self._last_image: Pixels | None = None
        self._needs_redraw = False  # This is set when the desktop has discarded the last frame.
        self._hooks: dict[Event, Callable[..., object]] = {}
        self._loop_hook: Callable[[], object] | None = None
        self._looping = self._closing = False
        self.title = title
        sdl2.SDL_ShowWindow(self._window)
        if x11:  # Any sooner, SDL could wait for ever for a lost X server to show the window.
            x11.survive_display_loss()
        self.fullscreen = fullscreen

    def hook(self, event: Event | int, fn: Callable[..., object]) -> None:
        """Call `fn` on each such event, in place of any earlier hook. `Event` lists the arguments."""
        self._hooks[Event(event)] = fn

    def loop_hook(self, fn: Callable[[], object]) -> None:
        """Call `fn()` once in each iteration of the loop, after the events."""
        self._loop_hook = fn

    def put_image(self, frame: Pixels) -> None:
        """Show a (height, width, 4) uint8 RGBA frame, scaled to fit the window, until the next is put."""
        check_rgba(frame, "frame")
        self._checked_window()
        # The frame is copied so that it can be shown again after a resize. With a loop hook running, a new
        # frame will come soon, so the copy is not worth its time.
        is_animated = self._looping and self._loop_hook is not None
        self._last_image = np.ascontiguousarray(frame) if is_animated else np.array(frame, order="C")
        self._show(self._last_image)

    def paint(self, draw: Callable[[Pixels], object]) -> None:
        """Call `draw` on the window's own memory and show the result, which saves the copy of `put_image`.

        `draw` must fill the array, and must not keep it. The frame is not shown again after a resize, so
        call this in every iteration of the loop.
        """
        frame = self._presenter.canvas(*self.size)
        draw(frame)
        self._last_image = None
        self._show(frame)

    def key_label(self, place: str) -> str:
        """Return what the user's layout has on a key: "z" for "w" on AZERTY. Other names do not change."""
        self._checked_window()
        return label_at(place)

    def poll(self) -> bool:
        """Run the hooks of waiting events, in a loop of your own. Returns False once the window is closed."""
        event = sdl2.SDL_Event()
        while not (self._closing or is_display_lost()) and sdl2.SDL_PollEvent(event):
            self._dispatch(event)
        if not self._closing:
            check_display()
        return not self._closing

    def loop(self, finish: Callable[[], object] = lambda: None) -> None:
        """Run the hooks until `close` is called or the user closes the window. Then destroy it.

        However the loop ends, `finish()` is called before the window is destroyed. That is the place to save:
        Xlib ends the process if the X server goes away just as SDL disconnects from it.
        """
        with contextlib.ExitStack() as at_end:
            at_end.callback(self._destroy)
            at_end.callback(finish)
            self._checked_window()
            self._looping, due = True, time.perf_counter()
            while not self._closing:
                self.poll()
                if not self._closing and self._loop_hook:
                    self._loop_hook()
                if self._needs_redraw and self._last_image is not None:
                    self._show(self._last_image)
                now = time.perf_counter()
                due = max(due + self._period(), now)
                if due > now:
                    time.sleep(due - now)

    def close(self) -> None:
        """End the loop once the running hook returns or, outside the loop, close the window now."""
        self._closing = True
        if not self._looping:
            self._destroy()

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in real pixels, which on a HiDPI display are more than were asked for."""
        self._checked_window()
        width, height = self._presenter.size
        return max(width, 1), max(height, 1)

    @property
    def title(self) -> str:
        """The text in the title bar. Assign to change it."""
        return str(sdl2.SDL_GetWindowTitle(self._checked_window()).decode())

    @title.setter
    def title(self, title: str) -> None:
        set_title(self._checked_window(), encode_title(title))

    @property
    def visible(self) -> bool:
        """False while minimised or closed, when drawing would be wasted."""
        return bool(self._window) and not sdl2.SDL_GetWindowFlags(self._window) & sdl2.SDL_WINDOW_MINIMIZED

    @property
    def fullscreen(self) -> bool:
        """Whether it fills the display. Assign to change it."""
        self._checked_window()
        if self._managed:
            return self._managed.is_fullscreen()
        return bool(sdl2.SDL_GetWindowFlags(self._window) & sdl2.SDL_WINDOW_FULLSCREEN)

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        if bool(wanted) == self.fullscreen:
            return
        if self._managed:
            self._managed.set_fullscreen(bool(wanted))
        else:
            sdl2.SDL_SetWindowFullscreen(self._window, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if wanted else 0)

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

    def _checked_window(self) -> Any:
        """Return SDL's window. Raises DisplayError if it can no longer be used."""
        check_display()
        if not self._window:
            raise DisplayError("The window is closed")
        return self._window

    def _show(self, frame: Pixels) -> None:
        self._needs_redraw = False
        self._presenter.show(frame)

    def _in_pixels(self, x: int, y: int) -> tuple[int, int]:
        """Convert a pointer position from SDL's points to pixels, which are smaller on a HiDPI display."""
        points_wide, points_high = ctypes.c_int(), ctypes.c_int()
        sdl2.SDL_GetWindowSize(self._window, points_wide, points_high)
        width, height = self.size
        return x * width // max(points_wide.value, 1), y * height // max(points_high.value, 1)

    def _destroy(self) -> None:
        self._looping = False
        if self._window and not is_display_lost():
            self.captured = self.keeps_awake = False
            if self._x11:
                self._x11.confirm_hiding()
            sdl2.SDL_HideWindow(self._window)
        if self._window and not is_display_lost():  # Hiding the window may have found the display lost.
            self._presenter.close()
            sdl2.SDL_DestroyWindow(self._window)
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
        self._window = self._last_image = None

    def _period(self) -> float:
        """Return the least time that an iteration of the loop should take, in seconds."""
        if not self.visible:
            return HIDDEN_PAUSE
        if not self._capped and self._loop_hook:
            return 0
        mode = sdl2.SDL_DisplayMode()
        sdl2.SDL_GetCurrentDisplayMode(sdl2.SDL_GetWindowDisplayIndex(self._window), mode)
        # A texture waits for vsync. Our timer then runs a little fast, so that it never makes us miss one.
        margin = 0.98 if isinstance(self._presenter, TexturePresenter) else 1
        return margin / (int(mode.refresh_rate) or DEFAULT_REFRESH_RATE)

    def _call(self, event: Event, *arguments: object) -> None:
        if event in self._hooks and not self._closing:
            self._hooks[event](*arguments)

    def _dispatch(self, event: Any) -> None:
        """Call the hook for one SDL event."""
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
                self._dispatch_window_event(event.window.event)
            case sdl2.SDL_QUIT:
                self._call(Event.DESTROY)
                self.close()

    def _dispatch_window_event(self, change: int) -> None:
        match change:
            case sdl2.SDL_WINDOWEVENT_FOCUS_GAINED:
                self._call(Event.FOCUS_IN)
            case sdl2.SDL_WINDOWEVENT_FOCUS_LOST:
                self._call(Event.FOCUS_OUT)
            case sdl2.SDL_WINDOWEVENT_EXPOSED:
                self._needs_redraw = True
                self._call(Event.EXPOSE)
            case sdl2.SDL_WINDOWEVENT_SIZE_CHANGED:
                self._needs_redraw = True
                self._call(Event.RESIZE, *self.size)
            case sdl2.SDL_WINDOWEVENT_RESTORED | sdl2.SDL_WINDOWEVENT_MAXIMIZED:
                self._needs_redraw = True  # SDL's renderers draw nothing while minimised.
