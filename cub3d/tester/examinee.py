"""What is known about the program that is being judged."""

from dataclasses import dataclass, field
from pathlib import Path

from cub3d.tester.reading import Lens
from cub3d.tester.staging import Habits


class NothingAcceptedError(Exception):
    """Its arguments are what the program did with the plainest scene, and what it wrote."""


@dataclass(frozen=True)
class Examinee:
    """The program, and what has been learnt about it."""

    program: Path
    habits: Habits = field(default_factory=Habits)
    startup: float = 1.0  # its seconds, from its start to its first picture
    menu_keys: tuple[str, ...] = ()  # what takes it past a start menu
    pointer: tuple[int, int] | None = None  # the middle of its window, where a pointer turns nobody
    lens: Lens | None = None  # None if its picture cannot be read
    wall_height: float = 1  # in pixels, from 3.5 cells
    fisheye: float = 0  # a flat wall's height goes as 1 / sqrt(1 + fisheye * x * x)
    doubt: str = ""  # why the picture cannot be read

    @property
    def patience(self) -> float:
        """Long enough for a few of its frames."""
        return 1 + 2 * self.startup
