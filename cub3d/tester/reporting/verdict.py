"""The verdict on a whole run: each section of the sheet, the program's stage, and the closing line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.reporting.summary import failure_groups
from cub3d.tester.results import CaseResult, Verdict
from cub3d.tester.sheet import BONUS, SECTIONS, Severity, is_unsettled, section_of, severity_of
from cub3d.text import plural

PASSED, FAILED, INCOMPLETE = 0, 1, 3  # These are the exit statuses. A mistake in the command is 2.
COSTS = {
    Severity.ENDS_DEFENCE: "ends the defence",
    Severity.ZEROES_SECTION: "scores zero",
    Severity.STYLE: "has a fault of style",
}


@dataclass(frozen=True)
class RunOutcome:
    """All that the verdict is drawn from."""

    results: Sequence[CaseResult]
    program: ProgramUnderTest | None  # None if it was not run, or accepted no scene.
    left_out: Sequence[str]  # What the command did not ask for, each with the way to ask.

    def failed(self, fault: str) -> list[str]:
        return [r.case for r in self.results if r.finding.verdict == "fail" and r.finding.fault == fault]


def exit_status(results: Sequence[CaseResult]) -> int:
    if any(result.finding.verdict == "fail" for result in results):
        return FAILED
    return INCOMPLETE if any(map(is_unsettled, results)) else PASSED


def section_rows(results: Sequence[CaseResult]) -> Iterator[tuple[str, Verdict, str]]:
    """Yield each section that had a case, with its verdict and that verdict in words."""
    for section in SECTIONS:
        own = [result for result in results if section_of(result) == section]
        failures = [result for result in own if result.finding.verdict == "fail"]
        unjudged = sum(result.finding.verdict == "unjudged" for result in own)
        if failures:
            rest = f", and {plural(unjudged, 'case')} unjudged" if unjudged else ""
            findings = plural(len(failure_groups(failures)), "finding")
            yield section, "fail", f"{COSTS[min(map(severity_of, failures))]} ({findings}{rest})"
        elif own and section == BONUS:
            yield section, "note", "see the notes"
        elif unjudged:
            yield section, "unjudged", f"{unjudged} of {plural(len(own), 'case')} unjudged"
        elif own:
            yield section, "pass", f"no fault in {plural(len(own), 'case')}"


def stage(outcome: RunOutcome) -> str | None:
    """Say how far an unfinished program has got, and what to write next."""
    if outcome.program is None:
        if "make" in outcome.failed("build") and all(
            r.finding.verdict != "pass" or r.case == "norm" for r in outcome.results
        ):
            return "Stage: it does not build yet. Next: get `make` to produce cub3D."
        return None
    if not outcome.program.opens_window:
        return (
            "Stage: a parser, with no window yet. Next: open a window, and paint the floor and the ceiling."
        )
    if outcome.failed("blank"):
        return (
            "Stage: a window, with no maze yet. Next: cast a ray for each column, and draw the wall it meets."
        )
    if {"key-w", "key-s", "key-left", "key-right"} <= set(outcome.failed("controls")):
        return (
            "Stage: a picture, but the keys do not work yet. Next: move and turn in a key hook, and redraw."
        )
    if outcome.program.pixel_mapping and outcome.program.pixel_mapping.plain:
        return "Stage: walls, with no textures yet. Next: load the four images, and draw them on the walls."
    return None


def next_step(outcome: RunOutcome) -> list[str]:
    lines = [text] if (text := stage(outcome)) else []
    if groups := failure_groups(outcome.results):
        lines.append(f"Start with the case {groups[0][0].case}, in {section_of(groups[0][0])}.")
    return lines


def last_word(outcome: RunOutcome) -> tuple[Verdict, str]:
    """Return the run's closing sentences. They speak of a pass only if everything was judged."""
    groups, unjudged = failure_groups(outcome.results), sum(map(is_unsettled, outcome.results))
    open_cases = f"{plural(unjudged, 'case')} could not be judged"
    if groups:
        worst = severity_of(groups[0][0])
        cost = {
            Severity.ENDS_DEFENCE: "It would fail its defence",
            Severity.ZEROES_SECTION: "It would lose a section of its defence",
            Severity.STYLE: "It has faults of style, which an evaluator may hold against it",
        }[worst]
        return "fail", f"{cost}: {plural(len(groups), 'finding')}{f', and {open_cases}' if unjudged else ''}."
    if unjudged:
        return "unjudged", f"Incomplete: {open_cases}. The reasons are under Unjudged."
    if outcome.left_out:
        return "note", f"No fault in what was tried. Not tried: {'; '.join(outcome.left_out)}."
    return "pass", "It passes the mandatory part of the evaluation sheet."
