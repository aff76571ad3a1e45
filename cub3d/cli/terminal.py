"""Print errors and warnings safely, whatever state the terminal and the streams are in."""

import contextlib
import io
import os
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.text import printable


class CommandError(Exception):
    """A command failed for a reason other than a fault in a scene."""


def prepare_streams() -> None:
    """Make it safe to print any text, in colour or not, whatever the caller has done with the streams."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            # The stream is closed, as by `>&-`. Opening it also keeps the next file from taking its number.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # the classic console obeys escapes only when asked to


def discard(stream: TextIO) -> None:
    """Redirect a stream that has failed to the null device, with whatever is still in its buffer."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


@contextlib.contextmanager
def optional_output(stream: TextIO | None = None) -> Iterator[None]:
    """Let the program go on if printing fails, as it does when the reader of the stream has gone."""
    try:
        yield
    except OSError:
        discard(stream or sys.stdout)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_error(error: Exception, heading: bool = True) -> None:
    reason = error.format(wants_colour(sys.stderr)) if isinstance(error, SceneError) else printable(error)
    with optional_output(sys.stderr):
        print(f"Error\n{reason}" if heading else reason, file=sys.stderr, flush=True)


def print_diagnostics(warnings: Iterable[Diagnostic]) -> None:
    """Print to stdout, so that "Error" is still the first line on stderr if something fails later."""
    for warning in warnings:
        print(warning.format(wants_colour(sys.stdout)), flush=True)
