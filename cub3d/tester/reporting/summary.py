"""Put results into words, for the terminal and the report alike."""

import itertools
import shlex
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from cub3d.tester.program import NothingAcceptedError, ProgramUnderTest
from cub3d.tester.results import FAULTS, VERDICTS, CaseResult, Verdict
from cub3d.tester.sheet import SECTIONS, Severity, section_of, severity_of
from cub3d.text import plural, printable, quoted

WIDTH = 100
SHOWN_ALIKE, SHOWN_DETAILS, SHOWN_LINES = 3, 10, 40
REMARKS: dict[Verdict, str] = {
    "note": "Notes: bonuses, and what the subject leaves open",
    "unjudged": "Unjudged",
}
SEVERITIES = {
    Severity.ENDS_DEFENCE: "These end the defence",
    Severity.ZEROES_SECTION: "These zero their section",
    Severity.STYLE: "These are only style",
}
TALLIES = {"pass": "passed", "fail": "failed", "note": "noted", "unjudged": "unjudged"}


def repeat_command(arguments: Sequence[str], result: CaseResult) -> str:
    """`arguments` are the program or folder as it was typed, and the options that each of its cases needs."""
    return printable(shlex.join(["cub3d", "test", *arguments, "--case", result.case]))


def sentence(result: CaseResult) -> str:
    finding = result.finding
    return f"expected {finding.expected}, but {finding.happened}" if finding.expected else finding.happened


def message(arguments: Sequence[str], result: CaseResult) -> str:
    """Return all that is known about a result, on one line."""
    text = sentence(result)
    if result.finding.details:
        text += f": {'; '.join(result.finding.details)}"
    if result.finding.verdict == "fail":
        text += f". Usual cause: {result.finding.cause}. Repeat: {repeat_command(arguments, result)}"
    return text[0].upper() + text[1:]


def failure_groups(results: Sequence[CaseResult]) -> list[list[CaseResult]]:
    """Make one finding of the failures that share a fault and a cause. The worst comes first."""
    failures = [result for result in results if result.finding.verdict == "fail"]
    failures.sort(
        key=lambda r: (
            severity_of(r),
            SECTIONS.index(section_of(r)),
            list(FAULTS).index(str(r.finding.fault)),
        )
    )
    groups: dict[tuple[str | None, str], list[CaseResult]] = {}
    for result in failures:
        groups.setdefault((result.finding.fault, result.finding.cause), []).append(result)
    return list(groups.values())


def groups_by_severity(results: Sequence[CaseResult]) -> Iterator[tuple[str, list[list[CaseResult]]]]:
    """Yield the title of each severity that has findings, and those findings."""
    for severity, groups in itertools.groupby(failure_groups(results), lambda group: severity_of(group[0])):
        yield SEVERITIES[severity], list(groups)


def heading(group: Sequence[CaseResult]) -> str:
    fault = str(group[0].finding.fault)
    return f"{section_of(group[0])}: {FAULTS[fault]} ({fault}, {plural(len(group), 'case')})"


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
    text += ", with CRLF line ends" if quirks.line_end != "\n" else ""
    if identifiers := list(dict.fromkeys(line.split()[0] for line in quirks.extra_lines)):
        text += f", with lines of its own for {first_names(identifiers, 6)}"
    text += f"; {program.menu_passage} passes its menu" if program.menu_passage else ""
    text += f"; it takes {program.loading_seconds:.0f} s to load" if program.loading_seconds else ""
    return printable(text + ("; it moves with ZQSD." if program.zqsd else "."))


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
    if len(result.finding.details) > SHOWN_DETAILS:  # The finding itself has shown only the first few.
        lines += [f"  {line}" for line in result.finding.details]
    if evidence := result.finding.evidence:
        lines += quotation(evidence.fixture.file_name, evidence.scene) + quotation(
            "Its output", evidence.output
        )
    return lines


def refusal_lines(typed_path: str, error: NothingAcceptedError) -> list[str]:
    happened, output = error.args
    advice = (
        "It was tried with XPM, PNG and XPM42 textures in several folders and sizes, with CRLF line\n"
        "ends, and with the header lines of its own maps. If it needs more, give one with --like MAP."
    )
    lines = [f"{quoted(typed_path)} accepts no scene at all. Given the plainest, {happened}.", advice]
    lines += quotation("Its output", output)
    return [
        *lines,
        "Next: get it to accept a scene. A parser with no window yet must end with status 0 on one.",
    ]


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


def finding_lines(arguments: Sequence[str], group: Sequence[CaseResult]) -> list[str]:
    """Describe one finding. One example is enough where its cases differ only in their scenes."""
    first = group[0].finding
    shown = group[: 1 if first.fault in ("error-message", "crash") else SHOWN_ALIKE]
    lines = []
    for result in shown:
        details = result.finding.details
        lines += [
            wrap(f"{result.case}: {sentence(result)}"),
            *(f"    | {d}" for d in details[:SHOWN_DETAILS]),
        ]
        lines += ["    | ..."] * (len(details) > SHOWN_DETAILS)
    if not first.is_style and (rest := [result.case for result in group[len(shown) :]]):
        lines.append(wrap(f"Likewise: {first_names(rest, 12)}"))
    return [*lines, wrap(f"Usual cause: {first.cause}."), f"  Repeat: {repeat_command(arguments, group[0])}"]


def paragraphs(
    arguments: Sequence[str], results: Sequence[CaseResult]
) -> Iterator[tuple[Verdict, str, list[str]]]:
    """Yield each paragraph's verdict, heading and lines. Failures come last, so that they stay in view."""
    for verdict, title in REMARKS.items():
        if lines := list(remark_lines(results, verdict)):
            yield verdict, title, list(map(wrap, lines))
    for title, groups in groups_by_severity(results):
        yield "fail", f"== {title} ==", []
        for group in groups:
            yield "fail", heading(group), finding_lines(arguments, group)
