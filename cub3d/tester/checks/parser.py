"""Judge the parser: whether each scene is accepted, and how a bad one is refused."""

import dataclasses
import functools
import itertools
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cub3d.tester.discovery import SUFFIXES, learnt_quirks
from cub3d.tester.inputs.examples import project_examples, read_example
from cub3d.tester.inputs.fixtures import ProgramQuirks
from cub3d.tester.inputs.parser_cases import CAUSES, INVALID, OPEN, VALID, ParserCase, parser_cases
from cub3d.tester.inputs.textures import FACES
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import CaseResult, Evidence, Finding, failure
from cub3d.tester.running.debugger import crash_stack, with_crash_stack
from cub3d.tester.running.session import NO_ANSWER, Runner
from cub3d.text import quoted

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
ERROR_THEN_REASON = re.compile(r"^Error *\n\s*\S", re.MULTILINE)
EXPECTED = {
    VALID: "a window for {}",
    INVALID: "Error and a reason for {}",
    OPEN: "a window or an error for {}",
}
CRASH_CAUSE = "the clean-up after an error frees twice, or follows a pointer that was never set"
STACK_CAUSE = "a recursive flood fill overflows the stack, or the map overruns an array of fixed size"
VALID_CRASH_CAUSE = "an index past the end of a row or of the map, in the parser or in the first frame"
LATE_CRASH_CAUSE = "the scene gets past the parser, and a texture is then null or a ray leaves the map"
HANG_CAUSE = "a loop that waits for a line, and does not stop when read gives 0 or -1"
MESSAGE_CAUSE = 'write "Error\\n" to stderr, and then the reason on a line of its own, for every error'
SILENCE_CAUSE = "a path to exit that prints nothing. Send every error through one function"
NO_DISPLAY = "it asked for a display before it had checked all, and there is none"
REFUSAL_WORD = re.compile("error|invalid|usage", re.IGNORECASE)
# By refusing one of these, a program with no window shows that it is a parser.
PROBE_CASES = ("file-prose", "open-top", "f-256", "player-absent")
REFUSAL_CASES = ("error-status", "error-stream")


@dataclass(frozen=True)
class ParserOutcome:
    """What the program did with one case."""

    accepted: bool
    status: int | None
    stdout: str
    stderr: str
    crash_or_hang: Finding | None
    evidence: Evidence

    @property
    def refused(self) -> bool:
        return not self.accepted and not self.crash_or_hang


def crash_cause(case: ParserCase, had_window: bool) -> str:
    if case.topic == "shapes" and case.expectation == OPEN and len(case.fixture.text) > 10_000:
        return STACK_CAUSE
    if had_window and case.expectation != VALID:
        return LATE_CRASH_CAUSE
    return VALID_CRASH_CAUSE if case.expectation == VALID else CRASH_CAUSE


def try_case(runner: Runner, program: ProgramUnderTest, case: ParserCase) -> ParserOutcome:
    """Run the program on a case, and record what it does. The verdict is left to `judge`."""
    outcome = observe(runner, program, case)
    if outcome.refused and not outcome.stdout + outcome.stderr and shutil.which("stdbuf"):
        # If it closes stdout before it ends, what printf wrote reaches a terminal, but not a pipe.
        again = observe(runner, program, case, ("stdbuf", "-oL"))
        outcome = again if again.refused and again.stdout else outcome
    if not outcome.crash_or_hang or outcome.crash_or_hang.fault != "crash":
        return outcome
    frames = crash_stack(runner, program, outcome.crash_or_hang, functools.partial(observe, case=case))
    crash = with_crash_stack(outcome.crash_or_hang, frames)
    if outcome.crash_or_hang.cause == STACK_CAUSE:  # This says more than the place does.
        crash = dataclasses.replace(crash, cause=STACK_CAUSE)
    return dataclasses.replace(outcome, crash_or_hang=crash)


def observe(
    runner: Runner, program: ProgramUnderTest, case: ParserCase, wrapper: Sequence[str] = ()
) -> ParserOutcome:
    expected = EXPECTED[case.expectation].format(case.what)
    with runner.run(program, case.fixture, wrapper) as session:
        opened = session.start()
        if opened and runner.has_windows:
            # Some draw first and refuse later, so wait longer before calling it a fault.
            session.wait(program.response_seconds / 2 if case.expectation == INVALID else 0.1)
        crash_or_hang, evidence = (
            session.crash_or_hang(expected, crash_cause(case, session.window is not None)),
            session.evidence(with_picture=False),
        )
        alive, process = session.alive, session.process
        if alive and not opened:
            crash_or_hang = failure("hang", expected, NO_ANSWER, HANG_CAUSE, evidence)
        stdout, stderr = (COLOUR_CODE.sub("", text) for text in (process.stdout, process.stderr))
        accepted = opened and alive
        if not program.opens_window:
            accepted = process.status == 0 and not REFUSAL_WORD.search(stdout + stderr)
        return ParserOutcome(accepted, process.status, stdout, stderr, crash_or_hang, evidence)


def as_parser_only(runner: Runner, path: Path, like: Path | None) -> ProgramUnderTest | None:
    """Recognise a program with no window yet: it ends well on a valid scene, but not on an invalid one."""
    cases = {case.name: case for case in parser_cases()}
    usual = ProgramQuirks(asset_folders=(path.parent,))
    common = [
        dataclasses.replace(usual, texture_folder=folder, suffix=suffix)
        for folder, suffix in itertools.product(("./t/", "./textures/"), SUFFIXES)
    ]
    examples = ([read_example(like)] if like else []) + project_examples(path.parent)
    for quirks in *common, *learnt_quirks(examples, usual):
        program = ProgramUnderTest(path, quirks, opens_window=False)
        plain = observe(runner, program, cases["plain"])
        if plain.crash_or_hang:
            break
        if plain.accepted and any(observe(runner, program, cases[name]).refused for name in PROBE_CASES):
            return program
        # A parser that checks nothing yet still shows, by its status, that it opens the file.
        if plain.accepted and observe(runner, program, cases["file-missing"]).status not in (0, None):
            return program
    return None


def plainest_crash(runner: Runner, path: Path) -> Finding | None:
    """Return the failure of a program that crashes on the plainest scene, with the place of the crash."""
    program = ProgramUnderTest(path, ProgramQuirks(asset_folders=(path.parent,)))
    finding = try_case(runner, program, next(c for c in parser_cases() if c.name == "plain")).crash_or_hang
    return finding if finding and finding.fault == "crash" else None


def describe_output(outcome: ParserOutcome) -> str:
    text = (outcome.stderr.strip() or outcome.stdout.strip())[:80]
    return f"saying {quoted(text)}" if text else "in silence"


def judge(case: ParserCase, outcome: ParserOutcome) -> Finding:
    """Compare what the program did with what the subject asks."""

    def fail(fault: str, happened: str, cause: str = CAUSES[case.topic]) -> Finding:
        return failure(fault, EXPECTED[case.expectation].format(case.what), happened, cause, outcome.evidence)

    if outcome.crash_or_hang and (case.expectation != OPEN or outcome.crash_or_hang.fault == "crash"):
        return outcome.crash_or_hang
    behaviour = (
        f"it {'accepts' if outcome.accepted else 'refuses' if outcome.refused else 'hangs on'} {case.what}"
    )
    if case.expectation == OPEN:
        return Finding("note", behaviour, evidence=outcome.evidence)
    if case.expectation == VALID and not outcome.accepted:
        return fail("refuses-valid", f"it refused it, {describe_output(outcome)}")
    if case.expectation == INVALID and outcome.accepted:
        return fail("accepts-invalid", "it accepted it")
    both_orders = f"{outcome.stdout}\n{outcome.stderr}", f"{outcome.stderr}\n{outcome.stdout}"
    said_error = any(ERROR_THEN_REASON.search(text) for text in both_orders)
    # The subject asks for Error only where the file is at fault, so a line of usage will do for arguments.
    said_usage = case.topic == "arguments" and (outcome.stdout + outcome.stderr).strip()
    if case.expectation == INVALID and not said_error and not said_usage:
        if not (outcome.stdout + outcome.stderr).strip():
            return fail("error-message", "it refused it in silence", SILENCE_CAUSE)
        wording = fail("error-message", f"it refused it, {describe_output(outcome)}", MESSAGE_CAUSE)
        return dataclasses.replace(wording, is_style=True)
    return Finding("pass", behaviour, evidence=outcome.evidence)


def image_loader_may_refuse(case: ParserCase) -> bool:
    """Whether a texture of this scene is missing or odd, so that loading it after mlx_init could fail."""
    has_each = all(
        re.search(rf"^{face} +<(no|so|we|ea)>$", case.fixture.text, re.MULTILINE) for face in FACES
    )
    return case.topic == "textures" or (case.topic == "identifiers" and not has_each)


def judge_without_window(case: ParserCase, outcome: ParserOutcome) -> Finding:
    """Judge a case for a program that only parses so far, and so loads no image."""
    if outcome.accepted and case.expectation == INVALID and image_loader_may_refuse(case):
        return Finding("unjudged", "loading the textures would refuse this, and it loads none yet")
    return judge(case, outcome)


def judge_before_game(
    case: ParserCase, outcome: ParserOutcome, tried: Sequence[tuple[ParserCase, ParserOutcome]], doubt: str
) -> Finding:
    """Judge a case where the program stops before its game: in a menu, or at the display if there is no X.

    It may have had checks still to come. Reaching that point therefore counts as acceptance only if the
    program refused most of the comparable invalid cases before it. Otherwise, `doubt` is the reason given.
    """
    finding = judge(case, outcome)
    if not outcome.accepted:
        return finding
    invalid = [(other, how.refused) for other, how in tried if other.expectation == INVALID]
    alike = [refused for other, refused in invalid if other.topic == case.topic]
    if case.expectation != INVALID:
        if sum(refused for _, refused in invalid) > len(invalid) / 2:
            return finding
    elif not image_loader_may_refuse(case) and sum(alike) > len(alike) * 2 / 3:
        return dataclasses.replace(finding, happened="it went on to open the display")
    return Finding("unjudged", doubt)


def judge_refusals(tried: Sequence[tuple[ParserCase, ParserOutcome]]) -> list[CaseResult]:
    """Judge the exit status and the output stream of all the refusals together."""
    refusals = [(case, outcome) for case, outcome in tried if case.expectation == INVALID and outcome.refused]
    if not refusals:
        return [
            CaseResult(name, "parser", Finding("unjudged", "it refused nothing")) for name in REFUSAL_CASES
        ]
    status = Finding("pass", "it refuses with a status other than 0")
    if zeros := [pair for pair in refusals if pair[1].status == 0 and pair[0].topic != "arguments"]:
        case, outcome = zeros[0]
        happened = f"it exited with 0 on {len(zeros)} of {len(refusals)} refusals, such as of {case.what}"
        cause = "end with exit(1) after an error, so that a script can tell"
        expected = "a status other than 0 after an error"
        status = Finding("fail", happened, "exit", expected, cause, outcome.evidence, is_style=True)
    stream = Finding("pass", "it writes no error to stdout")
    if any("Error" in outcome.stdout and "Error" not in outcome.stderr for _, outcome in refusals):
        stream = Finding("note", "it writes errors to stdout, where most evaluators want stderr")
    return [
        CaseResult(name, "parser", finding)
        for name, finding in zip(REFUSAL_CASES, (status, stream), strict=True)
    ]
