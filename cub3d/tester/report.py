"""`--report`: a folder for each failing case, and one page with the program's picture beside ours."""

import base64
import html
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cub3d.files import replace_file
from cub3d.images.pixels import Pixels
from cub3d.images.png import encode_png
from cub3d.loading import load
from cub3d.render.renderer import Renderer
from cub3d.sim.world import World
from cub3d.tester import summary
from cub3d.tester.examinee import Examinee
from cub3d.tester.results import Evidence, Result
from cub3d.tester.staging import Habits, Stage, furnish
from cub3d.text import printable

PAGE, SCENES = "index.html", "scenes"
MARK = '<meta name="generator" content="cub3d test">'
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #8886; padding-top: 1rem } .fail { color: #d33 }
pre { background: #8882; padding: .6rem; overflow-x: auto } summary { cursor: pointer }
.pair { display: flex; gap: 1rem } figure { flex: 1; margin: 0 } img { width: 100% }
:root { color-scheme: light dark }
"""


def is_free(folder: Path) -> bool:
    """Whether writing a report there would replace nothing but an earlier report."""
    page = folder / PAGE
    if page.is_file():
        return MARK.encode() in page.read_bytes()
    return not page.exists() and not (folder / SCENES).exists()


def our_picture(stage: Stage, like: Pixels) -> Pixels:
    with tempfile.TemporaryDirectory(prefix="cub3d-test-") as folder:
        furnish(Path(folder), stage, Habits())
        world = World(load(Path(folder, stage.file_name)))
    return Renderer(like.shape[1], like.shape[0]).render(world)


def figure(caption: str, pixels: Pixels) -> str:
    source = f"data:image/png;base64,{base64.b64encode(encode_png(pixels)).decode()}"
    return f'<figure><img alt="{caption}" src="{source}"><figcaption>{caption}</figcaption></figure>'


def listing(title: str, text: str) -> str:
    shown = "\n".join(summary.safe_lines(text))
    return f"<p>{title}</p><pre>{html.escape(shown)}</pre>" if shown else ""


def keep_scene(folder: Path, examinee: Examinee, evidence: Evidence) -> str:
    """Write the case's files, and give the HTML that shows them."""
    command = shlex.join([str(examinee.program), *furnish(folder, evidence.stage, examinee.habits)])
    return (
        f"<p>By hand</p><pre>{html.escape(printable(f'cd {shlex.quote(str(folder))} && {command}'))}</pre>"
        + listing("Scene", evidence.scene)
        + listing("Its output", evidence.output)
    )


def case_html(folder: Path, program: str, examinee: Examinee, result: Result, unfolded: bool) -> str:
    body = f"<pre>{html.escape(summary.repeat_command(program, result))}</pre>"
    if evidence := result.finding.evidence:
        if evidence.picture is not None:
            theirs, ours = evidence.picture, our_picture(evidence.stage, evidence.picture)
            pair = figure("Your program", theirs) + figure("cub3d, from the start of the same scene", ours)
            body = f'<div class="pair">{pair}</div>{body}'
        body += keep_scene(folder / SCENES / result.case, examinee, evidence)
    title = f"<b>{result.case}</b>: {html.escape(summary.sentence(result))}"
    return f"<details{' open' * unfolded}><summary>{title}</summary>{body}</details>"


def write_report(folder: Path, program: str, examinee: Examinee, results: Sequence[Result]) -> Path:
    folder = folder.absolute()
    if (folder / SCENES).exists():
        shutil.rmtree(folder / SCENES)
    title = html.escape(f"cub3d test {printable(program)}")
    parts = [f'<!doctype html><html lang="en"><meta charset="utf-8">{MARK}<title>{title}</title>']
    parts.append(f"<style>{STYLE}</style><h1>{title}</h1><p>{summary.tally(results)}.</p>")
    replace_file(folder / PAGE, "\n".join(parts).encode())  # it marks the folder, should we be interrupted
    parts.append(
        f"<p>{html.escape(summary.describe_habits(examinee))} Each has a colour of its own, from red for NO "
        "to yellow for EA. It grows bluer to its right, and greener to its bottom.</p>"
    )
    for group in summary.failure_groups(results):
        parts.append(f'<h2 class="fail">{html.escape(summary.heading(group))}</h2>')
        parts.append(f"<p>Usual cause: {html.escape(group[0].finding.cause)}.</p>")
        parts += [case_html(folder, program, examinee, result, result is group[0]) for result in group]
    for verdict, heading in summary.REMARKS.items():
        if lines := [f"<li>{html.escape(line)}</li>" for line in summary.remark_lines(results, verdict)]:
            parts.append(f"<h2>{heading}</h2><ul>{''.join(lines)}</ul>")
    replace_file(folder / PAGE, "\n".join(parts).encode())
    return folder / PAGE
