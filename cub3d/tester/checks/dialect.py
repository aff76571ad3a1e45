"""Name what a program demands of a scene beyond the subject. All other cases meet those demands."""

from collections.abc import Iterator
from dataclasses import replace

from cub3d.tester.checks.check import Check
from cub3d.tester.inputs.rooms import SQUARE, room_fixture
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Evidence, Finding, failure
from cub3d.tester.running.session import Runner
from cub3d.text import quoted

CRLF_CAUSE = "the parser drops two characters from each line's end, as its own maps were saved on Windows"


def refusal(runner: Runner, program: ProgramUnderTest, ignored_quirk: str) -> Evidence | None:
    """Run a plain room that ignores one of the program's quirks. Return the evidence if it is refused."""
    with runner.run(program, replace(room_fixture(SQUARE), ignored_quirk=ignored_quirk)) as session:
        if session.start() and runner.has_windows:
            session.wait(0.5)
        return None if session.alive else session.evidence()


def judge_line_ends(runner: Runner, program: ProgramUnderTest) -> Finding:
    if program.quirks.line_end != "\n" and (evidence := refusal(runner, program, "line_end")):
        expected, happened = "it to accept lines that end in LF", "it takes only scenes with CRLF line ends"
        return failure("refuses-valid", expected, happened, CRLF_CAUSE, evidence)
    return Finding("pass", "it does not need CRLF line ends")


def judge_extra_lines(runner: Runner, program: ProgramUnderTest) -> Finding:
    if program.quirks.extra_lines and (evidence := refusal(runner, program, "extra_lines")):
        happened = (
            f"it needs more than the six elements, such as {quoted(program.quirks.extra_lines[0])}; "
            "only a bonus build may"
        )
        return Finding("note", happened, evidence=evidence)
    return Finding("pass", "it needs no element beyond the subject's six")


def checks() -> Iterator[Check]:
    for name, judge in ("file-lf", judge_line_ends), ("six-elements", judge_extra_lines):
        yield Check("parser", (name,), judge, needs_window=False, needs_picture=False)
