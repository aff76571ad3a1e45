"""Direct calls to Xlib, for two things that SDL2 does not do under X11.

SDL2 does not notice when the window manager's own key or menu makes a window fullscreen. So we ask the
window manager for that state, and change it through the window manager, as the EWMH specification describes.

SDL2 also lets Xlib end the process when the X server goes away, so that a game could not save. We have Xlib
record the loss and return, and `Window` then raises `DisplayError`.
"""

import contextlib
import ctypes
import time
from ctypes import byref, c_int, c_long, c_ulong, c_void_p
from typing import Any

from cub3d.devices.sdl import sdl2

XA_ATOM, UNMAP_NOTIFY, CLIENT_MESSAGE = 4, 18, 33
WINDOW_MANAGER_MASK = 1 << 19 | 1 << 20  # SubstructureNotifyMask and SubstructureRedirectMask
SOURCE_APPLICATION = 1  # EWMH's code for a request from an application, as opposed to a taskbar
MAX_ATOMS = 1024
POLLS, POLL_SECONDS = 50, 0.01  # how we wait for the window manager to act on a request

# The keys are the addresses of the connections that have broken.
_lost_connections: dict[int, None] = {}
# Xlib calls these two handlers, in this order, when a connection breaks. The first does nothing, and only
# replaces a default that exits. Both wrap built-ins, because Python code in a callback could be interrupted
# by a signal handler, whose exception ctypes would discard. At logout, a signal often comes at that moment.
_ignore_io_error = ctypes.CFUNCTYPE(c_int, c_void_p)(bool)
_record_lost_connection = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)(_lost_connections.__setitem__)


def is_display_lost() -> bool:
    """Return whether the connection to the X server has broken. SDL's video cannot be used after that."""
    return bool(_lost_connections)


EVENT_HEADER = ("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p)


class UnmapEvent(ctypes.Structure):
    """Xlib's `XUnmapEvent`, padded to the size of an XEvent."""

    _fields_ = (*EVENT_HEADER, ("event", c_ulong), ("window", c_ulong), ("padding", c_long * 24))


class ClientMessage(ctypes.Structure):
    """Xlib's `XClientMessageEvent`."""

    _fields_ = (
        *EVENT_HEADER,
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),  # Five are sent. The rest pad the struct to the size of an XEvent.
    )


class X11Window:
    """An SDL window as Xlib sees it."""

    def __init__(self, display: int, window: int) -> None:
        self._xlib = xlib = ctypes.CDLL("libX11.so.6")
        xlib.XInternAtom.restype = xlib.XDefaultRootWindow.restype = c_ulong
        self._display, self._window = c_void_p(display), window
        self._root = xlib.XDefaultRootWindow(self._display)
        self._supported, self._state, self._fullscreen = (
            xlib.XInternAtom(self._display, name, False)
            for name in (b"_NET_SUPPORTED", b"_NET_WM_STATE", b"_NET_WM_STATE_FULLSCREEN")
        )

    def survive_display_loss(self) -> None:
        """Have a broken connection show in `is_display_lost`. This needs libX11 1.7 or later."""
        if hasattr(self._xlib, "XSetIOErrorExitHandler"):
            self._xlib.XSetIOErrorHandler(_ignore_io_error)
            self._xlib.XSetIOErrorExitHandler(self._display, _record_lost_connection, None)

    def confirm_hiding(self) -> None:
        """Queue the event for which SDL waits when it next hides the window.

        If the X server went away at that moment, its own event would never come, and SDL would wait for ever.
        """
        event = UnmapEvent(UNMAP_NOTIFY, event=self._window, window=self._window)
        self._xlib.XPutBackEvent(self._display, byref(event))

    def supports_fullscreen(self) -> bool:
        """Return whether a window manager is running that takes EWMH's fullscreen requests."""
        return self._fullscreen in self._read_atoms(self._root, self._supported)

    def is_fullscreen(self) -> bool:
        return self._fullscreen in self._read_atoms(self._window, self._state)

    def set_fullscreen(self, wanted: bool) -> None:
        """Ask the window manager for the change, and wait up to half a second for it."""
        message = ClientMessage(CLIENT_MESSAGE, window=self._window, message_type=self._state, format=32)
        message.data[:4] = wanted, self._fullscreen, 0, SOURCE_APPLICATION
        root, mask = c_ulong(self._root), c_long(WINDOW_MANAGER_MASK)
        self._xlib.XSendEvent(self._display, root, False, mask, byref(message))
        for _ in range(POLLS):
            if self.is_fullscreen() == wanted or is_display_lost():
                break
            time.sleep(POLL_SECONDS)

    def _read_atoms(self, window: int, name: int) -> list[int]:
        """Read a window's property that holds a list of atoms."""
        count, atoms = c_ulong(), ctypes.POINTER(c_ulong)()
        inputs = c_ulong(window), c_ulong(name), c_long(0), c_long(MAX_ATOMS), False, c_ulong(XA_ATOM)
        outputs = c_ulong(), c_int(), count, c_ulong(), atoms  # type, format, count, bytes left, data
        self._xlib.XGetWindowProperty(self._display, *inputs, *map(byref, outputs))
        found = atoms[: count.value]
        self._xlib.XFree(atoms)
        return found


def x11_window(window: Any) -> X11Window | None:
    """Return Xlib's view of an SDL window, or None if it is not an X11 window."""
    info = sdl2.SDL_SysWMinfo()
    sdl2.SDL_GetVersion(info.version)
    if sdl2.SDL_GetWindowWMInfo(window, info) and info.subsystem == sdl2.SDL_SYSWM_X11:
        with contextlib.suppress(OSError):  # Xlib's file has another name on this system.
            return X11Window(info.info.x11.display, info.info.x11.window)
    return None
