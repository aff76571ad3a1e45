"""`--report`: a folder for each failing case, and one page with the program's picture beside ours."""

import base64
import html
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from cub3d.images.pixels import Pixels
from cub3d.images.png import encode_png
from cub3d.render.renderer import Renderer
from cub3d.tester.inputs.fixtures import Entries, SceneFixture, fixture_entries
from cub3d.tester.inputs.rooms import world_of
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.reporting import summary, verdict
from cub3d.tester.reporting.folder import PAGE, case_folder, save_report
from cub3d.tester.reporting.script import SCRIPT, repeat_script
from cub3d.tester.results import CaseResult, Evidence
from cub3d.tester.vision.letters import with_letters
from cub3d.tester.vision.walls import PixelMapping
from cub3d.text import plural, printable

LETTERS = (
    "The tester has written each texture's name on the walls, wherever that part of the texture was drawn. "
    "A mirrored texture shows mirrored letters."
)
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #8886; padding-top: 1rem } th { text-align: left; padding-right: 2rem }
.fail { color: #d33 } .pass { color: #292 } .note, .unjudged { color: #b70 }
pre { background: #8882; padding: .6rem; overflow-x: auto; white-space: pre-wrap } summary { cursor: pointer }
.pair { display: flex; gap: 1rem } figure { flex: 1; margin: 0 } img { width: 100% }
details details { margin-left: 1rem } :root { color-scheme: light dark }
"""


def pictures_html(picture: Pixels, fixture: SceneFixture, program: ProgramUnderTest | None) -> str:
    """Show the program's picture beside cub3d's first frame of the same scene, both with lettered walls."""
    ours = Renderer(picture.shape[1], picture.shape[0]).render(world_of(fixture))
    left = figure("Your program", with_letters(picture, program.pixel_mapping if program else None))
    right = figure("cub3d, from the start of the same scene", with_letters(ours, PixelMapping()))
    return f'<div class="pair">{left}{right}</div><p>{LETTERS}</p>'


def figure(caption: str, pixels: Pixels) -> str:
    source = f"data:image/png;base64,{base64.b64encode(encode_png(pixels)).decode()}"
    return f'<figure><img alt="{caption}" src="{source}"><figcaption>{caption}</figcaption></figure>'


def listing(title: str, text: str) -> str:
    shown = "\n".join(summary.safe_lines(text))
    return f"<p>{title}</p><pre>{html.escape(shown)}</pre>" if shown else ""


def case_files(
    folder: Path, program: ProgramUnderTest, case: str, evidence: Evidence
) -> tuple[Path, Entries]:
    """Return the folder for a case, and its files by their paths within the report's `folder`."""
    names = fixture_entries(evidence.fixture, program.quirks, folder) | {Path(SCRIPT): b""}
    destination = case_folder(folder, case, names)
    entries = fixture_entries(evidence.fixture, program.quirks, destination)
    entries[Path(SCRIPT)] = repeat_script(program, evidence, entries)
    return destination, {destination.relative_to(folder) / path: data for path, data in entries.items()}


def case_html(
    arguments: Sequence[str],
    program: ProgramUnderTest | None,
    result: CaseResult,
    destination: Path | None,
    unfolded: bool,
) -> str:
    """Describe one case, whose files are in `destination`."""
    body = listing("In detail", "\n".join(result.finding.details))
    body += f"<p>Repeat</p><pre>{html.escape(summary.repeat_command(arguments, result))}</pre>"
    if evidence := result.finding.evidence:
        if evidence.picture is not None:
            body = pictures_html(evidence.picture, evidence.fixture, program) + body
        if destination:
            command = printable(f"cd {shlex.quote(str(destination))} && sh {SCRIPT}")
            body += f"<p>By hand</p><pre>{html.escape(command)}</pre>"
        body += listing("Scene", evidence.scene) + listing("Its output", evidence.output)
    title = f"<b>{result.case}</b>: {html.escape(summary.sentence(result))}"
    return f"<details{' open' * unfolded}><summary>{title}</summary>{body}</details>"


def verdict_html(outcome: verdict.RunOutcome) -> list[str]:
    kind, last_word = verdict.last_word(outcome)
    rows = [
        f'<tr><th>{section}</th><td class="{its_kind}">{words}</td></tr>'
        for section, its_kind, words in verdict.section_rows(outcome.results)
    ]
    lines = [*verdict.next_step(outcome), f"{summary.tally(outcome.results)}."]
    if outcome.program:
        lines.append(summary.describe_quirks(outcome.program))
    opening = f'<p class="{kind}"><b>{html.escape(last_word)}</b></p><table>{"".join(rows)}</table>'
    return [opening, *(f"<p>{html.escape(line)}</p>" for line in lines)]


def remarks_html(arguments: Sequence[str], outcome: verdict.RunOutcome) -> Iterator[str]:
    """List the unjudged cases, with one picture for each reason, and then the notes."""
    for kind, heading in reversed(summary.REMARKS.items()):
        if lines := [f"<li>{html.escape(line)}</li>" for line in summary.remark_lines(outcome.results, kind)]:
            yield f"<h2>{heading}</h2><ul>{''.join(lines)}</ul>"
        if kind == "unjudged":
            unjudged = [r for r in outcome.results if r.finding.verdict == kind and r.finding.evidence]
            for result in {result.finding.happened: result for result in unjudged}.values():
                yield case_html(arguments, outcome.program, result, None, unfolded=True)


def write_report(folder: Path, arguments: Sequence[str], outcome: verdict.RunOutcome) -> Path:
    """Write the page and the failing cases' files, and return the page's path. Call `clear_report` first."""
    folder = folder.absolute()
    title = html.escape(f"cub3d test {printable(arguments[0])}")
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{STYLE}</style><h1>{title}</h1>",
        *verdict_html(outcome),
    ]
    entries: Entries = {}
    for severity, groups in summary.groups_by_severity(outcome.results):
        parts.append(f"<h2>{severity}</h2>")
        for group in groups:
            parts.append(f'<h3 class="fail">{html.escape(summary.heading(group))}</h3>')
            parts.append(f"<p>Usual cause: {html.escape(group[0].finding.cause)}.</p>")
            cases: list[str] = []
            for result in group:
                destination = None
                if result.finding.evidence and outcome.program:
                    destination, files = case_files(
                        folder, outcome.program, result.case, result.finding.evidence
                    )
                    entries |= files
                cases.append(case_html(arguments, outcome.program, result, destination, unfolded=not cases))
            parts.append(cases[0])
            if others := cases[1:]:
                summary_line = f"<summary>{plural(len(others), 'more case')} with this cause</summary>"
                parts.append(f"<details>{summary_line}{''.join(others)}</details>")
    save_report(folder, "\n".join([*parts, *remarks_html(arguments, outcome)]), entries)
    return folder / PAGE
