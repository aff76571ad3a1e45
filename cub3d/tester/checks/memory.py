"""`--leaks`: run the program under valgrind, and judge its own use of memory apart from its libraries'."""

import dataclasses
import functools
import os
import re
from collections.abc import Iterator, Sequence

from cub3d.tester.checks.check import Check
from cub3d.tester.checks.controls import EXITS, KEYS
from cub3d.tester.inputs.fixtures import SceneFixture
from cub3d.tester.inputs.parser_cases import INVALID, parser_cases
from cub3d.tester.inputs.rooms import SQUARE, room_fixture
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Evidence, Finding, failure
from cub3d.tester.running.session import ProgramRun, Runner
from cub3d.tester.running.valgrind import VALGRIND, ValgrindError, read_log, valgrind_command
from cub3d.tester.vision.walls import same_frames

# Valgrind takes a while to start, and then runs the program this many times more slowly.
START_SECONDS, SLOWDOWN = 4, 20
INDIRECTLY_LOST = "Leak_IndirectlyLost"
LOST = ("Leak_DefinitelyLost", "Leak_PossiblyLost", INDIRECTLY_LOST)
ACCESS_CAUSE = "an index past the end of a block, or a pointer that is used after it was freed or destroyed"
UNINITIALISED_CAUSE = "a variable, or a field of a struct from malloc, is read before it is given a value"
# The kinds of error that count as a misuse of memory, each with its usual cause.
MISUSES = dict.fromkeys(("InvalidRead", "InvalidWrite", "InvalidFree"), ACCESS_CAUSE)
MISUSES |= dict.fromkeys(("UninitCondition", "UninitValue", "SyscallParam"), UNINITIALISED_CAUSE)
LEAK_CAUSE = "free every block on every path to exit, get_next_line's line and ft_split's words included"
UNREADABLE_DEBUG_INFO = re.compile("unhandled dwarf2|debuginfo reader")


def judge_misuse(errors: Sequence[ValgrindError], what: str, evidence: Evidence) -> Finding | None:
    """Return a failure for the program's first invalid access or use of an uninitialised value."""
    for error in errors:
        if error.owner == "program" and error.kind in MISUSES:
            expected, happened = f"no misuse of memory after {what}", f"{error.what.lower()} in {error.place}"
            return failure("memory-error", expected, happened, MISUSES[error.kind], evidence)
    return None


def judge_leaks(errors: Sequence[ValgrindError], what: str, evidence: Evidence) -> Finding:
    """Judge the memory that was still allocated when the program ended."""
    own = [error for error in errors if error.owner == "program"]
    if lost := [error for error in own if error.kind in LOST]:
        # A lost block's size already includes the blocks that are lost through it.
        total = sum(error.leaked_bytes for error in lost if error.kind != INDIRECTLY_LOST)
        largest = max(lost, key=lambda error: error.leaked_bytes)
        happened = f"it lost {total or largest.leaked_bytes:,} bytes, the most from {largest.place}"
        return failure("leak", f"all memory freed after {what}", happened, LEAK_CAUSE, evidence)
    if any(error.owner == "unknown" and error.kind in (*LOST, *MISUSES) for error in errors):
        reason = "memory is lost or misused, but the program is stripped, so the culprit is unknown"
        return Finding("unjudged", reason)
    if kept := [error for error in own if error.leaked_bytes]:
        return Finding("note", f"memory from {kept[-1].place} is still reachable at exit", evidence=evidence)
    if left := [error for error in errors if error.owner == "graphics" and error.leaked_bytes]:
        happened = f"memory from the graphics library's {left[-1].place.partition(',')[0]} is left at exit"
        return Finding("note", happened, evidence=evidence)
    return Finding("pass", f"it leaks nothing of its own after {what}")


def step_with(session: ProgramRun, key: str) -> None:
    """Hold a key only until the view changes, so that the player stays far from the walls."""
    walls, frame = session.current_walls(), session.frame

    def has_moved() -> bool:
        now = session.current_walls()
        return bool(now and not now.matches(walls)) if walls else not same_frames(frame, session.frame)

    with session.holding(key):
        session.wait(session.program.response_seconds / 4, has_moved)


def judge_memory(
    runner: Runner, program: ProgramUnderTest, fixture: SceneFixture, what: str, by_escape: bool = True
) -> Finding:
    """Run a scene under valgrind. If its window opens, press each movement key and then quit."""
    log = runner.folder / f"valgrind-{os.getpid()}.xml"
    log.unlink(missing_ok=True)
    slowed = dataclasses.replace(program, startup_seconds=START_SECONDS + SLOWDOWN * program.startup_seconds)
    with runner.run(slowed, fixture, valgrind_command(log)) as session:
        if session.start() and runner.has_windows:
            for key in KEYS:
                step_with(session, key)
            session.quit(by_escape)
        ended, crashed = not session.alive, session.crash_or_hang("")
        evidence = dataclasses.replace(session.evidence(), wrapper=(*VALGRIND, "--track-origins=yes"))
    errors, complete = read_log(log)
    # A sanitizer stops the program before main, and valgrind then has nothing true to report.
    if re.search("ASan|Sanitizer", evidence.output):
        reason = "valgrind cannot run it; build it without a sanitizer"
    elif misuse := judge_misuse(errors, what, evidence):
        return misuse
    elif ended and not complete and UNREADABLE_DEBUG_INFO.search(evidence.output):
        reason = "this valgrind cannot read its debug information; build it with -gdwarf-4 in place of -g"
    elif not ended:
        reason = "it could not be made to end under valgrind"
    elif crashed:
        reason = "it crashes or hangs under valgrind"
    elif not complete:
        reason = "valgrind stopped early; run this case alone to see why"
    else:
        return judge_leaks(errors, what, evidence)
    return Finding("unjudged", reason, evidence=evidence)


def checks() -> Iterator[Check]:
    check = functools.partial(Check, needs_picture=False, needs_tool="valgrind", option="leaks")
    for case in parser_cases():
        if case.expectation == INVALID:
            names = (f"leak-{case.name}",)
            yield check("parser", names, judge_memory, (case.fixture, case.what), needs_window=False)
    for name, by_escape in EXITS.items():
        arguments = room_fixture(SQUARE), f"moving about and quitting by {name}", by_escape
        yield check("controls", (f"leak-{name}",), judge_memory, arguments)
