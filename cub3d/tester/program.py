"""What is known about the program that is being judged."""

from dataclasses import dataclass, field
from pathlib import Path

from cub3d.tester.inputs.examples import ExampleMap
from cub3d.tester.inputs.fixtures import ProgramQuirks
from cub3d.tester.results import Evidence
from cub3d.tester.vision.walls import PixelMapping

Point = tuple[int, int]  # Pixels from the window's left and top.


class NothingAcceptedError(Exception):
    """The program opened no scene. The arguments are how it ended on the plainest one, and its output."""


@dataclass(frozen=True)
class ProgramUnderTest:
    """The student's executable, and what `discovery` has learnt about it."""

    path: Path
    quirks: ProgramQuirks = field(default_factory=ProgramQuirks)
    startup_seconds: float = 1.0  # The time from its start to its first picture.
    loading_seconds: float = 0  # The time that it takes to show the scene, if it has a loading screen.
    menu_keys: tuple[str, ...] = ()  # The keys that take it past a start menu.
    menu_click: Point | None = None  # The click that does so, before any keys.
    zqsd: bool = False  # It moves with Z and Q in place of W and A.
    examples: tuple[ExampleMap, ...] = ()  # The project's maps that have glyphs of their own.
    pointer: Point | None = None  # Its window's middle, where the mouse causes no turn.
    keeps_margins: bool = True  # False once its view is known to fill the window, after the first frames.
    pixel_mapping: PixelMapping | None = None  # None if its picture cannot be read
    wall_height: float = 1  # The height in pixels of a wall that is 3.5 cells away.
    fisheye: float = 0  # A flat wall's height is proportional to 1 / sqrt(1 + fisheye * x * x)
    unreadable_reason: str = ""  # why the picture cannot be read
    unreadable_evidence: Evidence | None = None  # The picture that could not be read, for the report.
    hides_scene: bool = False  # Its window shows something else, such as a menu that could not be passed.
    opens_window: bool = True  # False for a program that so far only parses the scene and ends.

    @property
    def menu_passage(self) -> str:
        """What takes it past its start menu, in words. This is empty if it has none."""
        click = ["a click at {},{}".format(*self.menu_click)] if self.menu_click else []
        return " and ".join([*click, *self.menu_keys])

    @property
    def response_seconds(self) -> float:
        """How long to wait for the program to react: long enough for a few of its frames."""
        return 1 + 2 * self.startup_seconds
