"""One run of the program on one scene: start it, look at it, press its keys."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from Xlib.error import XError
from Xlib.xobject.drawable import Window

from cub3d.images.pixels import Pixels
from cub3d.tester.inputs.fixtures import HEADER, SceneFixture, scene_as_written, write_fixture
from cub3d.tester.program import Point, ProgramUnderTest
from cub3d.tester.results import CaseEndedError, Evidence, Finding, failure, stop_unjudged
from cub3d.tester.running.fake_display import FakeDisplay
from cub3d.tester.running.process import MAX_MEMORY, MAX_OUTPUT, MonitoredProcess
from cub3d.tester.running.x_connection import XConnection
from cub3d.tester.vision.walls import (
    ColumnFrame,
    PixelMapping,
    WallColumns,
    read_walls,
    same_frames,
    without_margins,
)

COLUMNS, FEW_COLUMNS = 320, 41
HANG_SECONDS = 3
MENU_KEYS = ("Return", "space")
ZQSD = {"w": "z", "a": "q"}
REPEAT_DELAY, REPEAT_PERIOD = 0.25, 0.04
NO_ANSWER = "it neither opened a window nor ended"
CRASH_CAUSE = "a null or freed pointer, or an index outside the map. Run it under valgrind for the line"


def changed_share(one: ColumnFrame | None, other: ColumnFrame | None) -> float:
    """Return the share of pixels that differ between two screenshots."""
    if one is None or other is None or one.shape != other.shape:
        return 1
    return float((one != other).any(axis=2).mean())


def shows_scene(frame: ColumnFrame | None) -> bool:
    """Whether a frame has our textures, or much of our floor's or ceiling's colour. A menu has neither."""
    if frame is None:
        return False
    colours = (list(map(int, HEADER[surface].split(","))) for surface in "FC")
    has_surface = any((frame == colour).all(axis=2).mean() > 0.1 for colour in colours)
    return has_surface or read_walls(frame, PixelMapping()) is not None


@dataclass(frozen=True)
class Runner:
    """Starts the program for one worker, on that worker's display."""

    connection: XConnection | FakeDisplay
    server: int | None
    folder: Path

    @property
    def has_windows(self) -> bool:
        return isinstance(self.connection, XConnection)

    @contextlib.contextmanager
    def run(
        self, program: ProgramUnderTest, fixture: SceneFixture, wrapper: Sequence[str] = ()
    ) -> Iterator["ProgramRun"]:
        """Start the program on a fixture, under the command `wrapper` if any, and kill it afterwards."""
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self.folder)))
            command = [*wrapper, str(program.path), *write_fixture(folder, fixture, program.quirks)]
            if isinstance(self.connection, XConnection):
                self.connection.park_pointer(program.pointer)
                stack.callback(self.connection.restore_key_repeat)
            else:
                stack.callback(self.connection.reset)
            process = MonitoredProcess(command, folder, self.environment(), self.server)
            stack.callback(process.close)
            yield ProgramRun(program, fixture, process, self.connection)

    @contextlib.contextmanager
    def play(
        self, program: ProgramUnderTest, fixture: SceneFixture, wrapper: Sequence[str] = ()
    ) -> Iterator["ProgramRun"]:
        """Like `run`, but wait until the game shows. If it never does, end the case."""
        with self.run(program, fixture, wrapper) as session:
            if not session.start():
                session.check_health()
                raise stop_unjudged("it did not open this case's scene", session.evidence())
            yield session

    def environment(self) -> dict[str, str]:
        # With DEBUGINFOD_URLS set, valgrind would download debug information into an empty cache on each run.
        dropped = "WAYLAND_DISPLAY", "DEBUGINFOD_URLS"
        inherited = {name: value for name, value in os.environ.items() if name not in dropped}
        return inherited | {
            "DISPLAY": self.connection.name,
            "XDG_SESSION_TYPE": "x11",
            "XDG_CACHE_HOME": str(self.folder),  # OpenGL keeps MLX42's shaders there
            "LP_NUM_THREADS": "0",  # The other cores have workers of their own.
            "ASAN_OPTIONS": "detect_leaks=0",
        }


class ProgramRun:
    """One running program and its window. All waiting is timed by the program's own clock."""

    def __init__(
        self,
        program: ProgramUnderTest,
        fixture: SceneFixture,
        process: MonitoredProcess,
        display: XConnection | FakeDisplay,
    ) -> None:
        self.program, self.fixture, self.process, self.display = program, fixture, process, display
        self.window: Window | None = None
        self.frame: ColumnFrame | None = None
        self.walls: WallColumns | None = None
        self.repeating: str | None = None
        self.quit_key = "ESC"  # The last key with which `quit` tried to end the program.
        self.next_repeat = self.startup_seconds = 0.0

    @property
    def connection(self) -> XConnection:
        assert isinstance(self.display, XConnection)
        return self.display

    @property
    def alive(self) -> bool:
        return self.process.status is None

    @property
    def size(self) -> tuple[int, int]:
        """The window's width and height, which are 0 once it has gone."""
        with contextlib.suppress(XError):
            if self.window:
                return self.connection.size(self.window)
        return 0, 0

    def own_key(self, key: str) -> str:
        """Return the key that does in this program what `key` does with WASD."""
        return ZQSD.get(key, key) if self.program.zqsd else key

    def ticks(self, seconds: float) -> Iterator[None]:
        """Yield every few milliseconds for this long, and repeat the held key as a keyboard would."""
        for _ in self.process.ticks(seconds):
            if self.repeating and self.window and self.process.seconds >= self.next_repeat:
                self.connection.send_key(self.window, self.repeating, False, True)
                self.next_repeat = self.process.seconds + REPEAT_PERIOD
            yield

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Wait for this long, or until the condition holds. Return whether it held."""
        return any(until() for _ in self.ticks(seconds))

    def start(self, seconds: float | None = None) -> bool:
        """Wait for the first picture and leave any menu.

        Return whether the program has a window and still runs.
        """
        seconds = seconds or HANG_SECONDS + 3 * self.program.startup_seconds
        if isinstance(self.display, FakeDisplay):
            return self.wait(seconds, self.display.was_contacted)
        if not self.wait(seconds, self.find_window):
            return False
        self.startup_seconds = self.process.seconds
        if self.wait(self.program.response_seconds, self.has_drawn):
            self.startup_seconds = self.process.seconds
        if self.program.loading_seconds:
            self.pass_loading(2 * self.program.loading_seconds)
        if self.program.menu_click:
            self.wait_for_menu()
            self.leave_menu(self.program.menu_click)
        for key in self.program.menu_keys:
            self.leave_menu(key)
        return self.alive

    def find_window(self) -> bool:
        self.window = self.connection.find_window()
        return self.window is not None

    def grab(self, columns: int) -> ColumnFrame | None:
        """Take a screenshot.

        If the window has gone, look for another, as some programs open one after their menu. A frame with
        margins that will not last is left out, since the view would seem to come closer when they go.
        """
        frame = self.connection.grab(self.window, columns) if self.window else None
        if frame is None:
            self.find_window()
            return None
        view = without_margins(frame)
        return view if view is frame or self.program.keeps_margins else None

    def fills_window(self) -> bool:
        """Whether the view has no margins."""
        frame = self.connection.grab(self.window, FEW_COLUMNS) if self.window else None
        return frame is not None and without_margins(frame) is frame

    def has_drawn(self) -> bool:
        frame = self.grab(FEW_COLUMNS)
        return frame is not None and bool((frame != frame[0, 0]).any())

    def pass_loading(self, seconds: float) -> bool:
        """Press Return now and then until the scene shows, and return whether it does."""
        for _ in self.ticks(seconds):
            if self.wait(0.3, lambda: shows_scene(self.grab(FEW_COLUMNS))):
                return True
            self.press("Return", 0.05)
        return False

    def wait_for_menu(self) -> None:
        """Let the program finish starting. Some then move the pointer, which would misplace a click."""
        self.wait(0.1 + self.program.startup_seconds)

    def leave_menu(self, means: str | Point) -> bool:
        """Press a key or click on a point, and return whether much of the picture changes.

        A blinking menu changes only a little.
        """
        menu = self.grab(FEW_COLUMNS)

        def has_left() -> bool:
            frame = self.grab(FEW_COLUMNS)
            return frame is not None and changed_share(menu, frame) > 0.3

        for seconds in 0.05, self.program.response_seconds / 4, self.program.response_seconds / 2:
            if isinstance(means, str):
                with self.holding(means):
                    self.wait(seconds, has_left)
            else:
                self.click(means)
            if self.wait(self.program.response_seconds / 4, has_left):
                return True
        return False

    def current_walls(self) -> WallColumns | None:
        """Take one screenshot, and return the walls in it if they can be read."""
        frame, previous = self.grab(COLUMNS), self.frame
        if frame is None:
            return None
        self.frame = frame
        if not same_frames(frame, previous):
            self.walls = read_walls(frame, self.program.pixel_mapping or PixelMapping())
        return self.walls

    def steady_walls(self, crash_cause: str = CRASH_CAUSE) -> WallColumns | None:
        """Return the walls once two screenshots agree, since a single frame may be caught half drawn."""
        before = None
        for _ in self.ticks(self.program.response_seconds):
            walls = self.current_walls()
            if walls and before and walls.matches(before):
                return walls
            before = walls or before
        self.check_health(crash_cause)
        return None

    def require_walls(self) -> WallColumns:
        """Like `steady_walls`, but end the case as unjudged if the walls cannot be read."""
        if walls := self.steady_walls():
            return walls
        raise stop_unjudged("its picture of this scene cannot be read", self.evidence())

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        """Hold a key down within the context.

        It repeats as on a keyboard, unless the program has turned that off.
        """
        key = self.own_key(key)
        if self.window:
            repeats = self.connection.has_key_repeat() or not self.connection.had_key_repeat
            self.repeating, self.next_repeat = key if repeats else None, self.process.seconds + REPEAT_DELAY
            self.connection.send_key(self.window, key, True)
        yield
        self.repeating = None
        if self.window:
            self.connection.send_key(self.window, key, False)

    def press(self, key: str, seconds: float) -> None:
        with self.holding(key):
            self.wait(seconds)

    def tap(self, key: str) -> None:
        if self.window:
            self.connection.send_key(self.window, self.own_key(key), True, False)

    def press_together(self, keys: Sequence[str], seconds: float) -> None:
        """Hold several keys down at once, whatever the program's layout."""
        for down in True, False:
            for key in keys:
                if self.window:
                    self.connection.send_key(self.window, key, down)
            self.wait(seconds if down else 0)

    def move_pointer(self, point: Point) -> None:
        if self.window:
            self.connection.move_pointer(self.window, point)

    def set_button(self, point: Point, down: bool) -> None:
        if self.window:
            self.connection.send_button(self.window, point, down)

    def click(self, point: Point) -> None:
        """Click on a point. The pointer stays there a moment, as some programs ask where it is."""
        self.move_pointer(point)
        for down in True, False:
            self.set_button(point, down)
            self.wait(0.02 + min(self.program.startup_seconds, 1) / 20)

    def quit(self, by_escape: bool) -> bool:
        """Try to quit, and return whether the program ended.

        ESC may lead back through a menu, so try three times. The evaluation sheet accepts Q in its place.
        """
        for _ in range(3):
            if by_escape:
                self.press("Escape", self.program.response_seconds / 4)
            elif self.window:
                self.connection.click_close_button(self.window)
            self.wait(self.program.response_seconds / 2)
        if by_escape and self.alive and not self.program.zqsd:
            self.quit_key = "Q"
            self.press("q", self.program.response_seconds / 4)
            self.wait(self.program.response_seconds / 2)
        return not self.alive

    def picture(self) -> Pixels | None:
        """Return a scaled RGBA screenshot for the report."""
        frame = self.grab(2 * COLUMNS) if self.window and self.alive else None
        if frame is None or self.window is None:
            return None
        width, height = self.size
        rows = np.linspace(0, frame.shape[1] - 1, max(1, height * len(frame) // max(width, 1))).astype(int)
        return np.pad(frame.swapaxes(0, 1)[rows], ((0, 0), (0, 0), (0, 1)), constant_values=255)

    def evidence(self, with_picture: bool = True) -> Evidence:
        output = self.process.stdout + self.process.stderr
        return Evidence(
            self.fixture,
            scene_as_written(self.fixture, self.program.quirks)[:MAX_OUTPUT],
            output,
            self.picture() if with_picture else None,
        )

    def crash_or_hang(self, expected: str, cause: str = CRASH_CAUSE) -> Finding | None:
        """Return a failure if the program has crashed, or was killed for taking too much memory."""
        if self.process.too_large:
            happened = f"it took more than {MAX_MEMORY >> 30} GiB of memory"
            return failure(
                "hang", expected, happened, "a loop that allocates and never ends", self.evidence()
            )
        if crash := self.process.crash():
            return failure("crash", expected, f"it crashed with {crash}", cause, self.evidence())
        return None

    def check_health(self, cause: str = CRASH_CAUSE) -> None:
        """End the case as a failure if the program has crashed or run out of memory."""
        if finding := self.crash_or_hang("it to keep running", cause):
            raise CaseEndedError(finding)
