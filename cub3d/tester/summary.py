"""Put results into words, for the terminal and the report alike."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from cub3d.tester.examinee import Examinee, NothingAcceptedError
from cub3d.tester.results import FAULTS, VERDICTS, Result, Verdict
from cub3d.text import plural, printable, quoted

WIDTH = 100
SHOWN_ALIKE, SHOWN_LINES = 4, 40
REMARKS: dict[Verdict, str] = {"note": "Notes: the subject leaves these open", "unjudged": "Unjudged"}
TALLIES = {"pass": "passed", "fail": "failed", "note": "noted", "unjudged": "unjudged"}


def repeat_command(program: str, result: Result) -> str:
    return printable(shlex.join(["cub3d", "test", program, "--case", result.case]))


def sentence(result: Result) -> str:
    finding = result.finding
    return f"expected {finding.expected}, but {finding.happened}" if finding.expected else finding.happened


def message(program: str, result: Result) -> str:
    """All that is known, on one line."""
    text = sentence(result)
    if result.finding.verdict == "fail":
        text += f". Usual cause: {result.finding.cause}. Repeat: {repeat_command(program, result)}"
    return text[0].upper() + text[1:]


def failure_groups(results: Sequence[Result]) -> list[list[Result]]:
    """Failures with one fault and one cause, the gravest fault first."""
    groups: dict[tuple[int, str], list[Result]] = {}
    for result in results:
        if result.finding.verdict == "fail" and result.finding.fault:
            key = list(FAULTS).index(result.finding.fault), result.finding.cause
            groups.setdefault(key, []).append(result)
    return [groups[key] for key in sorted(groups, key=lambda key: key[0])]


def heading(group: Sequence[Result]) -> str:
    fault = str(group[0].finding.fault)
    return f"{FAULTS[fault]} ({fault}, {plural(len(group), 'case')})"


def remarks(results: Sequence[Result], verdict: Verdict) -> dict[str, list[str]]:
    """Each thing that was said, with the cases that it was said of."""
    said: dict[str, list[str]] = {}
    for result in results:
        if result.finding.verdict == verdict:
            said.setdefault(result.finding.happened, []).append(result.case)
    return said


def tally(results: Sequence[Result]) -> str:
    counts = Counter(result.finding.verdict for result in results)
    parts = ", ".join(f"{counts[verdict]} {TALLIES[verdict]}" for verdict in VERDICTS)
    return f"{plural(len(results), 'case')}: {parts}"


def describe_habits(examinee: Examinee) -> str:
    habits = examinee.habits
    text = (
        f"It gets textures of {habits.side} x {habits.side} such as {habits.texture_folder}no.{habits.suffix}"
    )
    text += f", and scenes in {habits.scene_folder}" if habits.scene_folder else ""
    return text + (f"; {' and '.join(examinee.menu_keys)} passes its menu." if examinee.menu_keys else ".")


def safe_lines(output: str) -> list[str]:
    """The start of a scene or of the program's output, with nothing that a terminal would act on."""
    lines = output.removesuffix("\n").split("\n") if output else []
    return [printable(line[: 2 * WIDTH]) for line in lines[:SHOWN_LINES]] + ["..."] * (
        len(lines) > SHOWN_LINES
    )


def quotation(title: str, text: str) -> list[str]:
    return [f"{title}:", *(f"  | {line}" for line in safe_lines(text))] if text else [f"{title}: empty"]


def evidence_lines(result: Result) -> list[str]:
    lines = [f"{result.case}: {result.finding.verdict}: {result.finding.happened}"]
    if evidence := result.finding.evidence:
        lines += quotation(evidence.stage.file_name, evidence.scene) + quotation(
            "Its output", evidence.output
        )
    return lines


def refusal_lines(program: str, error: NothingAcceptedError) -> list[str]:
    happened, output = error.args
    advice = "It was tried with XPM, PNG and XPM42 textures, in several folders and sizes."
    lines = [f"{quoted(program)} accepts no scene at all. Given the plainest, {happened}.", advice]
    return lines + quotation("Its output", output)


def some(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def wrap(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)


def remark_lines(results: Sequence[Result], verdict: Verdict) -> Iterator[str]:
    """The many scenes that it accepts or refuses share a line each."""
    said = remarks(results, verdict)
    for start in "it accepts ", "it refuses ":
        if whats := [text.removeprefix(start) for text in said if text.startswith(start)]:
            yield f"{start.strip()}: {'; '.join(whats)}"
            said = {text: names for text, names in said.items() if not text.startswith(start)}
    yield from (f"{text} ({some(names, 3)})" for text, names in said.items())


def sections(program: str, results: Sequence[Result]) -> Iterator[tuple[Verdict, str, list[str]]]:
    """A verdict, a heading and its lines. Failures come last, where a terminal leaves them in view."""
    for verdict, title in REMARKS.items():
        if lines := list(remark_lines(results, verdict)):
            yield verdict, title, list(map(wrap, lines))
    for group in failure_groups(results):
        lines = [f"{result.case}: {sentence(result)}" for result in group[:SHOWN_ALIKE]]
        if rest := [result.case for result in group[SHOWN_ALIKE:]]:
            lines.append(f"Likewise: {some(rest, 12)}")
        lines.append(f"Usual cause: {group[0].finding.cause}.")
        yield "fail", heading(group), [*map(wrap, lines), f"  Repeat: {repeat_command(program, group[0])}"]
