"""What the commands print."""

import os
import sys
from typing import TextIO

from cub3d.scene.diagnostics import SceneError
from cub3d.scene.model import Scene
from cub3d.text import printable


class CommandError(Exception):
    """A failure that is no fault of a scene."""


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_error(error: Exception, heading: bool = True) -> None:
    reason = error.format(wants_colour(sys.stderr)) if isinstance(error, SceneError) else printable(error)
    print(f"Error\n{reason}" if heading else reason, file=sys.stderr, flush=True)


def print_warnings(scene: Scene) -> None:
    """On stdout, so that whatever fails later, "Error" is the first line on stderr."""
    for warning in scene.warnings:
        print(warning.format(wants_colour(sys.stdout)), flush=True)
