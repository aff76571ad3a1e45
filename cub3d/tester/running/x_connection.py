"""Find the program's window on an X display, read its pixels and send it events."""

import contextlib
import io
import os
import socket
import struct
import tempfile
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from Xlib import XK, X, xauth
from Xlib.display import Display
from Xlib.error import XauthError, XError
from Xlib.ext import composite, res
from Xlib.protocol import event
from Xlib.xobject.drawable import Window

from cub3d.tester.program import Point
from cub3d.tester.running.process import is_descendant
from cub3d.tester.vision.walls import ColumnFrame

SMALLEST_WINDOW = 32
FAMILY_WILD = 0xFFFF


def open_display(name: str) -> Display:
    """Connect to a local display.

    A cookie of the family "wild" holds for any host name, and Wayland desktops and containers use them.
    python-xlib ignores them, so it is given a private copy of the cookies in which they name this host.
    """
    try:
        cookies: Sequence[tuple[Any, ...]] = xauth.Xauthority().entries
    except XauthError:
        cookies = []
    original = os.environ.get("XAUTHORITY")
    with tempfile.NamedTemporaryFile(buffering=0) as copy:
        # The library takes the last cookie that fits, and X's own library takes the first.
        for family, host, *rest in reversed(cookies):
            if family == FAMILY_WILD:
                family, host = xauth.FamilyLocal, socket.gethostname().encode()
            copy.write(struct.pack(">H", family))
            copy.writelines(struct.pack(">H", len(field)) + field for field in (host, *rest))
        os.environ["XAUTHORITY"] = copy.name
        try:
            return Display(f"unix/{name}")
        finally:
            del os.environ["XAUTHORITY"]
            os.environ.update({} if original is None else {"XAUTHORITY": original})


class XConnection:
    """A connection to one X display.

    Events are sent to one window, and never to the keyboard's focus, so a desktop can stay in
    use.
    """

    def __init__(self, name: str, private: bool) -> None:
        self.name, self.private = name, private
        with contextlib.redirect_stdout(io.StringIO()):  # The library prints a warning about .Xauthority.
            self.display = open_display(name)
        self.display.set_error_handler(lambda *_: None)  # A window may go at any moment.
        self.root: Window = self.display.screen().root
        self.had_key_repeat = self.has_key_repeat()
        self.event_time = 0
        if private:
            # Each window gets a buffer of its own, so it can be read even where it is off the screen.
            self.root.composite_redirect_subwindows(composite.RedirectManual)
            self.display.sync()

    def is_usable(self) -> bool:
        return all(map(self.display.has_extension, (composite.extname, res.extname)))

    def has_key_repeat(self) -> bool:
        return bool(self.display.get_keyboard_control().global_auto_repeat)

    def restore_key_repeat(self) -> None:
        """Undo a program's change to key repeat, which affects the whole display and outlasts the program."""
        mode = X.AutoRepeatModeOn if self.had_key_repeat else X.AutoRepeatModeOff
        self.display.change_keyboard_control(auto_repeat_mode=mode)
        self.display.sync()

    def park_pointer(self, position: tuple[int, int] | None) -> None:
        """Move a private display's pointer, by default to the far corner. A desktop's is left to its user."""
        if self.private:
            screen = self.display.screen()
            self.root.warp_pointer(*(position or (screen.width_in_pixels - 1, screen.height_in_pixels - 1)))
            self.display.sync()

    def top_windows(self) -> Iterator[Window]:
        """Yield the top-level windows. A window manager hides them in frames of its own, but lists them."""
        managed = self.root.get_full_property(self.display.get_atom("_NET_CLIENT_LIST"), X.AnyPropertyType)
        if managed:
            yield from (self.display.create_resource_object("window", number) for number in managed.value)
        else:
            yield from self.root.query_tree().children

    def belongs_to_program(self, window: Window) -> bool:
        owners = self.display.res_query_client_ids([{"client": window.id, "mask": res.LocalClientPIDMask}])
        return any(is_descendant(pid) for owner in owners.ids for pid in owner.value)

    def find_window(self) -> Window | None:
        """Return the program's visible window, if it has one, ready to be read and to take keys."""
        for window in self.top_windows():
            with contextlib.suppress(XError):
                shown = window.get_attributes().map_state == X.IsViewable
                if shown and min(self.size(window)) >= SMALLEST_WINDOW and self.belongs_to_program(window):
                    if self.private:
                        window.set_input_focus(X.RevertToNone, X.CurrentTime)
                    else:  # so that it can be read even when it is covered
                        composite.redirect_window(window, composite.RedirectAutomatic)  # type: ignore[arg-type]
                    return window
        return None

    def size(self, window: Window) -> tuple[int, int]:
        geometry = window.get_geometry()
        return geometry.width, geometry.height

    def grab(self, window: Window, columns: int) -> ColumnFrame | None:
        """Return evenly spaced columns of the window, or None if it has gone.

        The server copies the columns into a narrow image first, as a whole window is slow to fetch.
        """
        with contextlib.suppress(XError), contextlib.ExitStack() as stack:
            geometry = window.get_geometry()
            columns, height = min(columns, geometry.width), geometry.height
            chosen = [int((column + 0.5) * geometry.width / columns) for column in range(columns)]
            # Each copy is a request, so one copy of everything is quicker if half of the columns are wanted.
            whole = geometry.width <= 2 * columns
            sources, step = ([0], geometry.width) if whole else (chosen, 1)
            width = len(sources) * step
            strip = window.create_pixmap(width, height, geometry.depth)
            stack.callback(strip.free)
            context = strip.create_gc(subwindow_mode=X.IncludeInferiors, graphics_exposures=False)
            stack.callback(context.free)
            strip.fill_rectangle(context.id, 0, 0, width, height)
            for column, source in enumerate(sources):
                strip.copy_area(context.id, window.id, source, 0, step, height, column, 0)
            data = strip.get_image(0, 0, width, height, X.ZPixmap, 0xFFFFFFFF).data
            if len(data) == 4 * width * height:
                frame = np.frombuffer(data, np.uint8).reshape(height, width, 4)[..., 2::-1].swapaxes(0, 1)
                return frame[chosen] if whole else frame
        return None

    def send_key(self, window: Window, key: str, *downs: bool) -> None:
        """Send a press for each True and a release for each False, all with one timestamp.

        A release and a press with the same timestamp are how X repeats a held key.
        """
        self.event_time += 50
        code = self.display.keysym_to_keycode(XK.string_to_keysym(key))
        for down in downs if code else ():  # A keyboard may lack the key.
            kind, mask = (event.KeyPress, X.KeyPressMask) if down else (event.KeyRelease, X.KeyReleaseMask)
            self.send_input(window, kind, mask, code)

    def send_button(self, window: Window, point: Point, down: bool) -> None:
        """Press or release the left mouse button."""
        self.event_time += 50
        kind = event.ButtonPress if down else event.ButtonRelease
        self.send_input(window, kind, X.ButtonPressMask if down else X.ButtonReleaseMask, X.Button1, point)

    def move_pointer(self, window: Window, point: Point) -> None:
        """Move a private display's pointer. On a desktop, only tell the program that it has moved."""
        if self.private:
            window.warp_pointer(*point)
            self.display.flush()
        else:
            self.send_input(window, event.MotionNotify, X.PointerMotionMask, 0, point)

    def send_input(
        self,
        window: Window,
        kind: type[event.KeyButtonPointer],
        mask: int,
        detail: int,
        point: Point = (0, 0),
    ) -> None:
        x, y = point
        places = {"root_x": x, "root_y": y, "event_x": x, "event_y": y, "same_screen": 1}
        windows = {"root": self.root, "window": window, "child": X.NONE}
        window.send_event(kind(time=self.event_time, detail=detail, state=0, **places, **windows), mask)  # type: ignore[arg-type]
        self.display.flush()

    def click_close_button(self, window: Window) -> None:
        protocols, delete = map(self.display.get_atom, ("WM_PROTOCOLS", "WM_DELETE_WINDOW"))
        data = (32, [delete, X.CurrentTime, 0, 0, 0])
        window.send_event(event.ClientMessage(window=window, client_type=protocols, data=data))
        self.display.flush()
