"""Put results into words, for the terminal and the report alike."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from cub3d.tester.program import NothingAcceptedError, ProgramUnderTest
from cub3d.tester.results import FAULTS, VERDICTS, CaseResult, Verdict
from cub3d.text import plural, printable, quoted

WIDTH = 100
SHOWN_ALIKE, SHOWN_LINES = 4, 40
REMARKS: dict[Verdict, str] = {"note": "Notes: the subject leaves these open", "unjudged": "Unjudged"}
TALLIES = {"pass": "passed", "fail": "failed", "note": "noted", "unjudged": "unjudged"}


def repeat_command(typed_path: str, result: CaseResult) -> str:
    return printable(shlex.join(["cub3d", "test", typed_path, "--case", result.case]))


def sentence(result: CaseResult) -> str:
    finding = result.finding
    return f"expected {finding.expected}, but {finding.happened}" if finding.expected else finding.happened


def message(typed_path: str, result: CaseResult) -> str:
    """Return all that is known about a result, on one line."""
    text = sentence(result)
    if result.finding.verdict == "fail":
        text += f". Usual cause: {result.finding.cause}. Repeat: {repeat_command(typed_path, result)}"
    return text[0].upper() + text[1:]


def failure_groups(results: Sequence[CaseResult]) -> list[list[CaseResult]]:
    """Group the failures by fault and cause, with the gravest fault first."""
    groups: dict[tuple[int, str], list[CaseResult]] = {}
    for result in results:
        if result.finding.verdict == "fail" and result.finding.fault:
            key = list(FAULTS).index(result.finding.fault), result.finding.cause
            groups.setdefault(key, []).append(result)
    return [groups[key] for key in sorted(groups, key=lambda key: key[0])]


def heading(group: Sequence[CaseResult]) -> str:
    fault = str(group[0].finding.fault)
    return f"{FAULTS[fault]} ({fault}, {plural(len(group), 'case')})"


def remarks(results: Sequence[CaseResult], verdict: Verdict) -> dict[str, list[str]]:
    """Map each distinct remark with this verdict to the cases that it was made about."""
    said: dict[str, list[str]] = {}
    for result in results:
        if result.finding.verdict == verdict:
            said.setdefault(result.finding.happened, []).append(result.case)
    return said


def tally(results: Sequence[CaseResult]) -> str:
    counts = Counter(result.finding.verdict for result in results)
    parts = ", ".join(f"{counts[verdict]} {TALLIES[verdict]}" for verdict in VERDICTS)
    return f"{plural(len(results), 'case')}: {parts}"


def describe_quirks(program: ProgramUnderTest) -> str:
    quirks = program.quirks
    size, example = quirks.texture_size, f"{quirks.texture_folder}no.{quirks.suffix}"
    text = f"It gets textures of {size} x {size} such as {example}"
    text += f", and scenes in {quirks.scene_folder}" if quirks.scene_folder else ""
    return text + (f"; {' and '.join(program.menu_keys)} passes its menu." if program.menu_keys else ".")


def safe_lines(output: str) -> list[str]:
    """Return the first lines of a scene or of output, escaping everything that a terminal would act on."""
    lines = output.removesuffix("\n").split("\n") if output else []
    return [printable(line[: 2 * WIDTH]) for line in lines[:SHOWN_LINES]] + ["..."] * (
        len(lines) > SHOWN_LINES
    )


def quotation(title: str, text: str) -> list[str]:
    return [f"{title}:", *(f"  | {line}" for line in safe_lines(text))] if text else [f"{title}: empty"]


def evidence_lines(result: CaseResult) -> list[str]:
    lines = [f"{result.case}: {result.finding.verdict}: {result.finding.happened}"]
    if evidence := result.finding.evidence:
        lines += quotation(evidence.fixture.file_name, evidence.scene) + quotation(
            "Its output", evidence.output
        )
    return lines


def refusal_lines(typed_path: str, error: NothingAcceptedError) -> list[str]:
    happened, output = error.args
    advice = "It was tried with XPM, PNG and XPM42 textures, in several folders and sizes."
    lines = [f"{quoted(typed_path)} accepts no scene at all. Given the plainest, {happened}.", advice]
    return lines + quotation("Its output", output)


def first_names(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def wrap(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)


def remark_lines(results: Sequence[CaseResult], verdict: Verdict) -> Iterator[str]:
    """Yield the remarks with this verdict.

    All accepted scenes share one line, and all refused ones another.
    """
    said = remarks(results, verdict)
    for start in "it accepts ", "it refuses ":
        if scenes := [text.removeprefix(start) for text in said if text.startswith(start)]:
            yield f"{start.strip()}: {'; '.join(scenes)}"
            said = {text: names for text, names in said.items() if not text.startswith(start)}
    yield from (f"{text} ({first_names(names, 3)})" for text, names in said.items())


def sections(typed_path: str, results: Sequence[CaseResult]) -> Iterator[tuple[Verdict, str, list[str]]]:
    """Yield each section's verdict, heading and lines.

    Failures come last, where a terminal leaves them in view.
    """
    for verdict, title in REMARKS.items():
        if lines := list(remark_lines(results, verdict)):
            yield verdict, title, list(map(wrap, lines))
    for group in failure_groups(results):
        lines = [f"{result.case}: {sentence(result)}" for result in group[:SHOWN_ALIKE]]
        if rest := [result.case for result in group[SHOWN_ALIKE:]]:
            lines.append(f"Likewise: {first_names(rest, 12)}")
        lines.append(f"Usual cause: {group[0].finding.cause}.")
        yield "fail", heading(group), [*map(wrap, lines), f"  Repeat: {repeat_command(typed_path, group[0])}"]
