"""Where the program may open its window: private Xvfb displays, or else the desktop, or else nowhere."""

import contextlib
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from Xlib.error import ConnectionClosedError, DisplayError

from cub3d.tester.running.process import end_with_parent
from cub3d.tester.running.x_connection import XConnection

XVFB_OPTIONS = ("-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset")


@dataclass(frozen=True)
class DisplayInfo:
    name: str | None  # None where there is no X at all
    server: int | None = None  # The X server's process id, if we started it.


@contextlib.contextmanager
def private_display() -> Iterator[DisplayInfo | None]:
    """Run an Xvfb server for as long as the context lasts. Yield None if it does not start."""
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
            yield DisplayInfo(f":{number}", server.pid) if number else None
        finally:
            server.terminate()
            server.wait()


def connect_to_desktop() -> XConnection | None:
    """Connect to a local desktop. One that ssh forwards cannot say which process owns a window."""
    name = os.environ.get("DISPLAY", "")
    try:
        connection = XConnection(name, private=False) if name.startswith(":") else None
    except (DisplayError, ConnectionClosedError, OSError):
        return None
    return connection if connection and connection.is_usable() else None


@contextlib.contextmanager
def open_displays(count: int) -> Iterator[list[DisplayInfo]]:
    """Yield a display for each of `count` workers, or just one if it has to be the desktop."""
    with contextlib.ExitStack() as stack:
        started = [stack.enter_context(private_display()) for _ in range(count) if shutil.which("Xvfb")]
        if any(started):
            yield [display for display in started if display]
        elif desktop := connect_to_desktop():
            stack.callback(desktop.restore_key_repeat)
            yield [DisplayInfo(desktop.name)]
        else:
            yield [DisplayInfo(None)] * count
