"""Where the program may open its window: private Xvfb displays, or else the desktop, or else nowhere."""

import contextlib
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from Xlib.error import ConnectionClosedError, DisplayError

from cub3d.tester.process import end_with_parent
from cub3d.tester.screen import Screen

XVFB_OPTIONS = ("-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset")


@dataclass(frozen=True)
class Display:
    name: str | None  # None where there is no X at all
    server: int | None = None  # the process, if the display is our own


@contextlib.contextmanager
def private_display() -> Iterator[Display | None]:
    reader, writer = os.pipe()
    with os.fdopen(reader) as announcement:
        try:
            server = subprocess.Popen(
                ["Xvfb", "-displayfd", str(writer), *XVFB_OPTIONS],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[writer],
                start_new_session=True,
                preexec_fn=lambda: end_with_parent(signal.SIGTERM),
            )
        finally:
            os.close(writer)
        try:
            number = announcement.readline().strip()
            yield Display(f":{number}", server.pid) if number else None
        finally:
            server.terminate()
            server.wait()


def desktop_screen() -> Screen | None:
    """Only this machine's, as one that ssh forwards cannot say which process owns a window."""
    name = os.environ.get("DISPLAY", "")
    try:
        screen = Screen(name, private=False) if name.startswith(":") else None
    except (DisplayError, ConnectionClosedError, OSError):
        return None
    return screen if screen and screen.is_usable() else None


@contextlib.contextmanager
def open_displays(count: int) -> Iterator[list[Display]]:
    """One for each worker. The desktop takes only one."""
    with contextlib.ExitStack() as stack:
        started = [stack.enter_context(private_display()) for _ in range(count) if shutil.which("Xvfb")]
        if any(started):
            yield [display for display in started if display]
        elif desktop := desktop_screen():
            stack.callback(desktop.restore_key_repeat)
            yield [Display(desktop.name)]
        else:
            yield [Display(None)] * count
