"""Find where a program crashes, by doing the same again under gdb or valgrind."""

import contextlib
import dataclasses
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cub3d.tester.inputs.fixtures import SceneFixture
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import CaseEndedError, Finding
from cub3d.tester.running.session import ProgramRun, Runner
from cub3d.tester.running.stacks import FOR_LINES, Frame, describe_frames, is_graphics_code
from cub3d.tester.running.valgrind import crash_frames, valgrind_command

START_SECONDS = 2  # Either tool takes a while to start.
GDB_FRAME = re.compile(r"^#\d+ +(?:0x\w+ in )?(\S+) \(.*?\)(?: at (\S+))?( from .*)?$", re.MULTILINE)
SANITIZER_FRAME = re.compile(r"^ +#\d+ 0x\w+ in (\S+) (?:\S*?([^/\s]+:\d+)|\S+)", re.MULTILINE)
SANITIZER_RUNTIME = re.compile(r"libsanitizer|compiler-rt|sysdeps/|csu/|\.so|__interceptor|__asan")
GDB_CRASH = re.compile(r"received signal SIG(SEGV|ABRT|BUS|FPE|ILL)")


def gdb_command(log: Path) -> list[str]:
    settings = "set auto-load off", "set print frame-arguments none", "set width 0"
    # After the backtrace come the shared libraries' addresses, and the program then dies as it would have.
    commands = f"set logging file {log}", "set logging redirect on", "set logging on", "run"
    commands_after = "set print frame-info location-and-address", "backtrace 40", "info sharedlibrary"
    options = [word for setting in settings for word in ("-iex", setting)]
    options += [word for command in (*commands, *commands_after) for word in ("-ex", command)]
    return ["gdb", "-nx", "-batch", *options, "--args"]


def gdb_frames(log: Path) -> list[Frame]:
    """Return the crash's stack, without the frames of shared libraries."""
    text = log.read_text(errors="replace") if log.exists() else ""
    libraries = [
        range(int(start, 16), int(end, 16)) for start, end in re.findall(r"^0x(\w+) +0x(\w+) ", text, re.M)
    ]
    frames = []
    for match in GDB_FRAME.finditer(text) if GDB_CRASH.search(text) else ():
        address = re.search(r" 0x(\w+) in ", match[0])
        if not match[3] and not (address and any(int(address[1], 16) in library for library in libraries)):
            frames.append(Frame(match[1].strip("?"), Path(match[2] or "").name))
    return frames


def sanitizer_frames(output: str) -> list[Frame]:
    """Return the first stack of AddressSanitizer's own report, without the frames of libraries."""
    report = output.partition("ERROR: AddressSanitizer")[2].partition("\n\n")[0]
    own = [match for match in SANITIZER_FRAME.finditer(report) if not SANITIZER_RUNTIME.search(match[0])]
    return [Frame(match[1], match[2] or "") for match in own]


@dataclass(frozen=True)
class DebuggingRunner(Runner):
    """Runs the program under a debugger, and keeps the stack of each crash."""

    crashes: list[list[Frame]] = field(default_factory=list)

    @contextlib.contextmanager
    def run(
        self, program: ProgramUnderTest, fixture: SceneFixture, wrapper: Sequence[str] = ()
    ) -> Iterator[ProgramRun]:
        if self.crashes:
            raise CaseEndedError(Finding("unjudged", "the crash has been found already"))
        log = self.folder / f"debugger-{os.getpid()}.log"
        log.unlink(missing_ok=True)
        # gdb comes first, as it leaves the program's memory laid out as it was.
        command, read = (gdb_command, gdb_frames) if shutil.which("gdb") else (valgrind_command, crash_frames)
        try:
            with super().run(program, fixture, command(log)) as session:
                yield session
        finally:
            if frames := read(log):
                self.crashes.append(frames)


def crash_stack(
    runner: Runner,
    program: ProgramUnderTest,
    crash: Finding,
    repeat: Callable[[Runner, ProgramUnderTest], object],
) -> list[Frame]:
    """Return the stack at a crash, if it can be found. `repeat` does again what led to the crash."""
    if crash.evidence and (reported := sanitizer_frames(crash.evidence.output)):
        return reported
    if not shutil.which("gdb") and not shutil.which("valgrind"):
        return []
    debugger = DebuggingRunner(
        **{each.name: getattr(runner, each.name) for each in dataclasses.fields(Runner)}
    )
    with contextlib.suppress(CaseEndedError):
        repeat(
            debugger, dataclasses.replace(program, startup_seconds=program.startup_seconds + START_SECONDS)
        )
    frames = [frame for stack in debugger.crashes[:1] for frame in stack if frame.function != "_start"]
    # Of a crash within the graphics library, the student needs only the function that they called.
    while len(frames) > 1 and all(is_graphics_code([f.function for f in frames[start:]]) for start in (0, 1)):
        frames = frames[1:]
    return frames if frames and frames[0].function else []


def with_crash_stack(finding: Finding, frames: Sequence[Frame]) -> Finding:
    """Put the place of a crash instead of the guess at its cause. Crashes in one place become one finding."""
    if finding.fault != "crash" or not frames:
        return finding
    cause = f"a null, unset or freed pointer, or an index out of range, in {describe_frames(frames[:2])}"
    if not any(frame.line for frame in frames):
        cause += f". {FOR_LINES}"
    return dataclasses.replace(
        finding, happened=f"{finding.happened} in {describe_frames(frames)}", cause=cause
    )
