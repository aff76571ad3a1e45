"""A socket that stands in for an X server, to show that the program got as far as asking for a display."""

import contextlib
import itertools
import socket
from pathlib import Path

FIRST_NUMBER = 20_000  # This is far above the number of any real display.


class FakeDisplay:
    def __init__(self) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        for number in itertools.count(FIRST_NUMBER):
            self.name, address = f":{number}", f"/tmp/.X11-unix/X{number}"
            with contextlib.suppress(OSError):  # Another worker has this number.
                if not Path(address).exists():
                    self.socket.bind(f"\0{address}")  # X tries this name first, and it makes no file
                    break
        self.socket.listen()
        self.socket.setblocking(False)
        self.clients: list[socket.socket] = []

    def was_contacted(self) -> bool:
        """Whether the program has connected. It gets no answer, so it waits there."""
        with contextlib.suppress(BlockingIOError):
            while True:
                self.clients.append(self.socket.accept()[0])
        return bool(self.clients)

    def reset(self) -> None:
        """Drop the last run's connections."""
        self.was_contacted()
        while self.clients:
            self.clients.pop().close()
