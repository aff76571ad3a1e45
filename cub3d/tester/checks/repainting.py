"""Judge whether the window is painted at all, again when it is uncovered, and afresh after a move."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from Xlib.xobject.drawable import Window

from cub3d.tester.checks.check import Check
from cub3d.tester.checks.nudging import Nudger
from cub3d.tester.inputs.rooms import FACING_WALL, HALL, SQUARE, room_fixture
from cub3d.tester.inputs.textures import decode
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Finding, failure, stop_unjudged
from cub3d.tester.running.session import COLUMNS, MENU_KEYS, Runner
from cub3d.tester.vision.outline import ColumnFrame, background_colours, packed, read_outline
from cub3d.tester.vision.walls import PixelMapping, WallColumns

BLANK_SECONDS = 4  # A program gets this long, on top of its usual time, to draw its first wall.
BLANK_CAUSE = (
    "put the image to the window after drawing it. If you do, check what the walls' loop depends on: an "
    "uninitialised variable, or a char that is unsigned on Arm"
)
EXPOSE_CAUSE = "put the image to the window in mlx_loop_hook, or in mlx_expose_hook, and not only after a key"
SMEAR_CAUSE = "paint every pixel of each frame: the ceiling and the floor too, and not only once at the start"
CLEAR_CHANGE = 0.03  # A turn is clear once it has covered or uncovered this share of the walls' area.


def describe_if_blank(frame: ColumnFrame) -> str | None:
    """Say what a frame shows if it has only bands of flat colour. A menu has more, as does the hall."""
    colours = packed(frame)
    if (colours == colours[0, 0]).all():
        return "it stays black" if colours[0, 0] == 0 else "it stays of one colour"
    if (colours == colours[-1]).mean() > 0.999 and (read_outline(frame)[1] <= 2).all():
        return "it shows a ceiling and a floor, but no walls"
    return None


def judge_blank(runner: Runner, program: ProgramUnderTest) -> Finding:
    if program.pixel_mapping:
        return Finding("pass", "its window shows a maze")
    with runner.play(program, room_fixture(HALL)) as session:
        seen = []

        def shows_something() -> bool:
            if (frame := session.grab(COLUMNS)) is not None:
                seen.append(describe_if_blank(frame))
            session.wait(0.1)
            return None in seen

        session.wait(BLANK_SECONDS + program.response_seconds, shows_something)
        for key in *MENU_KEYS, "Right", "w":
            if None not in seen:
                session.press(key, 0.1)
                session.wait(program.response_seconds / 4, shows_something)
        session.check_health()
        evidence = session.evidence()
        if not seen or not seen[-1] or not session.alive:
            return Finding("unjudged", program.unreadable_reason, evidence=evidence)
    return failure("blank", "the inside of a maze in its window", seen[-1], BLANK_CAUSE, evidence)


def cover(window: Window) -> None:
    """Do what X does when another window has been on top: erase the contents, and send Expose.

    A real window on top would not do, as the tester keeps each window's pixels in a buffer of its own.
    """
    window.clear_area(exposures=True)


def minimise(window: Window) -> None:
    """Hide the window and show it again, as a window manager does."""
    window.unmap()
    window.map()


def judge_expose(
    runner: Runner, program: ProgramUnderTest, hide: Callable[[Window], None], hidden: str
) -> Finding:
    with runner.play(program, room_fixture(SQUARE)) as session:
        session.require_walls()
        session.wait(0.15)  # A program that draws only its first few frames must have finished them.
        if session.window:
            hide(session.window)
        if session.wait(1.5 * program.response_seconds, session.current_walls):
            return Finding("pass", f"the picture comes back after the window is {hidden}")
        session.check_health()
        evidence = session.evidence()
    if evidence.picture is None:
        return Finding("unjudged", f"its window could not be read after it was {hidden}", evidence=evidence)
    expected = f"the same picture after the window is {hidden} and shown again"
    return failure("expose", expected, "the picture is lost", EXPOSE_CAUSE, evidence)


class RepaintMeter:
    """Measures how much wall has given way to ceiling and to floor since a first frame, and the reverse."""

    def __init__(self, frame: ColumnFrame, walls: WallColumns, pixel_mapping: PixelMapping) -> None:
        self.pixel_mapping, self.columns, self.shape = pixel_mapping, walls.column, frame.shape
        self.background = background_colours(packed(frame))
        rows = np.arange(frame.shape[1])
        inside = (rows >= walls.top[:, None]) & (rows < (walls.top + walls.height)[:, None])
        looks_like_wall = self.looks_like_wall(frame)
        self.was_wall, self.was_background = inside & looks_like_wall, ~inside & ~looks_like_wall
        # A textured ceiling or floor may have the walls' colours, and then cannot be told from them.
        halves = {"ceiling": rows < walls.horizon, "floor": rows >= walls.horizon}
        self.halves = {
            name: half
            for name, half in halves.items()
            if (self.was_background & half).sum() > 0.7 * (~inside & half).sum()
        }
        self.cleared = dict.fromkeys(self.halves, 0.0)
        self.covered = 0.0

    def looks_like_wall(self, frame: ColumnFrame) -> NDArray[np.bool_]:
        frame = frame[self.columns]
        colours = packed(frame)
        other = (colours != self.background[0]) & (colours != self.background[1])
        if self.pixel_mapping.plain:
            return np.asarray(other)
        return np.asarray(other & decode(*(frame[..., c] for c in self.pixel_mapping.channels)).valid)

    def measure(self, frame: ColumnFrame | None) -> None:
        """Keep the largest changes so far, as shares of the first frame's walls."""
        if frame is not None and frame.shape == self.shape:
            is_wall, area = self.looks_like_wall(frame), max(self.was_wall.sum(), 1)
            self.covered = max(self.covered, (self.was_background & is_wall).sum() / area)
            for name, half in self.halves.items():
                self.cleared[name] = max(
                    self.cleared[name], 2 * (self.was_wall & ~is_wall & half).sum() / area
                )

    @property
    def is_repainted(self) -> bool:
        return min(self.cleared.values()) > CLEAR_CHANGE

    @property
    def stale(self) -> list[str]:
        """The halves in which next to no wall has gone, although the view has clearly turned."""
        change = max(self.covered, *self.cleared.values())
        return [
            name for name, cleared in self.cleared.items() if change > CLEAR_CHANGE and cleared < change / 10
        ]


def judge_smear(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Turn away from the nearest wall. Whatever the angle, part of the view must then have lower walls."""
    with runner.play(program, room_fixture(FACING_WALL)) as session:
        walls = session.require_walls()
        assert session.frame is not None
        meter = RepaintMeter(session.frame, walls, program.pixel_mapping or PixelMapping())
        if not meter.halves:
            raise stop_unjudged("its floor and its ceiling look too much like its walls", session.evidence())

        def has_turned() -> bool:
            meter.measure(session.grab(COLUMNS))
            return meter.is_repainted or bool(meter.stale)

        nudger = Nudger(session, "Right")
        nudger.press_until(has_turned)
        if meter.stale:  # Turn farther and wait, as the frame may have been caught half drawn.
            nudger.press()
            session.wait(program.response_seconds, lambda: not has_turned() or not meter.stale)
        if not meter.stale and min(meter.cleared.values()) > CLEAR_CHANGE / 3:
            return Finding("pass", "nothing of the old frame is left after a turn")
        evidence = session.evidence()
    if not meter.stale:
        return Finding("unjudged", "the right arrow does not turn it enough to tell", evidence=evidence)
    happened = f"old walls stay on the {' and the '.join(meter.stale)}"
    return failure("smear", "a fresh picture after a turn", happened, SMEAR_CAUSE, evidence)


def checks() -> Iterator[Check]:
    yield Check("picture", ("blank",), judge_blank, needs_picture=False)
    yield Check("picture", ("expose-covered",), judge_expose, (cover, "covered"))
    yield Check("picture", ("expose-minimised",), judge_expose, (minimise, "minimised"))
    yield Check("picture", ("smear",), judge_smear)
