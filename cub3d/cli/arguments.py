"""The argument parser, and the types and options that several commands share."""

import argparse
import math
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from cub3d import __version__
from cub3d.assets import bundled_map
from cub3d.cli.commands import COMMANDS
from cub3d.render.arguments import MAX_FOV, MIN_FOV
from cub3d.scene.model import Pose
from cub3d.text import printable, quoted

STRICT_HELP = "accept only the mandatory format of the 42 subject"
GUESS_HELP = "read another project's bonus map as well as possible, and report each guess"
MAP_HELP = "a .cub file, or the name of a bundled map, such as compass"


class Parser(argparse.ArgumentParser):
    """An ArgumentParser whose errors start with "Error", as all of cub3d's do."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"Error\n{printable(message)}\n{self.format_usage()}")

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        """Parse the arguments, which may come in any order. Anything left over is an error."""
        self.add_argument("--version", action="version", version=f"cub3d {__version__}")
        options, extra = self.parse_known_intermixed_args(arguments)
        if not extra:
            return options
        if self.prog == "cub3d" and options.map and not options.map.suffix:
            names = ", ".join(COMMANDS)
            self.error(f"Unexpected {quoted(options.map)}: the commands are {names}, and come first")
        fault = "Unknown option" if extra[0].startswith("-") else "Too many arguments: give one, not also"
        self.error(f"{fault} {quoted(extra[0])}")


def sides_in(text: str) -> tuple[int, int]:
    """Return the width and the height in `WxH`, or zeros for any other text."""
    match = re.fullmatch(r"([0-9]{1,12})[xX]([0-9]{1,12})", text)
    return (int(match[1]), int(match[2])) if match else (0, 0)


def size_up_to(most: int) -> Callable[[str], tuple[int, int]]:
    def size(text: str) -> tuple[int, int]:
        sides = sides_in(text)
        if not all(1 <= side <= most for side in sides):
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not WxH with sides from 1 to {most}")
        return sides

    return size


def degrees(text: str) -> float:
    if not MIN_FOV <= float(text) <= MAX_FOV:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not from {MIN_FOV} to {MAX_FOV} degrees")
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not 1 or more")
    return int(text)


def pose(text: str) -> Pose:
    numbers = [float(part) for part in text.split(",")]
    if len(numbers) != 3 or not all(map(math.isfinite, numbers)):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not three finite numbers, X,Y,DEG")
    return Pose(numbers[0], numbers[1], math.radians(numbers[2]))


def map_path(text: str) -> Path:
    """A bare name such as `compass` is a bundled map, unless there is a file or folder of that name."""
    return Path(text) if os.path.lexists(text) else bundled_map(text) or Path(text)


def ending_in(suffix: str) -> Callable[[str], Path]:
    """Return an argument type for a path that must have this suffix."""

    def path(text: str) -> Path:
        if not text.lower().endswith(suffix):
            raise argparse.ArgumentTypeError(f"{quoted(text)} does not end in {suffix}")
        return Path(text)

    return path


def add_reading_options(parser: Parser) -> None:
    readings = parser.add_mutually_exclusive_group()
    readings.add_argument("--strict", action="store_true", help=STRICT_HELP)
    readings.add_argument("--guess", action="store_true", help=GUESS_HELP)


def add_view_options(parser: Parser) -> None:
    from cub3d._core import MAX_FRAME_SIDE  # imported here, as some commands need no renderer

    parser.add_argument(
        "--size",
        type=size_up_to(MAX_FRAME_SIDE),
        default=(1280, 720),
        metavar="WxH",
        help="in pixels (1280x720)",
    )
    parser.add_argument("--fov", type=degrees, metavar="DEG", help="horizontal field of view (66.8)")
