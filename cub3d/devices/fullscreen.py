"""Two ways to fill the display, and the choice between them.

Under X11, SDL2 does not notice when the window manager's own key or menu changes this. So there the window
manager is asked, and told, directly, as its specification (EWMH) describes.
"""

import contextlib
import ctypes
import time
from ctypes import byref, c_int, c_long, c_ulong, c_void_p
from typing import Any

from cub3d.devices.sdl import sdl2

XA_ATOM, CLIENT_MESSAGE = 4, 33
TO_THE_MANAGER = 1 << 19 | 1 << 20  # SubstructureNotifyMask and SubstructureRedirectMask
FROM_AN_APPLICATION = 1
MAX_ATOMS = 1024
POLLS, POLL_SECONDS = 50, 0.01  # for the manager's answer


class ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),  # five are sent; the rest make up an XEvent's size
    )


class ThroughSdl:
    def __init__(self, window: Any) -> None:
        self._window = window

    def get(self) -> bool:
        return bool(sdl2.SDL_GetWindowFlags(self._window) & sdl2.SDL_WINDOW_FULLSCREEN)

    def set(self, wanted: bool) -> None:
        sdl2.SDL_SetWindowFullscreen(self._window, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if wanted else 0)


class ThroughManager:
    def __init__(self, display: int, window: int) -> None:
        self._xlib = xlib = ctypes.CDLL("libX11.so.6")
        xlib.XInternAtom.restype = xlib.XDefaultRootWindow.restype = c_ulong
        self._display, self._window = c_void_p(display), window
        self._root = xlib.XDefaultRootWindow(self._display)
        self._supported, self._state, self._fullscreen = (
            xlib.XInternAtom(self._display, name, False)
            for name in (b"_NET_SUPPORTED", b"_NET_WM_STATE", b"_NET_WM_STATE_FULLSCREEN")
        )

    def is_supported(self) -> bool:
        return self._fullscreen in self._atoms(self._root, self._supported)

    def get(self) -> bool:
        return self._fullscreen in self._atoms(self._window, self._state)

    def set(self, wanted: bool) -> None:
        message = ClientMessage(CLIENT_MESSAGE, window=self._window, message_type=self._state, format=32)
        message.data[:4] = wanted, self._fullscreen, 0, FROM_AN_APPLICATION
        self._xlib.XSendEvent(
            self._display, c_ulong(self._root), False, c_long(TO_THE_MANAGER), byref(message)
        )
        for _ in range(POLLS):
            if self.get() == wanted:
                break
            time.sleep(POLL_SECONDS)

    def _atoms(self, window: int, name: int) -> list[int]:
        count, atoms = c_ulong(), ctypes.POINTER(c_ulong)()
        question = c_ulong(window), c_ulong(name), c_long(0), c_long(MAX_ATOMS), False, c_ulong(XA_ATOM)
        answer = c_ulong(), c_int(), count, c_ulong(), atoms  # with its type, its format and what is left
        self._xlib.XGetWindowProperty(self._display, *question, *map(byref, answer))
        found = atoms[: count.value]
        self._xlib.XFree(atoms)
        return found


def choose_fullscreen(window: Any) -> ThroughSdl | ThroughManager:
    about = sdl2.SDL_SysWMinfo()
    sdl2.SDL_GetVersion(about.version)
    if sdl2.SDL_GetWindowWMInfo(window, about) and about.subsystem == sdl2.SDL_SYSWM_X11:
        with contextlib.suppress(OSError):  # Xlib has another name here
            manager = ThroughManager(about.info.x11.display, about.info.x11.window)
            if manager.is_supported():
                return manager
    return ThroughSdl(window)
