"""Run a build tool, such as make or nm, so that it can neither wait for input nor outlive the tester."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

TIME_LIMIT = 600
MAX_OUTPUT = 16 << 20
COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# With these, a tool could reach the user's desktop, or take options from a make that runs the tester.
DROPPED_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "MAKEFLAGS", "MFLAGS", "MAKELEVEL", "DEBUGINFOD_URLS")


@dataclass(frozen=True)
class ToolRun:
    status: int | None  # None if the tool ran out of time.
    output: str  # Both streams, without colour codes.


def run_tool(
    command: Sequence[str | Path], folder: Path, variables: Mapping[str, str] | None = None
) -> ToolRun:
    """Run a command in `folder`, with its messages in English."""
    inherited = {name: value for name, value in os.environ.items() if name not in DROPPED_VARIABLES}
    # A Makefile may call `clear`, which needs TERM, and may write to $(PWD), which must be the copy.
    environment = {"TERM": "xterm", **inherited, "PWD": str(folder), "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(
            command,
            cwd=folder,
            env={**environment, **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            status = child.wait(TIME_LIMIT)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        output.seek(max(0, output.seek(0, os.SEEK_END) - MAX_OUTPUT))
        return ToolRun(status, COLOUR_CODE.sub("", output.read().decode(errors="replace")))
