"""A virtual X display on which tests run the game, press its keys and read its screen."""

import os
import struct
import subprocess
import time

import numpy as np

WIDTH, HEIGHT = 640, 480
TIMEOUT = 60  # seconds. Only a failing test waits this long, so it is generous for the sake of busy machines.


def eventually(condition, seconds=TIMEOUT):
    """Call `condition` until it returns something true or the time is up, and return its last result."""
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


class Desktop:
    """An Xvfb server of its own. If `managed`, openbox runs on it with its default settings."""

    def __init__(self, folder, managed=False, options=()):
        reader, writer = os.pipe()
        command = [
            "Xvfb",
            "-displayfd",
            str(writer),
            "-screen",
            "0",
            f"{WIDTH}x{HEIGHT}x24",
            "-fbdir",
            folder,
        ]
        # Xvfb would draw the pointer into the screen that tests compare with a frame. It takes the pointer
        # off for a moment whenever a window draws, so such a comparison would pass only by chance.
        command += ["-nocursor", "-noreset", *options]
        self.server = subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.environment = os.environ | {"DISPLAY": f":{pipe.readline().strip()}"}
        self.framebuffer = folder / "Xvfb_screen0"
        self.program = self.window = self.manager = None
        if managed:
            # Openbox drops requests that come while it starts, so wait until it runs its own command.
            ready = folder / "managed"
            homes = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_CACHE_HOME"], str(folder))
            self.manager = subprocess.Popen(
                ["openbox", "--sm-disable", "--startup", f"touch '{ready}'"],
                env=self.environment | homes,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            assert eventually(ready.exists)

    def start(self, command, title="cub3d", **environment):
        """Run a program, wait for its first frame, and give its window the keyboard."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.program = subprocess.Popen(command, env=self.environment | environment, text=True, **pipes)
        assert eventually(lambda: self.screen().any())
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[-1]
        self.xdotool("windowfocus", "--sync", self.window)

    def run(self, *command):
        return subprocess.check_output(
            list(map(str, command)), env=self.environment, text=True, timeout=TIMEOUT
        )

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def wmctrl(self, *arguments):
        """Act on the program's window as the window manager's own keys and menus do."""
        return self.run("wmctrl", "-i", "-r", self.window, *arguments)

    def screen(self):
        """Return the screen as RGB. Xvfb keeps it in an XWD file: a header, a colour map, then BGRX rows."""
        data = self.framebuffer.read_bytes()
        (header,), (colours,) = struct.unpack_from(">I", data), struct.unpack_from(">I", data, 76)
        return np.frombuffer(data, np.uint8, WIDTH * HEIGHT * 4, header + 12 * colours).reshape(
            HEIGHT, WIDTH, 4
        )[..., 2::-1]

    def shows(self, frame):
        """Wait until the top left of the screen shows `frame`. Returns False if it never does."""
        return eventually(
            lambda: np.array_equal(self.screen()[: frame.shape[0], : frame.shape[1]], frame[..., :3])
        )

    def finish(self):
        """Wait for the program to end, and return its exit status, stdout and stderr."""
        out, err = self.program.communicate(timeout=TIMEOUT)
        return self.program.returncode, out, err

    def close(self):
        if self.program:
            self.program.kill()
            self.program.communicate()
        if self.manager:
            self.manager.kill()
            self.manager.wait()
        self.server.terminate()
        self.server.wait()
