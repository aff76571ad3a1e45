"""Valgrind's command line, and its XML log. Each error is put down to the program or to a library."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cub3d.tester.running.stacks import Frame, describe_frames, is_graphics_code
from cub3d.text import printable

# "system" is a shared library such as X or OpenGL. "unknown" is the program's file, if it has no symbols.
Owner = Literal["program", "graphics", "system", "unknown"]

# The first option keeps ~/.valgrindrc and $VALGRIND_OPTS from changing the verdict.
VALGRIND = ("valgrind", "--command-line-only=yes", "--leak-check=full", "--show-leak-kinds=all")
C_LIBRARY = re.compile(r"(vgpreload_|lib[cm][.-])")
DESTRUCTOR = re.compile(r"mlx_(destroy_(image|window|display)|delete_(image|texture|xpm42)|terminate)")


@dataclass(frozen=True)
class ValgrindError:
    kind: str  # Valgrind's own name for it, such as "InvalidRead".
    what: str
    leaked_bytes: int
    owner: Owner
    place: str


def valgrind_command(log: Path) -> list[str]:
    quiet = "--vgdb=no", "--child-silent-after-fork=yes"
    return [*VALGRIND, *quiet, "--error-limit=no", "--xml=yes", f"--xml-file={log}"]


def function_of(frame: Element) -> str:
    return frame.findtext("fn", "")


def frames_of(error: Element, stack: int) -> list[Element]:
    """Return one of an error's stacks, innermost call first, without the C library's frames."""
    frames = error.findall(f"stack[{stack}]/frame")
    return [frame for frame in frames if not C_LIBRARY.match(Path(frame.findtext("obj", "")).name)]


def owner_of(frames: Sequence[Element]) -> Owner:
    """Say whose code the innermost frame is."""
    if not frames or ".so" in Path(frames[0].findtext("obj", ".so")).name:
        return "system"
    functions = list(map(function_of, frames))
    if is_graphics_code(functions):
        return "graphics"
    return "program" if functions[0] else "unknown"


def library_call(frames: Sequence[Element]) -> str:
    """Name the function through which the program entered a library, or return "" if it did not."""
    for depth in range(1, len(frames)):
        if owner_of(frames[depth:]) == "program":
            return function_of(frames[depth - 1]) if owner_of(frames) != "program" else ""
    return ""


def is_programs_block(error: Element) -> bool:
    """Whether a library's invalid access is to a block that the program freed, destroyed or made too small.

    An error's second stack says where the block was freed or, if it is still in use, allocated.
    """
    access, block = frames_of(error, 1), frames_of(error, 2)
    if owner_of(block) == "program":
        return True
    destructor, user = library_call(block), library_call(access)
    # An error in X or OpenGL within a single call of a destructor is their own.
    is_later_call = user.startswith("mlx_") and (user != destructor or owner_of(access) == "graphics")
    return bool(DESTRUCTOR.fullmatch(destructor)) and is_later_call


def as_frame(frame: Element) -> Frame:
    file = frame.findtext("file")
    return Frame(function_of(frame), f"{file}:{frame.findtext('line')}" if file else "")


def describe_stack(frames: Sequence[Element]) -> str:
    return describe_frames(list(map(as_frame, frames)))


def crash_frames(log: Path) -> list[Frame]:
    """Return the stack at which the program died or freed a block twice, without shared libraries' frames."""
    with contextlib.suppress(OSError, ElementTree.ParseError), log.open("rb") as file:
        for _, element in ElementTree.iterparse(file):
            # Under valgrind, a program survives the invalid `free` that would have aborted it.
            if element.tag == "fatal_signal" or element.findtext("kind") == "InvalidFree":
                return [as_frame(frame) for frame in frames_of(element, 1) if owner_of([frame]) != "system"]
    return []


def read_error(error: Element) -> ValgrindError:
    kind, frames = error.findtext("kind", ""), frames_of(error, 1)
    owner, place = owner_of(frames), describe_stack(frames)
    if kind.startswith("Invalid"):
        if is_programs_block(error):
            owner = "program"
        if "free'd" in error.findtext("auxwhat", ""):
            place += f", on a block that was freed in {describe_stack(frames_of(error, 2))}"
    leaked_bytes = int(error.findtext("xwhat/leakedbytes", "0"))
    return ValgrindError(kind, printable(error.findtext("what", "")), leaked_bytes, owner, place)


def read_log(log: Path) -> tuple[list[ValgrindError], bool]:
    """Return the log's errors, and whether the log is complete. It is cut off if valgrind is stopped."""
    errors = []
    with contextlib.suppress(OSError, ElementTree.ParseError), log.open("rb") as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == "error":
                errors.append(read_error(element))
        return errors, True
    return errors, False
