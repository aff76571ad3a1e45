"""Judge the parser: whether each scene is accepted, and how a bad one is refused."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass

from cub3d.tester.cases import CAUSES, INVALID, OPEN, VALID, Case
from cub3d.tester.examinee import Examinee
from cub3d.tester.results import Evidence, Finding, Result, failure
from cub3d.tester.session import NO_ANSWER, Bench
from cub3d.text import quoted

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
ERROR_THEN_REASON = re.compile(r"^Error *\n\s*\S", re.MULTILINE)
EXPECTED = {
    VALID: "a window for {}",
    INVALID: "Error and a reason for {}",
    OPEN: "a window or an error for {}",
}
CRASH_CAUSE = "the way out of an error frees twice, or follows a pointer that was never set"
STACK_CAUSE = "a recursive flood fill overflows the stack, or the map overruns an array of fixed size"
VALID_CRASH_CAUSE = "an index past the end of a row or of the map, in the parser or in the first frame"
LATE_CRASH_CAUSE = "the scene gets past the parser, and a texture is then null or a ray leaves the map"
HANG_CAUSE = "a loop that waits for a line, and does not stop when read gives 0 or -1"
MESSAGE_CAUSE = 'write "Error\\n" to stderr, and then the reason on a line of its own, on every way out'
SUMMARIES = ("error-status", "error-stream")


@dataclass(frozen=True)
class Outcome:
    accepted: bool
    status: int | None
    stdout: str
    stderr: str
    ailment: Finding | None
    evidence: Evidence

    @property
    def refused(self) -> bool:
        return not self.accepted and not self.ailment


def crash_cause(case: Case, had_window: bool) -> str:
    if case.topic == "shapes" and case.expectation == OPEN and len(case.stage.text) > 10_000:
        return STACK_CAUSE
    if had_window and case.expectation != VALID:
        return LATE_CRASH_CAUSE
    return VALID_CRASH_CAUSE if case.expectation == VALID else CRASH_CAUSE


def try_case(bench: Bench, examinee: Examinee, case: Case) -> Outcome:
    expected = EXPECTED[case.expectation].format(case.what)
    with bench.run(examinee, case.stage) as session:
        opened = session.start()
        if opened and bench.has_windows:
            # Some draw first and refuse later, so wait longer before calling it a fault.
            session.wait(examinee.patience / 2 if case.expectation == INVALID else 0.1)
        ailment, evidence = (
            session.ailment(expected, crash_cause(case, session.window is not None)),
            session.evidence(with_picture=False),
        )
        alive, process = session.alive, session.process
        if alive and not opened:
            ailment = failure("hang", expected, NO_ANSWER, HANG_CAUSE, evidence)
        streams = (COLOUR_CODE.sub("", text) for text in (process.stdout, process.stderr))
        return Outcome(opened and alive, process.status, next(streams), next(streams), ailment, evidence)


def first_words(outcome: Outcome) -> str:
    text = (outcome.stderr.strip() or outcome.stdout.strip())[:80]
    return f"saying {quoted(text)}" if text else "in silence"


def judge(case: Case, outcome: Outcome) -> Finding:
    def fail(fault: str, happened: str, cause: str = CAUSES[case.topic]) -> Finding:
        return failure(fault, EXPECTED[case.expectation].format(case.what), happened, cause, outcome.evidence)

    if outcome.ailment and (case.expectation != OPEN or outcome.ailment.fault == "crash"):
        return outcome.ailment
    plainly = (
        f"it {'accepts' if outcome.accepted else 'refuses' if outcome.refused else 'hangs on'} {case.what}"
    )
    if case.expectation == OPEN:
        return Finding("note", plainly, evidence=outcome.evidence)
    if case.expectation == VALID and not outcome.accepted:
        return fail("refuses-valid", f"it refused it, {first_words(outcome)}")
    if case.expectation == INVALID and outcome.accepted:
        return fail("accepts-invalid", "it opened its window")
    both_orders = f"{outcome.stdout}\n{outcome.stderr}", f"{outcome.stderr}\n{outcome.stdout}"
    said_error = any(ERROR_THEN_REASON.search(text) for text in both_orders)
    # The subject asks for Error only where the file is at fault, so a line of usage will do for arguments.
    said_usage = case.topic == "arguments" and (outcome.stdout + outcome.stderr).strip()
    if case.expectation == INVALID and not said_error and not said_usage:
        return fail("error-message", f"it refused it, {first_words(outcome)}", MESSAGE_CAUSE)
    return Finding("pass", plainly, evidence=outcome.evidence)


def judge_blind(case: Case, outcome: Outcome, tried: Sequence[tuple[Case, Outcome]]) -> Finding:
    """With no X, the program stops when it asks for a display, and it may have checks still to come."""
    finding = judge(case, outcome)
    if not outcome.accepted:
        return finding
    invalid = [(other, how.refused) for other, how in tried if other.expectation == INVALID]
    alike = [refused for other, refused in invalid if other.topic == case.topic]
    if case.expectation != INVALID:
        if sum(refused for _, refused in invalid) > len(invalid) / 2:
            return finding
    elif case.topic != "textures" and sum(alike) > len(alike) * 2 / 3:  # images are loaded after mlx_init
        return dataclasses.replace(finding, happened="it went on to open the display")
    return Finding("unjudged", "it asked for a display before it had checked all, and there is none")


def judge_manners(tried: Sequence[tuple[Case, Outcome]]) -> list[Result]:
    """What holds for its refusals as a whole."""
    refusals = [(case, outcome) for case, outcome in tried if case.expectation == INVALID and outcome.refused]
    if not refusals:
        return [Result(name, "parser", Finding("unjudged", "it refused nothing")) for name in SUMMARIES]
    status = Finding("pass", "it refuses with a status other than 0")
    if zeros := [pair for pair in refusals if pair[1].status == 0 and pair[0].topic != "arguments"]:
        case, outcome = zeros[0]
        happened = f"it exited with 0 on {len(zeros)} of {len(refusals)} refusals, such as of {case.what}"
        cause = "end with exit(1) after an error, so that a script can tell"
        status = failure("exit", "a status other than 0 after an error", happened, cause, outcome.evidence)
    stream = Finding("pass", "it writes no error to stdout")
    if any("Error" in outcome.stdout and "Error" not in outcome.stderr for _, outcome in refusals):
        stream = Finding("note", "it writes errors to stdout, where most evaluators want stderr")
    return [
        Result(name, "parser", finding) for name, finding in zip(SUMMARIES, (status, stream), strict=True)
    ]
