"""`--report`: a folder for each failing case, and one page with the program's picture beside ours."""

import base64
import html
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cub3d.images.pixels import Pixels
from cub3d.images.png import encode_png
from cub3d.loading import load
from cub3d.render.renderer import Renderer
from cub3d.sim.world import World
from cub3d.tester.inputs.fixtures import Entries, ProgramQuirks, SceneFixture, fixture_entries, write_fixture
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.reporting import summary
from cub3d.tester.reporting.folder import PAGE, case_folder, save_report
from cub3d.tester.reporting.script import SCRIPT, repeat_script
from cub3d.tester.results import CaseResult, Evidence
from cub3d.text import printable

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #8886; padding-top: 1rem } .fail { color: #d33 }
pre { background: #8882; padding: .6rem; overflow-x: auto } summary { cursor: pointer }
.pair { display: flex; gap: 1rem } figure { flex: 1; margin: 0 } img { width: 100% }
:root { color-scheme: light dark }
"""


def our_picture(fixture: SceneFixture, like: Pixels) -> Pixels:
    """Render the fixture's first frame with cub3d, at the size of the picture `like`."""
    with tempfile.TemporaryDirectory(prefix="cub3d-test-") as folder:
        write_fixture(Path(folder), fixture, ProgramQuirks())
        world = World(load(Path(folder, fixture.file_name)))
    return Renderer(like.shape[1], like.shape[0]).render(world)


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


def case_html(typed_path: str, result: CaseResult, destination: Path | None, unfolded: bool) -> str:
    """Describe one failure, whose files are in `destination`."""
    body = f"<pre>{html.escape(summary.repeat_command(typed_path, result))}</pre>"
    if evidence := result.finding.evidence:
        if evidence.picture is not None:
            theirs, ours = evidence.picture, our_picture(evidence.fixture, evidence.picture)
            pair = figure("Your program", theirs) + figure("cub3d, from the start of the same scene", ours)
            body = f'<div class="pair">{pair}</div>{body}'
        command = printable(f"cd {shlex.quote(str(destination))} && sh {SCRIPT}")
        body += f"<p>By hand</p><pre>{html.escape(command)}</pre>"
        body += listing("Scene", evidence.scene) + listing("Its output", evidence.output)
    title = f"<b>{result.case}</b>: {html.escape(summary.sentence(result))}"
    return f"<details{' open' * unfolded}><summary>{title}</summary>{body}</details>"


def write_report(
    folder: Path, typed_path: str, program: ProgramUnderTest, results: Sequence[CaseResult]
) -> Path:
    """Write the page and the failing cases' files, and return the page's path. Call `clear_report` first."""
    folder = folder.absolute()
    title = html.escape(f"cub3d test {printable(typed_path)}")
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{STYLE}</style><h1>{title}</h1><p>{summary.tally(results)}.</p>",
        f"<p>{html.escape(summary.describe_quirks(program))} Each texture has a colour of its own, "
        "from red for NO to yellow for EA. It grows bluer to its right, and greener to its bottom.</p>",
    ]
    entries: Entries = {}
    for group in summary.failure_groups(results):
        parts.append(f'<h2 class="fail">{html.escape(summary.heading(group))}</h2>')
        parts.append(f"<p>Usual cause: {html.escape(group[0].finding.cause)}.</p>")
        for result in group:
            destination = None
            if result.finding.evidence:
                destination, files = case_files(folder, program, result.case, result.finding.evidence)
                entries |= files
            parts.append(case_html(typed_path, result, destination, unfolded=result is group[0]))
    for verdict, heading in summary.REMARKS.items():
        if lines := [f"<li>{html.escape(line)}</li>" for line in summary.remark_lines(results, verdict)]:
            parts.append(f"<h2>{heading}</h2><ul>{''.join(lines)}</ul>")
    save_report(folder, "\n".join(parts), entries)
    return folder / PAGE
