"""Start SDL's video, and make its window behave as any other on the desktop does."""

import locale
import os
import sys
from typing import Any

from cub3d.devices.events import DisplayError
from cub3d.devices.sdl import last_error, sdl2

# A variable of the same name in the environment overrules each.
HINTS = {
    b"SDL_VIDEO_ALLOW_SCREENSAVER": b"1",
    b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": b"0",  # KWin would drop its effects for the whole desktop
    b"SDL_WINDOWS_DPI_SCALING": b"1",  # sizes in points and frames in real pixels, as on macOS and Wayland
}


def start_video() -> None:
    asked = os.environ.get("SDL_VIDEODRIVER")
    if not asked and sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        sdl2.SDL_SetHint(b"SDL_VIDEODRIVER", b"x11,KMSDRM")  # trying Wayland would print its complaints
    for name, value in HINTS.items():
        sdl2.SDL_SetHint(name, value)
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "cub3d")  # or the desktop calls it Python
    started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO) == 0
    if started and (asked or sdl2.SDL_GetCurrentVideoDriver() not in (b"offscreen", b"dummy", b"evdev")):
        return
    if started:
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
    raise DisplayError("There is no display to open a window on" + (f": {last_error()}" if asked else ""))


def retitle(window: Any, title: bytes) -> None:
    """Under a UTF-8 locale, SDL gives X11 the title in a form that xdotool and plain window managers miss."""
    saved = locale.setlocale(locale.LC_CTYPE)
    if sdl2.SDL_GetCurrentVideoDriver() == b"x11" and title.isascii():
        locale.setlocale(locale.LC_CTYPE, "C")
    sdl2.SDL_SetWindowTitle(window, title)
    locale.setlocale(locale.LC_CTYPE, saved)


def open_hidden_window(width: int, height: int, title: bytes) -> Any:
    start_video()
    flags = sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI | sdl2.SDL_WINDOW_HIDDEN
    window = sdl2.SDL_CreateWindow(title, *[sdl2.SDL_WINDOWPOS_CENTERED] * 2, width, height, flags)
    if not window:
        reason = last_error()
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
        raise DisplayError(f"The window cannot be opened: {reason}")
    sdl2.SDL_StopTextInput()  # or holding a key would open an input method's accent menu
    return window
