"""One run of the program on one scene: start it, look at it, press its keys."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from Xlib.xobject.drawable import Window

from cub3d.images.pixels import Pixels
from cub3d.tester.doorbell import Doorbell
from cub3d.tester.examinee import Examinee
from cub3d.tester.process import MAX_MEMORY, MAX_OUTPUT, Process
from cub3d.tester.reading import Frame, Lens, Walls, read_walls, same_frames
from cub3d.tester.results import CutShortError, Evidence, Finding, failure, unjudged
from cub3d.tester.screen import Screen
from cub3d.tester.staging import Stage, furnish, scene_as_written

COLUMNS, FEW_COLUMNS = 320, 41
HANG_SECONDS = 3
MENU_KEYS = ("Return", "space")
REPEAT_DELAY, REPEAT_PERIOD = 0.25, 0.04
NO_ANSWER = "it neither opened a window nor ended"
CRASH_CAUSE = "a null or freed pointer, or an index outside the map. Run it under valgrind for the line"


@dataclass(frozen=True)
class Bench:
    """One worker's display and folder."""

    screen: Screen | Doorbell
    server: int | None
    folder: Path

    @property
    def has_windows(self) -> bool:
        return isinstance(self.screen, Screen)

    @contextlib.contextmanager
    def run(self, examinee: Examinee, stage: Stage, wrapper: Sequence[str] = ()) -> Iterator["Session"]:
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self.folder)))
            command = [*wrapper, str(examinee.program), *furnish(folder, stage, examinee.habits)]
            if isinstance(self.screen, Screen):
                self.screen.park_pointer(examinee.pointer)
                stack.callback(self.screen.restore_key_repeat)
            else:
                stack.callback(self.screen.reset)
            process = Process(command, folder, self.environment(), self.server)
            stack.callback(process.close)
            yield Session(examinee, stage, process, self.screen)

    @contextlib.contextmanager
    def play(self, examinee: Examinee, stage: Stage) -> Iterator["Session"]:
        """Run it as far as its game, or cut the case short."""
        with self.run(examinee, stage) as session:
            if not session.start():
                session.check_health()
                raise unjudged("it did not open this case's scene", session.evidence())
            yield session

    def environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        return inherited | {
            "DISPLAY": self.screen.name,
            "XDG_SESSION_TYPE": "x11",
            "XDG_CACHE_HOME": str(self.folder),  # OpenGL keeps MLX42's shaders there
            "LP_NUM_THREADS": "0",  # the other cores have workers of their own
            "ASAN_OPTIONS": "detect_leaks=0",
        }


class Session:
    def __init__(
        self, examinee: Examinee, stage: Stage, process: Process, display: Screen | Doorbell
    ) -> None:
        self.examinee, self.stage, self.process, self.display = examinee, stage, process, display
        self.window: Window | None = None
        self.frame: Frame | None = None
        self.walls: Walls | None = None
        self.repeating: str | None = None
        self.next_repeat = self.startup = 0.0

    @property
    def screen(self) -> Screen:
        assert isinstance(self.display, Screen)
        return self.display

    @property
    def alive(self) -> bool:
        return self.process.status is None

    def ticks(self, seconds: float) -> Iterator[None]:
        for _ in self.process.ticks(seconds):
            if self.repeating and self.window and self.process.seconds >= self.next_repeat:
                self.screen.send_key(self.window, self.repeating, False, True)
                self.next_repeat = self.process.seconds + REPEAT_PERIOD
            yield

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        return any(until() for _ in self.ticks(seconds))

    def start(self, seconds: float | None = None) -> bool:
        """Whether it opens a window, and lives to draw in it."""
        seconds = seconds or HANG_SECONDS + 3 * self.examinee.startup
        if isinstance(self.display, Doorbell):
            return self.wait(seconds, self.display.rang)
        if not self.wait(seconds, self.find_window):
            return False
        self.startup = self.process.seconds
        if self.wait(self.examinee.patience, self.has_drawn):
            self.startup = self.process.seconds
        for key in self.examinee.menu_keys:
            self.leave_menu(key)
        return self.alive

    def find_window(self) -> bool:
        self.window = self.screen.find_window()
        return self.window is not None

    def grab(self, columns: int) -> Frame | None:
        """Some programs close their menu's window and open another."""
        frame = self.screen.grab(self.window, columns) if self.window else None
        if frame is None:
            self.find_window()
        return frame

    def has_drawn(self) -> bool:
        frame = self.grab(FEW_COLUMNS)
        return frame is not None and bool((frame != frame[0, 0]).any())

    def leave_menu(self, key: str) -> bool:
        """Whether much of the picture changes. A little does so while a menu is drawn, or blinks."""
        menu = self.grab(FEW_COLUMNS)

        def has_left() -> bool:
            frame = self.grab(FEW_COLUMNS)
            if frame is None or menu is None or frame.shape != menu.shape:
                return frame is not None
            return bool((frame != menu).any(axis=2).mean() > 0.3)

        for seconds in 0.05, self.examinee.patience / 4, self.examinee.patience / 2:
            with self.holding(key):
                self.wait(seconds, has_left)
            if self.wait(self.examinee.patience / 4, has_left):
                return True
        return False

    def glance(self) -> Walls | None:
        frame, previous = self.grab(COLUMNS), self.frame
        if frame is None:
            return None
        self.frame = frame
        if not same_frames(frame, previous):
            self.walls = read_walls(frame, self.examinee.lens or Lens())
        return self.walls

    def look(self, crash_cause: str = CRASH_CAUSE) -> Walls | None:
        """The walls, once they have been the same twice. A frame may be caught half drawn."""
        before = None
        for _ in self.ticks(self.examinee.patience):
            walls = self.glance()
            if walls and before and walls.matches(before):
                return walls
            before = walls or before
        self.check_health(crash_cause)
        return None

    def see(self) -> Walls:
        if walls := self.look():
            return walls
        raise unjudged("its picture of this scene cannot be read", self.evidence())

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        """The key repeats as on a keyboard, unless the program has turned that off."""
        if self.window:
            repeats = self.screen.has_key_repeat() or not self.screen.had_key_repeat
            self.repeating, self.next_repeat = key if repeats else None, self.process.seconds + REPEAT_DELAY
            self.screen.send_key(self.window, key, True)
        yield
        self.repeating = None
        if self.window:
            self.screen.send_key(self.window, key, False)

    def press(self, key: str, seconds: float) -> None:
        with self.holding(key):
            self.wait(seconds)

    def tap(self, key: str) -> None:
        if self.window:
            self.screen.send_key(self.window, key, True, False)

    def quit(self, by_escape: bool) -> bool:
        """Whether it ends. ESC may lead back through a menu, so it gets more than one try."""
        for _ in range(3):
            if by_escape:
                self.press("Escape", self.examinee.patience / 4)
            elif self.window:
                self.screen.click_close_button(self.window)
            self.wait(self.examinee.patience / 2)
        return not self.alive

    def picture(self) -> Pixels | None:
        frame = self.grab(2 * COLUMNS) if self.window and self.alive else None
        if frame is None or self.window is None:
            return None
        width, height = self.screen.size(self.window)
        rows = np.linspace(0, frame.shape[1] - 1, max(1, height * len(frame) // width)).astype(int)
        return np.pad(frame.swapaxes(0, 1)[rows], ((0, 0), (0, 0), (0, 1)), constant_values=255)

    def evidence(self, with_picture: bool = True) -> Evidence:
        output = self.process.stdout + self.process.stderr
        return Evidence(
            self.stage,
            scene_as_written(self.stage, self.examinee.habits)[:MAX_OUTPUT],
            output,
            self.picture() if with_picture else None,
        )

    def ailment(self, expected: str, cause: str = CRASH_CAUSE) -> Finding | None:
        """A crash, or memory without end."""
        if self.process.too_large:
            happened = f"it took more than {MAX_MEMORY >> 30} GiB of memory"
            return failure(
                "hang", expected, happened, "a loop that allocates and never ends", self.evidence()
            )
        if crash := self.process.crash():
            return failure("crash", expected, f"it crashed with {crash}", cause, self.evidence())
        return None

    def check_health(self, cause: str = CRASH_CAUSE) -> None:
        if finding := self.ailment("it keeps running", cause):
            raise CutShortError(finding)
