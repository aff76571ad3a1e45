"""What the commands print."""

import contextlib
import io
import os
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.text import printable


class CommandError(Exception):
    """A failure that is no fault of a scene."""


def prepare_streams() -> None:
    """Make it safe to print any text, in colour or not, whatever the caller has done with the streams."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            # Closed, as by `>&-`. This also takes its number, which the next file opened would get.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # the classic console obeys escapes only when asked to


def discard(stream: TextIO) -> None:
    """Send what is left in a stream that has failed, and all that follows, nowhere."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


@contextlib.contextmanager
def optional_output(stream: TextIO | None = None) -> Iterator[None]:
    """For printing that must not end the program, should the reader of the stream (stdout) have gone."""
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
    """On stdout, so that whatever fails later, "Error" is the first line on stderr."""
    for warning in warnings:
        print(warning.format(wants_colour(sys.stdout)), flush=True)
