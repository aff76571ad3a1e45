"""A stand-in for a display, where there is no X. It tells that the program came as far as asking for one."""

import contextlib
import itertools
import socket
from pathlib import Path

FIRST_NUMBER = 20_000  # far above any real display's


class Doorbell:
    def __init__(self) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        for number in itertools.count(FIRST_NUMBER):
            self.name, address = f":{number}", f"/tmp/.X11-unix/X{number}"
            with contextlib.suppress(OSError):  # another worker has this number
                if not Path(address).exists():
                    self.socket.bind(f"\0{address}")  # X tries this name first, and it makes no file
                    break
        self.socket.listen()
        self.socket.setblocking(False)
        self.callers: list[socket.socket] = []

    def rang(self) -> bool:
        """The caller is left waiting for an answer."""
        with contextlib.suppress(BlockingIOError):
            while True:
                self.callers.append(self.socket.accept()[0])
        return bool(self.callers)

    def reset(self) -> None:
        self.rang()
        while self.callers:
            self.callers.pop().close()
