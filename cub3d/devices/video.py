"""Start SDL's video and create a window, with the settings that make it an ordinary desktop window."""

import locale
import os
import sys
from typing import Any

from cub3d.devices.events import DisplayError
from cub3d.devices.sdl import last_error, sdl2
from cub3d.devices.x11 import is_display_lost

# The user can override each hint with an environment variable of the same name.
HINTS = {
    b"SDL_VIDEO_ALLOW_SCREENSAVER": b"1",
    b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": b"0",  # KWin would turn off the whole desktop's effects.
    b"SDL_WINDOWS_DPI_SCALING": b"1",  # Windows then measures in points, as macOS and Wayland do.
}


def check_display() -> None:
    if is_display_lost():
        raise DisplayError("The connection to the display was lost")


def start_video() -> None:
    """Start SDL's video. Raises DisplayError if it finds only a driver that shows nothing."""
    check_display()
    asked = os.environ.get("SDL_VIDEODRIVER")
    if not asked and sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        sdl2.SDL_SetHint(b"SDL_VIDEODRIVER", b"x11,KMSDRM")  # Trying Wayland would print an error.
    for name, value in HINTS.items():
        sdl2.SDL_SetHint(name, value)
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "cub3d")  # The desktop would call the window "Python".
    started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO) == 0
    if started and (asked or sdl2.SDL_GetCurrentVideoDriver() not in (b"offscreen", b"dummy", b"evdev")):
        return
    if started:
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
    raise DisplayError("There is no display to open a window on" + (f": {last_error()}" if asked else ""))


def set_title(window: Any, title: bytes) -> None:
    """Set a window's title.

    Under a UTF-8 locale, SDL stores an X11 title in an encoding that xdotool and simple window managers do
    not read. So an ASCII title is set under the C locale.
    """
    saved = locale.setlocale(locale.LC_CTYPE)
    if sdl2.SDL_GetCurrentVideoDriver() == b"x11" and title.isascii():
        locale.setlocale(locale.LC_CTYPE, "C")
    sdl2.SDL_SetWindowTitle(window, title)
    locale.setlocale(locale.LC_CTYPE, saved)


def open_hidden_window(width: int, height: int, title: bytes) -> Any:
    """Create an SDL window. It stays hidden, because choosing a renderer may make SDL create it again."""
    start_video()
    flags = sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI | sdl2.SDL_WINDOW_HIDDEN
    window = sdl2.SDL_CreateWindow(title, *[sdl2.SDL_WINDOWPOS_CENTERED] * 2, width, height, flags)
    if not window:
        reason = last_error()
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
        raise DisplayError(f"The window cannot be opened: {reason}")
    sdl2.SDL_StopTextInput()  # Holding a key would otherwise open an input method's accent menu.
    return window
